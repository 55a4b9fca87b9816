#include "brain/FieldCompiler.h"

#include "base/Text.h"

#include <fmt/format.h>

namespace sandtable {

namespace {

Expression negated(Expression value, FieldType type) {
    const auto minus = std::ranges::find_if(expressionFunctions(), [=](const Function& function) {
        return function.name == "-" && function.parameters == std::vector{type};
    });
    return minus == expressionFunctions().end() ? value
                                                : Expression{.form = Expression::Form::Call,
                                                             .function = &*minus,
                                                             .arguments = {std::move(value)}};
}

} // namespace

const Fault* Findings::firstError() const {
    const auto found = std::ranges::find(faults, Severity::Error, &Fault::severity);
    return found == faults.end() ? nullptr : &*found;
}

FieldCompiler FieldCompiler::with(const KeyTable& keys) const {
    return {m_name, m_fields, keys, m_symbols, m_findings, m_faultIndex};
}

FieldCompiler FieldCompiler::quietFor(const Fields& fields, const KeyTable& keys) const {
    return {m_name, fields, keys, m_symbols, m_findings, std::nullopt};
}

Input FieldCompiler::input(std::string_view field) {
    const FieldDescriptor& descriptor = *m_fields.type().field(field);
    if (!descriptor.isUsedIn(m_fields)) {
        return {};
    }
    return {expression(m_fields[field], descriptor.valueType(), descriptor.label), descriptor.min,
            descriptor.max};
}

Expression FieldCompiler::expression(const Value& value, const ValueType& type,
                                     const std::string& label) {
    if (const auto* binding = std::get_if<Binding>(&value)) {
        // An empty one is reported as an invalid field.
        return binding->text.empty() ? Expression()
                                     : checked(compile(parseExpression(binding->text), type, label),
                                               type, label, binding->text);
    }
    const std::optional<Value> literal = convertTo(type, value);
    if (!literal) {
        reject("node.field_type", fmt::format("needs a value of type {} for {}, but has {}",
                                              nameOf(type), label, quotedText(value)));
    }
    return ExpressionCompiler(*m_keys, m_symbols.texts())
        .constant(literal.value_or(blankValue(type)));
}

std::optional<TypedExpression> FieldCompiler::formula(std::string_view field) {
    const std::string& text = m_fields.get<Binding>(field).text;
    return text.empty() ? std::nullopt : compile(parseExpression(text), {}, labelOf(field));
}

Assignment FieldCompiler::assignment(std::string_view keyField, KeyWrite::Operation operation,
                                     const Value& value) {
    const Key* key = writableKey(m_fields.get<Binding>(keyField).text);
    if (key == nullptr) {
        return {};
    }
    return {key->place, operation, expression(value, operandType(*key, operation), "Value")};
}

Assignment FieldCompiler::effect(const std::string& text, const std::string& label,
                                 std::vector<const Key*>* changed) {
    auto term = parseExpression(text);
    if (term && !isEffect(*term)) {
        term = tl::make_unexpected(
            ExpressionFault{"expression.syntax", 1, "it should change a key, as in ammo -= 1"});
    }
    if (!term) {
        compile(term, {}, label);
        return {};
    }
    const Key* key = writableKey(term->arguments[0].name);
    if (key == nullptr) {
        return {};
    }
    if (changed != nullptr) {
        changed->push_back(key);
    }
    using enum KeyWrite::Operation;
    const bool subtracts = term->name == "-=";
    const auto change = subtracts && key->type.isList ? Remove : Add;
    const ValueType type = operandType(*key, term->name == "=" ? Set : change);
    Expression value = checked(compile(term->arguments[1], type, label), type, label, text);
    if (subtracts && change == Add) {
        value = negated(std::move(value), type.element);
    }
    return {key->place, term->name == "=" ? Set : change, std::move(value)};
}

std::vector<Assignment> FieldCompiler::effects(std::string_view field, std::string_view label,
                                               std::vector<const Key*>* changed) {
    std::vector<Assignment> compiled;
    for (const Value& text : m_fields.get<ValueList>(field).items) {
        compiled.push_back(effect(std::get<Binding>(text).text,
                                  fmt::format("{} {}", label, compiled.size() + 1), changed));
    }
    return compiled;
}

std::optional<KeyRef> FieldCompiler::output(std::string_view field, const ValueType& type) {
    const std::string& keyName = m_fields.get<Binding>(field).text;
    const Key* key = writableKey(keyName);
    if (key != nullptr && !fits(type, key->type)) {
        reject("node.field_type",
               fmt::format("needs a key of type {} for {}, but \"{}\" is of type {}", nameOf(type),
                           labelOf(field), keyName, nameOf(key->type)));
        return std::nullopt;
    }
    return key != nullptr ? std::optional(key->place) : std::nullopt;
}

const Key* FieldCompiler::writableKey(const std::string& name) {
    const Key* key = m_keys->find(name);
    if (key != nullptr && key->fact == nullptr && !key->isInput) {
        m_findings.keysWritten.insert(key->declaration);
        return key;
    }
    // A key that was never chosen is an invalid field, and is reported as one.
    if (key != nullptr) {
        reject("node.read_only_key", fmt::format("cannot change \"{}\", which is {}", name,
                                                 key->isInput ? "an input" : "built in"));
    } else if (!name.empty()) {
        reject("node.unknown_key", fmt::format("uses the key \"{}\", which is not declared{}", name,
                                               suggestionFor(name, m_keys->names())));
    }
    return nullptr;
}

void FieldCompiler::rejectReference(std::string_view field) {
    reject(missingReferenceCode, fmt::format("has \"{}\" for {}, which does not exist",
                                             m_fields.get<Id>(field).text(), labelOf(field)));
}

void FieldCompiler::reject(std::string code, std::string cause) {
    if (m_faultIndex) {
        m_findings.faults.push_back(
            {*m_faultIndex, Severity::Error, std::move(code), std::move(cause)});
    }
}

void FieldCompiler::warn(std::string code, std::string cause) {
    if (m_faultIndex) {
        m_findings.faults.push_back(
            {*m_faultIndex, Severity::Warning, std::move(code), std::move(cause)});
    }
}

void FieldCompiler::need(const std::vector<std::string>& components) {
    for (const std::string& component : components) {
        m_findings.needs.emplace(component, m_name);
    }
}

std::optional<TypedExpression>
FieldCompiler::compile(const tl::expected<Term, ExpressionFault>& term, const ValueType& expected,
                       const std::string& label) {
    const auto report = [&](const ExpressionFault& fault) {
        reject(fault.code, fmt::format("has an error in {}, at column {}: {}", label, fault.column,
                                       fault.cause));
    };
    if (!term) {
        report(term.error());
        return std::nullopt;
    }
    ExpressionCompiler compiler(*m_keys, m_symbols.texts());
    std::optional<TypedExpression> compiled;
    try {
        compiled = compiler.compile(*term, expected);
    } catch (const ExpressionFault& fault) {
        report(fault);
    }
    for (const Key* key : compiler.keysRead()) {
        m_findings.keysRead.insert(key->declaration);
        if (key->fact != nullptr) {
            need(key->fact->needs);
            m_findings.factsRead.insert(key->fact);
        }
    }
    return compiled;
}

Expression FieldCompiler::checked(std::optional<TypedExpression> compiled, const ValueType& type,
                                  const std::string& label, const std::string& text) {
    if (compiled && fits(compiled->type, type)) {
        return std::move(compiled->code);
    }
    if (compiled) {
        reject("node.field_type",
               fmt::format("needs a value of type {} for {}, but \"{}\" is of type {}",
                           nameOf(type), label, text, nameOf(compiled->type)));
    }
    // Not a constant, so that nothing is concluded from what could not be compiled.
    return {.form = Expression::Form::List};
}

ValueType FieldCompiler::operandType(const Key& key, KeyWrite::Operation operation) {
    if (operation == KeyWrite::Operation::Set) {
        return key.type;
    }
    const FieldType element = key.type.element;
    const bool adds = operation == KeyWrite::Operation::Add;
    const bool isSum = adds && (element == FieldType::Int || element == FieldType::Float ||
                                element == FieldType::Vector);
    if (!key.type.isList && !isSum) {
        reject("node.field_type", fmt::format("cannot {} a key of type {}",
                                              adds ? "add to" : "remove from", nameOf(key.type)));
    }
    return {element, false, key.type.options};
}

const std::string& FieldCompiler::labelOf(std::string_view field) const {
    return m_fields.type().field(field)->label;
}

} // namespace sandtable
