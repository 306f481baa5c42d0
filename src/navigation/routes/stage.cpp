#include "navigation/routes/stage.hpp"

#include "space/is_same.hpp"

namespace solid2d::detail::routes {
namespace {

/// Up to this many lifts, looking at each is quicker than searching for them.
constexpr std::size_t few_lifts = 16;

/// A hazard that turns counts as the disc that it sweeps.
Convex shape_on_stage(const Body& body, const BodyExtras& extras) {
    if (body.type != BodyType::trigger || extras.zone || extras.angular_velocity == 0) {
        return body.shape;
    }
    // The outline, unlike the turned shape, gives the same bits in every frame.
    const Convex outline = ShapeAccess::view(extras.outline);
    Convex disc{};
    for (const Convex& piece : pieces_of(outline)) {
        const Ring ring(piece);
        for (const Vec2 point : ring.points) {
            disc.radius = larger(disc.radius, length(point) + piece.radius);
        }
    }
    return disc;
}

} // namespace

std::span<const Aabb> Stage::update(const Space& world) {
    changes_.clear();
    hide_lifts();
    space_.up = world.up;
    update_tiles(world);
    update_bodies(world);
    return changes_;
}

void Stage::update_tiles(const Space& world) {
    if (!layers_.read(world.layer_changes,
                      [&](const ChangeLog::Change& change) { update_layer(world, change.slot); })) {
        for (std::uint32_t slot = 0; slot < larger(space_.tile_layers.size(), world.tile_layers.size()); ++slot) {
            update_layer(world, slot);
        }
    }
}

void Stage::update_layer(const Space& world, std::uint32_t slot) {
    space_.tile_layers.resize(larger<std::size_t>(space_.tile_layers.size(), slot + 1));
    edits_.resize(space_.tile_layers.size());
    std::shared_ptr<TileLayer>& own = space_.tile_layers[slot].tiles;
    const TileLayer* layer = slot < world.tile_layers.size() ? world.tile_layers[slot].tiles.get() : nullptr;
    const auto note = [this](const ChangeLog::Change& change) { changes_.push_back(change.area); };
    if (layer == nullptr || !edits_[slot].read(layer->changes(), note)) {
        if (own) {
            changes_.push_back(std::exchange(own, nullptr)->bounds());
        }
        if (layer != nullptr) {
            space_.tile_layers[slot] = world.tile_layers[slot];
            changes_.push_back(own->bounds());
        } else {
            edits_[slot] = {};
        }
    }
    space_.note_layer(slot);
}

void Stage::update_bodies(const Space& world) {
    const auto note = [this](const ChangeLog::Change& change) { changed_bodies_.set(change.slot); };
    const bool knows_solids = solids_.read(world.solid_changes, note);
    if (triggers_.read(world.trigger_changes, note) && knows_solids) {
        changed_bodies_.for_each([&](std::uint32_t slot) { update_body(world, slot); });
    } else {
        for (std::uint32_t slot = 0; slot < larger(world.bodies.size(), space_.bodies.size()); ++slot) {
            update_body(world, slot);
        }
    }
    changed_bodies_.clear();
}

void Stage::update_body(const Space& world, std::uint32_t slot) {
    const bool wanted = slot < world.bodies.size() && is_wanted(world, slot);
    const bool present = slot < space_.bodies.size() && space_.bodies[slot].type != BodyType::none;
    if (wanted && present && is_copy(world, slot)) {
        if (const Lift* found = lift(slot)) {
            catch_up(world, lifts_[static_cast<std::size_t>(found - lifts_.data())]);
        }
        return;
    }
    if (present) {
        remove(slot);
    }
    if (wanted) {
        add(world, slot);
    }
}

void Stage::catch_up(const Space& world, Lift& lift) {
    const Aabb before = lift.sweep;
    lift.catch_up(world.bodies[lift.slot], world.extras_of(world.bodies[lift.slot]));
    if (lift.sweep.min != before.min || lift.sweep.max != before.max) {
        sweeps_.remove(lift.slot);
        sweeps_.insert(lift.slot, 0, lift.sweep, {});
    }
}

bool Stage::is_wanted(const Space& world, std::uint32_t slot) const {
    const Body& body = world.bodies[slot];
    if (body.type == BodyType::trigger) {
        const BodyExtras& extras = world.extras_of(body);
        return extras.parent == no_index && (extras.zone || agent_.is_hazard(world, {slot, {}}));
    }
    return is_solid_type(body.type) && slot != agent_.blockers().ignored && agent_.blocks(world, slot) &&
           agent_.blockers().accepts({body.layer, body.mask});
}

bool Stage::is_copy(const Space& world, std::uint32_t slot) const {
    const Body& a = world.bodies[slot];
    const Body& b = space_.bodies[slot];
    const BodyExtras& more_a = world.extras_of(a);
    const BodyExtras& more_b = space_.extras_of(b);
    const bool same_place = Lift::moves(a, more_a) ? lift(slot) != nullptr && is_same(more_a.path, more_b.path)
                                                   : lift(slot) == nullptr && a.position == b.position;
    return same_place && a.type == b.type && a.kind == b.kind && a.layer == b.layer && a.mask == b.mask &&
           is_same(shape_on_stage(a, more_a), b.shape) && more_a.one_way_direction == more_b.one_way_direction &&
           more_a.grip == more_b.grip && more_a.spring == more_b.spring &&
           more_a.surface_velocity == more_b.surface_velocity && more_a.zone == more_b.zone;
}

void Stage::add(const Space& world, std::uint32_t slot) {
    const Body& source = world.bodies[slot];
    const BodyExtras& extras = world.extras_of(source);
    space_.bodies.resize(larger<std::size_t>(space_.bodies.size(), slot + 1));
    space_.identities.resize(space_.bodies.size());
    space_.identities[slot].generation = 1;
    Body& body = space_.bodies[slot] = source;
    body.shape = shape_on_stage(source, extras);
    body.velocity = {};
    body.report_mask = 0;
    if (source.extras != no_index) {
        body.extras = space_.extras.acquire();
        space_.extras[body.extras] = extras;
    }
    has_conveyors_ = has_conveyors_ || extras.surface_velocity != Vec2{};
    if (Lift::moves(source, extras)) {
        const Lift& added =
            *lifts_.emplace(std::ranges::lower_bound(lifts_, slot, {}, &Lift::slot), slot, body, extras);
        sweeps_.insert(slot, 0, added.sweep, {});
        changes_.push_back(added.round);
    } else {
        space_.list(slot);
        changes_.push_back(body.bounds());
    }
}

void Stage::remove(std::uint32_t slot) {
    Body& body = space_.bodies[slot];
    if (const Lift* found = lift(slot)) {
        changes_.push_back(found->round);
        sweeps_.remove(slot);
        lifts_.erase(lifts_.begin() + (found - lifts_.data()));
    } else {
        changes_.push_back(body.bounds());
        space_.unlist(slot);
    }
    space_.extras.release(body.extras);
    body = {};
}

const Lift* Stage::lift(std::uint32_t slot) const {
    const auto found = std::ranges::lower_bound(lifts_, slot, {}, &Lift::slot);
    return found != lifts_.end() && found->slot == slot ? &*found : nullptr;
}

std::span<const Lift* const> Stage::lifts_near(const Aabb& area) {
    near_.clear();
    const auto offer = [&](const Lift& found) {
        if (found.sweep.meets(area)) {
            near_.push_back(&found);
        }
    };
    if (lifts_.size() <= few_lifts) {
        std::ranges::for_each(lifts_, offer);
    } else {
        const auto any = [](FilterBits) { return true; };
        const auto offer_slot = [&](std::uint32_t slot) { offer(*lift(slot)); };
        sweeps_.search(0, {area}, any, FunctionRef<std::uint32_t>(offer_slot));
        std::ranges::sort(near_);
    }
    return near_;
}

void Stage::run_live() {
    hide_lifts();
    live_ = true;
}

void Stage::run_only(Cue first, Cue second) {
    hide_lifts();
    live_ = false;
    cues_ = {first, second};
}

double Stage::phase_of(const Lift& lift, double time) const {
    return lift.wrapped(live_ ? lift.phase_after(time) : cues_[cues_[0].lift == lift.slot ? 0 : 1].phase + time);
}

Vec2 Stage::place_of_lift(std::uint32_t slot, double time) const {
    if (const Lift* found = lift(slot)) {
        return live_ ? found->place_after(time) : found->place_at(phase_of(*found, time));
    }
    return {};
}

bool Stage::show_lifts(const Aabb& area, double time) {
    const auto is_there = [&](const Lift& lift) {
        const bool is_cued = cues_[0].lift == lift.slot || cues_[1].lift == lift.slot;
        return live_ ? lift.sweep.meets(area) : is_cued && lift.round.meets(area);
    };
    for (std::size_t i = shown_.size(); i-- > 0;) {
        if (!is_there(*lift(shown_[i]))) {
            space_.unlist(shown_[i]);
            shown_.erase(shown_.begin() + static_cast<std::ptrdiff_t>(i));
        }
    }
    for (const Lift* near : lifts_near(area)) {
        if (!is_there(*near)) {
            continue;
        }
        if (const auto entry = std::ranges::lower_bound(shown_, near->slot);
            entry == shown_.end() || *entry != near->slot) {
            shown_.insert(entry, near->slot);
            space_.list(near->slot);
        }
        space_.place(near->slot, place_of_lift(near->slot, time));
    }
    return !shown_.empty();
}

void Stage::hide_lifts() {
    for (const std::uint32_t slot : shown_) {
        space_.unlist(slot);
    }
    shown_.clear();
}

} // namespace solid2d::detail::routes
