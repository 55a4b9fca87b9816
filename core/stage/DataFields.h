#pragma once

#include "agents/Definitions.h"
#include "agents/Orders.h"
#include "brain/blackboard/Texts.h"

namespace sandtable {

/// A stored value as brains hold it. An actor's id is looked up among `placed`.
Operand operandOfStored(const Value& value, const std::map<Id, ActorIndex>& placed, Texts& texts);

/// What `order` leaves in a field of this type that holds `before`.
Operand afterOrder(const FieldOrder& order, const Operand& before, FieldType type);

/// The values of the project's data components. Each field has a store of its own.
class DataFields {
public:
    /// All must outlive this.
    DataFields(const BrainLibrary& library, const std::map<Id, ActorIndex>& placed, Texts& texts);

    /// Gives the actor that component at its starting values, or takes it away.
    void fit(ActorIndex actor, const ActorDefinition& makeUp, const Id& type);
    void remove(ActorIndex actor);
    void clear();

    /// By its place among the library's component fields. Nothing if the actor lacks it.
    std::optional<Operand> value(ActorIndex actor, std::size_t field) const;
    /// False if the actor lacks it.
    bool set(const FieldOrder& order);

    void archive(StateArchive& archive);

private:
    const BrainLibrary& m_library;
    const std::map<Id, ActorIndex>& m_placed;
    Texts& m_texts;
    std::vector<FieldType> m_types;
    std::multimap<Id, std::size_t> m_fieldsByComponent;
    std::vector<ActorStore<Operand>> m_values;
};

} // namespace sandtable
