#include "widgets/debug/LogPanel.h"

#include "widgets/common/Advice.h"
#include "widgets/common/Icons.h"
#include "widgets/common/QtText.h"

#include <QHeaderView>
#include <QScrollBar>

namespace sandtable {

LogPanel::LogPanel(Session& session, const Player& player) {
    setAccessibleName(tr("Log"));
    setColumnCount(3);
    setHeaderHidden(true);
    setRootIsDecorated(false);
    setUniformRowHeights(true);
    setMinimumHeight(40);
    setColumnWidth(0, 76);
    setColumnWidth(1, 120);
    connect(&player, &Player::logged, this, &LogPanel::append);
    connect(&session, &Session::opened, this, &QTreeWidget::clear);
    connect(&session, &Session::runningChanged, this, [this, &session] {
        if (session.isRunning()) {
            clear();
        }
    });
    connect(this, &QTreeWidget::itemClicked, this, [this, &session](const QTreeWidgetItem* item) {
        const auto idIn = [&](int column) { return toId(item->data(column, Qt::UserRole)); };
        if (!idIn(0).empty()) {
            session.select(ObjectRef{ObjectKind::Node, idIn(1), idIn(0)});
            Q_EMIT revealed();
        }
    });
}

void LogPanel::paintEvent(QPaintEvent* event) {
    QTreeWidget::paintEvent(event);
    if (topLevelItemCount() == 0) {
        paintAdvice(*this,
                    tr("Add a Log node to a brain, or tick Run > Log Events, and press Play."));
    }
}

void LogPanel::append(const std::vector<LogLine>& lines) {
    const bool wasEmpty = topLevelItemCount() == 0;
    const bool follows = verticalScrollBar()->value() == verticalScrollBar()->maximum();
    for (const LogLine& line : lines) {
        auto* item = new QTreeWidgetItem(
            this, {tr("Tick %1").arg(line.tick), toQt(line.actor), toQt(line.text)});
        item->setData(0, Qt::UserRole, toQt(line.graph.text()));
        item->setData(1, Qt::UserRole, toQt(line.node.text()));
        item->setToolTip(2, plainTip(toQt(line.text)));
        if (!line.code.empty()) {
            item->setIcon(2, iconOf(Severity::Warning));
        }
    }
    while (std::cmp_greater(topLevelItemCount(), PlayRun::logLinesKept)) {
        delete takeTopLevelItem(0);
    }
    if (wasEmpty) {
        Q_EMIT firstLineAdded();
    }
    if (follows) {
        scrollToBottom();
    }
}

} // namespace sandtable
