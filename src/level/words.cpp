#include "level/words.hpp"

#include <algorithm>
#include <array>
#include <span>

namespace solid2d::detail {
namespace {

struct Words {
    Meaning meaning;
    std::string_view folded; ///< Each has a space on both sides.
};

constexpr std::string_view spawn_words = " spawn spawnpoint playerspawn playerstart start player mainplayer hero ";

constexpr std::array name_words{
    Words{Meaning::solid, " wall solid collider "},
    Words{Meaning::one_way, " oneway onewayplatform "},
    Words{Meaning::ladder, " ladder "},
    Words{Meaning::rising_slope, " slopeleft slopeup "},
    Words{Meaning::falling_slope, " sloperight slopedown "},
    Words{Meaning::water, " water "},
    Words{Meaning::platform, " platform "},
    Words{Meaning::spawn, spawn_words},
    Words{Meaning::actor, " coin gem pickup item collectible collectable actor enemy enemies npc mob monster "},
    Words{Meaning::helper, " anchor navigation hitbox hurtbox "},
};

constexpr std::array property_words{
    Words{Meaning::solid, " solid collides collide collidable collision blocked "},
    Words{Meaning::one_way, " oneway onewayplatform "},
    Words{Meaning::ladder, " ladder "},
    Words{Meaning::trigger, " sensor "},
    Words{Meaning::actor, " actor "},
    Words{Meaning::body_type, " bodytype "},
};

Meaning look_up(std::span<const Words> table, const std::string& word) {
    const std::string spaced = format_text(" {} ", word);
    const auto found =
        std::ranges::find_if(table, [&](const Words& words) { return words.folded.find(spaced) != std::string::npos; });
    return found == table.end() ? Meaning::nothing : found->meaning;
}

/// For a name with "collision" in it, which may go on to say what kind, or that there is none.
Meaning meaning_of_collision_name(const std::string& word) {
    const auto has = [&](std::string_view part) { return word.find(part) != std::string::npos; };
    if (word.starts_with("nocollision") || word.starts_with("noncollision")) {
        return Meaning::nothing;
    }
    if (has("oneway")) {
        return Meaning::one_way;
    }
    if (has("ladder")) {
        return Meaning::ladder;
    }
    return Meaning::solid;
}

} // namespace

std::string folded(std::string_view name) {
    std::string result;
    unsigned char previous = 0;
    for (const char character : name) {
        const auto byte = static_cast<unsigned char>(character);
        // In UTF-8, the accented capitals of Latin-1 are C3 80 to C3 9E, and fold as ASCII does.
        const bool capital = (byte >= 'A' && byte <= 'Z') || (previous == 0xC3 && byte >= 0x80 && byte <= 0x9E);
        if (byte != ' ' && byte != '_' && byte != '-') {
            result += static_cast<char>(capital ? byte + ('a' - 'A') : byte);
        }
        previous = byte;
    }
    return result;
}

Meaning meaning_of_name(std::string_view name) {
    std::string word = folded(name);
    if (word.find("collision") != std::string::npos) {
        return meaning_of_collision_name(word);
    }
    const Meaning meaning = look_up(name_words, word);
    if (meaning != Meaning::nothing || !word.ends_with('s')) {
        return meaning;
    }
    word.pop_back();
    return look_up(name_words, word);
}

Meaning meaning_of_property(std::string_view name) {
    return look_up(property_words, folded(name));
}

std::optional<std::size_t> spawn_rank(std::string_view name) {
    const std::size_t position = spawn_words.find(format_text(" {} ", folded(name)));
    return position == std::string::npos ? std::nullopt : std::optional{position};
}

std::optional<bool> truth_of(const Property& value) {
    if (const auto* flag = std::get_if<bool>(&value)) {
        return *flag;
    }
    if (const auto* number = std::get_if<double>(&value)) {
        return *number != 0;
    }
    return truth_of_word(*std::get_if<std::string>(&value));
}

std::optional<bool> truth_of_word(std::string_view characters) {
    const std::string word = folded(characters);
    if (word == "true" || word == "1" || word == "yes") {
        return true;
    }
    return word == "false" || word == "0" || word == "no" ? std::optional{false} : std::nullopt;
}

std::string listed(const std::vector<std::string_view>& names) {
    constexpr std::size_t most = 30;
    std::vector<std::string_view> shown;
    std::string result;
    for (const std::string_view name : names) {
        if (std::ranges::find(shown, name) != shown.end()) {
            continue;
        }
        if (shown.size() == most) {
            result += " and more";
            break;
        }
        result += format_text(shown.empty() ? "{q}" : ", {q}", name);
        shown.push_back(name);
    }
    return result;
}

} // namespace solid2d::detail
