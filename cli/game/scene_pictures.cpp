#include "game/scene_pictures.hpp"

#include "base/errors.hpp"
#include "formats/native_path.hpp"
#include "game/game.hpp"

#include <algorithm>
#include <set>

namespace solid2d::cli {

namespace {

/// More would be a tangle, and a crowd's would fill the memory.
constexpr std::size_t most_routes = 64;

/// Follows the bodies of a replay.
class Tracker {
public:
    explicit Tracker(const detail::Scene& scene) {
        std::int32_t first_frame = 1;
        for (const detail::Stretch& stretch : scene.script) {
            for (const detail::Action& action : stretch.actions) {
                if (action.teleport || action.restore || action.add) {
                    jumps_.emplace(first_frame, action.add ? action.add->def.name : action.body);
                }
            }
            first_frame += stretch.frames;
        }
    }

    void note(const detail::Frame& frame) {
        tracks_.resize(std::max(tracks_.size(), frame.roster.performers.size()));
        for (std::size_t index = 0; index < frame.roster.performers.size(); ++index) {
            const detail::Performer& performer = frame.roster.performers[index];
            if (frame.world.contains(performer.id)) {
                const Rect box = frame.world.body_bounds(performer.id).value();
                const bool jumped =
                    jumps_.contains({frame.number, performer.name}) || jumps_.contains({frame.number, ""});
                tracks_[index].route.label = performer.name;
                extend(tracks_[index], {box.x + box.width / 2, box.y + box.height}, jumped);
            }
        }
    }

    [[nodiscard]] std::vector<Route> routes() const {
        std::vector<Route> routes;
        for (const Track& track : tracks_) {
            if (track.route.points.size() > 1) {
                routes.push_back(track.route);
            }
        }
        return routes;
    }

    [[nodiscard]] bool faces_left(std::string_view name) const {
        return std::ranges::any_of(tracks_,
                                   [&](const Track& track) { return track.route.label == name && track.faces_left; });
    }

private:
    struct Track {
        Route route;
        bool faces_left = false;
    };

    void extend(Track& track, Vec2 feet, bool jumped) {
        std::vector<Vec2>& points = track.route.points;
        if (!points.empty()) {
            if (points.back() == feet || (points.size() == 1 && moving_++ >= most_routes)) {
                return;
            }
            track.faces_left = feet.x == points.back().x ? track.faces_left : feet.x < points.back().x;
            if (jumped) {
                track.route.breaks.push_back(points.size());
            }
        }
        points.push_back(feet);
    }

    std::vector<Track> tracks_; ///< In the order of the roster.
    /// Frames before which a body was put somewhere, by its name; by no name if all were.
    std::set<std::pair<std::int32_t, std::string>> jumps_;
    std::size_t moving_ = 0;
};

/// Cuts the script after `last` frames, and returns how many it has then.
std::int64_t cut_after(detail::Scene& scene, std::int64_t last) {
    std::int64_t frames = 0;
    auto stretch = scene.script.begin();
    for (; stretch != scene.script.end() && frames < last; ++stretch) {
        stretch->frames = static_cast<std::int32_t>(std::min<std::int64_t>(stretch->frames, last - frames));
        frames += stretch->frames;
    }
    scene.script.erase(stretch, scene.script.end());
    return frames;
}

/// Replays the scene with a tracker that starts before the first frame.
Result<detail::Frame> track(const detail::Scene& scene, Tracker& tracker,
                            const std::function<void(const detail::Frame&)>& after_frame) {
    detail::Scene opening = scene;
    opening.script.clear();
    if (const Result<detail::Frame> start = detail::replay(opening)) {
        tracker.note(start.value());
    }
    return detail::replay(scene, [&](const detail::Frame& frame) {
        tracker.note(frame);
        after_frame(frame);
    });
}

/// "run.png" becomes "run-0012.png", with enough digits that the names sort in order.
std::string numbered(const std::string& name, std::int64_t frame, std::int64_t last) {
    const std::string extension = detail::native_path(name).extension().string();
    std::string number = std::to_string(frame);
    number.insert(0, std::max<std::size_t>(4, std::to_string(last).size()) - number.size(), '0');
    return name.substr(0, name.size() - extension.size()) + "-" + number + extension;
}

} // namespace

Result<> save_scene_pictures(detail::Scene scene, const SceneShots& shots, PictureOptions options,
                             const std::string& path) {
    const std::int64_t last = cut_after(scene, shots.frame.value_or(detail::max_scene_frames));
    if (shots.frame.value_or(last) != last) {
        return detail::bad_argument("--frame {} is not one of the scene's frames", *shots.frame);
    }
    if (shots.every && (*shots.every < 1 || *shots.every > last)) {
        return detail::bad_argument("--every must be from 1 to the number of frames, {}", last);
    }
    const Level level = scene.level ? scene.level->level : Level();
    const auto save = [&](const detail::Frame& frame, const Tracker& tracker, const std::string& file) {
        options.routes = shots.paths ? tracker.routes() : std::vector<Route>();
        options.found_paths.clear();
        for (const Path& found : frame.paths) {
            options.found_paths.push_back(found.points);
        }
        options.cast = scene.level ? cast_of(frame, level) : Cast();
        for (Actor& actor : options.cast.actors) {
            actor.faces_left = !actor.object && tracker.faces_left(player_name);
        }
        return save_picture(level, frame.world, options, file);
    };

    Tracker whole(scene);
    const Result<detail::Frame> end = track(scene, whole, [](const detail::Frame&) {});
    if (!end) {
        return end.error();
    }
    options.routes = whole.routes();
    options.region = options.region ? *options.region : default_region(level, end->world, options);
    if (!shots.every) {
        return save(end.value(), whole, path);
    }
    Tracker so_far(scene);
    Result<> saved;
    const Result<detail::Frame> again = track(scene, so_far, [&](const detail::Frame& frame) {
        if (saved && frame.number % *shots.every == 0) {
            saved = save(frame, so_far, numbered(path, frame.number, last));
        }
    });
    return again ? saved : again.error();
}

} // namespace solid2d::cli
