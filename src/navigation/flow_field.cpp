#include "navigation/flow_field.hpp"

namespace solid2d::detail::navigation {
namespace {

constexpr std::uint32_t cells_in_a_leaf = 16;

} // namespace

void FlowField::locate(std::span<const Vec2> points, std::vector<std::uint32_t>& leaves) {
    PatchTree& tree = graph_.tree;
    // A grid of the tree's own squares, each of which remembers the node to descend from.
    const Aabb bounds = Aabb::around(points);
    const Vec2 origin = tree[PatchTree::root].square.min;
    double side = 1;
    while ((bounds.size().x / side + 2) * (bounds.size().y / side + 2) > static_cast<double>(points.size()) / 8 + 16) {
        side *= 2;
    }
    const double per_pixel = 1 / side;
    const auto cell_at = [&](Vec2 point) {
        const Vec2 scaled = (point - origin) * per_pixel;
        return Cell{static_cast<std::int32_t>(scaled.x), static_cast<std::int32_t>(scaled.y)};
    };
    const Cell first = cell_at(bounds.min);
    const auto columns = static_cast<std::size_t>(cell_at(bounds.max).column - first.column) + 1;
    grid_.assign(columns * (static_cast<std::size_t>(cell_at(bounds.max).row - first.row) + 1), no_index);
    leaves.resize(points.size());
    const std::uint32_t around_all = tree.node_around(bounds);
    for (std::size_t i = 0; i < points.size(); ++i) {
        const Cell cell = cell_at(points[i]);
        std::uint32_t& node = grid_[static_cast<std::size_t>(cell.row - first.row) * columns +
                                    static_cast<std::size_t>(cell.column - first.column)];
        if (node == no_index) {
            const Vec2 corner = origin + Vec2{cell.column * side, cell.row * side};
            const Aabb square = Aabb{corner, corner + Vec2{side, side}}.grown(-eps);
            node = tree.node_around({highest(square.min, bounds.min), lowest(square.max, bounds.max)}, around_all);
        }
        leaves[i] = tree.leaf_at(points[i], node);
    }
}

void FlowField::sort_places(std::span<const Course> courses, std::span<const std::uint32_t> leaves,
                            std::span<const std::uint32_t> waiting) {
    bucket_of_.resize(graph_.tree.size(), no_index);
    cell_ends_.clear();
    cells_.resize(waiting.size());
    for (std::size_t i = 0; i < waiting.size(); ++i) {
        const std::uint32_t leaf = leaves[waiting[i]];
        if (bucket_of_[leaf] == no_index) {
            bucket_of_[leaf] = static_cast<std::uint32_t>(cell_ends_.size() / cells_in_a_leaf);
            cell_ends_.resize(cell_ends_.size() + cells_in_a_leaf);
        }
        const Aabb& square = graph_.tree[leaf].square;
        const Vec2 scaled = (courses[waiting[i]].start - square.min) * (3.999 / square.size().x);
        cells_[i] = bucket_of_[leaf] * cells_in_a_leaf +
                    static_cast<std::uint32_t>(4 * static_cast<int>(scaled.y) + static_cast<int>(scaled.x));
        ++cell_ends_[cells_[i]];
    }
    for (std::uint32_t first = 0; std::uint32_t& end : cell_ends_) {
        first += std::exchange(end, first);
    }
    points_.resize(waiting.size());
    indices_.resize(waiting.size());
    for (std::size_t i = 0; i < waiting.size(); ++i) {
        const std::uint32_t place = cell_ends_[cells_[i]]++;
        points_[place] = courses[waiting[i]].start;
        indices_[place] = waiting[i];
    }
}

void FlowField::fill_buckets() {
    buckets_.clear();
    clusters_.clear();
    std::uint32_t first = 0;
    for (std::size_t cell = 0; cell < cell_ends_.size(); first = cell_ends_[cell++]) {
        if (cell % cells_in_a_leaf == 0) {
            buckets_.push_back({static_cast<std::uint32_t>(clusters_.size())});
        }
        if (const std::uint32_t count = cell_ends_[cell] - first; count > 0) {
            clusters_.push_back({Aabb::around(std::span(points_).subspan(first, count)), infinity, first, count});
            ++buckets_.back().count;
        }
    }
    corners_.resize(points_.size());
    lit_.resize(points_.size());
    costs_.assign(points_.size(), infinity);
    unreached_ = points_.size();
    farthest_ = 0;
}

void FlowField::offer(const Beam& beam, Vec2 origin, std::uint32_t corner, double cost) {
    if (beam.leaf >= bucket_of_.size() || bucket_of_[beam.leaf] == no_index) {
        return;
    }
    const Bucket bucket = buckets_[bucket_of_[beam.leaf]];
    const Vec2 first_inward = perpendicular(beam.first);
    const Vec2 last_inward = -perpendicular(beam.last);
    // Few of the clusters gain, and no branch could tell which.
    std::uint32_t lit = 0;
    for (std::uint32_t i = 0; i < bucket.count; ++i) {
        const Cluster& cluster = clusters_[bucket.first + i];
        const Aabb box = cluster.bounds.moved(-origin);
        const Vec2 outside = highest(box.min, -box.max);
        const Vec2 gap{positive_part(outside.x), positive_part(outside.y)};
        const double spare = cluster.worst - cost;
        const double inside = smaller(box.reach(first_inward), box.reach(last_inward));
        lit |= static_cast<std::uint32_t>(smaller(inside, spare * std::abs(spare) - dot(gap, gap)) >= 0) << i;
    }
    for (; lit != 0; lit &= lit - 1) {
        offer_to(clusters_[bucket.first + static_cast<std::uint32_t>(std::countr_zero(lit))], beam, origin, corner,
                 cost);
    }
}

void FlowField::offer_to(Cluster& cluster, const Beam& beam, Vec2 origin, std::uint32_t corner, double cost) {
    std::size_t count = 0;
    for (std::uint32_t place = cluster.first; place < cluster.first + cluster.count; ++place) {
        const Vec2 way = points_[place] - origin;
        const double spare = costs_[place] - (cost + eps);
        const double inside = smaller(cross(beam.first, way), cross(way, beam.last));
        lit_[count] = place;
        count += static_cast<std::size_t>(smaller(inside, spare * std::abs(spare) - dot(way, way)) >= 0);
    }
    if (count == 0) {
        return;
    }
    const Patch& patch = *graph_.tree[beam.leaf].patch;
    const Aabb reach = cluster.bounds.united({origin, origin});
    std::size_t near = 0;
    blockers_.resize(larger(blockers_.size(), patch.blockers.size()));
    for (const Patch::Blocker& blocker : patch.blockers) {
        blockers_[near] = &blocker;
        near += static_cast<std::size_t>(blocker.bounds.meets(reach));
    }
    for (const std::uint32_t place : std::span(lit_).first(count)) {
        const Vec2 point = points_[place];
        const auto blocks = [&](const Patch::Blocker* blocker) { return blocker->blocks(origin, point); };
        if (std::ranges::none_of(std::span(blockers_).first(near), blocks)) {
            unreached_ -= static_cast<std::size_t>(costs_[place] == infinity);
            costs_[place] = cost + length(point - origin);
            corners_[place] = corner;
            farthest_ = larger(farthest_, costs_[place]);
        }
    }
    cluster.worst = 0;
    for (const double own : std::span(costs_).subspan(cluster.first, cluster.count)) {
        cluster.worst = larger(cluster.worst, own);
    }
}

void FlowField::offer_beams(std::uint32_t corner) {
    constexpr double slack = 1e-5;
    const CornerSearch::Label& label = search_[corner];
    const Vec2 origin = graph_.tree.position_of(corner);
    const Vec2 arrival = origin - (label.parent == no_index ? search_.source() : graph_.tree.position_of(label.parent));
    const bool clockwise = label.winding == Winding::clockwise;
    // What lies on the other side of straight on has a shorter way than by this corner.
    const Vec2 straight = arrival + perpendicular(arrival) * (clockwise ? -slack : slack);
    for (Beam beam : graph_.beams(corner, label.winding)) {
        const bool first_is_before = cross(beam.first, straight) > 0;
        const bool last_is_after = cross(straight, beam.last) > 0;
        if (label.arrival == -1) {
            offer(beam, origin, corner, label.cost);
        } else if (clockwise ? last_is_after : first_is_before) {
            if (first_is_before && last_is_after) {
                (clockwise ? beam.first : beam.last) = straight;
            }
            offer(beam, origin, corner, label.cost);
        }
    }
}

void FlowField::finish(Course& course, std::uint32_t corner, double cost) const {
    const auto position = [this](std::uint32_t id) {
        return id == no_index ? search_.source() : graph_.tree.position_of(id);
    };
    while (corner != no_index && extent(position(corner) - course.start) <= eps) {
        corner = search_[corner].parent;
    }
    course.corner = position(corner);
    course.next = position(corner == no_index ? no_index : search_[corner].parent);
    course.remaining = cost;
}

void FlowField::spread(Vec2 target, std::span<Course> courses, std::span<const std::uint32_t> leaves,
                       std::vector<std::uint32_t>& waiting) {
    // About what a search of its own would take.
    constexpr std::size_t steps_for_a_straggler = 256;
    sort_places(courses, leaves, waiting);
    fill_buckets();
    beams_.clear();
    search_.set_source(target, &beams_);
    for (const Beam& beam : beams_) {
        offer(beam, target, no_index, 0);
    }
    search_.start(nullptr);
    std::size_t fruitless = 0;
    for (std::uint32_t corner = search_.settle(); corner != no_index; corner = search_.settle()) {
        if (search_[corner].cost >= farthest_ && fruitless >= steps_for_a_straggler * unreached_) {
            break;
        }
        const std::size_t before = unreached_;
        offer_beams(corner);
        search_.expand(corner);
        fruitless = unreached_ == before ? fruitless + 1 : 0;
    }
    waiting.clear();
    for (std::size_t place = 0; place < indices_.size(); ++place) {
        const std::uint32_t index = indices_[place];
        bucket_of_[leaves[index]] = no_index;
        if (costs_[place] == infinity) {
            waiting.push_back(index);
        } else {
            finish(courses[index], corners_[place], costs_[place]);
        }
    }
}

} // namespace solid2d::detail::navigation
