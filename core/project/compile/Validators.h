#pragma once

#include "project/Objects.h"
#include "sim/Bundle.h"

namespace sandtable {

/// The code of a problem about a document that something refers to but whose file is not there.
inline constexpr std::string_view missingDocumentCode = "document.missing";

/// Everything that can be told without baking. Errors keep a project from playing and exporting.
Problems validate(const Project& project);

// The parts of `validate`.
void checkFields(const Project& project, Problems& problems);
void checkKeys(const Project& project, Problems& problems);
void checkGraphs(const Project& project, Problems& problems);
void checkLevels(const Project& project, Problems& problems);

/// Warns of walkers and route points that are off the level's baked navmesh.
void checkAgainstNavMesh(const Project& project, const LevelDefinition& level, Problems& problems);

} // namespace sandtable
