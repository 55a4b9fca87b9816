#pragma once

#include "base/Descriptor.h"

namespace sandtable {

// Fields that many descriptors have.

/// One that may not be left empty.
FieldDescriptor referenceField(std::string id, std::string label, std::string help,
                               std::string kind);
FieldDescriptor optionalReference(std::string id, std::string label, std::string help,
                                  std::string kind, std::string emptyLabel = {});
/// A key that a node writes, if it is given one.
FieldDescriptor optionalKeyField(std::string id, std::string label, std::string help);
FieldDescriptor boolField(std::string id, std::string label, std::string help, bool initial);
FieldDescriptor numberField(std::string id, std::string label, std::string help, double initial,
                            std::string unit, double most, double least = 0.0);
FieldDescriptor wholeField(std::string id, std::string label, std::string help,
                           std::int32_t initial, double least, double most);
FieldDescriptor colourField(std::string id, std::string label, std::string help,
                            std::string initial);
/// The first choice is the default.
FieldDescriptor choiceField(std::string id, std::string label, std::string help,
                            std::vector<std::string> choices);
/// Any number of objects of one kind.
FieldDescriptor referenceList(std::string id, std::string label, std::string help,
                              std::string kind);
/// The "size" of a solid thing, in metres.
FieldDescriptor sizeField(std::string help, const Vec3& initial);

FieldDescriptor bindable(FieldDescriptor field);
FieldDescriptor onlyIf(FieldCondition condition, FieldDescriptor field);

} // namespace sandtable
