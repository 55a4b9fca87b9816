#pragma once

#include "import/draft/Draft.h"
#include "import/sources/XmlFile.h"

namespace sandtable {

/// An `<Actor>` template, as an archetype.
void importActor(Draft& draft, const XmlFile& xml);
/// A `<World>`, as a level, with an archetype for each template that it places.
void importWorld(Draft& draft, const XmlFile& xml);

} // namespace sandtable
