#include "check/check.hpp"

#include "base/errors.hpp"
#include "check/checks.hpp"
#include "level/words.hpp"

namespace solid2d::detail::checker {

Result<Fault> fault_named(std::string_view name) {
    const auto found = std::ranges::find(fault_names, folded(name), folded);
    if (found == fault_names.end()) {
        return bad_argument(in_quotes(name) + " is not a kind of finding; the kinds are " +
                            listed({fault_names.begin(), fault_names.end()}));
    }
    return static_cast<Fault>(found - fault_names.begin());
}

Result<Report> check_level(const Level& level, const Settings& settings) {
    const Result<Suppressions> suppressions = Suppressions::read(level, settings.allowed);
    if (!suppressions) {
        return suppressions.error();
    }
    const Result<Goals> goals = Goals::find(level, settings.goals);
    if (!goals) {
        return goals.error();
    }
    const CheckContext context(level, settings, suppressions.value());
    const Art art(context);
    Report report;
    find_ghosts(context, art, report.findings);
    find_invisible_walls(context, art, report.findings);
    find_gaps(context, art, report.findings);
    if (context.top_down) {
        find_canopies(context, art, report.findings);
    } else {
        find_lips(context, report.findings);
    }
    check_reach(context, goals.value(), report);
    std::ranges::stable_sort(report.findings, {}, &Finding::kind);
    return report;
}

} // namespace solid2d::detail::checker
