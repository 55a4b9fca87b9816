#pragma once

#include "brain/blackboard/Texts.h"
#include "sandtable/types.h"

namespace sandtable {

// How values cross between C and a run.

inline st_actor handleOf(std::optional<ActorIndex> actor) {
    return actor ? *actor + 1 : 0;
}

inline std::optional<ActorIndex> actorOf(st_actor handle) {
    return handle > 0 ? std::optional(handle - 1) : std::nullopt;
}

inline st_vector toC(const Vec3& vector) {
    return {vector.x, vector.y, vector.z};
}

inline Vec3 fromC(const st_vector& vector) {
    return {vector.x, vector.y, vector.z};
}

/// `type` is one of a key's. An enum is a string to C.
std::int32_t cTypeOf(FieldType type);
/// For anything but ST_NONE.
FieldType fieldTypeOf(std::int32_t cType);

/// A string points into `texts`, which may be null for any other type.
st_value toC(const Operand& value, FieldType type, const Texts* texts);
/// Nothing if it is of another type, or is not one of an enum's options.
std::optional<Operand> fromC(const st_value& value, const ValueType& type, Texts* texts);

/// As a project would store it. An actor is nobody.
Value literalOf(const st_value& value);

} // namespace sandtable
