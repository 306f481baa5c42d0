// Runs the workloads, prints the best of several runs, and checks that every contestant did the work.
#include "results.hpp"
#include "workload.hpp"

#include <algorithm>
#include <cstdio>
#include <cstdlib>

namespace bench {

namespace {

/// No contestant starts another run of a workload after this many seconds in it.
constexpr double patience = 2;

struct Options {
    std::vector<std::string> names;
    std::string only;
    std::string json;
    std::string maps;
    int runs = 7;
};

struct Standing {
    Contestant contestant;
    Trial best{};
    double seconds = 0;
};

/// The contestants take turns, so that a noisy spell of the machine falls on all of them.
std::vector<Standing> compete(const Workload& workload, const Options& options) {
    workload.prepare();
    std::vector<Standing> standings;
    for (const Contestant& contestant : workload.contestants) {
        if (options.only.empty() || options.only == contestant.name) {
            standings.push_back({contestant});
        }
    }
    for (int run = 0; run < options.runs; ++run) {
        for (Standing& standing : standings) {
            if (standing.seconds > patience) {
                continue;
            }
            Trial trial;
            standing.seconds += seconds_in([&] { trial = workload.run(standing.contestant); });
            if (run == 0 || trial.figures[0].value < standing.best.figures[0].value) {
                standing.best = trial;
            }
        }
    }
    return standings;
}

/// False if the evidence says that the work was not done.
bool report(const std::string& workload, const Standing& standing, double first_cost, std::vector<Figure>& figures) {
    const std::string contestant(standing.contestant.name);
    std::printf("%-16s %-9s %6.2fx", workload.c_str(), contestant.c_str(), standing.best.figures[0].value / first_cost);
    for (const Figure& figure : standing.best.figures) {
        std::printf("  %8.4g %s", figure.value, figure.unit.c_str());
        figures.push_back({figure.table.empty() ? workload : figure.table,
                           figure.entry.empty() ? contestant : figure.entry, figure.value});
    }
    bool sound = true;
    for (const auto& [what, value, lowest, highest] : standing.best.evidence) {
        std::printf(" | %.4g %s", value, what.c_str());
        if (!(value >= lowest && value <= highest)) {
            std::printf(" (WRONG: not from %g to %g)", lowest, highest);
            sound = false;
        }
    }
    std::printf("\n");
    std::fflush(stdout);
    return sound;
}

int run_workloads(const std::vector<Workload>& chosen, const Options& options) {
    int status = 0;
    for (const Workload& workload : chosen) {
        const std::vector<Standing> standings = compete(workload, options);
        std::vector<Figure> figures;
        bool sound = true;
        for (const Standing& standing : standings) {
            sound &= report(workload.name, standing, standings[0].best.figures[0].value, figures);
        }
        if (!sound) {
            status = 1;
        } else if (!options.json.empty() && !record(options.json, figures)) {
            std::fprintf(stderr, "Cannot write %s\n", options.json.c_str());
            return 2;
        }
    }
    return status;
}

int usage() {
    std::fputs("Usage: solid2d_bench [WORKLOAD...] [--only CONTESTANT] [--runs N] [--json FILE] [--maps FOLDER]\n"
               "       solid2d_bench cliffs [CLIFF...]\n",
               stderr);
    for (const Workload& workload : workloads()) {
        std::fprintf(stderr, "\n  %-16s", workload.name.c_str());
        for (const Contestant& contestant : workload.contestants) {
            std::fprintf(stderr, " %s", std::string(contestant.name).c_str());
        }
    }
    std::fputs("\n", stderr);
    return 2;
}

int run(const std::vector<std::string>& words) {
    if (!words.empty() && words[0] == "cliffs") {
        return run_cliffs(std::span(words).subspan(1)) ? 0 : 2;
    }
    Options options;
    for (auto word = words.begin(); word != words.end(); ++word) {
        const bool has_value = word + 1 != words.end();
        if (*word == "--only" && has_value) {
            options.only = *++word;
        } else if (*word == "--json" && has_value) {
            options.json = *++word;
        } else if (*word == "--maps" && has_value) {
            options.maps = *++word;
        } else if (*word == "--runs" && has_value) {
            options.runs = std::atoi((++word)->c_str());
        } else {
            options.names.push_back(*word);
        }
    }
    std::vector<Workload> chosen = options.maps.empty() ? workloads() : path_workloads(options.maps);
    std::erase_if(chosen, [&](const Workload& workload) {
        return (!options.names.empty() && std::ranges::count(options.names, workload.name) == 0) ||
               (!options.only.empty() &&
                std::ranges::count(workload.contestants, options.only, &Contestant::name) == 0);
    });
    if (chosen.empty() || chosen.size() < options.names.size() || options.runs < 1) {
        return usage();
    }
    return run_workloads(chosen, options);
}

} // namespace

} // namespace bench

int main(int argc, char** argv) {
    return bench::run({argv + 1, argv + argc});
}
