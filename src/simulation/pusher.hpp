// Bodies that are pushed: by a kinematic body, or by a character that pushes a crate.
#pragma once

#include "events/event_queue.hpp"
#include "simulation/passengers.hpp"

namespace solid2d::detail {

/// Kinematic bodies that are in transit, and the move that they are about to make.
struct PusherGroup {
    std::span<const std::uint32_t> solids;
    Vec2 delta;
    bool in_heap = false; ///< So dynamic bodies give a little, and the step parts them.
};

/// Visits at least those of a group's `solids` that the band meets, in no fixed order.
template <class Visit>
void for_each_in_transit(const Space& space, std::span<const std::uint32_t> solids, const SweptAabb& region,
                         Visit&& visit) {
    if (solids.size() <= 8) {
        std::ranges::for_each(solids, visit);
    } else {
        space.for_each_body(region, {.groups = {Group::solids}, .in_transit = true}, visit);
    }
}

/// Its moves go in the log, so they can be taken back. They change velocities and are reported only by apply().
class Pusher {
public:
    struct Origin {
        std::uint32_t slot = 0;
        Vec2 position;
    };
    struct Push {
        std::uint32_t slot = 0;
        ColliderRef by;
        Vec2 normal;
        double time = 0; ///< The share of the pusher's move that came before.
    };

    Pusher(BodyStore& bodies, MoveLog& log, EventQueue& events)
        : space_(bodies.space()), bodies_(bodies), log_(log), events_(events), passengers_(bodies, log) {}

    /// Where each body that the pusher may touch was before it moved.
    [[nodiscard]] const std::vector<Origin>& origins() const { return origins_; }
    [[nodiscard]] const std::vector<Push>& pushes() const { return pushes_; }
    /// The kinematic bodies that have held something back, each as `slot`.
    [[nodiscard]] const std::vector<Push>& obstructions() const { return obstructions_; }
    void note_obstruction(const ColliderRef& ref, Vec2 normal);
    /// For apply() to report: a body has been carried into something.
    void note_hit(std::uint32_t slot, const Contact& hit) { hits_.emplace_back(slot, hit); }
    /// Notes where a body is, unless that is known already.
    void involve(std::uint32_t slot);
    void sort_origins() { std::ranges::sort(origins_, {}, &Origin::slot); }

    /// Returns how far along the normal the body got.
    double push_by_solid(const PusherGroup& group, const Push& push, double distance);
    /// Pushes the first pushable body that a character's plan hit and that gives way. `sideways_only` leaves alone what
    /// the character stands on.
    bool push_crate(std::uint32_t character, const MovePlan& plan, bool sideways_only);

    /// Whatever rides on this body is lifted if it is in the way, and apply() carries it. Pushed bodies need no call.
    void board(std::uint32_t carrier) { passengers_.board(carrier); }
    [[nodiscard]] bool has_work() const { return !origins_.empty() || !passengers_.empty(); }

    /// `seconds` is the length of the step or of the runner's frame. `driver` is the character that moved, if one did.
    void apply(double seconds, std::uint32_t driver = no_index);
    /// Takes back all but the first `logged` moves of the log.
    void undo(std::size_t logged);

private:
    class PushChain;

    /// A body in a row of them, part of the way through its push.
    struct Link {
        std::uint32_t slot = 0;
        Vec2 direction;
        double distance = 0;
        Vec2 start;
        Vec2 heading;
        int legs = 0;
        std::uint32_t stopped_by = no_index; ///< A body that it has pushed as far as that will go.
    };

    void forget();

    const Space& space_;
    BodyStore& bodies_;
    MoveLog& log_;
    EventQueue& events_;
    Passengers passengers_;
    std::vector<Origin> origins_;
    IndexSet involved_; ///< Their slots.
    std::vector<Push> pushes_;
    IndexSet pushed_; ///< Their slots.
    std::vector<Push> obstructions_;
    std::vector<std::pair<std::uint32_t, Contact>> hits_;
    std::vector<Link> chain_;
};

} // namespace solid2d::detail
