#pragma once

#include "base/Descriptor.h"

namespace sandtable {

/// What a project's export holds, and what is written beside it.
const TypeDescriptor& exportDescriptor();

} // namespace sandtable
