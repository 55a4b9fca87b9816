#pragma once

#include "base/Descriptor.h"

namespace sandtable {

const TypeDescriptor& navigationComponent();
const TypeDescriptor& obstacleComponent();

} // namespace sandtable
