#include "widgets/level/LevelView.h"

#include "widgets/common/QtText.h"
#include "widgets/common/Theme.h"
#include "widgets/level/MarkupPicking.h"

#include <QMimeData>
#include <QMouseEvent>
#include <QPainter>
#include <QToolTip>

namespace sandtable {

LevelView::LevelView(Session& session, const LiveCompiler& compiler, const Player& player)
    : m_session(session), m_context{session, m_scene, m_view}, m_tool(makeSelectTool(m_context)) {
    setAccessibleName(tr("Level"));
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setAcceptDrops(true);
    setMinimumSize(200, 160);
    connect(&session, &Session::opened, this, [this] { m_framed = true; });
    connect(&session, &Session::projectChanged, this, &LevelView::refresh);
    connect(&session, &Session::selectionChanged, this, &LevelView::followSelection);
    connect(&session, &Session::gestureInterrupted, this, &LevelView::abandonGesture);
    connect(&compiler, &LiveCompiler::compiled, this, [this, &compiler] {
        m_scene.showCompilation(compiler.latest());
        Q_EMIT sceneChanged();
    });
    connect(this, &LevelView::sceneChanged, this, qOverload<>(&QWidget::update));
    connect(&player, &Player::frameChanged, this, [this, &player] {
        m_scene.showRun(player.bundle(), player.frame());
        Q_EMIT sceneChanged();
    });
}

void LevelView::refresh() {
    const bool otherLevel = m_scene.level().id != m_session.shownLevel();
    m_scene.showProject(m_session.project(), m_session.shownLevel());
    if (otherLevel) {
        abandonGesture();
    }
    // Not under a drag: moving a mesh would move the view, and so the mesh again.
    if (otherLevel || (m_framed && !m_dragging)) {
        frameAll();
    }
    m_pointedOut.reset();
    Q_EMIT sceneChanged();
}

void LevelView::followSelection() {
    const ObjectRef selected = m_session.selection().value_or(ObjectRef());
    if (selected.kind == ObjectKind::Storey) {
        m_scene.showStorey(selected.id);
    } else if (selected.kind == ObjectKind::AgentType) {
        m_scene.showAgentType(selected.id);
    }
    refresh();
}

void LevelView::showStorey(const Id& storey) {
    m_session.cancelGesture();
    m_dragging = false;
    m_scene.showStorey(storey);
    Q_EMIT sceneChanged();
}

void LevelView::showAgentType(const Id& type) {
    m_scene.showAgentType(type);
    Q_EMIT sceneChanged();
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
    const Box box = m_scene.level().terrain.footprint();
    const Vec2 extent = glm::max(onGround(box.max - box.min), Vec2(0.1));
    m_view.size = size();
    m_view.scale =
        std::min((width() - margin) / extent.x, (height() - legendHeight - margin) / extent.y);
    m_view.centre = onGround(box.min) + ((extent + Vec2(0, legendHeight / m_view.scale)) / 2.0);
    m_framed = true;
    update();
}

void LevelView::bringSelectionIntoView() {
    if (const auto place = placeOfObject(m_scene, m_session.selection().value_or(ObjectRef()))) {
        bringIntoView(*place);
    }
}

void LevelView::pointOut(const Vec3& place) {
    m_pointedOut = place;
    bringIntoView(place);
}

void LevelView::bringIntoView(const Vec3& place) {
    if (!m_view.shows(onGround(place), 0)) {
        m_view.centre = onGround(place);
        m_framed = false;
    }
    showStorey(m_scene.storeyAt(place.y).id());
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
    m_picture.setOverlays(m_tool->overlaysAmong(m_overlays));
    m_picture.paintGround(painter, m_session.selection());
    painter.save();
    m_tool->paintUnder(painter);
    painter.restore();
    m_picture.paintObjects(painter, m_session.selection());
    if (m_pointedOut) {
        painter.setPen(QPen(Qt::white, 2, Qt::DotLine));
        painter.setBrush(Qt::NoBrush);
        painter.drawEllipse(m_view.toScreen(*m_pointedOut), 17, 17);
    }
    painter.save();
    m_tool->paint(painter, m_hover);
    painter.restore();
    Legend legend = m_tool->legend();
    std::ranges::move(m_picture.legend(), std::back_inserter(legend));
    paintLegend(painter, rect(), legend);
}

void LevelView::explainAt(const QHelpEvent& event) {
    const ClosedDoorway* doorway =
        m_picture.overlays().navMesh ? doorwayAt(m_view, m_scene, event.pos()) : nullptr;
    const auto grip = pickMarkup(m_scene, m_view, event.pos(), {});
    QString text;
    if (doorway != nullptr) {
        const AgentType& type = *findById(m_scene.draft()->agentTypes, m_scene.agentType());
        text = tr("This doorway %1. %2")
                   .arg(toQt(explain(*doorway, type)), toQt(fixFor(*doorway, type)));
    } else if (grip && !grip->isWide) {
        text = toQt(findName(m_session.project(), grip->object).value_or(""));
    }
    QToolTip::showText(event.globalPos(), text.isEmpty() ? text : plainTip(text), this);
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
            {roundTo(snapped.x, 1000), roundTo(m_scene.floorAt(snapped), 1000),
             roundTo(snapped.y, 1000)}};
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
    const Vec3& place = pointer.snapped;
    Q_EMIT pointerMoved(place.y == 0
                            ? tr("x %1 m, z %2 m").arg(place.x).arg(place.z)
                            : tr("x %1 m, y %2 m, z %3 m").arg(place.x).arg(place.y).arg(place.z));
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
    if (event->type() == QEvent::ToolTip) {
        explainAt(*static_cast<QHelpEvent*>(event));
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
