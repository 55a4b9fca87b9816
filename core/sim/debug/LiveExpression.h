#pragma once

#include "brain/expression/ExpressionCompiler.h"
#include "sim/World.h"

namespace sandtable {

/// What an expression gave.
struct Reading {
    Value value;         ///< With actors as their names.
    double number = 0.0; ///< Yes is 1, a vector is its length, a list its count, and nobody 0.

    bool operator==(const Reading&) const = default;
};

/// Works out compiled code as the actor of `tick` would. `texts` are those that it was compiled
/// with.
Reading readingOf(const TypedExpression& expression, const Texts& texts, const Tick& tick,
                  const World& world);

/// An expression that is put to actors between ticks. Asking changes nothing in their world.
class LiveExpression {
public:
    LiveExpression() = default;
    explicit LiveExpression(std::string text) : m_text(std::move(text)) {}

    const std::string& text() const { return m_text; }
    /// As the top of the actor's graph would read it. Otherwise why not, as a clause.
    tl::expected<Reading, std::string> read(World& world, ActorIndex actor);
    /// An empty one always holds, and a faulty one never.
    bool holds(World& world, ActorIndex actor);

private:
    std::string m_text;
    // What has been compiled lasts while these are the same.
    std::shared_ptr<const Bundle> m_bundle;
    std::shared_ptr<const Lineage> m_lineage;
    std::size_t m_textsKnown = 0;
    Texts m_texts; ///< A copy, since its own strings must not become the world's.
    std::map<const GraphDefinition*, tl::expected<TypedExpression, std::string>> m_compiled;
};

} // namespace sandtable
