// Finds the pairs among thousands of moving proxies, afresh each step.
//
// Proxies of the usual size are sorted into the cells of one grid, so that each has its neighbours in two short runs
// of flat arrays. The few that are much larger or smaller go into a broad phase of their own.
#pragma once

#include "space/broad_phase.hpp"

#include <span>
#include <vector>

namespace solid2d::detail {

/// In floats, four to a vector register. `reach` is half the side, with enough to spare for their rounding.
struct Proxy {
    float x = 0;
    float y = 0;
    float reach = 0;
};

struct IndexPair {
    std::uint32_t a;
    std::uint32_t b;
};

class PairGrid {
public:
    static constexpr std::size_t longest_run = 32;

    /// Gives each proxy a place, such that near proxies have near places and a lower y comes first.
    void sort(std::span<const Proxy> proxies);
    [[nodiscard]] std::uint32_t proxy_at(std::size_t place) const { return proxies_[place]; }

    /// Around the proxies from the place `first` up to `end`, which are of the usual size.
    [[nodiscard]] Aabb bounds_of(std::size_t first, std::size_t end) const;
    /// A bit for each of the longest_run places from `first` whose proxy meets the box, or nearly does.
    [[nodiscard]] std::uint32_t meeting(std::size_t first, const Aabb& box) const;
    /// How far the proxy at this place is from the one at the place before, on the farther axis.
    [[nodiscard]] float gap_before(std::size_t place) const {
        return larger(std::abs(xs_[place] - xs_[place - 1]), std::abs(ys_[place] - ys_[place - 1]));
    }

    /// The proxies that overlap, by place, in an order fixed by the input. In a heap that would have more than some
    /// dozens of pairs a proxy and a quarter of a million in all, each proxy gets only so many.
    [[nodiscard]] std::span<IndexPair> find_pairs();
    /// Cuts some of find_pairs()'s pairs into stretches, such that a proxy is in two at most, which are next to each
    /// other. `starts` gets the first pair of each, and then the number of pairs.
    void cut_into_bands(std::span<const IndexPair> pairs, std::vector<std::uint32_t>& starts) const;
    /// The proxies of the usual size have the first places, and none of them reaches farther than this.
    [[nodiscard]] std::size_t usual_count() const { return usual_count_; }
    [[nodiscard]] double usual_reach() const { return most_usual_; }
    /// Whether the pairs are in order of place.
    [[nodiscard]] bool all_usual() const { return usual_count_ == proxies_.size(); }

private:
    static constexpr std::uint32_t lanes = 4;

    void choose_usual_sizes(std::span<const Proxy> proxies);
    void pair_with_run(std::uint32_t place, std::uint32_t first, std::uint32_t end);
    void pair_with_cells(std::uint32_t place, std::uint32_t first_cell, std::uint32_t cells);
    void pair_with_odd_ones();
    void make_room(std::size_t pairs);

    float least_usual_ = 0;
    float most_usual_ = 0;
    std::uint32_t usual_count_ = 0;
    std::uint32_t columns_ = 0;
    std::uint32_t cell_count_ = 0; ///< A power of two. A grid with more cells wraps round.
    std::uint32_t most_each_ = 0;
    std::vector<std::uint32_t> starts_;  ///< The first place of each cell.
    std::vector<std::uint32_t> proxies_; ///< By place, as are the next four.
    std::vector<std::uint32_t> cells_;
    std::vector<float> xs_;
    std::vector<float> ys_;
    std::vector<float> reaches_;
    std::vector<IndexPair> pairs_;
    std::size_t pair_count_ = 0;
    BroadPhase odd_ones_;
    std::vector<std::uint32_t> order_;
};

} // namespace solid2d::detail
