#include "base/errors.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstdio>
#include <cstdlib>

namespace solid2d::detail {
namespace {

void print_error(const char* label, const char* call, const Error& error) {
    std::fprintf(stderr, "solid2d: %s from %s(): %s\n", label, call, error.message.c_str());
}

/// Up to six decimals of a number from 0 to 1e12.
std::string decimal(double value) {
    const auto millionths = static_cast<std::uint64_t>(std::round(value * 1e6));
    // The 1 before the fraction keeps its zeros, and then becomes the point.
    std::string digits = format_text("{}{}", millionths / 1000000, 1000000 + millionths % 1000000);
    digits[digits.size() - 7] = '.';
    while (digits.back() == '0') {
        digits.pop_back();
    }
    if (digits.back() == '.') {
        digits.pop_back();
    }
    return digits;
}

} // namespace

struct Outcome::Failure {
    Error error;
    const char* call;
    bool noticed = false;
};

Outcome::Outcome(const Error& error, const char* call) : failure_(new Failure{error, call}) {}

Outcome::Outcome(const Outcome& other)
    : failure_(other.ok() ? nullptr : new Failure{other.error(), other.failure_->call}) {}

Error Outcome::error() const {
    return ok() ? bad_argument("error() was called on a result that is ok") : failure_->error;
}

bool Outcome::notice() const {
    failure_->noticed = true;
    return true;
}

void Outcome::release() {
    if (!failure_->noticed) {
        print_error("unchecked error", failure_->call, failure_->error);
    }
    delete failure_;
}

void Outcome::abort_with_message() const {
    print_error("value() of an error", failure_->call, failure_->error);
    std::abort();
}

// printf would follow the locale.
std::string text(double value) {
    if (std::isnan(value)) {
        return "NaN";
    }
    const char* sign = value < 0 ? "-" : "";
    double size = std::abs(value);
    if (std::isinf(size)) {
        return format_text("{}infinity", sign);
    }
    if (size == 0 || (size >= 1e-4 && size < 1e9)) {
        return format_text("{}{}", sign, decimal(size));
    }
    int exponent = 0;
    for (; size >= 9.9999995; ++exponent) {
        size /= 10;
    }
    for (; size < 0.99999995; --exponent) {
        size *= 10;
    }
    return format_text("{}{}e{}", sign, decimal(size), exponent);
}

std::string text(Vec2 value) {
    return format_text("({}, {})", value.x, value.y);
}

std::string comma_separated(std::span<const std::string_view> words) {
    std::string list;
    for (const std::string_view word : words) {
        list.append(list.empty() ? "" : ", ").append(word);
    }
    return list;
}

std::string in_quotes(std::string_view name) {
    constexpr std::size_t longest = 80;
    std::string result = "\"";
    for (const char character : name) {
        const auto byte = static_cast<unsigned char>(character);
        const bool starts_character = (byte & 0xC0) != 0x80;
        if (result.size() > longest && starts_character) {
            result += "...";
            break;
        }
        result += byte < ' ' || byte == 0x7F ? '?' : character;
    }
    result += '"';
    return result;
}

void TextFormatter::fill(std::string_view part) {
    for (; *rest_ != '{' && *rest_ != 0; ++rest_) {
        done_ += *rest_;
    }
    if (std::string_view(rest_).starts_with("{q}")) {
        done_ += in_quotes(part);
        rest_ += 3;
    } else if (*rest_ != 0) {
        done_ += part;
        rest_ += 2;
    }
}

void TextFormatter::fill(const char* part) {
    fill(std::string_view(part));
}

void TextFormatter::fill(const std::string& part) {
    fill(std::string_view(part));
}

void TextFormatter::fill(double part) {
    fill(text(part));
}

void TextFormatter::fill(Vec2 part) {
    fill(text(part));
}

void TextFormatter::fill(std::int64_t part) {
    fill(std::to_string(part));
}

void TextFormatter::fill(std::uint64_t part) {
    fill(std::to_string(part));
}

std::string TextFormatter::finish() {
    return std::move(done_.append(rest_));
}

Error bad_argument(std::string message) {
    return {ErrorKind::bad_argument, std::move(message)};
}

Error out_of_range(std::string_view argument, double value, double lowest, double highest) {
    return bad_argument("{} must be a number from {} to {}, not {}", argument, lowest, highest, value);
}

Error out_of_range(std::string_view argument, Vec2 value, double limit) {
    return bad_argument("{} must be finite and within +/-{}, not {}", argument, limit, value);
}

Error wrong_length(std::string_view argument, std::size_t size, std::size_t wanted) {
    return bad_argument("{} has {} entries, and needs {}", argument, size, wanted);
}

Error unknown_name(std::string_view what, std::string_view name, std::span<const std::string_view> known) {
    return bad_argument("unknown {} '{}'; the known ones are {}", what, name, comma_separated(known));
}

Error bad_rect(std::string_view argument, Rect rect) {
    return bad_argument("{} must be finite and of no negative size, not at ({}, {}) with size ({}, {})", argument,
                        rect.x, rect.y, rect.width, rect.height);
}

Result<> check_all(std::string_view argument, std::span<const Vec2> values, double limit) {
    // The bits of a magnitude are in the order of its value, with NaN above all. So this subtraction sets the top bit
    // for a bad one, in a loop with no branch, which becomes vector instructions on every target.
    const auto bits = [](double value) { return std::bit_cast<std::uint64_t>(std::abs(value)); };
    std::uint64_t bad = 0;
    for (const Vec2& value : values) { // vectorised
        bad |= (bits(limit) - bits(value.x)) | (bits(limit) - bits(value.y));
    }
    if (bad >> 63 == 0) {
        return {};
    }
    const auto first = std::ranges::find_if(values, [&](Vec2 value) { return !within(value, limit); });
    return out_of_range(format_text("{}[{}]", argument, first - values.begin()), *first, limit);
}

void keep_first(Outcome& outcome, const Error& error) {
    if (outcome.ok()) {
        outcome = Result<>(error);
        (void)outcome.ok();
    }
}

Error at(std::string_view place, const Error& error) {
    return {error.kind, format_text("{}: {}", place, error.message)};
}

} // namespace solid2d::detail
