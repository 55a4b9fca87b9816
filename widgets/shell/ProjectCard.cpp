#include "widgets/shell/ProjectCard.h"

#include "project/compile/Resolve.h"
#include "widgets/common/QtText.h"
#include "widgets/common/Theme.h"
#include "widgets/level/LevelPicture.h"

#include <QKeyEvent>
#include <QPainter>
#include <QPainterPath>

namespace sandtable {
namespace {

constexpr QSize cardSize(236, 226);
constexpr int cardPictureHeight = 156;

QPixmap pictureOfStartLevel(const Project& project, const QSize& size, double pixelRatio) {
    // Drawn large and then shrunk, since lines and marks have sizes in pixels that suit a canvas.
    constexpr int enlargement = 3;
    const QSize large = size * enlargement;
    QPixmap picture(large * pixelRatio);
    picture.setDevicePixelRatio(pixelRatio);
    picture.fill(Theme::current().canvas);
    if (!project.levels.empty()) {
        LevelScene scene;
        scene.showProject(project, startLevel(project));
        const Box box = scene.level().terrain.footprint();
        const Vec2 extent = glm::max(onGround(box.max - box.min), Vec2(0.1));
        const Viewport view{.size = large,
                            .centre = onGround(box.min) + (extent / 2.0),
                            .scale = 0.9 *
                                     std::min(large.width() / extent.x, large.height() / extent.y)};
        LevelPicture level(view, scene);
        level.setOverlays({.navMesh = false, .waypoints = false});
        QPainter painter(&picture);
        level.paintGround(painter);
        level.paintObjects(painter);
    }
    return picture.scaled(size * pixelRatio, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
}

} // namespace

ProjectCard::ProjectCard(StartingPoint start) : m_start(std::move(start)) {
    setAccessibleName(m_start.title);
    setAccessibleDescription(m_start.description);
    setToolTip(plainTip(m_start.description));
    setFixedSize(cardSize);
    setCursor(Qt::PointingHandCursor);
    setFocusPolicy(Qt::StrongFocus);
    setAttribute(Qt::WA_Hover);
}

void ProjectCard::paintEvent(QPaintEvent* /*event*/) {
    if (m_picture.isNull() || m_picture.devicePixelRatio() != devicePixelRatioF()) {
        m_picture =
            pictureOfStartLevel(project(), {width(), cardPictureHeight}, devicePixelRatioF());
    }
    const Theme& theme = Theme::current();
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    QPainterPath outline;
    outline.addRoundedRect(QRectF(rect()).adjusted(1, 1, -1, -1), 8, 8);
    painter.fillPath(outline, isDown() ? theme.selection : theme.raised);
    painter.setClipPath(outline);
    painter.drawPixmap(0, 0, m_picture);
    painter.setClipping(false);
    const bool isLit = underMouse() || hasFocus();
    painter.strokePath(outline, QPen(isLit ? theme.accent : theme.border, hasFocus() ? 2 : 1.2));

    const QRect words = rect().adjusted(12, cardPictureHeight + 8, -12, -4);
    painter.setPen(theme.muted);
    painter.drawText(words.adjusted(0, 22, 0, 0), Qt::TextWordWrap, m_start.description);
    QFont heading = font();
    heading.setWeight(QFont::DemiBold);
    heading.setPointSizeF(heading.pointSizeF() * 1.15);
    painter.setFont(heading);
    painter.setPen(theme.text);
    painter.drawText(words, Qt::TextSingleLine, m_start.title);
}

void ProjectCard::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange || event->type() == QEvent::StyleChange) {
        m_picture = {};
    }
    QAbstractButton::changeEvent(event);
}

void ProjectCard::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
        click();
    } else {
        QAbstractButton::keyPressEvent(event);
    }
}

} // namespace sandtable
