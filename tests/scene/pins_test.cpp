#include "pins/pins.hpp"
#include "scene/replay.hpp"

#include <filesystem>
#include <set>

TEST(Pins, OfThePortabilityScenesAndTheDemoTour) {
    const std::filesystem::path root = SOLID2D_SOURCE_DIR;
    std::set<std::filesystem::path> paths{root / "demo/tour.json"};
    paths.insert(std::filesystem::directory_iterator(root / "tests/portability/scenes"), {});
    std::string lines;
    for (const std::filesystem::path& path : paths) {
        pins::Recording recording;
        const auto record = [&](solid2d::detail::Frame& frame) { recording.add_frame(frame.world); };
        replay(solid2d::detail::read_scene(path.string()).value(), record).value();
        lines += recording.line(path.stem().string());
    }
    pins::expect_pinned("scenes.txt", lines);
}
