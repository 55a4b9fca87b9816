#pragma once

#include "base/Id.h"
#include "brain/Mind.h"

#include <string_view>
#include <variant>

namespace sandtable {

// What a brain asks of the world besides moving. The host is told once all brains have thought.
// An actor that an order names may be gone by then. Ids and names point into the library.

struct DoorOrder {
    std::string_view door;
    bool opens = false;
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

/// A letter is an event that the brain has sent, which other brains have been given already.
using Order = std::variant<DoorOrder, SpawnOrder, DespawnOrder, PushOrder, DamageOrder, FieldOrder,
                           ComponentOrder, Outbox::Letter>;

} // namespace sandtable
