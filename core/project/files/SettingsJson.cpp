#include "base/Limits.h"
#include "project/Objects.h"
#include "project/files/DocumentJson.h"
#include "project/files/PropertiesJson.h"
#include "sim/Descriptors.h"

#include <fmt/format.h>

namespace sandtable {

Settings readSettings(const Json& json, const Id& id) {
    if (json.membersAt("materials").size() > limits::materials) {
        json.at("materials")
            .fail(fmt::format("has more than the limit of {}", limits::materials),
                  "limit.materials");
    }
    for (const auto& [material, entry] : json.membersAt("materials")) {
        if (material == "." || material.find_first_of(" *") != std::string::npos) {
            entry.fail(R"(has an id that a row of cells cannot hold: ".", or one with " " or "*")");
        }
    }
    Settings settings{.name = json.stringAt("name", id.text()),
                      .properties = readProperties(
                          json, &projectDescriptor(),
                          {"format", "name", "materials", "teams", "agent_types", "keys"})};
    for (const TableKind& kind : tableKinds()) {
        settings.*kind.table = readById(json, kind.jsonKey, [&](const Json& entry, const Id& key) {
            return Entry{entry.stringAt("name", key.text()),
                         readProperties(entry, &kind.descriptor(), {"name"})};
        });
    }
    return settings;
}

void writeDocument(const Settings& settings, Json& file) {
    file.add("name", settings.name);
    file.addAll(writeProperties(settings.properties, &projectDescriptor()));
    for (const TableKind& kind : tableKinds()) {
        file.addUnlessEmpty(std::string(kind.jsonKey),
                            writeById(settings.*kind.table, [&](const Entry& entry) {
                                Json json = Json::object({{"name", entry.name}});
                                json.addAll(writeProperties(entry.properties, &kind.descriptor()));
                                return json;
                            }));
    }
}

} // namespace sandtable
