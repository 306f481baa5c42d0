// Errors are values: no solid2d function throws, and one that fails changes nothing.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>

namespace solid2d {

enum class ErrorKind : std::uint8_t {
    bad_argument, ///< Not finite, out of range, or wrong for this kind of body.
    stale_id,     ///< The body, tile layer or level was removed, or never existed.
    missing_file,
    bad_data, ///< A level, scene or snapshot that cannot be read.
};

struct Error {
    ErrorKind kind = ErrorKind::bad_argument;
    std::string message{}; ///< Names the argument or the place, and the cause.
};

namespace detail {

template <class T> inline constexpr bool is_answer = std::is_same_v<T, bool>;
template <class T> inline constexpr bool is_answer<std::optional<T>> = true;

/// The error half of a Result. It is one pointer, so that success costs nothing.
class Outcome {
public:
    Outcome() = default;
    /// `call` names the function that failed, for when the error has to be printed.
    Outcome(const Error& error, const char* call);
    Outcome(const Outcome& other);
    Outcome(Outcome&& other) noexcept : failure_(std::exchange(other.failure_, nullptr)) {}
    Outcome& operator=(const Outcome& other) { return *this = Outcome(other); }
    Outcome& operator=(Outcome&& other) noexcept {
        std::swap(failure_, other.failure_);
        return *this;
    }
    ~Outcome() {
        if (failure_ != nullptr) {
            release();
        }
    }

    [[nodiscard]] bool ok() const { return failure_ == nullptr || !notice(); }
    explicit operator bool() const { return ok(); }
    /// The error of a result that is not ok().
    [[nodiscard]] Error error() const;

protected:
    void require() const {
        if (failure_ != nullptr) {
            abort_with_message();
        }
    }

private:
    struct Failure;
    [[nodiscard]] bool notice() const;
    void release();
    [[noreturn]] void abort_with_message() const;

    Failure* failure_ = nullptr;
};

} // namespace detail

/// A value or an Error. Test it with ok(), or call value(), which prints the error and aborts if there is one.
/// An error that nobody looked at is printed to standard error when its Result dies, so none is silent.
template <class T = void> class Result : public detail::Outcome {
public:
    Result(T&& value) : value_(std::move(value)) {}
    Result(const T& value) : value_(value) {}
    /// Holds a default value.
    explicit Result(std::in_place_t) : value_(std::in_place) {}
    Result(const Error& error, const char* call = __builtin_FUNCTION()) : Outcome(error, call) {}

    explicit operator bool() const
        requires(!detail::is_answer<T>)
    {
        return ok();
    }
    /// `if (world.cast_ray(...))` would ask whether the call worked, not what it answered.
    explicit operator bool() const // Write `if (auto hit = *world.cast_ray(...))` for the answer, or `.ok()`.
        requires detail::is_answer<T>
    = delete;

    const T& value() const& { return require(), *value_; }
    T& value() & { return require(), *value_; }
    T value() && { return require(), std::move(*value_); }
    [[nodiscard]] T value_or(const T& fallback) const { return ok() ? *value_ : fallback; }

    // Short for value(), and as safe.
    const T& operator*() const& { return value(); }
    T& operator*() & { return value(); }
    T operator*() && { return std::move(*this).value(); }
    const T* operator->() const& { return &value(); }
    T* operator->() & { return &value(); }
    /// `for (hit : world.move(...)->hits)` would read a dead temporary. Write `.value().hits`, which lives on.
    T* operator->() && requires(!std::is_trivially_copyable_v<T>) = delete;

private:
    std::optional<T> value_;
};

template <> class Result<void> : public detail::Outcome {
public:
    Result() = default;
    Result(const Error& error, const char* call = __builtin_FUNCTION()) : Outcome(error, call) {}

    void value() const { require(); }
};

} // namespace solid2d
