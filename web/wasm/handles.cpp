// The calls that make and end bodies by the lot, with what web/src/internal/handle_table.ts must know of them.
#include "values.hpp"

#include "world/inspection.hpp"

namespace solid2d::web {

void write(Out& out, const detail::BodyLabel& label) {
    out.fields(label.id, label.name, label.user_data, label.user_value, label.level, label.object,
               label.is_as_level_made_it);
}

namespace {

/// Whether an event that may name them is still to come, and the bodies that have ended.
void write_ended(Out& out, const World& world) {
    out.fields(detail::has_pending_events(world), detail::lifecycle_of(world).ended);
}

void write_labels(Out& out, const World& world, const std::vector<BodyId>& bodies) {
    out.numbers(bodies.size());
    for (const BodyId body : bodies) {
        write(out, detail::label_of(world, body));
    }
}

Reply answer_removal(const Result<>& removed, const World& world) {
    if (!removed) {
        return refuse(removed);
    }
    Out out;
    write_ended(out, world);
    return Out::reply();
}

std::vector<TileLayerId> layers_of(const World& world) {
    const detail::Space& space = detail::space_of(world);
    std::vector<TileLayerId> layers;
    for (std::uint32_t slot = 0; slot < space.tile_layers.size(); ++slot) {
        if (space.tile_layers[slot].tiles) {
            layers.push_back(space.id_of_layer(slot));
        }
    }
    return layers;
}

} // namespace

EXPORT(addLevel)(WorldRef world) {
    const auto [level, placement] = arguments<Level, LevelPlacement>();
    const Result<AddedLevel> added = world->value.add_level(level, placement);
    if (!added) {
        return refuse(added);
    }
    Out out;
    write(out, *added);
    write_labels(out, world->value, detail::lifecycle_of(world->value).made);
    return Out::reply();
}

EXPORT(removeLevel)(WorldRef world) {
    return answer_removal(world->value.remove_level(In().take<LevelId>()), world->value);
}

EXPORT(remove)(WorldRef world) {
    return answer_removal(world->value.remove(In().take<BodyId>()), world->value);
}

EXPORT(save)(WorldRef world) {
    std::vector<std::uint8_t>& snapshot = scratch<std::uint8_t>();
    world->value.save(snapshot);
    Out().packed<std::uint8_t>(std::span<const std::uint8_t>(snapshot));
    return Out::reply();
}

/// Replies with what did not match, and the slots of the tile layers that have ended.
EXPORT(restore)(WorldRef world) {
    In in;
    const auto snapshot = in.packed<std::uint8_t>();
    RestoreOptions options;
    in.fields(options.allow_edited, options.levels);
    const std::vector<TileLayerId> layers = layers_of(world->value);
    const Result<std::vector<Unmatched>> restored = world->value.restore(snapshot, options);
    if (!restored) {
        return refuse(restored);
    }
    std::vector<std::uint32_t> ended;
    for (const TileLayerId layer : layers) {
        if (!detail::space_of(world->value).contains(layer)) {
            ended.push_back(layer.index);
        }
    }
    return answer(*restored, ended);
}

/// Of a restore: the bodies that have ended, and those that are back.
EXPORT(lifecycle)(WorldRef world) {
    std::vector<BodyId> revived = detail::lifecycle_of(world->value).revived;
    std::erase_if(revived, [&](BodyId body) { return !world->value.contains(body); });
    Out out;
    write_ended(out, world->value);
    write_labels(out, world->value, revived);
    return Out::reply();
}

/// All that needs a handle. With each level comes its place among those that are given.
EXPORT(contents)(WorldRef world) {
    const auto pool = In().take<std::vector<Level>>();
    const std::vector<AddedLevel> levels = world->value.levels();
    Out out;
    out.fields(detail::labels_of_living(world->value), detail::labels_of_departed(world->value));
    out.fields(layers_of(world->value), levels.size());
    for (const AddedLevel& added : levels) {
        const auto is_it = [&](const Level& level) { return detail::is_same_level(level, added.level); };
        out.fields(std::ranges::find_if(pool, is_it) - pool.begin(), added);
    }
    return Out::reply();
}

} // namespace solid2d::web
