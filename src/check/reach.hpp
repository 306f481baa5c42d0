// Where the player can get to: the search says yes, the bound says no, and what neither settles is unknown.
#pragma once

#include "check/bound.hpp"
#include "check/game_parts.hpp"
#include "check/search.hpp"

namespace solid2d::detail::checker {

/// Checks the spawn, the goals, leaks and traps.
class Reach {
public:
    Reach(const CheckContext& context, const Goals& goals, Report& report)
        : context_(context), goals_(goals), report_(report) {}

    /// Does about so many states of work. True when all is done. How the work is sliced alters no result.
    bool advance(std::int64_t states);

private:
    enum class Stage : std::uint8_t { spawn, first_search, bound, finer_search, search_through_hazards, done };

    // Each ends a stage, and returns the one that it has set up.
    [[nodiscard]] Stage begin();
    [[nodiscard]] Stage end_first_search();
    [[nodiscard]] Stage end_bound();
    [[nodiscard]] Stage search_again();
    [[nodiscard]] Stage explain_doubts();

    void confirm_arrivals();
    void rule_out_goals();
    [[nodiscard]] std::vector<std::size_t> goals_in_doubt() const;
    [[nodiscard]] std::string reason_for_doubt(std::size_t goal) const;

    const CheckContext& context_;
    const Goals& goals_;
    Report& report_;
    Stage stage_ = Stage::spawn;
    Vec2 start_; ///< Where the feet first are, outside all solids.
    std::optional<Search> search_;
    std::optional<Bound> bound_;
    std::vector<GamePart> game_parts_;
    std::vector<Vec2> stranded_;
    int fineness_ = 1;
    std::int64_t limit_ = 0; ///< Of the states, for the finer searches.
    bool searched_all_ = false;
    bool has_hazards_ = false;
    bool starts_in_hazard_ = false; ///< Then no route is safe, and so no goal counts as reached.
    bool leads_to_neighbour_ = false;
};

} // namespace solid2d::detail::checker
