#include "sim/replay/RunInput.h"

#include "base/FieldsJson.h"
#include "sim/World.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

constexpr std::array<std::string_view, 7> inputKindNames{"key",  "take_over", "noise", "spawn",
                                                         "move", "set_key",   "edit"};

std::optional<ActorIndex> livingWith(const World& world, const Id& id) {
    const std::optional<ActorIndex> actor = world.roster().actorWith(id);
    return actor && world.isAlive(*actor) ? actor : std::nullopt;
}

PlayerInput playerInputOf(const RunInput& input, const World& world) {
    PlayerInput given{input.name, input.value == Value(true), input.place,
                      livingWith(world, input.actor)};
    for (const Id& id : input.units) {
        if (const std::optional<ActorIndex> unit = livingWith(world, id)) {
            given.units.push_back(*unit);
        }
    }
    return given;
}

double rangeOfNoise(const RunInput& input) {
    constexpr double loudest = 200.0;
    return std::clamp(std::get<double>(convertTo({FieldType::Float}, input.value).value_or(0.0)),
                      0.0, loudest);
}

void setKeyOf(World& world, ActorIndex actor, const RunInput& input) {
    const Id* id = std::get_if<Id>(&input.value);
    if (const std::optional<ActorIndex> other =
            id != nullptr ? livingWith(world, *id) : std::nullopt) {
        world.brains().setKeyToActor(actor, input.name, *other);
    } else {
        world.brains().setKey(actor, input.name, id != nullptr ? Id() : input.value);
    }
}

RunInput readInput(const Json& json) {
    const std::string& kind = json.at("do").asString();
    if (std::ranges::count(inputKindNames, kind) == 0) {
        json.at("do").fail(fmt::format("should be one of {}", fmt::join(inputKindNames, ", ")));
    }
    RunInput input{.kind = valueNamed<RunInput::Kind>(inputKindNames, kind),
                   .tick = json.at("tick").asInt(0),
                   .name = json.stringAt("name"),
                   .actor = Id(json.stringAt("actor"))};
    if (const Json* place = json.find("at")) {
        input.place = place->asPosition();
    }
    if (const Json* value = json.find("value")) {
        input.value =
            value->is<Json::Object>() ? value->at("id").asId() : readValue(*value, untypedField());
    }
    if (const Json* units = json.find("units")) {
        input.units = units->asList(&Json::asId);
    }
    return input;
}

Json writeInput(const RunInput& input) {
    Json json =
        Json::object({{"tick", input.tick},
                      {"do", std::string(inputKindNames[static_cast<std::size_t>(input.kind)])}});
    json.addUnlessEmpty("name", input.name);
    json.addUnlessEmpty("actor", input.actor);
    if (input.place != Vec3(0.0)) {
        json.add("at", input.place);
    }
    if (const Id* id = std::get_if<Id>(&input.value)) {
        json.add("value", Json::object({{"id", *id}}));
    } else if (input.value != Value(true)) {
        json.add("value", writeValue(input.value, untypedField()));
    }
    json.addUnlessEmpty("units", Json::arrayOf(input.units, std::identity()));
    return std::move(json).onOneLine();
}

} // namespace

RunInput RunInput::of(const PlayerInput& input, const Roster& roster) {
    RunInput recorded{.name = input.key,
                      .actor = input.target ? roster.idOf(*input.target) : Id(),
                      .place = glm::clamp(input.pointer, -maxCoordinate, maxCoordinate),
                      .value = input.isDown};
    std::ranges::transform(input.units, std::back_inserter(recorded.units),
                           [&](ActorIndex unit) { return roster.idOf(unit); });
    return recorded;
}

void apply(const RunInput& input, std::unique_ptr<World>& world) {
    using enum RunInput::Kind;
    const std::optional<ActorIndex> actor = livingWith(*world, input.actor);
    if (input.kind == Key) {
        world->give(playerInputOf(input, *world));
    } else if (input.kind == TakeOver) {
        world->takeOver(actor);
    } else if (input.kind == Noise) {
        world->agents().senses().makeNoise({.position = input.place,
                                            .range = rangeOfNoise(input),
                                            .stimulus = {.place = input.place}});
    } else if (input.kind == Spawn) {
        const Id archetype(input.name);
        world->spawn({&archetype, input.place});
    } else if (input.kind == Move && actor) {
        world->teleport(*actor, {input.place, world->pose(*actor).forward});
    } else if (input.kind == SetKey && actor) {
        setKeyOf(*world, *actor, input);
    } else if (input.kind == Edit && input.bundle) {
        world = world->edited(input.bundle);
    }
}

std::string describe(const RunInput& input, const World& world) {
    const std::optional<ActorIndex> actor = world.roster().actorWith(input.actor);
    const std::string who = actor ? world.roster().nameOf(*actor) : "nobody";
    const std::string where =
        fmt::format("({}, {})", roundTo(input.place.x, 10), roundTo(input.place.z, 10));
    const ActorDefinition* archetype = findById(world.bundle().archetypes, Id(input.name));
    switch (input.kind) {
    case RunInput::Kind::Key:
        return input.name.empty() ? "Pointer at " + where
                                  : input.name + (input.value == Value(true) ? " down" : " up");
    case RunInput::Kind::TakeOver:
        return "Took over " + who;
    case RunInput::Kind::Noise:
        return "Noise at " + where;
    case RunInput::Kind::Spawn:
        return fmt::format("Spawned {} at {}", archetype != nullptr ? archetype->name : input.name,
                           where);
    case RunInput::Kind::Move:
        return fmt::format("Moved {} to {}", who, where);
    case RunInput::Kind::SetKey:
        return fmt::format("Set {} of {} to {}", input.name, who, quotedText(input.value));
    case RunInput::Kind::Edit:
        break;
    }
    return "Edited the project";
}

Json writeInputs(const std::vector<RunInput>& inputs) {
    return Json::arrayOf(inputs, writeInput);
}

std::vector<RunInput> readInputs(const Json& list) {
    std::vector<RunInput> inputs = list.asList(readInput);
    if (const auto early = std::ranges::is_sorted_until(inputs, {}, &RunInput::tick);
        early != inputs.end()) {
        list.asArray()[early - inputs.begin()].fail(
            "is at an earlier tick than the input before it");
    }
    return inputs;
}

} // namespace sandtable
