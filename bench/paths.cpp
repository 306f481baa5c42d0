// The path workloads, beside Detour.
#include "path_finder.hpp"
#include "solid2d.hpp"
#include "workload.hpp"

#include <solid2d/navigator.hpp>

#include <filesystem>
#include <set>

namespace bench {

namespace {

class Solid2dPathFinder : public PathFinder {
public:
    explicit Solid2dPathFinder(const Map& map)
        : layer_(world_.add_tile_layer({.columns = map.side, .cells = map.cells}).value()) {}

    double find(Vec2 from, Vec2 to) override {
        const solid2d::Path found = path(from, to);
        return found.reached ? found.length : 0;
    }
    void set_tile(int column, int row, Tile tile) override { world_.set_tile(layer_, {column, row}, tile).value(); }
    solid2d::Path path(Vec2 from, Vec2 to) { return navigator_.find_path(world_, from, to).value(); }

private:
    solid2d::World world_;
    solid2d::TileLayerId layer_;
    solid2d::Navigator navigator_{solid2d::Shape::box(-half_size, -half_size, 2 * half_size, 2 * half_size)};
};

std::unique_ptr<PathFinder> finder_of(const Contestant& contestant, const Map& map) {
    return contestant.name == "detour" ? detour_path_finder(map) : std::make_unique<Solid2dPathFinder>(map);
}

/// The share by which the worst way is too long. Where no exact lengths are known, solid2d's stand in for them.
Evidence excess(const Contestant& contestant, const PathData& data, const std::vector<double>& lengths) {
    Solid2dPathFinder yardstick(data.map);
    double worst = 0;
    for (std::size_t i = 0; i < lengths.size(); ++i) {
        const auto [from, to, shortest] = data.trips[i];
        const double least = shortest > 0 ? shortest : yardstick.find(from, to);
        worst = std::max(worst, lengths[i] == 0 && from != to ? 100 : lengths[i] / least - 1);
    }
    return {"% too long at worst", worst * 100, 0, contestant.name == "detour" ? 500.0 : 1.0};
}

Trial run_paths(const Contestant& contestant, const PathData& data, const std::string& name) {
    const auto finder = finder_of(contestant, data.map);
    std::vector<double> lengths(data.trips.size());
    const auto pass = [&] {
        const double seconds = seconds_in([&] {
            for (std::size_t i = 0; i < lengths.size(); ++i) {
                lengths[i] = finder->find(data.trips[i].from, data.trips[i].to);
            }
        });
        return seconds / static_cast<double>(lengths.size()) * 1e6;
    };
    const double cold = pass();
    return {{{.value = std::min(pass(), pass()), .unit = "µs a path"},
             {.table = name + "_cold", .value = cold, .unit = "in the first pass"}},
            {excess(contestant, data, lengths)}};
}

Trial run_first(const Contestant& contestant, const PathData& data) {
    std::unique_ptr<PathFinder> finder;
    double length = 0;
    const double seconds = seconds_in([&] {
        finder = finder_of(contestant, data.map);
        length = finder->find(data.trips[0].from, data.trips[0].to);
    });
    return {{{.value = seconds * 1e3, .unit = "ms"}}, {excess(contestant, data, {length})}};
}

/// A cell on each trip's way, half way along its longest leg, becomes solid. It is cleared again outside the timing.
Trial run_edits(const Contestant& contestant, const PathData& data) {
    constexpr std::size_t trips = 50;
    const auto finder = finder_of(contestant, data.map);
    Solid2dPathFinder yardstick(data.map);
    for (const Trip& trip : data.trips) {
        finder->find(trip.from, trip.to);
    }
    double seconds = 0;
    double edits = 0;
    double changed = 0;
    for (const Trip& trip : std::span(data.trips).first(trips)) {
        const std::vector<Vec2> points = yardstick.path(trip.from, trip.to).points;
        std::size_t leg = 1;
        for (std::size_t i = 2; i < points.size(); ++i) {
            leg = (points[i] - points[i - 1]).length() > (points[leg] - points[leg - 1]).length() ? i : leg;
        }
        const Vec2 cell = (points[leg - 1] + points[leg]) / (2 * tile_size);
        const double before = finder->find(trip.from, trip.to);
        seconds += seconds_in([&] {
            finder->set_tile(static_cast<int>(cell.x), static_cast<int>(cell.y), solid);
            changed += finder->find(trip.from, trip.to) != before ? 1 : 0;
        });
        finder->set_tile(static_cast<int>(cell.x), static_cast<int>(cell.y), empty);
        ++edits;
    }
    return {{{.value = seconds / edits * 1e6, .unit = "µs an edit and a path"}},
            {{"share of ways changed", changed / edits, 0.5, 1}}};
}

void add_workloads(std::vector<Workload>& out, const std::string& suffix, const std::function<PathData()>& make) {
    const std::vector<Contestant> both{{"solid2d", {}, {}, {}}, {"detour", {}, {}, {}}};
    out.push_back(
        {"paths" + suffix, both, [=](const Contestant& c) { return run_paths(c, make(), "paths" + suffix); }});
    out.push_back({"paths_first" + suffix, both, [=](const Contestant& c) { return run_first(c, make()); }});
    out.push_back({"paths_edit" + suffix, both, [=](const Contestant& c) { return run_edits(c, make()); }});
}

} // namespace

std::vector<Workload> path_workloads(const std::string& folder) {
    std::vector<Workload> all;
    if (folder.empty()) {
        add_workloads(all, "", make_caves);
        all.push_back(
            {"platformer_paths", {{"solid2d", {}, {}, {}}}, [](const Contestant&) { return run_platformer_paths(); }});
        return all;
    }
    std::set<std::filesystem::path> files;
    std::error_code unreadable;
    for (const auto& entry : std::filesystem::directory_iterator(folder, unreadable)) {
        if (entry.path().extension() == ".euclid") {
            files.insert(entry.path().parent_path() / entry.path().stem());
        }
    }
    for (const std::filesystem::path& file : files) {
        add_workloads(all, "_" + file.stem().string(), [file] { return read_path_data(file); });
    }
    return all;
}

} // namespace bench
