// Who is in a replay: each body's name, id and runner.
#pragma once

#include "scene/model.hpp"

#include <map>

namespace solid2d::detail {

/// A body of the scene, or of one of its levels.
struct Performer {
    std::string name{};
    BodyId id{}; ///< Stale while the body is removed.
    std::optional<Runner> runner{};
    MoveFlags flags{}; ///< Of this frame's move.
    std::int32_t wall = 0;
};

class Roster {
public:
    /// In the order that they move in.
    std::vector<Performer> performers;

    [[nodiscard]] Performer* find(const std::string& name) {
        const auto found = by_name_.find(name);
        return found == by_name_.end() ? nullptr : &performers[found->second];
    }

    /// Also of a body that has been removed, whose exits are still to be told.
    [[nodiscard]] const std::string& name_of(BodyId id) const { return performers[by_id_.find(id)->second].name; }

    /// A name that was used before keeps its place in the order.
    void enlist(const Performer& performer) {
        Performer* known = find(performer.name);
        if (known == nullptr) {
            by_name_[performer.name] = performers.size();
            known = &performers.emplace_back();
        }
        *known = performer;
        by_id_[performer.id] = static_cast<std::size_t>(known - performers.data());
    }

private:
    std::map<std::string, std::size_t> by_name_;
    std::map<BodyId, std::size_t> by_id_;
};

} // namespace solid2d::detail
