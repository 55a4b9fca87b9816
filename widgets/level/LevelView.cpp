#include "widgets/level/LevelView.h"

#include "widgets/common/QtText.h"
#include "widgets/common/Theme.h"
#include "widgets/level/LevelMinimap.h"
#include "widgets/level/Picking.h"
#include "widgets/level/draw/FlatDraw.h"

#include <QMimeData>
#include <QMouseEvent>
#include <QPainter>
#include <QScopedValueRollback>
#include <QToolTip>

namespace sandtable {

LevelView::LevelView(Session& session, const LiveCompiler& compiler, const Player& player)
    : m_session(session), m_context{session, m_scene, m_view, m_choices},
      m_minimap(new LevelMinimap(*this)) {
    setAccessibleName(tr("Level"));
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setAcceptDrops(true);
    setAttribute(Qt::WA_OpaquePaintEvent);
    setMinimumSize(200, 160);
    connect(&session, &Session::opened, this, [this] { m_framed = true; });
    connect(&session, &Session::projectChanged, this, &LevelView::refresh);
    connect(&session, &Session::selectionChanged, this, &LevelView::followSelection);
    connect(&session, &Session::gestureInterrupted, this, [this] { m_input.abandonGesture(); });
    connect(&session, &Session::pickWanted, this,
            [this](const ObjectRef& from, ObjectKind kind, const Session::Picked& picked) {
                m_input.pickReference(from, kind, picked);
            });
    connect(&compiler, &LiveCompiler::compiled, this, [this, &compiler] {
        m_scene.showCompilation(compiler.latest());
        Q_EMIT sceneChanged();
    });
    connect(this, &LevelView::sceneChanged, this, [this] {
        m_choices.keepValid(m_session.project(), m_session.shownLevel(), m_scene.storey().id());
        update();
    });
    connect(&m_choices, &ToolChoices::changed, this, &LevelView::redraw);
    connect(&player, &Player::frameChanged, this, [this, &player] {
        m_scene.showRun(player.bundle(), player.frame());
        if (const auto camera = m_overlays.followsCamera && player.frame() ? m_scene.leadingCamera()
                                                                           : std::nullopt) {
            centreOn(onGround(m_scene.positionOf(*camera)));
        }
        Q_EMIT sceneChanged();
    });
}

void LevelView::refresh() {
    const bool otherLevel = m_scene.level().id != m_session.shownLevel();
    m_scene.showProject(m_session.project(), m_session.shownLevel());
    m_scene.showSelection(m_session.selectedObjects());
    if (otherLevel) {
        m_input.abandonGesture();
        m_choices.selection.reset();
    }
    // Not under a drag: moving a mesh would move the view, and so the mesh again.
    if (otherLevel || (m_framed && !m_input.isDragging())) {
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
    if (m_input.isDragging()) {
        m_input.cancelGesture();
    }
    m_scene.showStorey(storey);
    m_input.followStorey();
    Q_EMIT sceneChanged();
}

void LevelView::showAgentType(const Id& type) {
    m_scene.showAgentType(type);
    Q_EMIT sceneChanged();
}

void LevelView::showOverlay(bool Overlays::* overlay, bool shown) {
    m_overlays.*overlay = shown;
    followViewport(m_framed);
    redraw();
}

void LevelView::redraw() {
    update();
    Q_EMIT redrawn();
}

void LevelView::relay(const QMouseEvent& event, const Vec3& point) {
    // The tools' tolerances are in pixels, and must not be metres wide for a view that is not seen.
    if (!isVisible() && !m_input.isDragging()) {
        m_view.scale = std::max(m_view.scale, Viewport().scale);
    }
    QMouseEvent relayed(event.type(), m_view.toScreen(point), event.globalPosition(),
                        event.button(), event.buttons(), event.modifiers());
    const QScopedValueRollback height(m_relayedHeight, std::optional(point.y));
    QCoreApplication::sendEvent(this, &relayed);
}

void LevelView::relay(QDropEvent& event, const Vec3& point) {
    if (event.type() == QEvent::DragEnter) {
        dragEnterEvent(static_cast<QDragEnterEvent*>(&event));
        return;
    }
    QDropEvent relayed(m_view.toScreen(point), event.possibleActions(), event.mimeData(),
                       event.buttons(), event.modifiers());
    const QScopedValueRollback height(m_relayedHeight, std::optional(point.y));
    dropEvent(&relayed);
    event.acceptProposedAction();
}

bool LevelView::isClaimed(Qt::MouseButton button) const {
    return (button == Qt::LeftButton && m_input.hasStandIn()) ||
           std::ranges::any_of(m_claims, [&](const auto& claims) { return claims(button); });
}

Vec3 LevelView::standingAt(const Vec2& ground) const {
    if (!m_relayedHeight) {
        return atHeight(ground, m_scene.floorAt(ground));
    }
    // Snapping may have moved it along a slope. Further above any floor, it is on a wall or a
    // crate.
    constexpr double slack = 0.3;
    const std::optional<double> floor =
        m_scene.level().terrain.floorBelow(atHeight(ground, *m_relayedHeight + slack));
    return atHeight(ground, floor && *floor > *m_relayedHeight - slack ? *floor : *m_relayedHeight);
}

Vec2 LevelView::placeOfInterest() const {
    const std::optional<Pointer>& pointer = hover();
    return pointer ? pointer->ground : m_view.centre;
}

void LevelView::followViewport(bool isFramed) {
    m_framed = isFramed;
    m_minimap->follow(m_overlays.minimap && !isFramed);
    update();
}

void LevelView::frameAll() {
    constexpr double margin = 20;
    const Box box = m_scene.footprint();
    const Vec2 extent = glm::max(onGround(box.max - box.min), Vec2(0.1));
    m_view.size = size();
    m_view.scale =
        std::min((width() - margin) / extent.x, (height() - legendHeight - margin) / extent.y);
    m_view.centre = onGround(box.min) + ((extent + Vec2(0, legendHeight / m_view.scale)) / 2.0);
    followViewport(true);
}

void LevelView::zoomBy(double factor) {
    m_view.zoomAt(m_view.toScreen(placeOfInterest()), factor);
    followViewport(false);
}

void LevelView::centreOn(const Vec2& place) {
    m_view.centre = place;
    followViewport(false);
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
        centreOn(onGround(place));
    }
    showStorey(m_scene.storeyAt(place.y).id());
    Q_EMIT broughtIntoView(place);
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
    m_picture.setOverlays(overlays());
    m_picture.paintGround(painter, m_input.chosenTool().paintsCells() ? m_choices.layer : Layer());
    Legend legend;
    painter.save();
    Q_EMIT paintingGround(painter, legend);
    m_input.tool().paintUnder(painter);
    painter.restore();
    m_picture.paintObjects(painter);
    {
        FlatDraw draw(painter, m_view, m_scene);
        drawAdditions(draw, legend);
    }
    painter.save();
    painter.setBrush(Qt::NoBrush);
    m_input.tool().paint(painter, m_input.hoverOfTool());
    painter.restore();
    painter.save();
    Q_EMIT painting(painter, legend);
    painter.restore();
    std::ranges::move(m_picture.legend(), std::back_inserter(legend));
    paintLegend(painter, rect(), legend);
}

void LevelView::drawAdditions(DebugDraw& draw, Legend& legend) {
    QPainter& painter = draw.painter();
    std::ranges::move(m_input.chosenTool().legend(), std::back_inserter(legend));
    painter.setBrush(Qt::NoBrush);
    if (m_pointedOut) {
        painter.setPen(QPen(Qt::white, 2, Qt::DotLine));
        draw.dot(*m_pointedOut, 17);
    }
    painter.save();
    m_input.tool().draw(draw, m_input.hoverOfTool());
    painter.restore();
    Q_EMIT drawing(draw, legend);
}

void LevelView::explainAt(const QHelpEvent& event) {
    const ClosedDoorway* doorway =
        m_picture.overlays().navMesh ? doorwayAt(m_view, m_scene, event.pos()) : nullptr;
    const std::vector<CanvasHit> hits = m_input.chosenTool().paintsCells()
                                            ? std::vector<CanvasHit>()
                                            : hitsAt(m_scene, m_view, event.pos());
    QString text;
    if (doorway != nullptr) {
        const AgentType& type = *findById(m_scene.draft()->agentTypes, m_scene.agentType());
        text = tr("This doorway %1. %2")
                   .arg(toQt(explain(*doorway, type)), toQt(fixFor(*doorway, type)));
    } else if (!hits.empty() && hits.front().part != CanvasHit::Part::Wide) {
        text = toQt(findName(m_session.project(), hits.front().object).value_or(""));
    }
    QToolTip::showText(event.globalPos(), text.isEmpty() ? text : plainTip(text), this);
}

void LevelView::resizeEvent(QResizeEvent* /*event*/) {
    m_view.size = size();
    m_framed ? frameAll() : followViewport(false);
}

void LevelView::wheelEvent(QWheelEvent* event) {
    m_view.zoomAt(event->position(), std::pow(1.0015, event->angleDelta().y()));
    followViewport(false);
}

bool LevelView::event(QEvent* event) {
    const auto* key =
        event->type() == QEvent::ShortcutOverride ? static_cast<QKeyEvent*>(event) : nullptr;
    if (key != nullptr && m_input.wantsKey(*key)) {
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
    if (!m_input.pressKey(*event)) {
        QWidget::keyPressEvent(event);
    }
}

void LevelView::dragEnterEvent(QDragEnterEvent* event) {
    event->setAccepted(event->mimeData()->hasFormat(archetypeMime) &&
                       !m_session.shownLevel().empty());
}

void LevelView::dropEvent(QDropEvent* event) {
    m_input.drop(*event);
    event->acceptProposedAction();
    setFocus();
}

} // namespace sandtable
