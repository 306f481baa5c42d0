// A workload, and what one run of it reports.
#pragma once

#include "contestant.hpp"

#include <ctime>
#include <functional>
#include <string>
#include <vector>

namespace bench {

inline constexpr int warm_up_steps = 60;

/// The CPU time that this thread spends in `work`.
template <class Work> double seconds_in(Work&& work) {
    timespec start{};
    timespec end{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &start);
    work();
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &end);
    return static_cast<double>(end.tv_sec - start.tv_sec) + static_cast<double>(end.tv_nsec - start.tv_nsec) * 1e-9;
}

/// A cost, which goes into bench.json as `{table: {entry: value}}`. Empty names are the workload's and the
/// contestant's.
struct Figure {
    std::string table{};
    std::string entry{};
    double value = 0;
    std::string unit{};
};

/// A measure of the work that was done. It must lie in its range, which is the same for every contestant.
struct Evidence {
    std::string what;
    double value;
    double lowest;
    double highest;
};

struct Trial {
    std::vector<Figure> figures;
    std::vector<Evidence> evidence;
};

struct Workload {
    std::string name;
    std::vector<Contestant> contestants;
    std::function<Trial(const Contestant&)> run;
    std::function<void()> prepare = [] {}; ///< Makes what all runs share.
};

std::vector<Workload> workloads();
/// On the generated map, or else on each map in the folder.
std::vector<Workload> path_workloads(const std::string& folder = {});
Trial run_platformer_paths();
Trial run_horde_chasing();
Trial run_survivor();
Trial run_rollback();

/// Times the cliffs named, or all if none is, at two sizes. False if a name is unknown.
bool run_cliffs(std::span<const std::string> names);

} // namespace bench
