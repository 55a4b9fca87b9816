#pragma once

#include "base/Descriptor.h"

namespace sandtable {

// Fields that a project declares. Each has its declaration's id, and its name for a label.

/// The properties of markers of this type.
std::vector<FieldDescriptor> markerPropertyFields(const Id& markerType,
                                                  const std::vector<Record>& properties,
                                                  const std::vector<Record>& enums);
/// The keys that each actor can start with a value of its own for: its own, apart from lists.
std::vector<FieldDescriptor> startingKeyFields(const std::vector<Record>& keys,
                                               const std::vector<Record>& enums);

/// Those among `fields` that are one component type's. A script's begin with "enabled".
std::vector<FieldDescriptor> fieldsOfComponent(const Record& type,
                                               const std::vector<Record>& fields,
                                               const std::vector<Record>& enums);

} // namespace sandtable
