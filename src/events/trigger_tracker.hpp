// Triggers and report masks: turns the paths that bodies took into `enter` and `exit` events.
#pragma once

#include "events/event_queue.hpp"
#include "events/move_log.hpp"
#include "events/trigger_pairs.hpp"
#include "geometry/arc_sweep.hpp"

namespace solid2d::detail {

class TriggerTracker {
public:
    /// Each costs some hundreds of bytes, and a heap of 2,000 coins that notice each other has twice as many.
    static constexpr std::size_t max_overlaps = 1'000'000;

    TriggerTracker(Space& space, BodyStore& bodies, MoveLog& log, EventQueue& events)
        : space_(space), bodies_(bodies), log_(log), events_(events), pairs_(space) {}

    /// False if no path of this body could raise an event or move a child, so that it need not be in the log.
    [[nodiscard]] SOLID2D_HOT bool watches(std::uint32_t slot) const {
        const Body& body = space_.bodies[slot];
        return may_sense(body) || (body.layer & space_.heard_layers()) != 0 || body.first_as_b != no_index ||
               (!bodies_.parents().empty() && bodies_.parents().contains(slot));
    }

    /// Moves the children of the bodies that have been put in the log since the last call.
    void move_children();
    /// Does that, raises the events of all the bodies in the log, and empties it. The moves took
    /// `seconds`, which is 0 for a plain move.
    SOLID2D_HOT void update(double seconds) {
        if (!log_.empty()) {
            sweep_log(seconds);
        }
    }
    /// Whether there would be max_overlaps after check_dirty_bodies(). It changes nothing.
    [[nodiscard]] bool has_too_many_overlaps();
    /// Finds the overlaps that came of adding, teleporting and changing bodies, all at once.
    void check_dirty_bodies();
    /// Each pair that overlaps is a collision of the step.
    void report_overlaps();
    /// Gives each of a body's or a tile layer's overlaps its `exit`, before it is removed.
    void end_overlaps(std::uint32_t slot);
    void end_tile_overlaps(std::uint32_t layer);

    [[nodiscard]] const TriggerPairs& pairs() const { return pairs_; }
    // For a restore, which raises no events: the first before bodies change, and the second after.
    void forget_pairs() { pairs_.clear(); }
    void restore(std::span<const TriggerPairs::Pair> saved);

private:
    class OverlapSweep;

    /// A stretch of a path, counted in segments, over which a pair overlaps.
    struct OverlapInterval {
        OverlapKey key;
        double enter = 0;
        double exit = 0;
        ColliderRef other;
        ContactPoint contact; ///< Unless it began inside.
    };
    /// Of an event that a sweep has added.
    struct Change {
        double time = 0;
        std::uint32_t a = 0;
        std::uint32_t serial = 0;
    };
    struct Scratch {
        std::vector<OverlapInterval> intervals;
        std::vector<OverlapKey> held;
        std::vector<Change> changes;
        std::vector<std::uint32_t> order;
        std::vector<std::uint32_t> sensing_paths; ///< The first segment of each body that may raise events of its own.
        /// For each slot, counting all the segments that there ever were, so that nothing has to be cleared.
        std::vector<std::uint64_t> first_segment;
        std::uint64_t segments_before = 1; ///< The log's first.
        std::vector<std::uint32_t> characters;
        BroadPhase far_movers; ///< The triggers and heard bodies that went far, by the bounds of their paths.
        ArcSweep arcs;
    };

    /// False if the body's path could raise no event, but for those of a body that hears of it.
    [[nodiscard]] SOLID2D_HOT bool may_sense(const Body& body) const {
        const FilterBits triggers = space_.bits(Group::triggers);
        return space_.has_trigger_tiles || ((triggers.layer & body.mask) != 0 && (triggers.mask & body.layer) != 0) ||
               body.type == BodyType::trigger || body.report_mask != 0 || body.first_as_a != no_index;
    }
    void sweep_log(double seconds);
    /// For a pair that overlaps where it is now, or would if `a` were moved by `shift`.
    [[nodiscard]] ContactPoint contact_at_rest(const OverlapKey& key, Vec2 shift = {}) const;
    void log_dirty_bodies();
    bool report_solids_around(std::uint32_t slot);
    /// Returns the collider that its `exit` names.
    Collider remove_pair(const OverlapKey& key);
    void end_held();

    const Space& space_;
    BodyStore& bodies_;
    MoveLog& log_;
    EventQueue& events_;
    TriggerPairs pairs_;
    std::size_t followed_ = 0; ///< The segments of the log that children have followed.
    Scratch scratch_;
};

} // namespace solid2d::detail
