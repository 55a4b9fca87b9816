#pragma once

#include "import/sources/SourceText.h"

#include <pugixml.hpp>

namespace sandtable {

/// A parsed XML file whose text is all valid UTF-8. Entities of its own are not expanded.
class XmlFile {
public:
    /// Refuses one that is malformed or nested too deep.
    explicit XmlFile(SourceText source);

    const SourceText& source() const { return m_source; }
    const FilePath& file() const { return m_source.file(); }
    pugi::xml_node root() const { return m_document.document_element(); }
    SourcePlace placeOf(pugi::xml_node node) const;
    /// The warning for an element that is passed over.
    Problem unknown(pugi::xml_node element) const;

    /// `fallback` if the attribute is absent or blank. Unlike pugixml's, it ignores the locale.
    double number(pugi::xml_node node, const char* attribute, double fallback = 0.0) const;

private:
    SourceText m_source;
    pugi::xml_document m_document;
};

/// Where an element begins in its file's text.
std::size_t startOfElement(pugi::xml_node element);
/// Its children that are elements.
std::vector<pugi::xml_node> elementsOf(pugi::xml_node parent);

} // namespace sandtable
