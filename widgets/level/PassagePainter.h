#pragma once

#include "widgets/level/LevelScene.h"
#include "widgets/level/draw/DebugDraw.h"

namespace sandtable {

/// Draws doors, bridges and links, as they are now.
class PassagePainter {
public:
    PassagePainter(DebugDraw& draw, const LevelScene& scene);
    PassagePainter(const PassagePainter&) = delete;
    PassagePainter& operator=(const PassagePainter&) = delete;
    ~PassagePainter();

    /// They are floor, so they come before what stands on it.
    void paintBridges();
    void paintDoorsAndLinks();
    void paintLink(const NavLink& link);

private:
    bool isSelected(const Record& door) const {
        return m_scene.isSelected(ObjectKind::Door, door.id) ||
               m_scene.isSelected(ObjectKind::Actor, door.id);
    }
    /// A padlock, or a cross if it is disabled.
    void paintState(const QPointF& centre, const Passages::State& state);

    DebugDraw& m_draw;
    QPainter& m_painter;
    const LevelScene& m_scene;
};

/// From above, a jump and a teleport bow to one side, so that they are not taken for a walk.
std::vector<Vec3> curveOfLink(const DebugDraw& draw, const NavLink& link);

} // namespace sandtable
