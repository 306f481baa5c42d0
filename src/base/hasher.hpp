// The 64-bit digest behind fingerprints, snapshot checksums and World::hash(). Stored snapshots depend on its value.
#pragma once

#include "base/numbers.hpp"

#include <solid2d/geometry.hpp>

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>

namespace solid2d::detail {

static_assert(std::endian::native == std::endian::little, "snapshots and digests read memory as little-endian");

/// Every step is a bijection of the state, so a change within one word always changes the result.
class Hasher {
public:
    void add(std::uint64_t word) { state_ = mix(state_, word); }
    void add(Vec2 v) {
        add(std::bit_cast<std::uint64_t>(v.x + 0.0));
        add(std::bit_cast<std::uint64_t>(v.y + 0.0));
    }

    /// In four lanes of two words at a time, so that the multiplications are few and overlap.
    void add(std::span<const std::byte> bytes) {
        constexpr std::size_t block = 64;
        add(bytes.size());
        std::array<std::uint64_t, 4> lanes{1, 2, 3, 4};
        for (; bytes.size() >= block; bytes = bytes.subspan(block)) {
            const std::byte* at = bytes.data();
            lanes = {absorb(lanes[0], at), absorb(lanes[1], at + 16), absorb(lanes[2], at + 32),
                     absorb(lanes[3], at + 48)};
        }
        for (const std::uint64_t lane : lanes) {
            add(lane);
        }
        while (!bytes.empty()) {
            std::uint64_t word = 0;
            const std::size_t size = smaller(bytes.size(), sizeof word);
            std::memcpy(&word, bytes.data(), size);
            add(word);
            bytes = bytes.subspan(size);
        }
    }

    [[nodiscard]] std::uint64_t value() const { return mix(mix(state_, 0), 0); }

private:
    SOLID2D_HOT static std::uint64_t absorb(std::uint64_t state, const std::byte* at) {
        std::array<std::uint64_t, 2> words{};
        std::memcpy(words.data(), at, sizeof words);
        // Turned once more, so that a change in the second word cannot cancel one in the next block's first.
        return std::rotl(mix(state, words[0]) + words[1], 17) * 5;
    }

    SOLID2D_HOT static std::uint64_t mix(std::uint64_t state, std::uint64_t word) {
        return std::rotl((state ^ word) * 0x9E3779B97F4A7C15, 29);
    }

    std::uint64_t state_ = 0x736F6C69643264;
};

} // namespace solid2d::detail
