#include "widgets/scene3d/input/SceneInput.h"

#include "widgets/common/QtText.h"
#include "widgets/level/LevelTools.h"
#include "widgets/scene3d/SceneView.h"

#include <QApplication>
#include <QToolTip>

namespace sandtable {

SceneInput::SceneInput(SceneView& view, LevelView& level, const LevelTools& tools, Player& player)
    : QObject(&view), m_view(view), m_level(level), m_tools(tools), m_arranger(level, player) {
    view.installEventFilter(this);
    m_flight.setInterval(16);
    connect(&m_flight, &QTimer::timeout, this, &SceneInput::flyOn);
    connect(&level.toolContext().session, &Session::gestureInterrupted, this, &SceneInput::abandon);
    connect(&tools, &QActionGroup::triggered, this, &SceneInput::abandon);
    connect(&level, &LevelView::pointerMoved, this, [this] {
        if (!isSelecting()) {
            m_view.redraw();
        }
    });
}

Probe SceneInput::probe() const {
    return {m_level.scene(), m_view.camera(), m_view.cutaway()};
}

bool SceneInput::isSelecting() const {
    return m_tools.isSelecting() && !m_level.isClaimed(Qt::LeftButton);
}

void SceneInput::draw(DebugDraw& draw) const {
    if (isSelecting() && !m_view.rig().isActorsOwn()) {
        m_arranger.draw(draw, m_view.camera(), m_view.cutaway());
    }
}

bool SceneInput::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (!m_view.canDraw()) {
        return false;
    }
    switch (event->type()) {
    case QEvent::MouseButtonPress:
    case QEvent::MouseButtonDblClick:
        press(*static_cast<QMouseEvent*>(event));
        return true;
    case QEvent::MouseMove:
        move(*static_cast<QMouseEvent*>(event));
        return true;
    case QEvent::MouseButtonRelease:
        release(*static_cast<QMouseEvent*>(event));
        return true;
    case QEvent::Wheel:
        zoom(*static_cast<QWheelEvent*>(event));
        return true;
    case QEvent::ShortcutOverride:
    case QEvent::KeyPress:
    case QEvent::KeyRelease:
        return takeKey(*static_cast<QKeyEvent*>(event));
    case QEvent::DragEnter:
        m_level.relay(*static_cast<QDropEvent*>(event), {});
        return true;
    case QEvent::Drop:
        if (const auto point = probe().standingAt(static_cast<QDropEvent*>(event)->position())) {
            m_level.relay(*static_cast<QDropEvent*>(event), *point);
            m_view.setFocus();
        }
        return true;
    case QEvent::ToolTip: {
        const auto* help = static_cast<QHelpEvent*>(event);
        const std::optional<CanvasHit> hit =
            isSelecting() ? probe().hitAt(help->pos()) : std::nullopt;
        const auto name = hit ? findName(m_level.scene().project(), hit->object) : std::nullopt;
        QToolTip::showText(help->globalPos(), name ? plainTip(toQt(*name)) : QString(), &m_view);
        return true;
    }
    case QEvent::FocusOut:
        m_flightKeys.clear();
        [[fallthrough]];
    case QEvent::Leave:
        m_arranger.hover(std::nullopt, m_view.camera(), {});
        QCoreApplication::sendEvent(&m_level, event);
        return false;
    default:
        return false;
    }
}

std::optional<Vec3> SceneInput::pointAt(const QPointF& pixel) const {
    // What is being made would otherwise rise under the pointer, and draw it nearer.
    if (m_drag == Drag::Relay && (m_level.paintsCells() || m_view.session().hasGesture())) {
        return m_view.camera().pointOnPlane(pixel, m_relayed);
    }
    if (m_level.paintsCells()) {
        return probe().cellAt(pixel);
    }
    const bool aims = m_level.isClaimed(Qt::LeftButton) || m_level.isClaimed(Qt::RightButton);
    const std::optional<CanvasHit> hit = aims ? probe().hitAt(pixel) : std::nullopt;
    return hit && hit->part == CanvasHit::Part::Body ? hit->position : probe().standingAt(pixel);
}

void SceneInput::press(const QMouseEvent& event) {
    if (m_drag != Drag::None) {
        if (event.button() == Qt::RightButton &&
            (m_drag == Drag::Arrange || m_drag == Drag::Relay)) {
            m_level.cancelGesture();
            abandon();
        }
        return;
    }
    m_button = event.button();
    m_pressedAt = m_latest = event.position();
    m_hasMoved = false;
    const bool isLeft = m_button == Qt::LeftButton;
    if (isLeft && isSelecting() && event.type() == QEvent::MouseButtonDblClick) {
        goTo(event.position());
        return;
    }
    Drag drag = m_button == Qt::MiddleButton || event.modifiers().testFlag(Qt::ShiftModifier)
                    ? Drag::Pan
                    : Drag::Turn;
    if (isLeft && isSelecting()) {
        drag = m_arranger.press(event, m_view.camera(), m_view.cutaway()) ? Drag::Arrange : drag;
    } else if (const std::optional<Vec3> point = isLeft ? pointAt(m_latest) : std::nullopt) {
        drag = Drag::Relay;
        m_relayed = *point;
        m_level.relay(event, m_relayed);
    }
    m_drag = drag;
    m_view.setFocus();
    const QPointF anchor = m_drag == Drag::Pan ? m_latest : QRectF(m_view.rect()).center();
    if (const std::optional<Vec3> point = probe().surfaceAt(anchor)) {
        m_view.rig().focusAsDeepAs(*point);
    }
}

void SceneInput::goTo(const QPointF& pixel) {
    const std::optional<CanvasHit> hit = probe().hitAt(pixel);
    const bool isSmall = hit && hit->part != CanvasHit::Part::Wide;
    if (const std::optional<Vec3> point = isSmall ? hit->position : probe().surfaceAt(pixel)) {
        m_view.rig().goTo(*point);
        m_view.redraw();
    }
}

void SceneInput::move(const QMouseEvent& event) {
    const QPointF pixel = event.position();
    m_hasMoved = m_hasMoved || (pixel - m_pressedAt).manhattanLength() > 5;
    if (m_drag == Drag::None || m_drag == Drag::Relay) {
        if (const std::optional<Vec3> point = pointAt(pixel)) {
            m_relayed = *point;
            m_level.relay(event, m_relayed);
        }
        if (isSelecting() && m_arranger.hover(pixel, m_view.camera(), m_view.cutaway())) {
            m_view.redraw();
        }
    } else if (m_hasMoved) {
        const QPointF step = pixel - std::exchange(m_latest, pixel);
        if (m_drag == Drag::Arrange) {
            m_arranger.drag(event);
        } else if (m_drag == Drag::Turn) {
            m_view.rig().turn(step);
        } else if (m_drag == Drag::Pan) {
            m_view.rig().pan(step);
        }
        m_view.redraw();
    }
}

void SceneInput::release(const QMouseEvent& event) {
    if (event.button() != m_button || m_drag == Drag::None) {
        return;
    }
    if (m_drag == Drag::Relay) {
        m_level.relay(event, pointAt(event.position()).value_or(m_relayed));
    }
    const Drag drag = std::exchange(m_drag, Drag::None);
    const bool isClick = !m_hasMoved && drag != Drag::Abandoned && drag != Drag::Relay;
    if (drag == Drag::Arrange && m_hasMoved) {
        m_arranger.drop();
    } else if (isClick && m_button == Qt::LeftButton) {
        m_arranger.click();
    } else if (isClick && m_button == Qt::RightButton) {
        rightClick(event);
    }
    m_arranger.abandon();
    m_view.redraw();
}

// Only now is it known not to be a look round.
void SceneInput::rightClick(const QMouseEvent& event) {
    const std::optional<Vec3> point = pointAt(event.position());
    if (!point) {
        return;
    }
    if (m_tools.isSelecting() && !m_level.isClaimed(Qt::RightButton)) {
        m_arranger.selectUnlessSelected(probe().hitAt(event.position()));
    }
    m_level.relay(QMouseEvent(QEvent::MouseButtonPress, event.position(), event.globalPosition(),
                              Qt::RightButton, Qt::RightButton, event.modifiers()),
                  *point);
    m_level.relay(event, *point);
}

void SceneInput::zoom(const QWheelEvent& event) {
    if (m_drag == Drag::Arrange) {
        return;
    }
    CameraRig& rig = m_view.rig();
    const double notches = event.angleDelta().y() / 120.0;
    if (rig.mode() == CameraRig::Mode::Fly) {
        rig.fly({0.15 * notches, 0, 0});
    } else {
        rig.zoom(std::pow(1.2, notches), probe().surfaceAt(event.position()).value_or(rig.focus()));
    }
    m_view.redraw();
}

void SceneInput::abandon() {
    if (m_drag == Drag::Arrange) {
        m_drag = Drag::Abandoned;
    }
    m_arranger.abandon();
    m_view.redraw();
}

bool SceneInput::takeKey(QKeyEvent& event) {
    if (takeFlightKey(event)) {
        event.accept();
        return true;
    }
    const bool isPress = event.type() == QEvent::KeyPress;
    if (isPress && event.key() == Qt::Key_Escape) {
        abandon();
    }
    // Space, which pans from above, would leave the left button doing nothing here.
    if (event.key() == Qt::Key_Tab || event.key() == Qt::Key_Backtab ||
        (event.key() == Qt::Key_Space && m_level.scene().frame() == nullptr)) {
        return false;
    }
    QCoreApplication::sendEvent(&m_level, &event);
    const std::map<int, QPointF> turns{{Qt::Key_Left, {1, 0}},
                                       {Qt::Key_Right, {-1, 0}},
                                       {Qt::Key_Up, {0, 0.5}},
                                       {Qt::Key_Down, {0, -0.5}}};
    if (const QPointF* way =
            isPress && !event.isAccepted() ? findIn(turns, event.key()) : nullptr) {
        m_view.rig().turn(*way * (m_view.rig().mode() == CameraRig::Mode::Fly ? -30 : 30));
        m_view.redraw();
        event.accept();
    }
    return true;
}

bool SceneInput::takeFlightKey(const QKeyEvent& event) {
    const std::map<int, Vec3> ways{{Qt::Key_W, {1, 0, 0}}, {Qt::Key_S, {-1, 0, 0}},
                                   {Qt::Key_E, {0, 1, 0}}, {Qt::Key_Q, {0, -1, 0}},
                                   {Qt::Key_D, {0, 0, 1}}, {Qt::Key_A, {0, 0, -1}}};
    if (event.type() == QEvent::KeyRelease) {
        return event.isAutoRepeat() ? m_flightKeys.contains(event.key())
                                    : m_flightKeys.erase(event.key()) > 0;
    }
    const Vec3* way = findIn(ways, event.key());
    if (way == nullptr || m_view.rig().mode() != CameraRig::Mode::Fly ||
        event.modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier)) {
        return false;
    }
    if (event.type() == QEvent::KeyPress && m_flightKeys.emplace(event.key(), *way).second &&
        !m_flight.isActive()) {
        m_sinceFlown.start();
        m_flight.start();
    }
    return true;
}

void SceneInput::flyOn() {
    if (m_flightKeys.empty()) {
        m_flight.stop();
        return;
    }
    const double seconds = std::min(static_cast<double>(m_sinceFlown.restart()) / 1000, 0.1);
    const double haste = QApplication::queryKeyboardModifiers().testFlag(Qt::ShiftModifier) ? 4 : 1;
    for (const auto& [key, way] : m_flightKeys) {
        m_view.rig().fly(way * (seconds * haste));
    }
    m_view.redraw();
}

} // namespace sandtable
