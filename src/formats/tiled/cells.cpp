#include "formats/tiled/cells.hpp"

#include "formats/decompress.hpp"
#include "formats/json.hpp"
#include "formats/tiled/tilesets.hpp"

namespace solid2d::detail {
namespace {

constexpr std::size_t bytes_per_cell = 4;
/// A compressed layer with more cells is measured before it is stored, so that a bomb costs no memory.
constexpr std::int64_t most_cells_taken_on_trust = std::int64_t{1} << 24;

std::optional<std::string> decode_base64(std::string_view characters) {
    constexpr auto values = [] {
        constexpr std::string_view alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
        std::array<std::uint8_t, 256> table{};
        for (std::size_t i = 0; i < alphabet.size(); ++i) {
            table[static_cast<unsigned char>(alphabet[i])] = static_cast<std::uint8_t>(i + 1);
        }
        return table;
    }();
    std::string bytes;
    bytes.reserve(characters.size() / 4 * 3);
    std::uint32_t bits = 0;
    int bit_count = 0;
    for (const char character : characters) {
        const auto byte = static_cast<unsigned char>(character);
        if (values[byte] != 0) {
            bits = bits << 6 | (values[byte] - 1U);
            bit_count += 6;
        } else if (byte > ' ' && byte != '=') {
            return std::nullopt;
        }
        if (bit_count >= 8) {
            bit_count -= 8;
            bytes += static_cast<char>(bits >> bit_count);
        }
    }
    return bytes;
}

/// Reads one rectangle of cells: a whole layer, or a chunk of an infinite one.
class BlockReader {
public:
    BlockReader(CellWriter& writer, Cell corner, Cell size)
        : writer_(writer), corner_(corner), size_(size), next_(corner),
          expected_(std::int64_t{size.column} * size.row) {}

    /// Tells the writer what is wrong, if anything.
    void read(Node data, std::string_view encoding, std::string_view compression) {
        const Node list = data.is_xml() ? data["#cells"] : data;
        const Node characters = data.is_xml() ? data["#text"] : data;

        if (list.is_array()) {
            for (const Node gid : list) {
                add(key_of(gid));
            }
        } else if (encoding == "base64") {
            read_base64(characters.string_or(""), compression);
        } else if (encoding == "csv" || encoding.empty()) {
            read_csv(characters.string_or(""));
        } else {
            writer_.fail(bad_data("the encoding {q} is not csv or base64", encoding));
        }
        if (count_ != expected_) {
            wrong_count(format_text("{}", count_));
        }
    }

private:
    void wrong_count(std::string_view found) { writer_.wrong_count(size_.column, size_.row, found); }

    void add(std::uint32_t key) {
        if (count_++ >= expected_) {
            return;
        }
        if (key != 0) {
            writer_.set(next_, key);
        }
        if (++next_.column == corner_.column + size_.column) {
            next_ = {corner_.column, next_.row + 1};
        }
    }

    void add_bytes(std::string_view bytes) {
        for (std::size_t i = 0; i + bytes_per_cell <= bytes.size(); i += bytes_per_cell) {
            const auto byte = [&](std::size_t n) { return std::uint32_t{static_cast<unsigned char>(bytes[i + n])}; };
            add(byte(0) | byte(1) << 8 | byte(2) << 16 | byte(3) << 24);
        }
    }

    void read_csv(std::string_view rest) {
        while (!rest.empty()) {
            if (rest.front() == ',' || static_cast<unsigned char>(rest.front()) <= ' ') {
                rest.remove_prefix(1);
                continue;
            }
            const std::string_view word = rest;
            const std::int64_t gid = take_integer(rest).value_or(INT64_MAX);
            if (gid < INT32_MIN || gid > UINT32_MAX) {
                return writer_.fail(
                    bad_data("cell {}, {q}, is not a tile's gid", count_, word.substr(0, word.find_first_of(",\n"))));
            }
            add(static_cast<std::uint32_t>(gid));
        }
    }

    void read_base64(std::string_view characters, std::string_view compression) {
        const std::optional<std::string> bytes = decode_base64(characters);
        if (!bytes) {
            writer_.fail(bad_data("the data is not base64"));
        } else if (compression.empty()) {
            add_bytes(*bytes);
            if (bytes->size() % bytes_per_cell != 0) {
                wrong_count("part of one at its end");
            }
        } else if (compression == "zlib" || compression == "gzip" || compression == "zstd") {
            read_compressed(*bytes, compression);
        } else {
            writer_.fail(bad_data("the compression {q} is not zlib, gzip or zstd", compression));
        }
    }

    void read_compressed(std::string_view bytes, std::string_view compression) {
        const Compression method = compression == "zstd" ? Compression::zstd : Compression::zlib_or_gzip;
        const std::size_t wanted = static_cast<std::size_t>(expected_) * bytes_per_cell;
        std::optional<std::size_t> found = wanted;
        if (expected_ > most_cells_taken_on_trust) {
            found = decompress(method, bytes, wanted, [](std::string_view) {});
        }
        if (found == wanted) {
            found = decompress(method, bytes, wanted, [&](std::string_view piece) { add_bytes(piece); });
        }
        if (!found) {
            writer_.fail(bad_data("the {} data is damaged or cut off", compression));
        } else if (*found != wanted) {
            wrong_count(format_text(*found > wanted ? "more" : "{}", *found / bytes_per_cell));
        }
    }

    CellWriter& writer_;
    Cell corner_;
    Cell size_;
    Cell next_;
    std::int64_t expected_;
    std::int64_t count_ = 0;
};

Cell corner_of(Node node) {
    const auto index = [](Node value) {
        return static_cast<std::int32_t>(value.integer_or(0, -max_cell_index, max_cell_index));
    };
    return {index(node["x"]), index(node["y"])};
}

} // namespace

void read_cells(LoadContext& context, Node node, Node map, bool is_infinite, Layer& layer) {
    const Node format = node.is_xml() ? node["data"] : node;
    // Looked up once: in XML, the search for an absent attribute passes every chunk.
    const std::string_view encoding = format["encoding"].string_or("");
    const std::string_view compression = format["compression"].string_or("");
    const Cell layer_corner = corner_of(node);
    CellWriter writer{context.builder, layer};
    const auto read_block = [&](Node block, Node data, Cell corner) {
        const std::int64_t columns = (block["width"] ? block : map)["width"].integer(0, INT32_MAX);
        const std::int64_t rows = (block["height"] ? block : map)["height"].integer(0, INT32_MAX);
        if (!node.failed() && writer.reserve(columns, rows)) {
            const Cell size{static_cast<std::int32_t>(columns), static_cast<std::int32_t>(rows)};
            BlockReader{writer, corner, size}.read(data, encoding, compression);
            if (writer.failed()) {
                data.check(writer.finish());
            }
        }
    };
    const std::vector<Node> chunks = children_of(format, "chunks", "chunk");
    for (const Node chunk : chunks) {
        const Cell corner = corner_of(chunk);
        read_block(chunk, chunk.is_xml() ? chunk : chunk["data"],
                   {corner.column + layer_corner.column, corner.row + layer_corner.row});
    }
    const Node data = node["data"];
    const bool has_data = data.is_xml() ? data["#text"] || data["#cells"] : static_cast<bool>(data);
    if (chunks.empty() && (has_data || !is_infinite)) {
        read_block(node, data, layer_corner);
    }
    node.check(writer.finish());
}

} // namespace solid2d::detail
