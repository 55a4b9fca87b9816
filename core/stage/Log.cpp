#include "stage/Log.h"

#include "base/Limits.h"
#include "brain/Declarations.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

std::string loggedText(const Note& note, const std::optional<Value>& value,
                       const ActorNames& names) {
    std::string text = note.graph->origin(note.node).node->fields.get<std::string>("message");
    if (value) {
        text += text.empty() ? "" : " ";
        text += displayText({}, note.valueType == FieldType::Actor ? withActorsNamed(*value, names)
                                                                   : *value);
    }
    return text;
}

} // namespace

std::string eventText(const Stage& stage, const WorldEvent& event) {
    using enum BuiltInEvent;
    const std::string& name = stage.bundle().ai.events[event.type].name;
    const char* nobody = event.is(Heard) ? "a noise" : "the level";
    const std::string other = event.other ? stage.roster().nameOf(*event.other) : nobody;
    if (event.is(ContactBegan)) {
        return fmt::format("{} with {}, at {:.1f} m/s", name, other, event.payload.x);
    }
    if (event.is(ContactEnded)) {
        return fmt::format("{} with {}", name, other);
    }
    if (event.is(Spawned) || event.is(Destroyed)) {
        return event.other && event.other != event.actor ? fmt::format("{} by {}", name, other)
                                                         : name;
    }
    if (event.is(PickedUp)) {
        return fmt::format("{} {}", name, other);
    }
    if (event.type >= static_cast<std::uint32_t>(Seen) &&
        event.type <= static_cast<std::uint32_t>(Used)) {
        return fmt::format("{}{}{} at ({}, {})", name,
                           event.is(Told) || event.is(Used) ? " by " : ": ", other,
                           roundTo(event.payload.x, 10), roundTo(event.payload.z, 10));
    }
    std::optional<Value> payload = payloadOf(stage, event);
    if (event.is(Damaged)) {
        payload = roundTo(event.payload.x, 100);
    }
    const bool namesSender = event.other && !event.is(TriggerEntered) && !event.is(TriggerLeft);
    return name + (payload ? ": " + displayText({}, *payload) : "") +
           (namesSender ? ", from " + other : "");
}

Value withActorsNamed(Value value, const ActorNames& names) {
    if (auto* list = std::get_if<ValueList>(&value)) {
        for (Value& item : list->items) {
            item = withActorsNamed(item, names);
        }
    }
    const auto* index = std::get_if<std::int32_t>(&value);
    return index != nullptr ? names(*index) : value;
}

std::vector<LogLine> readLog(const Brains& brains, const ActorNames& names, std::int64_t tick) {
    std::vector<LogLine> lines;
    brains.forEachNote([&](const Note& note, const std::optional<Value>& value) {
        LogLine line{.tick = tick, .actor = names(note.actor), .author = note.actor};
        if (note.kind == Note::Kind::Logged) {
            line.text = loggedText(note, value, names);
        } else if (note.kind == Note::Kind::TransitionLoop) {
            line.code = "machine.loop";
            line.text = fmt::format(
                R"(The machine was still going from "{}" to "{}" after {} transitions in one tick.)",
                note.graph->origin(note.node).node->name,
                note.graph->origin(note.otherNode).node->name, limits::transitionsPerTick);
        } else if (note.kind == Note::Kind::LegsTaken || note.kind == Note::Kind::AimTaken) {
            line.code = "node.channel_clash";
            line.text = fmt::format(R"("{}" has to wait for the {}, which "{}" is using.)",
                                    note.graph->origin(note.node).node->name,
                                    note.kind == Note::Kind::LegsTaken ? "legs" : "aim",
                                    note.graph->origin(note.otherNode).node->name);
        } else if (note.kind == Note::Kind::InboxFull) {
            line.code = "limit.queued_events";
            line.text =
                fmt::format("Events are being dropped, because the limit of {} are waiting.",
                            limits::queuedEvents);
        } else {
            return;
        }
        if (note.graph != nullptr) {
            line.graph = note.graph->origin(note.node).graph->id;
            line.node = note.graph->origin(note.node).node->id;
        }
        lines.push_back(std::move(line));
    });
    return lines;
}

std::vector<LogLine> readLog(const Stage& stage) {
    std::vector<LogLine> lines = readLog(stage.agents().brains(), namesIn(stage), stage.tick() - 1);
    for (const auto& [actor, code, text] : stage.notices()) {
        lines.push_back({.tick = stage.tick() - 1,
                         .actor = actor ? stage.roster().nameOf(*actor) : stage.level().name,
                         .text = text,
                         .code = code,
                         .author = actor});
    }
    return lines;
}

std::optional<Value> payloadOf(const Stage& stage, const WorldEvent& event) {
    const AiDefinition& ai = stage.bundle().ai;
    const std::optional<ValueType> type = declaredType(ai.events[event.type].fields, ai.enums);
    if (!type) {
        return std::nullopt;
    }
    const Value value = stage.agents().brains().texts().valueOf(event.payload, type->element);
    return type->element == FieldType::Actor ? withActorsNamed(value, namesIn(stage)) : value;
}

std::vector<LogLine> readEvents(const Stage& stage) {
    std::vector<LogLine> lines;
    for (const WorldEvent& event : stage.events()) {
        std::string whose = event.audience == Outbox::Audience::Team ? "Team" : "Everyone";
        lines.push_back({.tick = stage.tick() - 1,
                         .actor = event.actor ? stage.roster().nameOf(*event.actor) : whose,
                         .text = eventText(stage, event)});
    }
    return lines;
}

} // namespace sandtable
