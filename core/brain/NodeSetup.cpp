#include "brain/NodeSetup.h"

#include <fmt/format.h>

namespace sandtable {

Input NodeSetup::input(std::string_view field) {
    const Value& value = m_definition.fields[field];
    const FieldDescriptor& descriptor = *m_definition.fields.type().field(field);
    Input input{.type = descriptor.type, .min = descriptor.min, .max = descriptor.max};
    if (descriptor.type == FieldType::KeyValue) {
        const KeyRef* target =
            m_keys.find(m_definition.fields.get<Binding>(descriptor.typedBy).text);
        if (target == nullptr) {
            return input; // Reported for the key's own field.
        }
        input.type = target->type;
    }
    const auto rejectAs = [&](const std::string& found) {
        reject("node.field_type", fmt::format("needs a value of type {} for {}, but {}",
                                              nameOfKeyType(input.type), descriptor.label, found));
    };
    if (const auto* binding = std::get_if<Binding>(&value)) {
        auto expression = Expression::compile(binding->text, m_keys);
        if (expression && fits(expression->type(), input.type)) {
            input.expression = std::move(*expression);
        } else if (expression) {
            rejectAs(fmt::format("\"{}\" is of type {}", binding->text,
                                 nameOfKeyType(expression->type())));
        } else if (!binding->text.empty()) { // An empty one is reported as an invalid field.
            const ExpressionFault& fault = expression.error();
            reject(fault.code, fmt::format("has an error in {}, at column {}: {}", descriptor.label,
                                           fault.column, fault.cause));
        }
    } else if (const auto literal = convertTo(input.type, value)) {
        input.literal = *literal;
    } else {
        rejectAs("has " + displayText(descriptor, value));
    }
    return input;
}

std::optional<KeyRef> NodeSetup::key(std::string_view field) {
    const std::string& name = m_definition.fields.get<Binding>(field).text;
    if (const KeyRef* found = m_keys.find(name)) {
        return *found;
    }
    // A key that was never chosen is an invalid field, and is reported as one.
    if (!name.empty()) {
        reject("node.unknown_key", fmt::format("uses the key \"{}\", which is not declared", name));
    }
    return std::nullopt;
}

void NodeSetup::reject(std::string code, std::string cause) {
    m_faults.push_back({m_index, std::move(code), std::move(cause)});
}

} // namespace sandtable
