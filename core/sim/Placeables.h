#pragma once

#include "base/Descriptor.h"

namespace sandtable {

// What a level holds for the game's sake, besides its actors.
const TypeDescriptor& triggerDescriptor();
const TypeDescriptor& spawnerDescriptor();
const TypeDescriptor& markerDescriptor();
const TypeDescriptor& markerTypeDescriptor();
const TypeDescriptor& markerPropertyDescriptor();

// Fields that a project declares. Each has its declaration's id, and its name for a label.

/// The properties of markers of this type.
std::vector<FieldDescriptor> markerPropertyFields(const Id& markerType,
                                                  const std::vector<Record>& properties,
                                                  const std::vector<Record>& enums);
/// The keys that each actor can start with a value of its own for: its own, apart from lists.
std::vector<FieldDescriptor> startingKeyFields(const std::vector<Record>& keys,
                                               const std::vector<Record>& enums);

} // namespace sandtable
