#pragma once

#include "widgets/level/LevelTool.h"
#include "widgets/scene3d/Camera.h"
#include "widgets/scene3d/Cutaway.h"

namespace sandtable {

/// Arrows that move what is selected and rings that turn it, as they are just now.
class Gizmo {
public:
    enum class Handle : std::uint8_t { AlongX, AlongY, AlongZ, Facing, Pitch, Roll };

    /// It has no handles for a running actor, for what is cut away, or on a layer that cannot be
    /// edited.
    Gizmo(const ToolContext& context, const Camera& camera, const Cutaway& cutaway = {});

    static bool turns(Handle handle) { return handle >= Handle::Facing; }
    /// On screen. Empty if it has no such handle.
    QPolygonF outlineOf(Handle handle) const;
    std::optional<Handle> handleAt(const QPointF& pixel) const;
    /// Whether a press on both this handle and the actor itself means the actor.
    bool yieldsToBody(Handle handle, const QPointF& pixel) const;
    void paint(QPainter& painter, std::optional<Handle> lit) const;

    /// In metres or degrees, and in whole steps. Ctrl makes them fine. Nothing while the pointer
    /// says nothing of it.
    std::optional<double> amountOf(Handle handle, const QPointF& from, const QPointF& to,
                                   Qt::KeyboardModifiers modifiers) const;
    /// To the project as the gizmo found it.
    void apply(Project& project, Handle handle, double amount) const;

private:
    Vec3 axisOf(Handle handle) const;
    /// In pixels.
    double radiusOf(Handle ring) const;
    /// Along an arrow, or round a ring.
    std::optional<double> readingAt(Handle handle, const QPointF& pixel) const;

    Camera m_camera;
    std::vector<ObjectRef> m_objects;
    double m_step;
    Vec3 m_pivot{};
    Vec2 m_body{}; ///< The radius and the height that handles keep clear of, in pixels.
    std::vector<Handle> m_handles;
    double m_facing = 0.0;
    double m_pitch = 0.0;
    double m_roll = 0.0;
};

} // namespace sandtable
