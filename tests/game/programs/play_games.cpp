// play_games FIRST COUNT FOLDER
//
// Judges the games of so many seeds. The first few that go wrong in each way are shrunk, and written as scenes.
#include "game/report.hpp"

#include <fstream>
#include <iostream>
#include <map>

int main(int argc, char** argv) {
    if (argc != 4) {
        std::cerr << "Usage: play_games FIRST COUNT FOLDER\n";
        return 2;
    }
    const std::uint64_t first = std::stoull(argv[1]);
    const std::uint64_t count = std::stoull(argv[2]);
    std::map<std::string, int> kinds;
    for (std::uint64_t seed = first; seed < first + count; ++seed) {
        game::Script script = game::generate(seed);
        std::optional<game::Fault> fault = game::judge(script);
        if (fault && ++kinds[fault->kind] <= 3) {
            script = game::shrink(script);
            fault = game::judge(script);
            const std::string path = std::string(argv[3]) + "/" + std::to_string(seed) + ".json";
            std::ofstream(path) << game::scene_text(script);
            std::cout << path << ": " << fault->kind << ": " << fault->details << ", frame " << fault->frame + 1 << '\n'
                      << std::flush;
        }
    }
    int failures = 0;
    for (const auto& [kind, times] : kinds) {
        std::cout << times << " with " << kind << '\n';
        failures += times;
    }
    std::cout << count << " games, " << failures << " with a fault\n";
    return failures == 0 ? 0 : 1;
}
