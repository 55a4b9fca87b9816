#include "widgets/level/play/Meddler.h"

#include "widgets/level/Marks.h"
#include "widgets/level/play/ActorAt.h"

#include <QApplication>
#include <QPainter>

namespace sandtable {

Meddler::Meddler(Player& player, LevelView& view, const LevelTools& tools,
                 const PlayInput& controls)
    : QObject(&view), m_player(player), m_view(view), m_tools(tools), m_controls(controls) {
    view.installEventFilter(this);
    connect(&view, &LevelView::painting, this, [this](QPainter& painter) { paint(painter); });
    connect(&player, &Player::stateChanged, this, [this] {
        if (m_player.state() == Player::State::Stopped) {
            cancel();
        }
    });
}

void Meddler::aim(const RunInput& input, const QString& hint) {
    m_pending = input;
    m_hint = hint;
    m_pixel = m_view.viewport().toScreen(m_view.placeOfInterest());
    m_view.setFocus();
    m_view.update();
}

void Meddler::cancel() {
    m_pending.reset();
    m_isDragging = false;
    m_view.update();
}

bool Meddler::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::MouseButtonPress) {
        return press(*static_cast<QMouseEvent*>(event));
    }
    if (event->type() == QEvent::MouseButtonRelease) {
        return release(*static_cast<QMouseEvent*>(event));
    }
    if (event->type() == QEvent::MouseMove && (m_pending || m_grabbedAt)) {
        m_pixel = static_cast<QMouseEvent*>(event)->position();
        m_isDragging = m_pending && m_grabbedAt &&
                       (m_isDragging ||
                        QLineF(*m_grabbedAt, m_pixel).length() > QApplication::startDragDistance());
        m_view.update();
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
        m_pending->place = glm::clamp(atHeight(ground, m_view.scene().floorAt(ground)),
                                      -maxCoordinate, maxCoordinate);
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

void Meddler::paint(QPainter& painter) const {
    if (!m_pending || (m_grabbedAt && !m_isDragging)) {
        return;
    }
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(Qt::white, 1.5, Qt::DashLine));
    painter.setBrush(Qt::NoBrush);
    const auto* range = std::get_if<double>(&m_pending->value);
    const double radius = range != nullptr ? *range * m_view.viewport().scale : 9.0;
    painter.drawEllipse(m_pixel, radius, radius);
    painter.drawLine(m_grabbedAt.value_or(m_pixel), m_pixel);
    paintPlate(painter, m_pixel + QPointF(0, 16), m_hint);
}

} // namespace sandtable
