// What is where. Searches are const and keep no caches, so any number of threads may make them at once.
#pragma once

#include "space/obstacle.hpp"
#include "space/static_grid.hpp"
#include "space/tile_layer.hpp"

#include <memory>
#include <vector>

namespace solid2d::detail {

struct TileLayerSlot {
    std::shared_ptr<TileLayer> tiles; ///< A navigator's stage shares it.
    std::uint32_t generation = 0;     ///< Odd while the slot holds a layer.
    IdStamp stamp{};
};

class Space {
public:
    std::vector<Body> bodies;
    std::vector<Identity> identities; ///< By slot, as `bodies` is.
    Pool<BodyExtras> extras;
    std::vector<TileLayerSlot> tile_layers;
    IdStamps stamps;
    Direction up = Direction::up;
    Vec2 gravity; ///< For dynamic bodies.
    /// Of static and kinematic bodies.
    std::shared_ptr<ChangeLog> solid_changes = std::make_shared<ChangeLog>();
    /// Of triggers that have no parent.
    std::shared_ptr<ChangeLog> trigger_changes = std::make_shared<ChangeLog>();
    /// Which tile layers have been added, removed or edited. Each has a log of its own that says where.
    std::shared_ptr<ChangeLog> layer_changes = std::make_shared<ChangeLog>();

    // These say what the space has or has had, so that a game without it need not look.
    bool has_trigger_tiles = false;
    bool has_tile_surfaces = false;
    bool has_body_surfaces = false;
    bool has_tile_conveyors = false;
    bool has_zones = false;

    [[nodiscard]] SOLID2D_HOT bool contains(BodyId id) const {
        return id.index < identities.size() && identities[id.index].generation == id.generation &&
               (id.generation & 1) != 0 && stamps.accepts(identities[id.index].stamp, id.stamp);
    }
    [[nodiscard]] bool contains(TileLayerId id) const {
        return id.index < tile_layers.size() && tile_layers[id.index].generation == id.generation &&
               (id.generation & 1) != 0 && stamps.accepts(tile_layers[id.index].stamp, id.stamp);
    }
    [[nodiscard]] BodyId id_of(std::uint32_t slot) const {
        return {slot, identities[slot].generation, identities[slot].stamp.value};
    }
    [[nodiscard]] TileLayerId id_of_layer(std::uint32_t slot) const {
        return {slot, tile_layers[slot].generation, tile_layers[slot].stamp.value};
    }
    /// For a collider from a snapshot: gives its id the stamp that it has here, if it names something.
    void restamp(Collider& collider) const;
    [[nodiscard]] bool is_older(std::uint32_t slot, std::uint32_t than) const {
        return identities[slot].creation_order < identities[than].creation_order;
    }
    [[nodiscard]] const BodyExtras& extras_of(const Body& body) const {
        return body.extras == no_index ? no_extras_ : extras[body.extras];
    }
    /// BodyExtras::parent, without fetching those.
    [[nodiscard]] SOLID2D_HOT std::uint32_t parent_of(std::uint32_t slot) const {
        return slot < parents_.size() ? parents_[slot] : no_index;
    }
    [[nodiscard]] const TileLayer& tiles(std::uint32_t slot) const { return *tile_layers[slot].tiles; }
    /// As it is turned now.
    [[nodiscard]] Shape shape_of(const Body& body) const;

    /// Gives back memory that growing has left unused.
    void trim();

    /// For a pass over the bodies in order of slot: a processor's own look-ahead stops at the end of each page.
    SOLID2D_HOT void fetch_ahead_of(std::uint32_t slot, bool shape_too) const {
        const Body& ahead = bodies[smaller<std::size_t>(slot + 48, bodies.size() - 1)];
        prefetch(&ahead);
        if (shape_too) {
            prefetch(&ahead.shape);
        }
    }

    /// To be called when a slot's layer has been added, removed or edited.
    void note_layer(std::uint32_t slot);
    /// To be called when a body gets further along its rail or leaves it, which it can do without moving.
    void note_rail(std::uint32_t slot) { record_change(slot, std::nullopt); }
    /// Lets searches find the body. Unlist it before changing its type, shape or filter, and list it again after.
    void list(std::uint32_t slot);
    void unlist(std::uint32_t slot);
    SOLID2D_HOT void place(std::uint32_t slot, Vec2 position) {
        place(slot, position, bodies[slot].shape.bounds().min);
    }
    /// For a caller that knows the top left of the body's shape without fetching it.
    SOLID2D_HOT void place(std::uint32_t slot, Vec2 position, Vec2 corner) {
        Body& body = bodies[slot];
        if (!body.is_mover()) [[unlikely]] {
            return place_other(slot, position);
        }
        body.position = position;
        move_in_indexes(slot, position + corner);
    }

    /// For any group but the solids.
    [[nodiscard]] FilterBits bits(Group group) const { return index_.bits(static_cast<std::uint8_t>(group)); }
    [[nodiscard]] std::size_t listener_count() const { return listeners_.size(0); }
    /// Whether any body or tile layer on these layers could block a move.
    [[nodiscard]] bool has_blockers_on(std::uint32_t layers) const;
    /// The layers that some body's report_mask names.
    [[nodiscard]] std::uint32_t heard_layers() const { return listeners_.bits(0).mask; }

    [[nodiscard]] ColliderRef ref_of(std::uint32_t slot) const {
        const Body& body = bodies[slot];
        const bool one_way = body.kind == ColliderKind::one_way;
        return {slot, {}, false, body.kind, one_way ? extras[body.extras].one_way_direction.value_or(up) : up};
    }
    /// The obstacle's own ColliderRef, or for a run of cells that of the one at `point`.
    [[nodiscard]] SOLID2D_HOT ColliderRef ref_at(const Obstacle& obstacle, Vec2 point) const {
        ColliderRef ref = obstacle.ref;
        if (ref.is_run) {
            const TileLayer& layer = tiles(ref.owner);
            const double half = layer.grid().center.x;
            ref.cell.column =
                layer.column_at(smaller(larger(point.x, obstacle.bounds.min.x + half), obstacle.bounds.max.x - half));
            ref.is_run = false;
        }
        return ref;
    }
    [[nodiscard]] SOLID2D_HOT Collider collider_of(const ColliderRef& ref) const {
        if (ref.is_tile) {
            const TileLayerSlot& slot = tile_layers[ref.owner];
            return {{}, id_of_layer(ref.owner), ref.cell, slot.tiles->at(ref.cell).type.id, ref.kind, 0};
        }
        return {id_of(ref.owner), {}, {}, 0, ref.kind, identities[ref.owner].user_data};
    }

    /// Calls `visit(slot)` for each chosen body whose bounds the band's bounds meet, in no fixed order.
    void for_each_body(const SweptAabb& region, const CollisionFilter& filter, FunctionRef<std::uint32_t> visit) const;

    /// The same for the bodies whose report_mask has a bit of `layer`.
    void for_each_listener(const SweptAabb& region, std::uint32_t layer, FunctionRef<std::uint32_t> visit) const;

    /// Calls `visit(layer's slot, layer)` for each chosen tile layer that the band may meet.
    template <class Visit>
    SOLID2D_HOT void for_each_layer(const SweptAabb& region, const CollisionFilter& filter, Visit&& visit) const {
        NearLayers near;
        const bool only_near = tile_layers.size() > few_layers && find_layers(region, near);
        for (std::size_t i = 0, count = only_near ? near.size() : tile_layers.size(); i < count; ++i) {
            const auto slot = only_near ? near[i] : static_cast<std::uint32_t>(i);
            if (may_meet(tile_layers[slot], region.bounds(), filter)) {
                visit(slot, tiles(slot));
            }
        }
    }

    /// Calls `visit(obstacle)` for each piece of a body in the band.
    template <class Visit> void for_each_piece_of(std::uint32_t slot, const SweptAabb& region, Visit&& visit) const {
        visit_pieces(bodies[slot].shape, bodies[slot].position, ref_of(slot), region, visit);
    }

    /// Calls `visit(obstacle)` for each chosen piece in the band. Full cells come as runs.
    void for_each_obstacle(const SweptAabb& region, const CollisionFilter& filter, auto&& visit) const {
        for_each_layer(region, filter, [&](std::uint32_t slot, const TileLayer& layer) {
            if (filter.kinds.has(ColliderKind::solid)) {
                layer.for_each_run(region, [&](std::int32_t row, std::int32_t first, std::int32_t last) {
                    const Aabb box = layer.run_bounds(row, first, last);
                    visit(
                        Obstacle{box, {slot, {first, row}, true, ColliderKind::solid, up, true}, {}, Convex::of(box)});
                });
            }
            layer.for_each_shaped(region, [&](Cell cell, const PaletteEntry& entry) {
                for (const PartShape& part : entry.parts) {
                    if (filter.kinds.has(part.kind)) {
                        const ColliderRef ref{slot, cell, true, part.kind, part.one_way_direction.value_or(up)};
                        visit_pieces(part.shape, layer.grid().origin_of(cell), ref, region, visit);
                    }
                }
            });
        });
        if (may_have_bodies(filter)) {
            for_each_body(region, filter, [&](std::uint32_t slot) { for_each_piece_of(slot, region, visit); });
        }
    }

    [[nodiscard]] bool is_clear(const Aabb& area, const CollisionFilter& filter) const;
    /// True only if nothing chosen meets the area. False may also mean "cannot tell quickly".
    [[nodiscard]] SOLID2D_HOT bool surely_clear(const Aabb& area, const CollisionFilter& filter) const {
        return tiles_surely_clear(area, filter) && body_in(area, filter) == no_index;
    }

    /// The same, for when a search for bodies would only have to be made again.
    [[nodiscard]] SOLID2D_HOT bool has_only_empty_cells(const Aabb& area, const CollisionFilter& filter) const {
        return !may_have_bodies(filter) && tiles_surely_clear(area, filter);
    }

    /// What one look shows of the chosen tiles in the area.
    [[nodiscard]] SOLID2D_HOT TileProbe probe(const Aabb& area, const CollisionFilter& filter) const {
        if (tile_layers.size() != 1) {
            return tile_layers.empty() ? TileProbe{} : probe_layers(area, filter);
        }
        return may_meet(tile_layers[0], area, filter) ? tiles(0).probe(area) : TileProbe{};
    }

    [[nodiscard]] SOLID2D_HOT bool tiles_surely_clear(const Aabb& area, const CollisionFilter& filter) const {
        if (tile_layers.size() != 1) {
            return tile_layers.empty() || layers_surely_clear(area, filter);
        }
        return !may_meet(tile_layers[0], area, filter) || tiles(0).surely_clear(area);
    }

    static constexpr std::uint32_t several = no_index - 1;
    /// The slot of the one chosen body that has a piece in the area, or else no_index or `several`.
    [[nodiscard]] SOLID2D_HOT std::uint32_t body_in(const Aabb& area, const CollisionFilter& filter) const {
        return may_have_bodies(filter) ? find_body_in(area, filter) : no_index;
    }

    /// False only if there is no such body anywhere.
    [[nodiscard]] SOLID2D_HOT bool may_have_bodies(const CollisionFilter& filter) const {
        return filter.may_accept(body_bits_) && filter.groups.meets(groups_in_use_);
    }

private:
    /// Up to this many layers, looking at each is quicker than searching for them.
    static constexpr std::size_t few_layers = 8;
    using NearLayers = SmallList<std::uint32_t, 32>;

    /// For a body that is about to go to `position`, or to change where it is. Without one, no area changes.
    void record_change(std::uint32_t slot, std::optional<Vec2> position);
    void count_blocker(const Body& body, int change);
    /// For a body that is no mover.
    void place_other(std::uint32_t slot, Vec2 position);
    SOLID2D_HOT void move_in_indexes(std::uint32_t slot, Vec2 top_left) {
        index_.move(slot, top_left);
        if (bodies[slot].report_mask != 0) {
            listeners_.move(slot, top_left);
        }
    }

    // By value, so that a caller that has no need of them can keep its own in registers.
    /// False if they are too many.
    [[nodiscard]] bool find_layers(SweptAabb region, NearLayers& near) const;
    [[nodiscard]] TileProbe probe_layers(Aabb area, CollisionFilter filter) const;
    [[nodiscard]] bool layers_surely_clear(Aabb area, CollisionFilter filter) const;
    [[nodiscard]] std::uint32_t find_body_in(Aabb area, CollisionFilter filter) const;

    [[nodiscard]] SOLID2D_HOT static bool may_meet(const TileLayerSlot& slot, const Aabb& area,
                                                   const CollisionFilter& filter) {
        const TileLayer* layer = slot.tiles.get();
        return layer != nullptr && filter.tiles && filter.accepts({layer->layer(), layer->mask()}) &&
               layer->bounds().meets(area);
    }

    static void visit_pieces(const Convex& shape, Vec2 position, const ColliderRef& ref, const SweptAabb& region,
                             auto&& visit) {
        const Aabb area = region.bounds();
        for_each_piece(shape, area.moved(-position), [&](const Convex& piece) {
            if (const Aabb bounds = piece.bounds().moved(position); bounds.meets(area)) {
                visit(Obstacle{bounds, ref, position, piece});
            }
        });
    }

    FilterBits body_bits_;
    EnumSet<Group> groups_in_use_;
    BroadPhase index_;
    StaticGrid statics_; ///< The bodies that suit it, which `index_` does not list.
    BroadPhase layer_index_;
    std::vector<Aabb> listed_layers_;    ///< The bounds that it has for each.
    std::vector<std::uint32_t> parents_; ///< As far as the last child.
    BroadPhase listeners_;               ///< Bodies with a report_mask, listed again with that as their mask.
    std::array<std::uint32_t, 32> blockers_by_layer_{}; ///< How many listed bodies that block have each bit.
    BodyExtras no_extras_;
};

} // namespace solid2d::detail
