#include "widgets/clips/TrimBar.h"

#include "widgets/common/Theme.h"

#include <QMouseEvent>
#include <QPainter>

namespace sandtable {
namespace {

constexpr double trimHandle = 9;

} // namespace

TrimBar::TrimBar() {
    setAccessibleName(tr("Frames"));
    setToolTip(tr("Drag to scrub, or drag a handle to trim. The arrow keys step."));
    setFixedHeight(28);
    setMinimumWidth(qRound(4 * trimHandle)); // A drag is divided by the room between the handles.
    setMouseTracking(true);
    setFocusPolicy(Qt::StrongFocus);
}

void TrimBar::showRange(int frames, int first, int last) {
    std::tie(m_frames, m_first, m_last) = std::tie(frames, first, last);
    update();
}

void TrimBar::showFrame(double frame) {
    m_frame = frame;
    update();
}

double TrimBar::placeOf(double frame) const {
    return trimHandle + ((width() - (2 * trimHandle)) * frame / std::max(m_frames - 1, 1));
}

void TrimBar::paintEvent(QPaintEvent* /*event*/) {
    const Theme& theme = Theme::current();
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    const auto paintPart = [&](double from, double to, const QColor& colour) {
        painter.setBrush(colour);
        painter.drawRoundedRect(QRectF(from, 5, to - from, height() - 10), 3, 3);
    };
    paintPart(0, width(), theme.field);
    paintPart(placeOf(m_first) - 3, placeOf(m_last) + 3, theme.selection);
    if (m_isTrimmable) {
        paintPart(placeOf(m_first) - trimHandle, placeOf(m_first), theme.accent);
        paintPart(placeOf(m_last), placeOf(m_last) + trimHandle, theme.accent);
    }
    painter.setPen(QPen(theme.text, 2));
    painter.drawLine(QLineF(placeOf(m_frame), 1, placeOf(m_frame), height() - 1));
}

TrimBar::Held TrimBar::heldAt(double x) const {
    if (!m_isTrimmable) {
        return Held::Playhead;
    }
    if (x <= placeOf(m_first) + 1 && x >= placeOf(m_first) - trimHandle - 2) {
        return Held::First;
    }
    return x >= placeOf(m_last) - 1 && x <= placeOf(m_last) + trimHandle + 2 ? Held::Last
                                                                             : Held::Playhead;
}

void TrimBar::mousePressEvent(QMouseEvent* event) {
    const double x = event->position().x();
    m_held = heldAt(x);
    m_grip = m_held == Held::Playhead ? 0.0 : x - placeOf(m_held == Held::First ? m_first : m_last);
    mouseMoveEvent(event);
}

void TrimBar::mouseMoveEvent(QMouseEvent* event) {
    const double x = event->position().x();
    if (!event->buttons().testFlag(Qt::LeftButton)) {
        setCursor(heldAt(x) == Held::Playhead ? Qt::ArrowCursor : Qt::SizeHorCursor);
        return;
    }
    int frame =
        std::clamp(qRound((x - m_grip - placeOf(0)) / (placeOf(1) - placeOf(0))), 0, m_frames - 1);
    if (m_held == Held::First) {
        frame = std::min(frame, std::max(m_last - 1, 0));
        Q_EMIT trimmed(frame, m_last);
    } else if (m_held == Held::Last) {
        frame = std::max(frame, std::min(m_first + 1, m_frames - 1));
        Q_EMIT trimmed(m_first, frame);
    }
    Q_EMIT scrubbed(frame);
}

void TrimBar::mouseReleaseEvent(QMouseEvent* /*event*/) {
    if (std::exchange(m_held, Held::Playhead) != Held::Playhead) {
        Q_EMIT trimEnded();
    }
}

void TrimBar::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Left || event->key() == Qt::Key_Right) {
        Q_EMIT scrubbed(
            std::clamp(qRound(m_frame) + (event->key() == Qt::Key_Left ? -1 : 1), 0, m_frames - 1));
    } else {
        m_held = event->key() == Qt::Key_Escape ? Held::Playhead : m_held;
        QWidget::keyPressEvent(event);
    }
}

} // namespace sandtable
