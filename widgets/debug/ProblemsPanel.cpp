#include "widgets/debug/ProblemsPanel.h"

#include "widgets/common/Icons.h"
#include "widgets/common/QtText.h"

#include <QHeaderView>
#include <QPainter>

namespace sandtable {

ProblemsPanel::ProblemsPanel(Session& session, const LiveCompiler& compiler) : m_session(session) {
    setAccessibleName(tr("Problems"));
    setColumnCount(2);
    setHeaderHidden(true);
    setRootIsDecorated(false);
    setUniformRowHeights(true);
    setMinimumHeight(40);
    header()->setStretchLastSection(false);
    header()->setSectionResizeMode(0, QHeaderView::Stretch);
    header()->setSectionResizeMode(1, QHeaderView::ResizeToContents);
    connect(&compiler, &LiveCompiler::compiled, this,
            [this, &compiler] { list(compiler.latest().problems); });
    connect(&session, &Session::lockChanged, viewport(), qOverload<>(&QWidget::update));
    connect(this, &QTreeWidget::itemClicked, this, &ProblemsPanel::reveal);
    connect(this, &QTreeWidget::itemActivated, this, &ProblemsPanel::reveal);
}

QString ProblemsPanel::summary() const {
    const auto errors = std::ranges::count(m_problems, Severity::Error, &Problem::severity);
    const auto warnings = std::ssize(m_problems) - errors;
    QStringList parts;
    if (errors > 0) {
        parts << (errors == 1 ? tr("1 error") : tr("%1 errors").arg(errors));
    }
    if (warnings > 0) {
        parts << (warnings == 1 ? tr("1 warning") : tr("%1 warnings").arg(warnings));
    }
    return parts.join(", ");
}

void ProblemsPanel::list(const Problems& problems) {
    if (problems == m_problems) {
        return;
    }
    m_problems = problems;
    clear();
    // Errors come first, and nobody reads further than this before mending some.
    constexpr std::size_t mostShown = 1000;
    for (const Problem& problem : std::span(problems).first(std::min(problems.size(), mostShown))) {
        const QString text = toQt(problem.placedMessage() + ' ' + problem.fix).trimmed();
        auto* item = new QTreeWidgetItem(this, {text, toQt(problem.file)});
        item->setIcon(0, iconOf(problem.severity));
        item->setToolTip(0, plainTip(text));
    }
    Q_EMIT summaryChanged();
}

void ProblemsPanel::reveal(QTreeWidgetItem* item) {
    if (const auto object = locate(m_session.project(), m_problems[indexOfTopLevelItem(item)])) {
        m_session.select(object);
        Q_EMIT revealed();
    }
}

void ProblemsPanel::paintEvent(QPaintEvent* event) {
    QTreeWidget::paintEvent(event);
    if (m_problems.empty()) {
        QPainter painter(viewport());
        painter.setPen(Theme::current().muted);
        painter.drawText(viewport()->rect(), Qt::AlignCenter,
                         m_session.isLocked()
                             ? tr("No problems.")
                             : tr("No problems. Press Play to watch the level run."));
    }
}

} // namespace sandtable
