#pragma once

#include "project/Objects.h"

namespace sandtable {

const TypeDescriptor& placementDescriptor();
const TypeDescriptor& levelSizeDescriptor();
const TypeDescriptor& commentDescriptor();
const TypeDescriptor& referenceImageDescriptor();
const TypeDescriptor& waypointDescriptor();

/// One descriptor's share of an object: a node's fields, or one of an actor's components.
struct Section {
    Fields inherited; ///< What the fields would be without `own`.
    Properties own;
    /// The declared fields whose stored values are of another type, and so are not in `own`.
    std::vector<std::string> unfitting;

    const TypeDescriptor& type() const { return inherited.type(); }
    const Value& operator[](std::string_view field) const;
    /// `own` over `inherited`. An invalid value is passed over, so that a draft can be drawn.
    Fields resolved() const;
};

enum class Wanted : std::uint8_t {
    All,
    Stored ///< May leave out the starting keys, which are dear to list, if none is set.
};

/// Empty for an object that does not exist or whose type is unknown.
std::vector<Section> sectionsOf(const Project& project, const ObjectRef& object,
                                Wanted wanted = Wanted::All);

/// The id of the section that holds what a node passes to ports. Its descriptor is made on demand.
inline constexpr std::string_view portsSection = "ports";

/// The id of the section that shows what a node has kept from an import.
inline constexpr std::string_view keptSection = "kept";

/// For a node's section: whether it has the fields of the node's type.
inline bool holdsOwnFields(std::string_view section) {
    return section != portsSection && section != keptSection;
}

/// The id of an agent type's section that has a cost for each material that can be walked on.
inline constexpr std::string_view costsSection = "costs";

/// The ids of the sections of an actor's or an archetype's starting keys, and of a marker's
/// properties.
inline constexpr std::string_view keysSection = "keys";
inline constexpr std::string_view propertiesSection = "properties";

/// Whether the project declares the section's fields, so that files know them by their ids alone.
bool isDeclaredSection(std::string_view id);

std::vector<Record> recordsOf(const Table& table, const TypeDescriptor& type);

/// `own` over the defaults of `type`.
Fields withDefaults(const TypeDescriptor& type, const Properties& own);

} // namespace sandtable
