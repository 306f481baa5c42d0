// A world's bodies as a snapshot has them.
#pragma once

#include "movement/controller.hpp"

namespace solid2d::detail {

/// What every body has. It is stored as it lies in memory, so it has no padding and may never change.
struct SavedBody {
    static constexpr std::uint8_t pushable = 1, outside = 2;

    std::uint32_t slot = 0;
    std::uint32_t generation = 0;
    Vec2 position{};
    Vec2 velocity{};
    Vec2 a{}; ///< With the next two and `slanted`, a shape that needs no outline.
    Vec2 b{};
    double radius = 0;
    std::uint64_t user_data = 0;
    std::uint64_t creation_order = 0;
    std::uint32_t layer = 0;
    std::uint32_t mask = 0;
    std::uint32_t report_mask = 0;
    BodyType type = BodyType::none;
    Response response = Response::slide;
    std::uint8_t slanted = 0;
    std::uint8_t flags = 0;
    std::uint32_t birth = 0; ///< See IdStamp.
    std::uint32_t unused = 0;
};

/// Consecutive slots with one generation. It is stored as it lies in memory too.
struct SlotRun {
    std::uint32_t first = 0;
    std::uint32_t count = 0;
    std::uint32_t generation = 0;

    [[nodiscard]] std::uint32_t end() const { return first + count; }
    friend bool operator==(const SlotRun&, const SlotRun&) = default;
};

static_assert(sizeof(SavedBody) == 120 && sizeof(SlotRun) == 12);

/// Adds a slot to the last run, or begins another.
inline void extend(std::vector<SlotRun>& runs, std::uint32_t slot, std::uint32_t generation,
                   std::uint32_t longest = no_index) {
    if (runs.empty() || runs.back().end() != slot || runs.back().generation != generation ||
        runs.back().count == longest) {
        runs.push_back({slot, 0, generation});
    }
    ++runs.back().count;
}

[[nodiscard]] inline std::vector<BodyId> ids_in(const std::vector<SlotRun>& runs) {
    std::vector<BodyId> ids;
    for (const SlotRun& run : runs) {
        for (std::uint32_t slot = run.first; slot < run.end(); ++slot) {
            ids.push_back({slot, run.generation});
        }
    }
    return ids;
}

/// State that only some bodies have.
template <class T> struct OfBody {
    std::uint32_t slot = 0;
    T value{};
};

/// Gives out the values of a list to the bodies, which must ask in order of slot.
template <class T> class InSlotOrder {
public:
    explicit InSlotOrder(const std::vector<OfBody<T>>& list) : next_(list.data()), end_(next_ + list.size()) {}

    /// Null if the body has none.
    SOLID2D_HOT const T* take(std::uint32_t slot) {
        return next_ != end_ && next_->slot == slot ? &next_++->value : nullptr;
    }
    [[nodiscard]] bool all_taken() const { return next_ == end_; }

private:
    const OfBody<T>* next_;
    const OfBody<T>* end_;
};

struct SlotCounts {
    std::uint32_t slots = 0;
    std::uint64_t next_creation_order = 0;
};

/// Each list is in order of slot. A slot that is in neither `listed` nor `free` has a level's body, as the level made
/// it.
struct SavedBodies {
    SlotCounts counts;
    std::vector<SavedBody> listed;
    std::vector<SlotRun> free;
    std::vector<OfBody<BodyExtras>> extras;
    std::vector<OfBody<RunnerState>> runners;
    std::vector<SlotRun> overlap_dirty; ///< Their generations are 0.
};

} // namespace solid2d::detail
