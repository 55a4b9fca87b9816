#include "project/edits/EditAccess.h"

#include "base/FieldsJson.h"
#include "project/ComponentTypes.h"
#include "project/Inheritance.h"
#include "project/export/ExportSettings.h"

namespace sandtable {

namespace {

bool isFinite(const Value& value) {
    if (const auto* list = std::get_if<ValueList>(&value)) {
        return std::ranges::all_of(list->items, isFinite);
    }
    if (const auto* vector = std::get_if<Vec3>(&value)) {
        return std::isfinite(vector->x + vector->y + vector->z);
    }
    const auto* number = std::get_if<double>(&value);
    return number == nullptr || std::isfinite(*number);
}

/// A file has one kind of number, so this is how they will be read back.
Properties withoutInts(Properties declared) {
    for (auto& [id, value] : declared.values) {
        if (const auto* whole = std::get_if<std::int32_t>(&value)) {
            value = static_cast<double>(*whole);
        }
    }
    return declared;
}

void storePoint(Level& level, const PointRef& point, const Fields& fields) {
    const Vec3& position = fields.get<Vec3>("position");
    if (point.owner.kind == ObjectKind::WaypointGraph) {
        level.waypointGraphs.edit().at(point.owner.id).waypoints.points.at(point.index) = position;
        return;
    }
    PlacedRoute& route = level.routes.edit().at(point.owner.id);
    route.points.at(point.index) = position;
    RouteStop& stop = route.stops.at(point.index);
    stop.wait = fields.get<double>("wait");
    stop.facing =
        fields.get<bool>("turns") ? std::optional(fields.get<double>("facing")) : std::nullopt;
}

/// A component that is inherited is stored only while something in it is overridden.
void storeComponent(Components& own, const Archetype& inherited, const std::string& type,
                    Properties values) {
    if (inherited.components.contains(type) && values == Properties()) {
        own.erase(type);
    } else {
        own[type] = std::move(values);
    }
}

/// Where an object keeps a section that is not a component; null if it has none.
template <class Object>
Properties* placeFor(Object& target, const std::string& section) {
    if constexpr (std::is_same_v<Object, PlacedActor>) {
        return section == keysSection ? &target.keys : &target.placement;
    } else if constexpr (std::is_same_v<Object, Archetype>) {
        return section == keysSection ? &target.keys : &target.properties;
    } else if constexpr (std::is_same_v<Object, GraphNode>) {
        if (section == keptSection) {
            return &target.kept;
        }
        return section == portsSection ? &target.ports : &target.fields;
    } else if constexpr (std::is_same_v<Object, Entry>) {
        return section == costsSection || section == propertiesSection ? &target.declared
                                                                       : &target.properties;
    } else if constexpr (std::is_same_v<Object, Settings>) {
        return section == exportDescriptor().id ? &target.exporting : &target.properties;
    } else if constexpr (requires { target.properties; }) {
        return &target.properties;
    } else {
        return nullptr;
    }
}

} // namespace

void storeSection(Project& project, const ObjectRef& object, const Section& section) {
    if (const std::optional<PointRef> point = PointRef::of(object)) {
        storePoint(project.levels.at(object.document).edit(), *point, section.resolved());
        return;
    }
    const std::string& id = section.type().id;
    Properties values = isDeclaredSection(id) ? withoutInts(section.own) : section.own;
    const bool hasComponents =
        object.kind == ObjectKind::Actor || object.kind == ObjectKind::Archetype;
    if (hasComponents && findComponentType(project, id) != nullptr) {
        const Cow<Archetype> inherited = inheritedBy(project, object);
        storeComponent(editOwnComponents(project, object), *inherited, id, std::move(values));
        return;
    }
    editObject(project, object, [&](auto& target) {
        if (Properties* place = placeFor(target, id)) {
            *place = values;
        }
    });
}

Components& editOwnComponents(Project& project, const ObjectRef& owner) {
    if (owner.kind == ObjectKind::Archetype) {
        return project.archetypes.at(owner.id).edit().components;
    }
    return project.levels.at(owner.document).edit().actors.edit().at(owner.id).overrides;
}

void putValue(Section& section, const FieldDescriptor& field, Value value) {
    if (!isFinite(value)) {
        return;
    }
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
