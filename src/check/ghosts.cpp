// Art that has a collider nearly everywhere else, and none here.
#include "check/checks.hpp"
#include "check/pockets.hpp"
#include "level/words.hpp"

namespace solid2d::detail::checker {
namespace {

constexpr std::size_t least_solid_places = 3;
/// Counting every layer, where a solid tile is more often used as decoration on purpose.
constexpr std::size_t least_solid_places_anywhere = 5;
/// Of a plain tile with no solid beside it, which is more often background that a wall happens to stand before.
constexpr std::size_t least_solid_places_if_apart = 20;
/// A patch of ghosts is one slip, so its tiles do not vouch for each other, as long as they are this outnumbered.
constexpr std::size_t solid_places_for_each_ghost = 3;

/// A bridge over water, or a door in a wall: what is drawn on top says that the way is open.
bool is_covered(const Art& art, const Picture& picture) {
    bool covered = false;
    art.for_each_at(picture.box.center(), [&](const Picture& other) {
        const Motif& motif = art.motif_of(other);
        covered = covered || (&other > &picture && other.box.holds(inset(picture.box, 0.25)) && motif.solid == 0);
    });
    return covered;
}

/// How a tile is used: on one layer, or on all.
struct Usage {
    std::size_t places = 0;
    std::size_t solid = 0;
    std::vector<const Picture*> free{};
    std::size_t least_solid = least_solid_places;
    /// Where colliders have a layer of their own, no layer of art is the wrong one, and another may be a backdrop.
    bool must_fill_a_hole = false;
};

struct Suspect {
    const Picture* picture = nullptr;
    std::size_t solid_places = 0;
};

bool fills_a_hole(const CheckContext& context, const Aabb& bounds) {
    const auto is_solid = [&](Vec2 offset) {
        return context.touches({bounds.center() + offset, bounds.center() + offset}, blocking_kinds);
    };
    const Vec2 reach = (bounds.size() + context.tile) / 2;
    return (is_solid({-reach.x, 0}) && is_solid({reach.x, 0})) || (is_solid({0, -reach.y}) && is_solid({0, reach.y}));
}

void add_suspects(const CheckContext& context, const Usage& usage, std::vector<Suspect>& suspects) {
    if (usage.solid < std::max(usage.least_solid, usage.free.size())) {
        return;
    }
    std::vector<Aabb> boxes(usage.free.size());
    std::ranges::transform(usage.free, boxes.begin(), &Picture::box);
    for (const Cluster& patch : clusters_of(boxes)) {
        const std::size_t size = patch.members.size();
        if ((!usage.must_fill_a_hole || fills_a_hole(context, patch.bounds)) &&
            20 * usage.solid >= 19 * (usage.places - size) && usage.solid >= solid_places_for_each_ghost * size) {
            for (const std::size_t member : patch.members) {
                suspects.push_back({usage.free[member], usage.solid});
            }
        }
    }
}

/// Whether it is real art with a collider of its own, and not a marker on a layer for collision.
bool is_solid_art(const CheckContext& context, const Picture& picture) {
    constexpr std::size_t most_markers = 3;
    const Layer& layer = context.data.layers[*picture.source.layer];
    return own_solid(context, picture) != nullptr && layer.about.opacity == 1 &&
           layer.palette.size() > most_markers + 1 && folded(layer.about.name).find("colli") == std::string::npos;
}

/// For each motif, whether it is moss, cracks or the like: mostly drawn with another tile that is the solid there.
std::vector<bool> find_trimmings(const CheckContext& context, const Art& art) {
    std::vector<std::size_t> borrowed(art.motifs.size());
    for (const Picture& picture : art.pictures) {
        bool borrows = false;
        if (picture.solid && art.motif_of(picture).free > 0) {
            art.for_each_at(picture.box.center(), [&](const Picture& other) {
                const bool is_beneath = &other < &picture && other.source.layer == picture.source.layer && other.solid;
                borrows = borrows || is_beneath || (&other != &picture && is_solid_art(context, other));
            });
        }
        borrowed[picture.motif] += borrows ? 1 : 0;
    }
    std::vector<bool> trimmings(art.motifs.size());
    for (std::size_t i = 0; i < trimmings.size(); ++i) {
        trimmings[i] = 2 * borrowed[i] > art.motifs[i].solid;
    }
    return trimmings;
}

/// Judged by its own layer, a tile that is also the backdrop elsewhere can be a ghost. Judged by all the layers, so can
/// one that was painted on the wrong one.
std::vector<Suspect> suspects_in(const CheckContext& context, const Art& art) {
    const std::vector<bool> trimmings = find_trimmings(context, art);
    std::vector<Usage> on_all_layers(art.motifs.size(),
                                     {.least_solid = least_solid_places_anywhere, .must_fill_a_hole = true});
    std::vector<Usage> on_its_layer(art.motifs.size());
    for (const Picture& picture : art.pictures) {
        if (trimmings[picture.motif]) {
            continue;
        }
        Usage& anywhere = on_all_layers[art.motif_of(picture).tile];
        anywhere.must_fill_a_hole = anywhere.must_fill_a_hole && !picture.has_own_collider;
        for (Usage* usage : {&anywhere, &on_its_layer[picture.motif]}) {
            ++usage->places;
            usage->solid += picture.solid ? 1 : 0;
            if (picture.free) {
                usage->free.push_back(&picture);
            }
        }
    }
    std::vector<Suspect> suspects;
    for (const std::vector<Usage>* usages : {&on_all_layers, &on_its_layer}) {
        std::ranges::for_each(*usages, [&](const Usage& usage) { add_suspects(context, usage, suspects); });
    }
    std::ranges::stable_sort(suspects, {}, &Suspect::picture);
    suspects.erase(std::ranges::unique(suspects, {}, &Suspect::picture).begin(), suspects.end());
    return suspects;
}

} // namespace

void find_ghosts(const CheckContext& context, const Art& art, std::vector<Finding>& out) {
    std::vector<Suspect> ghosts = suspects_in(context, art);
    Pockets pockets(context, art);
    std::erase_if(ghosts, [&](const Suspect& suspect) {
        const Picture& picture = *suspect.picture;
        const Aabb inner = without_rim(picture.box);
        const bool doubtful = !picture.is_prop && suspect.solid_places < least_solid_places_if_apart &&
                              !context.touches(inner.grown(context.tile * 0.5), blocking_kinds);
        return doubtful || context.touches(inner, all_kinds) || is_covered(art, picture) ||
               context.suppressions.accept(FindingKind::ghost, inner) || pockets.is_buried(picture);
    });
    std::vector<Aabb> boxes(ghosts.size());
    std::ranges::transform(ghosts, boxes.begin(), [&](const Suspect& ghost) {
        const Picture& picture = *ghost.picture;
        return picture.is_prop || !picture.source.cell
                   ? picture.box
                   : context.data.layers[*picture.source.layer].grid.box_of(*picture.source.cell);
    });
    for (const Cluster& cluster : clusters_of(boxes)) {
        const auto& [picture, solid_places] = ghosts[cluster.middle];
        const Motif& motif = art.motif_of(*picture);
        const std::size_t more = cluster.members.size() - 1;
        const std::string beside = more > 0 ? "; the same goes for " + counted(more, "tile") + " next to it" : "";
        out.push_back({FindingKind::ghost, Severity::error, picture->box.center(), picture->source,
                       format_text("tile {} has no collider here, and is solid in {}{}", motif.id,
                                   counted(solid_places, "other place"), beside),
                       2 * motif.solid < solid_places ? "move it to the layer on which it is solid, or erase it"
                                                      : "give it a collider, or erase the art"});
    }
}

} // namespace solid2d::detail::checker
