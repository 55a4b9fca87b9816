#pragma once

#include "base/Descriptor.h"

namespace sandtable {

const TypeDescriptor& scenarioDescriptor();
const TypeDescriptor& assertionDescriptor();
const TypeDescriptor& measureDescriptor();
const TypeDescriptor& sweepDescriptor();

} // namespace sandtable
