#include "brain/blackboard/KeyTable.h"

#include "brain/Tick.h"

namespace sandtable {

const std::vector<Fact>& brainFacts() {
    static const std::vector<Fact> facts{
        {"self", FieldType::Actor, "The actor that is thinking.",
         [](const Tick& tick) { return operandFor(tick.actor()); }},
        {"nobody", FieldType::Actor, "No actor.", [](const Tick&) { return operandFor({}); }},
        {"time", FieldType::Float, "The tick divided by the tick rate: seconds since play began.",
         [](const Tick& tick) { return scalar(static_cast<double>(tick.now()) / tick.rate()); }}};
    return facts;
}

const Key* KeyTable::find(std::string_view name) const {
    if (const auto found = m_keys.find(name); found != m_keys.end()) {
        return &found->second;
    }
    return m_outer != nullptr ? m_outer->find(name) : nullptr;
}

std::vector<std::string> KeyTable::names() const {
    std::vector<std::string> all =
        m_outer != nullptr ? m_outer->names() : std::vector<std::string>();
    for (const auto& [name, key] : m_keys) {
        all.push_back(name);
    }
    return all;
}

} // namespace sandtable
