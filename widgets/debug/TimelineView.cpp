#include "widgets/debug/TimelineView.h"

#include "widgets/common/QtText.h"
#include "widgets/common/Theme.h"

#include <QMouseEvent>
#include <QPainter>
#include <QToolTip>

namespace sandtable {
namespace {

constexpr int gutterWidth = 150;
constexpr int rightMargin = 14;
constexpr int rulerHeight = 22;
constexpr int laneHeight = 17;
constexpr int plotHeight = 44;

/// The first of 1, 2, 5, 10 and so on that is at least `least`.
double roundStepOver(double least) {
    const double decade = std::pow(10.0, std::floor(std::log10(least)));
    for (const double factor : {1.0, 2.0, 5.0}) {
        if (decade * factor >= least) {
            return decade * factor;
        }
    }
    return decade * 10;
}

QString captionOfSpell(const Spell& spell) {
    return spell.fails ? TimelineView::tr("%1 fails at once").arg(toQt(spell.label))
                       : toQt(spell.label);
}

} // namespace

TimelineView::TimelineView(Session& session, Player& player, const Study& study)
    : m_session(session), m_player(player), m_study(study) {
    setAccessibleName(tr("Timeline"));
    setFocusPolicy(Qt::StrongFocus);
    connect(&study, &Study::found, this, &TimelineView::layOutRows);
    connect(&player, &Player::frameChanged, this, [this] {
        m_zoomed = m_player.frame() ? m_zoomed : std::nullopt;
        update();
    });
}

void TimelineView::layOutRows() {
    const Theme& theme = Theme::current();
    m_rows.clear();
    int top = rulerHeight + 2;
    const auto add = [&](Row row) {
        row.top = std::exchange(top, top + row.height);
        m_rows.push_back(std::move(row));
    };
    for (const Chronicle& chronicle : m_study.findings().chronicles) {
        const QString name = toQt(chronicle.name);
        for (const auto& [lanes, title, colour] :
             {std::tuple{&chronicle.states, tr("%1 · states"), theme.state},
              {&chronicle.actions, tr("%1 · actions"), theme.action}}) {
            for (const Lane& lane : *lanes) {
                add({&lane == lanes->data() ? title.arg(name) : QString(), 0, laneHeight, colour,
                     &lane});
            }
        }
        add({tr("%1 · events").arg(name), 0, laneHeight, theme.warning, &chronicle.events});
        for (const Plot& plot : chronicle.plots) {
            add({toQt(plot.expression), 0, plotHeight, theme.accent, nullptr, &plot});
        }
        top += 4;
    }
    setMinimumHeight(top);
    update();
}

std::pair<double, double> TimelineView::span() const {
    // It grows in steps, so that what is drawn does not creep while the run goes on.
    constexpr double shortest = 600;
    const double doublings =
        std::log2(std::max(static_cast<double>(m_player.status().end) / shortest, 1.0));
    return m_zoomed.value_or(std::pair(0.0, shortest * std::exp2(std::ceil(doublings * 3) / 3)));
}

double TimelineView::xOf(std::int64_t tick) const {
    const auto [first, last] = span();
    return gutterWidth + ((static_cast<double>(tick) - first) / (last - first) *
                          (width() - gutterWidth - rightMargin));
}

std::int64_t TimelineView::tickAt(double x) const {
    const auto [first, last] = span();
    return std::llround(
        first +
        ((x - gutterWidth) / std::max(width() - gutterWidth - rightMargin, 1) * (last - first)));
}

const Spell* TimelineView::spellAt(const QPointF& point) const {
    for (const Row& row : m_rows) {
        if (row.lane == nullptr || point.y() < row.top || point.y() >= row.top + row.height) {
            continue;
        }
        const auto found = std::ranges::find_if(
            *row.lane, [&](const Spell& spell) { return xOf(spell.until) + 2 >= point.x(); });
        return found != row.lane->end() && xOf(found->from) - 2 <= point.x() ? &*found : nullptr;
    }
    return nullptr;
}

QString TimelineView::tipAt(const QPointF& point) const {
    if (const Spell* spell = spellAt(point)) {
        return (spell->until - spell->from > 1
                    ? tr("Ticks %1 to %2").arg(spell->from).arg(spell->until - 1)
                    : tr("Tick %1").arg(spell->from)) +
               '\n' + captionOfSpell(*spell);
    }
    QStringList inputs;
    for (const auto& [tick, words] : m_study.findings().inputs) {
        if (point.y() < rulerHeight && std::abs(xOf(tick) - point.x()) <= 3 && inputs.size() < 8) {
            inputs << tr("Tick %1: %2").arg(tick).arg(toQt(words));
        }
    }
    return inputs.isEmpty() ? tr("Drag to scrub. Ctrl and the wheel zoom, and the arrow keys step.")
                            : inputs.join('\n');
}

bool TimelineView::event(QEvent* event) {
    if (event->type() == QEvent::ToolTip) {
        const auto& help = *static_cast<QHelpEvent*>(event);
        QToolTip::showText(help.globalPos(), plainTip(tipAt(help.pos())), this);
        return true;
    }
    return QWidget::event(event);
}

void TimelineView::mouseMoveEvent(QMouseEvent* event) {
    const bool isInGutter =
        event->type() == QEvent::MouseButtonPress && event->position().x() < gutterWidth - 6;
    if (m_player.frame() && event->buttons().testFlag(Qt::LeftButton) && !isInGutter) {
        m_player.runTo(std::min(tickAt(event->position().x()), m_player.status().end));
    }
}

void TimelineView::mouseDoubleClickEvent(QMouseEvent* event) {
    if (const Spell* found = spellAt(event->position())) {
        const Spell spell = *found;
        m_player.runTo(spell.from);
        m_session.select(ObjectRef{ObjectKind::Node, spell.node, spell.graph});
    }
}

void TimelineView::wheelEvent(QWheelEvent* event) {
    const auto [first, last] = span();
    const QPoint turn = event->angleDelta();
    if (event->modifiers().testFlag(Qt::ControlModifier)) {
        constexpr double fewestTicks = 20;
        const auto pivot = static_cast<double>(tickAt(event->position().x()));
        const double factor = std::max(std::pow(0.998, turn.y()), fewestTicks / (last - first));
        const double length = (last - first) * factor;
        const double start = std::max(pivot - ((pivot - first) * factor), 0.0);
        const bool showsAll = factor > 1 && length >= static_cast<double>(m_player.status().end);
        m_zoomed = showsAll ? std::nullopt : std::optional(std::pair(start, start + length));
    } else if (m_zoomed && (turn.x() != 0 || event->modifiers().testFlag(Qt::ShiftModifier))) {
        const double shift = std::max((last - first) * (turn.x() + turn.y()) / -1200, -first);
        m_zoomed = {first + shift, last + shift};
    } else {
        event->ignore();
    }
    update();
}

void TimelineView::keyPressEvent(QKeyEvent* event) {
    if (m_player.frame() && event->key() == Qt::Key_Left) {
        m_player.stepBack();
    } else if (m_player.frame() && event->key() == Qt::Key_Right) {
        m_player.step();
    } else if (m_player.frame() && (event->key() == Qt::Key_Home || event->key() == Qt::Key_End)) {
        m_player.runTo(event->key() == Qt::Key_Home ? 0 : m_player.status().end);
    } else {
        event->ignore();
    }
}

void TimelineView::paintEvent(QPaintEvent* /*event*/) {
    const Theme& theme = Theme::current();
    QPainter painter(this);
    painter.fillRect(rect(), theme.panel);
    painter.setPen(theme.muted);
    if (!m_player.frame()) {
        painter.drawText(rect(), Qt::AlignCenter,
                         tr("Press Play. Then drag here to go back to any tick."));
        return;
    }
    QFont small = font();
    small.setPixelSize(11);
    painter.setFont(small);
    for (const Row& row : m_rows) {
        painter.drawText(
            QRect(10, row.top, gutterWidth - 16, laneHeight), Qt::AlignVCenter,
            painter.fontMetrics().elidedText(row.label, Qt::ElideMiddle, gutterWidth - 16));
    }
    const StudyFindings& findings = m_study.findings();
    const bool lags = !m_study.orders().isEmpty() && findings.tick + 120 < m_player.status().end;
    painter.drawText(
        QRect(10, 0, gutterWidth - 16, rulerHeight), Qt::AlignVCenter,
        lags ? tr("Replaying: %1%").arg(100 * findings.tick / m_player.status().end)
             : tr("Tick %1 of %2").arg(m_player.frame()->tick).arg(m_player.status().end));
    for (const Row& row : m_rows) {
        row.lane != nullptr ? paintLane(painter, row) : paintPlot(painter, row);
    }
    painter.setClipRect(rect().adjusted(gutterWidth - 5, 0, 0, 0));
    paintRuler(painter);
    paintMarks(painter);
}

void TimelineView::paintRuler(QPainter& painter) const {
    const Theme& theme = Theme::current();
    painter.fillRect(QRectF(QPointF(xOf(0), 0), QPointF(xOf(m_player.status().end), rulerHeight)),
                     theme.raised);
    const double rate = m_player.bundle()->settings.get<std::int32_t>("tick_rate");
    const auto [first, last] = span();
    const double step =
        roundStepOver((last - first) / rate * 70 / std::max(width() - gutterWidth, 70));
    for (auto mark = static_cast<std::int64_t>(first / rate / step);
         static_cast<double>(mark) * step * rate <= last; ++mark) {
        const double seconds = static_cast<double>(mark) * step;
        const double x = xOf(std::llround(seconds * rate));
        painter.setPen(theme.border);
        painter.drawLine(QLineF(x, 0, x, rulerHeight));
        painter.setPen(theme.muted);
        painter.drawText(QPointF(x + 4, 13), tr("%1 s").arg(seconds));
    }
}

void TimelineView::paintMarks(QPainter& painter) const {
    const Theme& theme = Theme::current();
    const RunStatus& status = m_player.status();
    for (const RunInput& input :
         status.script ? std::span(status.script->recording.inputs) : std::span<const RunInput>()) {
        const bool isKey = input.kind == RunInput::Kind::Key;
        painter.fillRect(QRectF(xOf(input.tick) - 1, rulerHeight - (isKey ? 4 : 7), isKey ? 2 : 3,
                                isKey ? 4 : 7),
                         input.kind == RunInput::Kind::Edit ? theme.warning : theme.success);
    }
    const auto line = [&](std::int64_t tick, const QPen& pen) {
        painter.setPen(pen);
        painter.drawLine(QLineF(xOf(tick), 0, xOf(tick), height()));
    };
    if (const std::optional<ForkReport>& fork = m_study.findings().fork) {
        line(fork->from, QPen(theme.warning, 1, Qt::DashLine));
        line(fork->decisionTick.value_or(fork->from), QPen(theme.warning, 1));
    }
    if (status.departure) {
        painter.fillRect(
            QRectF(QPointF(xOf(status.departure->tick), 0), QPointF(xOf(status.end), rulerHeight)),
            withAlpha(theme.error, 70));
        line(status.departure->tick, QPen(theme.error, 1));
    }
    const double x = xOf(m_player.frame()->tick);
    painter.setRenderHint(QPainter::Antialiasing);
    line(m_player.frame()->tick, QPen(theme.text, 1.5));
    painter.setBrush(theme.text);
    painter.drawPolygon(QPolygonF{{x - 4, 0}, {x + 4, 0}, {x, 5}});
}

void TimelineView::paintLane(QPainter& painter, const Row& row) const {
    const QRectF area(gutterWidth, row.top + 1, width() - gutterWidth, row.height - 2);
    double reached = 0;
    for (const Spell& spell : *row.lane) {
        const double left = xOf(spell.from);
        const QRectF box = area & QRectF(left, area.top(),
                                         std::max(xOf(spell.until) - left - 1, 2.0), area.height());
        if (box.isEmpty() || box.right() <= reached + 0.5) {
            continue;
        }
        reached = box.right();
        const QColor colour = spell.fails ? Theme::current().error : row.colour;
        painter.fillRect(box, withAlpha(colour, box.width() > 4 ? 90 : 220));
        if (box.width() > 24) {
            painter.setPen(Theme::current().text);
            painter.drawText(
                box.adjusted(4, 0, 0, 0), Qt::AlignVCenter,
                painter.fontMetrics().elidedText(captionOfSpell(spell).replace('\n', ", "),
                                                 Qt::ElideRight, qRound(box.width()) - 6));
        }
    }
}

void TimelineView::paintPlot(QPainter& painter, const Row& row) const {
    const Theme& theme = Theme::current();
    const std::vector<float>& values = row.plot->values;
    const QRectF area(gutterWidth, row.top + 3, width() - gutterWidth - rightMargin,
                      row.height - 6);
    painter.fillRect(area, theme.field);
    painter.setPen(row.plot->fault.empty() ? theme.text : theme.error);
    if (!row.plot->fault.empty()) {
        painter.drawText(area.adjusted(6, 0, 0, 0), Qt::AlignVCenter,
                         tr("It cannot be plotted: %1.").arg(toQt(row.plot->fault)));
        return;
    }
    // Each column of pixels shows the least and the most of its ticks, so that no spike is lost.
    std::map<int, std::pair<float, float>> columns;
    float least = std::numeric_limits<float>::max();
    float most = -least;
    const auto [first, last] = span();
    for (auto index = static_cast<std::int64_t>(first);
         index < std::min<std::int64_t>(std::llround(last), std::ssize(values)); ++index) {
        if (const float value = values[index]; !std::isnan(value)) {
            auto& [low, high] =
                columns.try_emplace(columns.end(), qRound(xOf(index + 1)), value, value)->second;
            low = std::min(low, value);
            high = std::max(high, value);
            least = std::min(least, value);
            most = std::max(most, value);
        }
    }
    if (const std::int64_t now = m_player.frame()->tick;
        !columns.empty() && now > 0 && now <= std::ssize(values)) {
        painter.drawText(QRect(10, row.top + laneHeight, gutterWidth - 16, laneHeight),
                         Qt::AlignVCenter,
                         tr("%1  (%2 to %3)")
                             .arg(values[now - 1], 0, 'g', 4)
                             .arg(least, 0, 'g', 3)
                             .arg(most, 0, 'g', 3));
    }
    QPolygonF line;
    for (const auto& [x, range] : columns) {
        for (const float value : {range.first, range.second}) {
            line << QPointF(x, area.bottom() - 1 -
                                   ((area.height() - 2) *
                                    (most > least ? (value - least) / (most - least) : 0.5)));
        }
    }
    painter.setPen(row.colour);
    painter.drawPolyline(line);
}

} // namespace sandtable
