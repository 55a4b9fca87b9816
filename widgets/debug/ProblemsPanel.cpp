#include "widgets/debug/ProblemsPanel.h"

#include "project/edits/ObjectEdits.h"
#include "widgets/common/Advice.h"
#include "widgets/common/Icons.h"
#include "widgets/common/QtText.h"

#include <QHeaderView>
#include <QPushButton>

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
    connect(&session, &Session::runningChanged, viewport(), qOverload<>(&QWidget::update));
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
        auto* item =
            new QTreeWidgetItem(this, {text, problem.remedy ? QString() : toQt(problem.file)});
        if (problem.remedy) {
            QWidget* button = remedyButton(problem.object, *problem.remedy);
            item->setSizeHint(1, {button->sizeHint().width(), 22});
            setItemWidget(item, 1, button);
        }
        item->setIcon(0, iconOf(problem.severity));
        item->setToolTip(0, plainTip(text));
    }
    Q_EMIT summaryChanged();
}

QWidget* ProblemsPanel::remedyButton(const Id& agentType, const Remedy& remedy) {
    const FieldDescriptor& field = *agentTypeDescriptor().field(remedy.field);
    const Value value = convertTo(field.valueType(), remedy.value).value_or(remedy.value);
    auto* button =
        new QPushButton(tr("Set %1 to %2").arg(toQt(field.label), toQt(displayText(field, value))));
    button->setObjectName("remedyButton");
    button->setAccessibleName(tr("Apply the fix"));
    connect(button, &QPushButton::clicked, this, [this, agentType, &field, value] {
        m_session.apply(tr("Set %1").arg(toQt(field.label)), [&](Project& project) {
            setField(project, {ObjectKind::AgentType, agentType}, agentTypeDescriptor(), field.id,
                     value);
        });
    });
    return button;
}

void ProblemsPanel::reveal(QTreeWidgetItem* item) {
    const Problem problem = m_problems[indexOfTopLevelItem(item)];
    if (const auto object = locate(m_session.project(), problem)) {
        m_session.select(object);
        Q_EMIT revealed();
    }
    if (problem.place) {
        Q_EMIT located(*problem.place);
    }
}

void ProblemsPanel::paintEvent(QPaintEvent* event) {
    QTreeWidget::paintEvent(event);
    if (m_problems.empty()) {
        paintAdvice(*this, m_session.isRunning()
                               ? tr("No problems.")
                               : tr("No problems. Press Play to watch the level run."));
    }
}

} // namespace sandtable
