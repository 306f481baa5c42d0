#include "check/findings.hpp"

#include "check/check.hpp"
#include "level/words.hpp"
#include "level_flags.hpp"
#include "scene/json_writer.hpp"

namespace solid2d::cli {

using detail::format_text;
using detail::word_for;

namespace {

double rounded(double value) {
    return std::round(value * 10) / 10;
}

std::string place_of(const Finding& finding) {
    const std::string layer = finding.layer ? format_text("layer {q}, ", *finding.layer) : "";
    if (finding.cell) {
        return format_text("{}cell ({}, {})", layer, finding.cell->column, finding.cell->row);
    }
    return format_text("{}{}pixel {}", layer, finding.object ? format_text("object {q}, ", *finding.object) : "",
                       Vec2{rounded(finding.at.x), rounded(finding.at.y)});
}

std::string fix_line(const Finding& finding) {
    return finding.kind == FindingKind::no_floor
               ? "fix: " + finding.fix
               : format_text("fix: {}; if it is meant, set the property solid2d.allow={} there", finding.fix,
                             word_for(finding.kind));
}

std::string goal_line(const CheckedGoal& goal, const std::string& replay) {
    std::string line = format_text("goal {q}: {}", goal.name, word_for(goal.status));
    if (goal.status == GoalStatus::reached) {
        line += format_text(" in {} s", rounded(static_cast<double>(goal.route.size()) * detail::checker::frame_time));
    }
    return replay.empty() ? line : line + "; replay: " + replay;
}

/// The goals, the notes and the count of findings, each after the level's title.
std::vector<std::string> closing_lines(const CheckedLevel& checked) {
    const CheckReport& report = checked.report;
    std::vector<std::string> lines;
    const auto add = [&](const std::string& line) { lines.push_back(checked.title() + ": " + line); };
    for (std::size_t i = 0; i < report.goals.size(); ++i) {
        add(goal_line(report.goals[i], checked.replays[i]));
    }
    for (const std::string& note : report.notes) {
        add("note: " + note);
    }
    const auto errors =
        static_cast<std::size_t>(std::ranges::count(report.findings, Severity::error, &Finding::severity));
    add(detail::counted(errors, "error") + ", " + detail::counted(report.findings.size() - errors, "warning"));
    return lines;
}

void write_place(detail::JsonWriter& json, const auto& placed) {
    json.field("at", placed.at);
    if (placed.layer) {
        json.field("layer", *placed.layer);
    }
    if (placed.cell) {
        json.key("cell").list(std::array{placed.cell->column, placed.cell->row});
    }
    if (placed.object) {
        json.field("object", *placed.object);
    }
}

/// GitHub's escapes. A message needs those for `%` and line ends, and a property those for `:` and `,` too.
std::string github_escaped(std::string_view characters, std::string_view special = "%\r\n") {
    constexpr std::string_view digits = "0123456789ABCDEF";
    std::string escaped;
    for (const char character : characters) {
        const auto byte = static_cast<unsigned char>(character);
        escaped += special.find(character) == std::string_view::npos
                       ? std::string{character}
                       : std::string{'%', digits[byte / 16], digits[byte % 16]};
    }
    return escaped;
}

} // namespace

std::string CheckedLevel::title() const {
    return is_one_of_many ? format_text("{}: level {q}", path, level.name()) : path;
}

std::string plain_report(const CheckedLevel& checked) {
    std::string lines;
    for (const Finding& finding : checked.report.findings) {
        lines += format_text("{}: {}: {}: {} [{}]\n    {}\n", checked.title(), place_of(finding),
                             word_for(finding.severity), finding.message, word_for(finding.kind), fix_line(finding));
    }
    for (const std::string& line : closing_lines(checked)) {
        lines += line + "\n";
    }
    return lines;
}

std::string github_report(const CheckedLevel& checked) {
    std::string lines;
    for (const Finding& finding : checked.report.findings) {
        const std::string message =
            format_text("{}: {}: {}\n{}", checked.title(), place_of(finding), finding.message, fix_line(finding));
        lines += format_text("::{} file={},title=solid2d {}::{}\n", word_for(finding.severity),
                             github_escaped(checked.path, "%\r\n:,"), word_for(finding.kind), github_escaped(message));
    }
    for (const std::string& line : closing_lines(checked)) {
        // GitHub takes a bare line for a command if it starts with `::`, or has `##[` anywhere.
        const bool is_risky = line.find("::") != std::string::npos || line.find("##[") != std::string::npos;
        lines += github_escaped(line, is_risky ? "\r\n:#" : "\r\n") + "\n";
    }
    return lines;
}

std::string json_report(const CheckedLevel& checked) {
    const CheckReport& report = checked.report;
    detail::JsonWriter json;
    json.open('{').field("file", checked.path).field("level", report.level).key("findings").open('[');
    for (const Finding& finding : report.findings) {
        write_place(json.open('{').field("kind", finding.kind).field("severity", finding.severity), finding);
        json.field("message", finding.message).field("fix", finding.fix).close('}');
    }
    json.close(']').key("goals").open('[');
    for (std::size_t i = 0; i < report.goals.size(); ++i) {
        const CheckedGoal& goal = report.goals[i];
        write_place(json.open('{').field("name", goal.name).field("status", goal.status), goal);
        json.field("replay", checked.replays[i].empty() ? std::nullopt : std::optional(checked.replays[i])).close('}');
    }
    json.close(']').field("notes", report.notes).field("warnings", warnings_of(checked.level));
    return json.field("states", report.states).close('}').text() + "\n";
}

} // namespace solid2d::cli
