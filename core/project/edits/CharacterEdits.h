#pragma once

#include "project/Objects.h"

namespace sandtable {

/// A skeleton, clips for it that are generated, and an archetype that walks with those. It gives
/// the archetype. A second shares the skeleton and the clips of the first.
ObjectRef addBasicPerson(Project& project, const std::string& name);

/// The ids of the skeleton's clips that loop.
ValueList loopsOf(const Project& project, const Id& skeleton);
ObjectRef duplicateClip(Project& project, const Id& original, const std::string& name);

} // namespace sandtable
