#pragma once

#include "import/draft/Draft.h"
#include "import/sources/LooseReader.h"

namespace sandtable {

/// `json` is in the shape that `visitTiledFile` gives.
void importTiledMap(Draft& draft, const LooseReader& reader, const Json& json);

} // namespace sandtable
