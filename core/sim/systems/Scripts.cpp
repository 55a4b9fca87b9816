#include "sim/systems/Scripts.h"

#include "base/Text.h"
#include "brain/Declarations.h"
#include "brain/DeclaredComponents.h"
#include "sim/plugins/ScriptApi.h"
#include "stage/CValues.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

std::string whyNoPlugin(const Bundle& bundle) {
    std::string cause = "no plugin that has it is loaded";
    for (const Value& plugin : bundle.settings.get<ValueList>("plugins").items) {
        cause += fmt::format(". Check that {} is built, and allowed to load",
                             std::get<std::string>(plugin));
    }
    return cause;
}

} // namespace

Scripts::Instance::Instance(std::size_t kindIndex, const st_script_type& type)
    : kind(kindIndex), code(type), object(type.create(type.data)) {}

Scripts::Instance::~Instance() {
    if (object != nullptr) {
        code.destroy(code.data, object);
    }
}

void Scripts::Instance::archive(StateArchive& archive) {
    ARCHIVE_FIELDS(archive, isEnabled, isActive, hasFailed);
    for (std::size_t property = 0; property < code.property_count; ++property) {
        st_value value = code.get(code.data, object, property);
        value.type = code.properties[property].initial.type;
        const std::string_view name = code.properties[property].name;
        const StateArchive::Within inside(archive, {name, name});
        std::string text = value.type == ST_STRING && value.text != nullptr ? value.text : "";
        // Only what the type calls for: a plugin in C may leave the rest unset.
        if (value.type == ST_STRING) {
            archive.text("text", text);
            value.text = text.c_str();
        } else if (value.type == ST_VECTOR) {
            ARCHIVE_FIELDS(archive, value.vector.x, value.vector.y, value.vector.z);
        } else if (value.type == ST_ACTOR) {
            ARCHIVE_FIELDS(archive, value.actor);
        } else {
            ARCHIVE_FIELDS(archive, value.number);
        }
        if (archive.isRestoring()) {
            code.set(code.data, object, property, &value);
        }
    }
}

Scripts::Scripts(World& world, const BrainLibrary& library, const Plugins& plugins)
    : m_world(world), m_library(library) {
    for (const Record& type : library.componentTypes) {
        Kind& kind = m_kinds.emplace_back();
        kind.code = isScript(type) ? findScript(plugins, type.name) : nullptr;
        for (std::size_t index = 0; kind.code != nullptr && index < kind.code->subscription_count;
             ++index) {
            kind.subscriptions.insert(
                std::ranges::find(library.events, kind.code->subscriptions[index], &Record::name) -
                library.events.begin());
        }
    }
}

void Scripts::takeWarningsFrom(const Scripts& old) {
    for (std::size_t kind = 0; kind < m_kinds.size(); ++kind) {
        const auto was = indexOfId(old.m_library.componentTypes, m_library.componentTypes[kind].id);
        m_kinds[kind].wasMissed = was && old.m_kinds[*was].wasMissed;
    }
}

void Scripts::fit(ActorIndex actor, const ActorDefinition& makeUp, const Id& type) {
    const std::optional<std::size_t> kind = indexOfId(m_library.componentTypes, type);
    if (!kind || !isScript(m_library.componentTypes[*kind])) {
        return;
    }
    if (Instance* old = find(actor, *kind)) {
        setActive(actor, *old, false);
        std::erase_if(m_instances[actor], [&](const auto& one) { return one.get() == old; });
        if (m_instances[actor].empty()) {
            m_instances.remove(actor);
        }
    }
    const DeclaredComponent* component = makeUp.component(type);
    if (component == nullptr) {
        return;
    }
    const st_script_type* code = m_kinds[*kind].code;
    auto instance = code != nullptr ? std::make_unique<Instance>(*kind, *code) : nullptr;
    if (!instance || instance->object == nullptr) {
        if (!std::exchange(m_kinds[*kind].wasMissed, true)) {
            m_world.note({actor, instance ? "script.failed" : "script.unbound",
                          fmt::format(R"(The script "{}" does nothing, because {}.)",
                                      m_library.componentTypes[*kind].name,
                                      instance ? "it could not be created"
                                               : whyNoPlugin(m_world.bundle()))});
        }
        return;
    }
    instance->isEnabled = std::get<bool>(component->values.find(enabledField)->second);
    Instances& own = m_instances.has(actor) ? m_instances[actor] : m_instances.add(actor, {});
    own.insert(std::ranges::upper_bound(own, *kind, {}, &Instance::kind), std::move(instance));
    m_isSettled = false;
    for (std::size_t field = 0; field < m_library.componentFields.size(); ++field) {
        if (const Record& declared = m_library.componentFields[field];
            declared.fields.get<Id>("component") == type) {
            setProperty({actor, field,
                         operandOfStored(component->values.at(declared.name),
                                         m_world.roster().placed(), m_world.brains().texts())});
        }
    }
}

void Scripts::remove(ActorIndex actor) {
    if (!m_instances.has(actor)) {
        return;
    }
    for (std::size_t index = m_instances[actor].size(); index-- > 0;) {
        setActive(actor, *m_instances[actor][index], false);
    }
    m_instances[actor].clear();
    m_instances.remove(actor);
}

void Scripts::clear() {
    m_instances.clear();
}

void Scripts::setEnabled(ActorIndex actor, const Id& type, bool isEnabled) {
    const std::optional<std::size_t> kind = indexOfId(m_library.componentTypes, type);
    if (Instance* instance = kind ? find(actor, *kind) : nullptr) {
        instance->isEnabled = isEnabled;
        m_isSettled = false;
    }
}

template <class Visit>
void Scripts::forEachOf(const std::vector<ActorIndex>& actors, const Visit& visit) {
    for (const ActorIndex actor : actors) {
        // Looked up each time: a script that spawns moves the store.
        for (std::size_t index = 0; m_instances.has(actor) && index < m_instances[actor].size();
             ++index) {
            visit(actor, *m_instances[actor][index]);
        }
    }
}

std::vector<ActorIndex> Scripts::allActors() {
    m_instances.tidy();
    return {m_instances.actors().begin(), m_instances.actors().end()};
}

void Scripts::settle() {
    if (!std::exchange(m_isSettled, true)) {
        forEachOf(allActors(), [this](ActorIndex actor, Instance& instance) {
            setActive(actor, instance, instance.isEnabled);
        });
    }
}

void Scripts::run(std::int32_t moment) {
    forEachOf(allActors(), [&](ActorIndex actor, Instance& instance) {
        if (instance.isRunning()) {
            call(actor, instance, moment);
        }
    });
}

void Scripts::hear(const WorldEvent& event) {
    if (m_instances.size() == 0) {
        return;
    }
    std::vector<ActorIndex> hearers;
    if (event.audience != Outbox::Audience::Actor ||
        std::ranges::any_of(
            m_kinds, [&](const Kind& kind) { return kind.subscriptions.contains(event.type); })) {
        hearers = allActors();
    } else if (event.actor) {
        hearers = {*event.actor};
        if (event.other && event.isMutual()) {
            hearers.insert(event.other < event.actor ? hearers.begin() : hearers.end(),
                           *event.other);
        }
    }
    const Record& declared = m_library.events[event.type];
    const std::optional<ValueType> type = declaredType(declared.fields, m_library.enums);
    st_event heard{declared.name.c_str(), handleOf(event.actor), handleOf(event.other),
                   type ? toC(event.payload, type->element, &m_world.brains().texts())
                        : st_value{}};
    // A script may add to the world's texts, which moves them.
    const std::string text = heard.payload.text != nullptr ? heard.payload.text : "";
    heard.payload.text = text.c_str();
    forEachOf(hearers, [&](ActorIndex actor, Instance& instance) {
        if (instance.isRunning() && (event.reaches(actor, m_world.brains().mind(actor).team) ||
                                     m_kinds[instance.kind].subscriptions.contains(event.type))) {
            call(actor, instance, ST_EVENT, &heard);
        }
    });
}

void Scripts::draw(Sketches& sketches) const {
    for (const ActorIndex actor :
         m_instances.size() > 0 ? m_world.roster().actors() : std::span<const ActorIndex>()) {
        const Instances* own = m_instances.find(actor);
        for (std::size_t index = 0; own != nullptr && index < own->size(); ++index) {
            if (const Instance& instance = *(*own)[index]; instance.isRunning()) {
                // A failure here is passed over: being watched must not change a run.
                st_call drawing{m_world, actor, nullptr, &sketches};
                instance.code.run(instance.code.data, instance.object, ST_DRAW, &scriptApi(),
                                  &drawing, nullptr);
            }
        }
    }
}

std::optional<st_value> Scripts::property(ActorIndex actor, std::size_t field) const {
    const auto [instance, index] = propertyAt(actor, field);
    return instance != nullptr
               ? std::optional(instance->code.get(instance->code.data, instance->object, index))
               : std::nullopt;
}

bool Scripts::setProperty(const FieldOrder& order) {
    const auto [instance, index] = propertyAt(order.target, order.field);
    if (instance == nullptr) {
        return false;
    }
    const st_script_type& code = instance->code;
    const FieldType type = fieldTypeOf(code.properties[index].initial.type);
    Texts& texts = m_world.brains().texts();
    const std::optional<Operand> before =
        order.adds ? fromC(code.get(code.data, instance->object, index), {type}, &texts)
                   : std::nullopt;
    const st_value value = toC(afterOrder(order, before.value_or(Operand()), type), type, &texts);
    code.set(code.data, instance->object, index, &value);
    return true;
}

void Scripts::archive(StateArchive& archive) {
    m_instances.forEach([&](ActorIndex actor, const Instances& own) {
        const StateArchive::Within inside(archive, {.number = actor, .isActor = true});
        for (const std::unique_ptr<Instance>& instance : own) {
            archive.within({instance->code.name, instance->code.name}, *instance);
        }
    });
    m_isSettled = m_isSettled && !archive.isRestoring();
}

Scripts::Instance* Scripts::find(ActorIndex actor, std::size_t kind) const {
    const Instances* own = m_instances.find(actor);
    if (own == nullptr) {
        return nullptr;
    }
    const auto found = std::ranges::find(*own, kind, &Instance::kind);
    return found == own->end() ? nullptr : found->get();
}

std::pair<Scripts::Instance*, std::size_t> Scripts::propertyAt(ActorIndex actor,
                                                               std::size_t field) const {
    const Record& declared = m_library.componentFields[field];
    const auto kind = indexOfId(m_library.componentTypes, declared.fields.get<Id>("component"));
    Instance* instance = kind ? find(actor, *kind) : nullptr;
    const ValueType type = declaredType(declared.fields, m_library.enums).value_or(ValueType());
    for (std::size_t index = 0; instance != nullptr && index < instance->code.property_count;
         ++index) {
        if (const st_property& property = instance->code.properties[index];
            property.name == declared.name && property.initial.type == cTypeOf(type.element)) {
            return {instance, index};
        }
    }
    return {};
}

void Scripts::call(ActorIndex actor, Instance& instance, std::int32_t moment,
                   const st_event* event) {
    st_call context{m_world, actor, &m_world};
    if (const char* error = instance.code.run(instance.code.data, instance.object, moment,
                                              &scriptApi(), &context, event)) {
        instance.hasFailed = true;
        m_world.note({actor, "script.failed",
                      fmt::format(R"(The script "{}" has stopped: {})", instance.code.name,
                                  toValidUtf8(error))});
    }
}

void Scripts::setActive(ActorIndex actor, Instance& instance, bool isActive) {
    if (std::exchange(instance.isActive, isActive) != isActive && !instance.hasFailed) {
        call(actor, instance, isActive ? ST_ENABLE : ST_DISABLE);
    }
}

} // namespace sandtable
