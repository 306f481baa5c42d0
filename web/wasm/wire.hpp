// How values cross between JavaScript and the core: as rows of doubles, read in the order in which they were written.
// web/src/internal is the other end, and has checked every type, whole number and enumerator before it gets here.
#pragma once

#include <solid2d/result.hpp>

#include <cstddef>
#include <cstring>
#include <span>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <vector>

#define EXPORT(name) extern "C" __attribute__((export_name(#name))) solid2d::web::Reply export_##name
#define IMPORT(name) extern "C" __attribute__((import_module("host"), import_name(#name)))

namespace solid2d::web {

/// 0 and then the answer, or 1 + an ErrorKind and then a message. It lasts until the next call.
using Reply = const double*;

template <class T>
concept Scalar = std::is_arithmetic_v<T> || std::is_enum_v<T>;

constexpr std::size_t doubles_for(std::size_t bytes) {
    return (bytes + sizeof(double) - 1) / sizeof(double);
}

/// The arguments of a call. There is one of these, as there is one thread.
class In {
public:
    /// Room for this many doubles, which JavaScript fills before each call.
    static double* reserve(std::size_t count);

    double number() { return *next_++; }
    /// A count, and then the items as they lie in memory.
    template <class T> std::span<const T> packed() {
        const auto count = static_cast<std::size_t>(number());
        const auto* items = reinterpret_cast<const T*>(next_);
        next_ += doubles_for(count * sizeof(T));
        return {items, count};
    }

    template <class T> T take() {
        T value{};
        read(*this, value);
        return value;
    }
    template <class... T> void fields(T&... values) { (read(*this, values), ...); }

private:
    static inline std::vector<double> buffer;
    const double* next_ = buffer.data();
};

/// The reply to a call.
class Out {
public:
    Out() { numbers(0); }
    explicit Out(const Error& error);

    template <Scalar... T> void numbers(T... values) {
        double* next = extend(sizeof...(T));
        ((*next++ = static_cast<double>(values)), ...);
    }
    /// Writes the count, and returns the items for the caller to fill.
    template <class T> std::span<T> packed(std::size_t count) {
        numbers(count);
        return {reinterpret_cast<T*>(extend(doubles_for(count * sizeof(T)))), count};
    }
    template <class T> void packed(std::span<const T> items) {
        std::memcpy(packed<T>(items.size()).data(), items.data(), items.size_bytes());
    }

    template <class... T> void fields(const T&... values) { (write(*this, values), ...); }
    [[nodiscard]] static Reply reply() { return buffer.data(); }

private:
    double* extend(std::size_t count) {
        if (buffer.size() - size_ < count) [[unlikely]] {
            grow(count);
        }
        return buffer.data() + std::exchange(size_, size_ + count);
    }
    void grow(std::size_t count) const;

    static inline std::vector<double> buffer;
    std::size_t size_ = 0;
};

template <Scalar T> void read(In& in, T& value) {
    value = static_cast<T>(in.number());
}

template <class T> void read(In& in, std::optional<T>& value) {
    if (in.take<bool>()) {
        value = in.take<T>();
    }
}

template <class T> void read(In& in, std::vector<T>& values) {
    values.resize(in.take<std::size_t>());
    for (T& value : values) {
        read(in, value);
    }
}

template <class T> void read(In& in, std::span<const T>& values) {
    values = in.packed<T>();
}

void read(In& in, std::string_view& text);
void read(In& in, std::string& text);

template <class T> void read_if_given(In& in, T& value) {
    if (in.take<bool>()) {
        read(in, value);
    }
}

template <class T> void read_if_given(In& in, std::optional<T>& value) {
    read(in, value);
}

/// What JavaScript leaves out keeps the core's default.
template <class... T> void read_given(In& in, T&... values) {
    (read_if_given(in, values), ...);
}

template <Scalar T> void write(Out& out, T value) {
    out.numbers(value);
}

template <class T> void write(Out& out, const std::optional<T>& value) {
    out.numbers(value.has_value());
    if (value) {
        write(out, *value);
    }
}

template <class A, class B> void write(Out& out, const std::pair<A, B>& pair) {
    out.fields(pair.first, pair.second);
}

void write(Out& out, std::string_view text);

template <class Range>
    requires(!std::is_convertible_v<Range, std::string_view>) && requires(const Range& range) { range.size(); }
void write(Out& out, const Range& values) {
    out.numbers(values.size());
    for (const auto& value : values) {
        write(out, value);
    }
}

/// The reply that holds these values.
template <class... T> Reply answer(const T&... values) {
    Out().fields(values...);
    return Out::reply();
}

Reply refuse(const detail::Outcome& failure);

template <class T> Reply answer(const Result<T>& result) {
    if (!result.ok()) {
        return refuse(result);
    }
    if constexpr (std::is_void_v<T>) {
        return answer();
    } else {
        return answer(result.value());
    }
}

/// For a call that has filled `value` if it succeeded.
template <class T> Reply answer_if(const Result<>& result, const T& value) {
    return result ? answer(value) : refuse(result);
}

template <class... Argument> std::tuple<Argument...> arguments() {
    In in;
    return {in.take<Argument>()...};
}

// These take a function's arguments from the wire, call it, and put its result there.

template <class... Argument, class Call> Reply answer_call(const Call& call) {
    // Unlike a function's, the arguments in a constructor's braces are evaluated in order.
    struct InOrder {
        InOrder(const Call& made, const std::remove_cvref_t<Argument>&... each) : reply(answer(made(each...))) {}
        Reply reply;
    };
    [[maybe_unused]] In in;
    return InOrder{call, in.take<std::remove_cvref_t<Argument>>()...}.reply;
}

template <class R, class... Argument> Reply relay(R (*function)(Argument...)) {
    return answer_call<Argument...>(function);
}

template <class T, class R, class... Argument> Reply relay(T* self, R (T::*method)(Argument...)) {
    return answer_call<Argument...>([=](const auto&... each) { return (self->*method)(each...); });
}

template <class T, class R, class... Argument> Reply relay(const T* self, R (T::*method)(Argument...) const) {
    return answer_call<Argument...>([=](const auto&... each) { return (self->*method)(each...); });
}

/// Whatever JavaScript holds a pointer to. One export frees them all.
struct Held {
    virtual ~Held() = default;
};

template <class T> struct Holder : Held {
    explicit Holder(T held) : value(std::move(held)) {}
    T value;
};

/// Moves a value to the heap, and returns the number by which JavaScript knows it.
template <class T> std::uintptr_t hold(T value) {
    return reinterpret_cast<std::uintptr_t>(new Holder<T>(std::move(value)));
}

template <class T> T& held(std::uintptr_t address) {
    return reinterpret_cast<Holder<T>*>(address)->value; // NOLINT(performance-no-int-to-ptr)
}

} // namespace solid2d::web
