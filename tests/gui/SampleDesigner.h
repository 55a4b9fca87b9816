#pragma once

#include "tests/gui/Watching.h"
#include "tests/support/Scratch.h"

namespace sandtable {

inline const ActorFrame& actorCalled(const Frame& frame, const std::string& name) {
    return frame.actors.at(std::ranges::find(frame.actors, name, &ActorFrame::name) -
                           frame.actors.begin());
}

inline std::vector<Vec3> positionsIn(const Frame& frame) {
    std::vector<Vec3> positions;
    positions.reserve(frame.actors.size());
    for (const ActorFrame& actor : frame.actors) {
        positions.push_back(actor.where.pose.position);
    }
    return positions;
}

/// On a copy of a sample, with the level filling the window.
class SampleDesigner : public Scratch, public Designer {
public:
    explicit SampleDesigner(const QString& sample) : Designer((copySample(sample), path())) {
        press(Qt::ALT | Qt::Key_1);
        settle();
    }

    Player& player() { return window.player(); }
};

} // namespace sandtable
