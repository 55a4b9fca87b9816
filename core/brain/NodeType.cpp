#include "brain/NodeType.h"

#include "base/Limits.h"

#include <algorithm>

namespace sandtable {

std::size_t NodeType::maxChildren() const {
    if (kind == NodeKind::Composite) {
        return mostChildren.value_or(limits::graphNodes);
    }
    return kind == NodeKind::Decorator ? 1 : 0;
}

std::string NodeType::childLimit() const {
    if (maxChildren() < 2) {
        return maxChildren() == 0 ? "no children" : "only one child";
    }
    return "at most " + std::to_string(maxChildren()) + " children";
}

std::string NodeType::captionFor(const Fields& fields) const {
    std::string text;
    const std::string pattern = chooseCaption != nullptr ? chooseCaption(fields) : caption;
    std::string_view rest = pattern;
    for (auto open = rest.find('{'); open != std::string_view::npos; open = rest.find('{')) {
        const std::size_t close = rest.find('}', open);
        const std::string_view field = rest.substr(open + 1, close - open - 1);
        const Value& value = fields[field];
        text += rest.substr(0, open);
        text += displayText(*descriptor.field(field), value);
        rest.remove_prefix(close + 1);
    }
    return text += rest;
}

FieldDescriptor durationField(std::string id, std::string label, std::string help, double seconds) {
    return {.id = std::move(id),
            .label = std::move(label),
            .help = std::move(help),
            .defaultValue = seconds,
            .unit = "s",
            .min = 0,
            .max = 86'400,
            .bindable = true};
}

const NodeType* NodeCatalog::find(std::string_view id) const {
    const auto found = std::ranges::find_if(
        m_types, [&](const NodeType& type) { return type.descriptor.id == id; });
    return found == m_types.end() ? nullptr : &*found;
}

} // namespace sandtable
