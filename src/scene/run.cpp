#include <solid2d/scene.hpp>

#include "base/errors.hpp"
#include "scene/replay.hpp"

namespace solid2d {

Result<std::vector<std::string>> run_scene(const std::string& path, std::string_view bytes, const FileSource& files,
                                           const FrameCallback& on_frame) {
    const Result<detail::Scene> scene = detail::read_scene(path, bytes, files);
    if (!scene) {
        return scene.error();
    }
    // A silent rehearsal finds every error, since a replay repeats exactly. It costs less than the text does.
    if (const Result<detail::Frame> rehearsal = detail::replay(scene.value()); !rehearsal) {
        return detail::at(path, rehearsal.error());
    }
    if (on_frame) {
        (void)detail::replay(scene.value(), [&](const detail::Frame& frame) { on_frame(frame_line(frame)); });
    }
    return scene->warnings;
}

} // namespace solid2d
