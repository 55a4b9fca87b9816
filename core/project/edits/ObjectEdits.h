#pragma once

#include "project/Objects.h"

namespace sandtable {

/// Sets a field of one of the object's sections. A value equal to the inherited one is not stored,
/// so the field goes on following its archetype.
void setField(Project& project, const ObjectRef& object, const TypeDescriptor& section,
              std::string_view field, const Value& value);

/// Renaming a key also renames it in every expression. A key keeps its name if the new one is
/// taken, or is not one that an expression could use.
void renameObject(Project& project, const ObjectRef& object, const std::string& name);

/// Adds a table entry, a level or a graph. Its name is `name`, numbered if that is taken.
ObjectRef addObject(Project& project, ObjectKind kind, const std::string& name);

/// References to it are cleared. Cells of a removed material and actors of a removed archetype
/// stay, and are reported.
void removeObject(Project& project, const ObjectRef& object);

/// `base`, or with the lowest number after it that no other object of the kind has.
std::string unusedName(const Project& project, ObjectKind kind, const Id& document,
                       const std::string& base);

} // namespace sandtable
