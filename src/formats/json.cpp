#include "formats/json.hpp"

#include <nlohmann/json.hpp>

#include <cmath>
#include <limits>

namespace solid2d::detail {
namespace {

/// Receives the parser's events.
class DocumentFiller {
public:
    explicit DocumentFiller(Document& document) : document_(document) {}

    bool null() { return document_.add_null(), true; }
    bool boolean(bool value) { return document_.add_boolean(value), true; }
    bool number_integer(std::int64_t value) { return document_.add_number(static_cast<double>(value)), true; }
    bool number_unsigned(std::uint64_t value) {
        if (value <= std::numeric_limits<std::uint32_t>::max()) {
            document_.add_whole_number(static_cast<std::uint32_t>(value));
        } else {
            document_.add_number(static_cast<double>(value));
        }
        return true;
    }
    bool number_float(double value, const std::string& /*characters*/) { return document_.add_number(value), true; }
    bool string(const std::string& value) { return document_.add_string(value), true; }
    static bool binary(const nlohmann::json::binary_t& /*value*/) { return false; }
    bool key(const std::string& name) { return document_.add_key(name), true; }
    bool start_object(std::size_t /*size*/) { return document_.open(Node::Type::object); }
    bool start_array(std::size_t /*size*/) { return document_.open(Node::Type::array); }
    bool end_object() { return document_.close(), true; }
    bool end_array() { return document_.close(), true; }

    bool parse_error(std::size_t /*position*/, const std::string& /*token*/, const std::exception& error) {
        // The text runs "[id] parse error at line 1, column 2: cause; last read: 'a token of any length'".
        std::string_view message = error.what();
        message.remove_prefix(message.find("] ") + 2);
        constexpr std::size_t longest = 200;
        message = message.substr(0, std::min(message.find("; last read"), longest));
        document_.fail("not valid JSON: {}", message);
        return false;
    }

private:
    Document& document_;
};

} // namespace

char first_character(std::string_view bytes) {
    using namespace std::string_view_literals;
    const std::size_t first = bytes.find_first_not_of("\xEF\xBB\xBF\xFF\xFE\0 \t\r\n"sv);
    return first == std::string_view::npos ? '\0' : bytes[first];
}

void parse_json(std::string_view bytes, Document& document, Document::Syntax syntax) {
    document.set_syntax(syntax);
    DocumentFiller filler{document};
    if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
        document.fail("the file is UTF-16; save it as UTF-8");
    } else if (!nlohmann::json::sax_parse(bytes.data(), bytes.data() + bytes.size(), &filler)) {
        document.discard();
    }
}

std::optional<std::int64_t> take_integer(std::string_view& rest) {
    constexpr std::int64_t most = std::numeric_limits<std::int64_t>::max() / 10 - 1;
    const std::size_t first = rest.starts_with('-') ? 1 : 0;
    std::size_t end = first;
    std::int64_t value = 0;
    for (; end < rest.size() && rest[end] >= '0' && rest[end] <= '9'; ++end) {
        if (value > most) {
            return std::nullopt;
        }
        value = value * 10 + (rest[end] - '0');
    }
    if (end == first) {
        return std::nullopt;
    }
    rest.remove_prefix(end);
    return first == 1 ? -value : value;
}

std::optional<double> parse_number(std::string_view characters) {
    std::string_view rest = characters;
    if (const auto whole = take_integer(rest); whole && rest.empty()) {
        return static_cast<double>(*whole);
    }
    const std::size_t start = characters.find_first_not_of(" \t\r\n");
    if (start == std::string_view::npos || characters.find_first_of("-0123456789") != start) {
        return std::nullopt;
    }
    Document document{""};
    parse_json(characters, document);
    return document.failed() ? std::nullopt : std::optional{document.root().number()};
}

std::optional<Vec2> parse_pair(std::string_view characters, char separator) {
    const std::size_t split = characters.find(separator);
    const std::optional<double> first = parse_number(characters.substr(0, split));
    const auto second = split == std::string_view::npos ? std::nullopt : parse_number(characters.substr(split + 1));
    return first && second ? std::optional(Vec2{*first, *second}) : std::nullopt;
}

std::string json_number(double value) {
    constexpr double largest_exact_integer = 9e15;
    if (value == std::floor(value) && std::abs(value) < largest_exact_integer) {
        return std::to_string(static_cast<std::int64_t>(value));
    }
    return nlohmann::json(value).dump();
}

std::string json_string(std::string_view characters) {
    return nlohmann::json(characters).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

} // namespace solid2d::detail
