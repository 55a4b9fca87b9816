#pragma once

#include "agents/Host.h"
#include "base/Descriptor.h"
#include "base/StateArchive.h"

namespace sandtable {

/// What an actor knows of its enemies. A brain reads this, never the enemy's true position.
struct Perception {
    bool seesEnemy = false;
    bool remembersEnemy = false;
    ActorIndex enemy = 0;
    Vec3 lastSeenAt{};

    void archive(StateArchive& archive) { archive(seesEnemy, remembersEnemy, enemy, lastSeenAt); }
};

class Sight {
public:
    explicit Sight(const Fields& component);

    double range() const { return m_range; }
    bool sees(const Host& host, const Pose& viewer, const Vec3& target) const;

private:
    double m_range;
    double m_halfAngleCosine;
    double m_eyeHeight;
};

} // namespace sandtable
