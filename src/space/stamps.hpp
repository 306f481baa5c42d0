// What makes an id good in one world and one history only.
//
// An id's index and generation are part of the state, and so are the same in twin worlds, and are given out again after
// a restore. Its stamp is not. It is the sum of a number for the world, a digest of the call that made the thing, and
// the number of restores before that call. A thing made since the last restore answers only to its own stamp. One that
// came through a restore answers to any from before it, since a snapshot does not tell the same call made twice apart.
#pragma once

#include "base/compiler.hpp"

#include <atomic>
#include <cstdint>
#include <utility>

namespace solid2d::detail {

struct IdStamp {
    std::uint32_t value = 0;
    std::uint32_t birth = 0; ///< The digest. Snapshots hold it, so that a restore can tell another thing in a slot.
};

class IdStamps {
public:
    /// For what a call makes.
    [[nodiscard]] IdStamp make(std::uint32_t birth) {
        made_any_ = true;
        return {world_ + birth + restores_, birth};
    }
    /// For what a restore brings.
    [[nodiscard]] IdStamp revive(std::uint32_t birth) const { return {world_ + birth, birth}; }
    void on_restore() { restores_ += std::exchange(made_any_, false) ? 1 : 0; }

    /// An id with no stamp was put together from stored numbers.
    [[nodiscard]] SOLID2D_HOT bool accepts(const IdStamp& own, std::uint32_t given) const {
        return given == own.value || given == 0 || (is_from_before(own, own.value) && is_from_before(own, given));
    }

private:
    [[nodiscard]] bool is_from_before(const IdStamp& own, std::uint32_t value) const {
        return value - world_ - own.birth < restores_;
    }
    static std::uint32_t next_world() {
        static std::atomic<std::uint32_t> worlds = 0;
        // Multiples of the golden ratio stay far apart.
        return ++worlds * 0x9E3779B9;
    }

    std::uint32_t world_ = next_world();
    std::uint32_t restores_ = 0;
    bool made_any_ = true;
};

} // namespace solid2d::detail
