// Art that has a collider nearly everywhere else, and none here.
#include "check/checks.hpp"
#include "level/words.hpp"

namespace solid2d::detail::checker {
namespace {

constexpr std::size_t least_solid_places = 5;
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

/// `free` are all the places of one motif that have no collider.
void add_ghosts(const Motif& motif, const std::vector<const Picture*>& free, std::vector<const Picture*>& ghosts) {
    std::vector<Aabb> boxes(free.size());
    std::ranges::transform(free, boxes.begin(), &Picture::box);
    for (const Cluster& patch : clusters_of(boxes)) {
        const std::size_t size = patch.members.size();
        if (20 * motif.solid >= 19 * (motif.places - size) && motif.solid >= solid_places_for_each_ghost * size) {
            for (const std::size_t member : patch.members) {
                ghosts.push_back(free[member]);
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

std::vector<const Picture*> suspects(const CheckContext& context, const Art& art) {
    const std::vector<bool> trimmings = find_trimmings(context, art);
    std::vector<std::vector<const Picture*>> free_places(art.motifs.size());
    for (const Picture& picture : art.pictures) {
        const Motif& motif = art.motif_of(picture);
        if (picture.free && !trimmings[picture.motif] && motif.solid >= std::max(least_solid_places, motif.free)) {
            free_places[picture.motif].push_back(&picture);
        }
    }
    std::vector<const Picture*> ghosts;
    for (std::size_t i = 0; i < art.motifs.size(); ++i) {
        add_ghosts(art.motifs[i], free_places[i], ghosts);
    }
    std::ranges::sort(ghosts);
    return ghosts;
}

} // namespace

void find_ghosts(const CheckContext& context, const Art& art, std::vector<Finding>& out) {
    std::vector<const Picture*> ghosts = suspects(context, art);
    std::erase_if(ghosts, [&](const Picture* picture) {
        const Aabb inner = without_rim(picture->box);
        const bool doubtful = !picture->is_prop && art.motif_of(*picture).solid < least_solid_places_if_apart &&
                              !context.touches(inner.grown(context.tile * 0.5), blocking_kinds);
        return doubtful || context.touches(inner, all_kinds) || is_covered(art, *picture) ||
               context.suppressions.accept(Fault::ghost, inner);
    });
    std::vector<Aabb> boxes(ghosts.size());
    std::ranges::transform(ghosts, boxes.begin(), [&](const Picture* picture) {
        return picture->is_prop || !picture->source.cell
                   ? picture->box
                   : cell_box(context.data.layers[*picture->source.layer], *picture->source.cell);
    });
    for (const Cluster& cluster : clusters_of(boxes)) {
        const Picture& picture = *ghosts[cluster.middle];
        const Motif& motif = art.motif_of(picture);
        const std::size_t more = cluster.members.size() - 1;
        out.push_back({Fault::ghost, true, picture.box.center(), picture.source,
                       "tile " + std::to_string(motif.id) + " has no collider here, and is solid in " +
                           counted(motif.solid, "other place") +
                           (more > 0 ? "; the same goes for " + counted(more, "tile") + " next to it" : ""),
                       "give it a collider, or erase the art"});
    }
}

} // namespace solid2d::detail::checker
