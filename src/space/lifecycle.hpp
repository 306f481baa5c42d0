// Which bodies a call has made, revived or ended.
#pragma once

#include <solid2d/collider.hpp>

#include <vector>

namespace solid2d::detail {

/// A slot may be in `ended` and in one of the others, which then comes after.
struct Lifecycle {
    std::vector<BodyId> made;
    std::vector<BodyId> revived; ///< By a restore. The world may never have had them.
    std::vector<BodyId> ended;

    void clear() {
        made.clear();
        revived.clear();
        ended.clear();
    }
};

} // namespace solid2d::detail
