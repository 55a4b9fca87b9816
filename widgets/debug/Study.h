#pragma once

#include "sim/debug/Chronicle.h"
#include "sim/debug/Coverage.h"
#include "sim/debug/HeatMap.h"
#include "widgets/debug/Player.h"

#include <QTimer>

namespace sandtable {

/// What the editor wants to know of a run's whole past.
struct StudyOrders {
    std::vector<ActorIndex> actors;
    std::vector<std::string> plotted;
    std::optional<Heat> heat;
    Id heatTeam;
    bool coverage = false;

    bool isEmpty() const { return actors.empty() && !heat && !coverage; }
    bool operator==(const StudyOrders&) const = default;
};

struct StudyFindings {
    std::int64_t tick = 0; ///< How far the replay has come.
    std::vector<Chronicle> chronicles;
    std::vector<std::pair<std::int64_t, std::string>> inputs; ///< In words, by tick.
    HeatGrid heat;
    NodeCounts coverage;
    std::optional<ForkReport> fork;
};

/// Works out lanes, plots, heat, coverage and a fork's two futures by replaying the run on a worker
/// of its own, close behind it. With nothing asked for, it costs nothing.
class Study : public QObject {
    Q_OBJECT

public:
    explicit Study(const Player& player, QObject* parent);

    const StudyOrders& orders() const { return m_orders; }
    void order(const std::function<void(StudyOrders&)>& change);
    const StudyFindings& findings() const { return m_findings; }
    /// Stops comparing, until the next fork.
    void dismissFork();

Q_SIGNALS:
    void found();

private:
    class Replay;

    std::shared_ptr<const Fork> forkShown() const;
    void follow();

    const Player& m_player;
    StudyOrders m_orders;
    StudyFindings m_findings;
    std::weak_ptr<const Fork> m_dismissed;
    std::shared_ptr<Replay> m_replay;        ///< The worker's, while it is busy.
    std::shared_ptr<const History> m_script; ///< That it was last given.
    bool m_isBusy = false;
    bool m_isBehind = false;
    QTimer m_soon;
    QThreadPool m_worker; ///< Last, so that it is waited for before the rest goes.
};

} // namespace sandtable
