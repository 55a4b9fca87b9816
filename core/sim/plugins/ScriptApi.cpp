#include "sim/plugins/ScriptApi.h"

#include "base/Text.h"
#include "brain/Declarations.h"
#include "bundle/Descriptors.h"
#include "stage/CValues.h"

namespace sandtable {
namespace {

std::optional<ActorIndex> livingActor(const st_call* call, st_actor handle) {
    const std::optional<ActorIndex> actor = actorOf(handle);
    return actor && call->world.isAlive(*actor) ? actor : std::nullopt;
}

/// One that is alive, for a script that is not drawing.
std::optional<ActorIndex> changeableActor(const st_call* call, st_actor handle) {
    return call->changeable != nullptr ? livingActor(call, handle) : std::nullopt;
}

bool areFinite(std::initializer_list<st_vector> vectors) {
    return std::ranges::all_of(vectors, [](const st_vector& vector) {
        return std::isfinite(vector.x) && std::isfinite(vector.y) && std::isfinite(vector.z);
    });
}

Vec3 pointFrom(const st_vector& point) {
    return glm::clamp(fromC(point), -maxCoordinate, maxCoordinate);
}

Pose poseFrom(const st_vector& position, const st_vector& forward) {
    const Vec3 level = pointFrom(forward) * Vec3(1, 0, 1);
    return {pointFrom(position), glm::length(level) > 1e-9 ? glm::normalize(level) : Vec3(1, 0, 0)};
}

std::string_view nameFrom(const char* name) {
    return name != nullptr ? name : "";
}

template <class Items>
const typename Items::value_type* findCalled(const Items& items, const char* name) {
    const auto found = std::ranges::find(items, nameFrom(name), &Items::value_type::name);
    return found == items.end() ? nullptr : &*found;
}

Id componentCalled(const st_call* call, const char* name) {
    if (const Record* declared = findCalled(call->world.bundle().ai.componentTypes, name)) {
        return declared->id;
    }
    const auto found = std::ranges::find(componentTypes(), nameFrom(name), &TypeDescriptor::label);
    return found == componentTypes().end() ? Id() : Id((*found)->id);
}

struct FoundField {
    std::size_t index;
    ValueType type;
};

std::optional<FoundField> fieldCalled(const st_call* call, const char* component,
                                      const char* name) {
    const AiDefinition& ai = call->world.bundle().ai;
    const Id owner = componentCalled(call, component);
    for (std::size_t index = 0; index < ai.componentFields.size(); ++index) {
        if (const Record& field = ai.componentFields[index];
            field.name == nameFrom(name) && field.fields.get<Id>("component") == owner) {
            return FoundField{index, declaredType(field.fields, ai.enums).value_or(ValueType())};
        }
    }
    return std::nullopt;
}

/// Its string is the call's own, since the world's may move.
bool give(st_call* call, st_value given, st_value* value) {
    if (value == nullptr) {
        return false;
    }
    if (given.type == ST_STRING) {
        given.text = (call->text = nameFrom(given.text)).c_str();
    }
    *value = given;
    return true;
}

template <Vec3 Pose::* Part>
st_vector partOfPose(st_call* call, st_actor handle) {
    const auto actor = livingActor(call, handle);
    return actor ? toC(call->world.pose(*actor).*Part) : st_vector{};
}

template <double (World::*Read)(ActorIndex) const>
double numberOfActor(st_call* call, st_actor handle) {
    const auto actor = livingActor(call, handle);
    return actor ? (call->world.*Read)(*actor) : 0.0;
}

bool getKey(st_call* call, st_actor handle, const char* key, st_value* value) {
    const Brains& brains = call->world.agents().brains();
    const auto actor = livingActor(call, handle);
    const auto held = actor ? brains.keyOperand(*actor, nameFrom(key)) : std::nullopt;
    return held && give(call, toC(held->second, held->first.element, &brains.texts()), value);
}

bool setKey(st_call* call, st_actor handle, const char* key, const st_value* value) {
    const auto actor = changeableActor(call, handle);
    if (!actor || value == nullptr) {
        return false;
    }
    Brains& brains = call->changeable->brains();
    const auto held = brains.keyOperand(*actor, nameFrom(key));
    const auto operand = held ? fromC(*value, held->first, &brains.texts()) : std::nullopt;
    return operand && brains.setKeyOperand(*actor, nameFrom(key), *operand);
}

bool getField(st_call* call, st_actor handle, const char* component, const char* name,
              st_value* value) {
    const auto actor = livingActor(call, handle);
    const auto field = fieldCalled(call, component, name);
    if (!actor || !field) {
        return false;
    }
    if (const auto held = call->world.fieldValue(*actor, field->index)) {
        return give(call, toC(*held, field->type.element, &call->world.agents().brains().texts()),
                    value);
    }
    const auto property = call->world.scripts().property(*actor, field->index);
    return property && give(call, *property, value);
}

bool setField(st_call* call, st_actor handle, const char* component, const char* name,
              const st_value* value) {
    const auto actor = changeableActor(call, handle);
    const auto field = fieldCalled(call, component, name);
    if (!actor || !field || value == nullptr) {
        return false;
    }
    const auto operand = fromC(*value, field->type, &call->changeable->brains().texts());
    return operand && call->changeable->setField({*actor, field->index, *operand});
}

bool castRay(st_call* call, st_vector from, st_vector to, double radius, st_hit* hit) {
    const std::optional<RayHit> found =
        areFinite({from, to, {radius}})
            ? call->world.castRay(
                  {pointFrom(from), pointFrom(to), std::clamp(radius, 0.0, 50.0), call->self})
            : std::nullopt;
    if (found && hit != nullptr) {
        *hit = {handleOf(found->actor), toC(found->position), toC(found->normal)};
    }
    return found.has_value();
}

template <std::int64_t Ticks>
void pushActor(st_call* call, st_actor handle, st_vector push, const st_vector* point) {
    const auto actor = changeableActor(call, handle);
    if (actor && areFinite({push, point != nullptr ? *point : push})) {
        call->changeable->push({*actor, glm::clamp(fromC(push), -1e9, 1e9), Ticks},
                               point != nullptr ? std::optional(pointFrom(*point)) : std::nullopt);
    }
}

st_actor spawnActor(st_call* call, const char* name, st_vector position, st_vector forward,
                    st_vector velocity) {
    const ActorDefinition* archetype = findCalled(call->world.bundle().archetypes, name);
    if (call->changeable == nullptr || archetype == nullptr ||
        !areFinite({position, forward, velocity})) {
        return 0;
    }
    const Pose pose = poseFrom(position, forward);
    return handleOf(call->changeable->spawn(
        {&archetype->id, pose.position, pose.forward, glm::clamp(fromC(velocity), -1000.0, 1000.0)},
        call->self));
}

bool sendEvent(st_call* call, const char* name, st_actor to, const st_value* payload) {
    const AiDefinition& ai = call->world.bundle().ai;
    const Record* event = findCalled(ai.events, name);
    if (call->changeable == nullptr || event == nullptr ||
        findById(builtInEvents(), event->id) != nullptr || (to != 0 && !livingActor(call, to))) {
        return false;
    }
    std::optional<Operand> operand = Operand();
    if (const auto type = declaredType(event->fields, ai.enums)) {
        operand = payload != nullptr ? fromC(*payload, *type, &call->changeable->brains().texts())
                                     : std::nullopt;
    }
    if (operand) {
        call->changeable->raise(
            {.type = static_cast<std::uint32_t>(event - ai.events.data()),
             .actor = actorOf(to),
             .other = call->self,
             .payload = *operand,
             .audience = to != 0 ? Outbox::Audience::Actor : Outbox::Audience::Everyone});
    }
    return operand.has_value();
}

bool changeComponent(st_call* call, st_actor handle, ComponentOrder::Kind kind, const char* name,
                     const char* archetypeName) {
    const auto actor = changeableActor(call, handle);
    const Id component = componentCalled(call, name);
    const ActorDefinition* archetype = findCalled(call->world.bundle().archetypes, archetypeName);
    if (!actor || component.empty() || (archetypeName != nullptr && archetype == nullptr)) {
        return false;
    }
    call->changeable->changeComponent(
        {*actor, kind, &component, archetype != nullptr ? &archetype->id : nullptr});
    return true;
}

void addSketch(st_call* call, Sketch sketch) {
    constexpr std::size_t mostSketches = 20'000;
    if (call->sketches != nullptr && call->sketches->size() < mostSketches &&
        areFinite({toC(sketch.from), toC(sketch.to), {sketch.radius}})) {
        call->sketches->push_back(std::move(sketch));
    }
}

void addReaders(st_world& api) {
    api.self = [](st_call* call) { return handleOf(call->self); };
    api.tick = [](st_call* call) { return call->world.tick(); };
    api.step_seconds = [](st_call* call) { return 1.0 / call->world.tickRate(); };
    api.is_alive = [](st_call* call, st_actor actor) {
        return livingActor(call, actor).has_value();
    };
    api.find_actor = [](st_call* call, const char* name) -> st_actor {
        const ActorDefinition* found = findCalled(call->world.level().actors, name);
        return found != nullptr ? handleOf(call->world.roster().placed().at(found->id)) : 0;
    };
    api.name = [](st_call* call, st_actor handle) {
        const auto actor = actorOf(handle);
        return (call->text = actor ? call->world.roster().nameOf(*actor) : "").c_str();
    };
    api.position = partOfPose<&Pose::position>;
    api.forward = partOfPose<&Pose::forward>;
    api.velocity = [](st_call* call, st_actor handle) {
        const auto actor = livingActor(call, handle);
        return actor ? toC(call->world.velocity(*actor)) : st_vector{};
    };
    api.health = numberOfActor<&World::health>;
    api.mass = numberOfActor<&World::mass>;
    api.get_key = getKey;
    api.get_field = getField;
    api.cast_ray = castRay;
    api.overlaps = [](st_call* call, st_actor first, st_actor second) {
        const auto one = livingActor(call, first);
        const auto other = livingActor(call, second);
        return one && other && call->world.overlaps(*one, *other);
    };
}

void addMovers(st_world& api) {
    api.teleport = [](st_call* call, st_actor handle, st_vector position, st_vector forward) {
        const auto actor = changeableActor(call, handle);
        if (actor && areFinite({position, forward})) {
            call->changeable->teleport(*actor, poseFrom(position, forward));
        }
    };
    api.move_to = [](st_call* call, st_actor handle, st_vector goal, double speed) {
        const auto actor = changeableActor(call, handle);
        if (actor && areFinite({goal, {speed}})) {
            call->changeable->requestMove(*actor,
                                          {pointFrom(goal), std::clamp(speed, 0.01, 100.0)});
        }
    };
    api.add_impulse = pushActor<0>;
    api.add_force = pushActor<1>;
    api.set_parent = [](st_call* call, st_actor child, st_actor parent) {
        if (const auto actor = changeableActor(call, child)) {
            call->changeable->setParent(*actor, actorOf(parent));
        }
    };
}

void addChangers(st_world& api) {
    using enum ComponentOrder::Kind;
    api.random = [](st_call* call) {
        return changeableActor(call, handleOf(call->self))
                   ? call->changeable->brains().random(call->self).nextFraction()
                   : 0.0;
    };
    api.set_key = setKey;
    api.set_field = setField;
    api.damage = [](st_call* call, st_actor handle, double amount) {
        if (const auto actor = changeableActor(call, handle); actor && std::isfinite(amount)) {
            call->changeable->damage({*actor, amount}, call->self);
        }
    };
    api.spawn = spawnActor;
    api.send_event = sendEvent;
    api.log = [](st_call* call, const char* text) {
        if (call->changeable != nullptr) {
            call->changeable->note({call->self, {}, toValidUtf8(nameFrom(text))});
        }
    };
    api.destroy = [](st_call* call, st_actor handle) {
        if (const auto actor = changeableActor(call, handle)) {
            call->changeable->destroy(*actor, call->self);
        }
    };
    api.enable_script = [](st_call* call, st_actor actor, const char* script, bool isEnabled) {
        return changeComponent(call, actor, isEnabled ? Enable : Disable, script, nullptr);
    };
    api.add_component = [](st_call* call, st_actor actor, const char* name, const char* archetype) {
        return changeComponent(call, actor, Add, name, archetype);
    };
    api.remove_component = [](st_call* call, st_actor actor, const char* name) {
        return changeComponent(call, actor, Remove, name, nullptr);
    };
}

void addDrawers(st_world& api) {
    api.draw_line = [](st_call* call, st_vector from, st_vector to, std::uint32_t colour) {
        addSketch(call, {Sketch::Kind::Line, pointFrom(from), pointFrom(to), 0.0, colour});
    };
    api.draw_circle = [](st_call* call, st_vector centre, double radius, std::uint32_t colour) {
        addSketch(call, {Sketch::Kind::Circle,
                         pointFrom(centre),
                         {},
                         std::clamp(radius, 0.0, maxCoordinate),
                         colour});
    };
    api.draw_text = [](st_call* call, st_vector position, const char* text) {
        addSketch(call, {.kind = Sketch::Kind::Text,
                         .from = pointFrom(position),
                         .text = toValidUtf8(nameFrom(text).substr(0, 200))});
    };
}

} // namespace

const st_world& scriptApi() {
    static const st_world api = [] {
        st_world table{};
        for (const auto add : {addReaders, addMovers, addChangers, addDrawers}) {
            add(table);
        }
        return table;
    }();
    return api;
}

} // namespace sandtable
