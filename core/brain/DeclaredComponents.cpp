#include "brain/DeclaredComponents.h"

#include "brain/Declarations.h"
#include "brain/expression/ExpressionCompiler.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

FieldDescriptor helpField() {
    return {.id = "help",
            .label = "Help",
            .help = "What it is for. The inspector shows it as a tooltip.",
            .type = FieldType::Text,
            .defaultValue = ""};
}

} // namespace

const TypeDescriptor& componentTypeDescriptor() {
    static const TypeDescriptor descriptor{
        .id = "component_type",
        .label = "Component type",
        .help = "A component of the project's own, for archetypes and actors to have.",
        .fields = {{.id = "kind",
                    .label = "Kind",
                    .help = "Data is for graphs and the game to read. A script is run by the "
                            "plugin that has one of this name.",
                    .type = FieldType::Choice,
                    .defaultValue = "data",
                    .choices = {"data", "script"}},
                   helpField()}};
    return descriptor;
}

const TypeDescriptor& componentFieldDescriptor() {
    static const TypeDescriptor descriptor = [] {
        std::vector fields = typeFields(
            "What it holds.", {"float", "int", "bool", "string", "vector", "enum", "actor"});
        fields.insert(
            fields.end(),
            {{.id = "initial",
              .label = "Default",
              .help = "What an actor has unless it is given another value.",
              .type = FieldType::KeyValue,
              .defaultValue = 0.0,
              .typedBy = "type",
              .usedIf = {"type", {"float", "int", "bool", "string", "vector", "enum"}}},
             referenceField("component", "Of", "The component that has it.", "component_type"),
             onlyIf({"type", {"float", "int"}},
                    boolField("shown", "Shown",
                              "While playing, write it beside actors that stand still, and mark "
                              "those that carry some.",
                              false)),
             helpField()});
        return TypeDescriptor{.id = "component_field",
                              .label = "Component field",
                              .help = "A typed value of a component. An expression reads a data "
                                      "component's by name, from any actor: ore(self).",
                              .fields = std::move(fields)};
    }();
    return descriptor;
}

bool isScript(const Record& componentType) {
    return componentType.fields.get<std::string>("kind") == "script";
}

std::optional<std::string> whyInvalidComponentField(const Record& field,
                                                    const BrainLibrary& library) {
    const bool isData = library.isDataField(field);
    if (isData && !isLayerName(field.name)) {
        return nameRule;
    }
    const auto clashes = [&](const Record& other) {
        return &other != &field && other.name == field.name &&
               (other.fields["component"] == field.fields["component"] ||
                (isData && library.isDataField(other)));
    };
    if (std::ranges::any_of(library.componentFields, clashes) ||
        (isData ? std::ranges::count(library.dataLayers, field.name, &Record::name) > 0
                : field.name == enabledField)) {
        return "has a name that is already in use";
    }
    const ValueType type = declaredType(field.fields, library.enums).value_or(ValueType());
    if (!convertTo(type, field.fields["initial"]) ||
        (type.element == FieldType::Choice && type.options.empty())) {
        return fmt::format("is of type {}, so it cannot start as {}", nameOf(type),
                           quotedText(field.fields["initial"]));
    }
    return std::nullopt;
}

} // namespace sandtable
