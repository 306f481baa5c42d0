// Finds the records of a snapshot and checks every one, so that restoring it cannot fail half way.
#pragma once

#include "snapshot/format.hpp"

#include <solid2d/result.hpp>

#include <optional>
#include <string_view>
#include <vector>

namespace solid2d::detail {

struct SavedState;

/// Reads records. Past the end it gives zeros and remembers that it did.
class Cursor {
public:
    Cursor() = default;
    explicit Cursor(std::span<const std::uint8_t> bytes) : rest_(bytes) {}

    [[nodiscard]] bool overran() const { return overran_; }
    [[nodiscard]] bool at_end() const { return rest_.empty(); }

    std::span<const std::uint8_t> take_bytes(std::size_t size) {
        overran_ = overran_ || size > rest_.size();
        const auto taken = rest_.first(overran_ ? 0 : size);
        rest_ = rest_.subspan(taken.size());
        return taken;
    }

    template <class T> SOLID2D_HOT T take() {
        static_assert(std::is_trivially_copyable_v<T> && sizeof(T) <= zeros.size());
        const std::uint8_t* bytes = rest_.data();
        if (sizeof(T) <= rest_.size()) [[likely]] {
            rest_ = rest_.subspan(sizeof(T));
        } else {
            overran_ = true;
            rest_ = {};
            bytes = zeros.data();
        }
        // One copy, after the branch, lets the compiler read each field where it lies.
        T record{};
        std::memcpy(static_cast<void*>(&record), bytes, sizeof record);
        return record;
    }

    std::string_view take_name() {
        const auto bytes = take_bytes(take<std::uint32_t>());
        return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
    }

private:
    static constexpr std::array<std::uint8_t, 128> zeros{};

    std::span<const std::uint8_t> rest_;
    bool overran_ = false;
};

/// A snapshot that has been found sound for a world. It is kept there, so that a steady rollback allocates nothing.
struct CheckedSnapshot {
    struct Slot {
        std::uint32_t index = 0;
        std::uint32_t generation = 0;
        std::uint32_t parent = 0;
        Cursor body; ///< At its stored::Body.
    };
    struct Revival {
        std::uint32_t level = 0;
        std::uint32_t object = 0;
    };

    stored::World world{};
    Cursor generations;
    Cursor tile_edits;
    Cursor after_bodies;
    std::vector<Slot> slots;
    std::vector<Shape> outlines;   ///< Of the bodies that have pieces, in order.
    std::vector<Revival> revivals; ///< Level bodies that have changed since the save.
};

/// Changes nothing that can be seen: at most a tile layer learns of a tile id.
[[nodiscard]] Result<> check_snapshot(const SavedState& world, std::span<const std::uint8_t> bytes,
                                      CheckedSnapshot& checked);

} // namespace solid2d::detail
