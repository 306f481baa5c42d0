// solid2d play: walk a level in a window.
#include "commands.hpp"
#include "formats/native_path.hpp"
#include "scene_file.hpp"
#include "window/session.hpp"

#include <chrono>
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <memory>
#include <thread>

namespace solid2d::cli {

namespace {

struct PlayFlags {
    LevelFlags level;
    PlayerFlags player;
    std::string record;
};

Result<> run_until_closed(Session& session, Window& window) {
    using Clock = std::chrono::steady_clock;
    using Seconds = std::chrono::duration<double>;
    Clock::time_point last = Clock::now();
    while (!session.ended()) {
        const Clock::time_point now = Clock::now();
        const double elapsed = Seconds(now - std::exchange(last, now)).count();
        // A laptop that wakes has been away for longer than any step may be.
        if (Result<> updated = session.update(window.poll(), std::min(elapsed, 1.0)); !updated) {
            return updated;
        }
        session.paint(window.canvas());
        if (Result<> shown = window.show(); !shown) {
            return shown;
        }
        std::this_thread::sleep_until(now + Seconds(session.time_to_spare()));
    }
    return {};
}

/// Finds out before a run, not after it, that it could not be saved. Changes nothing.
Result<> check_record_path(const PlayFlags& flags) {
    namespace fs = std::filesystem;
    std::error_code ignored;
    const fs::path record = detail::native_path(flags.record);
    if (fs::equivalent(record, detail::native_path(flags.level.path), ignored)) {
        return Error{ErrorKind::bad_argument, "--record " + flags.record + " would overwrite the level"};
    }
    const bool existed = fs::exists(fs::symlink_status(record, ignored));
    if (!std::ofstream(flags.record, std::ios::app)) {
        return Error{ErrorKind::bad_argument, "--record " + flags.record + ": cannot write there"};
    }
    if (!existed) {
        fs::remove(record, ignored);
    }
    return {};
}

Result<> save_recording(const Game& game, const PlayFlags& flags) {
    if (Result<> saved = save_scene(game.recording(flags.level), flags.record); !saved) {
        return saved;
    }
    if (game.frames() > detail::max_scene_frames) {
        warn("only the first " + std::to_string(detail::max_scene_frames) + " frames are in the recording");
    }
    std::printf("Recorded %s. The run ended after frame %lld, with hash %016llx.\n", flags.record.c_str(),
                static_cast<long long>(game.frames()), static_cast<unsigned long long>(game.world().hash()));
    return {};
}

Result<ExitStatus> play(const PlayFlags& flags) {
    const Result<> writable = flags.record.empty() ? Result<>() : check_record_path(flags);
    Result<Session> session = writable ? Session::start(flags.level, flags.player) : writable.error();
    Result<Window> window = session ? Window::open("solid2d: " + flags.level.path) : session.error();
    if (!window) {
        return window.error();
    }
    const Result<> played = run_until_closed(session.value(), window.value());
    // Also after an error, of which the recording is the best report.
    if (const Result<> saved = flags.record.empty() ? Result<>() : save_recording(session->game(), flags); !saved) {
        return saved.error();
    }
    return played ? Result(ExitStatus::done) : played.error();
}

} // namespace

Command play_command() {
    const auto flags = std::make_shared<PlayFlags>();
    Command command{.name = "play",
                    .summary = "Walk a level in a window, with its art and every collider",
                    .footer = std::string(play_keys) +
                              "\n\nThe level reloads when it is saved. For a top-down level add --preset topdown.",
                    .run = [flags] { return play(*flags); }};
    command.options = {
        {"--record", "FILE.json", "On quitting, write the run as a scene that `run` replays exactly", &flags->record}};
    command.add(player_options(flags->player));
    command.add(level_options(flags->level));
    return command;
}

} // namespace solid2d::cli
