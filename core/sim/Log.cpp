#include "sim/Log.h"

#include "base/Limits.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

std::string loggedText(const Note& note, const std::optional<Value>& value,
                       std::span<const ActorDefinition> actors) {
    std::string text = note.graph->origin(note.node).node->fields.get<std::string>("message");
    if (value) {
        text += text.empty() ? "" : " ";
        text += displayText({}, note.valueType == FieldType::Actor ? withActorsNamed(*value, actors)
                                                                   : *value);
    }
    return text;
}

} // namespace

Value withActorsNamed(Value value, std::span<const ActorDefinition> actors) {
    if (auto* list = std::get_if<ValueList>(&value)) {
        for (Value& item : list->items) {
            item = withActorsNamed(item, actors);
        }
    }
    const auto* index = std::get_if<std::int32_t>(&value);
    return index != nullptr && *index < std::ssize(actors) ? actors[*index].name : value;
}

std::vector<LogLine> readLog(const Brains& brains, std::span<const ActorDefinition> actors,
                             std::int64_t tick) {
    std::vector<LogLine> lines;
    brains.forEachNote([&](const Note& note, const std::optional<Value>& value) {
        LogLine line{.tick = tick, .actor = actors[note.actor].name};
        if (note.kind == Note::Kind::Logged) {
            line.text = loggedText(note, value, actors);
        } else if (note.kind == Note::Kind::TransitionLoop) {
            line.code = "machine.loop";
            line.text = fmt::format(
                R"(The machine was still going from "{}" to "{}" after {} transitions in one tick.)",
                note.graph->origin(note.node).node->name,
                note.graph->origin(note.otherNode).node->name, limits::transitionsPerTick);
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

} // namespace sandtable
