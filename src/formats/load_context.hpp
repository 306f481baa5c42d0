// What the readers of all formats share while one level is loaded.
#pragma once

#include "formats/document.hpp"
#include "level/builder.hpp"

#include <solid2d/load.hpp>

namespace solid2d::detail {

/// Of a project or a world, when the options name no level.
enum class WantedLevels : std::uint8_t {
    one,   ///< A project's first that has something in it, or all of a world as one.
    every, ///< Each on its own.
    first_with_a_spawn,
};

/// The bytes of the file that the document is named after. Otherwise the document has an error.
[[nodiscard]] std::optional<std::string> read_file_of(const Document& document, const FileSource& files);

class LoadContext {
public:
    LoadContext(const FileSource& file_source, const LevelOptions& level_options);

    const FileSource& files;
    const LevelOptions& options;
    WantedLevels wanted = WantedLevels::one;
    LevelBuilder builder;

    /// Call it after finishing each level that no option chose. Unless every level is wanted, it keeps only the one
    /// that is, or else the first.
    [[nodiscard]] bool has_the_wanted_level();

    /// Parses XML or JSON, whichever the bytes are.
    void parse(std::string_view bytes, Document& document);
    /// Reads and parses the file that the document is named after.
    void load(Document& document);
    /// The same, but a missing file is no error: it gives false.
    [[nodiscard]] bool load_if_present(Document& document);
    /// The sorted names in a folder, without the `._` files that macOS puts beside the real ones.
    [[nodiscard]] std::vector<std::string> list(const std::string& folder) const;

    /// The index of the image that `reference` leads to from `folder`, after a warning if its file is missing.
    [[nodiscard]] std::int32_t add_image(const std::string& folder, std::string_view reference,
                                         std::optional<std::uint32_t> transparent_color = {});
    /// From the header of a PNG file, for the formats that do not record it.
    [[nodiscard]] std::optional<Vec2> measure_image(std::int32_t image);
    /// A new tileset that the level keeps alive. Past the limit, it is an error of `source`.
    [[nodiscard]] std::shared_ptr<Tileset> add_tileset(Node source);

    /// Sets a property from any JSON value. Objects and arrays give "name.key" and "name.0".
    void set_property(Properties& properties, const std::string& name, Node value);
    /// Sets one, and records an error at `source` if that is past a limit.
    void set_property(Properties& properties, const std::string& name, const Property& value, Node source);
    /// The members of a JSON object.
    [[nodiscard]] Properties properties_from(Node object);

    /// Notes the type that a file declares for a number, for a language that tells 2 from 2.0.
    void declare_number(std::string_view property, bool is_float);
    [[nodiscard]] NameSet float_properties() const;

    template <class... Part> void warn(const char* pattern, const Part&... parts) {
        detail::warn(builder.level.warnings, format_text(pattern, parts...));
    }

private:
    std::map<std::string, bool, std::less<>> is_always_float_;
    std::size_t bytes_read_ = 0;
    std::vector<Vec2> image_sizes_; ///< Zero until an image is measured, and negative if it cannot be.
};

/// This bound only keeps arithmetic finite: colliders have a tighter one.
inline constexpr double max_pixels = 1e9;

/// A coordinate or size in px, 0 if absent.
[[nodiscard]] double pixels(Node node);
/// Two members of an object, each as pixels() reads it.
[[nodiscard]] Vec2 pixels(Node owner, const char* x, const char* y);
/// From 0 to 1.
[[nodiscard]] double opacity_of(Node node, double fallback = 1);
/// `[x, y]` in px.
[[nodiscard]] Vec2 pixel_pair(Node node);
/// A tile's width or height: a whole number of px from 1 up.
[[nodiscard]] double tile_side(Node node);
/// "#RRGGBB" or "#AARRGGBB", with or without the "#", as 0xAARRGGBB.
[[nodiscard]] std::optional<std::uint32_t> color_of(Node node);
[[nodiscard]] std::optional<std::uint32_t> rgb_of(Node node);
/// The number in a member's key, which older and simpler formats keep tiles under.
[[nodiscard]] std::uint32_t tile_id_in_key(Node member, std::uint32_t highest);
/// Records an error if an outline has more points than the limit.
void check_point_count(Node outline, std::size_t count);

/// How many tiles fit across an image of this width.
[[nodiscard]] std::uint32_t columns_in(const Tileset& tileset, double image_width);
/// The art of an image layer, or of an object that is not a tile.
[[nodiscard]] ArtStamp image_stamp(const Layer& layer, std::int32_t image, Rect source, Rect destination);

} // namespace solid2d::detail
