#pragma once

#include "sim/World.h"

namespace sandtable {

struct ActorFrame {
    Pose pose;
    Perception perception;
    std::vector<Vec3> pathAhead;
};

/// What there is to draw of a world at one tick. It owns its data, so another thread may keep it.
struct Frame {
    std::int64_t tick = 0;
    double seconds = 0.0;
    std::vector<ActorFrame> actors; ///< In actor order.
    std::optional<ActorIndex> watched;
    std::vector<NodeActivity> activity; ///< Of the watched actor's graph, by node index.
};

Frame captureFrame(const World& world, std::optional<ActorIndex> watched);

} // namespace sandtable
