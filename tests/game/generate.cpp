// Makes up small games of the kinds that people write. The same seed gives the same game everywhere.
#include "game/script.hpp"

#include <algorithm>
#include <cmath>
#include <random>

namespace game {
namespace {

class Generator {
public:
    explicit Generator(std::uint64_t seed) : engine_(seed) {}

    Script run() {
        script_.dt = one_of({1.0 / 30, 1.0 / 60, 1.0 / 60, 1.0 / 144});
        script_.frames = frames_in(2.5);
        script_.saved_frame = below(script_.frames);
        top_down_ = chance(0.2);
        script_.gravity = {0, top_down_ ? 0.0 : 900.0};
        lay_ground();
        repeat(2, 6, &Generator::add_tiles);
        repeat(0, 3, &Generator::add_edit);
        repeat(0, 3, &Generator::add_lift);
        repeat(0, 1, &Generator::add_fixture);
        repeat(1, 3, &Generator::add_hero);
        repeat(0, 3, &Generator::add_crate);
        repeat(0, 2, &Generator::add_trigger);
        if (chance(0.5)) {
            add_materials();
        }
        if (chance(0.3)) {
            script_.driven = true;
            repeat(1, 4, &Generator::add_surface);
        }
        if (chance(0.2)) {
            add_holding();
        }
        if (chance(0.35)) {
            add_abilities();
        }
        if (chance(0.35)) {
            repeat(0, 2, &Generator::add_on_rail);
            repeat(0, 2, &Generator::add_turning);
        }
        return script_;
    }

private:
    // The distributions of <random> differ between standard libraries.
    int below(int count) { return static_cast<int>(engine_() % static_cast<std::uint64_t>(count)); }
    int between(int low, int high) { return low + below(high - low + 1); }
    bool chance(double share) { return below(1000) < share * 1000; }
    template <class T> T one_of(std::initializer_list<T> items) {
        return items.begin()[below(static_cast<int>(items.size()))];
    }
    Vec2 point(int left, int right, int top, int bottom) {
        return {static_cast<double>(between(left, right)), static_cast<double>(between(top, bottom))};
    }
    [[nodiscard]] int frames_in(double seconds) const { return std::max(1, static_cast<int>(seconds / script_.dt)); }

    void repeat(int least, int most, void (Generator::*add)()) {
        for (int i = between(least, most); i > 0; --i) {
            (this->*add)();
        }
    }

    void lay_ground() {
        script_.tiles.assign(rows, std::string(columns, 'X'));
        int floor = rows - 2;
        std::string_view piece;
        for (int column = 1; column < columns - 1; ++column, piece.remove_prefix(1)) {
            while (piece.empty()) {
                piece = one_of<std::string_view>({".", "...", "u", "uu", "ab", "d", "dd", "ce", "_", "+", "~"});
                const bool rises = piece[0] == 'u' || piece[0] == 'a' || piece[0] == '+';
                const bool falls = piece[0] == 'd' || piece[0] == 'c' || piece[0] == '~';
                piece = (rises && floor < rows - 3) || (falls && floor > rows - 3) ? "" : piece;
            }
            const char mark = piece[0];
            floor += static_cast<int>(mark == 'd' || mark == 'c' || mark == '~') - static_cast<int>(mark == '+');
            for (int row = 1; row < floor; ++row) {
                script_.tiles[row][column] = row == floor - 1 && tile_kind(mark) != nullptr ? mark : '.';
            }
            floor -= static_cast<int>(mark == 'u' || mark == 'b');
        }
    }

    void add_tiles() {
        const char mark = one_of({'X', 'X', '-', '-', 'p', 'q', 'L', 'L', '*'});
        const Cell step = mark == 'L' ? Cell{0, 1} : Cell{1, mark == 'p' ? -1 : mark == 'q' ? 1 : 0};
        Cell cell{between(1, columns - 2), between(5, rows - 3)};
        for (int i = between(2, 5); i > 0 && cell.column < columns && cell.row < rows; --i) {
            char& here = script_.tiles[cell.row][cell.column];
            here = here == '.' ? mark : here;
            cell = {cell.column + step.column, cell.row + step.row};
        }
    }

    void add_edit() {
        script_.edits.push_back(
            {below(script_.frames), {between(1, columns - 2), between(7, rows - 2)}, one_of({'.', '.', 'X', '*'})});
    }

    [[nodiscard]] bool is_free(const Figure& figure) const {
        const Rect box = figure.bounds();
        for (int row = static_cast<int>(box.y / tile_size) - 1; row * tile_size <= box.y + box.height; ++row) {
            for (int column = static_cast<int>((box.x - origin.x) / tile_size) - 1;
                 origin.x + column * tile_size <= box.x + box.width; ++column) {
                const TileKind* kind =
                    tile_kind(script_.tiles[std::clamp(row, 0, rows - 1)][std::clamp(column, 0, columns - 1)]);
                if (kind != nullptr && kind->def.kind <= ColliderKind::one_way &&
                    depth(figure, kind->figure.moved(origin + Vec2{column * tile_size, row * tile_size})) > -0.01) {
                    return false;
                }
            }
        }
        return std::ranges::none_of(script_.actors, [&](const Actor& other) {
            return other.def.type != BodyType::trigger && depth(figure, other.figure.moved(other.def.position)) > -0.01;
        });
    }

    /// Most often beside or on top of another, since that is where features meet.
    bool place(Actor actor, std::string_view kind) {
        actor.def.name = std::string(kind) + std::to_string(script_.actors.size());
        const int near = chance(0.7) ? below(static_cast<int>(script_.actors.size()) + 1) - 1 : -1;
        for (int tries = 0; tries < 20; ++tries) {
            actor.def.position =
                near >= 0 ? script_.actors[near].def.position + point(-30, 30, -30, -1) : point(-165, 165, 120, 185);
            if (actor.def.type == BodyType::trigger || is_free(actor.figure.moved(actor.def.position))) {
                script_.actors.push_back(std::move(actor));
                return true;
            }
        }
        return false;
    }

    void add_lift() {
        Actor lift{{.type = BodyType::kinematic, .one_way = chance(0.3)},
                   chance(0.8) ? Figure::box(-24, 0, 48, 8) : Figure::box(-8, -24, 16, 24)};
        Vec2 velocity =
            one_of<Vec2>({{1, 0}, {0, 1}, {0, 1}, {1, 1}, {1, -1}}) * one_of({-140.0, -75.0, -30.0, 45.0, 100.0});
        const int period = frames_in(between(5, 14) / 10.0);
        for (int frame = 0; frame < script_.frames; ++frame) {
            lift.cues.push_back({.velocity = frame % period == 0 ? std::optional(velocity = -velocity) : std::nullopt});
        }
        if (place(lift, "lift") && chance(0.2)) {
            // A second piece: more floor, or the roof of a cabin.
            Actor piece = script_.actors.back();
            piece.def.name += "b";
            piece.def.position += chance(0.5) ? Vec2{piece.figure.bounds().width, 0} : Vec2{0, -42};
            script_.actors.push_back(piece);
        }
    }

    /// A lift or a saw.
    void add_on_rail() {
        const bool is_saw = chance(0.3);
        const Actor actor = is_saw ? Actor{{.type = BodyType::trigger}, Figure::circle({}, 5)}
                                   : Actor{{.type = BodyType::kinematic}, Figure::box(-24, 0, 48, 8)};
        if (place(actor, is_saw ? "saw" : "ferry")) {
            BodyDef& def = script_.actors.back().def;
            def.path = {{def.position}, one_of({40.0, 90.0, is_saw ? 900.0 : 150.0})};
            def.path->mode = one_of({RailMode::ping_pong, RailMode::loop, RailMode::once});
            def.path->wait = one_of({0.0, 0.25});
            for (int legs = between(1, 3); legs > 0; --legs) {
                const Vec2 way = one_of<Vec2>({{1, 0}, {0, 1}, {1, 1}, {1, -1}});
                def.path->points.push_back(def.path->points.back() + way * one_of({-50.0, -20.0, 25.0, 40.0}));
            }
        }
    }

    /// A plank, a paddle or a blade.
    void add_turning() {
        const bool is_blade = chance(0.3);
        const double speed = one_of({-1.0, 1.0}) * one_of({20.0, 60.0, 200.0, is_blade ? 2000.0 : 500.0});
        place({{.type = is_blade ? BodyType::trigger : BodyType::kinematic, .angular_velocity = speed},
               one_of({Figure::box(-30, -2, 60, 4), Figure::line({}, {36, 0}), Figure::box(-10, -10, 20, 20)})},
              is_blade ? "blade" : "paddle");
    }

    void add_fixture() {
        if (chance(0.5)) {
            place({{}, Figure::line({-20, 0}, point(20, 20, -50, 50))}, "wire");
        } else {
            place({{.surface_velocity = {one_of({-90.0, 50.0}), 0}}, Figure::box(-32, 0, 64, 6)}, "belt");
        }
    }

    /// With its feet at its position.
    static Figure figure_of(int form, double width, double height) {
        const double radius = width / 2;
        return form == 0   ? Figure::circle({0, -radius}, radius)
               : form == 1 ? Figure::line({0, -radius}, {0, -std::max(height - radius, radius + 1)}, radius)
                           : Figure::box(-radius, -height, width, height);
    }

    Runner choose_runner() {
        Runner runner = top_down_     ? (chance(0.7) ? Runner::topdown() : Runner::rpg())
                        : chance(0.6) ? Runner::precision()
                                      : Runner::platformer();
        runner.air_jumps = !top_down_ && chance(0.3) ? 1 : 0;
        runner.corner_correction = runner.mode == RunnerMode::slide && chance(0.5) ? 4 : runner.corner_correction;
        return runner;
    }

    /// Holds each choice for a while, as a person does.
    std::vector<Cue> play() {
        std::vector<Cue> cues;
        while (std::ssize(cues) < script_.frames) {
            Cue cue{{.input_x = one_of({-1.0, -1.0, 1.0, 1.0, 0.0, between(-100, 100) / 100.0}),
                     .input_y = one_of({0.0, 0.0, 0.0, -1.0, 1.0})}};
            cue.crouch = chance(0.15);
            const int frames = frames_in(between(8, 80) / 100.0);
            const int jump_frames = chance(0.4) ? between(1, frames) : 0;
            for (int i = 0; i < frames; ++i) {
                cue.input.jump = i < jump_frames;
                cue.drop = i == 0 && jump_frames == 0 && cue.input.input_y > 0;
                cues.push_back(cue);
            }
        }
        return cues;
    }

    void add_hero() {
        const int form = below(4);
        const Vec2 size = one_of<Vec2>({{10, 14}, {12, 16}, {12, 24}, {16, 16}, {14, 30}});
        Actor hero{
            {.type = BodyType::character}, figure_of(form, size.x, size.y), figure_of(form, size.x, size.y * 0.625)};
        hero.runner = choose_runner();
        hero.cues = play();
        place(hero, "hero");
    }

    void add_crate() {
        const double side = one_of({12.0, 16.0, 16.0});
        Actor crate{{.type = BodyType::dynamic}, figure_of(chance(0.25) ? 0 : 2, side, side)};
        crate.def.pushable = chance(0.8);
        crate.def.velocity = chance(0.3) ? point(-300, 300, -200, 100) : Vec2{};
        crate.def.response = chance(0.1) ? Response::bounce : Response::slide;
        place(crate, "crate");
    }

    void add_trigger() {
        place({{.type = BodyType::trigger},
               one_of({Figure::box(-20, -30, 40, 40), Figure::circle({}, 5), Figure::box(-1, -50, 2, 100)})},
              "trigger");
    }

    void add_materials() {
        const bool weighed = chance(0.5);
        for (Actor& actor : script_.actors) {
            if (BodyDef& def = actor.def; def.type == BodyType::dynamic) {
                def.restitution = chance(0.5) ? std::optional(one_of({0.3, 0.7, 1.0})) : std::nullopt;
                def.friction = one_of({0.0, 0.2, 0.8});
                def.drag = one_of({0.0, 0.0, 3.0});
                def.mass = weighed ? std::optional(one_of({1.0, 1.0, 3.0, 40.0})) : std::nullopt;
            }
        }
    }

    void add_surface() {
        const char mark = one_of({'I', 'I', 'S', '>', '<', 'W', 'w'});
        if (mark == 'w') {
            place({{.type = BodyType::trigger, .zone = Zone{point(-90, 90, -40, 40)}}, Figure::box(-50, -60, 100, 80)},
                  "wind");
            return;
        }
        const int first = between(1, columns - 6);
        for (int row = rows - 5; row < rows; ++row) {
            std::string& line = script_.tiles[row];
            std::replace(line.begin() + first, line.begin() + first + 5, mark == 'W' ? '.' : 'X', mark);
        }
    }

    void add_abilities() {
        script_.athletic = true;
        for (Actor& hero : script_.actors) {
            if (!hero.runner || hero.runner->mode == RunnerMode::rpg) {
                continue;
            }
            hero.runner->dash_speed = 300;
            hero.runner->wall_climb_speed = top_down_ ? 0 : 50;
            hero.runner->ledge_grab = !top_down_ && chance(0.5);
            const auto grabs = std::span(hero.cues).subspan(static_cast<std::size_t>(below(script_.frames)));
            std::ranges::for_each(grabs.first(grabs.size() / 2), [](Cue& cue) { cue.input.grab = true; });
            for (int i = 0; i < 3; ++i) {
                Cue& cue = hero.cues[below(script_.frames)];
                cue.input.dash = std::abs(cue.input.input_x) == 1;
            }
            hero.cues[below(script_.frames)].impulse = point(-300, 300, -250, 100);
        }
    }

    /// A hero picks up the crate after it, from wherever that is, and later lets go.
    void add_holding() {
        const auto hero = std::ranges::adjacent_find(script_.actors, [](const Actor& first, const Actor& next) {
            return first.runner && next.def.type == BodyType::dynamic;
        });
        if (hero != script_.actors.end()) {
            std::ranges::for_each(hero->cues, [](Cue& cue) { cue.crouch = false; });
            std::vector<Cue>& cues = (hero + 1)->cues;
            cues.resize(static_cast<std::size_t>(script_.frames));
            const int taken = below(script_.frames / 3);
            cues[taken].holder = hero->def.name;
            cues[between(taken + 1, script_.frames - 1)].holder = "";
        }
    }

    std::mt19937_64 engine_;
    Script script_;
    bool top_down_ = false;
};

} // namespace

Script generate(std::uint64_t seed) {
    return Generator(seed).run();
}

} // namespace game
