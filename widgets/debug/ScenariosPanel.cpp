#include "widgets/debug/ScenariosPanel.h"

#include "project/edits/ObjectEdits.h"
#include "project/edits/ScenarioEdits.h"
#include "project/scenarios/TestSummary.h"
#include "widgets/common/Actions.h"
#include "widgets/common/Dialogs.h"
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
      m_test(new QPushButton(tr("Test"))), m_measures(new QComboBox), m_heat(new QComboBox),
      m_csv(new QPushButton(tr("CSV…"))), m_state(plainLabel({}, "muted")),
      m_runs(new DistributionView) {
    auto* addition = new QPushButton(tr("Add"));
    addition->setAccessibleName(tr("Add to the scenario"));
    addition->setMenu(new QMenu(this));
    m_scenarios->setAccessibleName(tr("Scenario"));
    m_scenarios->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    m_test->setAccessibleName(tr("Test the scenario"));
    m_measures->setAccessibleName(tr("Measure shown"));
    m_measures->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    m_heat->setAccessibleName(tr("Heat map of the test"));
    m_heat->setToolTip(tr("Draws the sum of all the runs on the level."));
    m_heat->addItem(tr("No heat map"));
    for (const auto& [name, heat] : {std::pair{tr("Presence"), Heat::Presence},
                                     {tr("Deaths"), Heat::Deaths},
                                     {tr("Congestion"), Heat::Congestion}}) {
        m_heat->addItem(name, static_cast<int>(heat));
    }
    m_csv->setAccessibleName(tr("Save as CSV"));
    m_csv->setToolTip(tr("Save a row for each run, for a spreadsheet."));
    m_state->setAccessibleName(tr("State of the test"));
    m_state->setWordWrap(true);
    m_state->setContentsMargins(10, 0, 8, 2);
    auto* scroller = new QScrollArea;
    scroller->setWidget(m_runs);
    scroller->setWidgetResizable(true);
    scroller->setFrameShape(QFrame::NoFrame);
    scroller->setMinimumHeight(20);
    auto* row = new QHBoxLayout;
    row->setContentsMargins(8, 4, 8, 4);
    row->setSpacing(6);
    for (QWidget* widget : std::initializer_list<QWidget*>{m_scenarios, addition, m_test,
                                                           m_measures, m_heat, m_csv}) {
        row->addWidget(widget);
    }
    row->addStretch();
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addLayout(row);
    column->addWidget(m_state);
    column->addWidget(scroller, 1);

    connect(&session, &Session::opened, this, [this] {
        m_cancel.request_stop();
        m_isTestOrphaned = true;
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
    connect(m_heat, &QComboBox::currentIndexChanged, this, &ScenariosPanel::tested);
    connect(m_csv, &QPushButton::clicked, this, &ScenariosPanel::saveCsv);
    finish(nullptr, {});
}

ScenariosPanel::~ScenariosPanel() {
    m_cancel.request_stop();
}

Id ScenariosPanel::chosen() const {
    return toId(m_scenarios->currentData());
}

std::optional<Heat> ScenariosPanel::heatShown() const {
    const bool isOfLevelShown =
        m_plan && !m_plan->scenarios.empty() &&
        m_plan->scenarios.front().settings.get<Id>("level") == m_session.shownLevel();
    return isOfLevelShown && m_heat->currentIndex() > 0
               ? std::optional(static_cast<Heat>(m_heat->currentData().toInt()))
               : std::nullopt;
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
    if (m_plan && std::ranges::count(m_plan->scenarios, chosen(), &PlannedScenario::id) == 0) {
        finish(nullptr, {});
    } else if (m_plan) {
        showState();
    }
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
    Q_EMIT started();
    finish(nullptr, {});
    m_isTesting = true;
    m_isTestOrphaned = false;
    m_cancel = {};
    m_test->setText(tr("Cancel"));
    m_state->setText(tr("Testing…"));
    m_state->show();
    const auto progress = [this](std::size_t done, std::size_t total) {
        QMetaObject::invokeMethod(this, [this, done, total] {
            m_state->setText(tr("%L1 of %L2 runs…").arg(done).arg(total));
        });
    };
    m_worker.start([this, project = m_session.project(), choice = TestChoice{chosen()},
                    code = *plugins,
                    work = WorkContext{m_player.jobs(), m_cancel.get_token(), progress}] {
        auto planned = planTests(project, choice);
        if (planned) {
            planned->drawsHeat = true;
        }
        const auto plan = planned ? std::make_shared<const TestPlan>(std::move(*planned)) : nullptr;
        const TestResults results =
            plan ? runScenarios(*plan, code, work) : TestResults{.problems = planned.error()};
        QMetaObject::invokeMethod(this, [this, plan, results] {
            m_isTesting = false;
            m_test->setText(tr("Test"));
            if (m_isTestOrphaned) {
                listScenarios();
            } else {
                finish(plan, results);
            }
        });
    });
}

void ScenariosPanel::finish(std::shared_ptr<const TestPlan> plan, TestResults results) {
    m_runs->showResults(nullptr, nullptr, 0);
    m_plan = std::move(plan);
    m_results = std::move(results);
    m_measures->clear();
    for (QWidget* control : std::initializer_list<QWidget*>{m_measures, m_heat, m_csv}) {
        control->setVisible(m_plan != nullptr);
    }
    if (m_plan && !m_plan->scenarios.empty()) {
        for (const Record& measure : m_plan->scenarios.front().measures) {
            m_measures->addItem(toQt(measure.name));
        }
        m_measures->addItem(tr("Ticks run"));
    }
    showState();
    Q_EMIT tested();
}

void ScenariosPanel::showState() {
    QStringList sentences;
    if (m_plan) {
        if (m_plan->project != m_session.project()) {
            sentences << tr("Out of date: the project has changed since this test.");
        }
        sentences << tr("%L1 of %L2 passed.")
                         .arg(std::ranges::count_if(m_results.runs, &RunResult::passed))
                         .arg(m_results.runs.size());
        if (m_results.runs.size() < m_plan->runs.size()) {
            sentences << tr("It was cancelled.");
        }
    }
    if (!m_results.problems.empty()) {
        sentences << toQt(m_results.problems.front().message);
    }
    if (const auto failure = std::ranges::find_if_not(m_results.runs, &RunResult::passed);
        failure != m_results.runs.end()) {
        sentences << toQt(failure->failures.front());
    }
    m_state->setText(sentences.join(' '));
    m_state->setVisible(!sentences.isEmpty());
}

void ScenariosPanel::saveCsv() {
    // Now, since the results may go while the dialog is open.
    std::string rows = writeCsv(*m_plan, m_results);
    const QString file =
        askWhereToSave(this, tr("Save the Runs as CSV"), "runs.csv", tr("CSV (*.csv)"), "csv");
    if (!file.isEmpty()) {
        const Result<void> written = writeFile(toPath(file), std::move(rows));
        Q_EMIT m_session.reported(written ? tr("Saved %1.").arg(file)
                                          : toQt(written.error().toString()));
    }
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
