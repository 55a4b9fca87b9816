#pragma once

#include "agents/Host.h"
#include "brain/Brains.h"

namespace sandtable {

/// Where a stock is kept: an actor's int field, or else an int key of whoever transfers.
struct Store {
    std::optional<ActorIndex> actor;
    std::size_t field = 0;
    KeyRef key;
};

struct Transfer {
    Store from;
    Store to;
    std::int32_t amount = 0;
    std::int32_t upTo = 0; ///< The most that `to` may come to hold.
    bool isExact = false;  ///< All or nothing.

    /// Gives how much it moved. What leaves one store is exactly what enters the other.
    std::int32_t commit(Host& host, Brains& brains, ActorIndex actor) const;
};

/// Whether it is an int field of a data component.
bool isStock(const BrainLibrary& library, const Record& field);

} // namespace sandtable
