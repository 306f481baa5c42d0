// The faults that are there on purpose.
#pragma once

#include "base/description.hpp"
#include "check/boxes.hpp"
#include "check/report.hpp"

#include <solid2d/level.hpp>

namespace solid2d::detail::checker {

class Suppressions {
public:
    /// Those of the level's properties and names, and the kinds that are accepted `everywhere`.
    [[nodiscard]] static Result<Suppressions> read(const Level& level, std::span<const FindingKind> everywhere);

    /// Whether something that accepts this kind of fault meets or touches the area.
    [[nodiscard]] bool accept(FindingKind kind, const Aabb& area) const {
        return areas_[static_cast<std::size_t>(kind)].meets(area);
    }

private:
    std::array<BoxIndex, words_of<FindingKind>.size()> areas_;
};

} // namespace solid2d::detail::checker
