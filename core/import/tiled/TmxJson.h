#pragma once

#include "import/draft/Draft.h"
#include "import/sources/LooseReader.h"
#include "import/sources/XmlFile.h"

namespace sandtable {

using TiledVisitor = std::function<void(const LooseReader&, const Json&)>;

/// Hands `read` a Tiled map, tileset or template in the shape of Tiled's JSON. Its values are all
/// strings, and know their places in the XML.
void visitTiledXml(Draft& draft, const XmlFile& xml, const TiledVisitor& read);
/// The same, for a file that may be XML or JSON.
void visitTiledFile(Draft& draft, const SourceText& source, const TiledVisitor& read);

} // namespace sandtable
