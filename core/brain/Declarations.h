#pragma once

#include "base/Descriptor.h"

namespace sandtable {

// What a project declares for its graphs to use.
const TypeDescriptor& enumDescriptor();
const TypeDescriptor& keyDescriptor();
/// A key of one graph, which may be one of its ports.
const TypeDescriptor& localKeyDescriptor();
const TypeDescriptor& eventDescriptor();
const TypeDescriptor& dataLayerDescriptor();
const TypeDescriptor& customNodeDescriptor();
/// Of a custom node.
const TypeDescriptor& portDescriptor();

/// The "type" field of a declaration, and the "enum" field that goes with it.
std::vector<FieldDescriptor> typeFields(std::string help, std::vector<std::string> types);

std::string_view nameOfKeyType(FieldType type);

/// The type of a key, a port or an event's payload. Nothing for an event without one.
std::optional<ValueType> declaredType(const Fields& declaration, const std::vector<Record>& enums);

enum class PortDirection : std::uint8_t { None, In, Out, InOut };
/// None for anything but a port.
PortDirection directionOf(const Record& key);

inline constexpr const char* nameRule =
    "needs a name of letters, digits and underscores that starts with a letter, and is not a word "
    "of expressions such as \"not\"";

// Why a declaration is unusable, as the rest of a sentence about it.
std::optional<std::string> whyInvalidEnum(const Record& declaration);
std::optional<std::string> whyInvalidKey(const Record& key, const std::vector<Record>& enums);

std::optional<std::string> whyInvalidDataLayer(const Record& layer,
                                               const std::vector<Record>& enums);

} // namespace sandtable
