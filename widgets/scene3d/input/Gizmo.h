#pragma once

#include "widgets/level/LevelTool.h"
#include "widgets/scene3d/Camera.h"

namespace sandtable {

/// Arrows that move what is selected and rings that turn it, as they are just now.
class Gizmo {
public:
    enum class Handle : std::uint8_t { AlongX, AlongY, AlongZ, Facing, Pitch, Roll };

    /// It has no handles for a running actor, or on a layer that cannot be edited.
    Gizmo(const ToolContext& context, const Camera& camera);

    static bool turns(Handle handle) { return handle >= Handle::Facing; }
    /// On screen. Empty if it has no such handle.
    QPolygonF outlineOf(Handle handle) const;
    std::optional<Handle> handleAt(const QPointF& pixel) const;
    void paint(QPainter& painter, std::optional<Handle> lit) const;

    /// In metres or degrees, and in whole steps. Ctrl makes them fine. Nothing while the pointer
    /// says nothing of it.
    std::optional<double> amountOf(Handle handle, const QPointF& from, const QPointF& to,
                                   Qt::KeyboardModifiers modifiers) const;
    /// To the project as the gizmo found it.
    void apply(Project& project, Handle handle, double amount) const;

private:
    Vec3 axisOf(Handle handle) const;
    /// Along an arrow, or round a ring.
    std::optional<double> readingAt(Handle handle, const QPointF& pixel) const;

    Camera m_camera;
    std::vector<ObjectRef> m_objects;
    double m_step;
    Vec3 m_pivot{};
    std::vector<Handle> m_handles;
    double m_facing = 0.0;
    double m_pitch = 0.0;
    double m_roll = 0.0;
};

} // namespace sandtable
