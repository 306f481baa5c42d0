#include "report/findings.hpp"

#include "check/check.hpp"
#include "level/words.hpp"
#include "level_flags.hpp"
#include "scene/json_writer.hpp"

namespace solid2d::cli {

namespace checker = detail::checker;
using detail::in_quotes;
using detail::text;

namespace {

double rounded(double value) {
    return std::round(value * 10) / 10;
}

std::string_view severity_of(const checker::Finding& finding) {
    return finding.is_error ? "error" : "warning";
}

std::string place_of(const Level& level, const checker::Source& source, Vec2 at) {
    const auto cell_text = [](double column, double row) { return "cell " + text(Vec2{column, row}); };
    std::string place = source.layer ? "layer " + in_quotes(level.layers()[*source.layer].name) + ", " : "";
    if (source.cell) {
        return place + cell_text(source.cell->column, source.cell->row);
    }
    if (source.object) {
        place += "object " + in_quotes(level.objects()[*source.object].id) + ", ";
    }
    return place + "pixel " + text(Vec2{rounded(at.x), rounded(at.y)});
}

std::string goal_line(const checker::GoalReport& goal, const std::string& replay) {
    std::string line = "goal " + in_quotes(goal.name) + ": " + std::string(name_of(goal.status));
    switch (goal.status) {
    case checker::GoalStatus::reached:
        return line + " in " + text(rounded(static_cast<double>(goal.keys.size()) * checker::frame_time)) + " s" +
               (replay.empty() ? "" : "; replay: " + replay);
    case checker::GoalStatus::unknown:
        return line + ": no way to it was found, but one is not ruled out";
    default:
        return line;
    }
}

void write_place(detail::JsonWriter& json, const Level& level, const checker::Source& source, Vec2 at) {
    json.field("at", at);
    if (source.layer) {
        json.field("layer", std::string_view(level.layers()[*source.layer].name));
    }
    if (source.cell) {
        json.key("cell").list(std::array{source.cell->column, source.cell->row});
    }
    if (source.object) {
        json.field("object", std::string_view(level.objects()[*source.object].id));
    }
}

} // namespace

std::size_t error_count(const CheckedLevel& checked) {
    return static_cast<std::size_t>(std::ranges::count_if(checked.report.findings, &checker::Finding::is_error));
}

std::string plain_report(const CheckedLevel& checked) {
    const checker::Report& report = checked.report;
    std::string lines;
    const auto add = [&](const std::string& line) { lines += checked.path + ": " + line + "\n"; };
    for (const checker::Finding& finding : report.findings) {
        const std::string kind(name_of(finding.kind));
        add(place_of(checked.level, finding.source, finding.at) + ": " + std::string(severity_of(finding)) + ": " +
            finding.message + " [" + kind + "]");
        lines += "    fix: " + finding.remedy + "; if it is meant, set the property solid2d.allow=" + kind + " there\n";
    }
    for (std::size_t i = 0; i < report.goals.size(); ++i) {
        add(goal_line(report.goals[i], checked.replays[i]));
    }
    for (const std::string& note : report.notes) {
        add("note: " + note);
    }
    const std::size_t errors = error_count(checked);
    add(detail::counted(errors, "error") + ", " + detail::counted(report.findings.size() - errors, "warning"));
    return lines;
}

std::string json_report(const CheckedLevel& checked) {
    const checker::Report& report = checked.report;
    detail::JsonWriter json;
    json.open('{').field("file", std::string_view(checked.path)).key("findings").open('[');
    for (const checker::Finding& finding : report.findings) {
        json.open('{').field("kind", name_of(finding.kind)).field("severity", severity_of(finding));
        write_place(json, checked.level, finding.source, finding.at);
        json.field("message", std::string_view(finding.message))
            .field("fix", std::string_view(finding.remedy))
            .close('}');
    }
    json.close(']').key("goals").open('[');
    for (std::size_t i = 0; i < report.goals.size(); ++i) {
        const checker::GoalReport& goal = report.goals[i];
        json.open('{').field("name", std::string_view(goal.name)).field("status", name_of(goal.status));
        write_place(json, checked.level, goal.source, goal.at);
        json.key("replay");
        (checked.replays[i].empty() ? json.raw("null") : json.value(std::string_view(checked.replays[i]))).close('}');
    }
    json.close(']').field("notes", report.notes).field("warnings", warnings_of(checked.level));
    return json.field("states", static_cast<double>(report.states)).close('}').text() + "\n";
}

} // namespace solid2d::cli
