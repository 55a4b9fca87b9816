#pragma once

#include "agents/WorldEvents.h"
#include "base/Id.h"
#include "brain/Mind.h"

#include <string_view>
#include <variant>

namespace sandtable {

// What a brain asks of the world besides moving. The host is told once all brains have thought.
// An actor that an order names may be gone by then. Ids and names point into the library.

struct DoorOrder {
    enum class Change : std::uint8_t { Open, Close, Lock, Unlock, Disable, Enable };
    /// Of the states that they lead to.
    static constexpr std::array<std::string_view, 6> names{"open",     "closed",   "locked",
                                                           "unlocked", "disabled", "enabled"};

    std::string_view door; ///< The name of doors, bridges or links.
    Change change = Change::Open;
    bool isForced = true; ///< Otherwise each must allow it to whoever gave the order.
};

/// One bullet or pellet, which the host is to trace or to let fly.
struct ShotOrder {
    std::size_t weapon = 0; ///< Among the bundle's weapons.
    Vec3 from{};
    Vec3 direction{};
};

/// A built-in event that Agents has raised. The brain that it is for has it already.
struct Happening {
    BuiltInEvent event = BuiltInEvent::Seen;
    ActorIndex actor = 0;
    std::optional<ActorIndex> other;
    Vec3 place{};
};

struct SpawnOrder {
    const Id* archetype = nullptr;
    Vec3 position{};
    Vec3 forward{1.0, 0.0, 0.0};
    Vec3 velocity{}; ///< On top of what its body starts with.
    bool isChild = false;
};

struct DespawnOrder {
    ActorIndex target = 0;
};

struct PushOrder {
    ActorIndex target = 0;
    Vec3 push{};
    /// For how long it acts as a force, in newtons. With none it is an impulse, in N·s.
    std::int64_t ticks = 0;
};

struct DamageOrder {
    ActorIndex target = 0;
    double amount = 0.0; ///< Below zero, it heals.
};

struct FieldOrder {
    ActorIndex target = 0;
    std::size_t field = 0; ///< Among the library's component fields.
    Operand value{};
    bool adds = false;
};

struct ComponentOrder {
    enum class Kind : std::uint8_t { Add, Remove, Enable, Disable };

    ActorIndex target = 0;
    Kind kind = Kind::Add;
    const Id* component = nullptr;
    const Id* archetype = nullptr; ///< Whose values an added component takes. It may be empty.
};

/// For the actor that gives it to show.
struct ClipOrder {
    std::optional<std::uint32_t> clip; ///< Among the bundle's. Nothing ends the one that plays.
    bool repeats = false;
};

/// A letter is an event that the brain has sent, which other brains have been given already.
using Order = std::variant<DoorOrder, SpawnOrder, DespawnOrder, PushOrder, DamageOrder, FieldOrder,
                           ComponentOrder, ShotOrder, ClipOrder, Happening, Outbox::Letter>;

} // namespace sandtable
