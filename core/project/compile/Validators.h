#pragma once

#include "brain/FieldCompiler.h"
#include "bundle/Bundle.h"
#include "project/Objects.h"

namespace sandtable {

/// The code of a problem about a document that something refers to but whose file is not there.
inline constexpr std::string_view missingDocumentCode = "document.missing";

/// Everything that can be told without baking. Errors keep a project from playing and exporting.
Problems validate(const Project& project);

using Needs = decltype(Findings::needs);

// The parts of `validate`.
void checkFields(const Project& project, Problems& problems);
void checkDeclarations(const Project& project, const BrainLibrary& library, Problems& problems);
/// Gives the needs of each graph, with its subgraphs'.
std::map<Id, Needs> checkGraphs(const Project& project, const BrainLibrary& library,
                                Problems& problems);
void checkKeyUses(const Project& project, const BrainLibrary& library, const Findings& uses,
                  Problems& problems);
/// `bundle` needs no levels, here and below.
void checkLevels(const Project& project, const Bundle& bundle,
                 const std::map<Id, Needs>& needsByGraph, Problems& problems);

void checkComponentDeclarations(const Project& project, const BrainLibrary& library,
                                Problems& problems);
void checkJoints(const Project& project, const LevelDefinition& level, Problems& problems);
void checkLayers(const Project& project, const LevelDefinition& level, Problems& problems);
/// Warns of a node that asks for a door, a slot, a tag or the like, which its level or its actor
/// lacks.
void checkCast(const Project& project, const Bundle& bundle, const LevelDefinition& level,
               Problems& problems);
/// Warnings alone, though any of them keeps its scenario from being run.
void checkScenarios(const Project& project, Problems& problems);
void checkAnimation(const Project& project, const Bundle& bundle, Problems& problems);
/// Weapons and controls.
void checkGameplay(const Project& project, const Bundle& bundle, Problems& problems);

} // namespace sandtable
