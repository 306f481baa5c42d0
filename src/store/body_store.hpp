// The life of bodies. The space says where they are; every write to one is made here.
#pragma once

#include "space/lifecycle.hpp"
#include "store/controller_states.hpp"
#include "store/saved_bodies.hpp"

namespace solid2d::detail {

/// Callers have checked their arguments.
class BodyStore {
public:
    static constexpr std::size_t max_bodies = std::size_t{1} << 24;
    /// So that a few damaged bytes of a snapshot cannot ask for gigabytes.
    static constexpr std::uint32_t longest_free_run = 4096;

    struct Child {
        std::uint32_t slot = 0;
        Vec2 anchor; ///< A copy of its BodyExtras', so that following a parent need not fetch those.
    };

    explicit BodyStore(Space& space) : controllers(space), space_(space) {}

    ControllerStates controllers;

    [[nodiscard]] const Space& space() const { return space_; }
    const Body& operator[](std::uint32_t slot) const { return space_.bodies[slot]; }
    [[nodiscard]] const BodyExtras& extras_of(std::uint32_t slot) const { return space_.extras_of((*this)[slot]); }
    [[nodiscard]] const RunnerState& runner_of(std::uint32_t slot) const { return controllers.of((*this)[slot]); }
    /// "body 'hero'", or "body 3" for one with no name.
    [[nodiscard]] std::string in_words(std::uint32_t slot) const;

    /// How fast a collider is moving at a point, as far as what hits it there is concerned.
    [[nodiscard]] Vec2 velocity_of(const ColliderRef& ref, Vec2 point) const;
    /// That of a kinematic body, were nothing to stall it.
    [[nodiscard]] Vec2 intended_velocity_of(std::uint32_t slot, Vec2 point) const;

    /// The shape that a body moves with: its own, and those of the bodies that it holds.
    [[nodiscard]] const Convex& moving_shape(std::uint32_t slot) const {
        return (*this)[slot].holds ? loads_.at(slot).view : (*this)[slot].shape;
    }
    /// The body that has to be moved to move this one.
    [[nodiscard]] std::uint32_t holder_or_self(std::uint32_t slot) const {
        return (*this)[slot].holder == no_index ? slot : (*this)[slot].holder;
    }

    /// What blocks a character or a dynamic body.
    [[nodiscard]] CollisionFilter blockers_of(std::uint32_t slot) const {
        CollisionFilter filter = CollisionFilter::blockers_of((*this)[slot], slot);
        filter.kinds.set(ColliderKind::ladder, runner_of(slot).uses_ladders);
        return filter;
    }
    [[nodiscard]] OneWays one_ways_for(std::uint32_t slot) const {
        return runner_of(slot).top_down ? OneWays::solid : OneWays::one_way;
    }
    /// Sweeps the body against its blockers.
    [[nodiscard]] Sweeper sweeper_for(std::uint32_t slot, const Aabb& reach = Aabb::none()) const {
        return {space_, moving_shape(slot), blockers_of(slot), reach, one_ways_for(slot)};
    }

    [[nodiscard]] const IndexSet& dynamics() const { return dynamics_; }
    [[nodiscard]] const IndexSet& characters() const { return characters_; }
    /// The kinematic bodies, and at least those triggers that a step would move or turn.
    [[nodiscard]] const IndexSet& driven() const { return driven_; }
    [[nodiscard]] const IndexSet& conveyors() const { return conveyors_; }
    [[nodiscard]] const IndexSet& parents() const { return parents_; }
    /// In order of slot.
    [[nodiscard]] std::span<const Child> children_of(std::uint32_t parent) const {
        return parent < children_.size() ? children_[parent] : std::span<const Child>{};
    }
    /// Bodies added, teleported or changed since they last moved, whose overlaps the next step must check.
    [[nodiscard]] const IndexSet& overlap_dirty() const { return overlap_dirty_; }
    /// Bodies that a snapshot must describe: all but level bodies that are as their level made them.
    [[nodiscard]] const IndexSet& snapshot_dirty() const { return snapshot_dirty_; }
    /// Those of a level's LevelColliders::objects whose bodies are gone.
    [[nodiscard]] const IndexSet& removed_objects(std::uint32_t level) const { return removed_objects_[level]; }
    /// Calls `visit(run)` for the free slots, at a cost that follows the number of runs.
    template <class Visit> void for_each_free_run(Visit&& visit) const {
        run_starts_.for_each([&](std::uint32_t first) {
            if (const Identity& identity = space_.identities[first]; !identity.alive()) {
                const auto end = smaller(run_starts_.next(first + 1), static_cast<std::uint32_t>(space_.bodies.size()));
                visit(SlotRun{first, end - first, identity.generation});
            }
        });
    }
    [[nodiscard]] std::uint64_t next_creation_order() const { return next_creation_order_; }
    [[nodiscard]] bool is_full() const { return space_.bodies.size() >= max_bodies && free_slots_.empty(); }

    /// Since begin_call().
    [[nodiscard]] const Lifecycle& lifecycle() const { return lifecycle_; }
    void begin_call() { lifecycle_.clear(); }

    /// Takes the lowest free slot, so that which id comes next follows from the state alone.
    std::uint32_t add(const BodyDef& def);
    std::uint32_t add(const BodyDef& def, std::uint32_t birth);
    /// Before a level with so many objects has any of its bodies.
    void begin_level(std::uint32_t level, std::size_t objects);
    /// Makes a slot hold a level's body as the level made it, in place of whatever is there.
    void recreate(BodyId id, std::uint32_t birth, std::uint64_t creation_order, const BodyDef& def);
    /// Says which object of which level a body still is, so that snapshots can leave it out unless it moves.
    void mark_as_level_body(std::uint32_t slot, std::uint32_t level, std::uint32_t object,
                            const ObjectCollider& source);
    /// Makes it a body that no level made.
    void take_from_level(std::uint32_t slot);
    /// Makes a slot hold nothing, under this generation. The body's overlaps must have been ended.
    void free_slot(std::uint32_t slot, std::uint32_t generation);

    /// The way to alter a body's type, shape, filter or parent: `change(body)` runs while no index lists it.
    template <class Change> void edit(std::uint32_t slot, Change&& change) {
        remove_from_indexes(slot);
        change(space_.bodies[slot]);
        add_to_indexes(slot);
        mark_changed(slot);
        update_loads();
    }
    // For use within edit().
    BodyExtras& edit_extras(Body& body);
    void give_shape(Body& body, const Shape& shape);

    /// Takes all of `def` that World::change() can alter.
    void change(std::uint32_t slot, const BodyDef& def, Name name);
    /// The body stays where it is. `parent` may be no_index: a held body then gains its holder's velocity.
    void set_parent(std::uint32_t slot, std::uint32_t parent);
    /// Clears the parent of each dynamic body that this one holds.
    void let_go_of_all(std::uint32_t holder);
    /// Calls `remove(child)` for each in order of slot. Taking them off the list one by one would shift it each time.
    void remove_children(std::uint32_t parent, FunctionRef<std::uint32_t> remove);
    /// What a navigator keeps with a body that it steers.
    Follower& follower(std::uint32_t slot);
    void set_user_value(std::uint32_t slot, const std::optional<Property>& value);
    /// For a body that has not been turned: its shape, as it is, counts as being at this angle.
    void declare_angle(std::uint32_t slot, double degrees);
    /// With its children.
    void teleport(std::uint32_t slot, Vec2 position);
    /// Keeps a body that the game has put at `position` there: no longer bound for a target, and so far from its
    /// parent.
    void set_anchor(std::uint32_t slot, Vec2 position);
    void set_target(std::uint32_t slot, Vec2 position);
    /// The game's write, of which the body's controller is told.
    SOLID2D_HOT void set_velocity(std::uint32_t slot, Vec2 velocity) {
        Body& body = space_.bodies[slot];
        if (body.runner != no_index) {
            controllers.on_set_velocity(body, velocity);
        }
        body.velocity = velocity;
        if (body.extras != no_index || body.type == BodyType::trigger) {
            take_over(slot);
        }
    }

    // The simulation's writes. Only a body that snapshots already describe can be simulated.
    SOLID2D_HOT void place(std::uint32_t slot, Vec2 position) {
        space_.place(slot, position);
        if (!loads_.empty()) [[unlikely]] {
            place_held(slot);
        }
    }
    SOLID2D_HOT void place(std::uint32_t slot, Vec2 position, Vec2 corner) { space_.place(slot, position, corner); }
    SOLID2D_HOT Vec2& velocity(std::uint32_t slot) { return space_.bodies[slot].velocity; }
    void set_angle(std::uint32_t slot, double degrees);
    /// Moves a trigger to a position, or to an offset if it has a parent.
    void drive_trigger(std::uint32_t slot, Vec2 to);
    RailProgress& progress(std::uint32_t slot) {
        space_.note_rail(slot);
        return space_.extras[space_.bodies[slot].extras].progress;
    }
    /// For a trigger that is at rest, so that a world of coins costs a step nothing.
    void stop_driving(std::uint32_t slot) { driven_.set(slot, false); }
    bool& in_transit(std::uint32_t slot) { return space_.bodies[slot].in_transit; }
    /// Until the step ends, a kinematic body is known to have made only this share of its move.
    void note_stall(std::uint32_t slot, double share) { stalls_.emplace_back(slot, share); }
    void forget_stalls() { stalls_.clear(); }
    bool& outside(std::uint32_t slot) { return space_.bodies[slot].outside; }

    SOLID2D_HOT void set_overlap_dirty(std::uint32_t slot, bool dirty) { overlap_dirty_.set(slot, dirty); }
    /// For all that a change of tiles in this area may concern.
    void set_overlap_dirty(const Aabb& area);
    void clear_overlap_dirty() { overlap_dirty_.clear(); }
    /// Gives back the memory that filling a world has left unused.
    void trim();

    /// The slots that `saved` leaves out are then for recreate().
    void restore(const SavedBodies& saved);
    /// Comes last, since whatever is put in a slot is marked.
    void restore_overlap_dirty(const SavedBodies& saved);

    /// The first invariant that does not hold, or null.
    [[nodiscard]] const char* broken_invariant() const;

private:
    /// A holder's shape together with those of what it holds.
    struct Load {
        Shape shape;
        Convex view;
    };

    [[nodiscard]] bool is_being_filled() const { return overlap_dirty_.size() > space_.bodies.size() / 2; }
    /// Whoever had the slot before has ended.
    void set_identity(std::uint32_t slot, std::uint32_t generation, IdStamp stamp);
    /// Gives a slot this identity, unless it has it.
    void revive(BodyId id, std::uint32_t birth);
    void reindex(const SavedBody& saved, const BodyExtras* extras);
    void restore_extras(std::uint32_t slot, const BodyExtras& saved);
    void resize(std::uint32_t slots);
    /// Leaves the slot with only its identity.
    void clear(std::uint32_t slot);
    void define(std::uint32_t slot, const BodyDef& def);
    void apply_settings(std::uint32_t slot, const BodyDef& def, Name name);
    /// Makes the body's shape its outline at its angle.
    void orient(Body& body);
    /// The game now says how the body moves, in place of any target or path.
    void take_over(std::uint32_t slot);
    void add_to_indexes(std::uint32_t slot);
    void remove_from_indexes(std::uint32_t slot);
    void move_anchor(std::uint32_t slot, Vec2 anchor);
    void update_loads();
    /// At once, since nothing else may move to where they are about to be.
    void place_held(std::uint32_t holder);
    /// Whether a step would move or turn it.
    [[nodiscard]] bool is_driven(const Body& body) const;
    void set_membership(std::uint32_t slot, bool member);
    void mark_changed(std::uint32_t slot) {
        snapshot_dirty_.set(slot);
        overlap_dirty_.set(slot);
    }

    Space& space_;
    std::uint64_t next_creation_order_ = 0;
    IndexSet overlap_dirty_;
    IndexSet snapshot_dirty_;
    Lifecycle lifecycle_;

    std::vector<std::pair<std::uint32_t, double>> stalls_;

    // What follows from the bodies.
    IndexSet free_slots_;
    IndexSet run_starts_;                   ///< Where a run of free slots begins, or one of bodies follows it.
    std::vector<IndexSet> removed_objects_; ///< By level.
    std::map<std::uint32_t, Load> loads_;   ///< By holder.
    IndexSet stale_loads_;
    bool restoring_ = false; ///< So that no load is built from half a snapshot.
    IndexSet dynamics_;
    IndexSet characters_;
    IndexSet driven_;
    IndexSet conveyors_;
    IndexSet parents_;
    std::vector<std::vector<Child>> children_; ///< By slot, as far as the last parent.
};

} // namespace solid2d::detail
