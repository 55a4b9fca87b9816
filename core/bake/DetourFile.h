#pragma once

#include "nav/mesh/NavMesh.h"

namespace sandtable {

/// The flags of its polygons.
inline constexpr std::uint16_t detourWalkFlag = 1;
inline constexpr std::uint16_t detourDoorFlag = 2;
inline constexpr std::uint16_t detourLinkFlag = 4;
inline constexpr std::uint16_t detourClosedFlag = 8;

struct DetourFile {
    std::string bytes;
    std::vector<Id> lostLinks; ///< They reach beyond the next tile.
};

/// As RecastDemo saves a tiled mesh. A polygon's area is 0 for plain floor, or else one more than
/// the place of its material among `materials`, up to 63.
DetourFile writeDetourFile(const NavMesh& mesh, const std::vector<Record>& materials);

} // namespace sandtable
