#pragma once

#include "base/Descriptor.h"

namespace sandtable {

const TypeDescriptor& pickupComponent();
const TypeDescriptor& respawnComponent();
const TypeDescriptor& playerComponent();
const TypeDescriptor& controlDescriptor();

/// In the order of a control's choices.
enum class ControlAction : std::uint8_t {
    WalkUp,
    WalkLeft,
    WalkDown,
    WalkRight,
    WalkTo,
    Sneak,
    Sprint,
    Use,
    Throw,
    Attack,
    Select,
    OrderUnits
};
ControlAction actionOf(const Record& control);

} // namespace sandtable
