#include "widgets/debug/DistributionView.h"

#include "widgets/common/QtText.h"
#include "widgets/common/Theme.h"

#include <QMouseEvent>
#include <QPainter>
#include <QToolTip>

namespace sandtable {
namespace {

constexpr int variantHeight = 38;
constexpr int axisHeight = 18;
constexpr int captionWidth = 300;

/// A large number is written out, and not with an exponent.
QString toDigits(double number, int digits) {
    return std::abs(number) < std::pow(10, digits) - 0.5 ? QString::number(number, 'g', digits)
                                                         : QString::number(number, 'f', 0);
}

} // namespace

DistributionView::DistributionView() {
    setAccessibleName(tr("Runs"));
}

void DistributionView::showResults(const TestPlan* plan, const TestResults* results,
                                   std::size_t measure) {
    m_plan = plan;
    m_measure = measure;
    m_rows = plan != nullptr ? summarise(*plan, *results) : std::vector<VariantSummary>();
    std::vector<double> values;
    for (const VariantSummary& row : m_rows) {
        for (const RunResult& result : row.runs) {
            if (const std::optional<double> value = valueOf(result)) {
                values.push_back(*value);
            }
        }
    }
    m_all = Spread::of(values);
    setMinimumHeight(axisHeight + (variantHeight * static_cast<int>(m_rows.size())));
    update();
}

std::optional<double> DistributionView::valueOf(const RunResult& result) const {
    return m_measure < result.measures.size() ? result.measures[m_measure]
                                              : static_cast<double>(result.ticks);
}

double DistributionView::xOf(double value) const {
    constexpr int inset = 50;
    const double share =
        m_all.most > m_all.least ? (value - m_all.least) / (m_all.most - m_all.least) : 0.5;
    return captionWidth + inset +
           (std::clamp(share, -0.02, 1.02) * (width() - captionWidth - inset - 24));
}

QPointF DistributionView::dotOf(const RunResult& result) const {
    const auto row = std::ranges::lower_bound(m_rows, m_plan->variants[result.run.variant].pool, {},
                                              &VariantSummary::variant);
    // Spread up and down by its number, so that equal values can be told apart.
    const double jitter = std::fmod(static_cast<double>(result.run.number % 1000) * 0.618, 1.0);
    // Failed runs have a band of their own below, so that none hides among those that passed.
    double down = 0.2 + (0.6 * jitter);
    if (row->passed > 0 && row->passed < row->runs.size()) {
        down = result.passed() ? 0.15 + (0.3 * jitter) : 0.63 + (0.22 * jitter);
    }
    const std::optional<double> value = valueOf(result);
    return {value ? xOf(*value) : captionWidth + 16,
            axisHeight + (variantHeight * (static_cast<double>(row - m_rows.begin()) + down))};
}

const RunResult* DistributionView::runAt(const QPointF& point) const {
    const RunResult* nearest = nullptr;
    double least = 8;
    for (const VariantSummary& row : m_rows) {
        for (const RunResult& result : row.runs) {
            if (const double gap = QLineF(point, dotOf(result)).length(); gap < least) {
                nearest = &result;
                least = gap;
            }
        }
    }
    return nearest;
}

bool DistributionView::event(QEvent* event) {
    if (event->type() != QEvent::ToolTip) {
        return QWidget::event(event);
    }
    const auto& help = *static_cast<QHelpEvent*>(event);
    QString tip;
    if (const RunResult* result = runAt(help.pos())) {
        const std::optional<double> value = valueOf(*result);
        tip = tr("Seed %1: %2. Click to replay it.")
                  .arg(result->run.seed)
                  .arg(value ? QString::number(*value) : tr("no value"));
        if (const std::string variant = m_plan->labelOf(result->run.variant); !variant.empty()) {
            tip += '\n' + toQt(variant);
        }
        for (const std::string& failure : result->failures) {
            tip += '\n' + toQt(failure);
        }
    }
    QToolTip::showText(help.globalPos(), tip.isEmpty() ? tip : plainTip(tip), this);
    return true;
}

void DistributionView::mouseReleaseEvent(QMouseEvent* event) {
    if (const RunResult* result = runAt(event->position())) {
        Q_EMIT chosen(*result);
    }
}

void DistributionView::paintEvent(QPaintEvent* event) {
    const Theme& theme = Theme::current();
    QPainter painter(this);
    painter.fillRect(rect(), theme.panel);
    painter.setPen(theme.muted);
    if (m_rows.empty()) {
        painter.drawText(rect(), Qt::AlignCenter | Qt::TextWordWrap,
                         tr("Test shows each run here. For a new scenario, play and choose Run > "
                            "Save Run as Scenario."));
        return;
    }
    QFont small = font();
    small.setPixelSize(11);
    painter.setFont(small);
    painter.drawText(QRect(10, 0, captionWidth, axisHeight), Qt::AlignVCenter,
                     tr("Click a dot to replay its run. Red ones failed."));
    for (const double value : {m_all.least, (m_all.least + m_all.most) / 2, m_all.most}) {
        painter.drawText(QRectF(xOf(value) - 40, 0, 80, axisHeight), Qt::AlignCenter,
                         toDigits(value, 4));
    }
    painter.setRenderHint(QPainter::Antialiasing);
    int top = axisHeight;
    for (const VariantSummary& row : m_rows) {
        if (event->rect().intersects(QRect(0, top, width(), variantHeight))) {
            paintRow(painter, row, top);
        }
        top += variantHeight;
    }
}

void DistributionView::paintRow(QPainter& painter, const VariantSummary& summary, int top) const {
    const Theme& theme = Theme::current();
    const std::string label = m_plan->labelOfPool(summary.variant);
    const QRect caption(10, top + 2, captionWidth - 10, variantHeight - 4);
    QString rate = tr("%1 of %2 passed (%3 to %4%)")
                       .arg(summary.passed)
                       .arg(summary.runs.size())
                       .arg(qRound(summary.rate.low * 100))
                       .arg(qRound(summary.rate.high * 100));
    painter.fillRect(
        QRect(captionWidth + 4, top + 2, width() - captionWidth - 12, variantHeight - 4),
        theme.field);
    if (const Spread spread =
            m_measure < summary.measures.size() ? summary.measures[m_measure] : Spread();
        spread.count > 0) {
        rate += tr(" · %1 ± %2").arg(toDigits(spread.mean, 4), toDigits(spread.margin, 2));
        painter.fillRect(QRectF(QPointF(xOf(spread.mean - spread.margin), top + 2),
                                QPointF(xOf(spread.mean + spread.margin), top + variantHeight - 2)),
                         withAlpha(theme.accent, 50));
        painter.fillRect(QRectF(xOf(spread.mean) - 1, top + 2, 2, variantHeight - 4), theme.accent);
    }
    painter.setPen(theme.text);
    painter.drawText(caption, Qt::AlignTop,
                     painter.fontMetrics().elidedText(
                         toQt(label.empty() ? m_plan->scenarioOf(summary.variant).name : label),
                         Qt::ElideMiddle, caption.width()));
    painter.setPen(summary.passed == summary.runs.size() ? theme.success : theme.error);
    painter.drawText(caption, Qt::AlignBottom, rate);
    for (const RunResult& result : summary.runs) {
        const QColor colour = result.passed() ? theme.text : theme.error;
        painter.setPen(colour);
        painter.setBrush(valueOf(result) ? withAlpha(colour, 150) : Qt::transparent);
        painter.drawEllipse(dotOf(result), 3, 3);
    }
}

} // namespace sandtable
