#include "navigation/patch_tree.hpp"

namespace solid2d::detail::navigation {
namespace {

constexpr std::size_t most_in_a_patch = 16;
/// Keeps the sides of the squares off every line that a level's author would draw. Halving stays exact.
constexpr double root_shift = 42722829.0 / (1 << 27);

} // namespace

void PatchTree::clear() {
    nodes_.clear();
    nodes_.emplace_back().square = whole_world.grown(max_coordinate).moved({root_shift, root_shift});
    unused_children_.clear();
    corners_.clear();
    unused_corners_.clear();
    largest_radius_ = 0;
}

bool PatchTree::gather(const Aabb& square, double margin, std::size_t most) {
    const Aabb area = Aabb{square.min + agent_.bounds().min, square.max + agent_.bounds().max}.grown(margin);
    const Convex box = Convex::of(area);
    // A slanted piece may be far from most of its bounds. A round one is taken by them, since its polygon is larger.
    const auto is_near = [&](const Obstacle& obstacle) {
        return obstacle.bounds.meets(area) &&
               (obstacle.shape.form == PieceForm::upright ||
                separation_general({box, {}}, obstacle.placed()).distance <= 0.5 * obstacle.shape.radius);
    };
    gathered_.clear();
    SweptAabb region{area};
    agent_.for_each_obstacle(*space_, region, Agent::Among::solids_and_hazards, [&](const Obstacle& obstacle) {
        if (gathered_.size() <= most && is_near(obstacle)) {
            gathered_.push_back(obstacle);
        }
        if (gathered_.size() > most) {
            region.stop();
        }
    });
    return gathered_.size() <= most;
}

bool PatchTree::is_crowded(const Aabb& square) {
    // A square that is smaller than the agent has nearly as many obstacles as its parent.
    return square.size().x > larger(2 * extent(agent_.bounds().size()), 1.0) && !gather(square, 0, most_in_a_patch);
}

void PatchTree::build(std::uint32_t node) {
    const Aabb square = nodes_[node].square;
    if (is_crowded(square)) {
        split(node);
        return;
    }
    gather(square, influence(agent_, 0), no_index);
    double radius = 0;
    for (const Obstacle& obstacle : gathered_) {
        radius = larger(radius, obstacle.shape.radius);
    }
    if (radius > 0) {
        gather(square, influence(agent_, radius), no_index);
        largest_radius_ = larger(largest_radius_, radius);
    }
    nodes_[node].patch = std::make_unique<Patch>(square, grow(gathered_, agent_, detail_));
    for (Corner& corner : nodes_[node].patch->corners) {
        if (unused_corners_.empty()) {
            unused_corners_.push_back(static_cast<std::uint32_t>(corners_.size()));
            corners_.emplace_back();
        }
        corner.id = unused_corners_.back();
        unused_corners_.pop_back();
        corners_[corner.id] = {corner.at, &corner, node};
    }
}

void PatchTree::split(std::uint32_t node) {
    if (unused_children_.empty()) {
        unused_children_.push_back(static_cast<std::uint32_t>(nodes_.size()));
        nodes_.resize(nodes_.size() + 4);
    }
    const std::uint32_t first = nodes_[node].children = unused_children_.back();
    unused_children_.pop_back();
    const Aabb square = nodes_[node].square;
    const Vec2 half = square.size() * 0.5;
    for (std::uint32_t i = 0; i < 4; ++i) {
        const Vec2 min = square.min + Vec2{(i & 1) != 0 ? half.x : 0, (i & 2) != 0 ? half.y : 0};
        nodes_[first + i] = {.square = {min, min + half}, .patch = {}, .parent = node};
    }
}

void PatchTree::release(std::uint32_t node) {
    Node& released = nodes_[node];
    if (released.patch) {
        for (const Corner& corner : released.patch->corners) {
            unused_corners_.push_back(corner.id);
        }
    } else if (released.children != no_index) {
        for (std::uint32_t i = 0; i < 4; ++i) {
            release(released.children + i);
        }
        unused_children_.push_back(released.children);
    }
    released = {.square = released.square, .patch = {}, .parent = released.parent};
}

void PatchTree::forget(const Aabb& area, const std::function<void(const Aabb&)>& dropping) {
    const Aabb grown{area.min - agent_.bounds().max, area.max - agent_.bounds().min};
    forget_under(root, grown.grown(influence(agent_, largest_radius_) + eps), dropping);
}

void PatchTree::forget_under(std::uint32_t node, const Aabb& area, const std::function<void(const Aabb&)>& dropping) {
    const Node& part = nodes_[node];
    if (!part.square.meets(area) || (part.children == no_index && !part.patch)) {
        return;
    }
    if (!part.patch) {
        bool has_crowded_child = false;
        for (std::uint32_t child = part.children; child < part.children + 4; ++child) {
            forget_under(child, area, dropping);
            has_crowded_child = has_crowded_child || nodes_[child].children != no_index;
        }
        if (has_crowded_child || is_crowded(part.square)) {
            return;
        }
    }
    dropping(part.square);
    release(node);
}

std::uint32_t PatchTree::node_around(const Aabb& area, std::uint32_t under) {
    for (const Node* node = &built(under); !node->patch; node = &built(under)) {
        const Vec2 middle = node->square.center();
        const auto quarter = [middle](Vec2 at) { return (at.x >= middle.x ? 1U : 0U) + (at.y >= middle.y ? 2U : 0U); };
        if (quarter(area.min) != quarter(area.max)) {
            break;
        }
        under = node->children + quarter(area.min);
    }
    return under;
}

bool PatchTree::is_clear(Vec2 from, Vec2 to) {
    return !blocks(root, from, to);
}

bool PatchTree::blocks(std::uint32_t node, Vec2 from, Vec2 to) {
    if (clearance(nodes_[node].square, from, to) > 0) {
        return false;
    }
    if (const Patch* patch = built(node).patch.get()) {
        return patch->blocks(from, to);
    }
    const std::uint32_t nearest = (to.x < from.x ? 1 : 0) + (to.y < from.y ? 2 : 0);
    for (std::uint32_t i = 0; i < 4; ++i) {
        if (blocks(nodes_[node].children + (i ^ nearest), from, to)) {
            return true;
        }
    }
    return false;
}

void PatchTree::note_seen(std::uint32_t leaf, const Aabb& seen) {
    for (std::uint32_t node = leaf; node != no_index && !nodes_[node].seen.holds(seen); node = nodes_[node].parent) {
        nodes_[node].seen = nodes_[node].seen.united(seen);
    }
}

} // namespace solid2d::detail::navigation
