#pragma once

#include "project/Objects.h"

namespace sandtable {

/// Sets a field of one of the object's sections. A value equal to the inherited one is not stored,
/// so the field goes on following its archetype.
void setField(Project& project, const ObjectRef& object, const TypeDescriptor& section,
              std::string_view field, const Value& value);

/// A sentence for the designer, if a key or a port cannot have this name.
std::optional<std::string> whyNotRename(const Project& project, const ObjectRef& object,
                                        const std::string& name);
/// Renaming a key or a port also renames it wherever it is used. It does nothing if there is a
/// reason not to.
void renameObject(Project& project, const ObjectRef& object, const std::string& name);

/// Adds anything but what is placed on a canvas. Its name is `name`, numbered if that is taken.
/// `document` is the graph of a local key, or the custom node of a port.
ObjectRef addObject(Project& project, ObjectKind kind, const std::string& name,
                    const Id& document = {});

/// References to it are cleared. Cells of a removed material and actors of a removed archetype
/// stay, and are reported.
void removeObject(Project& project, const ObjectRef& object);

/// `base`, or with the lowest number after it that no other object of the kind has.
std::string unusedName(const Project& project, ObjectKind kind, const Id& document,
                       const std::string& base);

} // namespace sandtable
