#pragma once

#include "agents/senses/Components.h"

namespace sandtable {

// The components that Agents runs.
const TypeDescriptor& brainComponent();
const TypeDescriptor& teamComponent();
const TypeDescriptor& tagsComponent();
const TypeDescriptor& patrolComponent();

// The objects that they refer to.
const TypeDescriptor& teamDescriptor();
const TypeDescriptor& tagDescriptor();
const TypeDescriptor& routeDescriptor();
const TypeDescriptor& routePointDescriptor();

} // namespace sandtable
