#include "sim/debug/LiveExpression.h"

#include "stage/Log.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

tl::expected<TypedExpression, std::string> compileLive(const std::string& text,
                                                       const KeyTable& keys, Texts& texts) {
    try {
        const auto term = parseExpression(text);
        return term ? ExpressionCompiler(keys, texts).compile(*term)
                    : throw ExpressionFault(term.error());
    } catch (const ExpressionFault& fault) {
        return tl::make_unexpected(fmt::format("at column {}, {}", fault.column, fault.cause));
    }
}

} // namespace

Reading readingOf(const TypedExpression& expression, const Texts& texts, const Tick& tick,
                  const World& world) {
    const FieldType type = expression.type.element;
    Reading reading;
    if (expression.type.isList) {
        ValueList list;
        for (std::size_t item = 0; item < expression.code.count(tick); ++item) {
            list.items.push_back(texts.valueOf(expression.code.item(tick, item), type));
        }
        reading = {list, static_cast<double>(list.items.size())};
    } else {
        const Operand value = expression.code.evaluate(tick);
        reading = {texts.valueOf(value, type),
                   type == FieldType::Vector ? glm::length(value) : value.x};
    }
    if (type == FieldType::Actor) {
        reading.value = withActorsNamed(reading.value, namesIn(world));
    }
    return reading;
}

tl::expected<Reading, std::string> LiveExpression::read(World& world, ActorIndex actor) {
    const Brains& brains = world.brains();
    if (m_bundle != world.sharedBundle() || m_lineage != world.lineage() ||
        m_textsKnown != brains.texts().all().size()) {
        m_bundle = world.sharedBundle();
        m_lineage = world.lineage();
        m_texts = brains.texts();
        m_textsKnown = m_texts.all().size();
        m_compiled.clear();
    }
    const CompiledGraph* brain = brains.mind(actor).graph;
    const GraphDefinition* graph = brain != nullptr ? &brain->definition() : nullptr;
    if (!m_compiled.contains(graph)) {
        m_compiled.emplace(graph, compileLive(m_text, brains.keysOf(actor), m_texts));
    }
    return m_compiled.at(graph).map([&](const TypedExpression& expression) {
        Reading reading;
        world.agents().inspect(world, world.tick(), actor, [&](const Tick& tick) {
            reading = readingOf(expression, m_texts, tick, world);
        });
        return reading;
    });
}

bool LiveExpression::holds(World& world, ActorIndex actor) {
    return m_text.empty() || read(world, actor).value_or(Reading()).number != 0;
}

} // namespace sandtable
