#include "widgets/scene3d/SceneView.h"

#include "widgets/common/Theme.h"
#include "widgets/level/Marks.h"
#include "widgets/scene3d/input/SceneInput.h"
#include "widgets/scene3d/shot/SpatialDraw.h"

namespace sandtable {

SceneView::SceneView(LevelView& level, const LevelTools& tools, Player& player)
    : m_level(level), m_input(new SceneInput(*this, level, tools, player)),
      m_picture(level.viewport(), level.scene()) {
    setAccessibleName(tr("Level in 3D"));
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setAcceptDrops(true);
    setAttribute(Qt::WA_OpaquePaintEvent);
    setMinimumSize(200, 160);
    m_soon.setSingleShot(true);
    m_atRest.setSingleShot(true);
    m_atRest.setInterval(250);
    connect(&m_soon, &QTimer::timeout, this, [this] { shoot(true); });
    connect(&m_atRest, &QTimer::timeout, this, [this] { shoot(false); });
    connect(&level, &LevelView::sceneChanged, this, &SceneView::followScene);
    connect(&level, &LevelView::redrawn, this, &SceneView::redraw);
    connect(&session(), &Session::opened, this, [this] {
        m_levelId = {};
        followScene();
    });
    connect(&level, &LevelView::broughtIntoView, this, [this](const Vec3& place) {
        if (isVisible() && !QRectF(rect()).contains(camera().toScreen(place))) {
            m_rig.centreOn(place);
            redraw();
        }
    });
}

void SceneView::followScene() {
    if (!isVisible()) {
        return;
    }
    m_rig.follow(m_level.scene(), size());
    if (std::exchange(m_levelId, m_level.scene().level().id) != m_level.scene().level().id) {
        m_rig.frameAll();
    }
    redraw();
}

void SceneView::setMode(CameraRig::Mode mode) {
    m_rig.setMode(mode);
    followScene();
}

void SceneView::cutAt(std::optional<double> clearance) {
    m_clearance = clearance;
    redraw();
}

Cutaway SceneView::cutaway() const {
    return m_clearance ? Cutaway{m_level.scene().storey().elevation() + *m_clearance} : Cutaway();
}

void SceneView::redraw() {
    m_isStale = true;
    m_atRest.stop();
    if (!m_isRendering && isVisible()) {
        m_soon.start();
    }
}

bool SceneView::isBusy() const {
    return m_isRendering || m_soon.isActive() || m_atRest.isActive();
}

// One at a time: what happens meanwhile is in the next.
void SceneView::shoot(bool isDraft) {
    m_isStale = false;
    Shot shot{.camera = camera(),
              .pixelRatio = devicePixelRatioF(),
              .focus = m_rig.focus(),
              .bounds = m_rig.bounds(),
              .cutaway = cutaway(),
              .ground = {m_level.scene().level().terrain},
              .isDraft = isDraft};
    const QImage marks = drawOverlays(shot);
    m_staging.fill(shot, m_level.scene(),
                   m_level.paintsCells() ? m_level.choices().layer : Layer());
    shot.ground.showsGrid = m_level.overlays().grid;
    if (!m_thread) {
        m_thread = std::make_unique<RenderThread>();
    }
    m_isRendering = true;
    m_thread->render(std::move(shot), [this, marks](const Rendered& rendered) {
        m_isRendering = false;
        m_shown = rendered;
        m_marks = marks;
        if (m_isStale) {
            redraw();
        } else if (rendered.isDraft) {
            m_atRest.start();
        }
        update();
        Q_EMIT pictureChanged();
    });
}

QImage SceneView::drawOverlays(Shot& shot) {
    QImage marks(size() * shot.pixelRatio, QImage::Format_ARGB32_Premultiplied);
    marks.setDevicePixelRatio(shot.pixelRatio);
    marks.fill(Qt::transparent);
    QPainter painter(&marks);
    painter.setFont(font());
    Legend legend;
    {
        SpatialDraw draw(painter, shot);
        m_picture.setOverlays(m_level.overlays());
        // Through an actor's own camera, it is the game's picture.
        if (!m_rig.isActorsOwn()) {
            m_picture.paintOverlays(draw);
            legend = m_picture.legend();
        }
        painter.setOpacity(1);
        m_level.drawAdditions(draw, legend);
        m_input->draw(draw);
    }
    if (!legend.empty()) {
        paintLegend(painter, rect(), legend);
    }
    painter.end();
    return marks;
}

QString SceneView::note() const {
    if (m_rig.mode() == CameraRig::Mode::Follow && !m_rig.followed()) {
        return tr("Select an actor to follow");
    }
    return m_shown.trouble;
}

void SceneView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    if (m_shown.image.isNull() || m_level.scene().level().id.empty()) {
        painter.fillRect(rect(), Theme::current().canvas);
        painter.setPen(Theme::current().muted);
        painter.drawText(rect().adjusted(24, 0, -24, 0), Qt::AlignCenter | Qt::TextWordWrap,
                         m_shown.image.isNull() ? m_shown.trouble
                                                : tr("There is no level to show."));
        return;
    }
    painter.drawImage(rect(), m_shown.image);
    painter.drawImage(rect(), m_marks);
    if (const QString text = note(); !text.isEmpty()) {
        painter.setRenderHint(QPainter::Antialiasing);
        paintPlate(painter, QPointF(width() / 2.0, height() - legendHeight - 26), text);
    }
}

void SceneView::resizeEvent(QResizeEvent* /*event*/) {
    followScene();
}

void SceneView::showEvent(QShowEvent* /*event*/) {
    followScene();
}

void SceneView::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange || event->type() == QEvent::StyleChange) {
        redraw();
    }
    QWidget::changeEvent(event);
}

} // namespace sandtable
