#pragma once

#include "base/Descriptor.h"

namespace sandtable {

// What a level holds besides its actors and its terrain.
const TypeDescriptor& triggerDescriptor();
const TypeDescriptor& spawnerDescriptor();
const TypeDescriptor& timerDescriptor();
const TypeDescriptor& markerDescriptor();
const TypeDescriptor& markerTypeDescriptor();
const TypeDescriptor& markerPropertyDescriptor();

} // namespace sandtable
