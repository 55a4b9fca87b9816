#include "project/Inheritance.h"
#include "project/files/DocumentJson.h"
#include "project/files/PropertiesJson.h"

namespace sandtable {

Archetype readArchetype(const Json& json, const Id& id) {
    return {json.stringAt("name", id.text()), readComponents(json),
            readProperties(json, &archetypeDescriptor(), {"format", "name", "components", "keys"}),
            readDeclared(json, "keys")};
}

void writeDocument(const Archetype& archetype, Json& file) {
    file.add("name", archetype.name);
    file.addAll(writeProperties({archetype.properties.values}, &archetypeDescriptor()));
    const bool hasBase = !archetype.properties.values.empty();
    file.addUnlessEmpty(
        "components",
        writeComponents(archetype.components, hasBase ? Defaults::Keep : Defaults::LeaveOut));
    file.addUnlessEmpty("keys", writeDeclared(archetype.keys));
    file.addAll(archetype.properties.unknown);
}

} // namespace sandtable
