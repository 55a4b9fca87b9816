#include "tests/brain/Reference.h"

namespace sandtable::reference {
namespace {

double numberIn(const Value& literal) {
    if (const auto* flag = std::get_if<bool>(&literal)) {
        return *flag ? 1 : 0;
    }
    const auto* whole = std::get_if<std::int32_t>(&literal);
    return whole != nullptr ? *whole : std::get<double>(literal);
}

double settledInt(double value) {
    return std::clamp<double>(value, INT32_MIN, INT32_MAX);
}

const Term& parsed(const Value& binding) {
    static std::map<std::string, Term> terms;
    const std::string& text = std::get<Binding>(binding).text;
    if (!terms.contains(text)) {
        terms[text] = parseExpression(text).value();
    }
    return terms[text];
}

/// The random graphs add and subtract only ints.
double operate(const std::string& name, double a, double b) {
    const std::map<std::string, bool> tests{{"<", a < b},
                                            {"<=", a <= b},
                                            {">", a > b},
                                            {">=", a >= b},
                                            {"==", a == b},
                                            {"!=", a != b},
                                            {"and", a != 0 && b != 0},
                                            {"or", a != 0 || b != 0}};
    if (tests.contains(name)) {
        return tests.at(name) ? 1 : 0;
    }
    const std::map<std::string, double> sums{{"+", settledInt(a + b)},
                                             {"-", settledInt(a - b)},
                                             {"/", b == 0 ? 0 : a / b},
                                             {"%", b == 0 ? 0 : std::fmod(a, b)}};
    return sums.at(name);
}

} // namespace

Cell::Cell(const Record& key) : declaration(&key) {
    if (!key.fields.get<bool>("list")) {
        items = {numberIn(key.fields["initial"])};
    }
}

bool Cell::change(const std::string& operation, const std::vector<double>& values) {
    const Fields& fields = declaration->fields;
    const auto room = static_cast<std::size_t>(fields.get<std::int32_t>("capacity"));
    if (operation == "set") {
        items = values;
        items.resize(std::min(items.size(), room));
    } else if (operation == "remove") {
        const auto found = std::ranges::find(items, values[0]);
        if (found == items.end()) {
            return false;
        }
        items.erase(found);
    } else if (!fields.get<bool>("list")) {
        const double sum = items[0] + values[0];
        items[0] = fields.get<std::string>("type") == "int" ? settledInt(sum) : sum;
    } else if (items.size() < room) {
        items.push_back(values[0]);
    } else {
        return false;
    }
    return true;
}

double Actor::evaluate(const Term& term, const Names& names) const {
    if (term.kind == Term::Kind::Literal) {
        return numberIn(term.literal);
    }
    if (term.kind == Term::Kind::Call) {
        return call(term, names);
    }
    if (names.contains(term.name)) {
        return names.at(term.name)->items[0];
    }
    const std::map<std::string, double> builtIn{{"self", m_index + 1},
                                                {"nobody", 0},
                                                {"payload", m_tested.payload},
                                                {"sender", m_tested.sender}};
    return builtIn.at(term.name);
}

double Actor::call(const Term& term, const Names& names) const {
    const std::vector<double> first = itemsOf(term.arguments[0], names);
    if (term.name == "count") {
        return static_cast<double>(first.size());
    }
    if (term.name == "not") {
        return 1 - first[0];
    }
    if (term.name == "alive") {
        return first[0] > 0 && m_world.actors[static_cast<std::size_t>(first[0]) - 1].alive ? 1 : 0;
    }
    if (term.arguments.size() == 1) {
        return operate(term.name, 0, first[0]);
    }
    const double second = evaluate(term.arguments[1], names);
    if (term.name == "contains") {
        return std::ranges::count(first, second) > 0 ? 1 : 0;
    }
    if (term.name == "at") {
        const bool inRange = second >= 0 && second < static_cast<double>(first.size());
        return inRange ? first[static_cast<std::size_t>(second)] : 0;
    }
    return operate(term.name, first[0], second);
}

std::vector<double> Actor::itemsOf(const Term& term, const Names& names) const {
    if (term.kind == Term::Kind::Key && names.contains(term.name)) {
        return names.at(term.name)->items;
    }
    if (term.kind != Term::Kind::Call || term.name != "list") {
        return {evaluate(term, names)};
    }
    std::vector<double> items;
    items.reserve(term.arguments.size());
    for (const Term& item : term.arguments) {
        items.push_back(evaluate(item, names));
    }
    return items;
}

std::vector<double> Actor::itemsOf(const Value& value, const Names& names) const {
    return std::holds_alternative<Binding>(value) ? itemsOf(parsed(value), names)
                                                  : std::vector{numberIn(value)};
}

double Actor::read(const Fields& fields, std::string_view id, const Names& names) const {
    const FieldDescriptor& field = *fields.type().field(id);
    return std::clamp(itemsOf(fields[id], names)[0], field.min, field.max);
}

double Actor::read(const Instance& node, std::string_view id) const {
    return read(node.fields(), id, node.names);
}

bool Actor::write(Cell& key, const std::string& operation, const std::vector<double>& values) {
    const bool succeeded = key.change(operation, values);
    Cell* real = m_world.sharedKey(*key.declaration, setup.team);
    if (succeeded && real != nullptr) {
        m_changes.push_back({real, operation, values});
    }
    return succeeded;
}

void Actor::passInputs(Instance& node) {
    for (auto& [name, key] : node.innerKeys) {
        const auto passed = node.definition->ports.find(name);
        if (passed != node.definition->ports.end()) {
            key.change("set", itemsOf(passed->second, node.names));
        }
    }
}

void Actor::makeEffects(const Value& effects, const Names& names) {
    for (const Value& effect : std::get<ValueList>(effects).items) {
        const Term& term = parsed(effect);
        auto& key = *names.at(term.arguments[0].name);
        auto items = itemsOf(term.arguments[1], names);
        if (term.name != "-=") {
            write(key, term.name == "=" ? "set" : "add", items);
        } else if (key.declaration->fields.get<bool>("list")) {
            write(key, "remove", items);
        } else {
            write(key, "add", {std::min<double>(-items.front(), INT32_MAX)});
        }
    }
}

} // namespace sandtable::reference
