#include "sim/Frame.h"

#include "sim/Log.h"

namespace sandtable {
namespace {

std::map<std::string, Value> keysOf(const World& world, ActorIndex actor, const Id& graph) {
    const Brains& brains = world.agents().brains();
    const AiDefinition& ai = world.bundle().ai;
    const GraphDefinition* shown = findById(ai.graphs, graph);
    const CompiledGraph* brain = brains.mind(actor).graph;
    std::map<std::string, Value> keys;
    const auto add = [&](const Record& key) {
        const Value value = brains.keyValue(actor, key.name).value_or(Value());
        keys[key.name] = key.fields["type"] == Value("actor")
                             ? withActorsNamed(value, world.level().actors)
                             : value;
    };
    std::ranges::for_each(ai.keys, add);
    for (std::size_t index = 0; shown != nullptr && index < shown->keys.size(); ++index) {
        if (brain != nullptr && &brain->definition() == shown) {
            add(shown->keys[index]);
        } else {
            keys.erase(shown->keys[index].name);
        }
    }
    return keys;
}

} // namespace

Frame captureFrame(const World& world, std::optional<ActorIndex> watched, const Id& graph) {
    Frame frame{.tick = world.tick(),
                .seconds = static_cast<double>(world.tick()) / world.tickRate(),
                .navMeshes = world.navigation().meshes(),
                .watched = watched,
                .graph = graph};
    frame.actors.reserve(world.level().actors.size());
    for (ActorIndex actor = 0; actor < world.level().actors.size(); ++actor) {
        const std::span<const Vec3> path = world.pathAhead(actor);
        frame.actors.push_back(
            {world.pose(actor),
             world.agents().perception(actor),
             {path.begin(), path.end()},
             world.navigates(actor) ? world.moveStatus(actor) : MoveStatus::Idle});
    }
    for (std::size_t door = 0; door < world.level().doors.size(); ++door) {
        frame.openDoors.push_back(world.navigation().isDoorOpen(door));
    }
    if (watched) {
        frame.keys = keysOf(world, *watched, graph);
        for (const auto& [origin, activity] : world.agents().brains().activity(*watched)) {
            if (origin.graph->id == graph) {
                NodeActivity& shown = frame.activity[origin.node->id];
                shown = std::max(shown, activity);
            }
        }
    }
    return frame;
}

} // namespace sandtable
