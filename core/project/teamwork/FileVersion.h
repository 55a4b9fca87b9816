#pragma once

#include "project/Sections.h"
#include "project/teamwork/Spot.h"

namespace sandtable {

/// One document as one project has it: its canonical JSON, and a designer's words for its parts.
/// The words come from the descriptors where there are any, and otherwise from the keys.
class FileVersion {
public:
    /// `project` must outlive this.
    FileVersion(const Project& project, const std::string& file);

    const Project& project() const { return m_project; }
    const ObjectRef& document() const { return m_document; }
    /// Null if the project has no such file.
    const Json* json() const { return m_json ? &*m_json : nullptr; }

    /// Of the object that `spot` lies in: `actor "Gate guard"`.
    std::string subject(const Spot& spot) const;
    /// "Range (Sight)"
    std::string label(const Spot& spot) const;
    /// `value` is what this version has at `spot`. Where that is nothing, a default may apply.
    std::string valueText(const Spot& spot, const Json* value) const;
    /// What follows "cells" for the rows at `spot`: ` of "Light"` in a data layer, else nothing.
    std::string layerOf(const Spot& spot) const;
    /// The name of the node with this id, in quotes.
    std::string nodeName(const std::string& id) const;

private:
    std::optional<ObjectRef> ownerOf(const Spot& spot) const;
    std::optional<Section> sectionAt(const Spot& spot) const;
    std::string fieldText(const FieldDescriptor& field, const Value& value) const;
    std::string quotedName(const ObjectRef& object) const;

    const Project& m_project;
    ObjectRef m_document;
    std::optional<Json> m_json;
    std::multimap<Id, ObjectRef> m_objects;
};

/// The document that a path names, or else the project.
ObjectRef documentAt(const std::string& file);
/// A project that has nothing but this file of `project`.
Project withOnlyFile(const Project& project, const std::string& file);

} // namespace sandtable
