#include "sim/Frame.h"

namespace sandtable {

Frame captureFrame(const World& world, std::optional<ActorIndex> watched) {
    Frame frame{.tick = world.tick(),
                .seconds = static_cast<double>(world.tick()) / world.tickRate(),
                .watched = watched};
    frame.actors.reserve(world.level().actors.size());
    for (ActorIndex actor = 0; actor < world.level().actors.size(); ++actor) {
        const std::span<const Vec3> path = world.pathAhead(actor);
        frame.actors.push_back(
            {world.pose(actor), world.agents().perception(actor), {path.begin(), path.end()}});
    }
    if (watched) {
        frame.activity = world.agents().activity(*watched);
    }
    return frame;
}

} // namespace sandtable
