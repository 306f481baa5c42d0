// What solid2d and Detour must provide for the path workloads, and the maps that those run on.
#pragma once

#include "data.hpp"

#include <memory>
#include <string>

namespace bench {

/// Finds ways for an 8×8 box. It is made from the tiles, and may prepare whatever it likes.
class PathFinder {
public:
    static constexpr double half_size = 4;

    virtual ~PathFinder() = default;
    /// The length of the way, in px, or 0 if it found none.
    virtual double find(Vec2 from, Vec2 to) = 0;
    virtual void set_tile(int column, int row, Tile tile) = 0;
};

std::unique_ptr<PathFinder> detour_path_finder(const Map& map);

struct Trip {
    Vec2 from;
    Vec2 to;
    double shortest = 0; ///< px
};

struct PathData {
    Map map;
    std::vector<Trip> trips;
};

/// 512×512 cells: caves, with rooms and corridors cut through them. Its trips have no `shortest`.
PathData make_caves();
/// A map of the Moving AI Lab, with the trips and exact lengths in the `.euclid` file beside it.
PathData read_path_data(const std::string& path);

} // namespace bench
