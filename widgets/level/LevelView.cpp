#include "widgets/level/LevelView.h"

#include "widgets/common/Theme.h"
#include "widgets/level/ActorPainter.h"
#include "widgets/level/TerrainPainter.h"

#include <QMimeData>
#include <QMouseEvent>
#include <QPainter>

namespace sandtable {
namespace {

constexpr int legendHeight = 24;

} // namespace

LevelView::LevelView(Session& session, const LiveCompiler& compiler, const Player& player)
    : m_session(session), m_compiler(compiler), m_context{session, m_scene, m_view},
      m_tool(makeSelectTool(m_context)) {
    setAccessibleName(tr("Level"));
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setAcceptDrops(true);
    setMinimumSize(200, 160);
    connect(&session, &Session::opened, this, [this] { m_framed = true; });
    connect(&session, &Session::projectChanged, this, &LevelView::refresh);
    connect(&session, &Session::selectionChanged, this, &LevelView::refresh);
    connect(&session, &Session::gestureInterrupted, this, &LevelView::abandonGesture);
    connect(&compiler, &LiveCompiler::compiled, this, qOverload<>(&QWidget::update));
    connect(&player, &Player::frameChanged, this, [this, &player] {
        m_scene.showRun(player.bundle(), player.frame());
        update();
    });
}

void LevelView::refresh() {
    const bool otherLevel = m_scene.level().id != m_session.shownLevel();
    m_scene.showProject(m_session.project(), m_session.shownLevel());
    if (otherLevel) {
        abandonGesture();
    }
    if (otherLevel || m_framed) {
        frameAll();
    }
    update();
}

void LevelView::setTool(std::unique_ptr<LevelTool> tool) {
    finishTool();
    m_session.cancelGesture();
    m_dragging = false;
    m_tool = std::move(tool);
    update();
}

void LevelView::finishTool() {
    m_tool->finish();
}

void LevelView::abandonGesture() {
    m_dragging = false;
    m_tool->abandon();
    update();
}

void LevelView::showOverlay(bool Overlays::* overlay, bool shown) {
    m_overlays.*overlay = shown;
    update();
}

void LevelView::frameAll() {
    constexpr double margin = 20;
    const Vec2 extent = glm::max(m_scene.level().terrain.size(), Vec2(0.1));
    m_view.size = size();
    m_view.scale =
        std::min((width() - margin) / extent.x, (height() - legendHeight - margin) / extent.y);
    m_view.centre = (extent + Vec2(0, legendHeight / m_view.scale)) / 2.0;
    m_framed = true;
    update();
}

void LevelView::bringSelectionIntoView() {
    const LevelDefinition& level = m_scene.level();
    const Id id = m_session.selection().value_or(ObjectRef()).id;
    Vec2 place = m_view.centre;
    if (const auto actor = indexOfId(level.actors, id)) {
        place = onGround(m_scene.poseOf(*actor).position);
    } else if (const auto route = indexOfId(level.routes, id);
               route && !level.routes[*route].points.empty()) {
        place = onGround(level.routes[*route].points.front());
    }
    if (!m_view.shows(place, 0)) {
        m_view.centre = place;
        m_framed = false;
        update();
    }
}

const NavMeshData* LevelView::navMesh() const {
    const Bundle* draft = m_compiler.latest().draft.get();
    const auto index =
        draft != nullptr ? indexOfId(draft->levels, m_scene.level().id) : std::nullopt;
    if (!index || draft->levels[*index].navMeshes.empty()) {
        return nullptr;
    }
    const auto& meshes = draft->levels[*index].navMeshes;
    const NavMeshData* selected = findIn(meshes, m_session.selection().value_or(ObjectRef()).id);
    return selected != nullptr ? selected : &meshes.begin()->second;
}

void LevelView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), Theme::current().canvas);
    if (m_scene.level().id.empty()) {
        painter.setPen(Theme::current().muted);
        painter.drawText(rect(), Qt::AlignCenter | Qt::TextWordWrap,
                         m_session.project().unreadable.empty()
                             ? tr("There is no level. Add one from the Project menu.")
                             : tr("No level could be read. Problems says why."));
        return;
    }
    paintTerrain(painter, m_view, m_scene.level().terrain);
    const NavMeshData* mesh = m_overlays.navMesh ? navMesh() : nullptr;
    const bool navMeshFits = mesh == nullptr || paintNavMesh(painter, m_view, *mesh);
    ActorPainter actors(painter, m_view, m_scene);
    if (m_overlays.sight) {
        actors.paintSightCones();
    }
    if (m_overlays.routes) {
        actors.paintRoutes(m_session.selection());
        actors.paintPaths();
    }
    actors.paintActors(m_session.selection());
    painter.save();
    m_tool->paint(painter, m_hover);
    painter.restore();
    paintLegend(painter, navMeshFits);
}

void LevelView::paintLegend(QPainter& painter, bool navMeshFits) const {
    const Theme& theme = Theme::current();
    const bool playing = m_scene.frame() != nullptr;
    const QRect strip(0, height() - legendHeight, width(), legendHeight);
    painter.fillRect(strip, withAlpha(theme.canvas, 220));
    int x = 10;
    for (const auto& [shown, colour, text] :
         {std::tuple{m_overlays.navMesh, theme.navMesh,
                     navMeshFits ? tr("Navmesh") : tr("Navmesh (zoom in)")},
          {m_overlays.routes, theme.route, tr("Route")},
          {m_overlays.routes && playing, theme.path, tr("Path")},
          {m_overlays.sight, theme.sight, tr("Sight")},
          {m_overlays.sight && playing, theme.alert, tr("Enemy seen")}}) {
        if (shown) {
            painter.setPen(colour.darker(220));
            painter.setBrush(colour);
            painter.drawRoundedRect(x, strip.center().y() - 3, 8, 8, 2, 2);
            painter.setPen(theme.muted);
            painter.drawText(strip.adjusted(x + 13, 0, 0, 0), Qt::AlignVCenter, text);
            x += 26 + painter.fontMetrics().horizontalAdvance(text);
        }
    }
}

void LevelView::resizeEvent(QResizeEvent* /*event*/) {
    m_view.size = size();
    if (m_framed) {
        frameAll();
    }
}

template <class Event>
Pointer LevelView::pointerAt(const Event& event) const {
    const Terrain& terrain = m_scene.level().terrain;
    const Vec2 place = glm::clamp(m_view.toGround(event.position()), -maxCoordinate, maxCoordinate);
    const double step =
        event.modifiers().testFlag(Qt::ControlModifier) ? 0.01 : terrain.cellSize() / 2;
    const Vec2 snapped = glm::clamp(glm::round(place / step) * step, -maxCoordinate, maxCoordinate);
    return {event.position(),
            terrain.cellAt(place),
            {roundTo(snapped.x, 1000), 0.0, roundTo(snapped.y, 1000)}};
}

void LevelView::mousePressEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton) {
        if (event->button() != Qt::RightButton || !m_tool->finish()) {
            m_panFrom = event->position();
        }
    } else if (!m_scene.level().id.empty()) {
        m_hover = pointerAt(*event);
        m_dragging = true;
        m_tool->press(pointerAt(*event));
    }
    update();
}

void LevelView::mouseMoveEvent(QMouseEvent* event) {
    if (m_panFrom) {
        m_view.centre += m_view.toGround(*m_panFrom) - m_view.toGround(event->position());
        m_panFrom = event->position();
        m_framed = false;
    }
    const Pointer pointer = pointerAt(*event);
    m_hover = pointer;
    if (m_dragging) {
        m_tool->drag(pointer);
    }
    Q_EMIT pointerMoved(tr("x %1 m, z %2 m").arg(pointer.snapped.x).arg(pointer.snapped.z));
    update();
}

void LevelView::mouseReleaseEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton) {
        m_panFrom.reset();
    } else if (m_dragging) {
        m_tool->drag(pointerAt(*event));
        m_dragging = false;
        m_tool->release();
        update();
    }
}

void LevelView::mouseDoubleClickEvent(QMouseEvent* event) {
    if (!m_tool->finish()) {
        mousePressEvent(event);
    }
}

void LevelView::wheelEvent(QWheelEvent* event) {
    m_view.zoomAt(event->position(), std::pow(1.0015, event->angleDelta().y()));
    m_framed = false;
    update();
}

bool LevelView::retractsDraft(const QKeyEvent& event) const {
    return m_tool->hasDraft() &&
           (event.matches(QKeySequence::Undo) || event.key() == Qt::Key_Backspace ||
            event.key() == Qt::Key_Delete);
}

bool LevelView::event(QEvent* event) {
    if (event->type() == QEvent::ShortcutOverride &&
        retractsDraft(*static_cast<QKeyEvent*>(event))) {
        event->accept();
        return true;
    }
    return QWidget::event(event);
}

void LevelView::keyPressEvent(QKeyEvent* event) {
    if (retractsDraft(*event)) {
        m_tool->retract();
        update();
    } else if (event->key() == Qt::Key_Escape) {
        m_session.cancelGesture();
        abandonGesture();
    } else if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
        finishTool();
    } else {
        QWidget::keyPressEvent(event);
    }
}

void LevelView::leaveEvent(QEvent* /*event*/) {
    m_hover.reset();
    Q_EMIT pointerMoved({});
    update();
}

void LevelView::dragEnterEvent(QDragEnterEvent* event) {
    event->setAccepted(event->mimeData()->hasFormat(archetypeMime) && !m_scene.level().id.empty());
}

void LevelView::dropEvent(QDropEvent* event) {
    finishTool();
    m_context.archetype = Id(event->mimeData()->data(archetypeMime).toStdString());
    const std::unique_ptr<LevelTool> place = makePlaceTool(m_context);
    place->press(pointerAt(*event));
    place->release();
    event->acceptProposedAction();
    setFocus();
}

} // namespace sandtable
