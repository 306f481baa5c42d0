// Reading the values of a Document.
#include "formats/document.hpp"

#include "formats/json.hpp"
#include "level/words.hpp"

#include <algorithm>
#include <functional>

namespace solid2d::detail {

const Document& Node::document() const {
    return *entry().document;
}

Node::Type Node::type() const {
    const void* part = address().part;
    if (part == nullptr) {
        return entry().type;
    }
    const std::vector<std::uint32_t>& numbers = document().whole_numbers_;
    const std::less<const void*> before;
    return before(part, numbers.data()) || !before(part, numbers.data() + numbers.size()) ? Type::absent : Type::number;
}

bool Node::is_xml() const {
    return document().syntax_ == Document::Syntax::xml;
}

Node Node::missing(const char* name) const {
    return type() == Type::absent ? *this : Node(&entry(), name);
}

Node Node::first_child() const {
    const DocumentEntry& own = entry();
    if (type() == Type::whole_numbers && own.content.size > 0) {
        return Node(&own, &document().whole_numbers_[own.content.start]);
    }
    return Node(type() >= Type::array && own.end > own.index + 1 ? &document().entries_[own.index + 1] : nullptr);
}

Node Node::next_sibling() const {
    const DocumentEntry& own = entry();
    if (const auto* number = static_cast<const std::uint32_t*>(address().part)) {
        const std::uint32_t* last = &document().whole_numbers_[own.content.start + own.content.size - 1];
        return number < last ? Node(&own, number + 1) : Node(nullptr);
    }
    return Node(own.end < document().entries_[own.parent].end ? &document().entries_[own.end] : nullptr);
}

Node Node::operator[](const char* name) const {
    const std::string_view wanted = name;
    for (Node member = is_object() ? first_child() : Node(nullptr); member.exists(); member = member.next_sibling()) {
        if (member.key() == wanted) {
            return member;
        }
    }
    return missing(name);
}

Node Node::at(std::size_t index) const {
    for (Node element = is_array() ? first_child() : Node(nullptr); element.exists();
         element = element.next_sibling()) {
        if (index-- == 0) {
            return element;
        }
    }
    return missing("");
}

std::size_t Node::size() const {
    std::size_t count = 0;
    for (Node child = first_child(); child.exists(); child = child.next_sibling()) {
        ++count;
    }
    return count;
}

std::string_view Node::key() const {
    if (address().part == nullptr) {
        return document().characters(entry().key);
    }
    return is_number() ? "" : static_cast<const char*>(address().part);
}

Node::Iterator Node::begin() const {
    if (*this && type() < Type::array) {
        expected(*this, "a list");
    }
    return Iterator(first_child());
}

Node Node::object() const {
    if (!is_object()) {
        expected(*this, "an object");
    }
    return *this;
}

Node Node::array() const {
    if (!is_array()) {
        expected(*this, "a list");
    }
    return *this;
}

double Node::number() const {
    if (is_number()) {
        const auto* whole = static_cast<const std::uint32_t*>(address().part);
        return whole != nullptr ? *whole : std::bit_cast<double>(entry().content);
    }
    if (is_string() && document().syntax_ != Document::Syntax::json) {
        if (const auto parsed = parse_number(string())) {
            return *parsed;
        }
    }
    expected(*this, "a number");
    return 0;
}

double Node::number(double lowest, double highest) const {
    const double value = number();
    if (value < lowest || value > highest) {
        expected(*this, format_text("a number from {} to {}", lowest, highest).c_str());
    }
    return std::clamp(value, lowest, highest);
}

std::int64_t Node::integer(std::int64_t lowest, std::int64_t highest) const {
    const double value = number();
    constexpr double convertible = 9e18;
    const auto whole = static_cast<std::int64_t>(std::clamp(value, -convertible, convertible));
    if (static_cast<double>(whole) != value || whole < lowest || whole > highest) {
        expected(*this, format_text("a whole number from {} to {}", lowest, highest).c_str());
        return std::clamp<std::int64_t>(0, lowest, highest);
    }
    return whole;
}

bool Node::boolean() const {
    if (is_boolean()) {
        return entry().content.size != 0;
    }
    if (document().syntax_ != Document::Syntax::json) {
        if (is_number()) {
            return number() != 0;
        }
        if (const auto truth = is_string() ? truth_of_word(string()) : std::nullopt) {
            return *truth;
        }
    }
    expected(*this, "true or false");
    return false;
}

std::string_view Node::string() const {
    if (!is_string()) {
        expected(*this, "text");
        return "";
    }
    return document().characters(entry().content);
}

std::string Node::text() const {
    return std::string(string());
}

std::string Node::text_or_empty() const {
    return std::string(string_or(""));
}

bool Node::says(const char* word) const {
    return string_or("") == word;
}

std::vector<double> Node::numbers(std::size_t count) const {
    std::vector<double> values(count);
    if (!is_array() || size() != count) {
        expected(*this, format_text("a list of {} numbers", count).c_str());
    }
    for (std::size_t i = 0; i < count; ++i) {
        values[i] = at(i).number();
    }
    return values;
}

Vec2 Node::point() const {
    const std::vector<double> values = numbers(2);
    return {values[0], values[1]};
}

void Node::expected(Node node, const char* what) {
    if (node.type() == Type::absent) {
        node.fail("missing; it must be {}", what);
    } else if (node.is_string()) {
        node.fail("must be {}, not {q}", what, node.document().characters(node.entry().content));
    } else if (node.is_number()) {
        node.fail("must be {}, not {}", what, node.number());
    } else if (node.is_array()) {
        node.fail("must be {}, not a list of {}", what, node.size());
    } else if (node.is_boolean()) {
        node.fail("must be {}, not {}", what, node.boolean() ? "true" : "false");
    } else {
        node.fail("must be {}, not {}", what, node.is_object() ? "an object" : "null");
    }
}

bool Node::failed() const {
    return document().failed();
}

bool Node::check(const Outcome& result) const {
    if (!result) {
        fail(result.error());
    }
    return result.ok();
}

void Node::record(Node node, const Error& error) {
    if (!node.failed()) {
        const std::string where = node.place();
        node.document().fail(where.empty() ? error : detail::at(where, error));
    }
}

std::string Node::place() const {
    const auto [own, part] = address();
    if (is_xml() && is_object()) {
        return format_text("line {}, <{}>", own->content.start, key());
    }
    if (own->index == 0 || (own->parent == 0 && part == nullptr)) {
        return "";
    }
    const Node parent(part != nullptr ? own : &document().entries_[own->parent]);
    std::string path = parent.place();
    const bool absent = type() == Type::absent;
    if (key().starts_with('#') || (absent && key().empty())) {
        return path;
    }
    if (absent || parent.is_object()) {
        return format_text(path.empty() ? "{}{}" : is_xml() ? "{} {}" : "{}.{}", path, key());
    }
    std::size_t position = parent.size();
    for (Node later = *this; later.exists(); later = later.next_sibling()) {
        --position;
    }
    return format_text("{}[{}]", path, position);
}

} // namespace solid2d::detail
