#include "level/builder.hpp"

#include "base/errors.hpp"
#include "level/object_geometry.hpp"
#include "level/spawn.hpp"
#include "level/tiles.hpp"

#include <algorithm>
#include <utility>

namespace solid2d::detail {
namespace {

constexpr std::int64_t bytes_per_point = 64;
constexpr std::int64_t bytes_per_entry = 128;

Error past_limit(const char* things, std::int64_t limit) {
    return bad_data("there are more {} than the limit of {}", things, limit);
}

std::int64_t weight_of_shapes(const Tile* tile) {
    std::int64_t weight = 0;
    for (std::size_t i = 0; tile != nullptr && i < tile->shapes.size(); ++i) {
        weight += weight_of(tile->shapes[i].geometry) + weight_of(tile->shapes[i].metadata);
    }
    return weight;
}

} // namespace

std::int64_t weight_of(const ObjectGeometry& geometry) {
    return bytes_per_entry + bytes_per_point * std::ssize(geometry.points);
}

std::int64_t weight_of(const std::vector<std::string>& names) {
    std::int64_t weight = 0;
    for (const std::string& name : names) {
        weight += bytes_per_entry + std::ssize(name);
    }
    return weight;
}

std::int64_t weight_of(const Metadata& metadata) {
    return std::ssize(metadata.name) + weight_of(metadata.classes) + weight_of(metadata.properties);
}

std::int64_t weight_of(const Properties& properties) {
    std::int64_t weight = 0;
    for (const auto& [name, value] : properties) {
        const auto* characters = std::get_if<std::string>(&value);
        weight += bytes_per_entry + std::ssize(name) + (characters != nullptr ? std::ssize(*characters) : 0);
    }
    return weight;
}

Result<> LevelBuilder::grow(std::int64_t bytes) {
    growth_left_ -= bytes;
    if (growth_left_ < 0) {
        return bad_data("repeated templates, classes and shapes or scattered cells grow past the limit of {} MiB plus "
                        "{} times the size of the files",
                        free_growth_bytes >> 20, growth_per_byte);
    }
    return {};
}

void LevelBuilder::note_other_level(Rect bounds) {
    const Rect own = level.bounds;
    if (bounds.width > 0 && bounds.x <= own.x + own.width && own.x <= bounds.x + bounds.width &&
        bounds.y <= own.y + own.height && own.y <= bounds.y + bounds.height) {
        level.neighbours.push_back(bounds);
    }
}

Result<> LevelBuilder::finish_level(std::string_view name) {
    std::int64_t weight = std::int64_t{sizeof(LevelData)} + std::ssize(level.tilesets) * bytes_per_point;
    for (const LevelImage& image : level.images) {
        weight += bytes_per_point + std::ssize(image.path);
    }
    for (const Metadata& definition : level.definitions) {
        weight += weight_of(definition);
    }
    weight += std::ssize(level.neighbours) * std::int64_t{sizeof(Rect)};
    level.name = name;
    level.spawn = find_spawn(level);
    finished.push_back(std::make_shared<LevelData>(std::move(level)));
    const LevelData& done = *finished.back();
    level = {};
    level.format = done.format;
    level.file_levels = done.file_levels;
    level.images = done.images;
    level.tilesets = done.tilesets;
    level.definitions = done.definitions;
    return grow(weight);
}

std::int32_t LevelBuilder::add_image(const LevelImage& image) {
    const auto [entry, is_new] = index_of_image_.try_emplace(image.path, level.images.size());
    if (is_new) {
        level.images.push_back(image);
    }
    return static_cast<std::int32_t>(entry->second);
}

Result<> LevelBuilder::add_layer(Layer&& layer) {
    if (level.layers.size() == max_layers) {
        return past_limit("layers", max_layers);
    }
    const std::int64_t weight = weight_of(layer.groups) + weight_of(layer.about.properties);
    level.layers.push_back(std::move(layer));
    return grow(weight);
}

Result<> LevelBuilder::add_object(LevelObject&& object, ObjectModel&& model) {
    if (level.objects.size() == max_objects) {
        return past_limit("objects", max_objects);
    }
    model.layer = level.layers.size() - 1;
    object.layer = level.layers.back().about.name;
    object.bounds = bounds_of(model.geometry, model.geometry.place);
    object.position = {object.bounds.x + object.bounds.width / 2, object.bounds.y + object.bounds.height};
    const std::int64_t weight = weight_of(object.properties) + weight_of(model.geometry) +
                                weight_of_shapes(model.tile) + weight_of(model.classes) + std::ssize(object.layer) +
                                std::ssize(object.name);
    level.objects.push_back(std::move(object));
    level.object_models.push_back(std::move(model));
    return grow(weight);
}

void LevelBuilder::add_object_art(const ArtStamp& stamp) {
    std::vector<ArtStamp>& stamps = level.layers.back().stamps;
    stamps.push_back(stamp);
    stamps.back().sprite.object = static_cast<std::int32_t>(level.objects.size() - 1);
}

void LevelBuilder::add_reference(std::string_view property, std::string_view id) {
    references_.push_back({level.objects.size(), std::string(property), std::string(id)});
}

void LevelBuilder::resolve_references(std::size_t first) {
    std::map<std::string, std::size_t> index_of_id;
    // Backwards, so that the first object with an id has it.
    for (std::size_t i = level.objects.size(); i > first && !references_.empty(); --i) {
        index_of_id[level.objects[i - 1].id] = i - 1;
    }
    for (const Reference& reference : references_) {
        const auto target = index_of_id.find(reference.id);
        if (target != index_of_id.end() && reference.object < level.objects.size()) {
            level.objects[reference.object].references[reference.property].push_back(target->second);
        }
    }
    references_.clear();
}

bool CellWriter::reserve(std::int64_t columns, std::int64_t rows) {
    const std::int64_t count = std::min(columns, max_layer_cells + 1) * std::min(rows, max_layer_cells + 1);
    cells_read_ += count;
    builder_.cells_read_ += count;
    if (cells_read_ > max_layer_cells) {
        fail(
            bad_data("{} x {} cells take the layer past the limit of {} (2^26) cells", columns, rows, max_layer_cells));
    } else if (builder_.cells_read_ > max_level_cells) {
        fail(past_limit("cells in all layers", max_level_cells));
    } else {
        grow(-count * std::int64_t{sizeof(std::uint16_t)});
    }
    return !failed();
}

void CellWriter::set(Cell cell, std::uint32_t key) {
    if ((key & tile_id_mask) == 0 || failed()) {
        return;
    }
    auto& recent = recent_keys_[key % recent_keys_.size()];
    if (recent.first != key) {
        std::uint16_t& index = index_of_key_[key];
        index = index != 0 ? index : add_to_palette(place_in_cell(layer_, key));
        recent = {key, index};
    }
    put(cell, recent.second);
}

void CellWriter::set(Cell cell, const PlacedTile& tile, const std::string& identity) {
    if (!failed()) {
        std::size_t& index = index_of_identity_[identity];
        index = index != 0 ? index : add_to_palette(tile);
        put(cell, static_cast<std::uint16_t>(index));
    }
}

std::uint16_t CellWriter::add_to_palette(const PlacedTile& tile) {
    if (layer_.palette.size() == max_palette_size) {
        fail(past_limit("different tiles on the layer", max_palette_size - 1));
        return 0;
    }
    const std::int64_t metadata = tile.tile != nullptr ? weight_of(tile.tile->metadata) : 0;
    grow(std::int64_t{sizeof(PlacedTile) + sizeof(TileType)} + metadata + weight_of_shapes(tile.tile));
    layer_.palette.push_back(tile);
    return static_cast<std::uint16_t>(layer_.palette.size() - 1);
}

void CellWriter::put(Cell cell, std::uint16_t index) {
    const Cell corner = CellChunk::corner_of(cell);
    if (std::min(cell.column, cell.row) < -max_cell_index || std::max(cell.column, cell.row) > max_cell_index) {
        fail(bad_data("a column or row is past the limit of +/-{}", max_cell_index));
        return;
    }
    if (recent_chunk_ == nullptr || recent_chunk_->corner != corner) {
        std::shared_ptr<CellChunk>& chunk = chunks_[{corner.row, corner.column}];
        if (!chunk) {
            chunk = std::make_shared<CellChunk>();
            chunk->corner = corner;
            grow(sizeof(CellChunk));
        }
        recent_chunk_ = chunk.get();
    }
    if (layer_.cell_count == 0) {
        layer_.first_cell = layer_.last_cell = cell;
    }
    layer_.first_cell = {std::min(layer_.first_cell.column, cell.column), std::min(layer_.first_cell.row, cell.row)};
    layer_.last_cell = {std::max(layer_.last_cell.column, cell.column), std::max(layer_.last_cell.row, cell.row)};
    std::uint16_t& held = recent_chunk_->palette_index[recent_chunk_->place_of(cell)];
    layer_.cell_count += held == 0 ? 1 : 0;
    held = index;
}

void CellWriter::grow(std::int64_t bytes) {
    if (const Result<> grown = builder_.grow(bytes); !grown) {
        fail(grown.error());
    }
}

void CellWriter::wrong_count(std::int64_t columns, std::int64_t rows, std::string_view found) {
    fail(bad_data("its size of {} x {} needs {} cells, but the data has {}", columns, rows, columns * rows, found));
}

void CellWriter::fail(const Error& error) {
    keep_first(outcome_, at(layer_in_words(layer_), error));
}

Result<> CellWriter::finish() {
    if (failed()) {
        return outcome_.error();
    }
    for (auto& entry : chunks_) {
        layer_.chunks.push_back(std::move(entry.second));
    }
    return {};
}

} // namespace solid2d::detail
