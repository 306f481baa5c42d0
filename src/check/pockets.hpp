// Art that nobody can get at: many levels give only the outline of their ground a collider.
#pragma once

#include "check/art.hpp"

#include <map>
#include <tuple>

namespace solid2d::detail::checker {

class Pockets {
public:
    Pockets(const CheckContext& context, const Art& art);

    /// Whether solids shut this cell in, with nothing but more of its layer's art.
    [[nodiscard]] bool is_buried(const Picture& picture);

private:
    [[nodiscard]] bool is_filled(std::size_t layer, Vec2 point) const;

    const CheckContext& context_;
    const Art& art_;
    BoxIndex inhabitants_; ///< The spawn, and the objects that are neither solids nor mere pictures.
    bool has_inhabitants_ = false;
    /// By layer, column and row. It keeps the cost of all the questions to that of one pass over the map.
    std::map<std::tuple<std::size_t, std::int32_t, std::int32_t>, std::size_t> pocket_of_;
    std::vector<bool> is_closed_; ///< For each pocket.
};

} // namespace solid2d::detail::checker
