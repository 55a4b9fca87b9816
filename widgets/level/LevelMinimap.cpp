#include "widgets/level/LevelMinimap.h"

#include "widgets/common/Theme.h"
#include "widgets/level/LayerPainter.h"
#include "widgets/level/LevelView.h"

#include <QMouseEvent>
#include <QPainter>

namespace sandtable {

LevelMinimap::LevelMinimap(LevelView& view) : QWidget(&view), m_view(view) {
    setAccessibleName(tr("Level minimap"));
    setToolTip(tr("The whole level. Drag here to look at another part."));
    setCursor(Qt::PointingHandCursor);
    hide();
}

void LevelMinimap::follow(bool isWanted) {
    constexpr double longest = 132;
    constexpr int margin = 8;
    const Viewport& view = m_view.viewport();
    const Vec2 extent = glm::max(m_view.scene().level().terrain.size(), 0.1);
    const Vec2 pixels = glm::max(extent * (longest / std::max(extent.x, extent.y)), 24.0);
    resize(static_cast<int>(pixels.x), static_cast<int>(pixels.y));
    move(m_view.width() - width() - margin, m_view.height() - legendHeight - height() - margin);
    setVisible(isWanted && !m_view.scene().level().id.empty() &&
               !(view.shows(Vec2(0.0), 0) && view.shows(extent, 0)));
}

Viewport LevelMinimap::ownViewport() const {
    const Vec2 extent = glm::max(m_view.scene().level().terrain.size(), 0.1);
    return {size(), extent / 2.0, std::min(width() / extent.x, height() / extent.y)};
}

void LevelMinimap::paintEvent(QPaintEvent* /*event*/) {
    constexpr std::size_t mostDots = 2000;
    const Theme& theme = Theme::current();
    const LevelScene& scene = m_view.scene();
    const Viewport own = ownViewport();
    QPainter painter(this);
    painter.fillRect(rect(), theme.canvas);
    LayerPainter(painter, own, scene).paintStoreys({.grid = false});
    const std::size_t stride = (scene.actorCount() / mostDots) + 1;
    for (std::size_t actor = 0; actor < scene.actorCount(); actor += stride) {
        painter.fillRect(
            QRectF(own.toScreen(scene.poseOf(actor).position) - QPointF(1.5, 1.5), QSizeF(3, 3)),
            scene.lookOf(scene.makeUpOf(actor)).colour);
    }
    const Viewport& view = m_view.viewport();
    painter.setPen(theme.accent);
    painter.setBrush(withAlpha(theme.accent, 35));
    painter.drawRect(QRectF(own.toScreen(view.toGround({0, 0})),
                            own.toScreen(view.toGround({view.size.width(), view.size.height()}))));
    painter.setPen(theme.muted);
    painter.setBrush(Qt::NoBrush);
    painter.drawRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5));
}

void LevelMinimap::mouseMoveEvent(QMouseEvent* event) {
    if (event->buttons() != Qt::NoButton) {
        m_view.centreOn(glm::clamp(ownViewport().toGround(event->position()), Vec2(0.0),
                                   m_view.scene().level().terrain.size()));
    }
}

} // namespace sandtable
