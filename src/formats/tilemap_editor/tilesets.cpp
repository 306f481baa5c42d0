#include "formats/tilemap_editor/tilesets.hpp"

#include "formats/files.hpp"
#include "formats/json.hpp"
#include "formats/tilemap_editor/collision.hpp"
#include "level/words.hpp"

#include <algorithm>

namespace solid2d::detail {
namespace {

/// Between the ids of the last possible tileset and the flip bits.
constexpr std::uint32_t id_of_unowned_tiles = tile_id_mask;

} // namespace

EditorTilesets::EditorTilesets(LoadContext& context, Node root, const std::string& folder, Vec2 tile_size)
    : context_(context) {
    const Node resources = root["resources"];
    for (const Node node : resources.is_object() ? resources["tilesets"] : resources) {
        add_entry(node, folder, tile_size);
    }
    const Entry* named = context.options.collision.empty() ? nullptr : read_named_collision(root);
    bool found = named != nullptr;
    for (Entry& entry : entries_) {
        if (&entry != named && !root.failed()) {
            found = find_collision(entry, resources, folder, ".collision.json") || found;
            found =
                (entry.holds_objects && find_collision(entry, resources, folder, ".object_collision.json")) || found;
        }
    }
    if (!found && !entries_.empty()) {
        context.warn(
            "there is no collision/{}.collision.json beside the map or one folder up; name the file with --collision",
            stem_of(entries_.front().path));
    }
    const auto unowned = context.add_tileset(root);
    unowned->tile_size = tile_size;
    routing_->push_back({id_of_unowned_tiles, unowned});
}

void EditorTilesets::add_entry(Node node, const std::string& folder, Vec2 tile_size) {
    Entry entry{.path = resolve_path("", (node.is_string() ? node : node["path"]).string()),
                .holds_objects = node["type"].says("object"),
                .first_gid = node["firstgid"].integer_or(0, 0, INT32_MAX),
                .gid_count = node["tile_count"].integer_or(0, 0, INT32_MAX),
                .tileset = context_.add_tileset(node)};
    Tileset& tileset = *entry.tileset;
    tileset.name = stem_of(entry.path);
    tileset.tile_size = tile_size;
    tileset.image = context_.add_image(folder, entry.path);
    const std::optional<Vec2> image_size = context_.measure_image(tileset.image);
    tileset.columns = image_size ? columns_in(tileset, image_size->x) : 0;
    for (const Node properties : node["tile_properties"]) {
        tileset.tiles[tile_id_in_key(properties, ids_per_tileset - 1)].metadata.properties =
            context_.properties_from(properties);
    }
    // Its local id is past those of the variants, so no cell can be it.
    Tile& whole_picture = tileset.tiles[ids_per_tileset];
    whole_picture.metadata.properties = context_.properties_from(node["properties"]);
    entry.whole_picture = &whole_picture;
    routing_->push_back({static_cast<std::uint32_t>(entries_.size()) * ids_per_tileset + 1, entry.tileset});
    entries_.push_back(std::move(entry));
}

void EditorTilesets::use_collision(Entry& entry, Node collision) {
    if (collision["regions"]) {
        entry.tileset->tiles[ids_per_tileset].shapes = read_object_collision(collision);
    } else {
        read_tile_collision(context_, collision, *entry.tileset);
    }
}

bool EditorTilesets::find_collision(Entry& entry, Node source, const std::string& folder, const char* suffix) {
    for (const char* place : {"collision/", "../collision/"}) {
        Document document{resolve_path(folder, format_text("{}{}{}", place, entry.tileset->name, suffix))};
        if (context_.load_if_present(document)) {
            use_collision(entry, document.root());
            source.check(document.outcome());
            return true;
        }
    }
    return false;
}

EditorTilesets::Entry* EditorTilesets::read_named_collision(Node root) {
    Document document{context_.options.collision};
    context_.load(document);
    const Node collision = document.root();
    const std::string_view stated = collision["tileset_name"].string();
    Entry* owner = nullptr;
    Entry* last_of_its_kind = nullptr;
    int of_its_kind = 0;
    std::vector<std::string_view> names;
    for (Entry& entry : entries_) {
        const std::string name = folded(entry.tileset->name);
        if (name == folded(stated) || (owner == nullptr && name == folded(stem_of(stem_of(document.file_name()))))) {
            owner = &entry;
        }
        if (entry.holds_objects == static_cast<bool>(collision["regions"])) {
            last_of_its_kind = &entry;
            ++of_its_kind;
        }
        names.push_back(entry.tileset->name);
    }
    owner = owner == nullptr && of_its_kind == 1 ? last_of_its_kind : owner;
    if (owner != nullptr) {
        use_collision(*owner, collision);
    } else {
        collision["tileset_name"].fail(
            "no tileset of the map is called {q}. Set this, or the file's name, to one of {}", stated, listed(names));
    }
    root.check(document.outcome());
    return owner;
}

const EditorTilesets::Entry* EditorTilesets::owner_of(Node placed, const std::string& layer_name) const {
    const Node type = placed["ttype"];
    const bool by_path = type.is_string() && !parse_number(type.string());
    auto found = entries_.end();
    std::string named;
    if (by_path) {
        const std::string path = resolve_path("", type.string());
        found = std::ranges::find(entries_, path, &Entry::path);
        found = found != entries_.end() ? found : std::ranges::find_if(entries_, [&](const Entry& entry) {
            return file_name_of(entry.path) == file_name_of(path);
        });
        named = format_text("ttype {q}", path);
    } else if (!type && placed["gid"] && std::ranges::any_of(entries_, &Entry::gid_count)) {
        const std::int64_t gid = placed["gid"].integer(0, INT32_MAX);
        found = std::ranges::find_if(entries_, [&](const Entry& entry) {
            return gid >= entry.first_gid && gid < entry.first_gid + entry.gid_count;
        });
        named = format_text("gid {}", gid);
    } else {
        const std::int64_t index = type.integer_or(0, INT32_MIN, INT32_MAX);
        found =
            index >= 0 && index < std::ssize(entries_) ? entries_.begin() + static_cast<std::ptrdiff_t>(index) : found;
        named = format_text("ttype {}", index);
    }
    if (found == entries_.end()) {
        context_.warn("layer {q}: {} is none of the map's tilesets, so it has no art or shapes", layer_name, named);
        return nullptr;
    }
    return &*found;
}

std::uint32_t EditorTilesets::id_of(Node placed, const Entry* owner) const {
    if (owner == nullptr) {
        return id_of_unowned_tiles;
    }
    const std::uint32_t first_id = (*routing_)[static_cast<std::size_t>(owner - entries_.data())].first_id;
    if (placed["gid"] && (!placed["variant"] || (!placed["ttype"] && owner->gid_count > 0))) {
        const std::int64_t gid = placed["gid"].integer(owner->first_gid, owner->first_gid + ids_per_tileset - 1);
        return first_id + static_cast<std::uint32_t>(gid - owner->first_gid);
    }
    return first_id + static_cast<std::uint32_t>(placed["variant"].integer(0, ids_per_tileset - 1));
}

} // namespace solid2d::detail
