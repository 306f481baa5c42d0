// The `resources` of a tilemap-editor map, with the shapes of their collision files.
#pragma once

#include "formats/load_context.hpp"

namespace solid2d::detail {

class EditorTilesets {
public:
    struct Entry {
        std::string path{};
        bool holds_objects = false;
        std::int64_t first_gid = 0;
        std::int64_t gid_count = 0;

        std::shared_ptr<Tileset> tileset{};
        const Tile* whole_picture = nullptr; ///< What an object made of this image has for shapes and properties.
    };

    EditorTilesets(LoadContext& context, Node root, const std::string& folder, Vec2 tile_size);

    /// The tileset that a tile or object names by its `ttype`, or by its `gid`. Null, after a warning, if none.
    [[nodiscard]] const Entry* owner_of(Node placed, const std::string& layer_name) const;
    /// Without flips. Each tileset has ids of its own, so scenery never shares one with a solid.
    [[nodiscard]] std::uint32_t id_of(Node placed, const Entry* owner) const;
    [[nodiscard]] const std::shared_ptr<TileRouting>& routing() const { return routing_; }

private:
    void add_entry(Node node, const std::string& folder, Vec2 tile_size);
    [[nodiscard]] bool find_collision(Entry& entry, Node source, const std::string& folder, const char* suffix);
    void use_collision(Entry& entry, Node collision);
    [[nodiscard]] Entry* read_named_collision(Node root);

    LoadContext& context_;
    std::vector<Entry> entries_;
    std::shared_ptr<TileRouting> routing_ = std::make_shared<TileRouting>();
};

} // namespace solid2d::detail
