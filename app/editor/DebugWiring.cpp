#include "app/editor/DebugWiring.h"

#include "app/editor/LevelWiring.h"
#include "bundle/Descriptors.h"
#include "sim/debug/WhyNot.h"
#include "widgets/common/Icons.h"
#include "widgets/common/Pane.h"
#include "widgets/common/QtText.h"
#include "widgets/debug/ActorPanel.h"
#include "widgets/debug/BreakpointsPanel.h"
#include "widgets/debug/PlansPanel.h"
#include "widgets/debug/ProfilePanel.h"
#include "widgets/debug/ScenariosPanel.h"
#include "widgets/debug/TimelinePanel.h"
#include "widgets/graph/DebugMarks.h"
#include "widgets/graph/GraphView.h"
#include "widgets/level/play/Meddler.h"
#include "widgets/level/play/StudyPainter.h"

#include <QInputDialog>
#include <QMenu>
#include <QSettings>

namespace sandtable {
namespace {

constexpr int roomyHeight = 220;

} // namespace

DebugWiring::DebugWiring(Workbench& bench, const LevelWiring& level, GraphView& graph)
    : QObject(&bench), m_bench(bench), m_session(bench.session()), m_player(bench.player()),
      m_study(new Study(m_player, this)), m_actor(new ActorPanel(m_session, m_player)),
      m_scenarios(new ScenariosPanel(m_session, m_player)) {
    bench.docks().add(
        {.name = "actor", .title = tr("Actor"), .body = m_actor, .tabbedWith = "inspector"});
    connect(&m_actor->answer(), &AnswerLabel::revealed, &bench, &Workbench::selectionRevealed);
    connect(&m_session, &Session::runningChanged, this, [this] {
        if (!m_session.isRunning()) {
            m_bench.docks().showInPlaceOf("inspector", "actor");
        }
    });
    addTimeline();
    bench.menus().run.addSeparator();
    addQuestions(graph);
    addBreakpoints(graph);
    bench.menus().run.addSeparator();
    addMeddling(level);
    addScenarios();
    addPlans();
    bench.docks().add({.name = "profile",
                       .title = tr("Profile"),
                       .body = new ProfilePanel(m_player),
                       .tabbedWith = "problems",
                       .startsOpen = false});
    addBudget();
    addPictures(level, graph);
}

QAction* DebugWiring::addCommand(const ActionSpec& spec, std::function<bool()> isPossible,
                                 const std::function<void()>& run) {
    QAction* action = makeAction(this, spec, run);
    const auto refresh = [action, holds = std::move(isPossible)] { action->setEnabled(holds()); };
    connect(&m_session, &Session::selectionChanged, action, refresh);
    connect(&m_player, &Player::frameChanged, action, refresh);
    refresh();
    m_bench.menus().run.addAction(action);
    return action;
}

std::optional<ActorReport> DebugWiring::report() const {
    return m_player.frame() ? m_player.frame()->report : std::nullopt;
}

void DebugWiring::addTimeline() {
    auto* timeline = new TimelinePanel(m_session, m_player, *m_study);
    Docks& docks = m_bench.docks();
    docks
        .add({.name = "timeline",
              .title = tr("Timeline"),
              .body = timeline,
              .tabbedWith = "problems"})
        .addWidget(timeline->choices());
    connect(&timeline->verdict(), &AnswerLabel::revealed, &m_bench, &Workbench::selectionRevealed);
    connect(&docks, &Docks::rearranged, timeline,
            [timeline, &docks] { timeline->setInSight(docks.isInFront("timeline")); });
    connect(&m_session, &Session::runningChanged, this, [this, &docks] {
        const bool runs = m_session.isRunning();
        docks.showInPlaceOf(runs ? "timeline" : "problems", runs ? "problems" : "timeline");
    });
    connect(timeline, &TimelinePanel::grew, this,
            [&docks] { docks.revealAtHeight("timeline", roomyHeight); });
    connect(&timeline->verdict(), &AnswerLabel::answered, this,
            [timeline, &docks, hadOne = false]() mutable {
                const bool hasOne = !timeline->verdict().answer().phrases.empty();
                if (!std::exchange(hadOne, hasOne) && hasOne) {
                    docks.revealAtHeight("timeline", roomyHeight);
                }
            });
}

void DebugWiring::ask(std::function<Answer(const History&, const WorkContext&)> question) {
    m_player.pause();
    m_askedAt = m_player.frame()->tick;
    m_actor->answer().setAnswer(Answer() << tr("Replaying…").toStdString());
    m_bench.docks().reveal("actor");
    m_player.consult(
        [this, find = std::move(question)](const Timeline& timeline, const WorkContext& work) {
            return [this, answer = find(timeline.history(), work)] {
                m_actor->answer().setAnswer(answer);
            };
        });
}

void DebugWiring::addQuestions(GraphView& graph) {
    graph.addAction(addCommand(
        {"whyNot", tr("Why Not?"),
         tr("Say why the selected node did not run for the watched actor at this tick."),
         icon("why"), Qt::Key_F7},
        [this] {
            return m_player.simulates() && m_player.frame()->watched &&
                   m_session.selectedNodes().size() == 1;
        },
        [this] {
            const Frame& frame = *m_player.frame();
            ask([question =
                     NodeQuestion{frame.watched.value_or(0), frame.tick, m_session.shownGraph(),
                                  m_session.selectedNodes().front()}](const History& history,
                                                                      const WorkContext& work) {
                return whyNot(history, question, work);
            });
        }));
    addCommand(
        {"whyNotSeen", tr("Why Not Seen?"),
         tr("Say why the selected actor does not see its nearest enemy at this tick."),
         icon("hidden"), Qt::CTRL | Qt::Key_F7},
        [this] { return m_player.simulates() && report().has_value(); },
        [this] {
            ask([viewer = report().value_or(ActorReport()).actor,
                 tick = m_player.frame()->tick](const History& history, const WorkContext& work) {
                return whyNotSeen(history, viewer, std::nullopt, tick, work.jobs);
            });
        });
}

void DebugWiring::addBreakpoints(GraphView& graph) {
    auto* list = new BreakpointsPanel(m_session, m_player);
    m_bench.docks().add({.name = "breakpoints",
                         .title = tr("Breakpoints"),
                         .body = list,
                         .tabbedWith = "problems",
                         .startsOpen = false});
    graph.addAction(addCommand(
        {"toggleBreakpoint", tr("Toggle Breakpoint"),
         tr("Pause when the selected node starts, event happens or key changes."),
         icon("breakpoint", &Theme::error), Qt::Key_F9},
        [this] { return breakpointOn(m_session.selection().value_or(ObjectRef())).has_value(); },
        [this, list] {
            list->toggleOnSelection();
            m_bench.docks().reveal("breakpoints");
        }));
    QMenu& builtIn = *m_bench.menus().run.addMenu(tr("Break on Built-in Event"));
    for (const Record& event : builtInEvents()) {
        const QString name = "breakOn" + toQt(event.id.text()).remove('_');
        builtIn.addAction(makeAction(
            this, {name, toQt(event.name), tr("Pause when this happens.")}, [this, id = event.id] {
                std::vector<Breakpoint> all = m_player.breakpoints();
                all.push_back({.on = Breakpoint::On::Event, .subject = id});
                m_player.setBreakpoints(std::move(all));
                m_bench.docks().reveal("breakpoints");
            }));
    }
    connect(&m_player, &Player::broke, this, [this](const BreakpointHit& hit) {
        if (hit.actor) {
            selectRunningActor(m_session, *m_player.frame(), *hit.actor);
        }
        if (const auto& all = m_player.breakpoints();
            hit.breakpoint < all.size() && all[hit.breakpoint].on == Breakpoint::On::Node) {
            m_session.select(ObjectRef{ObjectKind::Node, all[hit.breakpoint].subject,
                                       all[hit.breakpoint].graph});
        }
        m_actor->answer().setAnswer(Answer() << tr("Breakpoint: ").toStdString() << hit.sentence);
        m_bench.docks().reveal("actor");
    });
}

void DebugWiring::addMeddling(const LevelWiring& level) {
    static constexpr double noiseRange = 10.0;
    auto* meddler = new Meddler(m_player, level.view(), level.tools(), level.playInput());
    const auto isRunning = [this] { return m_player.simulates(); };
    const auto aim = [this, meddler](const RunInput& input, const QString& hint) {
        m_bench.documents().bringForward(ObjectKind::Level);
        meddler->aim(input, hint);
    };
    addCommand(
        {"takeOver", tr("Take Over Actor"),
         tr("Stop the selected actor's brain, and work it with the controls.")},
        [this] { return m_player.simulates() && report().has_value(); },
        [this, &level] {
            m_player.give(RunInput{.kind = RunInput::Kind::TakeOver,
                                   .actor = report().value_or(ActorReport()).id});
            level.view().setFocus();
        });
    addCommand(
        {"handBack", tr("Hand Back to Brain"), tr("Give the actor that you work its brain back.")},
        isRunning, [this] { m_player.give(RunInput{.kind = RunInput::Kind::TakeOver}); });
    addCommand({"dropNoise", tr("Drop Noise"), tr("Click where a noise is to be made."),
                icon("nodes/make_noise")},
               isRunning, [aim] {
                   aim({.kind = RunInput::Kind::Noise, .value = noiseRange},
                       tr("Click to drop a noise"));
               });
    addCommand(
        {"spawnActor", tr("Spawn…"),
         tr("Choose an archetype, and click where one is to join the run."), icon("spawner")},
        isRunning, [this, aim] {
            std::map<QString, Id> archetypes;
            for (const ActorDefinition& archetype : m_player.bundle()->archetypes) {
                if (const Fields* look = archetype.component(appearanceComponent());
                    look == nullptr || isSolid(formOf(*look))) {
                    archetypes.emplace(toQt(archetype.name), archetype.id);
                }
            }
            const auto names = archetypes | std::views::keys;
            bool isAccepted = false;
            const QString name = QInputDialog::getItem(&m_bench, tr("Spawn"), tr("Archetype:"),
                                                       QStringList(names.begin(), names.end()), 0,
                                                       false, &isAccepted);
            if (isAccepted && archetypes.contains(name) && m_player.frame()) {
                aim({.kind = RunInput::Kind::Spawn, .name = archetypes.at(name).text()},
                    tr("Click to spawn %1").arg(name));
            }
        });
}

void DebugWiring::addScenarios() {
    m_bench.docks().add({.name = "scenarios",
                         .title = tr("Scenarios"),
                         .body = m_scenarios,
                         .tabbedWith = "problems",
                         .startsOpen = false});
    connect(m_scenarios, &ScenariosPanel::started, this,
            [this] { m_bench.docks().revealAtHeight("scenarios", roomyHeight); });
    connect(m_scenarios, &ScenariosPanel::added, this,
            [this] { m_bench.docks().reveal("inspector"); });
    connect(&m_session, &Session::selectionChanged, this, [this] {
        if (isOfScenario(m_session.selection().value_or(ObjectRef()).kind)) {
            m_bench.docks().reveal("inspector");
            m_bench.docks().revealAtHeight("scenarios", roomyHeight);
        }
    });
}

void DebugWiring::addPlans() {
    auto* plans = new PlansPanel(m_session, m_player);
    m_bench.docks().add({.name = "plans",
                         .title = tr("Plans"),
                         .body = plans,
                         .tabbedWith = "problems",
                         .startsOpen = false});
    connect(plans, &PlansPanel::revealed, &m_bench, &Workbench::selectionRevealed);
    connect(m_actor, &ActorPanel::plansAskedFor, this,
            [this] { m_bench.docks().revealAtHeight("plans", roomyHeight); });
}

void DebugWiring::addBudget() {
    static constexpr const char* budgetKey = "timeline/budgetMiB";
    const auto stored = [] {
        return std::clamp(
            QSettings()
                .value(budgetKey, static_cast<int>(TimelineOptions::usualBudget >> 20U))
                .toInt(),
            1, 65'536);
    };
    const auto useStored = [this, stored] {
        m_player.setCheckpointBudget(static_cast<std::size_t>(stored()) << 20U);
    };
    useStored();
    m_bench.menus().preferences.addAction(makeAction(
        this,
        {"timelineMemory", tr("Timeline Memory…"),
         tr("How much the checkpoints of a run may take. With less, going far back takes longer.")},
        [this, stored, useStored] {
            QSettings().setValue(budgetKey, QInputDialog::getInt(&m_bench, tr("Timeline Memory"),
                                                                 tr("MiB for checkpoints:"),
                                                                 stored(), 1, 65'536, 64));
            useStored();
        }));
    m_bench.menus().preferences.addSeparator();
}

void DebugWiring::addPictures(const LevelWiring& level, GraphView& graph) {
    LevelView& view = level.view();
    connect(
        &view, &LevelView::paintingGround, this, [this, &view](QPainter& painter, Legend& legend) {
            const StudyFindings& findings = m_study->findings();
            if (const std::optional<Heat> heat = m_study->orders().heat; heat && m_player.frame()) {
                paintHeat(painter, view.viewport(), findings.heat, *heat, legend);
            } else if (const std::optional<Heat> summed = m_scenarios->heatShown();
                       summed && m_bench.docks().isInFront("scenarios")) {
                const HeatGrid* grid = findIn(m_scenarios->results().heat, *summed);
                paintHeat(painter, view.viewport(), grid != nullptr ? *grid : HeatGrid(), *summed,
                          legend);
            }
        });
    connect(&view, &LevelView::drawing, this, [this](DebugDraw& draw, Legend& legend) {
        const Frame* frame = m_player.frame().get();
        if (const auto& fork = m_study->findings().fork; fork && frame != nullptr) {
            paintFork(draw, *fork, frame->tick, legend);
        }
        if (const std::optional<SightMark>& mark = m_actor->answer().answer().sight;
            mark && frame != nullptr && frame->tick == m_askedAt) {
            paintSightMark(draw, *mark);
        }
    });
    connect(&graph, &GraphView::painting, this, [this, &graph](QPainter& painter) {
        const bool showsTest = !m_player.frame() && m_bench.docks().isInFront("scenarios");
        const NodeCounts& counts =
            showsTest ? m_scenarios->results().coverage : m_study->findings().coverage;
        if (const auto* own = findIn(counts, m_session.shownGraph())) {
            paintCoverage(painter, graph.graphScene(), *own);
        }
        paintBreakpoints(painter, graph.graphScene(), m_session.shownGraph(),
                         m_player.breakpoints());
    });
    const auto repaint = [&view, &graph] {
        view.redraw();
        graph.viewport()->update();
    };
    connect(m_study, &Study::found, this, repaint);
    connect(&m_actor->answer(), &AnswerLabel::answered, this, repaint);
    connect(&m_player, &Player::breakpointsChanged, this, repaint);
    connect(m_scenarios, &ScenariosPanel::tested, this, repaint);
    connect(&m_bench.docks(), &Docks::rearranged, this, repaint);
}

} // namespace sandtable
