#include "formats/load_context.hpp"

#include "formats/files.hpp"
#include "formats/json.hpp"
#include "formats/xml.hpp"
#include "geometry/convex.hpp"
#include "level/tiles.hpp"

#include <algorithm>
#include <cmath>

namespace solid2d::detail {
namespace {

std::optional<Vec2> png_size(std::string_view bytes) {
    constexpr std::size_t width_at = 16;
    if (bytes.size() < width_at + 8 || !bytes.starts_with("\x89PNG")) {
        return std::nullopt;
    }
    const auto big_endian = [&](std::size_t start) {
        double value = 0;
        for (const char byte : bytes.substr(start, 4)) {
            value = value * 256 + static_cast<unsigned char>(byte);
        }
        return std::clamp(value, 1.0, max_pixels);
    };
    return Vec2{big_endian(width_at), big_endian(width_at + 4)};
}

Result<std::string> read_from(const FileSource& files, const std::string& path) {
    if (!files.read) {
        return Error{ErrorKind::missing_file, "no such file, since the FileSource has no `read`"};
    }
    return files.read(path);
}

bool has_something_in_it(const LevelData& level) {
    return !level.objects.empty() || std::ranges::any_of(level.layers, [](const Layer& layer) {
        return layer.cell_count > 0 && !layer.generated;
    });
}

} // namespace

std::optional<std::string> read_file_of(const Document& document, const FileSource& files) {
    Result<std::string> bytes = read_from(files, document.file_name());
    if (bytes) {
        return std::move(bytes).value();
    }
    // The document puts its name before the cause.
    Error error = bytes.error();
    if (const std::string name = format_text("{}: ", document.file_name()); error.message.starts_with(name)) {
        error.message.erase(0, name.size());
    }
    document.fail(error);
    return std::nullopt;
}

LoadContext::LoadContext(const FileSource& file_source, const LevelOptions& level_options)
    : files(file_source), options(level_options) {}

void LoadContext::parse(std::string_view bytes, Document& document) {
    bytes_read_ += bytes.size();
    builder.note_bytes_read(bytes.size());
    const char first = first_character(bytes);
    if (bytes_read_ > max_file_bytes) {
        document.fail("the level's files are larger than the limit of {} MiB", max_file_bytes >> 20);
    } else if (first == 0) {
        document.fail("the file is empty");
    } else if (first == '<') {
        parse_xml(bytes, document);
    } else if (first != '{' && first != '[') {
        document.fail("this is neither XML nor JSON, so it is not a Tiled, LDtk or tilemap-editor file");
    } else {
        parse_json(bytes, document, Document::Syntax::loose_json);
    }
}

bool LoadContext::has_the_wanted_level() {
    std::vector<std::shared_ptr<LevelData>>& read = builder.finished;
    if (wanted == WantedLevels::every) {
        return false;
    }
    const bool found = wanted == WantedLevels::one ? has_something_in_it(*read.back()) : read.back()->spawn.has_value();
    read.front() = found ? read.back() : read.front();
    read.resize(1);
    return found;
}

bool LoadContext::load_if_present(Document& document) {
    load(document);
    return !document.failed() || document.error().kind != ErrorKind::missing_file;
}

void LoadContext::load(Document& document) {
    if (const std::optional<std::string> bytes = read_file_of(document, files)) {
        parse(*bytes, document);
    }
}

std::vector<std::string> LoadContext::list(const std::string& folder) const {
    std::vector<std::string> names = files.list ? files.list(folder) : std::vector<std::string>{};
    std::erase_if(names, [](const std::string& name) { return name.starts_with("._"); });
    std::ranges::sort(names);
    return names;
}

std::int32_t LoadContext::add_image(const std::string& folder, std::string_view reference,
                                    std::optional<std::uint32_t> transparent_color) {
    const LevelImage image{resolve_path(folder, reference), transparent_color};
    const std::size_t known = builder.level.images.size();
    const std::int32_t index = builder.add_image(image);
    if (builder.level.images.size() > known && files.exists && !files.exists(image.path)) {
        warn("the image {} is missing", image.path);
    }
    return index;
}

std::optional<Vec2> LoadContext::measure_image(std::int32_t image) {
    if (image < 0) {
        return std::nullopt;
    }
    const auto index = static_cast<std::size_t>(image);
    image_sizes_.resize(std::max(image_sizes_.size(), index + 1));
    Vec2& size = image_sizes_[index];
    if (size.x == 0) {
        const std::string& path = builder.level.images[index].path;
        const Result<std::string> bytes = read_from(files, path);
        size = (bytes ? png_size(bytes.value()) : std::nullopt).value_or(Vec2{-1, -1});
        if (bytes && size.x < 0) {
            warn("the size of {} is not recorded, and can be read from a PNG file only", path);
        }
    }
    return size.x > 0 ? std::optional{size} : std::nullopt;
}

std::shared_ptr<Tileset> LoadContext::add_tileset(Node source) {
    if (builder.level.tilesets.size() >= max_tilesets) {
        source.fail("there are more tilesets than the limit of {}", max_tilesets);
    }
    auto tileset = std::make_shared<Tileset>();
    builder.level.tilesets.push_back(tileset);
    return tileset;
}

void LoadContext::set_property(Properties& properties, const std::string& name, const Property& value, Node source) {
    constexpr std::int64_t bytes_per_property = 100;
    if (source.check(builder.grow(bytes_per_property + std::ssize(name)))) {
        properties[name] = value;
    }
}

void LoadContext::set_property(Properties& properties, const std::string& name, Node value) {
    if (value.is_boolean()) {
        set_property(properties, name, value.boolean(), value);
    } else if (value.is_number()) {
        set_property(properties, name, value.number(), value);
    } else if (value.is_string()) {
        set_property(properties, name, value.text(), value);
    } else {
        std::size_t index = 0;
        for (const Node part : value) {
            set_property(
                properties,
                value.is_array() ? format_text("{}.{}", name, index++) : format_text("{}.{}", name, part.key()), part);
        }
    }
}

Properties LoadContext::properties_from(Node object) {
    Properties properties;
    for (const Node member : object) {
        set_property(properties, std::string{member.key()}, member);
    }
    return properties;
}

void LoadContext::declare_number(std::string_view property, bool is_float) {
    bool& always = is_always_float_.try_emplace(std::string{number_name(property)}, true).first->second;
    always = always && is_float;
}

NameSet LoadContext::float_properties() const {
    NameSet names;
    for (const auto& [name, is_float] : is_always_float_) {
        if (is_float) {
            names.insert(name);
        }
    }
    return names;
}

double pixels(Node node) {
    return node ? node.number(-max_pixels, max_pixels) : 0;
}

Vec2 pixels(Node owner, const char* x, const char* y) {
    return {pixels(owner[x]), pixels(owner[y])};
}

double opacity_of(Node node, double fallback) {
    return std::clamp(node.number_or(fallback), 0.0, 1.0);
}

Vec2 pixel_pair(Node node) {
    return {node.array().at(0).number(-max_pixels, max_pixels), node.at(1).number(-max_pixels, max_pixels)};
}

double tile_side(Node node) {
    return static_cast<double>(node.integer(1, max_tile_side));
}

std::optional<std::uint32_t> color_of(Node node) {
    std::string_view digits = node.is_string() ? node.string() : "";
    digits.remove_prefix(digits.starts_with('#') ? 1 : 0);
    std::uint32_t color = 0;
    for (const char digit : digits) {
        const std::size_t place = std::string_view("0123456789abcdef0123456789ABCDEF").find(digit);
        if (place == std::string_view::npos) {
            return std::nullopt;
        }
        color = color << 4 | static_cast<std::uint32_t>(place % 16);
    }
    if (digits.size() != 6 && digits.size() != 8) {
        return std::nullopt;
    }
    return digits.size() == 6 ? color | 0xFF000000 : color;
}

std::optional<std::uint32_t> rgb_of(Node node) {
    const auto color = color_of(node);
    return color ? std::optional{*color & 0xFFFFFF} : std::nullopt;
}

std::uint32_t tile_id_in_key(Node member, std::uint32_t highest) {
    const double id = parse_number(member.key()).value_or(-1);
    if (id < 0 || id > highest) {
        member.fail("the key must be a tile's number, from 0 to the limit of {}", highest);
        return 0;
    }
    return static_cast<std::uint32_t>(id);
}

void check_point_count(Node outline, std::size_t count) {
    if (count > max_outline_points) {
        outline.fail("the outline has more points than the limit of {}", max_outline_points);
    }
}

std::uint32_t columns_in(const Tileset& tileset, double image_width) {
    const double count = (image_width - tileset.margin + tileset.spacing) / (tileset.tile_size.x + tileset.spacing);
    return static_cast<std::uint32_t>(std::clamp(std::floor(count), 1.0, max_pixels));
}

ArtStamp image_stamp(const Layer& layer, std::int32_t image, Rect source, Rect destination) {
    const Affine place = Affine::scale({destination.width / source.width, destination.height / source.height});
    return {sprite_of({.image = image, .source = source, .place = place}, {destination.x, destination.y}, layer)};
}

} // namespace solid2d::detail
