#include "import/trees/TreeScope.h"

#include "brain/expression/ExpressionCompiler.h"
#include "import/trees/Script.h"

namespace sandtable {

Binding TreeScope::read(const std::string& key) {
    m_keys.note(m_tree, key, false);
    return {nameOf(key)};
}

std::optional<Value> TreeScope::passed(const std::string& text, const PortShape& port) {
    const bool isInput = port.direction == "in";
    const std::optional<std::string> key = keyIn(text);
    if (!key) {
        if (m_isSurvey && isInput) {
            m_typing.noteText(port.slot, text);
        }
        if (!isInput) {
            return std::nullopt;
        }
        return m_isSurvey ? text : valueFromText(text, m_typing.typeOf(port.slot));
    }
    if (m_isSurvey) {
        m_keys.note(m_tree, *key, !isInput);
        m_typing.link(port.slot, slotOf(*key));
    }
    const ValueType held = m_typing.typeOf(slotOf(*key));
    const ValueType wanted = m_typing.typeOf(port.slot);
    return m_isSurvey || (isInput ? fits(held, wanted) : held == wanted) ? std::optional(read(*key))
                                                                         : std::nullopt;
}

std::optional<Binding> TreeScope::number(const std::string& key, FieldType type) {
    if (m_isSurvey) {
        m_typing.noteUse(slotOf(key), FieldType::Int);
    }
    return m_isSurvey || fits(m_typing.typeOf(slotOf(key)), {type}) ? std::optional(read(key))
                                                                    : std::nullopt;
}

void TreeScope::noteKeys(const Term& term) {
    if (term.kind == Term::Kind::Key) {
        m_keys.note(m_tree, term.name, false);
    } else if (isEffect(term)) {
        m_keys.note(m_tree, term.arguments.front().name, true);
    }
    std::ranges::for_each(term.arguments, [this](const Term& argument) { noteKeys(argument); });
}

std::optional<ValueType> TreeScope::typeOf(const Term& term) {
    return m_typing.typeOf(term, std::bind_front(&TreeScope::slotOf, this));
}

std::optional<Term> TreeScope::condition(const std::string& script) {
    const std::vector<Term> statements = parseScript(script).value_or(std::vector<Term>());
    if (statements.size() != 1 || isEffect(statements.front())) {
        return std::nullopt;
    }
    const Term& question = statements.front();
    if (m_isSurvey) {
        noteKeys(question);
        m_typing.noteUse(m_typing.noteTerm(question, std::bind_front(&TreeScope::slotOf, this)),
                         FieldType::Bool);
    }
    return m_isSurvey || typeOf(question) == ValueType() ? std::optional(question) : std::nullopt;
}

std::optional<std::vector<GraphNode>> TreeScope::effects(const std::string& script) {
    const std::optional<std::vector<Term>> statements = parseScript(script);
    if (!statements || !std::ranges::all_of(*statements, isEffect)) {
        return std::nullopt;
    }
    std::vector<GraphNode> nodes;
    for (const Term& effect : *statements) {
        if (m_isSurvey) {
            noteKeys(effect);
            m_typing.noteTerm(effect, std::bind_front(&TreeScope::slotOf, this));
        } else if (!typeOf(effect)) {
            return std::nullopt;
        }
        nodes.push_back({.type = effect.name == "=" ? "set" : "add",
                         .fields = {{{"key", Binding{nameOf(effect.arguments.front().name)}},
                                     {"value", fieldFor(effect.arguments.back())}}}});
    }
    return nodes;
}

std::optional<GraphNode> TreeScope::assignment(const std::string& key, const std::string& text) {
    m_keys.note(m_tree, key, true);
    const std::optional<Value> value = passed(text, {"in", slotOf(key)});
    return value
               ? std::optional(GraphNode{
                     .type = "set", .fields = {{{"key", Binding{nameOf(key)}}, {"value", *value}}}})
               : std::nullopt;
}

Term TreeScope::renamed(Term term) const {
    if (term.kind == Term::Kind::Key) {
        term.name = nameOf(term.name);
    }
    for (Term& argument : term.arguments) {
        argument = renamed(std::move(argument));
    }
    return term;
}

Value TreeScope::fieldFor(const Term& term) const {
    if (term.kind == Term::Kind::Literal) {
        return term.literal;
    }
    const bool isNegative = term.name == "-" && term.arguments.size() == 1 &&
                            term.arguments.front().kind == Term::Kind::Literal;
    if (const auto number = isNegative
                                ? convertTo({FieldType::Float}, term.arguments.front().literal)
                                : std::nullopt) {
        return 0.0 - std::get<double>(*number);
    }
    return Binding{textOf(renamed(term))};
}

} // namespace sandtable
