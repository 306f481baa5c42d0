#include "check/search.hpp"

#include "check/envelope.hpp"

#include <utility>

namespace solid2d::detail::checker {
namespace {

constexpr std::int64_t states_between_reports = 1 << 14;
constexpr double most_tiles_of_sky = 64;

/// False if the key was there already. The table's size is a power of two.
bool insert(std::vector<PoseKey>& table, PoseKey key) {
    std::size_t slot = (key >> 32 ^ key >> 1) & (table.size() - 1);
    while (table[slot] != 0 && table[slot] != key) {
        slot = (slot + 1) & (table.size() - 1);
    }
    return std::exchange(table[slot], key) == 0;
}

} // namespace

Search::Search(const CheckContext& context, const Goals& goals, int fineness, std::int64_t& spent)
    : context_(context), goals_(goals), simulator_(context, fineness), spent_(spent),
      ceiling_(context.extent_with(goals.bounds()).min.y -
               std::min(Envelope(context.settings.runner, true).rise(), most_tiles_of_sky * context.tile.y)),
      steps_(1), seen_(1024), to_leave_{{simulator_.spawn()}}, arrivals_(goals.all().size()) {}

void Search::run(std::int64_t limit, std::vector<std::size_t> wanted) {
    limit_ = limit;
    const bool stops_early = !wanted.empty();
    if (context_.top_down) {
        // No top-down move stands still, and where the body first stands may be on a goal or outside the map.
        static_cast<void>(see_frame({simulator_.freed_spawn().value_or(simulator_.spawn().feet)}, {}, false));
    }
    while (complete_ && !(to_walk_.empty() && to_leave_.empty())) {
        if (!to_walk_.empty()) {
            try_move(to_walk_.front(), {.x = 1});
            try_move(to_walk_.front(), {.x = -1});
            to_walk_.pop_front();
        } else {
            Moves moves;
            simulator_.add_moves(to_leave_.front().pose, moves);
            for (const Move move : moves) {
                try_move(to_leave_.front(), move);
            }
            to_leave_.pop_front();
        }
        while (!wanted.empty() && touched(wanted.back())) {
            wanted.pop_back();
        }
        complete_ = complete_ && !(stops_early && wanted.empty());
    }
    seen_ = std::vector<PoseKey>();
    to_walk_.clear();
    to_leave_.clear();
}

void Search::try_move(const Open& from, Move move) {
    Step step{from.step, 0, move};
    simulator_.play(from.pose, move, [this, &step](const SearchState& pose, const Keys&, bool pause) {
        ++step.frames;
        return see_frame(pose, step, pause);
    });
}

bool Search::see_frame(const SearchState& pose, const Step& step, bool pause) {
    const Aabb body = context_.body.moved(pose.feet);
    goals_.for_each_touched(body, [&](std::size_t goal) { arrivals_[goal] = arrivals_[goal].value_or(step); });
    const bool outside = context_.is_outside(body);
    // Exits are told apart by place alone, and from every pose that is still inside.
    if ((pause || outside) && is_new(outside ? ~simulator_.key_of({pose.feet}) : simulator_.key_of(pose))) {
        const Open open{pose, static_cast<std::uint32_t>(steps_.size())};
        steps_.push_back(step);
        if (outside) {
            exits_.push_back(pose.feet);
            return false;
        }
        to_leave_.push_back(open);
        if (pose.on_ground) {
            to_walk_.push_back(open);
            standing_places_.push_back(pose.feet);
        }
    }
    return complete_ && !outside && (context_.top_down || pose.feet.y >= ceiling_);
}

bool Search::is_new(PoseKey key) {
    if (3 * steps_.size() > 2 * seen_.size()) {
        for (const PoseKey known : std::exchange(seen_, std::vector<PoseKey>(2 * seen_.size()))) {
            if (known != 0) {
                insert(seen_, known);
            }
        }
    }
    if (!complete_ || !insert(seen_, key | 1)) {
        return false;
    }
    if (spent_ >= limit_) {
        return complete_ = false;
    }
    if (++spent_ % states_between_reports == 0 && context_.settings.progress) {
        context_.settings.progress(spent_);
    }
    return true;
}

std::vector<Keys> Search::keys_to(std::size_t goal) const {
    std::vector<Step> backward{*arrivals_[goal]};
    while (backward.back().from != 0) {
        backward.push_back(steps_[backward.back().from]);
    }
    std::vector<Keys> all;
    SearchState pose = simulator_.spawn();
    for (auto step = backward.rbegin(); step != backward.rend() && step->frames > 0; ++step) {
        const std::size_t end = all.size() + step->frames;
        simulator_.play(pose, step->move, [&](const SearchState& after, const Keys& keys, bool) {
            pose = after;
            all.push_back(keys);
            return all.size() < end;
        });
    }
    // A replay has at least one frame.
    all.resize(std::max<std::size_t>(all.size(), 1));
    return all;
}

} // namespace solid2d::detail::checker
