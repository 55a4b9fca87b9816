#include "widgets/debug/Player.h"

#include "agents/steering/FlockSettings.h"
#include "project/compile/Resolve.h"

namespace sandtable {

Player::Player(Session& session, const LiveCompiler& compiler, const Jobs& jobs)
    : m_session(session), m_compiler(compiler), m_jobs(jobs) {
    connect(&session, &Session::opened, this, [this] {
        stop();
        m_lastInputs.clear();
        Q_EMIT stateChanged();
    });
    connect(&session, &Session::selectionChanged, this, &Player::followSelection);
    connect(&session, &Session::projectChanged, this, &Player::followTuning);
}

Player::~Player() {
    if (m_run) {
        m_run->stop();
    }
}

void Player::play() {
    proceed(State::Playing, [this](PlayOrders& orders, std::int64_t /*tick*/) {
        orders.untilTick = PlayRun::forever;
        orders.speed = m_speed;
    });
}

void Player::pause() {
    proceed(State::Paused, [](PlayOrders& orders, std::int64_t tick) { orders.untilTick = tick; });
}

void Player::step() {
    // Counted from the order before, so that quick presses all count.
    proceed(State::Paused, [](PlayOrders& orders, std::int64_t tick) {
        orders.untilTick = (orders.untilTick == PlayRun::forever ? tick : orders.untilTick) + 1;
        orders.speed = 0;
    });
}

void Player::runTo(std::int64_t tick) {
    proceed(State::Paused, [tick](PlayOrders& orders, std::int64_t /*reached*/) {
        orders.untilTick = tick;
        orders.speed = 0;
    });
}

void Player::stop() {
    if (!m_run) {
        return;
    }
    m_lastInputs = inputs();
    std::exchange(m_run, nullptr)->stop();
    m_state = State::Stopped;
    m_bundle = nullptr;
    m_frame = nullptr;
    m_session.setLocked(false);
    Q_EMIT stateChanged();
    Q_EMIT frameChanged();
}

void Player::replay() {
    stop();
    m_replays = true;
    play();
    m_replays = false;
}

void Player::give(const PlayerInput& input) {
    if (m_run) {
        m_run->give(input);
    }
}

InputRecord Player::inputs() const {
    const InputRecord given = m_run ? m_run->inputs() : InputRecord();
    return given.empty() ? m_lastInputs : given;
}

void Player::setSpeed(double speed) {
    m_speed = speed;
    if (m_state == State::Playing) {
        play();
    }
}

void Player::proceed(State state, const std::function<void(PlayOrders&, std::int64_t)>& change) {
    if (m_run || launch()) {
        m_run->order(change);
        m_state = state;
    }
    Q_EMIT stateChanged();
}

void Player::setLogsEvents(bool logs) {
    m_logsEvents = logs;
    followSelection();
}

bool Player::launch() {
    m_session.settle();
    std::optional<Plugins> plugins = m_pluginSource();
    if (!plugins) {
        return false;
    }
    m_session.setLocked(true);
    m_run = std::make_shared<PlayRun>(m_replays ? m_lastInputs : InputRecord());
    followSelection();
    m_worker.start([this, run = m_run, project = m_session.project(), plugins = std::move(*plugins),
                    options = CompileOptions{m_session.shownLevel(), m_compiler.latest()}] {
        const auto compilation =
            std::make_shared<Compilation>(compile(project, {m_jobs, run->stopToken()}, options));
        const auto announce = [&] {
            QMetaObject::invokeMethod(this,
                                      [this, run, compilation] { receive(run, *compilation); });
        };
        if (const auto bundle = compilation->bundle()) {
            World world(bundle, 0, 0, plugins);
            run->loop(world, m_jobs, announce);
        } else {
            announce();
        }
    });
    return true;
}

void Player::receive(const std::shared_ptr<PlayRun>& run, const Compilation& compilation) {
    if (run != m_run) {
        return;
    }
    m_frame = run->takeFrame();
    if (m_frame) {
        m_bundle = compilation.draft;
        if (const std::vector<LogLine> lines = run->takeLog(); !lines.empty()) {
            Q_EMIT logged(lines);
        }
        Q_EMIT frameChanged();
    } else {
        stop();
        Q_EMIT refused(compilation.problems);
    }
}

void Player::followTuning() {
    if (!m_run) {
        return;
    }
    m_run->order([this](PlayOrders& orders, std::int64_t /*tick*/) {
        orders.flocks.clear();
        for (const Record& flock : resolveTable(m_session.project(), ObjectKind::Flock)) {
            orders.flocks.push_back(flockRulesOf(flock.fields));
        }
    });
}

void Player::followSelection() {
    if (!m_run) {
        return;
    }
    m_run->order([this](PlayOrders& orders, std::int64_t /*tick*/) {
        orders.logsEvents = m_logsEvents;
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
