#pragma once

#include "base/Id.h"

#include <cstddef>

namespace sandtable {

/// Who can get through which of a level's doors and links just now. Teams that hold the same keys
/// share a key ring, and so a navmesh. Ring 0 holds none.
class Access {
public:
    virtual ~Access() = default;

    virtual std::size_t keyRings() const = 0;
    /// It changes whenever an answer below may have.
    virtual std::uint64_t version() const = 0;
    /// `door` is its place among the level's.
    virtual bool passesDoor(std::size_t door, std::size_t keyRing) const = 0;
    virtual bool passesLink(const Id& link, std::size_t keyRing) const = 0;
};

} // namespace sandtable
