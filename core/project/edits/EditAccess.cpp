#include "project/edits/EditAccess.h"

#include "base/FieldsJson.h"

namespace sandtable {

namespace {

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

void storeInActor(const Project& project, PlacedActor& actor, const Section& section) {
    const TypeDescriptor& type = section.type();
    const Archetype* archetype = findDocument(project.archetypes, actor.archetype);
    const bool inherited = archetype != nullptr && archetype->components.contains(type.id);
    if (&type == &placementDescriptor()) {
        actor.placement = section.own;
    } else if (type.id == keysSection) {
        actor.keys = withoutInts(section.own);
    } else if (inherited && section.own == Properties()) {
        actor.overrides.erase(type.id);
    } else {
        actor.overrides[type.id] = section.own;
    }
}

/// Where any object but an actor keeps a section; null if it has none.
template <class Object>
Properties* placeFor(Object& target, const std::string& section) {
    if constexpr (std::is_same_v<Object, Archetype>) {
        return section == keysSection ? &target.keys : &target.components[section];
    } else if constexpr (std::is_same_v<Object, GraphNode>) {
        return section == portsSection ? &target.ports : &target.fields;
    } else if constexpr (std::is_same_v<Object, Entry>) {
        return section == costsSection || section == propertiesSection ? &target.declared
                                                                       : &target.properties;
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
    editObject(project, object, [&]<class Object>(Object& target) {
        if constexpr (std::is_same_v<Object, PlacedActor>) {
            storeInActor(project, target, section);
        } else if (Properties* place = placeFor(target, id)) {
            *place = id == keysSection || id == propertiesSection ? withoutInts(section.own)
                                                                  : section.own;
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
