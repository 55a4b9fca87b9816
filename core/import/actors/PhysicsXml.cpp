#include "import/actors/PhysicsXml.h"

#include "import/sources/Words.h"
#include "physics/Components.h"

#include <fmt/format.h>

namespace sandtable {

PhysicsXml PhysicsXml::read(Draft& draft, const XmlFile& xml) {
    constexpr double water = 1000;
    PhysicsXml tables;
    for (const pugi::xml_node table : elementsOf(xml.root())) {
        const std::string_view name = table.name();
        if (name != "PhysicsMaterials" && name != "DensityTable") {
            draft.warn(xml.unknown(table));
            continue;
        }
        for (const pugi::xml_node entry : elementsOf(table)) {
            if (name == "PhysicsMaterials") {
                tables.materials[entry.name()] = {{"restitution", xml.number(entry, "restitution")},
                                                  {"friction", xml.number(entry, "friction")}};
            } else if (const std::optional<double> gravity = decimalIn(entry.text().get())) {
                tables.densities[entry.name()] = roundTo(*gravity * water, 1e6);
            } else {
                xml.placeOf(entry).refuse(
                    "import.number", fmt::format("The density of {} should be a number, but is {}.",
                                                 entry.name(), quotedWord(entry.text().get())));
            }
        }
    }
    return tables;
}

void importPhysics(Draft& draft, const XmlFile& xml) {
    const PhysicsXml tables = PhysicsXml::read(draft, xml);
    for (const auto& [name, values] : tables.materials) {
        draft.define(ObjectKind::PhysicsMaterial, name, values);
    }
    const double greatest = densityDescriptor().field("density")->max;
    for (const auto& [name, density] : tables.densities) {
        draft.define(ObjectKind::Density, name, {{"density", density == 0 ? greatest : density}});
        if (density == 0) {
            draft.warn(
                draft.place(), "import.density",
                fmt::format("The density \"{}\" is 0, for a body that nothing moves. Here it is "
                            "the greatest there is, and imported bodies that have it are static.",
                            name));
        }
    }
}

} // namespace sandtable
