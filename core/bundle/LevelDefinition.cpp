#include "bundle/LevelDefinition.h"

#include "bundle/Descriptors.h"
#include "bundle/MotionDescriptors.h"
#include "bundle/Placeables.h"

namespace sandtable {

std::span<const LevelList> levelLists() {
    static constexpr std::array<LevelList, 8> lists{
        {{"meshes", &LevelDefinition::meshes, placedMeshDescriptor},
         {"areas", &LevelDefinition::areas, areaDescriptor},
         {"doors", &LevelDefinition::doors, doorDescriptor},
         {"links", &LevelDefinition::links, linkDescriptor},
         {"triggers", &LevelDefinition::triggers, triggerDescriptor},
         {"spawners", &LevelDefinition::spawners, spawnerDescriptor},
         {"markers", &LevelDefinition::markers, markerDescriptor},
         {"timers", &LevelDefinition::timers, timerDescriptor}}};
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

std::optional<Terrain> pave(const LevelDefinition& level, const std::vector<Record>& materials) {
    const Terrain& terrain = level.terrain;
    std::map<const Storey*, CellGrid> decked;
    for (const Record& door : level.doors) {
        if (!isBridge(door.fields) || door.fields.get<Id>("deck").empty()) {
            continue;
        }
        const Block block = blockOf(door.fields);
        const Vec3& position = block.place.position;
        const Storey& storey = terrain.storeyUnder(position);
        CellGrid& cells = decked.try_emplace(&storey, storey.cells()).first->second;
        const auto [first, last] = cells.clipped({terrain.cellAt(onGround(block.bounds().min)),
                                                  terrain.cellAt(onGround(block.bounds().max))});
        const double floor = std::clamp(position.y - storey.elevation(), -CellContent::highest,
                                        CellContent::highest);
        for (Cell cell = first; cell.row <= last.row; ++cell.row) {
            for (cell.column = first.column; cell.column <= last.column; ++cell.column) {
                if (block.contains(atHeight(terrain.centreOf(cell), position.y))) {
                    cells.fill({cell, cell}, CellContent{door.fields.get<Id>("deck"), floor});
                }
            }
        }
    }
    if (decked.empty()) {
        return std::nullopt;
    }
    std::vector<Storey> storeys = terrain.storeys();
    for (auto& [storey, cells] : decked) {
        storeys[storey - terrain.storeys().data()] =
            Storey(storey->id(), storey->name(), storey->elevation(), std::move(cells), materials);
    }
    return Terrain(std::move(storeys), terrain.cellSize(), terrain.meshes());
}

std::optional<Record> doorOf(const ActorDefinition& actor) {
    const Fields* component = actor.component(doorComponent());
    if (component == nullptr) {
        return std::nullopt;
    }
    Record door{actor.id, actor.name, Fields(doorDescriptor())};
    for (const FieldDescriptor& field : doorComponent().fields) {
        door.fields[field.id] = (*component)[field.id];
    }
    door.fields["position"] = actor.position;
    door.fields["facing"] = actor.facing;
    return door;
}

std::vector<std::pair<ActorIndex, ActorIndex>>
childrenInOrder(std::span<const ActorDefinition> actors) {
    std::multimap<Id, ActorIndex> children;
    std::vector<ActorIndex> reached;
    for (ActorIndex actor = 0; actor < actors.size(); ++actor) {
        if (actors[actor].parent.empty()) {
            reached.push_back(actor);
        } else {
            children.emplace(actors[actor].parent, actor);
        }
    }
    std::vector<std::pair<ActorIndex, ActorIndex>> order;
    for (std::size_t next = 0; next < reached.size(); ++next) {
        const ActorIndex parent = reached[next];
        for (auto [child, end] = children.equal_range(actors[parent].id); child != end; ++child) {
            reached.push_back(child->second);
            order.emplace_back(child->second, parent);
        }
    }
    return order;
}

const Fields* navigationAs(const ActorDefinition& actor, const Id& agentType) {
    const Fields* navigation = actor.component(navigationComponent());
    return navigation != nullptr && !navigation->get<bool>("flies") &&
                   navigation->get<Id>("agent_type") == agentType
               ? navigation
               : nullptr;
}

bool isForAgentType(const Record& link, const Id& agentType) {
    const Id& only = link.fields.get<Id>("agent_type");
    return only.empty() || only == agentType;
}

NavInput navInputOf(const LevelDefinition& level, const AgentType& type) {
    NavInput input{level.paved.value_or(level.terrain), BakeSettings::from(type)};
    for (const Record& area : level.areas) {
        if (const Id& material = area.fields.get<Id>("material"); type.costs.contains(material)) {
            input.areas.push_back({blockOf(area.fields), material});
        }
    }
    for (const Record& door : level.doors) {
        input.doors.push_back({door.id, blockOf(door.fields), startsPassable(door.fields)});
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
    for (const Record& spawner : level.spawners) {
        input.spawns.push_back(spawner.fields.get<Vec3>("position"));
    }
    return input;
}

} // namespace sandtable
