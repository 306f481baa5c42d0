#include "navigation/visibility_graph.hpp"

namespace solid2d::detail::navigation {

void VisibilityGraph::update(const Space& space, const std::function<void(const Aabb&)>& dropping) {
    tree.read_from(space);
    find_changes(space);
    if (std::ranges::any_of(changes_, [](const Aabb& area) { return area.holds(whole_world); })) {
        dropping(tree[PatchTree::root].square);
        tree.clear();
        fans_.clear();
        outlooks_.clear();
        return;
    }
    const auto drop = [&](const Aabb& square) {
        // A fan that only looked at the next square is not concerned.
        forget_fans(PatchTree::root, square.grown(-eps));
        dropping(square);
    };
    for (const Aabb& area : changes_) {
        tree.forget(area, std::cref(drop));
    }
}

void VisibilityGraph::find_changes(const Space& space) {
    changes_.clear();
    const auto note_solid = [this](const ChangeLog::Change& change) {
        if ((change.layer & tree.agent().blockers().mask) != 0) {
            changes_.push_back(change.area);
        }
    };
    if (!solids_.read(space.solid_changes, note_solid)) {
        changes_.push_back(whole_world);
    }
    if (tree.agent().minds_triggers() && !read(triggers_, space.trigger_changes)) {
        changes_.push_back(whole_world);
    }
    const auto look_at = [&](const ChangeLog::Change& change) { find_changes_in_layer(space, change.slot); };
    if (!layers_.read(space.layer_changes, look_at)) {
        for (std::uint32_t slot = 0; slot < larger(known_layers_.size(), space.tile_layers.size()); ++slot) {
            find_changes_in_layer(space, slot);
        }
    }
}

void VisibilityGraph::find_changes_in_layer(const Space& space, std::uint32_t slot) {
    known_layers_.resize(larger<std::size_t>(known_layers_.size(), slot + 1));
    KnownLayer& known = known_layers_[slot];
    const TileLayer* layer = slot < space.tile_layers.size() ? space.tile_layers[slot].tiles.get() : nullptr;
    if (layer == nullptr || !tree.agent().minds(layer->layer())) {
        changes_.push_back(std::exchange(known, {}).bounds);
        return;
    }
    if (const Aabb before = std::exchange(known.bounds, layer->bounds()); !read(known.edits, layer->changes())) {
        changes_.push_back(before);
        changes_.push_back(known.bounds);
    }
}

bool VisibilityGraph::read(ChangeLog::Bookmark& bookmark, const std::shared_ptr<ChangeLog>& log) {
    return bookmark.read(log, [this](const ChangeLog::Change& change) {
        if (tree.agent().minds(change.layer)) {
            changes_.push_back(change.area);
        }
    });
}

void VisibilityGraph::forget_fans(std::uint32_t node, const Aabb& area) {
    const PatchTree::Node& part = tree[node];
    if (!part.seen.meets(area)) {
        return;
    }
    if (!part.patch) {
        for (std::uint32_t i = 0; i < 4; ++i) {
            forget_fans(part.children + i, area);
        }
        return;
    }
    for (const Corner& corner : part.patch->corners) {
        const std::size_t first = 2 * std::size_t{corner.id};
        for (std::size_t index = first; index < smaller(first + 2, fans_.size()); ++index) {
            if (fans_[index].is_known() && outlooks_[index].seen.meets(area)) {
                fans_[index].sharpest = Fan::unknown;
                outlooks_[index].beams.clear();
            }
        }
    }
}

const Aabb& VisibilityGraph::seen(std::uint32_t corner, Winding winding) {
    fan(corner, winding);
    return outlooks_[index_of(corner, winding)].seen;
}

std::span<const Beam> VisibilityGraph::beams(std::uint32_t corner, Winding winding) {
    if (outlooks_[index_of(corner, winding)].beams.empty()) {
        find_fan(corner, winding, true);
    }
    return outlooks_[index_of(corner, winding)].beams;
}

void VisibilityGraph::find_fan(std::uint32_t corner, Winding winding, bool with_beams) {
    const std::size_t index = index_of(corner, winding);
    scan.look_past(corner, winding, sight_, with_beams ? &outlooks_[index].beams : nullptr);
    make_room();
    const Corner& from = tree.corner(corner);
    edges_.clear();
    for (const std::uint32_t id : sight_.corners) {
        Edge edge = edge_to(tree.corner(id), from.at);
        const Vec2 heading = (tree.position_of(id) - from.at) / edge.length;
        edge.departure = edge.length < least_aimed_length ? 1 : from.turn_of(heading);
        // By insertion, which is stable: the order of a scan follows from the space alone.
        auto place = edges_.end();
        while (place != edges_.begin() && (place - 1)->departure < edge.departure) {
            --place;
        }
        // The corners of a flight of stairs are in line, and one edge to the nearest serves for all.
        const auto is_on_the_way = [&](const Edge& other) {
            return other.to == id || (other.length >= least_aimed_length && other.length < edge.length - eps &&
                                      std::abs(cross(heading, tree.position_of(other.to) - from.at)) < eps / 1024);
        };
        if (place == edges_.begin() || !is_on_the_way(*(place - 1))) {
            edges_.insert(place, edge);
        }
    }
    fans_[index].edges.assign(edges_.begin(), edges_.end());
    fans_[index].sharpest = edges_.empty() ? -Fan::unknown : edges_[0].departure;
    outlooks_[index].seen = sight_.seen;
    tree.note_seen(tree.leaf_of(corner), sight_.seen);
}

} // namespace solid2d::detail::navigation
