#include "base/errors.hpp"
#include "world/inspection.hpp"

#include <solid2d/draw.hpp>

#include <algorithm>

namespace solid2d {

Result<double> baseline(const World& world, BodyId body) {
    if (!world.contains(body)) {
        return detail::stale("body", body);
    }
    const detail::Space& space = detail::space_of(world);
    const detail::Body& found = space.bodies[body.index];
    return found.bounds().max.y + space.extras_of(found).sort_offset;
}

Result<> y_sort(const World& world, std::span<const BodyId> bodies, std::vector<SortedBody>& out) {
    for (std::size_t index = 0; index < bodies.size(); ++index) {
        if (!world.contains(bodies[index])) {
            return detail::stale(detail::format_text("bodies[{}]", index), bodies[index]);
        }
    }
    out.clear();
    for (std::uint32_t index = 0; index < bodies.size(); ++index) {
        out.push_back({bodies[index], index, baseline(world, bodies[index]).value()});
    }
    // Comparing indices makes the order stable without the buffer that std::stable_sort allocates.
    std::sort(out.begin(), out.end(), [](const SortedBody& a, const SortedBody& b) {
        return a.baseline != b.baseline ? a.baseline < b.baseline : a.index < b.index;
    });
    return {};
}

} // namespace solid2d
