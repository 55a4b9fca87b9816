#pragma once

#include "project/scenarios/Sweeps.h"
#include "sim/replay/Recording.h"

namespace sandtable {

/// Keeps a run as a test: its level, seed, length and inputs. Its edits are left out, since a test
/// runs the project as it is.
ObjectRef addScenario(Project& project, const std::string& name, const Recording& run);
/// With the present value, and one on either side of it.
ObjectRef addSweep(Project& project, const Id& scenario, const SweepTarget& target);

/// Scenarios know actors, nodes and the keys in their inputs by name. They follow an object that
/// was called `old`, once no other has that name.
void followRenameInScenarios(Project& project, const ObjectRef& object, const std::string& old);

} // namespace sandtable
