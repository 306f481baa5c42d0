#include "events/trigger_pairs.hpp"

#include <utility>

namespace solid2d::detail {

std::uint32_t TriggerPairs::find(const OverlapKey& key) const {
    const std::uint32_t first = space_.bodies[key.a].first_as_a;
    if (first == no_index || key < pairs_[first].key) {
        return no_index;
    }
    if (const std::uint32_t last = pairs_[first].previous_of_a; pairs_[last].key <= key) {
        return last;
    }
    const bool resumes = recent_ != no_index && pairs_[recent_].key.a == key.a && pairs_[recent_].key <= key;
    std::uint32_t index = resumes ? recent_ : first;
    while (pairs_[pairs_[index].next_of_a].key <= key) {
        index = pairs_[index].next_of_a;
    }
    return index;
}

// A big trigger may have thousands of pairs, while each body in it has a few.
std::uint32_t TriggerPairs::index_of(const OverlapKey& key) const {
    constexpr int few = 8;
    std::uint32_t index = key.sort == OverlapKey::Sort::body ? space_.bodies[key.owner].first_as_b : no_index;
    for (int tried = 0; tried < few && index != no_index; ++tried, index = pairs_[index].next_of_b) {
        if (pairs_[index].key == key) {
            return index;
        }
    }
    return find(key);
}

std::uint32_t& TriggerPairs::first_of_b(const OverlapKey& key) {
    if (key.sort == OverlapKey::Sort::body) {
        return space_.bodies[key.owner].first_as_b;
    }
    first_of_layer_.resize(larger<std::size_t>(first_of_layer_.size(), key.owner + 1), no_index);
    return first_of_layer_[key.owner];
}

void TriggerPairs::add(const OverlapKey& key, const Collider& entered) {
    const std::uint32_t before = find(key);
    const std::uint32_t index = recent_ = pairs_.acquire();
    std::uint32_t& first = space_.bodies[key.a].first_as_a;
    Pair& pair = pairs_[index];
    pair = {key, entered, std::exchange(before == no_index ? first : pairs_[before].next_of_a, index), index};
    Pair& after = pairs_[pair.next_of_a == no_index ? first : pair.next_of_a];
    pair.previous_of_a = std::exchange(after.previous_of_a, index);
    pair.next_of_b = std::exchange(first_of_b(key), index);
    if (pair.next_of_b != no_index) {
        pairs_[pair.next_of_b].previous_of_b = index;
    }
    firsts_.set(key.a);
    ++size_;
}

Collider TriggerPairs::remove(const OverlapKey& key) {
    std::uint32_t index = index_of(key);
    std::uint32_t& first = space_.bodies[key.a].first_as_a;
    const Pair pair = pairs_[index];
    pairs_[pair.next_of_a == no_index ? first : pair.next_of_a].previous_of_a = pair.previous_of_a;
    recent_ = index == first ? no_index : pair.previous_of_a;
    (index == first ? first : pairs_[pair.previous_of_a].next_of_a) = pair.next_of_a;
    (pair.previous_of_b == no_index ? first_of_b(key) : pairs_[pair.previous_of_b].next_of_b) = pair.next_of_b;
    if (pair.next_of_b != no_index) {
        pairs_[pair.next_of_b].previous_of_b = pair.previous_of_b;
    }
    firsts_.set(key.a, space_.bodies[key.a].first_as_a != no_index);
    --size_;
    pairs_.release(index);
    return pair.entered;
}

void TriggerPairs::clear() {
    firsts_.for_each([&](std::uint32_t slot) {
        while (space_.bodies[slot].first_as_a != no_index) {
            remove(OverlapKey(pairs_[space_.bodies[slot].first_as_a].key));
        }
    });
}

} // namespace solid2d::detail
