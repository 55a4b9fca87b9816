#include "brain/expression/ExpressionCompiler.h"

#include "base/Limits.h"
#include "base/Text.h"
#include "brain/Declarations.h"
#include "brain/expression/Tokens.h"

#include <fmt/format.h>

#include <numeric>

namespace sandtable {
namespace {

using Form = Expression::Form;

constexpr std::array<std::string_view, 4> listFunctionNames{"count", "at", "contains", "index_of"};

[[noreturn]] void failAsUnknown(const Term& term, const std::string& what, const std::string& name,
                                const std::vector<std::string>& known) {
    throw ExpressionFault{
        "expression.unknown_" + what, term.column,
        fmt::format("there is no {} \"{}\"{}", what, name, suggestionFor(name, known))};
}

std::string listOfTypes(const std::vector<ValueType>& types) {
    std::vector<std::string> names(types.size());
    std::ranges::transform(types, names.begin(),
                           [](const ValueType& type) { return nameOf(type); });
    return fmt::format("({})", fmt::join(names, ", "));
}

[[noreturn]] void failAsMistyped(const Term& call, std::string_view wanted,
                                 const std::vector<ValueType>& given) {
    throw ExpressionFault{
        "expression.type", call.column,
        fmt::format("\"{}\" takes {}, not {}", call.name, wanted, listOfTypes(given))};
}

void requireArguments(const Term& call, std::size_t count) {
    if (call.arguments.size() != count) {
        throw ExpressionFault{"expression.type", call.column,
                              fmt::format("\"{}\" takes {} {}, not {}", call.name, count,
                                          count == 1 ? "value" : "values", call.arguments.size())};
    }
}

Expression callOf(std::string_view name, std::vector<Expression> arguments) {
    return {.form = Form::Call,
            .function = &*std::ranges::find(expressionFunctions(), name, &Function::name),
            .arguments = std::move(arguments)};
}

/// Whether its type depends on what stands beside it.
bool takesItsTypeFromOthers(const Term& term) {
    return std::holds_alternative<std::string>(term.literal) ||
           (term.kind == Term::Kind::Call && term.name == "list");
}

} // namespace

bool fits(const ValueType& given, const ValueType& wanted) {
    return given == wanted ||
           (given.isList == wanted.isList &&
            ((given.element == FieldType::Int && wanted.element == FieldType::Float) ||
             (given.element == FieldType::Choice && wanted.element == FieldType::Text)));
}

std::string nameOf(const ValueType& type) {
    return fmt::format("{}{}{}", type.isList ? "list of " : "", nameOfKeyType(type.element),
                       type.options.empty() ? ""
                                            : fmt::format(" ({})", fmt::join(type.options, ", ")));
}

std::vector<std::string> functionNames() {
    std::vector<std::string> names(listFunctionNames.begin(), listFunctionNames.end());
    names.emplace_back("if");
    for (const Function& function : expressionFunctions()) {
        if (isKeyName(function.name) && std::ranges::count(names, function.name) == 0) {
            names.emplace_back(function.name);
        }
    }
    return names;
}

bool isLayerName(std::string_view name) {
    // The export's parsed form could not tell these from a list, an index or a leaf.
    constexpr std::array<std::string_view, 7> taken{"list", "at",    "key",   "bool",
                                                    "int",  "float", "string"};
    return isKeyName(name) && std::ranges::count(taken, name) == 0;
}

TypedExpression ExpressionCompiler::compile(const Term& term, const ValueType& expected) {
    if (term.kind == Term::Kind::Key && m_keys.find(term.name) == nullptr &&
        std::ranges::count(expected.options, term.name) > 0) {
        throw ExpressionFault{
            "expression.unknown_key", term.column,
            fmt::format("there is no key {0}; write the option in quotes, as \"{0}\"", term.name)};
    }
    if (term.kind != Term::Kind::Call) {
        return term.kind == Term::Kind::Key ? compileKey(term) : compileLiteral(term, expected);
    }
    if (isEffect(term)) {
        throw ExpressionFault{"expression.syntax", term.column,
                              term.name == "=" ? equalsSignHint : "it cannot change a key"};
    }
    // Layers come first and so hide functions: one added later cannot change a project's meaning.
    if (const LayerSymbol* layer = m_keys.findLayer(term.name);
        layer != nullptr && isLayerName(term.name)) {
        return compileLayer(term, *layer);
    }
    if (term.name == "==" || term.name == "!=") {
        return compileEquality(term);
    }
    if (term.name == "if" || term.name == "list") {
        return term.name == "if" ? compileIf(term, expected) : compileList(term, expected);
    }
    return std::ranges::count(listFunctionNames, term.name) > 0 ? compileListFunction(term)
                                                                : compileCall(term);
}

Expression ExpressionCompiler::constant(const Value& literal) {
    Expression code{.constant = m_texts.operandOf(literal)};
    if (const auto* list = std::get_if<ValueList>(&literal)) {
        code.form = Form::List;
        for (const Value& item : list->items) {
            code.arguments.push_back(constant(item));
        }
    }
    return code;
}

TypedExpression ExpressionCompiler::compileLiteral(const Term& term, const ValueType& expected) {
    ValueType type{std::holds_alternative<bool>(term.literal) ? FieldType::Bool : FieldType::Int};
    if (std::holds_alternative<double>(term.literal)) {
        type = {FieldType::Float};
    } else if (const auto* text = std::get_if<std::string>(&term.literal)) {
        const bool isOption = expected.element == FieldType::Choice;
        if (isOption && std::ranges::count(expected.options, *text) == 0) {
            failAsUnknown(term, "option", *text, expected.options);
        }
        type = {isOption ? FieldType::Choice : FieldType::Text, false, expected.options};
    }
    return {constant(term.literal), type};
}

TypedExpression ExpressionCompiler::compileKey(const Term& term) {
    const Key* key = m_keys.find(term.name);
    if (key == nullptr) {
        failAsUnknown(term, "key", term.name, m_keys.names());
    }
    m_keysRead.push_back(key);
    return {{.form = key->fact != nullptr ? Form::Fact : Form::Key,
             .key = key->place,
             .fact = key->fact},
            key->type};
}

TypedExpression ExpressionCompiler::compileCall(const Term& term) {
    Expression call{.form = Form::Call};
    std::vector<ValueType> types;
    for (const Term& argument : term.arguments) {
        auto [code, type] = compile(argument);
        call.arguments.push_back(std::move(code));
        types.push_back(std::move(type));
    }
    std::vector<std::string> forms;
    for (const Function& function : expressionFunctions()) {
        if (function.name != term.name) {
            continue;
        }
        std::vector<ValueType> parameters;
        parameters.reserve(function.parameters.size());
        for (const FieldType parameter : function.parameters) {
            parameters.push_back({parameter});
        }
        if (!std::ranges::equal(types, parameters, fits)) {
            forms.push_back(listOfTypes(parameters));
            continue;
        }
        // Folded, so that "-1" is a constant as "1" is.
        if (function.ask == nullptr && std::ranges::count(call.arguments, Form::Constant,
                                                          &Expression::form) == std::ssize(types)) {
            std::array<Operand, Function::mostArguments> values{};
            std::ranges::transform(call.arguments, values.begin(), &Expression::constant);
            return {{.constant = settled(function.apply(values.data()), function.result)},
                    {function.result}};
        }
        call.function = &function;
        return {std::move(call), {function.result}};
    }
    if (!forms.empty()) {
        failAsMistyped(term, fmt::format("{}", fmt::join(forms, " or ")), types);
    }
    std::vector<std::string> known = m_keys.layerNames();
    std::ranges::move(functionNames(), std::back_inserter(known));
    failAsUnknown(term, "function", term.name, known);
}

TypedExpression ExpressionCompiler::compileLayer(const Term& term, const LayerSymbol& layer) {
    requireArguments(term, 1);
    auto [place, type] = compile(term.arguments[0]);
    if (type != ValueType{FieldType::Actor} &&
        (layer.isField || type != ValueType{FieldType::Vector})) {
        failAsMistyped(term, layer.isField ? "(actor)" : "(actor) or (vector)", {type});
    }
    Expression read{.form = layer.isField ? Form::Field : Form::Layer,
                    .constant = m_texts.operandOf(layer.unpainted),
                    .key = {.type = type.element, .offset = layer.index},
                    .arguments = {std::move(place)}};
    for (const std::string& option : layer.type.options) {
        read.arguments.push_back(constant(option));
    }
    return {std::move(read), layer.type};
}

ValueType ExpressionCompiler::compileAlike(const Term& term, std::size_t first, ValueType expected,
                                           Expression& into) {
    std::vector<std::size_t> order(term.arguments.size() - first);
    std::iota(order.begin(), order.end(), first);
    std::ranges::stable_partition(
        order, [&](std::size_t index) { return !takesItsTypeFromOthers(term.arguments[index]); });
    into.arguments.resize(term.arguments.size());
    for (const std::size_t index : order) {
        auto [code, type] = compile(term.arguments[index], expected);
        into.arguments[index] = std::move(code);
        if (index == order.front() || fits(expected, type)) {
            expected = type;
        } else if (!fits(type, expected)) {
            failAsMistyped(term, "values of one type", {expected, type});
        }
    }
    return expected;
}

TypedExpression ExpressionCompiler::compileEquality(const Term& term) {
    Expression equal{.form = Form::Equal};
    if (const ValueType type = compileAlike(term, 0, {}, equal); type.isList) {
        failAsMistyped(term, "single values", {type, type});
    }
    return {term.name == "==" ? equal : callOf("not", {equal}), {FieldType::Bool}};
}

TypedExpression ExpressionCompiler::compileIf(const Term& term, const ValueType& expected) {
    requireArguments(term, 3);
    auto [test, testType] = compile(term.arguments[0]);
    Expression choice{.form = Form::If, .arguments = {std::move(test)}};
    ValueType type = compileAlike(term, 1, expected, choice);
    if (testType != ValueType{FieldType::Bool}) {
        failAsMistyped(term, "a bool first", {testType, type, type});
    }
    return {std::move(choice), std::move(type)};
}

TypedExpression ExpressionCompiler::compileList(const Term& term, const ValueType& expected) {
    if (term.arguments.size() > limits::listItems) {
        throw ExpressionFault{
            "limit.list_items", term.column,
            fmt::format("the list has more than the limit of {} items", limits::listItems)};
    }
    Expression list{.form = Form::List};
    ValueType type = compileAlike(term, 0, {expected.element, false, expected.options}, list);
    if (std::exchange(type.isList, true)) {
        throw ExpressionFault{"expression.type", term.column, "a list cannot hold lists"};
    }
    return {std::move(list), std::move(type)};
}

TypedExpression ExpressionCompiler::compileListFunction(const Term& term) {
    requireArguments(term, term.name == "count" ? 1 : 2);
    // In `contains(["calm", "wary"], mood)`, the item tells what the list holds.
    const bool itemFirst =
        term.name != "count" && term.name != "at" && takesItsTypeFromOthers(term.arguments[0]);
    TypedExpression item = itemFirst ? compile(term.arguments[1]) : TypedExpression();
    auto [list, listType] = compile(term.arguments[0], item.type);
    if (!listType.isList) {
        failAsMistyped(term, "a list", {listType});
    }
    if (term.name == "count") {
        return {{.form = Form::Count, .arguments = {std::move(list)}}, {FieldType::Int}};
    }
    const ValueType element{listType.element, false, listType.options};
    if (!itemFirst) {
        item = compile(term.arguments[1], element);
    }
    Expression found{.form = Form::IndexOf, .arguments = {std::move(list), std::move(item.code)}};
    if (term.name == "at") {
        if (item.type != ValueType{FieldType::Int}) {
            failAsMistyped(term, "a list and an int", {listType, item.type});
        }
        found.form = Form::Item;
        found.constant = m_texts.operandOf(blankValue(element));
        return {std::move(found), element};
    }
    if (!fits(item.type, element) && !fits(element, item.type)) {
        failAsMistyped(term, "a list and one of its items", {listType, item.type});
    }
    if (term.name == "contains") {
        return {callOf(">=", {std::move(found), Expression()}), {FieldType::Bool}};
    }
    return {std::move(found), {FieldType::Int}};
}

} // namespace sandtable
