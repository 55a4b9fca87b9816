#include "project/ComponentTypes.h"

#include "brain/Declarations.h"
#include "brain/DeclaredComponents.h"
#include "bundle/DeclaredFields.h"
#include "bundle/Descriptors.h"
#include "project/Sections.h"

namespace sandtable {
namespace {

constexpr std::string_view declaredPrefix = "custom:";

} // namespace

std::string typeOfDeclaredComponent(const Id& declaration) {
    return std::string(declaredPrefix) + declaration.text();
}

Id declaredComponentIn(std::string_view type) {
    return type.starts_with(declaredPrefix) ? Id(std::string(type.substr(declaredPrefix.size())))
                                            : Id();
}

ComponentDescriptor findComponentType(const Project& project, const std::string& type) {
    const Id id = declaredComponentIn(type);
    const Entry* entry = findIn(project.settings->componentTypes, id);
    if (entry == nullptr) {
        return {std::shared_ptr<void>(), findComponentType(type)};
    }
    const Record declared{id, entry->name,
                          withDefaults(componentTypeDescriptor(), entry->properties)};
    std::string help = declared.fields.get<std::string>("help");
    if (help.empty()) {
        help = isScript(declared) ? "A plugin's script." : "Data that the project declares.";
    }
    return std::make_shared<const TypeDescriptor>(TypeDescriptor{
        .id = type,
        .label = entry->name,
        .category = isScript(declared) ? "Scripts" : "Data",
        .help = std::move(help),
        .fields = fieldsOfComponent(
            declared, recordsOf(project.settings->componentFields, componentFieldDescriptor()),
            recordsOf(project.settings->enums, enumDescriptor()))});
}

std::vector<ObjectRef> declaredComponents(const Project& project) {
    std::vector<ObjectRef> declared = listObjects(project, ObjectKind::ComponentType);
    std::ranges::stable_sort(declared, {}, [&](const ObjectRef& one) -> const std::string& {
        return project.settings->componentTypes.at(one.id).name;
    });
    return declared;
}

std::vector<ComponentDescriptor> allComponentTypes(const Project& project) {
    std::vector<ComponentDescriptor> types;
    for (const TypeDescriptor* builtIn : componentTypes()) {
        types.push_back(findComponentType(project, builtIn->id));
    }
    for (const ObjectRef& declared : declaredComponents(project)) {
        types.push_back(findComponentType(project, typeOfDeclaredComponent(declared.id)));
    }
    return types;
}

Id componentOfField(const Project& project, const Id& field) {
    const Entry* entry = findIn(project.settings->componentFields, field);
    const Value* owner = entry != nullptr ? findIn(entry->properties.values, "component") : nullptr;
    return owner != nullptr ? std::get<Id>(*owner) : Id();
}

std::vector<ObjectRef> fieldsOfComponent(const Project& project, const Id& declaration) {
    std::vector<ObjectRef> fields = listObjects(project, ObjectKind::ComponentField);
    std::erase_if(fields, [&](const ObjectRef& field) {
        return componentOfField(project, field.id) != declaration;
    });
    return fields;
}

bool isDataField(const Project& project, const ObjectRef& object) {
    const Entry* owner =
        object.kind == ObjectKind::ComponentField
            ? findIn(project.settings->componentTypes, componentOfField(project, object.id))
            : nullptr;
    return owner != nullptr &&
           !isScript({.fields = withDefaults(componentTypeDescriptor(), owner->properties)});
}

} // namespace sandtable
