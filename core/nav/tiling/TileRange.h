#pragma once

#include "nav/mesh/NavTile.h"

namespace sandtable {

/// Both corners are inside.
struct TileRange {
    TilePlace first;
    TilePlace last;

    /// The tiles that have floor from a box, or with a `margin`, that can tell it is there.
    static TileRange under(const Box& box, const BakeSettings& settings, double margin = 0.0);

    std::size_t count() const;
    bool contains(const TilePlace& place) const {
        return place.row >= first.row && place.row <= last.row && place.column >= first.column &&
               place.column <= last.column;
    }
    bool covers(const TileRange& other) const {
        return contains(other.first) && contains(other.last);
    }
};

/// Where there can be floor. Few tiles are in more than one range.
std::vector<TileRange> rangesToBake(const Terrain& terrain, const BakeSettings& settings);

/// The tiles whose bake can tell the two apart; nothing if that may be any.
std::optional<std::vector<TileRange>> rangesThatDiffer(const NavInput& before,
                                                       const NavInput& after);

/// The tiles whose bake an obstacle, a door or an area takes part in.
TileRange rangeReachedBy(const Block& block, const BakeSettings& settings);

} // namespace sandtable
