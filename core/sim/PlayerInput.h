#pragma once

#include "base/ActorStore.h"
#include "base/StateArchive.h"

#include <map>

namespace sandtable {

/// A key or a button going down or up. A bundle, a seed and these repeat a played run exactly.
struct PlayerInput {
    std::string key; ///< As a control names it. With none, only the pointer has moved.
    bool isDown = true;
    Vec3 pointer{};
    std::optional<ActorIndex> target; ///< Under the pointer.
    std::vector<ActorIndex> units;    ///< Those that are selected.

    bool operator==(const PlayerInput&) const = default;
    void archive(StateArchive& archive) {
        archive.text("key", key);
        ARCHIVE_FIELDS(archive, isDown, pointer, target);
        archive.list("units", units);
    }
};

/// By the tick that each was given before, and then as they came.
using InputRecord = std::multimap<std::int64_t, PlayerInput>;

} // namespace sandtable
