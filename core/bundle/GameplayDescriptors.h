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

/// Those of the usual controls whose key and action none of `declared` has.
std::vector<Record> missingUsualControls(const std::vector<Record>& declared);
/// A project that binds no way of walking gets the usual ones too, so that any actor can be taken
/// over.
std::vector<Record> controlsInPlay(const std::vector<Record>& declared);

} // namespace sandtable
