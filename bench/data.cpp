#include "data.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace bench {

double Random::share() {
    state_ ^= state_ << 13;
    state_ ^= state_ >> 17;
    state_ ^= state_ << 5;
    return state_ / 4294967296.0;
}

Vec2 Random::direction() {
    const double angle = between(0, 2 * std::numbers::pi);
    return {std::cos(angle), std::sin(angle)};
}

bool Map::is_empty(Rect area) const {
    const double end = side * tile_size;
    if (!(area.x >= 0 && area.y >= 0 && area.x + area.width < end && area.y + area.height < end)) {
        return false;
    }
    const auto cell = [](double coordinate) { return static_cast<int>(coordinate / tile_size); };
    for (int row = cell(area.y); row <= cell(area.y + area.height); ++row) {
        for (int column = cell(area.x); column <= cell(area.x + area.width); ++column) {
            if (at(column, row) != empty) {
                return false;
            }
        }
    }
    return true;
}

Map make_map(int side, bool slopes) {
    Map map{side, std::vector<std::uint32_t>(static_cast<std::size_t>(side) * side)};
    int solids = 0;
    const auto fill = [&](int left, int top, int width, int height) {
        for (int row = top; row < top + height; ++row) {
            for (int column = left; column < left + width; ++column) {
                solids += map.at(column, row) != solid ? 1 : 0;
                map.cells[row * side + column] = solid;
            }
        }
    };
    const auto slope = [&](int column, int row, Tile tile) {
        if (slopes && map.at(column, row) == empty) {
            map.cells[row * side + column] = tile;
        }
    };
    fill(0, 0, side, 1);
    fill(0, side - 1, side, 1);
    fill(0, 0, 1, side);
    fill(side - 1, 0, 1, side);
    Random random(0x2545F491);
    while (solids < 0.15 * side * side) {
        const int width = 3 + random.below(10);
        const int height = 1 + random.below(2);
        const int left = 1 + random.below(side - 1 - width);
        const int top = 1 + random.below(side - 1 - height);
        fill(left, top, width, height);
        slope(left - 1, top, rising);
        slope(left + width, top, falling);
    }
    return map;
}

std::vector<Rect> merged_rectangles(const Map& map) {
    std::vector<Rect> rectangles;
    // For each column, the latest rectangle that starts there. A run of its width just below it makes it taller.
    std::vector<std::size_t> latest(map.side, SIZE_MAX);
    for (int row = 0; row < map.side; ++row) {
        for (int column = 0; column < map.side; ++column) {
            const int first = column;
            while (column < map.side && map.at(column, row) == solid) {
                ++column;
            }
            if (column == first) {
                continue;
            }
            const Rect run{first * tile_size, row * tile_size, (column - first) * tile_size, tile_size};
            Rect* above = latest[first] < rectangles.size() ? &rectangles[latest[first]] : nullptr;
            if (above != nullptr && above->width == run.width && above->y + above->height == run.y) {
                above->height += tile_size;
            } else {
                latest[first] = rectangles.size();
                rectangles.push_back(run);
            }
        }
    }
    return rectangles;
}

std::array<Vec2, 3> slope_corners(std::uint32_t tile, Vec2 top_left) {
    return {top_left + Vec2{tile == rising ? tile_size : 0, 0}, top_left + Vec2{tile_size, tile_size},
            top_left + Vec2{0, tile_size}};
}

std::vector<std::array<Vec2, 3>> slope_triangles(const Map& map) {
    std::vector<std::array<Vec2, 3>> triangles;
    for (int row = 0; row < map.side; ++row) {
        for (int column = 0; column < map.side; ++column) {
            if (map.at(column, row) > solid) {
                triangles.push_back(slope_corners(map.at(column, row), {column * tile_size, row * tile_size}));
            }
        }
    }
    return triangles;
}

std::vector<Vec2> free_points(const Map& map, int count, Vec2 half_size, std::uint32_t seed) {
    Random random(seed);
    std::vector<Vec2> points;
    while (std::ssize(points) < count) {
        const Vec2 point = random.point(0, map.side * tile_size);
        if (map.is_empty({point.x - half_size.x, point.y - half_size.y, 2 * half_size.x, 2 * half_size.y})) {
            points.push_back(point);
        }
    }
    return points;
}

std::vector<double> WalkerData::first_directions() const {
    std::vector<double> directions(starts.size());
    std::generate(directions.begin(), directions.end(), [direction = -1.0]() mutable { return direction *= -1; });
    return directions;
}

WalkerData make_walkers(int count, Course course) {
    WalkerData data{course, make_map(256, course == Course::slopes || course == Course::game)};
    data.starts = free_points(data.map, count, WalkerData::half_size);
    if (data.is_game()) {
        data.coins = free_points(data.map, 2 * count, {WalkerData::coin_radius, WalkerData::coin_radius}, 0x7FEB352D);
        Random random(0x846CA68B);
        for (const Vec2 start : free_points(data.map, count / 5, Lift::half_size, 0x2C1B3C6D)) {
            data.lifts.push_back({start, random.direction() * 30});
        }
    }
    return data;
}

std::vector<Rect> CrowdData::walls() const {
    if (!map.cells.empty()) {
        return merged_rectangles(map);
    }
    const double thick = tile_size;
    return {Rect{-thick, -thick, side + 2 * thick, thick}, Rect{-thick, side, side + 2 * thick, thick},
            Rect{-thick, 0, thick, side}, Rect{side, 0, thick, side}};
}

CrowdData make_crowd(int count) {
    CrowdData data;
    data.side = std::sqrt(count * std::numbers::pi * CrowdData::radius * CrowdData::radius / 0.3);
    Random random(0x85EBCA6B);
    for (int i = 0; i < count; ++i) {
        data.starts.push_back(random.point(CrowdData::radius, data.side - CrowdData::radius));
        data.velocities.push_back(random.direction() * CrowdData::speed);
    }
    return data;
}

CrowdData make_horde(int count, bool boxes) {
    constexpr double radius = CrowdData::radius;
    CrowdData data{.middle = {0, boxes ? -CrowdData::box_side / 2 : -radius}, .boxes = boxes};
    data.map = make_map(static_cast<int>(std::sqrt(count * std::numbers::pi / 0.3 / 0.85) * radius / tile_size));
    data.side = data.map.side * tile_size;
    Random random(0x85EBCA6B);
    for (const Vec2 middle : free_points(data.map, count, {radius, radius})) {
        data.starts.push_back(middle - data.middle);
        data.velocities.push_back(random.direction() * CrowdData::speed);
    }
    return data;
}

std::vector<Cast> make_casts(const Map& map, int count) {
    Random random(0xC2B2AE35);
    std::vector<Cast> casts;
    for (const Vec2 origin : free_points(map, count, {3, 3})) {
        casts.push_back({origin, random.direction() * 50});
    }
    return casts;
}

} // namespace bench
