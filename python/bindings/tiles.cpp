// TileLayer, and the calls of World that add and remove tile layers and levels.
#include "arrays.hpp"
#include "module.hpp"

namespace solid2d::python {
namespace {

std::uint32_t read_tile_id(nb::handle value, const char* name) {
    return static_cast<std::uint32_t>(read_integer(value, name, 0, UINT32_MAX));
}

std::vector<TileDef> read_tile_defs(nb::handle value) {
    std::vector<TileDef> defs;
    for (const nb::handle item : read_items(value, "tiles")) {
        if (!nb::hasattr(item, "trigger_per_cell")) {
            raise_wrong_type("each of tiles", "a TileDef", item);
        }
        TileDef& def = defs.emplace_back();
        for_each_field<TileDef>([&](auto field) { read(item.attr(field.name.data()), field.name.data(), field(def)); });
        def.id = read_tile_id(item.attr("id"), "a TileDef's id");
    }
    return defs;
}

LayerHandle add_tile_layer(WorldObject& world, const Typed<"Iterable[Iterable[int]]">& cells,
                           const Typed<"float | Numbers">& tile_size, const Numbers& origin,
                           const Typed<"Iterable[TileDef]">& tiles, const Typed<"str">& name, const Layers& layer,
                           const Layers& mask) {
    const Grid grid = read_grid(cells, "cells");
    const nb::object size =
        PySequence_Check(tile_size.ptr()) ? nb::object(tile_size) : nb::make_tuple(tile_size, tile_size);
    return world.handles.layer(take(world.core.add_tile_layer({.name = read<std::string>(name, "name"),
                                                               .tile_size = read<Vec2>(size, "tile_size"),
                                                               .origin = read<Vec2>(origin, "origin"),
                                                               .columns = grid.columns,
                                                               .cells = grid.cells,
                                                               .tiles = read_tile_defs(tiles),
                                                               .layer = world.layers.bits(layer, "layer"),
                                                               .mask = world.layers.bits(mask, "mask")})));
}

auto add_level_at(WorldObject& world, LevelHolder& level, const Numbers& offset, const Layers& layer,
                  const Layers& mask, const Typed<"Mapping[str, Layers]">& layer_by_name) {
    LevelPlacement placement{read<Vec2>(offset, "offset"), world.layers.bits(layer, "layer"),
                             world.layers.bits(mask, "mask")};
    if (!layer_by_name.is_none()) {
        for (const auto& [name, bits] : read_mapping(layer_by_name, "layer_by_name")) {
            placement.layer_by_name[read<std::string>(name, "a layer's name")] =
                world.layers.bits(bits, "each of layer_by_name");
        }
    }
    return add_level(world, level, placement);
}

void remove_level(WorldObject& world, const Typed<"AddedLevel">& level) {
    if (!nb::hasattr(level, "_world")) {
        raise_wrong_type("level", "the AddedLevel that add_level() returned", level);
    }
    const LevelId id{read<std::uint32_t>(level.attr("id")[0], "level"),
                     read<std::uint32_t>(level.attr("id")[1], "level")};
    const std::vector<nb::object>& levels = world.handles.levels();
    const bool is_here = id.index < levels.size() && levels[id.index].is(level);
    take(world.core.remove_level(is_here ? id : LevelId{id.index, 2})); // No level has an even generation.
    world.handles.set_level(id.index, {});
    world.handles.sync();
}

auto levels_of(const WorldObject& world) {
    nb::typed<nb::list, Typed<"AddedLevel">> levels;
    for (const nb::object& added : std::vector(world.handles.levels())) {
        if (added) {
            levels.append(added);
        }
    }
    return levels;
}

std::optional<TileFlips> read_flips(nb::handle value) {
    if (value.is_none()) {
        return std::nullopt;
    }
    if (!nb::hasattr(value, "diagonal")) {
        raise_wrong_type("flips", "a TileFlips", value);
    }
    TileFlips flips;
    for_each_field<TileFlips>([&](auto field) { read(value.attr(field.name.data()), "flips", field(flips)); });
    return flips;
}

auto flips_at(const LayerObject& layer, const Numbers& cell) {
    return to_python(take(layer.world.core.tile_flips(layer.id, read<Cell>(cell, "cell"))));
}

void bind_tile_layer(nb::module_& module) {
    using Self = const LayerObject&;
    nb::class_<LayerObject>(module, "TileLayer", "A grid of tiles in a world.", collected<LayerObject>(),
                            nb::is_final())
        .def_prop_ro(
            "name", [](Self self) { return to_python(self.name.view()); }, "The name of its tiles in events.")
        .def(
            "set_tile",
            [](Self self, const Numbers& cell, const Typed<"int">& tile, const Typed<"TileFlips">& flips) {
                take(self.world.core.set_tile(self.id, read<Cell>(cell, "cell"), read_tile_id(tile, "tile"),
                                              read_flips(flips)));
            },
            "cell"_a, "tile"_a, "flips"_a = nb::none(),
            "Sets any (column, row), inside the first array or not. 0 empties it.\n\n"
            "Without `flips`, the tile that a level had there comes back as it was, and any other is not flipped.")
        .def("tile_flips", flips_at, "cell"_a, "How the tile at (column, row) lies in its cell.")
        .def(
            "tile",
            [](Self self, const Numbers& cell) {
                return take(self.world.core.tile(self.id, read<Cell>(cell, "cell")));
            },
            "cell"_a, "The id of the tile at (column, row), or 0.")
        .def(
            "cell_at",
            [](Self self, const Numbers& point) {
                return to_python(take(self.world.core.cell_at(self.id, read<Vec2>(point, "point"))));
            },
            "point"_a, "The cell that holds this point of the world.")
        .def("__repr__", [](Self self) {
            return nb::str("<TileLayer {!r}{}>").format(to_python(self.name.view()), self.exists() ? "" : ", removed");
        });
}

} // namespace

Typed<"AddedLevel"> add_level(WorldObject& world, LevelHolder& level, const LevelPlacement& placement) {
    const AddedLevel added = take(world.core.add_level(level.core, placement));
    world.handles.sync();
    const nb::object record = Reporter{world}(added, nb::find(level));
    world.handles.set_level(added.id.index, record);
    return record;
}

void bind_tiles(nb::module_& module, WorldClass& world) {
    bind_tile_layer(module);
    const TileLayerDef plain;
    world
        .def("add_tile_layer", add_tile_layer, "cells"_a, nb::kw_only(), "tile_size"_a = plain.tile_size.x,
             "origin"_a = nb::make_tuple(0, 0), "tiles"_a = nb::tuple(), "name"_a = "", "layer"_a = plain.layer,
             "mask"_a = plain.mask,
             "Adds rows of tile ids. 0 is empty, and an id that `tiles` does not define is a solid cell.")
        .def(
            "remove_tile_layer",
            [](WorldObject& self, const LayerObject& layer) {
                take(self.core.remove_tile_layer(layer.id));
                self.handles.note_changed_layers();
            },
            "layer"_a, "Removes the layer and all its tiles.")
        .def(
            "find_tile_layer",
            [](WorldObject& self, const Typed<"str">& name) {
                return self.handles.layer(take(self.core.find_tile_layer(read<std::string>(name, "name"))));
            },
            "name"_a, "The layer of this name, from a level or from add_tile_layer().")
        .def("add_level", add_level_at, "level"_a, "offset"_a = nb::make_tuple(0, 0), nb::kw_only(),
             "layer"_a = plain.layer, "mask"_a = plain.mask, "layer_by_name"_a = nb::none(),
             "Makes the level's colliders, and says which body each of its objects became.\n\n"
             "`layer_by_name` gives another `layer` to those on the level's layers of these names.")
        .def("remove_level", remove_level, "level"_a,
             "Removes the level's tile layers, and what is left of its bodies.")
        .def_prop_ro("levels", levels_of, "Those that it holds now.");
}

} // namespace solid2d::python
