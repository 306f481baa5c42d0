// A frame of a replay as one line of JSON.
#include "scene/json_writer.hpp"
#include "scene/replay.hpp"

namespace solid2d::detail {

namespace {

std::string hexadecimal(std::uint64_t value) {
    std::string digits;
    for (int shift = 60; shift >= 0; shift -= 4) {
        digits += "0123456789abcdef"[(value >> shift) & 15];
    }
    return digits;
}

/// A tile goes by its layer's name, which the world has forgotten if the layer was removed.
void write_name(JsonWriter& json, const Frame& frame, const Collider& collider, const Name& known = {}) {
    if (collider.body) {
        json.value(frame.roster.name_of(collider.body));
    } else if (collider.tile_layer) {
        json.value(frame.world.name(collider).value_or(known).view());
    } else {
        json.raw("null");
    }
}

void write_cell(JsonWriter& json, const Collider& collider) {
    if (collider.tile_layer) {
        json.key("cell").list(std::array{collider.cell.column, collider.cell.row});
    }
}

void write_bodies(JsonWriter& json, const Frame& frame) {
    json.key("bodies").open('{');
    for (const Performer& performer : frame.roster.performers) {
        const BodyDef def = frame.world.describe(performer.id).value_or({});
        if (def.type == BodyType::static_) {
            continue;
        }
        json.key(performer.name).open('{');
        json.field("at", frame.world.position(performer.id).value());
        json.field("velocity", frame.world.velocity(performer.id).value());
        if (def.type == BodyType::kinematic || def.type == BodyType::trigger) {
            json.field("angle", def.angle);
        }
        const MoveFlags stepped = frame.world.step_flags(performer.id).value();
        json.field("on_ground", stepped.on_ground);
        for_each_field<MoveFlags>([&]<class Flag>(Flag flag) {
            constexpr bool of_any_move = is_one_of<Flag>({"hit_wall_x", "hit_wall_y", "hit_ceiling", "stuck"});
            if (!is_one_of<Flag>({"on_ground", "collided"}) && (of_any_move || performer.runner)) {
                json.field(Flag::name.data(), flag(performer.flags) || flag(stepped));
            }
        });
        if (performer.runner) {
            json.field("wall", performer.wall);
        }
        json.close('}');
    }
    json.close('}');
}

void write_collisions(JsonWriter& json, const Frame& frame) {
    std::vector<Collision> collisions;
    frame.world.collisions(collisions);
    json.key("collisions").open('[');
    for (const Collision& collision : collisions) {
        write_name(json.open('['), frame, collision.a);
        write_name(json, frame, collision.b);
        json.close(']');
    }
    json.close(']');
}

void write_events(JsonWriter& json, const Frame& frame) {
    json.key("events").open('[');
    for (const Event& event : frame.world.events()) {
        write_name(json.open('{').field("kind", event.kind).key("a"), frame, event.a);
        write_name(json.key("b"), frame, event.b, event.b_name);
        write_cell(json, event.b);
        if (event.kind == EventKind::enter) {
            json.field("point", event.point)
                .field("normal", event.normal)
                .field("time", event.time)
                .field("speed", event.speed);
        }
        json.close('}');
    }
    json.close(']');
}

void write_queries(JsonWriter& json, const Frame& frame) {
    const auto field_if_present = [&](const char* key, const auto& value) {
        if (value) {
            json.field(key, *value);
        }
    };
    json.key("queries").open('[');
    for (const std::vector<QueryHit>& hits : frame.queries) {
        json.open('[');
        for (const QueryHit& hit : hits) {
            write_name(json.open('{').key("name"), frame, hit.collider);
            write_cell(json, hit.collider);
            field_if_present("time", hit.time);
            field_if_present("point", hit.point);
            field_if_present("normal", hit.normal);
            field_if_present("depth", hit.depth);
            json.close('}');
        }
        json.close(']');
    }
    json.close(']');
}

void write_paths(JsonWriter& json, const Frame& frame) {
    json.key("paths").open('[');
    for (const Path& path : frame.paths) {
        json.open('{').field("reached", path.reached).field("out_of_budget", path.out_of_budget);
        json.field("length", path.length).key("points").list(path.points).close('}');
    }
    json.close(']');
}

} // namespace

std::string frame_line(const Frame& frame) {
    JsonWriter json;
    json.open('{').field("frame", frame.number).field("hash", hexadecimal(frame.world.hash()));
    write_bodies(json, frame);
    write_collisions(json, frame);
    write_events(json, frame);
    if (!frame.queries.empty()) {
        write_queries(json, frame);
    }
    if (!frame.paths.empty()) {
        write_paths(json, frame);
    }
    return json.close('}').text();
}

} // namespace solid2d::detail
