#include "path_finder.hpp"

#include <algorithm>
#include <fstream>

namespace bench {

namespace {

constexpr std::size_t trip_count = 200;

Vec2 middle_of(int column, int row) {
    return {(column + 0.5) * tile_size, (row + 0.5) * tile_size};
}

/// Each cell becomes what most of those around it are.
void smooth(Map& map) {
    const Map before = map;
    for (int row = 2; row < map.side - 2; ++row) {
        for (int column = 2; column < map.side - 2; ++column) {
            int solids = 0;
            for (int i = 0; i < 25; ++i) {
                solids += before.at(column + i % 5 - 2, row + i / 5 - 2) == solid ? 1 : 0;
            }
            map.cells[row * map.side + column] = solids > 12 ? solid : empty;
        }
    }
}

void carve(Map& map, int left, int top, int right, int bottom) {
    for (int row = std::min(top, bottom); row <= std::max(top, bottom); ++row) {
        for (int column = std::min(left, right); column <= std::max(left, right); ++column) {
            map.cells[row * map.side + column] = empty;
        }
    }
}

} // namespace

PathData make_caves() {
    constexpr int side = 512;
    constexpr int spacing = 64;
    Random random(0x27D4EB2F);
    PathData data{{side, std::vector<std::uint32_t>(std::size_t{side} * side, solid)}, {}};
    for (int row = 2; row < side - 2; ++row) {
        for (int column = 2; column < side - 2; ++column) {
            data.map.cells[row * side + column] = random.share() < 0.51 ? solid : empty;
        }
    }
    for (int pass = 0; pass < 5; ++pass) {
        smooth(data.map);
    }
    // A room in each square of a grid, with a corridor to the one on its left, the one above it, or both.
    constexpr int across = side / spacing;
    std::vector<std::pair<int, int>> rooms;
    for (int i = 0; i < across * across; ++i) {
        const int x = i % across * spacing + 16 + random.below(32);
        const int y = i / across * spacing + 16 + random.below(32);
        const int reach_x = 4 + random.below(8);
        const int reach_y = 4 + random.below(8);
        carve(data.map, x - reach_x, y - reach_y, x + reach_x, y + reach_y);
        const auto join = [&](std::pair<int, int> other) {
            carve(data.map, x, y, other.first, y + 2);
            carve(data.map, other.first, y + 2, other.first + 2, other.second);
        };
        const int choice = random.below(3);
        if (i % across > 0 && (choice != 0 || i < across)) {
            join(rooms[i - 1]);
        }
        if (i >= across && (choice != 1 || i % across == 0)) {
            join(rooms[i - across]);
        }
        rooms.emplace_back(x, y);
    }
    const auto in_a_room = [&] {
        const auto [x, y] = rooms[random.below(rooms.size())];
        return middle_of(x - 4, y - 4) + random.point(0, 8 * tile_size);
    };
    while (data.trips.size() < trip_count) {
        data.trips.push_back({in_a_room(), in_a_room()});
    }
    return data;
}

PathData read_path_data(const std::string& path) {
    std::ifstream file(path);
    std::string word;
    int height = 0;
    int width = 0;
    file >> word >> word >> word >> height >> word >> width >> word;
    // Outside the map is solid, so it gets a border.
    PathData data{{std::max(width, height) + 2, {}}, {}};
    data.map.cells.assign(static_cast<std::size_t>(data.map.side) * data.map.side, solid);
    for (int row = 1; row <= height && file >> word; ++row) {
        for (int column = 1; column <= std::min<int>(width, static_cast<int>(word.size())); ++column) {
            data.map.cells[row * data.map.side + column] = word[column - 1] == '.' ? empty : solid;
        }
    }
    std::ifstream lengths(path + ".euclid");
    std::getline(lengths, word);
    std::vector<Trip> all;
    std::array<int, 4> cells{};
    for (double length = 0; lengths >> cells[0] >> cells[1] >> cells[2] >> cells[3] >> length >> word;) {
        all.push_back(
            {middle_of(cells[0] + 1, cells[1] + 1), middle_of(cells[2] + 1, cells[3] + 1), length * tile_size});
    }
    // The file goes from short to long. A stride that is prime takes them evenly, and out of order.
    for (std::size_t i = 0; i < trip_count && !all.empty(); ++i) {
        data.trips.push_back(all[(i * 73 + 100) % trip_count * all.size() / trip_count]);
    }
    return data;
}

} // namespace bench
