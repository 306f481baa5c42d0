#include "check/boxes.hpp"

namespace solid2d::detail::checker {

BoxIndex::BoxIndex(std::span<const Aabb> boxes) {
    entries_.reserve(boxes.size());
    for (const Aabb& box : boxes) {
        entries_.push_back({box, entries_.size()});
    }
    build(0, entries_);
}

void BoxIndex::build(std::size_t node, std::span<Entry> entries) {
    if (entries.size() <= leaf_size) {
        return;
    }
    Aabb bounds = Aabb::none();
    for (const Entry& entry : entries) {
        bounds = bounds.united(entry.box);
    }
    tree_.resize(std::max(tree_.size(), node + 1));
    tree_[node] = bounds;
    const bool wide = bounds.size().x > bounds.size().y;
    const std::size_t half = entries.size() / 2;
    std::ranges::nth_element(entries, entries.begin() + static_cast<std::ptrdiff_t>(half), {}, [&](const Entry& entry) {
        return std::pair{wide ? entry.box.center().x : entry.box.center().y, entry.index};
    });
    build(2 * node + 1, entries.first(half));
    build(2 * node + 2, entries.subspan(half));
}

bool BoxIndex::meets(const Aabb& area) const {
    bool found = false;
    for_each(area, [&](std::size_t) { found = true; });
    return found;
}

std::size_t Partition::set_of(std::size_t member) {
    while (parents_[member] != member) {
        member = parents_[member] = parents_[parents_[member]];
    }
    return member;
}

void Partition::join(std::size_t a, std::size_t b) {
    a = set_of(a);
    b = set_of(b);
    parents_[std::max(a, b)] = std::min(a, b);
}

std::vector<Cluster> clusters_of(std::span<const Aabb> boxes) {
    const BoxIndex index(boxes);
    Partition partition(boxes.size());
    for (std::size_t i = 0; i < boxes.size(); ++i) {
        index.for_each(boxes[i].grown(min_size), [&](std::size_t other) { partition.join(i, other); });
    }
    std::vector<Cluster> clusters;
    std::vector<std::size_t> cluster_of_set(boxes.size());
    for (std::size_t i = 0; i < boxes.size(); ++i) {
        if (partition.set_of(i) == i) {
            cluster_of_set[i] = clusters.size();
            clusters.emplace_back();
        }
        Cluster& cluster = clusters[cluster_of_set[partition.set_of(i)]];
        cluster.members.push_back(i);
        cluster.bounds = cluster.bounds.united(boxes[i]);
    }
    for (Cluster& cluster : clusters) {
        cluster.middle = std::ranges::min(cluster.members, {}, [&](std::size_t member) {
            return length(boxes[member].center() - cluster.bounds.center());
        });
    }
    return clusters;
}

} // namespace solid2d::detail::checker
