// Where colliders last changed, for caches that live outside the world. No result may depend on it.
#pragma once

#include "geometry/math.hpp"

#include <algorithm>
#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

namespace solid2d::detail {

/// Readers share the ownership of a log, so that its address tells it from every other for as long as they care.
class ChangeLog {
public:
    struct Change {
        Aabb area;
        std::uint32_t layer = 0;
        std::uint32_t slot = 0; ///< Of the body or tile layer, in a space's logs.
    };

    /// How much of a log has been read.
    class Bookmark {
    public:
        /// Visits the changes since the last call. False, with none visited, if that call was for another log or if
        /// they are too many to be remembered: anything may then have changed.
        bool read(const std::shared_ptr<ChangeLog>& log, auto&& visit) {
            std::uint64_t next = std::exchange(count_, log->count_);
            if (log_ != log || count_ - next > log->kept_) {
                log_ = log;
                return false;
            }
            for (; next < count_; ++next) {
                visit(log->recent_[log->place_of(next)]);
            }
            return true;
        }

    private:
        std::shared_ptr<const ChangeLog> log_;
        std::uint64_t count_ = 0;
    };

    /// It makes room for the last `wanted` changes, if that is more than it has.
    void record(const Change& change, std::size_t wanted = 0) {
        if (const std::size_t room = recent_.size(); kept_ == room && room < larger(wanted, least_room)) {
            // With a copy in each half, every change is still found at its place.
            recent_.resize(larger(2 * room, least_room));
            std::ranges::copy_n(recent_.data(), static_cast<std::ptrdiff_t>(room), recent_.data() + room);
        }
        recent_[place_of(count_++)] = change;
        kept_ = smaller(kept_ + 1, recent_.size());
    }

private:
    static constexpr std::size_t least_room = 512;

    [[nodiscard]] std::size_t place_of(std::uint64_t change) const {
        return static_cast<std::size_t>(change & (recent_.size() - 1));
    }

    std::vector<Change> recent_; ///< A ring, whose size is a power of two.
    std::size_t kept_ = 0;
    std::uint64_t count_ = 0; ///< Of all the changes that there have ever been.
};

} // namespace solid2d::detail
