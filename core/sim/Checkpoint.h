#pragma once

#include "sim/World.h"

namespace sandtable {

/// The bytes of a checkpoint file for `state`, which `world` saved at a checkpoint.
std::string packCheckpoint(const World& world, std::string_view state);

/// Puts a new world into the state of a checkpoint file. Refuses a file that is damaged, or that
/// was saved from other data.
Result<void> restoreCheckpoint(World& world, std::string_view bytes, const std::string& file);

} // namespace sandtable
