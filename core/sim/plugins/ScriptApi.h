#pragma once

#include "sandtable/plugin.h"
#include "sim/Sketch.h"
#include "sim/World.h"

// NOLINTNEXTLINE(readability-identifier-naming): the C interface names it.
struct st_call {
    const sandtable::World& world;
    sandtable::ActorIndex self = 0;
    // One of these two is null: a script that is drawing changes nothing.
    sandtable::World* changeable = nullptr;
    sandtable::Sketches* sketches = nullptr;
    std::string text; ///< Holds what a function gave.
};

namespace sandtable {

/// The functions that scripts call.
const st_world& scriptApi();

} // namespace sandtable
