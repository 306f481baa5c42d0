#include "scene/json_writer.hpp"

#include "formats/json.hpp"

namespace solid2d::detail {

JsonWriter& JsonWriter::raw(std::string_view json) {
    text_.append(after_value_ ? ", " : "").append(json);
    after_value_ = true;
    return *this;
}

JsonWriter& JsonWriter::open(char bracket) {
    raw({&bracket, 1});
    after_value_ = false;
    return *this;
}

JsonWriter& JsonWriter::close(char bracket) {
    text_ += bracket;
    after_value_ = true;
    return *this;
}

JsonWriter& JsonWriter::key(std::string_view key) {
    value(key);
    text_ += ": ";
    after_value_ = false;
    return *this;
}

JsonWriter& JsonWriter::value(double number) {
    // Adding zero turns -0 into 0.
    return raw(json_number(number + 0.0));
}

JsonWriter& JsonWriter::value(std::string_view characters) {
    return raw(json_string(characters));
}

JsonWriter& JsonWriter::value(const LayersByName& layers) {
    open('{');
    for (const auto& [name, bits] : layers) {
        key(name).value(bits);
    }
    return close('}');
}

} // namespace solid2d::detail
