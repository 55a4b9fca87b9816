#include "widgets/level/paths/PathTestBar.h"

#include "widgets/common/Actions.h"
#include "widgets/common/Icons.h"
#include "widgets/common/QtText.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QSlider>
#include <QSpinBox>
#include <QToolButton>

namespace sandtable {

PathTestBar::PathTestBar(PathTester& tester)
    : m_tester(tester), m_space(new QComboBox), m_algorithm(new QComboBox),
      m_partial(new QCheckBox(tr("Or nearest"))), m_budget(new QSpinBox),
      m_result(plainLabel({}, "heading")), m_slider(new QSlider(Qt::Horizontal)),
      m_lists(plainLabel({}, "muted")) {
    setObjectName("paneHeader");
    setAttribute(Qt::WA_StyledBackground);
    m_result->setAccessibleName(tr("Path result"));
    m_result->setMinimumWidth(1);
    auto* rows = new QVBoxLayout(this);
    rows->setContentsMargins(10, 6, 10, 3);
    rows->setSpacing(4);
    rows->addLayout(makeChoices());
    rows->addWidget(m_result);
    rows->addLayout(makeReplay());
    rows->setSizeConstraint(QLayout::SetNoConstraint);
    setMinimumWidth(1);
    connect(&m_timer, &QTimer::timeout, this, &PathTestBar::replayOn);
    connect(&tester, &PathTester::changed, this, &PathTestBar::refresh);
    hide();
}

QLayout* PathTestBar::makeChoices() {
    m_space->addItems({tr("Navmesh"), tr("Grid"), tr("Waypoints")});
    m_algorithm->addItems(
        {tr("Breadth-first"), tr("Best-first"), tr("Dijkstra"), tr("A*"), tr("Preprocessed")});
    m_algorithm->setCurrentIndex(static_cast<int>(m_tester.request().options.search.algorithm));
    m_budget->setRange(0, 100'000'000);
    m_budget->setSpecialValueText(tr("No budget"));
    m_budget->setSuffix(tr(" nodes"));
    m_budget->setButtonSymbols(QAbstractSpinBox::NoButtons);
    m_budget->setKeyboardTracking(false);
    m_budget->setMaximumWidth(92);
    auto* row = new QHBoxLayout;
    for (const auto& [control, name, help] :
         {std::tuple<QWidget*, QString, QString>{
              m_space, tr("Test on"),
              tr("What to search. The level's settings have the grid's rules.")},
          {m_algorithm, tr("Test algorithm"), tr("The first two may not find the cheapest path.")},
          {m_budget, tr("Test budget"), tr("Give up after closing this many nodes.")},
          {m_partial, tr("Test or nearest"), tr("If there is no way, go as near as possible.")}}) {
        control->setAccessibleName(name);
        control->setToolTip(help);
        row->addWidget(control);
    }
    row->addStretch();
    connect(m_space, &QComboBox::currentIndexChanged, this, &PathTestBar::choose);
    connect(m_algorithm, &QComboBox::currentIndexChanged, this, &PathTestBar::choose);
    connect(m_budget, &QSpinBox::valueChanged, this, &PathTestBar::choose);
    connect(m_partial, &QCheckBox::toggled, this, &PathTestBar::choose);
    return row;
}

QLayout* PathTestBar::makeReplay() {
    auto* row = new QHBoxLayout;
    const auto add = [&](const ActionSpec& spec, const std::function<void()>& run) {
        auto* button = new QToolButton;
        button->setDefaultAction(makeAction(this, spec, run));
        button->setAccessibleName(spec.text);
        button->setAutoRepeat(spec.name != "replaySearch");
        row->addWidget(button);
        return button->defaultAction();
    };
    const auto stepTo = [this](std::int64_t step) {
        m_timer.stop();
        m_tester.setStep(step);
    };
    add({"searchBack", tr("Step Back"), tr("Take back one step of the search."), icon("back"),
         Qt::Key_Comma},
        [=, this] { stepTo(std::int64_t{m_tester.step()} - 1); });
    m_replay = add(
        {"replaySearch", tr("Replay"), tr("Watch the search spread."), icon("play"), Qt::Key_Slash},
        [this] {
            constexpr int wholeReplayMs = 5000;
            if (m_timer.isActive()) {
                m_timer.stop();
            } else {
                m_timer.start(
                    std::clamp(wholeReplayMs / static_cast<int>(m_tester.steps() + 1), 25, 250));
            }
            m_tester.setStep(
                m_timer.isActive() && m_tester.step() == m_tester.steps() ? 0 : m_tester.step());
        });
    add({"searchOn", tr("Step On"), tr("Close the next node. At the end, start again."),
         icon("step"), Qt::Key_Period},
        [=, this] { stepTo((m_tester.step() + 1) % (m_tester.steps() + 1)); });
    m_slider->setAccessibleName(tr("Search step"));
    m_slider->setToolTip(tr("How far the search has got."));
    m_lists->setAccessibleName(tr("Search lists"));
    m_lists->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    m_lists->setMinimumWidth(150);
    connect(m_slider, &QSlider::valueChanged, this, stepTo);
    row->setSpacing(2);
    row->addWidget(m_slider, 1);
    row->addWidget(m_lists);
    return row;
}

void PathTestBar::choose() {
    m_tester.setSearch(static_cast<PathSpace>(m_space->currentIndex()),
                       {{static_cast<Algorithm>(m_algorithm->currentIndex()),
                         static_cast<std::size_t>(m_budget->value())},
                        m_partial->isChecked()});
}

void PathTestBar::replayOn() {
    constexpr std::uint32_t mostFrames = 200;
    m_tester.setStep(m_tester.step() + (m_tester.steps() / mostFrames) + 1);
}

QString PathTestBar::resultText() const {
    const PathTester::Answer* answer = m_tester.answer();
    if (answer == nullptr) {
        return m_tester.hasEnds() ? tr("Waiting for the navmesh…")
                                  : tr("Drag from a start to a goal.");
    }
    const Path& path = answer->path;
    const QString measures =
        tr("%1 m long, cost %2").arg(path.length(), 0, 'f', 2).arg(path.cost, 0, 'f', 2);
    const std::array offWhat{tr("off the navmesh"), tr("not on an open cell"),
                             tr("off the floor, or has no waypoint in sight")};
    switch (path.status) {
    case PathStatus::Complete:
        return tr("Complete: %1").arg(measures);
    case PathStatus::Partial:
        return tr("Partial: %1, and %2 m short")
            .arg(measures)
            .arg(glm::distance(path.points.back(), answer->request.to), 0, 'f', 2);
    case PathStatus::Unreachable:
        return tr("Unreachable: no way leads to the goal's island");
    case PathStatus::OffMesh:
        return (answer->isEndOff[0] ? tr("The start is %1") : tr("The goal is %1"))
            .arg(offWhat[static_cast<std::size_t>(answer->request.space)]);
    case PathStatus::OutOfBudget:
        break;
    }
    return tr("Out of budget: there is a way, but the search gave up");
}

void PathTestBar::refresh() {
    const std::uint32_t step = m_tester.step();
    if (step == m_tester.steps() || !m_tester.isActive()) {
        m_timer.stop();
    }
    setVisible(m_tester.isActive());
    m_result->setText(resultText());
    m_replay->setIcon(icon(m_timer.isActive() ? "pause" : "play"));
    const QSignalBlocker quiet(m_slider);
    m_slider->setRange(0, static_cast<int>(m_tester.steps()));
    m_slider->setPageStep((m_slider->maximum() / 10) + 1);
    m_slider->setValue(static_cast<int>(step));
    m_slider->setEnabled(m_tester.steps() > 0);
    if (m_tester.steps() == 0) {
        m_lists->setText(m_tester.answer() != nullptr ? tr("No search was needed") : QString());
        return;
    }
    const auto open = std::ranges::count_if(m_tester.answer()->trace.visits,
                                            [&](const SearchTrace::Visit& visit) {
                                                return visit.opened <= step && step < visit.closed;
                                            });
    m_lists->setText(tr("%L1 open, %L2 closed").arg(open).arg(step));
}

} // namespace sandtable
