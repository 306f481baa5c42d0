// Containers that keep a steady frame free of allocation.
#pragma once

#include "base/compiler.hpp"

#include <bit>
#include <cstddef>
#include <cstdint>
#include <new>
#include <type_traits>
#include <vector>

namespace solid2d::detail {

inline constexpr std::uint32_t no_index = 0xFFFFFFFF;

/// Up to N values on the stack. Unused slots are never written, so an empty list costs nothing.
template <class T, std::size_t N> class SmallList {
    static_assert(std::is_trivially_destructible_v<T>);

public:
    SmallList() {} // NOLINT(*-member-init,*-use-equals-default)
    SmallList(const SmallList&) = delete;
    SmallList& operator=(const SmallList&) = delete;

    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] std::size_t room() const { return N - size_; }
    [[nodiscard]] bool empty() const { return size_ == 0; }
    [[nodiscard]] const T* begin() const { return items_; }
    [[nodiscard]] const T* end() const { return items_ + size_; }
    [[nodiscard]] T* begin() { return items_; }
    [[nodiscard]] T* end() { return items_ + size_; }
    [[nodiscard]] const T& back() const { return items_[size_ - 1]; }
    const T& operator[](std::size_t index) const { return items_[index]; }

    /// The caller has checked room().
    SOLID2D_HOT void push_back(const T& item) { new (&items_[size_++]) T(item); }
    void pop_back() { --size_; }
    void clear() { size_ = 0; }

private:
    std::size_t size_ = 0;
    union {
        T items_[N]; // NOLINT(*-avoid-c-arrays)
    };
};

/// Makes room for `size` items, growing by an eighth. Doubling would waste up to half of a big world's memory.
template <class T> void reserve_gently(std::vector<T>& items, std::size_t size) {
    if (size > items.capacity()) {
        items.reserve(size + size / 8 + 64);
    }
}

/// Gives back the room that reserve_gently() would not have made, if that is much.
template <class T> void trim(std::vector<T>& items) {
    if (items.capacity() > items.size() + items.size() / 4 + 1024) {
        std::vector<T> trimmed;
        reserve_gently(trimmed, items.size());
        trimmed.assign(items.begin(), items.end());
        items.swap(trimmed);
    }
}

template <class T> void resize_gently(std::vector<T>& items, std::size_t size) {
    reserve_gently(items, size);
    items.resize(size);
}

/// A new last item, to be filled where it lies. One that is built elsewhere and copied in stalls on its own stores.
template <class T> SOLID2D_HOT T& append_gently(std::vector<T>& items) {
    if (items.size() == items.capacity()) [[unlikely]] {
        reserve_gently(items, items.size() + 1);
    }
#ifdef __GNUC__
    // Knowing this, the compiler drops the vector's own growth and inlines the rest.
    if (items.size() == items.capacity()) {
        __builtin_unreachable();
    }
#endif
    return items.emplace_back();
}

/// Asks for memory that will soon be needed, in an order that the processor cannot guess.
SOLID2D_HOT void prefetch([[maybe_unused]] const void* address) {
#ifdef __GNUC__
    __builtin_prefetch(address);
#endif
}

/// Values that keep their index, in slots that are used again.
template <class T> class Pool {
public:
    T& operator[](std::uint32_t index) { return items_[index]; }
    const T& operator[](std::uint32_t index) const { return items_[index]; }

    /// The index of a default value. References to others do not survive this.
    std::uint32_t acquire() {
        if (unused_.empty()) {
            items_.emplace_back();
            unused_.reserve(items_.capacity());
            return static_cast<std::uint32_t>(items_.size() - 1);
        }
        const std::uint32_t index = unused_.back();
        unused_.pop_back();
        return index;
    }

    /// Frees the slot that `index` names, if any, and makes it name none.
    SOLID2D_HOT void release(std::uint32_t& index) {
        if (index != no_index) {
            free(index);
            index = no_index;
        }
    }

private:
    void free(std::uint32_t index) {
        items_[index] = T{};
        unused_.push_back(index);
    }

    std::vector<T> items_;
    std::vector<std::uint32_t> unused_;
};

/// A set of small indices that is visited in rising order, whatever order it was filled in.
class IndexSet {
public:
    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] bool empty() const { return size_ == 0; }
    [[nodiscard]] SOLID2D_HOT bool contains(std::uint32_t index) const {
        return index / 64 < words_.size() && (words_[index / 64] >> (index % 64) & 1) != 0;
    }

    SOLID2D_HOT void set(std::uint32_t index, bool member = true) {
        if (contains(index) == member) {
            return;
        }
        if (index / 64 >= words_.size()) {
            words_.resize(index / 64 + 1);
        }
        words_[index / 64] ^= std::uint64_t{1} << (index % 64);
        size_ = member ? size_ + 1 : size_ - 1;
    }

    /// The lowest member that is not below `from`, or no_index.
    [[nodiscard]] std::uint32_t next(std::uint32_t from) const {
        std::uint64_t wanted = ~std::uint64_t{0} << (from % 64);
        for (std::size_t word = from / 64; size_ > 0 && word < words_.size(); ++word, wanted = ~std::uint64_t{0}) {
            if (const std::uint64_t bits = words_[word] & wanted; bits != 0) {
                return static_cast<std::uint32_t>(word * 64 + static_cast<std::size_t>(std::countr_zero(bits)));
            }
        }
        return no_index;
    }

    /// `visit` may remove the index that it is given.
    template <class Visit> void for_each(Visit&& visit) const {
        for (std::size_t word = 0; size_ > 0 && word < words_.size(); ++word) {
            for (std::uint64_t bits = words_[word]; bits != 0; bits &= bits - 1) {
                visit(static_cast<std::uint32_t>(word * 64 + static_cast<std::size_t>(std::countr_zero(bits))));
            }
        }
    }

    void clear() {
        for_each([this](std::uint32_t index) { set(index, false); });
    }

private:
    std::vector<std::uint64_t> words_;
    std::size_t size_ = 0;
};

} // namespace solid2d::detail
