#pragma once

#include "bundle/Bundle.h"
#include "project/Objects.h"

namespace sandtable {

// These turn documents into the parts of a bundle. They pass over whatever is wrong, so that a
// draft can be drawn and baked; `validate` reports it.

std::vector<Record> resolveTable(const Project& project, ObjectKind kind, const Id& document = {});
std::vector<AgentType> resolveAgentTypes(const Project& project);
PhysicsTables resolvePhysics(const Project& project);
std::vector<MeshAsset> resolveMeshes(const Project& project);
std::shared_ptr<const AnimationLibrary> resolveAnimation(const Project& project);
/// A graph is empty if it cannot be followed from its root, or has a node of an unknown type there.
AiDefinition resolveAi(const Project& project);
/// `object` is a placed actor, or an archetype.
ActorDefinition resolveActor(const Project& project, const ObjectRef& object);
Terrain resolveTerrain(const Project& project, const Id& level);
/// Brings the terrain, the data and the art of `definition` up to date, and nothing else.
void resolveCells(const Project& project, LevelDefinition& definition);
/// Without navmeshes. `known` gives those actors that need not be resolved again.
LevelDefinition
resolveLevel(const Project& project, const Id& level,
             const std::function<std::optional<ActorDefinition>(const Id&)>& known = {});

/// The level that opens and runs unless another is asked for. Empty if there are no levels.
Id startLevel(const Project& project);
/// Whether it has no level and names none to start with. That is no error, since graphs alone can
/// be exported, but there is nothing to play.
bool isWithoutLevels(const Project& project);

} // namespace sandtable
