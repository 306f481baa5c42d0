// Level, and the readers behind solid2d._files.
#include "module.hpp"

#include "formats/files.hpp"
#include "level/advice.hpp"
#include "level/model.hpp"

namespace solid2d::python {
namespace {

/// Its signed numbers are indices, which are None in place of -1.
auto sprite_record(const Sprite& sprite) {
    return record_of(sprite, []<class T>(const T& field) -> nb::object {
        if constexpr (std::is_same_v<T, std::int32_t>) {
            return to_python(field < 0 ? std::nullopt : std::optional(field));
        } else {
            return to_python(field);
        }
    });
}

template <class T> auto records_of(const Level& level, const std::vector<T>& items) {
    return list_of(items, [&](const T& item) { return to_python(item, floats_of(level)); });
}

Typed<"tuple[LevelObject, ...]"> objects_of(LevelHolder& level) {
    if (!level.objects) {
        level.objects = nb::tuple(records_of(level.core, level.core.objects()));
    }
    return level.objects;
}

auto sprites_of(const LevelHolder& level, const Numbers& view) {
    std::vector<Sprite> sprites;
    level.core.sprites(view.is_none() ? level.core.bounds() : read<Rect>(view, "view"), sprites);
    return list_of(sprites, sprite_record);
}

using Bytes = Typed<"bytes">;
using Files = Typed<"FileSource">;

std::string contents_of(nb::handle data) {
    if (PyObject_CheckBuffer(data.ptr()) == 0) {
        raise_wrong_type("a file's contents", "bytes", data);
    }
    const nb::bytes bytes(data);
    return {bytes.c_str(), bytes.size()};
}

Result<std::string> read_through(nb::handle reader, const std::string& path) {
    try {
        if (const nb::object data = reader(to_python(path)); !data.is_none()) {
            return contents_of(data);
        }
    } catch (const nb::python_error& error) {
        if (!error.matches(PyExc_FileNotFoundError) && !error.matches(PyExc_KeyError)) {
            throw;
        }
    }
    return Error{ErrorKind::missing_file, path + ": no such file"};
}

FileSource source_of(nb::handle files) {
    if (files.is_none()) {
        return {detail::read_file};
    }
    FileSource source{[reader = nb::getattr(files, "read")](const auto& path) { return read_through(reader, path); }};
    if (const nb::object list = files.attr("list"); !list.is_none()) {
        source.list = [list](const std::string& folder) {
            return read<std::vector<std::string>>(list(to_python(folder)), "what list() returns");
        };
    }
    if (const nb::object exists = files.attr("exists"); !exists.is_none()) {
        source.exists = [exists](const std::string& path) { return read<bool>(exists(to_python(path)), "exists"); };
    }
    return source;
}

/// Notes each answer of `source` in a LevelOrigin.
FileSource recorded(const FileSource& source, nb::handle origin) {
    FileSource recorder{[read = source.read, origin](const std::string& path) {
        Result<std::string> bytes = read(path);
        if (bytes) {
            origin.attr("files")[to_python(path)] = nb::bytes(bytes->data(), bytes->size());
        }
        return bytes;
    }};
    const auto noting = [origin](const char* answers, const auto& ask) {
        return [=](const std::string& path) {
            auto answer = ask(path);
            origin.attr(answers)[to_python(path)] = to_python(answer);
            return answer;
        };
    };
    if (source.list) {
        recorder.list = noting("folders", source.list);
    }
    if (source.exists) {
        recorder.exists = noting("images_found", source.exists);
    }
    return recorder;
}

/// Calls `load(path, data, files)`. `origin` may be null.
auto from_source(nb::handle path, nb::handle data, nb::handle files, nb::handle origin, const auto& load) {
    const std::string name = contents_of(path);
    const FileSource given = data.is_none() && files.is_none() ? detail::disk_files() : source_of(files);
    const std::string bytes = data.is_none() ? take(given.read(name)) : contents_of(data);
    if (origin) {
        origin.attr("data") = nb::bytes(bytes.data(), bytes.size());
    }
    return take(load(name, bytes, origin ? recorded(given, origin) : given));
}

LevelOptions read_level_options(nb::handle keywords) {
    LevelOptions options;
    read_keywords(nb::cast<nb::dict>(keywords), [&](const auto& field) {
        field("solid", options.solid);
        field("one_way", options.one_way);
        field("ladder", options.ladder);
        field("trigger", options.trigger);
        field("trigger_per_cell", options.trigger_per_cell);
        field("ignore", options.ignore);
        field("lift", options.lift);
        field("kinematic", options.kinematic);
        field("dynamic", options.dynamic);
        field("character", options.character);
        field("hazard", options.hazard);
        field("allow_unmatched", options.allow_unmatched);
        field("level", options.level);
        field("collision", options.collision);
        field("project", options.project);
        field("rules", options.rules);
    });
    return options;
}

Typed<"list[Level]"> levels_from(const Typed<"LevelOrigin">& origin, const Bytes& data, const Files& files) {
    const LevelOptions options = read_level_options(origin.attr("options"));
    const auto load = [&](const auto&... source) -> Result<std::vector<Level>> {
        if (read<bool>(origin.attr("has_several"), "has_several")) {
            return load_levels(source..., options);
        }
        return std::vector{take(load_level(source..., options))};
    };
    std::size_t index = 0;
    return list_of(from_source(origin.attr("path"), data, files, origin, load), [&](const Level& level) {
        return nb::cast(LevelHolder{.core = level, .origin = origin, .index = index++});
    });
}

Typed<"tuple[Any, ...]"> reduce_level(const LevelHolder& level) {
    if (!level.origin) {
        return nb::make_tuple(nb::type<LevelHolder>(), nb::tuple());
    }
    return nb::make_tuple(level.origin, nb::make_tuple(level.index));
}

Typed<"BodyDef"> character_from(const Bytes& path, const Bytes& data) {
    const std::string name = contents_of(path);
    return describe(take(data.is_none() ? load_character(name) : load_character(name, contents_of(data))));
}

Typed<"tuple[list[str], list[str]]"> scene_from(const Bytes& path, const Bytes& data, const Files& files) {
    nb::list lines;
    const FrameCallback keep = [&](std::string_view line) { lines.append(to_python(line)); };
    const auto warnings =
        from_source(path, data, files, {}, [&](const auto&... source) { return run_scene(source..., keep); });
    return nb::make_tuple(lines, to_python(warnings));
}

void bind_place_and_player(nb::class_<LevelHolder>& level) {
    using Self = const LevelHolder&;
    const auto runner_of = [](Self self) {
        return optional_of(self.core.runner(), [](const Runner& runner) { return Typed<"Runner">(nb::cast(runner)); });
    };
    level
        .def_prop_ro(
            "id", [](Self self) { return to_python(self.core.id()); }, "An LDtk level's iid; otherwise empty.")
        .def_prop_ro(
            "world", [](Self self) { return to_python(self.core.world()); },
            "The name of its world, in an LDtk project that has several.")
        .def_prop_ro(
            "depth", [](Self self) { return to_python(self.core.depth()); },
            "Its floor in an LDtk world. Levels at different depths may overlap.")
        .def_prop_ro(
            "advice", [](Self self) { return to_python(self.core.advice()); },
            "The rule that its first warning suggests, if any.")
        .def_prop_ro("runner", runner_of, "A copy of the player's controller, if the rules file gives one.")
        .def_prop_ro(
            "body", [](Self self) { return to_python(self.core.body()); },
            "The player's shape, if the rules file gives one.");
}

} // namespace

const FloatNames& floats_of(const Level& level) {
    static const FloatNames none;
    const auto& names = detail::LevelAccess::data(level).float_properties;
    return names ? *names : none;
}

void bind_levels(nb::module_& module) {
    using Self = const LevelHolder&;
    nb::class_<LevelHolder> level(module, "Level", "A level as its author saved it, in px. Level() is an empty one.",
                                  collected<LevelHolder>(), nb::is_final(), nb::is_weak_referenceable());
    bind_place_and_player(level);
    level.def(nb::init<>())
        .def_prop_ro(
            "name", [](Self self) { return to_python(self.core.name()); },
            "An LDtk level's identifier; otherwise its file's name, without the extension.")
        .def_prop_ro(
            "spawn", [](Self self) { return to_python(take(self.core.spawn())); },
            "Where the player's feet go. A ValueError if no object is named or classed as a spawn.")
        .def_prop_ro(
            "bounds", [](Self self) { return to_python(self.core.bounds()); }, "The rectangle around it.")
        .def_prop_ro(
            "tile_size", [](Self self) { return to_python(self.core.tile_size()); }, "The size of a cell's box.")
        .def_prop_ro(
            "properties", [](Self self) { return to_python(self.core.properties(), floats_of(self.core)); },
            "Those of the map itself.")
        .def_prop_ro("objects", objects_of, "Its objects or entities.")
        .def_prop_ro(
            "warnings", [](Self self) { return to_python(detail::warnings_in(detail::Terms::python, self.core)); },
            "What may be amiss in its files.")
        .def_prop_ro(
            "layers", [](Self self) { return records_of(self.core, self.core.layers()); },
            "From back to front, with groups flattened.")
        .def_prop_ro(
            "images", [](Self self) { return to_python(self.core.images()); }, "What its sprites show.")
        .def_prop_ro(
            "background_color", [](Self self) { return to_python(self.core.background_color()); },
            "0xRRGGBB, if the author chose one.")
        .def("sprites", sprites_of, "view"_a = nb::none(),
             "The visible art that reaches into `view`, or into the level's bounds, from back to front.")
        .def("__reduce__", reduce_level)
        .def("__copy__", [](Self self) { return Typed<"Level">(nb::find(self)); })
        .def("__deepcopy__", [](Self self, const Typed<"object">& /*memo*/) { return Typed<"Level">(nb::find(self)); })
        .def("__repr__", [](Self self) {
            return nb::str("<Level {!r}: layers={}, objects={}, bounds={}>")
                .format(to_python(self.core.name()), self.core.layers().size(), self.core.objects().size(),
                        to_python(self.core.bounds()));
        });
    module.def("load_levels", levels_from, "origin"_a, "data"_a.none(), "files"_a.none());
    module.def("load_character", character_from, "path"_a, "data"_a.none());
    module.def("run_scene", scene_from, "path"_a, "data"_a.none(), "files"_a.none());
}

} // namespace solid2d::python
