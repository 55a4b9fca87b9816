#pragma once

#include "project/Objects.h"

namespace sandtable {

const TypeDescriptor& placementDescriptor();
const TypeDescriptor& levelSizeDescriptor();

/// One descriptor's share of an object: a node's fields, or one of an actor's components.
struct Section {
    Fields inherited; ///< What the fields would be without `own`.
    Properties own;

    const TypeDescriptor& type() const { return inherited.type(); }
    const Value& operator[](std::string_view field) const;
    /// `own` over `inherited`. An invalid value is passed over, so that a draft can be drawn.
    Fields resolved() const;
};

/// Empty for an object that does not exist or whose type is unknown.
std::vector<Section> sectionsOf(const Project& project, const ObjectRef& object);

/// A field's type, with KeyValue replaced by the type of its key.
FieldType concreteType(const Project& project, const Section& section,
                       const FieldDescriptor& field);

/// The type of the key with this name.
std::optional<FieldType> keyType(const Project& project, std::string_view name);

} // namespace sandtable
