// Tiles that were never marked solid, in runs of tiles that were.
#include "base/errors.hpp"
#include "check/checks.hpp"
#include "level/statements.hpp"

#include <map>

namespace solid2d::detail::checker {
namespace {

constexpr int longest_gap = 16;

Cell step_from(Cell cell, Cell step, int times) {
    return {cell.column + step.column * times, cell.row + step.row * times};
}

/// Its author has said what it is, so it was not forgotten.
bool is_described(const LevelData& level, const PlacedTile& tile) {
    const Subject subject = subject_of(tile);
    return is_hazard(level, subject) || mentions(subject, {"door", "actor"}) ||
           Statements{subject}.name({Meaning::water, Meaning::actor, Meaning::spawn}) != nullptr;
}

class GapFinder {
public:
    GapFinder(const CheckContext& context, const Layer& layer) : context_(context), layer_(layer) {}

    [[nodiscard]] bool interrupts_a_run(Cell cell) const {
        return !is_described(context_.data, layer_.palette[palette_index_at(layer_, cell)]) && is_hole(cell) &&
               (interrupts(cell, {1, 0}) || interrupts(cell, {0, 1}));
    }

private:
    [[nodiscard]] bool is_solid(Cell cell) const { return context_.solid_in(layer_, cell) != nullptr; }

    [[nodiscard]] bool is_hole(Cell cell) const {
        return palette_index_at(layer_, cell) != 0 &&
               !context_.touches(without_rim(layer_.grid.box_of(cell)), all_kinds);
    }

    [[nodiscard]] int distance_to_end(Cell cell, Cell step, int sign) const {
        int distance = 1;
        while (distance < longest_gap && is_hole(step_from(cell, step, sign * distance))) {
            ++distance;
        }
        return distance;
    }

    /// Solid tiles lie at both ends, and the whole stretch has open space along one side: it reads as one surface.
    /// In thick ground one tile must go on from both ends, or they are the corners of a dip with decoration in it.
    [[nodiscard]] bool interrupts(Cell cell, Cell step) const {
        const int first = -distance_to_end(cell, step, -1);
        const int last = distance_to_end(cell, step, 1);
        if (!is_solid(step_from(cell, step, first)) || !is_solid(step_from(cell, step, last))) {
            return false;
        }
        const auto is_open = [&](int side) {
            for (int i = first; i <= last; ++i) {
                if (is_solid(step_from(step_from(cell, step, i), {step.row, step.column}, side))) {
                    return false;
                }
            }
            return true;
        };
        const auto tile_at = [&](int i) { return palette_index_at(layer_, step_from(cell, step, i)); };
        const bool same_ends = std::ranges::all_of(std::array{first - 1, last, last + 1},
                                                   [&](int i) { return tile_at(i) == tile_at(first); });
        return same_ends ? is_open(-1) || is_open(1) : is_open(-1) && is_open(1);
    }

    const CheckContext& context_;
    const Layer& layer_;
};

/// The places, by motif, of the tiles that are never solid and that interrupt a run wherever they are, or nearly.
std::map<std::uint32_t, std::vector<const Picture*>> holes_in(const CheckContext& context, const Art& art) {
    std::vector<std::size_t> solid_places(context.data.layers.size());
    for (const Motif& motif : art.motifs) {
        solid_places[motif.layer] += motif.places - motif.free;
    }
    std::map<std::uint32_t, std::vector<const Picture*>> holes;
    for (const Picture& picture : art.pictures) {
        const Motif& motif = art.motif_of(picture);
        const Layer& layer = context.data.layers[motif.layer];
        if (motif.solid == 0 && picture.source.cell && layer.colliders && layer.cells_are_art &&
            10 * static_cast<std::int64_t>(solid_places[motif.layer]) >= 3 * layer.cell_count &&
            GapFinder(context, layer).interrupts_a_run(*picture.source.cell)) {
            holes[picture.motif].push_back(&picture);
        }
    }
    std::erase_if(holes, [&](const auto& entry) { return 2 * entry.second.size() < art.motifs[entry.first].places; });
    return holes;
}

} // namespace

void find_gaps(const CheckContext& context, const Art& art, std::vector<Finding>& out) {
    std::vector<const Picture*> gaps;
    std::vector<Aabb> boxes;
    for (const auto& [motif, places] : holes_in(context, art)) {
        for (const Picture* picture : places) {
            const Aabb box = context.data.layers[*picture->source.layer].grid.box_of(*picture->source.cell);
            if (!context.suppressions.accept(FindingKind::gap, without_rim(box))) {
                gaps.push_back(picture);
                boxes.push_back(box);
            }
        }
    }
    for (const Cluster& cluster : clusters_of(boxes)) {
        const Picture& picture = *gaps[cluster.middle];
        out.push_back(
            {FindingKind::gap, Severity::warning, boxes[cluster.middle].center(), picture.source,
             format_text("tile {} is never solid, and interrupts a run of tiles that are", art.motif_of(picture).id),
             "mark it solid in its tileset, as its neighbours are"});
    }
}

} // namespace solid2d::detail::checker
