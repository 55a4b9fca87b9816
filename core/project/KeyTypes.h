#pragma once

#include "brain/blackboard/KeyTable.h"
#include "project/Sections.h"

namespace sandtable {

/// The type of a key, a port or an event's payload. Nothing for an event without one.
std::optional<ValueType> typeOfEntry(const Project& project, const Fields& declaration);

/// The keys that hide the project's where `object` is: its graph's, or its custom node's ports.
const Table& ownKeysAt(const Project& project, const ObjectRef& object);
/// All that an expression in `object` can name. The keys have types, but no places.
KeyTable keysInView(const Project& project, const ObjectRef& object);

/// What an expression can be completed with: keys, then options in quotes, words and functions.
std::vector<std::string> expressionWords(const KeyTable& keys, const FieldDescriptor& field);
/// What is wrong with `text` as the expression of a concrete field, as a clause.
std::optional<std::string> whyInvalidExpression(const KeyTable& keys, const FieldDescriptor& field,
                                                const std::string& text);

/// The field as it can be edited now, with KeyValue replaced by a real type. Nothing if the field
/// is not in use.
std::optional<FieldDescriptor> concreteField(const Project& project, const ObjectRef& object,
                                             const Section& section, const FieldDescriptor& field);

} // namespace sandtable
