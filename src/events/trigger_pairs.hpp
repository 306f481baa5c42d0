// The pairs that have had an `enter` and not yet its `exit`.
#pragma once

#include "space/space.hpp"

#include <compare>

namespace solid2d::detail {

/// Which pair: body `a`, and a body, one cell, or a layer's cells of one group.
struct OverlapKey {
    enum class Sort : std::uint8_t { body, cell, group, layer };

    std::uint32_t a = 0;
    Sort sort = Sort::body;
    std::uint32_t owner = 0; ///< The slot of the other body, or of the tile layer.
    std::int32_t row = 0;
    std::int32_t column = 0; ///< Or the group.

    friend auto operator<=>(const OverlapKey&, const OverlapKey&) = default;
};

/// Each pair is on a list of each of its bodies or tile layers, so finding their pairs costs only their number.
class TriggerPairs {
public:
    struct Pair {
        OverlapKey key;
        Collider entered;                   ///< For tiles, the cell that the `enter` named, which the `exit` names too.
        std::uint32_t next_of_a = no_index; ///< In order of key.
        std::uint32_t previous_of_a = no_index; ///< That of the first is the last.
        std::uint32_t next_of_b = no_index;
        std::uint32_t previous_of_b = no_index;
    };

    explicit TriggerPairs(Space& space) : space_(space) {}

    [[nodiscard]] std::size_t size() const { return size_; }

    void add(const OverlapKey& key, const Collider& entered);
    /// Returns what it entered.
    Collider remove(const OverlapKey& key);
    void clear();

    template <class Visit> void for_each_of(const Body& body, Visit&& visit) const {
        for (std::uint32_t i = body.first_as_a; i != no_index; i = pairs_[i].next_of_a) {
            visit(pairs_[i]);
        }
        for (std::uint32_t i = body.first_as_b; i != no_index; i = pairs_[i].next_of_b) {
            visit(pairs_[i]);
        }
    }

    template <class Visit> void for_each_of_layer(std::uint32_t layer, Visit&& visit) const {
        for (std::uint32_t i = layer < first_of_layer_.size() ? first_of_layer_[layer] : no_index; i != no_index;
             i = pairs_[i].next_of_b) {
            visit(pairs_[i]);
        }
    }

    /// In order of key.
    template <class Visit> void for_each(Visit&& visit) const {
        firsts_.for_each([&](std::uint32_t slot) {
            for (std::uint32_t i = space_.bodies[slot].first_as_a; i != no_index; i = pairs_[i].next_of_a) {
                visit(pairs_[i]);
            }
        });
    }

private:
    /// The last pair of `key.a` that does not come after `key`, or no_index.
    [[nodiscard]] std::uint32_t find(const OverlapKey& key) const;
    /// For a key that some pair has.
    [[nodiscard]] std::uint32_t index_of(const OverlapKey& key) const;
    /// Where the list of the key's other body, or of its tile layer, starts.
    std::uint32_t& first_of_b(const OverlapKey& key);

    Space& space_; ///< The lists start in the bodies, so that a move fetches nothing else.
    Pool<Pair> pairs_;
    std::vector<std::uint32_t> first_of_layer_;
    IndexSet firsts_; ///< Bodies that are `a` in some pair.
    std::size_t size_ = 0;
    std::uint32_t recent_ = no_index; ///< A body's pairs mostly change in order of key, so a search starts here.
};

} // namespace solid2d::detail
