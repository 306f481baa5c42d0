#include "events/trigger_pairs.hpp"

#include <utility>

namespace solid2d::detail {

std::uint32_t& TriggerPairs::link_to(const OverlapKey& key) {
    std::uint32_t* link = &space_.bodies[key.a].first_as_a;
    while (*link != no_index && pairs_[*link].key < key) {
        link = &pairs_[*link].next_of_a;
    }
    return *link;
}

void TriggerPairs::add(const OverlapKey& key, const Collider& entered) {
    const std::uint32_t index = pairs_.acquire();
    Pair& pair = pairs_[index];
    pair = {key, entered, std::exchange(link_to(key), index)};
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
    std::uint32_t& link = link_to(key);
    std::uint32_t index = link;
    const Pair pair = pairs_[index];
    link = pair.next_of_a;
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
