#include "base/Limits.h"
#include "brain/Declarations.h"
#include "bundle/Descriptors.h"
#include "project/Objects.h"
#include "project/export/ExportSettings.h"
#include "project/files/DocumentJson.h"
#include "project/files/PropertiesJson.h"
#include "project/files/RowsJson.h"

namespace sandtable {

Settings readSettings(const Json& json, const Id& id) {
    limitMembersAt(json, "materials", limits::materials, "limit.materials");
    for (const auto& [material, entry] : json.membersAt("materials")) {
        if (!fitsInCellText(material)) {
            entry.fail(
                R"(has an id that a row of cells cannot hold: ".", or one with a space, *, @, / or ^)");
        }
    }
    for (const auto& [tileset, entry] : json.membersAt("tilesets")) {
        if (!fitsInCellText(tileset) || tileset.find(':') != std::string::npos) {
            entry.fail(
                "has an id that a row of cells cannot hold: one with a space, :, *, @, / or ^");
        }
    }
    Settings settings{.name = json.stringAt("name", id.text()),
                      .properties = readProperties(json, &projectDescriptor(),
                                                   {"format",
                                                    "name",
                                                    "materials",
                                                    "teams",
                                                    "flocks",
                                                    "agent_types",
                                                    "enums",
                                                    "keys",
                                                    "events",
                                                    "custom_nodes",
                                                    "data_layers",
                                                    "tilesets",
                                                    "marker_types",
                                                    "marker_properties",
                                                    "stamps",
                                                    "render_materials",
                                                    "physics_materials",
                                                    "densities",
                                                    "collision_groups",
                                                    "component_types",
                                                    "component_fields",
                                                    "tags",
                                                    "weapons",
                                                    "controls",
                                                    "export"})};
    if (const Json* exporting = json.find("export")) {
        settings.exporting = readProperties(*exporting, &exportDescriptor());
    }
    for (const TableKind& kind : tableKinds()) {
        settings.*kind.table = readTable(json, kind.jsonKey, kind.descriptor());
        for (const auto& [key, entry] : json.membersAt(kind.jsonKey)) {
            if (isBuiltIn({kind.kind, Id(key)})) {
                entry.fail("has the id of a built-in one");
            }
        }
    }
    settings.customNodes = readById(json, "custom_nodes", [](const Json& node, const Id& key) {
        return CustomNode{node.stringAt("name", key.text()),
                          readProperties(node, &customNodeDescriptor(), {"name", "ports"}),
                          readTable(node, "ports", portDescriptor())};
    });
    settings.stamps = readById(json, "stamps", [](const Json& stamp, const Id& key) {
        return SavedStamp{stamp.stringAt("name", key.text()), readStamp(stamp),
                          stamp.membersExcept({"name", "width", "height", "rows", "data", "art"})};
    });
    return settings;
}

void writeDocument(const Settings& settings, Json& file) {
    file.add("name", settings.name);
    file.addAll(writeProperties(settings.properties, &projectDescriptor()));
    file.addUnlessEmpty("export", writeProperties(settings.exporting, &exportDescriptor()));
    for (const TableKind& kind : tableKinds()) {
        file.addUnlessEmpty(std::string(kind.jsonKey),
                            writeTable(settings.*kind.table, kind.descriptor()));
    }
    file.addUnlessEmpty("custom_nodes", writeById(settings.customNodes, [](const CustomNode& node) {
                            Json json = Json::object({{"name", node.name}});
                            json.addAll(writeProperties(node.properties, &customNodeDescriptor()));
                            json.addUnlessEmpty("ports", writeTable(node.ports, portDescriptor()));
                            return json;
                        }));
    file.addUnlessEmpty("stamps", writeById(settings.stamps, [](const SavedStamp& saved) {
                            Json json = Json::object({{"name", saved.name}});
                            json.addAll(writeStamp(saved.stamp).asObject());
                            json.addAll(saved.unknown);
                            return json;
                        }));
}

} // namespace sandtable
