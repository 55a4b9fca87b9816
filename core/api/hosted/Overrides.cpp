#include "api/hosted/Overrides.h"

#include "brain/Declarations.h"
#include "bundle/MakeUp.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

const TypeDescriptor* builtInNamed(const std::string& name) {
    const auto found = std::ranges::find(componentTypes(), name, &TypeDescriptor::label);
    return found != componentTypes().end() ? *found : findComponentType(name);
}

} // namespace

Overrides::Overrides(Stage& stage, const Customs& customs, MakeUp makeUp,
                     std::span<const st_override> given)
    : m_stage(stage), m_customs(customs), m_makeUp(std::move(makeUp)),
      m_changed(given.empty() ? ActorDefinition() : *m_makeUp) {
    for (const st_override& one : given) {
        const std::string name = requiredText(one.name, "name");
        const std::size_t dot = name.rfind('.');
        if (dot == std::string::npos) {
            takeKey(name, one.value);
        } else if (const TypeDescriptor* type = builtInNamed(name.substr(0, dot));
                   type != nullptr && std::ranges::count(stage.bundle().ai.componentTypes,
                                                         name.substr(0, dot), &Record::name) == 0) {
            takeBuiltIn(*type, name.substr(dot + 1), one.value);
        } else {
            takeDeclared(name.substr(0, dot), name.substr(dot + 1), one.value);
        }
    }
    for (const Fields& component : m_changed.components) {
        for (const FieldDescriptor& field : component.type().fields) {
            if (const auto cause = whyInvalid(field, component[field.id]);
                cause && field.isUsedIn(component)) {
                throw Refusal(ST_ERROR_ARGUMENT,
                              fmt::format("{}.{} {}.", component.type().id, field.id, *cause));
            }
        }
    }
    if (!m_components.empty()) {
        m_makeUp = std::make_shared<ActorDefinition>(m_changed);
    }
}

void Overrides::takeKey(const std::string& name, const st_value& value) {
    const KeyTable& keys = m_stage.brains().widerKeys();
    const Key* key = keys.find(name);
    if (key == nullptr || key->fact != nullptr || key->place.scope != Scope::Actor) {
        std::vector<std::string> known = keys.names();
        std::erase_if(known, [&](const std::string& one) {
            return keys.find(one)->fact != nullptr || keys.find(one)->place.scope != Scope::Actor;
        });
        refuseName("actor key", name, known);
    }
    m_customs.checkValue(value, key->type, name);
    const bool clears = key->type.isList && m_listsBegun.insert(name).second;
    m_settings.emplace_back([this, key, value, clears](ActorIndex actor) {
        using enum KeyWrite::Operation;
        std::byte* block = m_stage.brains().blockOf(actor, key->place);
        if (clears) {
            KeyWrite{key->place, Clear}.applyTo(block);
        }
        KeyWrite{key->place, key->type.isList ? Add : Set,
                 m_customs.takeValue(value, key->type, {})}
            .applyTo(block);
    });
}

void Overrides::takeBuiltIn(const TypeDescriptor& type, const std::string& field,
                            const st_value& value) {
    const std::string name = type.id + '.' + field;
    const FieldDescriptor* descriptor = type.field(field);
    if (descriptor == nullptr) {
        std::vector<std::string> known;
        std::ranges::transform(type.fields, std::back_inserter(known),
                               [&](const FieldDescriptor& one) { return type.id + '.' + one.id; });
        refuseName("field", name, known);
    }
    if (&type == &doorComponent()) {
        throw Refusal(ST_ERROR_ARGUMENT, "A Door exists only from the start of its level.");
    }
    if (m_changed.component(type) == nullptr) {
        copyComponent(m_changed, Id(type.id), {}, m_stage.bundle());
    }
    Fields component =
        m_changed.component(type) != nullptr ? *m_changed.component(type) : Fields(type);
    Value item = valueFor(*descriptor, name, value);
    if (descriptor->isList) {
        ValueList list =
            m_listsBegun.insert(name).second ? ValueList() : component.get<ValueList>(field);
        if (item != Value(Id())) {
            list.items.push_back(std::move(item));
        }
        item = std::move(list);
    }
    component[field] = std::move(item);
    putComponent(m_changed, std::move(component));
    m_components.emplace(type.id);
}

void Overrides::takeDeclared(const std::string& component, const std::string& field,
                             const st_value& value) {
    const AiDefinition& ai = m_stage.bundle().ai;
    const Id& type = ai.componentTypes[placeNamed(ai.componentTypes, component, "component")].id;
    const auto declared = std::ranges::find_if(ai.componentFields, [&](const Record& one) {
        return one.fields.get<Id>("component") == type &&
               (one.name == field || one.id.text() == field);
    });
    if (declared == ai.componentFields.end()) {
        refuseName("field", component + '.' + field, {});
    }
    const ValueType held = declaredType(declared->fields, ai.enums).value_or(ValueType());
    const std::size_t index = declared - ai.componentFields.begin();
    m_customs.checkValue(value, held, field);
    m_settings.emplace_back([this, index, held, value](ActorIndex actor) {
        m_stage.setField({actor, index, m_customs.takeValue(value, held, {})});
    });
    if (m_changed.component(type) == nullptr) {
        copyComponent(m_changed, type, {}, m_stage.bundle());
        m_components.insert(type);
    }
}

Value Overrides::valueFor(const FieldDescriptor& field, const std::string& name,
                          const st_value& value) const {
    const bool isReference = field.type == FieldType::Reference;
    if (isReference && value.type == ST_NONE) {
        return Id();
    }
    const FieldType type =
        isReference || field.type == FieldType::Colour ? FieldType::Text : field.type;
    Texts texts;
    const std::optional<Operand> operand = fromC(value, {type, false, field.choices}, &texts);
    if (!operand) {
        refuseType(name, {type, false, field.choices});
    }
    if (!isReference) {
        return texts.valueOf(*operand, type);
    }
    return texts.textOf(*operand).empty() ? Id()
                                          : referenceTo(field.refersTo, texts.textOf(*operand));
}

Id Overrides::referenceTo(const std::string& kind, const std::string& name) const {
    if (kind == "route" && m_stage.agents().findRoute(Id(name)) != nullptr) {
        return Id(name);
    }
    const Bundle& bundle = m_stage.bundle();
    const AiDefinition& ai = bundle.ai;
    const LevelDefinition& level = m_stage.level();
    std::optional<Id> found;
    const auto look = [&](std::string_view of, const auto& items) {
        if (of == kind) {
            found = items[placeNamed(items, name, kind)].id;
        }
    };
    look("graph", ai.graphs);
    look("team", ai.teams);
    look("tag", ai.tags);
    look("weapon", ai.weapons);
    look("event", ai.events);
    look("data_layer", ai.dataLayers);
    look("component_field", ai.componentFields);
    look("agent_type", bundle.agentTypes);
    look("archetype", bundle.archetypes);
    look("mesh", bundle.meshes);
    look("skeleton", bundle.animation->skeletons());
    look("clip", bundle.animation->clips());
    look("marker_type", bundle.markerTypes);
    look("physics_material", bundle.physics.materials);
    look("density", bundle.physics.densities);
    look("collision_group", bundle.physics.groups);
    look("route", level.routes);
    look("waypoint_graph", level.waypointGraphs);
    look("actor", level.actors);
    if (!found) {
        refuseName(kind, name, {});
    }
    return *found;
}

void Overrides::replaceComponents(ActorIndex actor) const {
    for (const Id& type : m_components) {
        m_stage.replaceComponent(actor, type, m_makeUp.get());
    }
}

void Overrides::setValues(ActorIndex actor) const {
    for (const auto& set : m_settings) {
        set(actor);
    }
}

} // namespace sandtable
