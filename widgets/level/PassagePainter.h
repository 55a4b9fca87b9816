#pragma once

#include "widgets/level/LevelScene.h"
#include "widgets/level/Viewport.h"

#include <QPainterPath>

namespace sandtable {

/// Draws doors, bridges and links, as they are now.
class PassagePainter {
public:
    PassagePainter(QPainter& painter, const Viewport& view, const LevelScene& scene);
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

    QPainter& m_painter;
    const Viewport& m_view;
    const LevelScene& m_scene;
};

/// A jump and a teleport bow to one side, so that they are not taken for a walk.
QPainterPath curveOfLink(const QPointF& from, const QPointF& to, LinkKind kind);

} // namespace sandtable
