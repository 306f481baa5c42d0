#include "formats/tiled/pattern.hpp"

#include "formats/json.hpp"

#include <algorithm>
#include <string>
#include <tuple>

namespace solid2d::detail {
namespace {

using Characters = std::bitset<256>;
constexpr std::size_t unbounded = std::string_view::npos;

/// Pairs of a first and a last character.
Characters ranges(std::string_view pairs) {
    Characters set;
    for (std::size_t i = 0; i + 1 < pairs.size(); i += 2) {
        for (unsigned c = static_cast<unsigned char>(pairs[i]); c <= static_cast<unsigned char>(pairs[i + 1]); ++c) {
            set[c] = true;
        }
    }
    return set;
}

bool skip(std::string_view& rest, char character) {
    const bool found = rest.starts_with(character);
    rest.remove_prefix(found ? 1 : 0);
    return found;
}

/// One character or escape, from text that is not empty.
Characters take_character(std::string_view& rest) {
    const bool escaped = rest.size() > 1 && skip(rest, '\\');
    const char c = rest.front();
    rest.remove_prefix(1);
    const int lower = c | 0x20;
    if (escaped && (lower == 'd' || lower == 'w' || lower == 's')) {
        const Characters set = ranges(lower == 'd' ? "09" : lower == 'w' ? "09azAZ__" : "\t\r  ");
        return c == lower ? set : ~set;
    }
    return Characters{}.set(static_cast<unsigned char>(c));
}

/// What follows a `[`.
Characters take_set(std::string_view& rest) {
    const bool negated = skip(rest, '^');
    Characters set;
    while (!rest.empty() && !skip(rest, ']')) {
        if (rest.size() > 2 && rest[0] != '\\' && rest[1] == '-' && rest[2] != ']') {
            const std::array ends{rest[0], rest[2]};
            set |= ranges({ends.data(), ends.size()});
            rest.remove_prefix(3);
        } else {
            set |= take_character(rest);
        }
    }
    return negated ? ~set : set;
}

std::size_t take_number(std::string_view& rest, std::size_t fallback) {
    constexpr std::int64_t most = INT32_MAX;
    const auto number = rest.starts_with('-') ? std::nullopt : take_integer(rest);
    return number ? static_cast<std::size_t>(std::min(*number, most)) : fallback;
}

/// The fewest and the most times that what came before may repeat.
std::pair<std::size_t, std::size_t> take_repeats(std::string_view& rest) {
    if (skip(rest, '{')) {
        const std::size_t fewest = take_number(rest, 0);
        const std::size_t most = skip(rest, ',') ? take_number(rest, unbounded) : fewest;
        skip(rest, '}');
        return {fewest, most};
    }
    if (skip(rest, '?')) {
        return {0, 1};
    }
    if (skip(rest, '*')) {
        return {0, unbounded};
    }
    return {1, skip(rest, '+') ? unbounded : 1};
}

} // namespace

Result<Pattern> Pattern::parse(std::string_view expression) {
    constexpr std::size_t longest = 256;
    Pattern pattern;
    std::string brackets;
    bool understood = expression.size() <= longest;
    for (std::string_view rest = expression; understood && !rest.empty();) {
        Step& step = pattern.steps_.emplace_back();
        const char next = rest.front();
        understood = std::string_view{"|*+?{"}.find(next) == std::string_view::npos;
        if (std::string_view{"()^$"}.find(next) != std::string_view::npos) {
            step.marker = next;
            brackets += next == '(' ? "(" : next == ')' ? ")" : "";
            rest.remove_prefix(1);
        } else {
            step.characters = skip(rest, '.') ? ~Characters{} : skip(rest, '[') ? take_set(rest) : take_character(rest);
            std::tie(step.fewest, step.most) = take_repeats(rest);
        }
    }
    if (!understood || brackets != "()()") {
        return bad_data("a pattern needs two groups, for x and y, and has no |, lazy repeats or repeated groups; its "
                        "length limit is {}",
                        longest);
    }
    return pattern;
}

bool Pattern::matches(std::string_view name, std::size_t at, std::size_t step) {
    if (step == steps_.size() || --tries_left_ < 0) {
        return tries_left_ >= 0;
    }
    Step& now = steps_[step];
    now.matched_at = at;
    if (now.marker != 0) {
        return (now.marker != '^' || at == 0) && (now.marker != '$' || at == name.size()) &&
               matches(name, at, step + 1);
    }
    std::size_t run = 0;
    while (run < now.most && at + run < name.size() && now.characters[static_cast<unsigned char>(name[at + run])]) {
        ++run;
    }
    for (std::size_t after = run + 1; after > now.fewest; --after) {
        if (matches(name, at + after - 1, step + 1)) {
            return true;
        }
    }
    return false;
}

Result<std::optional<Pattern::Captures>> Pattern::search(std::string_view name) {
    constexpr long most_tries = 200000;
    tries_left_ = most_tries;
    for (std::size_t start = 0; start <= name.size(); ++start) {
        if (matches(name, start, 0)) {
            std::array<std::size_t, 4> edges{};
            for (std::size_t count = 0; const Step& step : steps_) {
                if (step.marker == '(' || step.marker == ')') {
                    edges[count++] = step.matched_at;
                }
            }
            return {Captures{name.substr(edges[0], edges[1] - edges[0]), name.substr(edges[2], edges[3] - edges[2])}};
        }
    }
    if (tries_left_ < 0) {
        return bad_data("the pattern backtracks past the limit on the file {}", name);
    }
    return std::optional<Captures>{};
}

} // namespace solid2d::detail
