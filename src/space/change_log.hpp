// Where colliders last changed, for caches that live outside the world. No result may depend on it.
#pragma once

#include "geometry/math.hpp"

#include <cstdint>
#include <vector>

namespace solid2d::detail {

/// Readers share the ownership of a log, so that its address tells it from every other for as long as they care.
class ChangeLog {
public:
    struct Change {
        Aabb area;
        std::uint32_t layer = 0;
    };

    /// Of all the changes that there have ever been.
    [[nodiscard]] std::uint64_t count() const { return count_; }

    void record(const Aabb& area, std::uint32_t layer) {
        recent_.resize(capacity);
        recent_[count_++ % capacity] = {area, layer};
    }

    /// Visits the changes since count() was `seen`. False if they are too many to be remembered.
    bool for_each_since(std::uint64_t seen, auto&& visit) const {
        if (count_ - seen > capacity) {
            return false;
        }
        for (; seen < count_; ++seen) {
            visit(recent_[seen % capacity]);
        }
        return true;
    }

private:
    static constexpr std::size_t capacity = 512;

    std::vector<Change> recent_;
    std::uint64_t count_ = 0;
};

} // namespace solid2d::detail
