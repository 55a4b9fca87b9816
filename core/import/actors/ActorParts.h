#pragma once

#include "import/actors/PhysicsXml.h"
#include "import/levels/SourceSpace.h"

namespace sandtable {

/// A component's values as text, by their paths below it: "Position.x", "Shape".
using ComponentTexts = std::map<std::string, std::string>;

/// An `<Actor>`, with any overrides laid over it.
struct ActorTexts {
    std::string type;
    std::map<std::string, ComponentTexts> components;
    SourcePlace place;

    /// Its values replace those that this has.
    void add(const XmlFile& xml, pugi::xml_node actor);
};

struct ActorParts {
    Components components;
    Values placement;
};

/// Makes our components of an actor's. What they have no field for goes into a data component of
/// the source's name.
ActorParts translateActor(Draft& draft, ActorTexts actor, const SourceSpace& space,
                          const PhysicsXml& physics);

/// Declares a data component for `texts`, and gives an actor its values.
void keepAsData(Draft& draft, const std::string& component, const ComponentTexts& texts,
                Components& components);

} // namespace sandtable
