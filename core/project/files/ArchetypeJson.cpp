#include "project/files/DocumentJson.h"
#include "project/files/PropertiesJson.h"

namespace sandtable {

Archetype readArchetype(const Json& json, const Id& id) {
    return {json.stringAt("name", id.text()), readComponents(json),
            json.membersExcept({"format", "name", "components", "keys"}),
            readDeclared(json, "keys")};
}

void writeDocument(const Archetype& archetype, Json& file) {
    file.add("name", archetype.name);
    file.addUnlessEmpty("components", writeComponents(archetype.components, Defaults::LeaveOut));
    file.addUnlessEmpty("keys", writeDeclared(archetype.keys));
    file.addAll(archetype.unknown);
}

} // namespace sandtable
