// The regular expressions with which a Tiled world finds its maps. std::regex would throw, and can run for ever.
#pragma once

#include <solid2d/result.hpp>

#include <array>
#include <bitset>
#include <string_view>
#include <vector>

namespace solid2d::detail {

/// Characters, `.`, `\d`, `\w`, `\s` and `[sets]`, each with an optional `*`, `+`, `?` or `{m,n}`; `^` and `$`; and
/// exactly two groups.
class Pattern {
public:
    using Captures = std::array<std::string_view, 2>;

    [[nodiscard]] static Result<Pattern> parse(std::string_view expression);
    /// Empty if no part of `name` matches, and an error if finding out takes too long.
    [[nodiscard]] Result<std::optional<Captures>> search(std::string_view name);

private:
    struct Step {
        char marker = 0; ///< One of `(`, `)`, `^` and `$`, or 0 for characters to match.
        std::bitset<256> characters{};
        std::size_t fewest = 1;
        std::size_t most = 1;
        std::size_t matched_at = 0;
    };

    bool matches(std::string_view name, std::size_t at, std::size_t step);

    std::vector<Step> steps_;
    long tries_left_ = 0;
};

} // namespace solid2d::detail
