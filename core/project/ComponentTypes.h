#pragma once

#include "project/Objects.h"

namespace sandtable {

using ComponentDescriptor = std::shared_ptr<const TypeDescriptor>;

/// What files have as the type of one of the project's own components: "custom:cargo".
std::string typeOfDeclaredComponent(const Id& declaration);
/// The declaration that a type names; empty if it names none.
Id declaredComponentIn(std::string_view type);

/// A built-in one, or the project's own, whose fields go by their declarations' ids. Null if there
/// is no such type.
ComponentDescriptor findComponentType(const Project& project, const std::string& type);

/// The project's own, by name: the order of the inspector, of the bundle, and in which scripts run.
std::vector<ObjectRef> declaredComponents(const Project& project);
/// The built-in ones, then the project's own.
std::vector<ComponentDescriptor> allComponentTypes(const Project& project);

/// The component type that a component field belongs to.
Id componentOfField(const Project& project, const Id& field);
std::vector<ObjectRef> fieldsOfComponent(const Project& project, const Id& declaration);
/// Whether it is a data component's field, which expressions call by name.
bool isDataField(const Project& project, const ObjectRef& object);

} // namespace sandtable
