#include "sim/debug/ThinkRecord.h"

#include "brain/expression/Tokens.h"
#include "sim/debug/AttackReason.h"
#include "sim/debug/LiveExpression.h"
#include "sim/debug/SightReason.h"

namespace sandtable {
namespace {

/// Reads the expressions of one node.
class Witness {
public:
    Witness(const World& world, const Tick& tick, const CompiledGraph& graph, std::uint32_t node)
        : m_world(world), m_tick(tick), m_graph(graph), m_keys(*graph.anatomy(node).keys),
          m_texts(world.agents().brains().texts()) {}

    std::optional<Evidence> evidenceOf(const FieldDescriptor& field, const Value& value) {
        const auto* binding = std::get_if<Binding>(&value);
        const auto parsed = parseExpression(binding != nullptr ? binding->text : "");
        if (field.id == "condition" && value == Value(false)) {
            return Evidence{.text = "its condition", .isFalse = true};
        }
        if (!parsed || field.type == FieldType::Key) {
            return std::nullopt;
        }
        const Term& term = *falseLinkOf(*parsed);
        const std::optional<Reading> reading = read(term);
        Evidence evidence{textOf(term), reading ? shortText(reading->value) : "",
                          reading && reading->value == Value(false)};
        addParts(term, evidence.parts);
        return evidence;
    }

    /// The one that an expression names.
    std::optional<ActorIndex> actorIn(const Value& value) {
        const auto* binding = std::get_if<Binding>(&value);
        const auto parsed = parseExpression(binding != nullptr ? binding->text : "");
        const std::optional<Reading> reading = parsed ? read(*parsed) : std::nullopt;
        return reading ? m_tick.living(scalar(reading->number)) : std::nullopt;
    }

private:
    /// Nothing if it names what only its node knows, as an event's payload.
    std::optional<Reading> read(const Term& term) {
        try {
            return readingOf(ExpressionCompiler(m_keys, m_texts).compile(term), m_texts, m_tick,
                             m_world);
        } catch (const ExpressionFault&) {
            return std::nullopt;
        }
    }

    const Term* falseLinkOf(const Term& term) {
        if (term.kind == Term::Kind::Call && term.name == "and") {
            for (const Term& link : term.arguments) {
                if (const std::optional<Reading> reading = read(link);
                    reading && reading->number == 0) {
                    return falseLinkOf(link);
                }
            }
        }
        return &term;
    }

    void addParts(const Term& term, std::vector<Evidence::Part>& parts) {
        const bool isNamedCall =
            term.kind == Term::Kind::Call && isKeyName(term.name) && term.name != "list";
        const Key* key = term.kind == Term::Kind::Key ? m_keys.find(term.name) : nullptr;
        const std::string text = textOf(term);
        const bool isTelling =
            isNamedCall || (key != nullptr && text != "self" && text != "nobody");
        const std::optional<Reading> reading = isTelling ? read(term) : std::nullopt;
        if (reading && std::ranges::count(parts, text, &Evidence::Part::text) == 0) {
            parts.push_back({text, shortText(reading->value)});
            if (text == "since_heard" && reading->number == std::numeric_limits<double>::max()) {
                parts.back().value += " (no noise is remembered)";
            }
            if (key != nullptr && key->fact == nullptr) {
                parts.back().key = {m_tick.actor(), term.name, key->place, &m_graph.definition()};
            }
        }
        for (const Term& argument : term.arguments) {
            addParts(argument, parts);
        }
    }

    const World& m_world;
    const Tick& m_tick;
    const CompiledGraph& m_graph;
    const KeyTable& m_keys;
    Texts m_texts;
};

bool asksForSight(const Evidence& evidence) {
    return evidence.isFalse && std::ranges::any_of(evidence.parts, [](const Evidence::Part& part) {
               return (part.text == "sees_enemy" && part.value == "no") ||
                      (part.text == "enemy" && part.value == "nobody") || part.text == "suspicion";
           });
}

} // namespace

ThinkRecord::ThinkRecord(const History& history, ActorIndex actor, std::int64_t ticks,
                         const Jobs& jobs)
    : m_timeline(history, TimelineOptions::keepingNothing()), m_actor(actor) {
    std::int64_t now = std::max<std::int64_t>(ticks - 1, 0);
    m_timeline.seek(now, jobs);
    if (const Mind* mind = world().brains().findMind(actor);
        mind != nullptr && (now + actor) % mind->interval != 0) {
        now = std::max<std::int64_t>(now - ((now + actor) % mind->interval), 0);
        m_timeline.seek(now, jobs);
    }
    m_timeline.watch({.actor = actor,
                      .onLook = [this](const Tick& tick, const Node& node) { look(tick, node); }});
    if (ticks > 0) {
        m_timeline.step(jobs);
        takeTraces();
    }
}

void ThinkRecord::look(const Tick& tick, const Node& node) {
    const CompiledGraph* graph = world().brains().mind(m_actor).graph;
    // Nodes are also looked at as a brain is stopped, which is no think.
    if (m_graph == nullptr && node.index() == 0) {
        m_graph = graph;
        for (std::size_t index = 0; index < graph->nodeCount(); ++index) {
            m_nodes.push_back(
                {tick.isRunning(graph->node(index)), tick.isLocked(graph->node(index))});
        }
    }
    if (graph != m_graph) {
        return;
    }
    NodeRecord& record = m_nodes[node.index()];
    const NodeDefinition& definition = *graph->origin(node.index()).node;
    record.wasLookedAt = true;
    record.tracesBefore = std::ranges::count(tick.outbox().traces, m_actor, &NodeTrace::actor);
    record.move = world().takesMoves(m_actor) ? world().moveStatus(m_actor) : MoveStatus::Idle;
    record.evidence.clear();
    Witness witness(world(), tick, *graph, node.index());
    for (const FieldDescriptor& field : definition.type->descriptor.fields) {
        if (auto evidence = field.isUsedIn(definition.fields)
                                ? witness.evidenceOf(field, definition.fields[field.id])
                                : std::nullopt) {
            record.evidence.push_back(std::move(*evidence));
        }
    }
    const std::string& type = definition.type->descriptor.id;
    if (type == "can_see" || type == "can_see_enemy" ||
        std::ranges::any_of(record.evidence, asksForSight)) {
        record.sight = explainSight(world(), m_actor,
                                    type == "can_see" ? witness.actorIn(definition.fields["actor"])
                                                      : std::nullopt);
    }
    if (type == "attack") {
        record.hindrance = explainAttack(world(), tick, witness.actorIn(definition.fields["actor"]),
                                         definition.fields.get<Id>("weapon"));
    }
}

void ThinkRecord::takeTraces() {
    world().brains().forEachTrace([this](const NodeTrace& trace) {
        if (trace.actor != m_actor || trace.graph != m_graph) {
            return;
        }
        m_traces.push_back(trace);
        NodeRecord& record = m_nodes[trace.node];
        record.began = record.began || trace.kind == NodeTrace::Kind::Began;
        record.wasStopped = record.wasStopped || trace.kind == NodeTrace::Kind::Stopped;
        if (trace.kind == NodeTrace::Kind::Gave) {
            record.result = trace.status;
        } else if (trace.kind == NodeTrace::Kind::Scored) {
            record.score = trace.score;
        } else if (trace.kind == NodeTrace::Kind::PassedOver) {
            record.passedOver = trace.status;
        }
    });
}

} // namespace sandtable
