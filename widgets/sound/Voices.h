#pragma once

#include "sim/Frame.h"

namespace sandtable {

struct Listener {
    Vec3 position{};
    Vec3 right{1.0, 0.0, 0.0};
};

/// One actor's sound, as it is heard at a tick.
struct Voice {
    ActorIndex actor = 0;
    Id sound;
    std::int64_t began = 0; ///< The tick. Another one means that it has begun again.
    double seconds = 0.0;   ///< Since then.
    bool loops = false;
    Vec2 gains{}; ///< For the left ear and the right.
};

/// Those in range, the loudest first. One that does not loop may have ended: only its file knows.
std::vector<Voice> voicesOf(const Frame& frame, const Listener& listener);

} // namespace sandtable
