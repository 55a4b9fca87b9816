#pragma once

#include "bundle/looks/Appearance.h"
#include "project/Objects.h"

namespace sandtable {

/// An archetype that is a light, the sky or particles, with settings that show.
ObjectRef addScenery(Project& project, Form form, const std::string& name);

} // namespace sandtable
