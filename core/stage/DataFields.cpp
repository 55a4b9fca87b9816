#include "stage/DataFields.h"

#include "brain/Declarations.h"

namespace sandtable {

Operand operandOfStored(const Value& value, const std::map<Id, ActorIndex>& placed, Texts& texts) {
    const Id* actor = std::get_if<Id>(&value);
    return actor != nullptr && placed.contains(*actor) ? operandFor(placed.at(*actor))
                                                       : texts.operandOf(value);
}

Operand afterOrder(const FieldOrder& order, const Operand& before, FieldType type) {
    return settled(order.adds ? before + order.value : order.value, type);
}

DataFields::DataFields(const BrainLibrary& library, const std::map<Id, ActorIndex>& placed,
                       Texts& texts)
    : m_library(library), m_placed(placed), m_texts(texts),
      m_values(library.componentFields.size()) {
    for (const Record& field : library.componentFields) {
        if (library.isDataField(field)) {
            m_fieldsByComponent.emplace(field.fields.get<Id>("component"), m_types.size());
        }
        m_types.push_back(declaredType(field.fields, library.enums).value_or(ValueType()).element);
    }
}

void DataFields::fit(ActorIndex actor, const ActorDefinition& makeUp, const Id& type) {
    const DeclaredComponent* component = makeUp.component(type);
    for (auto [entry, end] = m_fieldsByComponent.equal_range(type); entry != end; ++entry) {
        const std::size_t field = entry->second;
        if (component == nullptr) {
            m_values[field].remove(actor);
        } else {
            const Value& initial = component->values.at(m_library.componentFields[field].name);
            m_values[field].add(actor, operandOfStored(initial, m_placed, m_texts));
        }
    }
}

void DataFields::remove(ActorIndex actor) {
    for (ActorStore<Operand>& values : m_values) {
        values.remove(actor);
    }
}

void DataFields::clear() {
    std::ranges::for_each(m_values, &ActorStore<Operand>::clear);
}

std::optional<Operand> DataFields::value(ActorIndex actor, std::size_t field) const {
    const Operand* held = m_values[field].find(actor);
    return held != nullptr ? std::optional(*held) : std::nullopt;
}

bool DataFields::set(const FieldOrder& order) {
    Operand* held = m_values[order.field].find(order.target);
    if (held != nullptr) {
        *held = afterOrder(order, *held, m_types[order.field]);
    }
    return held != nullptr;
}

void DataFields::archive(StateArchive& archive) {
    for (std::size_t field = 0; field < m_values.size(); ++field) {
        const Record& declared = m_library.componentFields[field];
        archive.within(
            {declared.name, declared.id.text(), static_cast<std::uint32_t>(m_types[field])},
            m_values[field]);
    }
}

} // namespace sandtable
