#pragma once

#include "base/ActorStore.h"
#include "base/Descriptor.h"

#include <cstddef>
#include <cstring>

namespace sandtable {

/// Who shares a blackboard key. Each scope's keys lie in one block of bytes.
enum class Scope : std::uint8_t { Local, Actor, Team, World };
inline constexpr std::size_t scopeCount = 4;

/// Any single value while a brain runs. All but a vector are in x, and the rest is zero. A double
/// holds every int exactly, so an int needs no converting to be used as a float. A string or an
/// enum is its number in Texts, and an actor is its index plus one.
using Operand = Vec3;

inline Operand scalar(double value) {
    return {value, 0.0, 0.0};
}

inline Operand truthOf(bool value) {
    return scalar(value ? 1.0 : 0.0);
}

inline Operand operandFor(std::optional<ActorIndex> actor) {
    return scalar(actor ? *actor + 1.0 : 0.0);
}

inline std::optional<ActorIndex> actorIn(const Operand& value) {
    return value.x >= 1 ? std::optional(static_cast<ActorIndex>(value.x - 1)) : std::nullopt;
}

/// Holds a result to its type's range, so that no runtime has to agree on infinities and the like.
Operand settled(Operand value, FieldType type);

template <class T>
T loadBytes(const std::byte* at) {
    T value;
    std::memcpy(&value, at, sizeof(T));
    return value;
}

template <class T>
void storeBytes(std::byte* at, const T& value) {
    std::memcpy(at, &value, sizeof(T));
}

/// Where a key's value lies. All but a float and a vector are 32-bit ints. A list is a count and
/// then room for all its items, so that changing one never allocates.
struct KeyRef {
    Scope scope = Scope::Actor;
    FieldType type = FieldType::Bool;
    std::uint16_t capacity = 0; ///< 0 unless it is a list.
    std::uint32_t offset = 0;

    std::size_t size() const;
    std::size_t count(const std::byte* block) const;
    /// The value, or a list's item at an index below `count`.
    Operand load(const std::byte* block, std::size_t index = 0) const;
};

/// A change to a key. Changes to team and world keys wait until every brain has thought.
struct KeyWrite {
    /// A list takes Add, which appends, and the last two.
    enum class Operation : std::uint8_t { Set, Add, Remove, Clear };

    KeyRef key;
    Operation operation = Operation::Set;
    Operand operand{};

    /// False if a list had no room for the item, or did not hold it.
    bool applyTo(std::byte* block) const;
};

} // namespace sandtable
