#include "formats/xml.hpp"

#include "formats/json.hpp"

#include <pugixml.hpp>

#include <algorithm>

namespace solid2d::detail {
namespace {

class XmlCopier {
public:
    XmlCopier(std::string_view bytes, Document& document) : bytes_(bytes), document_(document) {}

    /// Offsets must not decrease from one call to the next.
    std::uint32_t line_at(std::ptrdiff_t offset) {
        const std::ptrdiff_t end = std::clamp(offset, counted_, std::ssize(bytes_));
        line_ += static_cast<std::uint32_t>(std::count(bytes_.begin() + counted_, bytes_.begin() + end, '\n'));
        counted_ = end;
        return line_;
    }

    bool copy(const pugi::xml_node& element) {
        const std::string_view name = element.name();
        document_.add_key(name);
        if (!document_.open(Node::Type::object, line_at(element.offset_debug()))) {
            return false;
        }
        for (const pugi::xml_attribute& attribute : element.attributes()) {
            document_.add_key(attribute.name());
            document_.add_string(attribute.value());
        }
        if (!element.text().empty()) {
            document_.add_key("#text");
            document_.add_string(element.text().get());
        }
        const bool has_cells = (name == "data" || name == "chunk") && !element.child("tile").empty();
        const bool copied = has_cells ? copy_cells(element) : copy_children(element);
        document_.close();
        return copied;
    }

private:
    bool copy_children(const pugi::xml_node& element) {
        return std::all_of(element.begin(), element.end(), [&](const pugi::xml_node& child) {
            return child.type() != pugi::node_element || copy(child);
        });
    }

    bool copy_cells(const pugi::xml_node& element) {
        document_.add_key("#cells");
        if (!document_.open(Node::Type::array)) {
            return false;
        }
        for (const pugi::xml_node& tile : element.children("tile")) {
            const std::string_view gid = tile.attribute("gid").as_string("0");
            std::string_view rest = gid;
            const std::int64_t key = take_integer(rest).value_or(-1);
            if (rest.empty() && key >= 0 && key <= UINT32_MAX) {
                document_.add_whole_number(static_cast<std::uint32_t>(key));
            } else {
                document_.add_string(gid);
            }
        }
        document_.close();
        return true;
    }

    std::string_view bytes_;
    Document& document_;
    std::ptrdiff_t counted_ = 0;
    std::uint32_t line_ = 1;
};

} // namespace

void parse_xml(std::string_view bytes, Document& document) {
    document.set_syntax(Document::Syntax::xml);
    XmlCopier copier{bytes, document};
    pugi::xml_document xml;
    const pugi::xml_parse_result parsed =
        xml.load_buffer(bytes.data(), bytes.size(), pugi::parse_default | pugi::parse_embed_pcdata);
    if (!parsed) {
        const bool at_end = bytes.find('>', static_cast<std::size_t>(parsed.offset) + 1) == std::string_view::npos;
        document.fail("line {}: not valid XML: {}{}", copier.line_at(parsed.offset), parsed.description(),
                      at_end ? ", at the end of the file. Is it cut off?" : "");
    } else if (!copier.copy(xml.document_element())) {
        document.discard();
    }
}

} // namespace solid2d::detail
