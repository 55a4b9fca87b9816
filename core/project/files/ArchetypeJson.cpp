#include "project/files/DocumentJson.h"
#include "project/files/PropertiesJson.h"

namespace sandtable {

Archetype readArchetype(const Json& json, const Id& id) {
    return {json.stringAt("name", id.text()), readComponents(json),
            json.membersExcept({"format", "name", "components"})};
}

void writeDocument(const Archetype& archetype, Json& file) {
    file.add("name", archetype.name);
    file.addUnlessEmpty("components", writeComponents(archetype.components, Defaults::LeaveOut));
    file.addAll(archetype.unknown);
}

} // namespace sandtable
