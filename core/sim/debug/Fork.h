#pragma once

#include "sim/debug/Answer.h"
#include "sim/replay/Timeline.h"

namespace sandtable {

/// A future that was given up by an input or an edit after a rewind.
struct Fork {
    History before;
    std::int64_t tick = 0;
};

/// Where one actor went in both futures.
struct Trail {
    ActorIndex actor = 0;
    // Every `ForkReport::stride` ticks from the fork on, while it was there.
    std::vector<Vec3> before;
    std::vector<Vec3> after;
};

struct ForkReport {
    static constexpr std::int64_t stride = 6;

    std::int64_t from = 0;
    std::int64_t until = 0;
    std::optional<std::int64_t> decisionTick;
    Answer firstDecision;      ///< That differs.
    std::vector<Trail> trails; ///< Of those that went otherwise, the furthest apart first.
};

/// Runs both futures of a fork side by side.
class ForkComparer {
public:
    ForkComparer(const Fork& fork, const Jobs& jobs);

    /// The one that is being run now. Give it the inputs as they come.
    Timeline& present() { return m_after; }
    void step(const Jobs& jobs);
    ForkReport report() const;

private:
    void compareDecisions();
    void noteTrails();

    Timeline m_before;
    Timeline m_after;
    ForkReport m_report;
    std::map<ActorIndex, Trail> m_trails;
};

} // namespace sandtable
