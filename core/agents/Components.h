#pragma once

#include "base/Descriptor.h"

namespace sandtable {

// The components that Agents runs.
const TypeDescriptor& brainComponent();
const TypeDescriptor& teamComponent();
const TypeDescriptor& sightComponent();
const TypeDescriptor& patrolComponent();

// The objects that they refer to.
const TypeDescriptor& teamDescriptor();
const TypeDescriptor& routeDescriptor();
const TypeDescriptor& routePointDescriptor();

} // namespace sandtable
