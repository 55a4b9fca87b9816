#pragma once

#include "project/edits/Renaming.h"

namespace sandtable {

/// Sets a field of one of the object's sections. A value equal to the inherited one is not stored,
/// so the field goes on following its archetype.
void setField(Project& project, const ObjectRef& object, const TypeDescriptor& section,
              std::string_view field, const Value& value);

/// Why `setField` would do nothing with this value, as a sentence.
std::optional<std::string> whyNotSet(const Project& project, const ObjectRef& object,
                                     const TypeDescriptor& section, std::string_view field,
                                     const Value& value);

/// Adds anything but what is placed on a canvas. Its name is `name`, numbered if that is taken.
/// `document` is the graph of a local key, or the custom node of a port.
ObjectRef addObject(Project& project, ObjectKind kind, const std::string& name,
                    const Id& document = {});

/// Adds a copy of a document. `documents` is the member that holds those of its kind.
template <class Document>
ObjectRef addCopyOf(Project& project, Documents<Document> Project::* documents,
                    const ObjectRef& original, const std::string& name) {
    Document copy = *(project.*documents).at(original.id);
    ObjectRef added = addObject(project, original.kind, name);
    Cow<Document>& target = (project.*documents).at(added.id);
    copy.name = target->name;
    target = Cow(std::move(copy));
    return added;
}

/// References to it are cleared. Cells of a removed material and actors of a removed archetype
/// stay, and are reported. A storey takes along all that is on it.
void removeObject(Project& project, const ObjectRef& object);

/// The same for several, in one pass over the references.
void removeObjects(Project& project, std::vector<ObjectRef> objects);
/// Removes it and changes nothing else.
void eraseObject(Project& project, const ObjectRef& object);
/// Points whatever refers to one of these objects, which lie in no document, at the id beside it.
void redirectReferences(Project& project, const std::map<ObjectRef, Id>& newIds);

/// `base`, or with the lowest number after it that no other object of the kind has.
std::string unusedName(const Project& project, ObjectKind kind, const Id& document,
                       const std::string& base);

} // namespace sandtable
