// The poses that a body can get into, and the steps between them. It is filled in as searches ask.
//
// A node is an exact pose, and its links follow from that and from the space alone. So the graph is only a memo, and
// what it holds alters no answer. Poses at rest are put on a lattice, so that searches meet the same nodes again.
#pragma once

#include "navigation/routes/steps.hpp"

#include <functional>
#include <unordered_map>

namespace solid2d::detail::routes {

/// Where a step leads.
struct Arrival {
    Step step;
    Pose pose;
    std::uint64_t key = 0; ///< The same for poses that are not worth telling apart. A search takes the first of them.
    double cost = 0;       ///< Seconds, more or less.
};

/// Sees each frame of each step that is tried. Returning false ends the step, which then leads nowhere.
using Watcher = std::function<bool(const Pose&, const Step&)>;

/// The steps that are worth trying, for one kind of runner.
class MoveSet {
public:
    MoveSet() = default;
    MoveSet(const MoveSet&) = delete;
    MoveSet& operator=(const MoveSet&) = delete;
    virtual ~MoveSet() = default;

    Watcher watcher;

    /// Returns the area that the answer depends on. A `start` is a body as it is now, among lifts as they are now.
    virtual Aabb add_moves(const Pose& from, bool start, std::vector<Arrival>& out) = 0;
};

/// Boundaries lie a little off the round numbers at which bodies come to rest.
[[nodiscard]] inline std::uint64_t bucket(double value, double size) {
    return static_cast<std::uint64_t>(static_cast<std::int64_t>(std::floor(value / size + 0.013)));
}

struct Link {
    std::uint32_t group = 0; ///< Nodes with one key are a group.
    std::uint32_t node = 0;
    double cost = 0;
};

/// The two lists are of one length. A search reads the first alone.
struct Links {
    std::vector<Link> links;
    std::vector<Step> steps;
};

class LinkGraph {
public:
    enum class Use : std::uint8_t {
        many_searches,
        one_flood, ///< Only the first link into each group is kept, and a pose only until its links are known.
    };

    explicit LinkGraph(MoveSet& moves, Use use = Use::many_searches) : moves_(moves), use_(use) {}

    [[nodiscard]] std::size_t size() const { return nodes_.size(); }
    [[nodiscard]] std::size_t groups() const { return first_in_group_.size(); }
    [[nodiscard]] const Pose& pose(std::uint32_t node) const { return poses_[nodes_[node].pose]; }
    /// These last until the next call.
    [[nodiscard]] const Links& links_of(std::uint32_t node) {
        return nodes_[node].known ? nodes_[node].out : find_links(node);
    }
    void links_of_start(const Pose& start, Links& out);

    /// Forgets the links that depend on anything in the area.
    void forget(const Aabb& area);
    void clear();

private:
    struct Node {
        Links out;
        Aabb area = Aabb::none();
        std::uint32_t pose = no_index;
        std::uint32_t next_in_group = no_index;
        bool known = false;
    };

    const Links& find_links(std::uint32_t node);
    void link_arrivals(Links& out);

    MoveSet& moves_;
    Use use_;
    std::vector<Node> nodes_;
    Aabb area_ = Aabb::none(); ///< Around those of the nodes.
    Pool<Pose> poses_;
    std::unordered_map<std::uint64_t, std::uint32_t> group_of_key_;
    std::vector<std::uint32_t> first_in_group_;
    std::vector<Arrival> arrivals_;
};

} // namespace solid2d::detail::routes
