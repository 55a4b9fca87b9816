#include "widgets/debug/ScenariosPanel.h"

#include "project/edits/ObjectEdits.h"
#include "project/edits/ScenarioEdits.h"
#include "widgets/common/Actions.h"
#include "widgets/common/Icons.h"
#include "widgets/common/QtText.h"
#include "widgets/debug/DistributionView.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QMenu>
#include <QPushButton>
#include <QScrollArea>

namespace sandtable {

ScenariosPanel::ScenariosPanel(Session& session, Player& player)
    : m_session(session), m_player(player), m_scenarios(new QComboBox),
      m_test(new QPushButton(tr("Test"))), m_measures(new QComboBox),
      m_state(plainLabel({}, "muted")), m_runs(new DistributionView) {
    auto* addition = new QPushButton(tr("Add"));
    addition->setAccessibleName(tr("Add to the scenario"));
    addition->setMenu(new QMenu(this));
    m_scenarios->setAccessibleName(tr("Scenario"));
    m_scenarios->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    m_test->setAccessibleName(tr("Test the scenario"));
    m_measures->setAccessibleName(tr("Measure shown"));
    m_measures->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    m_measures->hide();
    m_state->setAccessibleName(tr("State of the test"));
    m_state->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    auto* scroller = new QScrollArea;
    scroller->setWidget(m_runs);
    scroller->setWidgetResizable(true);
    scroller->setFrameShape(QFrame::NoFrame);
    scroller->setMinimumHeight(20);
    auto* row = new QHBoxLayout;
    row->setContentsMargins(8, 4, 8, 4);
    row->setSpacing(6);
    for (QWidget* widget :
         std::initializer_list<QWidget*>{m_scenarios, addition, m_test, m_measures}) {
        row->addWidget(widget);
    }
    row->addWidget(m_state, 1);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addLayout(row);
    column->addWidget(scroller, 1);

    connect(&session, &Session::opened, this, [this] {
        m_cancel.request_stop();
        finish(nullptr, {});
    });
    connect(&session, &Session::projectChanged, this, &ScenariosPanel::listScenarios);
    connect(&session, &Session::selectionChanged, this, &ScenariosPanel::listScenarios);
    connect(m_scenarios, &QComboBox::activated, this,
            [this] { m_session.select(ObjectRef{ObjectKind::Scenario, chosen()}); });
    connect(addition->menu(), &QMenu::aboutToShow, this,
            [this, addition] { fillAdditions(*addition->menu()); });
    connect(m_test, &QPushButton::clicked, this, &ScenariosPanel::testOrCancel);
    connect(m_measures, &QComboBox::currentIndexChanged, this,
            [this](int measure) { m_runs->showResults(m_plan.get(), &m_results, measure); });
    connect(m_runs, &DistributionView::chosen, this, &ScenariosPanel::replay);
}

ScenariosPanel::~ScenariosPanel() {
    m_cancel.request_stop();
}

Id ScenariosPanel::chosen() const {
    return Id(m_scenarios->currentData().toString().toStdString());
}

void ScenariosPanel::listScenarios() {
    const ObjectRef selected = m_session.selection().value_or(ObjectRef());
    Id shown = chosen();
    if (isOfScenario(selected.kind)) {
        shown = selected.kind == ObjectKind::Scenario ? selected.id : selected.document;
    }
    m_scenarios->clear();
    for (const auto& [id, scenario] : m_session.project().scenarios) {
        m_scenarios->addItem(toQt(scenario->name), toQt(id.text()));
    }
    m_scenarios->setCurrentIndex(std::max(m_scenarios->findData(toQt(shown.text())), 0));
    m_test->setEnabled(m_isTesting || m_scenarios->count() > 0);
}

void ScenariosPanel::fillAdditions(QMenu& menu) {
    qDeleteAll(menu.findChildren<QMenu*>(QString(), Qt::FindDirectChildrenOnly));
    menu.clear();
    menu.addAction(iconOf(ObjectKind::Scenario), tr("Scenario"), this, [this] {
        add(tr("Add Scenario"), [this](Project& project) {
            return addScenario(project, tr("Scenario").toStdString(),
                               {.level = m_session.shownLevel()});
        });
    });
    if (chosen().empty()) {
        return;
    }
    for (const auto& [kind, name] : {std::pair{ObjectKind::Assertion, tr("Assertion")},
                                     {ObjectKind::Measure, tr("Measure")}}) {
        menu.addAction(iconOf(kind), name, this, [this, part = kind, label = name] {
            add(tr("Add %1").arg(label), [&](Project& project) {
                return addObject(project, part, label.toStdString(), chosen());
            });
        });
    }
    const ObjectRef selected = m_session.selection().value_or(ObjectRef());
    const std::vector<SweepTarget> targets = sweepTargetsOf(m_session.project(), selected);
    const QString owner =
        withPlainAmpersands(toQt(findName(m_session.project(), selected).value_or("")));
    QMenu* sweeps = menu.addMenu(iconOf(ObjectKind::Sweep),
                                 targets.empty() ? tr("Sweep: first select what has the number")
                                                 : tr("Sweep a Number of %1").arg(owner));
    sweeps->setEnabled(!targets.empty());
    for (const SweepTarget& target : targets) {
        sweeps->addAction(withPlainAmpersands(toQt(target.label)), this, [this, target] {
            add(tr("Add Sweep"),
                [&](Project& project) { return addSweep(project, chosen(), target); });
        });
    }
}

void ScenariosPanel::add(const QString& label, const std::function<ObjectRef(Project&)>& addition) {
    ObjectRef object;
    m_session.apply(label, [&](Project& project) { object = addition(project); });
    m_session.select(object);
    Q_EMIT added();
}

void ScenariosPanel::testOrCancel() {
    if (m_isTesting) {
        m_cancel.request_stop();
        return;
    }
    m_session.settle();
    const std::optional<Plugins> plugins = m_player.loadPlugins();
    if (!plugins) {
        return;
    }
    finish(nullptr, {});
    m_isTesting = true;
    m_cancel = {};
    m_test->setText(tr("Cancel"));
    m_state->setText(tr("Testing…"));
    const auto progress = [this](std::size_t done, std::size_t total) {
        QMetaObject::invokeMethod(this, [this, done, total] {
            m_state->setText(tr("%L1 of %L2 runs…").arg(done).arg(total));
        });
    };
    m_worker.start([this, project = m_session.project(), choice = TestChoice{chosen()},
                    code = *plugins,
                    work = WorkContext{m_player.jobs(), m_cancel.get_token(), progress}] {
        auto planned = planTests(project, choice);
        const auto plan = planned ? std::make_shared<const TestPlan>(std::move(*planned)) : nullptr;
        const TestResults results =
            plan ? runScenarios(*plan, code, work) : TestResults{.problems = planned.error()};
        QMetaObject::invokeMethod(this, [this, plan, results] {
            m_isTesting = false;
            m_test->setText(tr("Test"));
            finish(plan, results);
        });
    });
}

void ScenariosPanel::finish(std::shared_ptr<const TestPlan> plan, TestResults results) {
    m_runs->showResults(nullptr, nullptr, 0);
    m_plan = std::move(plan);
    m_results = std::move(results);
    m_measures->clear();
    m_measures->setVisible(m_plan != nullptr);
    QString state;
    if (m_plan && !m_plan->scenarios.empty()) {
        for (const Record& measure : m_plan->scenarios.front().measures) {
            m_measures->addItem(toQt(measure.name));
        }
        m_measures->addItem(tr("Ticks run"));
        const auto failure = std::ranges::find_if_not(m_results.runs, &RunResult::passed);
        state = tr("%L1 of %L2 passed. ")
                    .arg(std::ranges::count_if(m_results.runs, &RunResult::passed))
                    .arg(m_results.runs.size());
        state += m_results.runs.size() < m_plan->runs.size() ? tr("It was cancelled. ") : "";
        state += failure != m_results.runs.end() ? toQt(failure->failures.front()) : "";
    }
    m_state->setText(m_results.problems.empty() ? state : toQt(m_results.problems.front().message));
    m_state->setToolTip(plainTip(m_state->text()));
    Q_EMIT tested();
}

void ScenariosPanel::replay(const RunResult& result) {
    m_worker.start([this, plan = m_plan, result] {
        Recording recording = plan->setUp(
            result.run, plan->compileVariant(result.run.variant, {m_player.jobs()}).bundle());
        recording.ticks = result.ticks;
        recording.hashes.resize(result.ticks);
        if (!recording.bundle) {
            return;
        }
        recording.hashes.back() = result.hash;
        QMetaObject::invokeMethod(this, [this, recording, tick = result.firstFailure] {
            m_player.open(recording, tick);
        });
    });
}

} // namespace sandtable
