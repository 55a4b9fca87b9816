#pragma once

#include "sim/debug/LiveExpression.h"

namespace sandtable {

struct Breakpoint {
    enum class On : std::uint8_t {
        Node, ///< As it starts or is entered. A condition, as it succeeds.
        Event,
        Key ///< As its value changes.
    };

    On on = On::Node;
    Id graph; ///< Of the node.
    Id subject;
    std::string condition; ///< An expression, asked of the actor after the tick.
    Id actor;              ///< Empty for all.
    bool isEnabled = true;

    bool operator==(const Breakpoint&) const = default;
};

struct BreakpointHit {
    std::size_t breakpoint = 0;
    std::optional<ActorIndex> actor;
    std::string sentence;
};

/// Tells after each step whether the run should stop.
class Breakpoints {
public:
    explicit Breakpoints(const std::vector<Breakpoint>& all = {});

    /// Whether every actor must be watched during a step.
    bool needTraces() const;
    /// Before each step: notes the keys as they are.
    void prepare(World& world);
    /// After it: the first breakpoint's first actor.
    std::optional<BreakpointHit> check(World& world);

private:
    struct Armed {
        Breakpoint breakpoint;
        std::size_t place;
        LiveExpression condition;
        LiveExpression key;
        std::vector<std::pair<ActorIndex, Value>> before;
    };
    /// Who it befell, and what, as the rest of a sentence.
    using Candidates = std::vector<std::pair<std::optional<ActorIndex>, std::string>>;

    static Candidates candidatesFor(Armed& armed, World& world);

    std::vector<Armed> m_armed;
};

} // namespace sandtable
