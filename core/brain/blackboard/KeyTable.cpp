#include "brain/blackboard/KeyTable.h"

#include "brain/Declarations.h"
#include "brain/Library.h"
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

void KeyTable::declareLayers(const BrainLibrary& library) {
    const std::vector<Record>& enums = library.enums;
    for (std::uint32_t index = 0; index < library.componentFields.size(); ++index) {
        if (const Record& field = library.componentFields[index]; library.isDataField(field)) {
            const ValueType type = declaredType(field.fields, enums).value_or(ValueType());
            m_layers.insert_or_assign(field.name, LayerSymbol{type, blankValue(type), index, true});
        }
    }
    const std::vector<Record>& layers = library.dataLayers;
    for (std::uint32_t index = 0; index < layers.size(); ++index) {
        const Record& layer = layers[index];
        const ValueType type = declaredType(layer.fields, enums).value_or(ValueType());
        m_layers.insert_or_assign(
            layer.name,
            LayerSymbol{type, convertTo(type, layer.fields["unpainted"]).value_or(blankValue(type)),
                        index});
    }
}

const LayerSymbol* KeyTable::findLayer(std::string_view name) const {
    if (const auto found = m_layers.find(name); found != m_layers.end()) {
        return &found->second;
    }
    return m_outer != nullptr ? m_outer->findLayer(name) : nullptr;
}

std::vector<std::string> KeyTable::layerNames() const {
    std::vector<std::string> all =
        m_outer != nullptr ? m_outer->layerNames() : std::vector<std::string>();
    for (const auto& [name, layer] : m_layers) {
        all.push_back(name);
    }
    return all;
}

} // namespace sandtable
