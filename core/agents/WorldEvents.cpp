#include "agents/WorldEvents.h"

#include "brain/Declarations.h"

#include <array>

namespace sandtable {
namespace {

struct EventDeclaration {
    const char* id;
    const char* name;
    const char* payload;
    std::string_view meaning;
};

constexpr std::array<EventDeclaration, 18> eventDeclarations{
    {{"level_loaded", "Level loaded", "none", "To everyone, once the placed actors exist."},
     {"started", "Started", "none",
      "To everyone on the first tick, once the scripts are enabled and the first spawners have "
      "run."},
     {"spawned", "Spawned", "actor",
      "To a new actor and to whoever spawned it. It carries the new actor."},
     {"destroyed", "Destroyed", "actor",
      "To whoever destroyed an actor. It carries the actor that is gone."},
     {"contact_began", "Contact began", "float",
      "To both of two bodies that touch. The level is nobody. It carries the speed at which they "
      "met, in m/s."},
     {"contact_ended", "Contact ended", "none", "To both, when they part or one is destroyed."},
     {"trigger_entered", "Trigger entered", "string",
      "To whoever entered, and to the trigger's receiver or owner. It carries the trigger's name."},
     {"trigger_left", "Trigger left", "string",
      "The same, on leaving or on being destroyed inside."},
     {"damaged", "Damaged", "float",
      "To an actor that lost health, from whoever did it. It carries how much."},
     {"picked_up", "Picked up", "none",
      "To whoever took a pickup, and to the pickup, each from the other."},
     {"link_entered", "Link entered", "string",
      "To an actor that sets out on a jump, a ladder or a teleport. It carries the link's name."},
     {"link_left", "Link left", "string", "The same, when it has come to the far end."},
     {"seen", "Seen", "vector",
      "To an actor that has noticed an enemy in sight, from that enemy. It carries where."},
     {"lost", "Lost", "vector",
      "Once for each Seen, when the enemy is out of sight or gone. It carries where it last was."},
     {"heard", "Heard", "vector",
      "To an actor that hears a noise, from whoever made it. It carries where."},
     {"touched", "Touched", "vector",
      "To an actor that comes to feel an enemy, from that enemy. It carries where."},
     {"told", "Told", "vector",
      "To an actor that a team-mate tells of an enemy, from that mate. It carries the enemy's "
      "place."},
     {"used", "Used", "vector",
      "To an object whose slot has been used, from the user. It carries where that stands."}}};

} // namespace

const std::vector<Record>& builtInEvents() {
    static const std::vector<Record> events = [] {
        std::vector<Record> records;
        for (const EventDeclaration& event : eventDeclarations) {
            records.push_back({Id(event.id), event.name, Fields(eventDescriptor())});
            records.back().fields["type"] = event.payload;
        }
        return records;
    }();
    return events;
}

std::string_view meaningOf(BuiltInEvent event) {
    return eventDeclarations.at(static_cast<std::size_t>(event)).meaning;
}

} // namespace sandtable
