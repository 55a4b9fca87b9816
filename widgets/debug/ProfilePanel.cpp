#include "widgets/debug/ProfilePanel.h"

#include "widgets/common/QtText.h"
#include "widgets/common/Theme.h"

#include <QPainter>

namespace sandtable {

ProfilePanel::ProfilePanel(const Player& player) : m_player(player) {
    setAccessibleName(tr("Profile"));
    connect(&player, &Player::frameChanged, this, qOverload<>(&QWidget::update));
}

void ProfilePanel::paintEvent(QPaintEvent* /*event*/) {
    constexpr int rowHeight = 19;
    constexpr int margin = 10;
    const Theme& theme = Theme::current();
    const RunStatus& status = m_player.status();
    const double total =
        std::accumulate(status.systemSeconds.begin(), status.systemSeconds.end(), 0.0);
    QPainter painter(this);
    painter.fillRect(rect(), theme.panel);
    painter.setPen(theme.muted);
    if (total == 0) {
        painter.drawText(rect(), Qt::AlignCenter,
                         tr("Press Play to see where a tick's time goes."));
        return;
    }
    painter.drawText(
        QRect(margin, 2, width(), rowHeight), Qt::AlignVCenter,
        tr("A tick of %L1 actors takes %2 ms. %L3 checkpoints take %4 MiB.")
            .arg(m_player.frame()->actors.size())
            .arg(total * 1000, 0, 'f', 3)
            .arg(status.checkpoints)
            .arg(static_cast<double>(status.checkpointBytes) / (1U << 20U), 0, 'f', 1));
    const int count = static_cast<int>(timedSystemNames.size());
    const int rows = std::clamp((height() / rowHeight) - 1, 2, count);
    const int columnWidth = width() / ((count + rows - 1) / rows);
    for (int system = 0; system < count; ++system) {
        const double seconds = status.systemSeconds[system];
        const QRect cell(margin + (system / rows * columnWidth),
                         2 + ((1 + (system % rows)) * rowHeight), columnWidth - (2 * margin),
                         rowHeight);
        const QRect bar = cell.adjusted(75, 4, -75, -4);
        painter.fillRect(bar, theme.field);
        painter.fillRect(QRectF(bar.topLeft(), QSizeF(bar.width() * seconds / total, bar.height())),
                         theme.accent);
        painter.setPen(theme.text);
        painter.drawText(cell, Qt::AlignVCenter, toQt(timedSystemNames[system]));
        painter.drawText(cell, Qt::AlignVCenter | Qt::AlignRight,
                         tr("%1 ms").arg(seconds * 1000, 0, 'f', 3));
    }
}

} // namespace sandtable
