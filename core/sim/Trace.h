#pragma once

#include "stage/Log.h"

namespace sandtable {

/// What custom leaves answer on each tick, for running one graph with no world.
struct TraceScript {
    std::int64_t ticks = 0;
    std::map<std::string, std::string> leaves; ///< Letters S, F and R, by the custom node's name.
};

Result<TraceScript> readTraceScript(std::string_view bytes, const std::string& file,
                                    const BrainLibrary& library);

struct Trace {
    /// Of a custom action.
    struct Step {
        std::int64_t tick;
        std::string_view event; ///< "start", "finish" or "stop".
        std::string node;
    };

    std::string results; ///< A letter for each tick.
    std::vector<Step> steps;
    std::vector<LogLine> log;
};

/// With no world, nothing is seen and every move fails.
Trace traceGraph(const AiDefinition& ai, const Id& graph, const TraceScript& script, int tickRate,
                 std::uint64_t seed);

} // namespace sandtable
