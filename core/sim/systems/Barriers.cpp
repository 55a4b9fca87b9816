#include "sim/systems/Barriers.h"

#include "terrain/SoundWay.h"

namespace sandtable {

void Barriers::fit(ActorIndex actor, const ActorDefinition& makeUp) {
    if (std::optional<Screen> screen = Screen::of(makeUp, m_meshes)) {
        m_bodies.add(actor, std::move(*screen));
    } else {
        m_bodies.remove(actor);
    }
}

void Barriers::update(const Transforms& transforms, const Passages& passages) {
    m_screens.clear();
    m_mufflers.clear();
    m_bodies.forEach([&](ActorIndex actor, const Screen& own) {
        m_screens.add(own.at(transforms[actor], actor));
    });
    for (const Passages::Passage& door : passages.doors()) {
        if (door.isShutDoor() && door.blocksSight) {
            m_screens.add(Screen::of(door.block));
        }
        if (door.isShutDoor() && door.blocksSound) {
            m_mufflers.add(Screen::of(door.block));
        }
    }
    m_screens.sort();
    m_mufflers.sort();
}

std::optional<double> Barriers::soundDistance(const Vec3& from, const Vec3& to, double most) const {
    return soundWay(m_terrain, from, to, most, [this](const Vec3& one, const Vec3& other) {
        return m_mufflers.clearFraction({one, other}) < 1.0;
    });
}

} // namespace sandtable
