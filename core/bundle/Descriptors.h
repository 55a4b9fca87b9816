#pragma once

#include "base/Descriptor.h"

namespace sandtable {

const TypeDescriptor& projectDescriptor();
const TypeDescriptor& levelDescriptor();
const TypeDescriptor& appearanceComponent();
const TypeDescriptor& doorComponent();
const TypeDescriptor& healthComponent();
const TypeDescriptor& cameraComponent();
const TypeDescriptor& audioComponent();

/// Every built-in component, in the order in which the inspector and the bundle list them.
const std::vector<const TypeDescriptor*>& componentTypes();
const TypeDescriptor* findComponentType(std::string_view id);

} // namespace sandtable
