#pragma once

#include "import/draft/Draft.h"
#include "import/sources/XmlFile.h"

namespace sandtable {

/// BehaviorTree.CPP's and Groot's XML, and a Groot project.
void importTrees(Draft& draft, const XmlFile& xml);

} // namespace sandtable
