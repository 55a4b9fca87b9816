#include "sim/Frame.h"

namespace sandtable {

Frame captureFrame(const World& world, std::optional<ActorIndex> watched, const Id& graph) {
    Frame frame{.tick = world.tick(),
                .seconds = static_cast<double>(world.tick()) / world.tickRate(),
                .watched = watched,
                .graph = graph};
    frame.actors.reserve(world.level().actors.size());
    for (ActorIndex actor = 0; actor < world.level().actors.size(); ++actor) {
        const std::span<const Vec3> path = world.pathAhead(actor);
        frame.actors.push_back(
            {world.pose(actor), world.agents().perception(actor), {path.begin(), path.end()}});
    }
    if (watched) {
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
