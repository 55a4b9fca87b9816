#pragma once

#include "api/hosted/Customs.h"

namespace sandtable {

/// What a game wants changed of an actor, checked before anything is.
class Overrides {
public:
    /// It throws a Refusal.
    Overrides(Stage& stage, const Customs& customs, MakeUp makeUp,
              std::span<const st_override> given);

    /// The one that was given, unless a component differs.
    const MakeUp& makeUp() const { return m_makeUp; }
    /// For an actor that is alive already.
    void replaceComponents(ActorIndex actor) const;
    void setValues(ActorIndex actor) const;

private:
    void takeKey(const std::string& name, const st_value& value);
    void takeBuiltIn(const TypeDescriptor& type, const std::string& field, const st_value& value);
    void takeDeclared(const std::string& component, const std::string& field,
                      const st_value& value);
    Value valueFor(const FieldDescriptor& field, const std::string& name,
                   const st_value& value) const;
    Id referenceTo(const std::string& kind, const std::string& name) const;

    Stage& m_stage;
    const Customs& m_customs;
    MakeUp m_makeUp;
    ActorDefinition m_changed;
    std::set<Id> m_components;
    std::set<std::string> m_listsBegun;
    /// They take values into the run, and so wait until nothing can be refused.
    std::vector<std::function<void(ActorIndex)>> m_settings;
};

} // namespace sandtable
