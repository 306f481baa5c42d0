#include "store/level_digest.hpp"

#include "geometry/shape_codec.hpp"
#include "store/stored_settings.hpp"

namespace solid2d::detail {

// All that bears on how a level's colliders behave. Add at the end, as in snapshot/stored_fields.hpp: a level that does
// not use a new setting then keeps its digest. The wording of a rule does not count.

template <> struct Stored<TilePart> {
    static void fields(auto& field) {
        field(&TilePart::kind, any_number);
        field(&TilePart::shape);
        field(&TilePart::one_way_direction, any_number);
        field(&TilePart::trigger_per_cell);
    }
};

template <> struct Stored<ObjectCollider> {
    static void fields(auto& field) {
        field(&ObjectCollider::kind, any_number);
        field(&ObjectCollider::one_way_direction, any_number);
        field(&ObjectCollider::type, any_number);
        field(&ObjectCollider::path);
        field(&ObjectCollider::first_wait, any_number);
        field(&ObjectCollider::angular_velocity, any_number);
    }
};

namespace {

class ContentHasher {
public:
    template <class... T> void add(const T&... values) {
        out_.rewind(0);
        (out_.write(values), ...);
        hasher.add(std::as_bytes(std::span(bytes_).first(out_.position())));
    }

    /// All but where its tiles lie.
    void add_palette(const TileLayerColliders& layer) {
        add(layer.name);
        std::map<std::string_view, std::uint32_t> first_with_rule;
        for (const TileType& type : layer.palette) {
            hasher.add(type.key);
            if (type.surface != Surface{} || type.zone) {
                add(type.surface.grip, type.surface.spring, type.surface.velocity, type.zone);
            }
            for (const TilePart& part : type.parts) {
                // Triggers with one rule are one trigger.
                const bool grouped = part.kind == ColliderKind::trigger && !part.rule.empty();
                add(part, grouped ? first_with_rule.emplace(part.rule, type.key).first->second : 0);
            }
        }
    }

    Hasher hasher;

private:
    std::vector<std::uint8_t> bytes_;
    RecordWriter out_{bytes_};
};

} // namespace

std::uint64_t digest_of(const Level& level) {
    ContentHasher content;
    for (const TileLayerColliders& layer : colliders_of(level).tile_layers) {
        content.hasher.add(fingerprint_of(layer, layer.grid));
        content.add_palette(layer);
    }
    for (const ObjectCollider& collider : colliders_of(level).objects) {
        const LevelObject& object = level.objects()[collider.object];
        content.add(collider, collider.shape, object.position, object.id, body_name_of(object), object.layer);
        if (const BodyDef* def = collider.settings.get()) {
            content.add(def->restitution, def->friction, def->drag, def->mass, def->carries, def->grip, def->spring,
                        def->surface_velocity, def->zone);
        }
    }
    return content.hasher.value();
}

std::uint64_t digest_of_object_ids(const Level& level) {
    ContentHasher content;
    for (const ObjectCollider& collider : colliders_of(level).objects) {
        const LevelObject& object = level.objects()[collider.object];
        content.add(object.id.empty() ? body_name_of(object) : object.id);
    }
    return content.hasher.value();
}

std::uint64_t digest_of(const TileLayer& layer, const TileLayerColliders& source) {
    ContentHasher content;
    content.hasher.add(layer.fingerprint());
    content.add_palette(source);
    return content.hasher.value();
}

std::uint32_t birth_of(std::uint64_t digest, std::uint64_t part) {
    Hasher hasher;
    hasher.add(digest);
    hasher.add(part);
    return static_cast<std::uint32_t>(hasher.value());
}

} // namespace solid2d::detail
