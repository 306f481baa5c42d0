// Fills a LevelData for a reader, and holds it to the limits. Its errors give the cause; the reader adds the place.
#pragma once

#include "level/limits.hpp"
#include "level/model.hpp"

#include <array>
#include <map>

namespace solid2d::detail {

class LevelBuilder {
public:
    LevelData level;                                  ///< The one being read.
    std::vector<std::shared_ptr<LevelData>> finished; ///< Those before it.

    /// Adds another level of the same world to the neighbours of this one, if their bounds touch.
    void note_other_level(Rect bounds);
    /// Starts another level, with the images, tilesets and definitions that the files have given so far.
    [[nodiscard]] Result<> finish_level(std::string_view name);

    void note_bytes_read(std::size_t count) { growth_left_ += static_cast<std::int64_t>(count) * growth_per_byte; }
    /// Asks for memory that no bytes of the file stand for.
    [[nodiscard]] Result<> grow(std::int64_t bytes);

    /// The same image always has the same index.
    [[nodiscard]] std::int32_t add_image(const LevelImage& image);
    [[nodiscard]] Result<> add_layer(Layer&& layer);
    /// Sets the object's layer name, bounds and position from its model, whose layer is the one added last.
    [[nodiscard]] Result<> add_object(LevelObject&& object, ObjectModel&& model);
    /// Adds the art of the object added last.
    void add_object_art(const ArtStamp& stamp);

    /// Notes that a property of the object to be added next holds the id of an object.
    void add_reference(std::string_view property, std::string_view id);
    /// Turns those ids into indices, among the objects from `first` on.
    void resolve_references(std::size_t first);

private:
    friend class CellWriter;
    struct Reference {
        std::size_t object = 0;
        std::string property;
        std::string id;
    };

    std::int64_t growth_left_ = free_growth_bytes;
    std::int64_t cells_read_ = 0;
    std::map<std::string, std::size_t> index_of_image_;
    std::vector<Reference> references_;
};

/// About how many bytes a copy takes.
[[nodiscard]] std::int64_t weight_of(const Properties& properties);
[[nodiscard]] std::int64_t weight_of(const std::vector<std::string>& names);
[[nodiscard]] std::int64_t weight_of(const Metadata& metadata);
[[nodiscard]] std::int64_t weight_of(const ObjectGeometry& geometry);

/// Fills the cells of a layer that has its grid and routing. After an error it does nothing, and finish() reports it.
class CellWriter {
public:
    CellWriter(LevelBuilder& builder, Layer& layer) : builder_(builder), layer_(layer) {}

    /// Announces cells that are about to be read, empty ones included. False if they are past a limit.
    [[nodiscard]] bool reserve(std::int64_t columns, std::int64_t rows);
    /// A key with no id is an empty cell.
    void set(Cell cell, std::uint32_t key);
    /// For a tile that its key does not fully describe. Tiles with the same `identity` must be the same.
    void set(Cell cell, const PlacedTile& tile, const std::string& identity);
    [[nodiscard]] bool failed() const { return !outcome_.ok(); }
    /// For a reader that finds another number of cells than it reserved.
    void wrong_count(std::int64_t columns, std::int64_t rows, std::string_view found);
    /// The first error is that of finish(), with the layer's name before it.
    void fail(const Error& error);
    [[nodiscard]] Result<> finish();

private:
    std::uint16_t add_to_palette(const PlacedTile& tile);
    void put(Cell cell, std::uint16_t index);
    void grow(std::int64_t bytes);

    LevelBuilder& builder_;
    Layer& layer_;
    std::int64_t cells_read_ = 0;
    std::map<std::uint32_t, std::uint16_t> index_of_key_;
    std::map<std::string, std::size_t> index_of_identity_;
    std::array<std::pair<std::uint32_t, std::uint16_t>, 512> recent_keys_{};
    std::map<std::pair<std::int32_t, std::int32_t>, std::shared_ptr<CellChunk>> chunks_; ///< By row and column.
    CellChunk* recent_chunk_ = nullptr;
    Outcome outcome_;
};

} // namespace solid2d::detail
