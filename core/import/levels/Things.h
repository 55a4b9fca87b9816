#pragma once

#include "import/draft/Draft.h"

namespace sandtable {

/// A named value that a source gives an object.
struct Trait {
    std::string name;
    /// A bool, an int, a double, a string or a Vec3; an Id whose text is another thing's key; or a
    /// list of those, which becomes NAME_1, NAME_2 and so on.
    Value value;
    Id enumType; ///< If it is a string among the options of this enum.
};

/// An object of a source, before it is decided what it becomes here.
struct Thing {
    std::string key; ///< Its own within the level, and the same each time it is imported.
    std::string name;
    std::string kind;   ///< Its class in the source. May be empty.
    std::string colour; ///< For its marker type, as "#rrggbb". May be empty.
    Vec3 position{};    ///< The middle of its underside.
    double facing = 0.0;
    Values look;            ///< A marker's fields from "shape" on.
    std::vector<Vec3> path; ///< In the level's space.
    bool isLoop = false;
    std::vector<Vec3> outline; ///< Of a polygon: its path, if an actor names it.
    bool isActor = false; ///< The source says so, whether or not the project has such an archetype.
    std::vector<Trait> traits;
    SourcePlace place;

    /// Its name, or else its kind, or else `fallback`.
    std::string nameOr(const char* fallback) const;
};

/// Puts each thing into its level of `draft.made()`, as one object:
/// - a route, if it has a path;
/// - an actor, if the user chooses an archetype for its kind; the guess is one of that name. Its
///   traits become starting keys, and a route or a list of points becomes its Patrol;
/// - a trigger or an area, if it is a box of that kind whose traits such an object can hold;
/// - or else a marker, with a type for its kind and a property for each trait.
void placeThings(Draft& draft, std::map<Id, std::vector<Thing>> thingsByLevel);

/// For the properties of a whole level or layer, which `holder` has: adds it to `things` if the
/// user wants a marker for them, and otherwise warns that they are left out.
void offerHolder(Draft& draft, Thing holder, std::vector<Thing>& things);

/// An enum with these options, the first of which is its blank value.
Id useEnum(Draft& draft, const std::string& name, const std::vector<std::string>& options);

} // namespace sandtable
