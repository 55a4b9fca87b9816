#pragma once

#include "import/draft/Draft.h"
#include "import/sources/XmlFile.h"

namespace sandtable {

/// The materials and densities of a physics.xml, by their names.
struct PhysicsXml {
    std::map<std::string, Values> materials;
    std::map<std::string, double> densities; ///< In kg/m³. 0 is a body that nothing moves.

    static PhysicsXml read(Draft& draft, const XmlFile& xml);
};

/// Every entry of its tables.
void importPhysics(Draft& draft, const XmlFile& xml);

} // namespace sandtable
