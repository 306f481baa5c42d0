#include "events/trigger_tracker.hpp"

namespace solid2d::detail {

void TriggerTracker::move_children() {
    for (std::size_t i = followed_, count = bodies_.parents().empty() ? 0 : log_.size(); i < count; ++i) {
        for (const auto& [child, anchor] : bodies_.children_of(log_.segments()[i].slot)) {
            const PathSegment& segment = log_.segments()[i];
            const Vec2 to = in_range(segment.to + anchor);
            log_.add(child, in_range(segment.from + anchor), to, segment.time);
            bodies_.place(child, to);
        }
    }
    followed_ = log_.size();
}

// A character gets out of a solid by its own next move. Until then the overlap is reported every step.
bool TriggerTracker::report_solids_around(std::uint32_t slot) {
    const Body& body = space_.bodies[slot];
    CollisionFilter filter = CollisionFilter::blockers_of(body, slot);
    filter.kinds = {ColliderKind::solid};
    const Placed own{body.shape, body.position};
    bool inside = false;
    const auto report = [&](const Obstacle& obstacle) {
        const Separation separation = separation_of_shapes(own, obstacle.placed());
        if (separation.distance < -inside_depth) {
            inside = true;
            events_.add_collision(slot, space_.ref_at(obstacle, body.bounds().center()),
                                  {separation.normal, touching_point(own, obstacle.placed(), separation.normal)});
        }
    };
    filter.groups.set(Group::characters, false);
    space_.for_each_obstacle({body.bounds()}, filter, report);

    // Of a heap of characters only some are reported, or their pairs would fill the memory.
    constexpr std::size_t most_characters = 64;
    std::vector<std::uint32_t>& others = scratch_.order;
    others.clear();
    filter.groups = {Group::characters};
    space_.for_each_body({body.bounds().grown(-eps)}, filter, [&](std::uint32_t other) { others.push_back(other); });
    if (others.size() > most_characters) {
        std::ranges::nth_element(others, others.begin() + most_characters);
        others.resize(most_characters);
    }
    for (const std::uint32_t other : others) {
        space_.for_each_piece_of(other, {body.bounds()}, report);
    }
    return inside;
}

void TriggerTracker::log_dirty_bodies() {
    bodies_.overlap_dirty().for_each([&](std::uint32_t slot) {
        if (watches(slot)) {
            log_.add(slot, bodies_[slot].position, bodies_[slot].position, 1);
        }
    });
}

void TriggerTracker::check_dirty_bodies() {
    std::vector<std::uint32_t>& characters = scratch_.characters;
    characters.clear();
    bodies_.overlap_dirty().for_each([&](std::uint32_t slot) {
        const Body& body = space_.bodies[slot];
        if (body.type == BodyType::character) {
            characters.push_back(slot);
        } else if (body.kind == ColliderKind::solid && body.type != BodyType::dynamic) {
            space_.for_each_body({body.bounds()}, {.groups = {Group::characters}},
                                 [&](std::uint32_t other) { characters.push_back(other); });
        }
    });
    log_dirty_bodies();
    update(0);
    bodies_.clear_overlap_dirty();
    std::ranges::sort(characters);
    characters.erase(std::ranges::unique(characters).begin(), characters.end());
    for (const std::uint32_t slot : characters) {
        bodies_.set_overlap_dirty(slot, report_solids_around(slot));
    }
}

ContactPoint TriggerTracker::contact_at_rest(const OverlapKey& key, Vec2 shift) const {
    const Body& body = bodies_[key.a];
    const Placed own{body.shape, body.position + shift};
    const Aabb bounds = body.bounds().moved(shift);
    ContactPoint contact{{}, bounds.center()};
    // Of two pieces as deep, the choice must not depend on which is found first.
    auto deepest = std::tuple(infinity, 0.0, 0.0);
    const auto offer = [&](Placed other) {
        const auto [distance, normal] = separation_of_shapes(own, other);
        if (const std::tuple rank(distance, other.position.x, other.position.y);
            rank < deepest && distance < infinity) {
            deepest = rank;
            contact = {normal, touching_point(own, other, normal)};
        }
    };
    if (key.sort == OverlapKey::Sort::body) {
        offer({bodies_[key.owner].shape, bodies_[key.owner].position});
        return contact;
    }
    const bool whole_layer = key.sort == OverlapKey::Sort::layer;
    const CollisionFilter tiles{.groups = {}, .kinds = whole_layer ? all_kinds : EnumSet{ColliderKind::trigger}};
    const Cell cell{key.column, key.row};
    const Aabb area = key.sort == OverlapKey::Sort::cell ? space_.tiles(key.owner).bounds_at(cell) : bounds;
    if (!area.meets(bounds)) {
        return contact;
    }
    space_.for_each_obstacle(
        {{highest(area.min, bounds.min), lowest(area.max, bounds.max)}}, tiles, [&](const Obstacle& obstacle) {
            if (obstacle.ref.owner == key.owner && (key.sort != OverlapKey::Sort::cell || obstacle.ref.cell == cell)) {
                offer(obstacle.placed());
            }
        });
    return contact;
}

void TriggerTracker::report_overlaps() {
    pairs_.for_each([&](const TriggerPairs::Pair& pair) {
        ContactPoint contact = contact_at_rest(pair.key);
        contact.time = 1;
        if (pair.key.sort == OverlapKey::Sort::body) {
            events_.add_contact(pair.key.a, pair.key.owner, contact);
        } else {
            events_.add(
                {space_.collider_of(space_.ref_of(pair.key.a)), pair.entered, contact.normal, contact.point, 1});
        }
    });
}

void TriggerTracker::restore(std::span<const TriggerPairs::Pair> saved) {
    for (const TriggerPairs::Pair& pair : saved) {
        Collider entered = pair.entered;
        space_.restamp(entered);
        pairs_.add(pair.key, entered);
    }
}

Collider TriggerTracker::remove_pair(const OverlapKey& key) {
    const Collider entered = pairs_.remove(key);
    return key.sort == OverlapKey::Sort::body ? space_.collider_of(space_.ref_of(key.owner)) : entered;
}

void TriggerTracker::end_held() {
    std::ranges::sort(scratch_.held);
    for (const OverlapKey& key : scratch_.held) {
        events_.add_event(EventKind::exit, key.a, remove_pair(key));
    }
}

void TriggerTracker::end_overlaps(std::uint32_t slot) {
    scratch_.held.clear();
    pairs_.for_each_of(bodies_[slot], [&](const TriggerPairs::Pair& pair) { scratch_.held.push_back(pair.key); });
    end_held();
}

void TriggerTracker::end_tile_overlaps(std::uint32_t layer) {
    scratch_.held.clear();
    pairs_.for_each_of_layer(layer, [&](const TriggerPairs::Pair& pair) { scratch_.held.push_back(pair.key); });
    end_held();
}

} // namespace solid2d::detail
