#pragma once

#include "base/Descriptor.h"
#include "sandtable/flocking.h"

namespace sandtable {

const TypeDescriptor& flockDescriptor();
steering::FlockRules flockRulesOf(const Fields& flock);

} // namespace sandtable
