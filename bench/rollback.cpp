// What saving and restoring cost, beside the frame that they undo.
#include "solid2d.hpp"
#include "workload.hpp"

namespace bench {

Trial run_rollback() {
    constexpr int rounds = 75;
    constexpr int frames_a_round = 8;
    const WalkerData data = make_walkers(100, Course::tiles);
    Solid2dWalkers walkers(data);
    solid2d::World& world = walkers.world();
    std::vector<Vec2> positions = data.starts;
    int frame = 0;
    const auto run = [&](int count) {
        for (int i = 0; i < count; ++i) {
            walkers.frame(frame++, positions);
        }
    };
    run(warm_up_steps);

    std::array<std::vector<std::uint8_t>, 2> snapshots;
    std::vector<std::uint8_t> saved;
    double stepping = 0;
    double rolling = 0;
    double faithful = 0;
    for (int round = 0; round < rounds; ++round) {
        world.save(snapshots[0]);
        stepping += seconds_in([&] { run(frames_a_round); });
        world.save(snapshots[1]);
        // Back and forth, so that every restore has the work of a real rollback to do.
        rolling += seconds_in([&] {
            for (int i = 0; i < frames_a_round; ++i) {
                world.restore(snapshots[i % 2]).value();
                world.save(saved);
            }
        });
        faithful += saved == snapshots[1] && saved != snapshots[0] ? 1 : 0;
    }
    const double scale = 1e3 / (rounds * frames_a_round);
    return {{{.value = rolling * scale, .unit = "ms a save and a restore"},
             {.entry = "step", .value = stepping * scale, .unit = "ms a frame"}},
            {{"faithful rounds", faithful, rounds, rounds}}};
}

} // namespace bench
