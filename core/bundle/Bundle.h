#pragma once

#include "agents/Definitions.h"
#include "animation/AnimationLibrary.h"
#include "base/Problem.h"
#include "bundle/GameSpace.h"
#include "bundle/LevelDefinition.h"
#include "bundle/PhysicsDescriptors.h"

namespace sandtable {

/// A project with everything resolved, checked and baked. The preview runs it, and the export is
/// its text.
struct Bundle {
    std::string name;
    Fields settings;
    std::vector<Record> materials;
    std::vector<AgentType> agentTypes;
    std::vector<MeshAsset> meshes;
    std::shared_ptr<const AnimationLibrary> animation = std::make_shared<AnimationLibrary>();
    std::vector<Record> renderMaterials;
    std::vector<Record> tilesets;
    std::vector<Record> markerTypes;
    std::vector<Record> markerProperties;
    std::vector<Record> controls;
    PhysicsTables physics;
    AiDefinition ai;
    std::vector<ActorDefinition> archetypes; ///< To spawn. They have no place.
    std::vector<LevelDefinition> levels;
    GameSpace space;
};

/// Refuses a bundle that a World could not run, naming the place in it.
Result<Bundle> readBundle(std::string_view bytes, const std::string& file);
/// The same, for one that has been parsed. It throws JsonError.
Bundle bundleFrom(Json& json);

/// The same bundle always gives the same bytes.
std::string writeBundle(const Bundle& bundle);

} // namespace sandtable
