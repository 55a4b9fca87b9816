#include "widgets/debug/Player.h"

#include "project/compile/Resolve.h"
#include "widgets/common/QtText.h"

namespace sandtable {
namespace {

/// Without what only the editor and the tests look at.
Project playablePartOf(Project project) {
    project.fileName.clear();
    project.scenarios.clear();
    for (auto& [id, shared] : project.graphs) {
        Graph& graph = shared.edit();
        graph = {.name = graph.name, .keys = graph.keys, .root = graph.root, .nodes = graph.nodes};
    }
    for (auto& [id, level] : project.levels) {
        level.edit().hiddenLayers.clear();
        level.edit().lockedLayers.clear();
    }
    return project;
}

std::shared_ptr<const Bundle> withOnlyLevel(const std::shared_ptr<const Bundle>& bundle,
                                            const Id& level) {
    if (bundle->levels.size() == 1) {
        return bundle;
    }
    const auto alone = std::make_shared<Bundle>(*bundle);
    std::erase_if(alone->levels, [&](const LevelDefinition& other) { return other.id != level; });
    alone->settings["start_level"] = level;
    return alone;
}

} // namespace

Player::Player(Session& session, const LiveCompiler& compiler, const Jobs& jobs)
    : m_session(session), m_compiler(compiler), m_jobs(jobs) {
    connect(&session, &Session::opened, this, [this] {
        stop();
        m_lastInputs.clear();
        setBreakpoints({});
        Q_EMIT stateChanged();
    });
    connect(&session, &Session::selectionChanged, this, &Player::renewOrders);
    connect(&compiler, &LiveCompiler::settled, this, &Player::offerEdit);
    // The end of a gesture changes the project no further, so no compile follows it.
    connect(&session.undoStack(), &QUndoStack::indexChanged, this, &Player::offerEdit);
}

Player::~Player() {
    if (m_run) {
        m_run->stop();
    }
}

void Player::play() {
    proceed(State::Playing, [this](PlayOrders& orders, std::int64_t /*tick*/) {
        orders.untilTick = PlayRun::forever;
        orders.speed = m_standing.speed;
        orders.seeks = false;
    });
}

void Player::pause() {
    proceed(State::Paused, [](PlayOrders& orders, std::int64_t tick) { orders.untilTick = tick; });
}

void Player::stepBy(int ticks) {
    // Counted from the order before, so that quick presses all count.
    proceed(State::Paused, [ticks](PlayOrders& orders, std::int64_t tick) {
        orders.untilTick = std::max<std::int64_t>(
            (orders.untilTick == PlayRun::forever ? tick : orders.untilTick) + ticks, 0);
        orders.speed = 0;
        orders.seeks = ticks < 0 || (orders.seeks && tick + 1 < orders.untilTick);
    });
}

void Player::runTo(std::int64_t tick) {
    proceed(State::Paused, [tick](PlayOrders& orders, std::int64_t /*reached*/) {
        orders.untilTick = std::max<std::int64_t>(tick, 0);
        orders.speed = 0;
        orders.seeks = true;
    });
}

void Player::stop() {
    if (!m_run) {
        return;
    }
    m_lastInputs = inputs();
    std::exchange(m_run, nullptr)->stop();
    m_state = State::Stopped;
    m_frame = nullptr;
    m_status = {};
    m_session.setRunning(false);
    Q_EMIT stateChanged();
    Q_EMIT frameChanged();
}

void Player::replay() {
    stop();
    if (launch({.inputs = m_lastInputs})) {
        play();
    }
}

void Player::open(Recording recording, std::int64_t tick) {
    stop();
    m_session.select(ObjectRef{ObjectKind::Level, recording.level});
    recording.bundle = withOnlyLevel(recording.bundle, recording.level);
    if (launch(std::move(recording))) {
        runTo(tick);
    }
}

void Player::follow(const FilePath& trace) {
    stop();
    launch({}, trace);
    play();
}

void Player::give(const PlayerInput& input) {
    if (m_run) {
        m_run->give([input](const World& world) { return RunInput::of(input, world.roster()); });
    }
}

void Player::give(const RunInput& input) {
    if (m_run) {
        m_run->give([input](const World& /*world*/) { return input; });
    }
}

std::vector<RunInput> Player::inputs() const {
    std::vector<RunInput> given =
        m_status.script ? m_status.script->recording.inputs : std::vector<RunInput>();
    std::erase_if(given, [](const RunInput& input) { return input.kind == RunInput::Kind::Edit; });
    return given.empty() ? m_lastInputs : given;
}

void Player::consult(
    std::function<std::function<void()>(const Timeline&, const WorkContext&)> question) {
    if (!m_run) {
        return;
    }
    m_run->consult([this, run = std::weak_ptr(m_run), cancel = m_run->stopToken(),
                    ask = std::move(question)](const Timeline& timeline) {
        QMetaObject::invokeMethod(this, [this, run, then = ask(timeline, {m_jobs, cancel})] {
            if (m_run && run.lock() == m_run) {
                then();
            }
        });
    });
}

void Player::setSpeed(double speed) {
    m_standing.speed = speed;
    if (m_state == State::Playing) {
        play();
    }
}

void Player::setLogsEvents(bool logs) {
    m_standing.logsEvents = logs;
    renewOrders();
}

void Player::setCheckpointBudget(std::size_t bytes) {
    m_standing.checkpointBudget = bytes;
    renewOrders();
}

void Player::setBreakpoints(std::vector<Breakpoint> breakpoints) {
    m_standing.breakpoints = std::move(breakpoints);
    renewOrders();
    Q_EMIT breakpointsChanged();
}

void Player::proceed(State state, const std::function<void(PlayOrders&, std::int64_t)>& change) {
    if (m_run || launch({})) {
        m_run->order(change);
        m_state = state;
    }
    Q_EMIT stateChanged();
}

bool Player::launch(Recording start, const FilePath& trace) {
    m_session.settle();
    if (!start.bundle && isWithoutLevels(m_session.project())) {
        Q_EMIT m_session.reported(tr("Add a level to play."));
        return false;
    }
    std::optional<Plugins> plugins = trace.empty() ? m_pluginSource() : Plugins();
    if (!plugins) {
        return false;
    }
    m_session.setRunning(true);
    m_run = std::make_shared<PlayRun>();
    m_applied = playablePartOf(m_session.project());
    renewOrders();
    m_worker.start([this, trace, run = m_run, project = m_session.project(),
                    history = History{std::move(start), std::move(*plugins)},
                    options =
                        CompileOptions{m_session.shownLevel(), m_compiler.latest()}]() mutable {
        Problems problems;
        if (!history.recording.bundle) {
            const Compilation compilation = compile(project, {m_jobs, run->stopToken()}, options);
            history.recording.bundle = compilation.bundle();
            history.recording.level = options.onlyLevel;
            problems = compilation.bundle() ? Problems() : compilation.problems;
        }
        const auto announce = [&] {
            QMetaObject::invokeMethod(this, [this, run, problems] { receive(run, problems); });
        };
        if (history.recording.bundle && !trace.empty()) {
            run->follow(trace, history.recording.bundle, announce);
        } else if (history.recording.bundle) {
            run->loop(history, m_jobs, announce);
        } else {
            announce();
        }
    });
    return true;
}

void Player::receive(const std::shared_ptr<PlayRun>& run, const Problems& problems) {
    if (run != m_run) {
        return;
    }
    RunNews news = run->takeNews();
    if (!news.frame) {
        stop();
        Q_EMIT refused(problems);
        return;
    }
    const bool isFirst = std::exchange(m_frame, news.frame) == nullptr;
    m_status = std::move(news.status);
    if (!news.log.empty()) {
        Q_EMIT logged({news.log.begin(), news.log.end()});
    }
    Q_EMIT frameChanged();
    if (news.hit) {
        m_state = State::Paused;
        Q_EMIT stateChanged();
        Q_EMIT broke(*news.hit);
    }
    if (isFirst) {
        offerEdit();
    }
}

void Player::offerEdit() {
    if (!simulates() || m_compiler.isBusy() || m_session.hasGesture()) {
        return;
    }
    Project playable = playablePartOf(m_session.project());
    if (playable == m_applied) {
        return;
    }
    const std::shared_ptr<const Bundle> edited = m_compiler.latest().bundle();
    const std::optional<std::string> refusal =
        edited ? whyNotEdit(*m_frame->bundle, m_status.script->recording.level, *edited)
               : "The project has errors.";
    if (refusal) {
        Q_EMIT m_session.reported(tr("%1 The run goes on without the edit.").arg(toQt(*refusal)));
        return;
    }
    m_applied = std::move(playable);
    give(RunInput{.kind = RunInput::Kind::Edit, .bundle = edited});
}

void Player::renewOrders() {
    if (!m_run) {
        return;
    }
    m_run->order([this](PlayOrders& orders, std::int64_t /*tick*/) {
        orders.logsEvents = m_standing.logsEvents;
        orders.breakpoints = m_standing.breakpoints;
        orders.checkpointBudget = m_standing.checkpointBudget;
        orders.graph = m_session.shownGraph();
        orders.pickedActor = m_session.pickedActor();
        orders.selectedActor = {};
        if (const auto& selection = m_session.selection();
            selection && selection->kind == ObjectKind::Actor) {
            orders.preferredActor = orders.selectedActor = selection->id;
        }
    });
}

} // namespace sandtable
