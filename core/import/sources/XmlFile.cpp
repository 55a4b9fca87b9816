#include "import/sources/XmlFile.h"

#include "base/Limits.h"
#include "base/Text.h"
#include "import/sources/Words.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

/// Where the markup that begins at `start` ends: at its last character.
std::size_t endOfMarkup(std::string_view text, std::size_t start) {
    for (const auto& [opening, closing] :
         {std::pair{"<!--", "-->"}, {"<![CDATA[", "]]>"}, {"<?", "?>"}}) {
        if (text.substr(start).starts_with(opening)) {
            return text.find(closing, start);
        }
    }
    std::size_t at = text.find_first_of("\"'>", start);
    while (at < text.size() && text[at] != '>') {
        at = text.find(text[at], at + 1);
        at = at < text.size() ? text.find_first_of("\"'>", at + 1) : at;
    }
    return at;
}

/// Before parsing, which would take memory for every element.
void refuseDeepNesting(const SourceText& source) {
    const std::string_view text = source.text();
    std::size_t depth = 0;
    for (std::size_t start = text.find('<'); start < text.size();) {
        const std::size_t end = endOfMarkup(text, start);
        if (end >= text.size()) {
            return;
        }
        const char first = text[start + 1];
        if (first == '/') {
            depth -= depth > 0 ? 1 : 0;
        } else if (first != '!' && first != '?') {
            if (depth == limits::xmlDepth) {
                source.placeAt(start).refuse(
                    "limit.xml_depth",
                    fmt::format("Elements are nested deeper than the limit of {}.",
                                limits::xmlDepth));
            }
            depth += text[end - 1] == '/' ? 0 : 1;
        }
        start = text.find('<', end);
    }
}

/// Mends and refuses what pugixml lets through.
class Tidier final : public pugi::xml_tree_walker {
public:
    explicit Tidier(const XmlFile& file)
        : m_file(file), m_hasCodes(file.source().text().find("&#") != std::string::npos) {}

    bool for_each(pugi::xml_node& node) override {
        m_names.clear();
        for (pugi::xml_attribute attribute : node.attributes()) {
            m_names.emplace_back(attribute.name());
            mend(attribute);
        }
        mend(node);
        std::ranges::sort(m_names);
        if (const auto twice = std::ranges::adjacent_find(m_names); twice != m_names.end()) {
            m_file.placeOf(node).refuse("xml.syntax",
                                        fmt::format("The XML is malformed: <{}> has {} twice.",
                                                    node.name(), quotedWord(*twice)));
        }
        return true;
    }

private:
    /// A character's code can name half of a surrogate pair.
    template <class Holder>
    void mend(Holder holder) const {
        if (const std::string valid = m_hasCodes ? toValidUtf8(holder.value()) : "";
            m_hasCodes && valid != holder.value()) {
            holder.set_value(valid.c_str());
        }
    }

    const XmlFile& m_file;
    bool m_hasCodes;
    std::vector<std::string_view> m_names;
};

} // namespace

XmlFile::XmlFile(SourceText source) : m_source(std::move(source)) {
    const std::string& text = m_source.text();
    if (const std::size_t zero = text.find('\0'); zero != std::string::npos) {
        m_source.placeAt(zero).refuse("xml.syntax", "The file holds binary data, not XML.");
    }
    refuseDeepNesting(m_source);
    const pugi::xml_parse_result parsed =
        m_document.load_buffer(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
    if (!parsed) {
        m_source.placeAt(static_cast<std::size_t>(parsed.offset))
            .refuse("xml.syntax",
                    fmt::format("The XML is malformed: {}.", lowerCase(parsed.description())));
    }
    if (const auto tops = elementsOf(m_document); tops.size() > 1) {
        placeOf(tops[1]).refuse("xml.syntax",
                                "The XML is malformed: it has a second root element.");
    }
    Tidier tidier(*this);
    m_document.traverse(tidier);
}

SourcePlace XmlFile::placeOf(pugi::xml_node node) const {
    return m_source.placeAt(startOfElement(node));
}

Problem XmlFile::unknown(pugi::xml_node element) const {
    return placeOf(element).problem(
        "import.unknown",
        fmt::format("The element <{}> is not known, and is left out.", element.name()));
}

double XmlFile::number(pugi::xml_node node, const char* attribute, double fallback) const {
    const std::string_view text = trimmed(node.attribute(attribute).value());
    const std::optional<double> number = text.empty() ? fallback : decimalIn(text);
    if (!number) {
        placeOf(node).refuse("import.number",
                             fmt::format("The {} of <{}> should be a number, but is {}.", attribute,
                                         node.name(), quotedWord(text)));
    }
    return *number;
}

std::size_t startOfElement(pugi::xml_node element) {
    // pugixml's offset is that of its name, after the bracket.
    return static_cast<std::size_t>(std::max<std::ptrdiff_t>(element.offset_debug() - 1, 0));
}

std::vector<pugi::xml_node> elementsOf(pugi::xml_node parent) {
    std::vector<pugi::xml_node> elements;
    for (const pugi::xml_node child : parent.children()) {
        if (child.type() == pugi::node_element) {
            elements.push_back(child);
        }
    }
    return elements;
}

} // namespace sandtable
