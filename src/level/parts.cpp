#include "level/parts.hpp"

#include "base/errors.hpp"
#include "level/object_geometry.hpp"

#include <algorithm>

namespace solid2d::detail {
namespace {

class PartCollector {
public:
    explicit PartCollector(const RuleMatch& whole) {
        result_.reason = whole.kind == ColliderKind::none ? whole.rule : "";
        result_.is_ignored = whole.kind == ColliderKind::none && whole.basis == RuleMatch::Basis::user;
    }

    void add(const RuleMatch& match, const ObjectGeometry& geometry, const Affine& outer) {
        result_.decided = result_.decided || match.basis != RuleMatch::Basis::none;
        if (match.kind == ColliderKind::none) {
            return;
        }
        const Shape shape = shape_of(geometry, outer);
        if (const Result<> valid = shape.validate(); !valid) {
            const Rect box = bounds_of(geometry, geometry.place.then(outer));
            if (std::max(box.width, box.height) < speck_size) {
                result_.lost_speck = true;
                result_.shapes_left_out.emplace_back("it has no size");
            } else {
                keep_first(result_.fault, bad_data("{}", valid.error().message));
            }
            return;
        }
        OfKind& of_kind = kinds_[static_cast<std::size_t>(match.kind)];
        if (of_kind.shapes.empty()) {
            of_kind.part = {match.kind, {}, match.one_way_direction, match.rule, match.trigger_per_cell};
        }
        of_kind.shapes.push_back(shape);
    }

    /// False if the tile has no shapes that are there for collision.
    bool add_shapes(const Rules& rules, const RuleMatch& of_tile, const Tile* tile, const Affine& outer) {
        bool found = false;
        for (const TileShape& shape : tile != nullptr ? std::span{tile->shapes} : std::span<const TileShape>{}) {
            if (const auto match = rules.judge_shape(of_tile, shape)) {
                add(*match, shape.geometry, outer);
                found = true;
                if (match->kind == ColliderKind::none && match->rule != result_.reason) {
                    result_.shapes_left_out.push_back(match->rule);
                }
            } else {
                result_.shapes_left_out.push_back(reason_to_skip(shape).value_or(""));
            }
        }
        return found;
    }

    Parts finish() {
        for (auto& [part, shapes] : kinds_) {
            if (!shapes.empty()) {
                part.shape = shapes.size() == 1 ? shapes.front() : Shape::compound(shapes);
                result_.parts.push_back(std::move(part));
            }
        }
        if (result_.parts.empty() && result_.reason.empty() && result_.decided) {
            result_.reason = "its shapes are left out";
        }
        return std::move(result_);
    }

private:
    struct OfKind {
        TilePart part;
        std::vector<Shape> shapes;
    };

    Parts result_;
    std::array<OfKind, static_cast<std::size_t>(ColliderKind::trigger) + 1> kinds_;
};

/// The box of a tile or an object, or the half of it that is under its slope.
ObjectGeometry area_of(Slope slope, Vec2 size, const Affine& place) {
    if (slope == Slope::none) {
        return {ObjectGeometry::Form::box, size, {}, place};
    }
    using Points = std::vector<Vec2>;
    return {ObjectGeometry::Form::polygon, size,
            slope == Slope::rising ? Points{{0, size.y}, {size.x, 0}, size} : Points{{0, 0}, size, {0, size.y}}, place};
}

bool fills_cell(const Shape& shape, Vec2 cell_size) {
    if (shape.bounds() != Rect{0, 0, cell_size.x, cell_size.y}) {
        return false;
    }
    const std::vector<Piece> pieces = shape.pieces();
    return pieces.size() == 1 && pieces[0].points.size() == 4 && std::ranges::all_of(pieces[0].points, [&](Vec2 p) {
               return (p.x == 0 || p.x == cell_size.x) && (p.y == 0 || p.y == cell_size.y);
           });
}

} // namespace

Parts parts_of_tile(const Rules& rules, const Candidate& thing, const PlacedTile& tile) {
    const RuleMatch match = rules.judge(thing);
    const Grid& grid = thing.layer.grid;
    const auto seen = thing.layer.evidence.slopes.find(tile.id());
    const Slope slope = seen != thing.layer.evidence.slopes.end() ? seen->second : slope_named(thing.said);
    PartCollector collector{match};
    if (!collector.add_shapes(rules, match, tile.tile, tile.place)) {
        const ObjectGeometry whole =
            grid.outline.empty() ? area_of(slope, tile.size(), tile.place)
                                 : ObjectGeometry{.form = ObjectGeometry::Form::polygon, .points = grid.outline};
        collector.add(match, whole, {});
    }
    Parts result = collector.finish();
    for (TilePart& part : result.parts) {
        // Whole cells take the world's fast path.
        if (grid.outline.empty() && fills_cell(*part.shape, grid.cell_size)) {
            part.shape.reset();
        }
    }
    return result;
}

Parts parts_of_object(const Rules& rules, const LevelData& level, std::size_t object) {
    const ObjectModel& model = level.object_models[object];
    if (!model.geometry.has_extent() && !model.role) {
        return {};
    }
    // A point that is to have a body gets a tile's box, standing on it.
    const Vec2 corner = level.objects[object].position - Vec2{level.tile_size.x / 2, level.tile_size.y};
    const ObjectGeometry tile_box = area_of(Slope::none, level.tile_size, Affine::shift(corner));
    const ObjectGeometry& geometry = model.geometry.has_extent() ? model.geometry : tile_box;
    const Candidate thing = candidate_of(level, object);
    RuleMatch match = rules.judge(thing);
    const bool is_ignored = match.basis == RuleMatch::Basis::user && match.kind == ColliderKind::none;
    if (model.role && !is_ignored && (match.kind == ColliderKind::none || model.role->type != BodyType::kinematic)) {
        match = {RuleMatch::Basis::user, ColliderKind::solid, model.role->rule};
    }
    const Slope slope = model.slope != Slope::none ? model.slope : slope_named(thing.said);
    const Affine from_position = Affine::shift(-level.objects[object].position);
    PartCollector collector{match};
    if (!collector.add_shapes(rules, match, model.tile, geometry.place.then(from_position))) {
        const bool is_box = geometry.form == ObjectGeometry::Form::box;
        collector.add(match, is_box ? area_of(slope, geometry.size, geometry.place) : geometry, from_position);
    }
    return collector.finish();
}

} // namespace solid2d::detail
