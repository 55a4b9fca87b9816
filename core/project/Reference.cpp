#include "project/Reference.h"

#include "agents/Components.h"
#include "agents/Definitions.h"
#include "project/Sections.h"
#include "sim/Descriptors.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

std::string valuesOf(const FieldDescriptor& field) {
    std::string range = fmt::format("{} to {}", field.min, displayText(field, field.max));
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
    case FieldType::KeyValue:
        break;
    }
    return "of the key's type";
}

void describeType(std::string& page, const TypeDescriptor& type, const std::string& lead = {}) {
    page += fmt::format("\n### {} (`{}`)\n\n{}{}\n", type.label, type.id, lead, type.help);
    if (!type.fields.empty()) {
        page += "\n| Field | Values | Default | Meaning |\n|---|---|---|---|\n";
    }
    for (const FieldDescriptor& field : type.fields) {
        const bool unset = field.type == FieldType::Reference || field.type == FieldType::Key;
        page += fmt::format("| `{}` | {}{} | {} | {} |\n", field.id, valuesOf(field),
                            field.bindable ? "; bindable" : "",
                            unset ? "none" : displayText(field, field.defaultValue), field.help);
    }
}

} // namespace

std::string referencePage() {
    std::string page = "# Reference\n\nGenerated from the descriptors: "
                       "`sandtable reference > docs/reference.md`.\n\n## Nodes\n";
    constexpr std::array kinds{"Composite", "Decorator", "Condition", "Action"};
    for (std::size_t kind = 0; kind < kinds.size(); ++kind) {
        for (const NodeType& node : standardNodes().types()) {
            if (node.kind == static_cast<NodeKind>(kind)) {
                const std::string needs =
                    fmt::format("; needs `{}`", fmt::join(node.needs, "`, `"));
                describeType(page, node.descriptor,
                             fmt::format("*{}{}.* ", kinds[kind], node.needs.empty() ? "" : needs));
            }
        }
    }
    page += "\n## Components\n";
    describeType(page, placementDescriptor());
    for (const TypeDescriptor* component : componentTypes()) {
        describeType(page, *component);
    }
    page += "\n## Settings\n";
    for (const auto descriptor : {projectDescriptor, levelDescriptor, routeDescriptor}) {
        describeType(page, descriptor());
    }
    for (const TableKind& table : tableKinds()) {
        describeType(page, table.descriptor());
    }
    return page;
}

} // namespace sandtable
