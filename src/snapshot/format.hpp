// The frame of a snapshot, which docs/snapshots.md describes: a header, and then sections.
#pragma once

#include "base/hasher.hpp"

#include <cstdint>
#include <span>
#include <string_view>

namespace solid2d::detail::stored {

/// Four letters, as they lie in the bytes.
consteval std::uint32_t tag(std::string_view letters) {
    std::uint32_t value = 0;
    for (std::size_t i = 4; i-- > 0;) {
        value = value << 8 | static_cast<std::uint8_t>(letters.at(i));
    }
    return value;
}

inline constexpr std::uint32_t magic = tag("S2DS");
inline constexpr std::uint32_t version = 2;

struct Header {
    std::uint32_t magic;
    std::uint32_t version;
    std::uint64_t size;     ///< Of the whole snapshot.
    std::uint64_t checksum; ///< Of all that follows the header.
};

/// Each is this tag, the length of its items in bytes (u32), and the items. They come in this order, and one with no
/// items is left out. So a new one may go anywhere.
enum class Section : std::uint32_t {
    settings = tag("WRLD"),
    level_generations = tag("LGEN"),
    layer_generations = tag("TGEN"),
    levels = tag("LEVL"),
    arrays = tag("ARRY"),
    tile_edits = tag("TILE"),
    slots = tag("SLOT"),
    free = tag("FREE"),
    bodies = tag("BODY"),
    extras = tag("XTRA"),
    runners = tag("RUNR"),
    overlap_dirty = tag("DIRT"),
    overlaps = tag("PAIR"),
    events = tag("EVNT"),
    collisions = tag("COLL"),
    departed_values = tag("GONE"),
    objects = tag("OBJS"),
};

[[nodiscard]] inline std::uint64_t checksum_of(std::span<const std::uint8_t> snapshot) {
    Hasher hasher;
    hasher.add(std::as_bytes(snapshot.subspan(sizeof(Header))));
    return hasher.value();
}

/// Writes the header of a snapshot, which must have room for one. A fuzzer that has changed a snapshot calls this, or
/// it would never get past the checksum.
inline void seal(std::span<std::uint8_t> snapshot, std::uint32_t of_version = version) {
    const Header header{magic, of_version, snapshot.size(), checksum_of(snapshot)};
    std::memcpy(snapshot.data(), &header, sizeof header);
}

} // namespace solid2d::detail::stored
