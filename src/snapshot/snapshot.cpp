#include "base/records.hpp"
#include "snapshot/format.hpp"
#include "snapshot/stages.hpp"

namespace solid2d::detail {
namespace {

/// Returns the version.
Result<std::uint32_t> check_header(std::span<const std::uint8_t> bytes) {
    RecordReader in(bytes);
    const auto header = in.read_raw<stored::Header>();
    if (in.failed()) {
        return bad_data("snapshot is cut off: it has only {} bytes", bytes.size());
    }
    if (header.magic != stored::magic) {
        return bad_data("snapshot does not start with S2DS: these bytes are not a snapshot");
    }
    if (header.version < 1 || header.version > stored::version) {
        return bad_data("snapshot has format version {}, and this library reads only up to {}: it is from a newer "
                        "version, or corrupted",
                        header.version, stored::version);
    }
    if (header.size != bytes.size()) {
        return bad_data("snapshot is {}: it has {} bytes, and should have {}",
                        header.size > bytes.size() ? "cut off" : "corrupted", bytes.size(), header.size);
    }
    if (header.checksum != stored::checksum_of(bytes)) {
        return bad_data("snapshot is corrupted: its checksum is wrong");
    }
    return header.version;
}

} // namespace

Error impossible_world() {
    return bad_data("snapshot is corrupted: it describes no possible world");
}

Result<> prepare_restore(const StateOwners& world, std::span<const std::uint8_t> bytes, const RestoreOptions& options,
                         SavedWorld& saved) {
    const Result<std::uint32_t> version = check_header(bytes);
    if (!version) {
        return version.error();
    }
    saved.lost_bodies.clear();
    saved.lost_layers.clear();
    saved.unmatched.clear();
    bytes = bytes.subspan(sizeof(stored::Header));
    Result<> outcome = *version == 1 ? read_version_1(world, bytes, options.allow_edited, saved)
                                     : read_sections(world.space, bytes, saved);
    if (outcome && !is_consistent(saved)) {
        return impossible_world();
    }
    if (outcome && options.allow_edited) {
        outcome = adapt_to_edited_levels(world, *version == 1 ? std::span<const Level>() : options.levels, saved);
    }
    if (outcome) {
        outcome = find_levels(world, options.levels, saved);
    }
    if (!outcome) {
        return outcome;
    }
    if (options.allow_edited) {
        drop_unmatched_tiles(world.space, saved);
    }
    if (options.allow_edited || *version == 1) {
        regroup_tile_overlaps(world.space, saved);
    }
    return fits_its_levels(world, saved) ? Result<>{} : impossible_world();
}

} // namespace solid2d::detail
