#pragma once

#include "stage/Log.h"

namespace sandtable {

inline constexpr std::string_view traceExtension = ".sandtrace";

/// What a game has written of a run so far: see docs/traces.md. Here, as in a frame, a tick counts
/// the ticks that have run.
class GameTrace {
public:
    /// Each is the id of a graph, and of one of its nodes.
    using Nodes = std::vector<std::pair<Id, Id>>;

    struct Standing {
        std::string name;
        Id id;
        Id archetype;
        Id graph;
        Nodes running;

        bool operator==(const Standing&) const = default;
    };

    struct Endings {
        Nodes succeeded;
        Nodes failed;

        bool operator==(const Endings&) const = default;
    };

    /// An actor from one tick until its next moment. What has not changed is shared.
    struct Moment {
        std::int64_t tick = 0;
        Pose pose;
        std::shared_ptr<const Standing> standing; ///< Null once it is gone.
        std::shared_ptr<const Endings> endings;   ///< Of that tick alone.
    };

    explicit GameTrace(std::string file) : m_file(std::move(file)) {}

    /// Takes the next bytes, which may end in the middle of a line. A faulty line and all after it
    /// are refused, and what came before stays.
    Result<void> append(std::string_view bytes);

    /// Whether its first line has come.
    bool hasBegun() const { return m_tickRate > 0; }
    int tickRate() const { return m_tickRate; }
    const Id& level() const { return m_level; }
    std::int64_t end() const { return m_end; }
    const std::map<ActorIndex, std::vector<Moment>>& actors() const { return m_actors; }
    /// Null if it is not alive then.
    const Moment* momentOf(ActorIndex actor, std::int64_t tick) const;
    /// In order. Their ticks are those of the steps that wrote them, as in a run's own.
    const std::vector<LogLine>& log() const { return m_log; }

private:
    void takeHeader(Json& line);
    void takeTick(const Json& line);
    Moment momentFrom(const Json& entry, ActorIndex actor, std::int64_t tick) const;
    void forgetFrom(std::int64_t tick);
    void put(ActorIndex actor, Moment moment);

    std::string m_file;
    std::string m_unfinished;
    std::size_t m_bytes = 0;
    int m_lines = 0;
    std::optional<Problem> m_fault;

    int m_tickRate = 0;
    Id m_level;
    std::int64_t m_end = 0;
    std::map<ActorIndex, std::vector<Moment>> m_actors;
    std::vector<LogLine> m_log;
};

} // namespace sandtable
