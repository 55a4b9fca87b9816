#include "sim/LevelDefinition.h"

#include "motion/Components.h"

namespace sandtable {

std::span<const LevelList> levelLists() {
    static constexpr std::array<LevelList, 4> lists{
        {{"meshes", &LevelDefinition::meshes, placedMeshDescriptor},
         {"areas", &LevelDefinition::areas, areaDescriptor},
         {"doors", &LevelDefinition::doors, doorDescriptor},
         {"links", &LevelDefinition::links, linkDescriptor}}};
    return lists;
}

std::vector<PlacedMesh> placeMeshes(const std::vector<Record>& placed,
                                    const std::vector<MeshAsset>& assets,
                                    const std::vector<Record>& materials) {
    std::vector<PlacedMesh> meshes;
    for (const Record& record : placed) {
        if (std::optional<PlacedMesh> mesh = PlacedMesh::from(record, assets, materials)) {
            meshes.push_back(std::move(*mesh));
        }
    }
    return meshes;
}

const Fields* navigationAs(const ActorDefinition& actor, const Id& agentType) {
    const Fields* navigation = actor.component(navigationComponent());
    return navigation != nullptr && navigation->get<Id>("agent_type") == agentType ? navigation
                                                                                   : nullptr;
}

std::optional<Block> obstacleOf(const ActorDefinition& actor) {
    const Fields* obstacle = actor.component(obstacleComponent());
    if (obstacle == nullptr || actor.component(navigationComponent()) != nullptr) {
        return std::nullopt;
    }
    return Block{{actor.position, directionOf(actor.facing)}, obstacle->get<Vec3>("size")};
}

std::vector<Block> startingObstacles(const LevelDefinition& level) {
    std::vector<Block> blocks;
    for (const ActorDefinition& actor : level.actors) {
        if (const std::optional<Block> block = obstacleOf(actor)) {
            blocks.push_back(*block);
        }
    }
    return blocks;
}

bool isForAgentType(const Record& link, const Id& agentType) {
    const Id& only = link.fields.get<Id>("agent_type");
    return only.empty() || only == agentType;
}

NavInput navInputOf(const LevelDefinition& level, const AgentType& type) {
    NavInput input{level.terrain, BakeSettings::from(type)};
    for (const Record& area : level.areas) {
        if (const Id& material = area.fields.get<Id>("material"); type.costs.contains(material)) {
            input.areas.push_back({blockOf(area.fields), material});
        }
    }
    for (const Record& door : level.doors) {
        input.doors.push_back({door.id, blockOf(door.fields), door.fields.get<bool>("open")});
    }
    for (const Record& link : level.links) {
        if (isForAgentType(link, type.id)) {
            input.links.push_back(NavLink::of(link));
        }
    }
    for (const ActorDefinition& actor : level.actors) {
        if (navigationAs(actor, type.id) != nullptr) {
            input.spawns.push_back(actor.position);
        }
    }
    return input;
}

} // namespace sandtable
