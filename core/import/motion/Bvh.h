#pragma once

#include "import/draft/Draft.h"
#include "import/sources/SourceText.h"

namespace sandtable {

/// Motion capture: a skeleton, and one clip.
void importBvh(Draft& draft, const SourceText& source);

} // namespace sandtable
