#pragma once

#include "base/Descriptor.h"

namespace sandtable {

const TypeDescriptor& sightComponent();
const TypeDescriptor& hearingComponent();
const TypeDescriptor& touchComponent();
const TypeDescriptor& memoryComponent();
const TypeDescriptor& footstepsComponent();

/// Among a node's needs, it stands for any of the first four.
inline constexpr const char* anySense = "senses";

} // namespace sandtable
