#include "base/records.hpp"

#include <algorithm>

namespace solid2d::detail {

void RecordWriter::grow(std::size_t size) {
    const std::size_t used = position();
    heap_.reserve(used + size > heap_.capacity() ? 2 * (used + size) : 0);
    heap_.resize(smaller(heap_.capacity(), used + size + 4096));
    if (begin_ == buffer_.data()) {
        std::copy_n(begin_, used, heap_.data());
    }
    use(heap_);
    next_ += used;
}

void RecordWriter::digest() {
    hasher_.add(std::as_bytes(std::span(begin_, next_)));
    digested_ += position();
    rewind(0);
}

} // namespace solid2d::detail
