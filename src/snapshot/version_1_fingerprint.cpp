#include "snapshot/version_1_fingerprint.hpp"

#include "base/hasher.hpp"

#include <bit>
#include <utility>

namespace solid2d::detail {
namespace {

// Every subset is tried.
constexpr std::size_t most_layers_to_try = 16;
constexpr std::size_t most_rules_to_try = 8;

/// A slot is in use while its generation is odd.
std::vector<std::uint32_t> slots_in_use(const std::vector<std::uint32_t>& generations) {
    std::vector<std::uint32_t> slots;
    for (std::uint32_t slot = 0; slot < generations.size(); ++slot) {
        if (generations[slot] % 2 != 0) {
            slots.push_back(slot);
        }
    }
    return slots;
}

class FingerprintSearch {
public:
    FingerprintSearch(const StateOwners& world, const SavedLevels& saved, std::uint64_t fingerprint)
        : world_(world), saved_(saved), fingerprint_(fingerprint), in_use_(world, saved) {}

    std::optional<FormerWorld> run(bool may_have_gained) {
        if (in_use_.levels.size() != in_use_.saved_levels.size()) {
            return std::nullopt;
        }
        const std::vector<std::vector<std::uint32_t>> choices = choices_of_layers(may_have_gained);
        const std::vector<std::string_view> rules = may_have_gained ? rarest_rules() : std::vector<std::string_view>();
        for (std::uint32_t left_out = 0; left_out < 1U << rules.size(); ++left_out) {
            std::vector<FormerLevel> former = levels_without(chosen_from(rules, left_out));
            std::vector<std::uint64_t> prints(in_use_.levels.size());
            for (std::size_t i = 0; i < in_use_.levels.size(); ++i) {
                prints[i] = fingerprint_of(*in_use_.levels[i], former[i]);
            }
            for (const std::vector<std::uint32_t>& layers : choices) {
                if (fingerprint_of(layers, prints) == fingerprint_) {
                    return FormerWorld{layers, std::move(former)};
                }
            }
        }
        return std::nullopt;
    }

private:
    template <class T> static std::vector<T> chosen_from(const std::vector<T>& all, std::uint32_t bits) {
        std::vector<T> chosen;
        for (; bits != 0; bits &= bits - 1) {
            chosen.push_back(all[static_cast<std::size_t>(std::countr_zero(bits))]);
        }
        return chosen;
    }

    [[nodiscard]] std::vector<std::vector<std::uint32_t>> choices_of_layers(bool may_have_gained) const {
        if (in_use_.layers.size() == in_use_.saved_layers.size()) {
            return {in_use_.layers};
        }
        std::vector<std::vector<std::uint32_t>> choices;
        const bool tries = may_have_gained && in_use_.layers.size() <= most_layers_to_try;
        for (std::uint32_t bits = 0; tries && bits < 1U << in_use_.layers.size(); ++bits) {
            if (std::cmp_equal(std::popcount(bits), in_use_.saved_layers.size())) {
                choices.push_back(chosen_from(in_use_.layers, bits));
            }
        }
        return choices;
    }

    /// What a release did not find is more likely to be a few doors than all the walls.
    [[nodiscard]] std::vector<std::string_view> rarest_rules() const {
        std::map<std::string_view, std::size_t> counts;
        for (const LevelSlot* level : in_use_.levels) {
            for (const ObjectCollider& collider : colliders_of(*level->level).objects) {
                ++counts[collider.rule];
            }
        }
        std::vector<std::string_view> rules;
        rules.reserve(counts.size());
        for (const auto& [rule, count] : counts) {
            rules.push_back(rule);
        }
        std::ranges::stable_sort(rules, {}, [&](std::string_view rule) { return counts[rule]; });
        rules.resize(smaller(rules.size(), most_rules_to_try));
        return rules;
    }

    /// Each body that was not made left its slot, and its place in the order, to the next.
    [[nodiscard]] std::vector<FormerLevel> levels_without(const std::vector<std::string_view>& rules) const {
        std::vector<FormerLevel> former;
        std::uint32_t fewer = 0;
        for (const LevelSlot* level : in_use_.levels) {
            FormerLevel& made = former.emplace_back(FormerLevel{level->record.first_creation_order - fewer});
            const std::vector<ObjectCollider>& colliders = colliders_of(*level->level).objects;
            for (std::uint32_t object = 0; object < colliders.size(); ++object) {
                if (std::ranges::find(rules, colliders[object].rule) != rules.end()) {
                    ++fewer;
                } else {
                    made.objects.push_back(object);
                    made.bodies.push_back({level->bodies[object].index - fewer, level->bodies[object].generation});
                }
            }
        }
        return former;
    }

    static std::uint64_t fingerprint_of(const LevelSlot& level, const FormerLevel& former) {
        Hasher hasher;
        hasher.add(former.first_creation_order);
        for (std::size_t i = 0; i < former.objects.size(); ++i) {
            const BodyDef def = level.def_of(former.objects[i]);
            const Aabb bounds = ShapeAccess::view(def.shape).bounds().moved(def.position);
            hasher.add(std::uint64_t{former.bodies[i].index} << 32 | former.bodies[i].generation);
            hasher.add(static_cast<std::uint64_t>(colliders_of(*level.level).objects[former.objects[i]].kind));
            hasher.add(std::uint64_t{def.layer} << 32 | def.mask);
            hasher.add(bounds.min);
            hasher.add(bounds.max);
        }
        return hasher.value();
    }

    [[nodiscard]] std::uint64_t fingerprint_of(const std::vector<std::uint32_t>& layers,
                                               const std::vector<std::uint64_t>& of_levels) const {
        Hasher hasher;
        for (std::size_t i = 0; i < layers.size(); ++i) {
            hasher.add(std::uint64_t{in_use_.saved_layers[i]} << 32 |
                       saved_.layer_generations[in_use_.saved_layers[i]]);
            hasher.add(world_.space.tiles(layers[i]).fingerprint());
        }
        for (std::size_t i = 0; i < of_levels.size(); ++i) {
            hasher.add(std::uint64_t{in_use_.saved_levels[i]} << 32 |
                       saved_.level_generations[in_use_.saved_levels[i]]);
            hasher.add(of_levels[i]);
        }
        return hasher.value();
    }

    const StateOwners& world_;
    const SavedLevels& saved_;
    std::uint64_t fingerprint_;
    SlotsInUse in_use_;
};

} // namespace

SlotsInUse::SlotsInUse(const StateOwners& world, const SavedLevels& saved)
    : saved_layers(slots_in_use(saved.layer_generations)), saved_levels(slots_in_use(saved.level_generations)) {
    for (std::uint32_t slot = 0; slot < world.space.tile_layers.size(); ++slot) {
        if (world.space.tile_layers[slot].tiles) {
            layers.push_back(slot);
        }
    }
    for (const LevelSlot& slot : world.levels.slots()) {
        if (slot.level) {
            levels.push_back(&slot);
        }
    }
}

std::optional<FormerWorld> find_former_world(const StateOwners& world, const SavedLevels& saved,
                                             std::uint64_t fingerprint, bool may_have_gained) {
    return FingerprintSearch(world, saved, fingerprint).run(may_have_gained);
}

} // namespace solid2d::detail
