#include "widgets/level/play/Meddler.h"

#include "widgets/level/Marks.h"
#include "widgets/level/play/ActorAt.h"

#include <QApplication>

namespace sandtable {

Meddler::Meddler(Player& player, LevelView& view, const LevelTools& tools,
                 const PlayInput& controls)
    : QObject(&view), m_player(player), m_view(view), m_tools(tools), m_controls(controls) {
    view.installEventFilter(this);
    view.addClaim([this](Qt::MouseButton button) { return button == Qt::LeftButton && m_pending; });
    connect(&view, &LevelView::drawing, this, [this](DebugDraw& draw) { paint(draw); });
    connect(&player, &Player::stateChanged, this, [this] {
        if (m_player.state() == Player::State::Stopped) {
            cancel();
        }
    });
}

void Meddler::aim(const RunInput& input, const QString& hint) {
    m_pending = input;
    m_hint = hint;
    m_place = m_view.standingAt(m_view.placeOfInterest());
    m_view.setFocus();
    m_view.redraw();
}

void Meddler::cancel() {
    m_pending.reset();
    m_isDragging = false;
    m_view.redraw();
}

bool Meddler::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::MouseButtonPress) {
        return press(*static_cast<QMouseEvent*>(event));
    }
    if (event->type() == QEvent::MouseButtonRelease) {
        return release(*static_cast<QMouseEvent*>(event));
    }
    if (event->type() == QEvent::MouseMove && (m_pending || m_grabbedAt)) {
        const QPointF pixel = static_cast<QMouseEvent*>(event)->position();
        m_place = m_view.standingAt(m_view.viewport().toGround(pixel));
        m_isDragging = m_pending && m_grabbedAt &&
                       (m_isDragging ||
                        QLineF(*m_grabbedAt, pixel).length() > QApplication::startDragDistance());
        m_view.redraw();
        return m_grabbedAt.has_value();
    }
    if (event->type() == QEvent::KeyPress && m_pending &&
        static_cast<QKeyEvent*>(event)->key() == Qt::Key_Escape) {
        cancel();
        return true;
    }
    return false;
}

bool Meddler::press(const QMouseEvent& event) {
    if (event.button() != Qt::LeftButton || m_pending) {
        return event.button() == Qt::LeftButton;
    }
    const bool mayGrab =
        m_player.simulates() && m_tools.isSelecting() && !m_controls.takesLeftButton();
    if (const std::optional<std::size_t> actor =
            mayGrab ? actorAt(m_view, event.position()) : std::nullopt) {
        m_pending = RunInput{.kind = RunInput::Kind::Move, .actor = m_view.scene().idOf(*actor)};
        m_hint = tr("Move it here, in the run only");
        m_grabbedAt = event.position();
    }
    return false;
}

bool Meddler::release(const QMouseEvent& event) {
    if (event.button() != Qt::LeftButton || !(m_pending || m_grabbedAt)) {
        return false;
    }
    const std::optional<QPointF> grabbedAt = std::exchange(m_grabbedAt, std::nullopt);
    if (m_pending && (m_isDragging || !grabbedAt)) {
        const Vec2 ground = m_view.viewport().toGround(event.position());
        m_pending->place = glm::clamp(m_view.standingAt(ground), -maxCoordinate, maxCoordinate);
        m_player.give(*m_pending);
    }
    cancel();
    if (grabbedAt) {
        // The view had the press. For it, this was a click.
        QMouseEvent click(event.type(), *grabbedAt, m_view.mapToGlobal(*grabbedAt), event.button(),
                          event.buttons(), event.modifiers());
        QCoreApplication::sendEvent(&m_view, &click);
    }
    return true;
}

void Meddler::paint(DebugDraw& draw) const {
    if (!m_pending || (m_grabbedAt && !m_isDragging)) {
        return;
    }
    QPainter& painter = draw.painter();
    painter.setPen(QPen(Qt::white, 1.5, Qt::DashLine));
    painter.setBrush(Qt::NoBrush);
    const auto* range = std::get_if<double>(&m_pending->value);
    draw.circle(m_place, range != nullptr ? *range : 9 / draw.scaleAt(m_place));
    if (m_grabbedAt) {
        draw.line(m_view.standingAt(m_view.viewport().toGround(*m_grabbedAt)), m_place);
    }
    paintPlate(painter, draw.toScreen(m_place) + QPointF(0, 16), m_hint);
}

} // namespace sandtable
