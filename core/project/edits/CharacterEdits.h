#pragma once

#include "project/Objects.h"

namespace sandtable {

/// A skeleton, clips for it that are generated, and an archetype that walks with those. It gives
/// the archetype.
ObjectRef addBasicPerson(Project& project, const std::string& name);

} // namespace sandtable
