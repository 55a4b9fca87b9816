#include "brain/NodeType.h"

#include "base/Limits.h"

#include <fmt/format.h>

namespace sandtable {

std::string_view nameOf(GraphKind kind) {
    constexpr std::array names{"behaviour_tree", "state_machine", "decision_tree", "priority_tasks",
                               "planner"};
    return names[static_cast<std::size_t>(kind)];
}

std::size_t NodeType::maxChildren() const {
    if (kind == NodeKind::Composite) {
        return mostChildren.value_or(limits::graphNodes);
    }
    return mostChildren.value_or(kind == NodeKind::Condition || kind == NodeKind::Action ? 0 : 1);
}

bool NodeType::attaches(const NodeType& child) const {
    return std::ranges::count(attachments, child.descriptor.id) > 0;
}

std::string NodeType::childLimit() const {
    if (maxChildren() < 2) {
        return maxChildren() == 0 ? "no children" : "only one child";
    }
    return "at most " + std::to_string(maxChildren()) + " children";
}

std::string
NodeType::captionFor(const Fields& fields,
                     const std::function<std::string(const FieldDescriptor&)>& nameOf) const {
    std::string text;
    const std::string pattern = chooseCaption != nullptr ? chooseCaption(fields) : caption;
    std::string_view rest = pattern;
    for (auto open = rest.find('{'); open != std::string_view::npos; open = rest.find('{')) {
        const std::size_t close = rest.find('}', open);
        const std::string_view field = rest.substr(open + 1, close - open - 1);
        const FieldDescriptor& shown = *descriptor.field(field);
        text += rest.substr(0, open);
        text +=
            shown.type == FieldType::Reference ? nameOf(shown) : displayText(shown, fields[field]);
        rest.remove_prefix(close + 1);
    }
    return text += rest;
}

FieldDescriptor durationField(std::string id, std::string label, std::string help, double seconds) {
    return bindable(
        numberField(std::move(id), std::move(label), std::move(help), seconds, "s", 86'400));
}

FieldDescriptor effectsField(std::string id, std::string label, std::string help) {
    return {.id = std::move(id),
            .label = std::move(label),
            .help = std::move(help),
            .type = FieldType::Formula,
            .defaultValue = ValueList(),
            .isList = true};
}

std::optional<std::string> NodeCatalog::whyMisplaced(const NodeType& child,
                                                     const NodeType* parent) const {
    const auto takesIt = [&](const NodeType& type) {
        return type.attaches(child) || std::ranges::count(type.branches, child.descriptor.id) > 0;
    };
    if ((child.kind != NodeKind::State && child.kind != NodeKind::Branch) ||
        (parent != nullptr && takesIt(*parent))) {
        return std::nullopt;
    }
    std::vector<std::string_view> homes;
    for (const NodeType& type : m_types) {
        if (takesIt(type)) {
            homes.emplace_back(type.descriptor.label);
        }
    }
    return fmt::format("belongs under {}", fmt::join(homes, " or "));
}

const NodeType* NodeCatalog::find(std::string_view id) const {
    const auto found = std::ranges::find_if(
        m_types, [&](const NodeType& type) { return type.descriptor.id == id; });
    return found == m_types.end() ? nullptr : &*found;
}

} // namespace sandtable
