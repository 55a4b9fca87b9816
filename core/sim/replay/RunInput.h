#pragma once

#include "base/Descriptor.h"
#include "base/Json.h"

namespace sandtable {

class Roster;
class World;
struct Bundle;
struct PlayerInput;

/// Something that a designer did to a run, between two ticks. Actors go by their ids, so that it
/// still means the same after the level has been edited.
struct RunInput {
    enum class Kind : std::uint8_t { Key, TakeOver, Noise, Spawn, Move, SetKey, Edit };

    Kind kind = Kind::Key;
    std::int64_t tick = 0; ///< How many ticks had run.
    std::string name;      ///< Of the control's key or the blackboard's, or the archetype's id.
    Id actor;              ///< For a key, the one under the pointer.
    Vec3 place{};
    Value value = true; ///< Whether the key went down, the noise's range, or what to set.
    std::vector<Id> units;
    std::shared_ptr<const Bundle> bundle; ///< Of an edit.

    static RunInput of(const PlayerInput& input, const Roster& roster);
    bool operator==(const RunInput&) const = default;
};

/// It does nothing where what it names is not there. An edit replaces the world.
void apply(const RunInput& input, std::unique_ptr<World>& world);

/// Such as "Noise at (3, 4)".
std::string describe(const RunInput& input, const World& world);

/// An edit is written without its bundle.
Json writeInputs(const std::vector<RunInput>& inputs);
/// Fails unless they are in order of tick.
std::vector<RunInput> readInputs(const Json& list);

} // namespace sandtable
