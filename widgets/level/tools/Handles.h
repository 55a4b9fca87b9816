#pragma once

#include "widgets/level/LevelTool.h"

namespace sandtable {

/// The handles that turn and resize what is selected, as they are just now.
class Handles {
public:
    /// There are none while playing, or on a layer that cannot be edited.
    explicit Handles(const ToolContext& context);

    const Vec3& pivot() const { return m_pivot; }
    /// Where the handle that turns points; 0 for several objects.
    double facing() const { return m_facing; }
    const std::optional<Block>& block() const { return m_block; }

    bool turnsAt(const QPointF& pixel) const;
    /// As `withHandleAt` takes it.
    std::optional<Vec2> resizesAt(const QPointF& pixel) const;
    void paint(QPainter& painter) const;

private:
    void fitToOne(const ToolContext& context, const ObjectRef& object);
    void setArm(double reach);
    /// Sides have handles only where there is room, and not where proportions are kept.
    std::vector<std::pair<Vec2, QPointF>> resizers() const;

    const Viewport& m_view;
    Vec3 m_pivot{};
    double m_facing = 0.0;
    std::optional<QLineF> m_arm;
    std::optional<Block> m_block;
    bool m_hasSides = false;
    QPolygonF m_frame;
};

} // namespace sandtable
