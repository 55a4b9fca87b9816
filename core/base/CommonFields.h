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
/// The "size" of a solid thing, in metres.
FieldDescriptor sizeField(std::string help, const Vec3& initial);

FieldDescriptor onlyIf(FieldCondition condition, FieldDescriptor field);

} // namespace sandtable
