// The only use of zlib and zstd.
#pragma once

#include <solid2d/result.hpp>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string_view>

namespace solid2d::detail {

enum class Compression : std::uint8_t { zlib_or_gzip, zstd };

/// Hands the output to `take` in pieces, each but the last a multiple of four bytes long, and stops once there is
/// more than `limit`. Returns how many bytes there were, or nothing if the data is damaged.
[[nodiscard]] std::optional<std::size_t> decompress(Compression method, std::string_view packed, std::size_t limit,
                                                    const std::function<void(std::string_view)>& take);

} // namespace solid2d::detail
