#include "project/Reference.h"

#include "agents/Components.h"
#include "agents/Definitions.h"
#include "agents/WorldEvents.h"
#include "animation/Skeleton.h"
#include "brain/Declarations.h"
#include "bundle/Descriptors.h"
#include "bundle/Placeables.h"
#include "project/Inheritance.h"
#include "project/Sections.h"
#include "project/export/ExportSettings.h"
#include "project/scenarios/Descriptors.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

std::string valuesOf(const FieldDescriptor& field) {
    std::string range = field.max == FieldDescriptor().max
                            ? "any number"
                            : fmt::format("{} to {}", field.min, displayText(field, field.max));
    switch (field.type) {
    case FieldType::Bool:
        return "yes or no";
    case FieldType::Int:
        return "whole, " + range;
    case FieldType::Float:
        return range;
    case FieldType::Vector:
        return "three of " + range;
    case FieldType::Choice:
        return fmt::format("`{}`", fmt::join(field.choices, "`, `"));
    case FieldType::Colour:
        return "`#rrggbb`";
    case FieldType::Reference:
        return fmt::format("{} id", nameOf(referredKind(field)));
    case FieldType::Key:
        return "key name";
    case FieldType::Text:
        return "text";
    case FieldType::Actor:
        return "an actor";
    case FieldType::Point:
        return "`[x, y]`";
    case FieldType::Formula:
        return "expression";
    case FieldType::KeyValue:
        break;
    }
    return field.typedBy.empty() ? "of its parent's type"
                                 : fmt::format("as `{}` says", field.typedBy);
}

std::string meaningOf(const FieldDescriptor& field) {
    std::vector<std::string> values;
    values.reserve(field.usedIf.values.size());
    for (const Value& value : field.usedIf.values) {
        values.push_back(displayText({}, value));
    }
    return values.empty() ? field.help
                          : fmt::format("{} Only if `{}` is {}.", field.help, field.usedIf.field,
                                        fmt::join(values, " or "));
}

std::string leadFor(const NodeType& node) {
    constexpr std::array kinds{"Composite", "Decorator", "Condition", "Action", "State", "Branch"};
    std::string lead = kinds[static_cast<std::size_t>(node.kind)];
    for (const auto& [title, ids] : {std::pair{"needs", &node.needs},
                                     {"branches", &node.branches},
                                     {"attachments", &node.attachments}}) {
        lead += ids->empty() ? "" : fmt::format("; {} `{}`", title, fmt::join(*ids, "`, `"));
    }
    return fmt::format("*{}.* ", lead);
}

void describeType(std::string& page, const TypeDescriptor& type, const std::string& lead = {}) {
    page += fmt::format("\n### {} (`{}`)\n\n{}{}\n", type.label, type.id, lead, type.help);
    if (!type.fields.empty()) {
        page += "\n| Field | Values | Default | Meaning |\n|---|---|---|---|\n";
    }
    for (const FieldDescriptor& field : type.fields) {
        const Value& initial = field.defaultValue;
        const bool unset = initial == Value(Id()) || initial == Value(Binding()) ||
                           initial == Value("") || field.isList;
        page +=
            fmt::format("| `{}` | {}{}{} | {} | {} |\n", field.id, field.isList ? "list of " : "",
                        valuesOf(field), field.bindable ? "; bindable" : "",
                        unset ? "none" : displayText(field, initial), meaningOf(field));
    }
}

} // namespace

std::string referencePage() {
    std::string page = "# Reference\n\nGenerated from the descriptors: "
                       "`sandtable reference > docs/reference.md`.\n\n## Nodes\n";
    std::vector<NodeType> nodes = standardNodes().types();
    std::ranges::stable_sort(nodes, {}, &NodeType::kind);
    for (const NodeType& node : nodes) {
        describeType(page, node.descriptor, leadFor(node));
    }
    page += "\n## Built-in values\n\n| Name | Type | Meaning |\n|---|---|---|\n";
    for (const Fact& fact : standardNodes().facts()) {
        page += fmt::format("| `{}` | {} | {} |\n", fact.name, nameOfKeyType(fact.type), fact.help);
    }
    page += "\n## Built-in events\n\n| Name | Id | Payload | Meaning |\n|---|---|---|---|\n";
    for (const Record& event : builtInEvents()) {
        page += fmt::format("| {} | `{}` | {} | {} |\n", event.name, event.id.text(),
                            event.fields.get<std::string>("type"),
                            meaningOf(static_cast<BuiltInEvent>(&event - builtInEvents().data())));
    }
    page += "\n## Components\n";
    describeType(page, placementDescriptor());
    for (const TypeDescriptor* component : componentTypes()) {
        describeType(page, *component);
    }
    page += "\n## Settings\n";
    for (const auto descriptor :
         {projectDescriptor, exportDescriptor, levelDescriptor, storeyDescriptor,
          artLayerDescriptor, referenceImageDescriptor, routeDescriptor, routePointDescriptor,
          placedMeshDescriptor, areaDescriptor, doorDescriptor, linkDescriptor,
          waypointGraphDescriptor, triggerDescriptor, spawnerDescriptor, timerDescriptor,
          markerDescriptor, archetypeDescriptor}) {
        describeType(page, descriptor());
    }
    describeType(page, skeletonDescriptor());
    describeType(page, clipDescriptor());
    for (const TableKind& table : tableKinds()) {
        describeType(page, table.descriptor());
    }
    for (const auto descriptor :
         {localKeyDescriptor, customNodeDescriptor, portDescriptor, commentDescriptor,
          scenarioDescriptor, assertionDescriptor, measureDescriptor, sweepDescriptor}) {
        describeType(page, descriptor());
    }
    return page;
}

} // namespace sandtable
