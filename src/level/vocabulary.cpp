#include "level/vocabulary.hpp"

#include "level/words.hpp"

#include <algorithm>
#include <array>
#include <span>

namespace solid2d::detail {
namespace {

/// Folded words, each with a space on both sides.
using Vocabulary = std::string_view;

struct Entry {
    Meaning meaning;
    Vocabulary words;
};

constexpr Vocabulary spawn_names = " spawn spawnpoint playerspawn playerstart start player mainplayer hero ";
constexpr Vocabulary actor_words = " coin gem pickup collectible collectable actor enemy enemies npc mob monster ";

constexpr std::array plain_names{
    Entry{Meaning::solid, " wall solid collider "},
    Entry{Meaning::one_way, " oneway onewayplatform "},
    Entry{Meaning::ladder, " ladder "},
    Entry{Meaning::slope_up, " slopeup "},
    Entry{Meaning::slope_down, " slopedown "},
    Entry{Meaning::slope_left, " slopeleft "},
    Entry{Meaning::slope_right, " sloperight "},
    Entry{Meaning::water, " water "},
    Entry{Meaning::platform, " platform "},
    Entry{Meaning::spawn, spawn_names},
    Entry{Meaning::actor, actor_words},
    Entry{Meaning::actor, " item "},
    Entry{Meaning::helper, " anchor navigation hitbox hurtbox "},
};

/// These count where they are what the name is about.
constexpr std::array nouns{
    Entry{Meaning::solid, " wall obstacle "},
    Entry{Meaning::ladder, " ladder "},
    Entry{Meaning::water, " water "},
    Entry{Meaning::platform, " platform "},
    Entry{Meaning::ground, " ground terrain "},
    Entry{Meaning::floor, " floor "},
    Entry{Meaning::scenery, " sky air empty walkable shadow shading "},
    Entry{Meaning::hazard, " spike lava acid hazard saw trap "},
    Entry{Meaning::actor, actor_words},
};

constexpr Vocabulary solid_words = " solid collider collide collidable blocked impassable unwalkable ";
constexpr Vocabulary one_way_words = " oneway jumpthrough jumpthru dropthrough semisolid ";
constexpr Vocabulary slope_words = " slope ";
constexpr Vocabulary shallow_slope_words = " half gentle shallow low high 22 26 27 30 ";
constexpr Vocabulary floor_words = " block brick dirt ";
constexpr Vocabulary material_words = " stone rock grass earth soil sand mud ice snow wood metal cliff ";
constexpr Vocabulary scenery_words =
    " background bg backdrop decor deco decoration decorative scenery parallax wallpaper ";
constexpr Vocabulary overhead_words = " above over overlay overhead ";
/// Beside one of these, a word is about something else than what blocks the player.
constexpr Vocabulary muting_words = " no non not without back behind foreground fake secret detail "
                                    "shadow shading moving camera trigger sensor kill death waterfall ";
/// These may follow a noun, and leave the name about that noun.
constexpr Vocabulary qualifiers =
    " layer level tile tileset map grid intgrid area main left right top bottom north south east west upper lower "
    "inner outer middle mid center corner edge side surface horizontal vertical big small long short thin thick deep "
    "shallow dark red green blue yellow purple orange pink brown black white grey gray invisible hidden static ";

constexpr Vocabulary negations = " no non not without ";
/// What a player is meant to get into.
constexpr Vocabulary area_words =
    " lava acid pit checkpoint savepoint exit goal finish portal teleport teleporter warp "
    "trigger sensor zone killzone deathzone ";

constexpr Vocabulary start_words = " spawn start starting ";
constexpr Vocabulary player_words = " player hero ";
constexpr Vocabulary place_words = " point pos position location marker spot place main level default initial game "
                                   "character entity object one p ";
constexpr Vocabulary other_spawn_words = " item boss potion health ammo key chest crate box powerup weapon bullet "
                                         "particle slime bat spider skeleton zombie goblin ghost animal wave ";

/// Each holds the stem of a hazard or of a way on, and is neither.
constexpr Vocabulary false_friends =
    " damaged undamaged damageable damagable outdoor indoor property properties monkey "
    "donkey turkey craft crafting draft navigate indestructible unbreakable ";

constexpr std::array property_names{
    Entry{Meaning::solid, " solid collides collide collidable collision collisiontype blocked "},
    Entry{Meaning::one_way, " oneway onewayplatform "},
    Entry{Meaning::ladder, " ladder "},
    Entry{Meaning::trigger, " sensor "},
    Entry{Meaning::actor, " actor "},
    Entry{Meaning::body_type, " bodytype "},
};

constexpr std::array collision_texts{
    Entry{Meaning::solid, " full all block blocking static fixed "},
    Entry{Meaning::one_way, " platform top "},
    Entry{Meaning::trigger, " trigger sensor "},
    Entry{Meaning::scenery, " none off nocollision preventcollision passable nonsolid water "},
};

std::size_t place_in(Vocabulary list, std::string_view word) {
    for (std::size_t at = word.empty() ? Vocabulary::npos : list.find(word, 1); at != Vocabulary::npos;
         at = list.find(word, at + 1)) {
        if (list[at - 1] == ' ' && list.substr(at + word.size()).starts_with(' ')) {
            return at;
        }
    }
    return Vocabulary::npos;
}

bool is_plural_in(Vocabulary list, std::string_view word) {
    return word.ends_with('s') && place_in(list, word.substr(0, word.size() - 1)) != Vocabulary::npos;
}

bool is_in(Vocabulary list, std::string_view word) {
    return place_in(list, word) != Vocabulary::npos || is_plural_in(list, word);
}

Meaning look_up(std::span<const Entry> table, std::string_view word) {
    const auto found = std::ranges::find_if(table, [&](const Entry& entry) { return is_in(entry.words, word); });
    return found == table.end() ? Meaning::nothing : found->meaning;
}

bool is_number(std::string_view word) {
    return word.find_first_not_of("0123456789") == std::string_view::npos;
}

/// The words of a compound name, folded: `BGWalls_2` has bg, walls and 2.
class Compound {
public:
    explicit Compound(std::string_view name) {
        // No author's name needs more, and every test of a word costs its share.
        name = name.substr(0, 128);
        std::size_t start = 0;
        for (std::size_t i = 0; i <= name.size(); ++i) {
            const auto sort_at = [&](std::size_t at) { return at < name.size() ? sort_of(name[at]) : Sort::gap; };
            const Sort before = i > 0 ? sort_at(i - 1) : Sort::gap;
            const Sort here = sort_at(i);
            const bool goes_on = before == Sort::upper && here == Sort::lower;
            const bool ends_acronym = here == Sort::upper && sort_at(i + 1) == Sort::lower;
            if ((here != before && !goes_on) || ends_acronym) {
                add(before == Sort::gap ? "" : folded(name.substr(start, i - start)));
                start = i;
            }
        }
    }

    [[nodiscard]] const std::vector<std::string>& words() const { return words_; }

    [[nodiscard]] bool has(Vocabulary list) const {
        return std::ranges::any_of(words_, [&](const std::string& word) { return is_in(list, word); });
    }

    /// Whether the name is about this word: nothing follows it but qualifiers, words of `also`, or "and".
    [[nodiscard]] bool is_about(std::size_t index, Vocabulary also = "") const {
        for (const std::string& word : std::span{words_}.subspan(index + 1)) {
            if (word == "and") {
                return true;
            }
            // "Wall tops" is about tops.
            const bool qualifies = (is_in(qualifiers, word) && word != "tops") || is_in(material_words, word) ||
                                   is_in(floor_words, word) || is_in(also, word);
            if (!qualifies && word.size() > 1 && !is_number(word)) {
                return false;
            }
        }
        return true;
    }

    [[nodiscard]] bool is_about_one_of(Vocabulary list, Vocabulary also = "") const {
        for (std::size_t i = 0; i < words_.size(); ++i) {
            if (is_in(list, words_[i]) && is_about(i, also)) {
                return true;
            }
        }
        return false;
    }

private:
    enum class Sort : std::uint8_t { gap, digit, upper, lower };

    static Sort sort_of(char character) {
        const auto byte = static_cast<unsigned char>(character);
        return byte >= '0' && byte <= '9'                     ? Sort::digit
               : byte >= 'A' && byte <= 'Z'                   ? Sort::upper
               : (byte >= 'a' && byte <= 'z') || byte >= 0x80 ? Sort::lower
                                                              : Sort::gap;
    }

    /// `OneWay` and `BackGround` are one word each.
    void add(const std::string& word) {
        const auto knows_joined = [&](Vocabulary list) { return is_in(list, words_.back() + word); };
        if (word.empty()) {
            return;
        }
        if (!words_.empty() && std::ranges::any_of(std::array{one_way_words, scenery_words, overhead_words,
                                                              muting_words, qualifiers, other_spawn_words},
                                                   knows_joined)) {
            words_.back() += word;
        } else {
            words_.push_back(word);
        }
    }

    std::vector<std::string> words_;
};

/// For a name with "collision" in it, which may go on to say what kind, or that there is none.
Meaning meaning_of_collision_name(const std::string& word) {
    const auto has = [&](std::string_view part) { return word.find(part) != std::string::npos; };
    if (word.starts_with("nocollision") || word.starts_with("noncollision")) {
        return Meaning::nothing;
    }
    return has("oneway") ? Meaning::one_way : has("ladder") ? Meaning::ladder : Meaning::solid;
}

Meaning meaning_of_slope(const Compound& name) {
    const bool left = name.has(" left l ");
    const bool right = name.has(" right r ");
    const bool up = name.has(" up ");
    const bool down = name.has(" down ");
    if (name.has(shallow_slope_words)) {
        return Meaning::material;
    }
    if (std::ranges::count(std::array{left, right, up, down, name.has(" top ceiling ")}, true) != 1) {
        return Meaning::slope;
    }
    return left    ? Meaning::slope_left
           : right ? Meaning::slope_right
           : up    ? Meaning::slope_up
           : down  ? Meaning::slope_down
                   : Meaning::slope;
}

/// The last noun that counts. A plural counts anywhere, since a noun that only describes another is singular.
Meaning meaning_of_nouns(const Compound& name, NameOf owner) {
    Meaning last = Meaning::nothing;
    bool is_mixed = false;
    bool holds_ground = false;
    for (std::size_t i = 0; i < name.words().size(); ++i) {
        const std::string& word = name.words()[i];
        const Meaning meaning = look_up(nouns, word);
        const bool anywhere = meaning != Meaning::scenery && (owner == NameOf::value || word.ends_with('s'));
        if (meaning != Meaning::nothing && (anywhere || name.is_about(i))) {
            is_mixed = is_mixed || (last != Meaning::nothing && last != meaning);
            holds_ground = holds_ground || meaning == Meaning::solid || meaning == Meaning::ground;
            last = meaning;
        }
    }
    if (owner != NameOf::layer) {
        return last;
    }
    // What a layer of "walls and ladders" or "floor walls" holds is left to the evidence.
    if (is_mixed || (last == Meaning::solid && name.has(" ground floor "))) {
        return holds_ground ? Meaning::ground : Meaning::nothing;
    }
    return last;
}

Meaning meaning_of_compound(const Compound& name, NameOf owner) {
    const bool says_solid = name.has(solid_words);
    if (name.has(scenery_words) || (owner == NameOf::layer && name.has(overhead_words))) {
        return says_solid ? Meaning::nothing : Meaning::scenery;
    }
    if (name.has(" spawn ")) {
        return Meaning::spawn;
    }
    const Meaning noun = meaning_of_nouns(name, owner);
    if (noun == Meaning::actor || noun == Meaning::scenery) {
        return says_solid ? Meaning::nothing : noun;
    }
    if (name.has(muting_words) || name.has(actor_words)) {
        return Meaning::nothing;
    }
    if (owner == NameOf::thing ? name.is_about_one_of(one_way_words, " platform floor ground wall collider ")
                               : name.has(one_way_words)) {
        return Meaning::one_way;
    }
    if (name.is_about_one_of(slope_words, " up down ceiling half gentle low high ")) {
        return owner == NameOf::layer ? Meaning::floor : meaning_of_slope(name);
    }
    if (says_solid && noun != Meaning::ladder) {
        return Meaning::solid;
    }
    return noun != Meaning::nothing               ? noun
           : name.is_about_one_of(floor_words)    ? Meaning::floor
           : name.is_about_one_of(material_words) ? Meaning::material
                                                  : Meaning::nothing;
}

std::optional<std::size_t> rank_of_compound_spawn(const Compound& name) {
    const auto is_known = [](const std::string& word) {
        return is_in(start_words, word) || is_in(player_words, word) || is_in(place_words, word) || is_number(word);
    };
    const bool says_start = name.has(start_words);
    const bool says_player = name.has(player_words);
    if (std::ranges::all_of(name.words(), is_known) && (says_start || says_player)) {
        return spawn_names.size() + (says_start && says_player ? 0 : says_start ? 1 : 2);
    }
    const bool is_anothers = name.has(actor_words) || name.has(other_spawn_words);
    if (is_anothers || !name.is_about_one_of(says_player ? start_words : " spawn ", place_words)) {
        return std::nullopt;
    }
    return says_player ? spawn_names.size() + 3 : doubtful_spawn_rank;
}

} // namespace

Sense sense_of(std::string_view name, NameOf owner) {
    if (name.empty()) {
        return {};
    }
    const std::string word = folded(name);
    if (word.find("collision") != std::string::npos) {
        return {meaning_of_collision_name(word), true};
    }
    if (const Meaning meaning = look_up(plain_names, word); meaning != Meaning::nothing) {
        return {meaning, true};
    }
    const Compound compound{name};
    return {rank_of_compound_spawn(compound) ? Meaning::spawn : meaning_of_compound(compound, owner)};
}

Meaning meaning_of_property(std::string_view name) {
    const std::string word = folded(name);
    const auto found = std::ranges::find_if(
        property_names, [&](const Entry& entry) { return place_in(entry.words, word) != Vocabulary::npos; });
    return found == property_names.end() ? Meaning::nothing : found->meaning;
}

Meaning meaning_of_collision_text(std::string_view characters) {
    if (const Meaning meaning = look_up(collision_texts, folded(characters)); meaning != Meaning::nothing) {
        return meaning;
    }
    const Meaning meaning = sense_of(characters, NameOf::value).meaning;
    const bool is_a_kind = meaning == Meaning::solid || meaning == Meaning::one_way || meaning == Meaning::ladder ||
                           meaning == Meaning::scenery;
    return is_a_kind ? meaning : meaning == Meaning::ground ? Meaning::solid : Meaning::nothing;
}

bool has_stem(std::string_view name, std::initializer_list<std::string_view> stems) {
    const auto has_one = [&](const std::string& letters) {
        return std::ranges::any_of(stems,
                                   [&](std::string_view stem) { return letters.find(stem) != std::string::npos; });
    };
    if (!has_one(folded(name))) {
        return false;
    }
    const Compound compound{name};
    std::string rest;
    for (const std::string& word : compound.words()) {
        rest += is_in(false_friends, word) ? " " : word;
    }
    return has_one(rest);
}

bool disowns_stem(std::string_view name, std::initializer_list<std::string_view> stems) {
    const Compound compound{name};
    const std::vector<std::string>& words = compound.words();
    for (std::size_t i = 0; i < words.size(); ++i) {
        // Only just before the stem: "Spikes, no collision" are spikes.
        const std::string pair = words[i] + (i + 1 < words.size() ? words[i + 1] : "");
        if (std::ranges::any_of(stems, [&](std::string_view stem) {
                const std::size_t at = pair.find(stem);
                return at != std::string::npos && place_in(negations, pair.substr(0, at)) != Vocabulary::npos;
            })) {
            return true;
        }
    }
    return compound.has(scenery_words) || compound.has(" fake ");
}

bool names_an_area(std::string_view name) {
    const Compound compound{name};
    const auto last = std::ranges::find_if_not(compound.words().rbegin(), compound.words().rend(), is_number);
    return is_in(area_words, folded(name)) ||
           (last != compound.words().rend() && is_in(area_words, *last) && !compound.has(" spike blocking no "));
}

bool names_a_menu(std::string_view layer) {
    return is_in(" button menu ui gui hud ", folded(layer));
}

std::optional<std::size_t> spawn_rank(std::string_view name) {
    if (name.empty()) {
        return std::nullopt;
    }
    const std::size_t place = place_in(spawn_names, folded(name));
    return place != Vocabulary::npos ? place : rank_of_compound_spawn(Compound{name});
}

} // namespace solid2d::detail
