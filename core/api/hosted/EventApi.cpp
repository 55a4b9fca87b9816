#include "api/hosted/Run.h"
#include "brain/Declarations.h"

namespace sandtable {
namespace {

WorldEvent eventFrom(Run& run, const st_event& given, const char* team) {
    const Customs customs = run.customs();
    const AiDefinition& ai = run.stage().bundle().ai;
    const std::size_t type = placeNamed(ai.events, requiredText(given.name, "name"), "event");
    WorldEvent event{.type = static_cast<std::uint32_t>(type),
                     .other = customs.takeActorOrNobody(given.other),
                     .audience = Outbox::Audience::Everyone,
                     .isFromBrain = true};
    if (given.actor != 0 && team != nullptr) {
        throw Refusal(ST_ERROR_ARGUMENT,
                      "An event goes to an actor or to a team, and not to both.");
    }
    if (given.actor != 0) {
        event.actor = customs.takeActor(given.actor);
        event.audience = Outbox::Audience::Actor;
    } else if (team != nullptr) {
        event.team = placeNamed(ai.teams, team, "team") + 1;
        event.audience = Outbox::Audience::Team;
    }
    if (const std::optional<ValueType> payload = declaredType(ai.events[type].fields, ai.enums)) {
        event.payload = given.payload.type == ST_NONE
                            ? run.stage().brains().texts().operandOf(blankValue(*payload))
                            : customs.takeValue(given.payload, *payload, given.name);
    } else if (given.payload.type != ST_NONE) {
        throw Refusal(ST_ERROR_TYPE, '"' + ai.events[type].name + "\" carries no payload.");
    }
    return event;
}

/// At least one.
std::vector<std::size_t> passagesNamed(const Passages& passages, const std::string& name) {
    std::vector<std::string> known;
    std::vector<std::size_t> found;
    for (const Passages::Passage& passage : passages.all()) {
        if (known.emplace_back(passage.record->name) == name || passage.record->id.text() == name) {
            found.push_back(known.size() - 1);
        }
    }
    if (found.empty()) {
        refuseName("door", name, known);
    }
    return found;
}

} // namespace
} // namespace sandtable

using namespace sandtable;

st_result st_send_event(st_run run, const st_event* event, const char* team) {
    return changing(run, [&](Run& own) {
        const WorldEvent sent = eventFrom(own, required(event, "event"), team);
        own.stage().brains().post({{sent.type, operandFor(sent.other).x, sent.payload},
                                   sent.audience,
                                   sent.actor.value_or(sent.team)});
        own.stage().raise(sent);
    });
}

st_result st_poll_event(st_run run, st_event* event) {
    return changing(run, [&](Run& own) {
        st_event& given = required(event, "event");
        const WorldEvent* next = own.nextEvent();
        if (next == nullptr) {
            return ST_EMPTY;
        }
        const AiDefinition& ai = own.reporter().bundle().ai;
        const std::optional<ValueType> type = declaredType(ai.events[next->type].fields, ai.enums);
        given = {own.customs().text(ai.events[next->type].name), handleOf(next->actor),
                 handleOf(next->other),
                 type ? own.customs().value(next->payload, type->element) : st_value{}};
        return ST_OK;
    });
}

st_result st_make_noise(st_run run, const st_vector* place, double range, st_actor source) {
    return changing(run, [&](Run& own) {
        constexpr double loudest = 200.0;
        const Customs customs = own.customs();
        const Vec3 position = customs.takePoint(required(place, "place"), "place");
        const std::optional<ActorIndex> maker = customs.takeActorOrNobody(source);
        Senses& senses = own.stage().agents().senses();
        senses.makeNoise({position,
                          std::min(customs.takeLength(range, "range"), loudest),
                          Noise::Audience::Others,
                          maker ? senses.teamOf(*maker) : noTeam,
                          {BuiltInEvent::Heard, maker, position, maker, own.stage().tick()}});
    });
}

st_result st_damage(st_run run, st_actor actor, double amount, st_actor by) {
    return changing(run, [&](Run& own) {
        if (!std::isfinite(amount)) {
            throw Refusal(ST_ERROR_ARGUMENT, "`amount` is not a finite number.");
        }
        const DamageOrder order{own.customs().takeActor(actor), amount};
        const std::optional<ActorIndex> attacker = own.customs().takeActorOrNobody(by);
        own.stage().betweenTicks([&] { own.stage().damage(order, attacker); });
    });
}

st_result st_set_door(st_run run, const char* door, int32_t change) {
    return changing(run, [&](Run& own) {
        if (change < ST_DOOR_OPEN || change > ST_DOOR_ENABLE) {
            throw Refusal(ST_ERROR_ARGUMENT, "`change` is not one of ST_DOOR_….");
        }
        Passages& passages = own.stage().passages();
        for (const std::size_t index : passagesNamed(passages, requiredText(door, "door"))) {
            passages.change(index, static_cast<DoorOrder::Change>(change), {}, true);
        }
    });
}

st_result st_get_door(st_run run, const char* door, st_door_info* info) {
    return reading(run, [&](Run& own) {
        const Passages& passages = own.stage().passages();
        const auto [isOpen, isLocked, isEnabled] =
            passages.all()[passagesNamed(passages, requiredText(door, "door")).front()].present;
        sized(info, "info") = {sizeof(st_door_info), isOpen, isLocked, isEnabled};
    });
}
