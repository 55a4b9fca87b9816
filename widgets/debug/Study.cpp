#include "widgets/debug/Study.h"

#include <QElapsedTimer>

namespace sandtable {
namespace {

/// Gives it the script's inputs, unless they change ticks that it has run.
bool catchUpWith(Timeline& timeline, const Recording& script, std::int64_t end) {
    const std::span<const RunInput> applied = timeline.appliedInputs();
    const auto [own, next] = std::ranges::mismatch(applied, script.inputs);
    if (own != applied.end() || timeline.tick() > end ||
        (next != script.inputs.end() && next->tick < timeline.tick())) {
        return false;
    }
    timeline.setInputs(script.inputs);
    return true;
}

} // namespace

class Study::Replay {
public:
    struct Task {
        StudyOrders orders;
        std::shared_ptr<const History> script;
        std::shared_ptr<const Fork> fork;
        std::int64_t end = 0;
    };

    /// Works for a moment. False if there is more to do.
    bool work(const Task& task) {
        constexpr int milliseconds = 120;
        prepare(task);
        QElapsedTimer clock;
        clock.start();
        while (clock.elapsed() < milliseconds) {
            const bool studies = m_timeline && m_timeline->tick() < task.end;
            const bool compares = m_comparer && m_comparer->present().tick() < task.end;
            if (!studies && !compares) {
                return true;
            }
            if (studies) {
                step(*m_timeline);
            }
            if (compares) {
                m_comparer->step(Jobs());
            }
        }
        return false;
    }

    StudyFindings findings() const {
        StudyFindings found{.tick = m_timeline ? m_timeline->tick() : 0,
                            .inputs = m_inputs,
                            .coverage = m_coverage.counts()};
        std::ranges::transform(m_chroniclers, std::back_inserter(found.chronicles),
                               &Chronicler::chronicle);
        found.heat = m_heat ? m_heat->grid() : HeatGrid();
        found.fork = m_comparer ? std::optional(m_comparer->report()) : std::nullopt;
        return found;
    }

private:
    void prepare(const Task& task) {
        const Recording& script = task.script->recording;
        if (task.orders != m_task.orders || !m_timeline ||
            !catchUpWith(*m_timeline, script, task.end)) {
            restart(task);
        }
        if (task.fork != m_task.fork || !m_comparer ||
            !catchUpWith(m_comparer->present(), script, task.end)) {
            m_comparer = task.fork ? std::make_unique<ForkComparer>(*task.fork, Jobs()) : nullptr;
            if (m_comparer) {
                m_comparer->present().setInputs(script.inputs);
            }
        }
        m_task = task;
    }

    void restart(const Task& task) {
        const StudyOrders& orders = task.orders;
        m_timeline =
            orders.isEmpty()
                ? nullptr
                : std::make_unique<Timeline>(*task.script, TimelineOptions::keepingNothing());
        m_chroniclers.clear();
        for (const ActorIndex actor : orders.actors) {
            m_chroniclers.emplace_back(actor, orders.plotted);
        }
        m_inputs.clear();
        m_coverage = {};
        m_heat = orders.heat ? std::make_unique<HeatMap>(*orders.heat, orders.heatTeam) : nullptr;
        if (m_timeline) {
            m_timeline->watch(
                {orders.actors.empty() ? std::nullopt : std::optional(orders.actors.front()),
                 orders.coverage || orders.actors.size() > 1});
        }
    }

    void step(Timeline& timeline) {
        timeline.step(Jobs());
        World& world = timeline.world();
        for (const RunInput& input : timeline.appliedInputs().subspan(m_inputs.size())) {
            m_inputs.emplace_back(input.tick, describe(input, world));
        }
        for (Chronicler& chronicler : m_chroniclers) {
            chronicler.note(world);
        }
        if (m_heat) {
            m_heat->note(world);
        }
        if (m_task.orders.coverage) {
            m_coverage.note(world);
        }
    }

    Task m_task;
    std::unique_ptr<Timeline> m_timeline;
    std::vector<Chronicler> m_chroniclers;
    std::vector<std::pair<std::int64_t, std::string>> m_inputs;
    std::unique_ptr<HeatMap> m_heat;
    Coverage m_coverage;
    std::unique_ptr<ForkComparer> m_comparer;
};

Study::Study(const Player& player, QObject* parent) : QObject(parent), m_player(player) {
    m_soon.setSingleShot(true);
    m_soon.setInterval(100);
    connect(&m_soon, &QTimer::timeout, this, &Study::follow);
    connect(&player, &Player::frameChanged, this, [this] {
        if (!m_player.frame()) {
            m_replay = nullptr;
            m_findings = {};
            Q_EMIT found();
        } else if (!m_soon.isActive()) {
            m_soon.start();
        }
    });
}

void Study::order(const std::function<void(StudyOrders&)>& change) {
    const StudyOrders before = m_orders;
    change(m_orders);
    if (m_orders != before) {
        m_isBehind = true;
        follow();
    }
}

void Study::dismissFork() {
    m_dismissed = m_player.status().fork;
    m_isBehind = true;
    follow();
}

std::shared_ptr<const Fork> Study::forkShown() const {
    return m_player.status().fork != m_dismissed.lock() ? m_player.status().fork : nullptr;
}

void Study::follow() {
    const RunStatus& status = m_player.status();
    if (status.traced) {
        // A game's run cannot be replayed, so its lanes come with its frames.
        m_findings = {.tick = status.end, .chronicles = {*status.traced}};
        Q_EMIT found();
        return;
    }
    const bool isWanted = !m_orders.isEmpty() || forkShown();
    const std::int64_t reached = m_findings.fork ? m_findings.fork->until : m_findings.tick;
    if (m_isBusy || !status.script ||
        !(m_isBehind || (isWanted && (reached != status.end || m_script != status.script)))) {
        return;
    }
    m_isBusy = true;
    m_isBehind = false;
    m_script = status.script;
    m_replay = m_replay ? m_replay : std::make_shared<Replay>();
    m_worker.start([this, replay = m_replay,
                    task = Replay::Task{m_orders, status.script, forkShown(), status.end}] {
        const bool isDone = replay->work(task);
        QMetaObject::invokeMethod(this, [this, replay, isDone, findings = replay->findings()] {
            m_isBusy = false;
            m_isBehind = m_isBehind || !isDone;
            if (replay == m_replay) {
                m_findings = findings;
                Q_EMIT found();
            }
            m_isBehind ? follow() : m_soon.start();
        });
    });
}

} // namespace sandtable
