#include "check/bound.hpp"

namespace solid2d::detail::checker {
namespace {

constexpr PassabilityGrid::Index not_looked_at = no_index - 1;
/// A visit to a cell costs about this much less than a state of the search.
constexpr std::int64_t visits_for_each_state = 50;

} // namespace

Bound::Bound(const CheckContext& context, const Goals& goals, Vec2 start, Player player)
    : goals_(goals), grid_(context, goals, start), flies_(player == Player::flies),
      falling_(context.settings.runner, false), jumping_(context.settings.runner, true),
      work_left_(std::max(context.settings.budget, default_budget) * visits_for_each_state),
      touched_(goals.all().size()), perches_{{{start, start}, grid_.index_of(start)}},
      perch_of_cell_(grid_.size(), flies_ ? no_index : not_looked_at), visited_by_(grid_.size(), no_index) {}

bool Bound::advance(std::int64_t states) {
    for (std::int64_t visits = states * visits_for_each_state; visits > 0; --visits, --work_left_) {
        if (!complete() || (pending_.empty() && perches_begun_ == perches_.size())) {
            find_dead_ends();
            return true;
        }
        if (pending_.empty()) {
            pending_.push_back(perches_[perches_begun_].cell);
            visited_by_[pending_.back()] = perches_begun_++;
        }
        const Index cell = pending_.back();
        pending_.pop_back();
        visit(perches_begun_ - 1, cell);
    }
    return false;
}

void Bound::visit(Index perch, Index cell) {
    Aabb feet = grid_.feet_in(cell);
    if (!flies_) {
        const Aabb& start = perches_[perch].feet;
        const Envelope& envelope = perch == 0 ? falling_ : jumping_;
        const double drop = grid_.is_in_last_row(cell) ? infinity : feet.max.y - start.min.y;
        const double run = envelope.run(drop);
        feet = {highest(feet.min, start.min - Vec2{run, envelope.rise()}),
                {std::min(feet.max.x, start.max.x + run), feet.max.y}};
    }
    if (feet.min.x > feet.max.x || feet.min.y > feet.max.y) {
        return;
    }
    arrive(perch, cell, feet);
    // A fresh jump from the top of this cell goes wherever the rest of this one could.
    const Index other = perch_of_cell_[cell];
    if (other != no_index && other != perch && perches_[other].feet.min.y <= grid_.feet_in(cell).min.y) {
        return;
    }
    for (const Direction direction : {Direction::up, Direction::down, Direction::left, Direction::right}) {
        if (const std::optional<Index> next = grid_.beyond(cell, direction); next && visited_by_[*next] != perch) {
            visited_by_[*next] = perch;
            pending_.push_back(*next);
        }
    }
}

void Bound::arrive(Index from, Index cell, const Aabb& feet) {
    goals_.for_each_touched(grid_.swept(feet).grown(inside_depth), [&](std::size_t goal) {
        touched_[goal] = true;
        perches_[from].leads_to_goal = true;
    });
    if (const Index perch = perch_in(cell);
        perch != no_index && std::exchange(perches_[perch].listed_by, from) != from) {
        perches_[from].next.push_back(perch);
    }
}

Bound::Index Bound::perch_in(Index cell) {
    if (perch_of_cell_[cell] != not_looked_at) {
        return perch_of_cell_[cell];
    }
    const auto perch = static_cast<Index>(perches_.size());
    Aabb feet = Aabb::none();
    const auto joins = [&](Index member) {
        const std::optional<double> foothold = grid_.foothold_in(member);
        if (foothold) {
            const Aabb box = grid_.feet_in(member);
            feet = feet.united({{box.min.x, *foothold}, box.max});
        }
        perch_of_cell_[member] = foothold ? perch : no_index;
        return foothold.has_value();
    };
    if (!joins(cell)) {
        return no_index;
    }
    for (const Direction direction : {Direction::left, Direction::right}) {
        std::optional<Index> next = grid_.beyond(cell, direction);
        while (next && joins(*next)) {
            next = grid_.beyond(*next, direction);
        }
    }
    perches_.push_back({feet, cell});
    return perch;
}

void Bound::find_dead_ends() {
    std::vector<std::vector<Index>> previous(perches_.size());
    std::vector<Index> pending;
    for (Index perch = 0; perch < perches_.size(); ++perch) {
        for (const Index next : perches_[perch].next) {
            previous[next].push_back(perch);
        }
        if (perches_[perch].leads_to_goal) {
            pending.push_back(perch);
        }
    }
    while (!pending.empty()) {
        const Index perch = pending.back();
        pending.pop_back();
        for (const Index earlier : previous[perch]) {
            if (!std::exchange(perches_[earlier].leads_to_goal, true)) {
                pending.push_back(earlier);
            }
        }
    }
    Partition regions(perches_.size());
    for (Index perch = 0; perch < perches_.size(); ++perch) {
        for (const Index next : perches_[perch].leads_to_goal ? std::span<Index>{} : perches_[perch].next) {
            regions.join(perch, next);
        }
    }
    for (Index perch = 0; perch < perches_.size(); ++perch) {
        perches_[perch].region = regions.set_of(perch);
    }
}

bool Bound::may_touch(const Aabb& area) const {
    return !complete() || grid_.any_cell_touching(area, [this](Index cell) { return visited_by_[cell] != no_index; });
}

std::optional<std::size_t> Bound::dead_end_at(Vec2 feet) const {
    const Index perch = perch_of_cell_[grid_.index_of(feet)];
    return complete() && perch < perches_.size() && !perches_[perch].leads_to_goal
               ? std::optional(perches_[perch].region)
               : std::nullopt;
}

} // namespace solid2d::detail::checker
