// A priority queue. The standard library's may take equal keys in another order on each platform.
#pragma once

#include "base/compiler.hpp"

#include <cstddef>
#include <vector>

namespace solid2d::detail::navigation {

/// The least item, by its `<`, comes first.
template <class T> class Heap {
public:
    [[nodiscard]] bool empty() const { return items_.empty(); }
    void clear() { items_.clear(); }

    SOLID2D_HOT void push(const T& item) {
        items_.emplace_back();
        rise(items_.size() - 1, item);
    }

    /// The hole sinks to the bottom by the lesser children, which needs no branch, and the last item rises from there.
    SOLID2D_HOT T pop() {
        const T first = items_[0];
        const std::size_t last = items_.size() - 1;
        std::size_t hole = 0;
        for (std::size_t child = 1; child < last; child = 2 * hole + 1) {
            child += static_cast<std::size_t>(items_[child + 1] < items_[child]);
            items_[hole] = items_[child];
            hole = child;
        }
        if (hole != last) {
            rise(hole, items_[last]);
        }
        items_.pop_back();
        return first;
    }

private:
    SOLID2D_HOT void rise(std::size_t hole, const T item) {
        for (; hole > 0 && item < items_[(hole - 1) / 2]; hole = (hole - 1) / 2) {
            items_[hole] = items_[(hole - 1) / 2];
        }
        items_[hole] = item;
    }

    std::vector<T> items_;
};

} // namespace solid2d::detail::navigation
