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

void TriggerPairs::add(const OverlapKey& key, const Collider& entered) {
    const std::uint32_t before = find(key);
    const std::uint32_t index = recent_ = pairs_.acquire();
    std::uint32_t& first = space_.bodies[key.a].first_as_a;
    Pair& pair = pairs_[index];
    pair = {key, entered, std::exchange(before == no_index ? first : pairs_[before].next_of_a, index), index};
    Pair& after = pairs_[pair.next_of_a == no_index ? first : pair.next_of_a];
    pair.previous_of_a = std::exchange(after.previous_of_a, index);
    if (key.sort == OverlapKey::Sort::body) {
        pair.next_of_b = std::exchange(space_.bodies[key.owner].first_as_b, index);
        if (pair.next_of_b != no_index) {
            pairs_[pair.next_of_b].previous_of_b = index;
        }
    }
    firsts_.set(key.a);
    ++size_;
}

Collider TriggerPairs::remove(const OverlapKey& key) {
    std::uint32_t index = find(key);
    std::uint32_t& first = space_.bodies[key.a].first_as_a;
    const Pair pair = pairs_[index];
    pairs_[pair.next_of_a == no_index ? first : pair.next_of_a].previous_of_a = pair.previous_of_a;
    recent_ = index == first ? no_index : pair.previous_of_a;
    (index == first ? first : pairs_[pair.previous_of_a].next_of_a) = pair.next_of_a;
    if (key.sort == OverlapKey::Sort::body) {
        (pair.previous_of_b == no_index ? space_.bodies[key.owner].first_as_b : pairs_[pair.previous_of_b].next_of_b) =
            pair.next_of_b;
        if (pair.next_of_b != no_index) {
            pairs_[pair.next_of_b].previous_of_b = pair.previous_of_b;
        }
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
