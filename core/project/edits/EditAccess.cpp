#include "project/edits/EditAccess.h"

#include "base/FieldsJson.h"

namespace sandtable {

void storeSection(Project& project, const ObjectRef& object, const Section& section) {
    const TypeDescriptor& type = section.type();
    editObject(project, object, [&]<class Object>(Object& target) {
        if constexpr (std::is_same_v<Object, PlacedActor>) {
            const Archetype* archetype = findDocument(project.archetypes, target.archetype);
            const bool inherited = archetype != nullptr && archetype->components.contains(type.id);
            if (&type == &placementDescriptor()) {
                target.placement = section.own;
            } else if (inherited && section.own == Properties()) {
                target.overrides.erase(type.id);
            } else {
                target.overrides[type.id] = section.own;
            }
        } else if constexpr (std::is_same_v<Object, Archetype>) {
            target.components[type.id] = section.own;
        } else if constexpr (std::is_same_v<Object, GraphNode>) {
            (type.id == portsSection ? target.ports : target.fields) = section.own;
        } else if constexpr (std::is_same_v<Object, Entry>) {
            (type.id == costsSection ? target.costs : target.properties) = section.own;
        } else if constexpr (requires { target.properties; }) {
            target.properties = section.own;
        }
    });
}

void putValue(Section& section, const FieldDescriptor& field, Value value) {
    const bool isDefault = value == section.inherited[field.id];
    // A file has one kind of number, so this is how such a value will be read back.
    if (field.type == FieldType::KeyValue || section.type().id == portsSection) {
        value = readValue(writeValue(value, untypedField()), untypedField());
    }
    if (isDefault || value == section.inherited[field.id]) {
        section.own.values.erase(field.id);
    } else {
        section.own.values[field.id] = std::move(value);
    }
}

} // namespace sandtable
