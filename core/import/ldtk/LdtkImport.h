#pragma once

#include "import/draft/Draft.h"
#include "import/sources/LooseReader.h"

namespace sandtable {

void importLdtkProject(Draft& draft, const LooseReader& reader, const Json& json);

} // namespace sandtable
