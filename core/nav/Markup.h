#pragma once

#include "base/StateArchive.h"
#include "nav/AgentType.h"
#include "terrain/Terrain.h"

namespace sandtable {

// What a level adds to its terrain for the sake of paths.

const TypeDescriptor& areaDescriptor();
const TypeDescriptor& doorDescriptor();
const TypeDescriptor& linkDescriptor();

/// The "position", "facing" and "size" of a block.
std::vector<FieldDescriptor> blockFields(const Vec3& size);
/// From the "position", "facing" and "size" of an area or a door.
Block blockOf(const Fields& fields);

/// Whether a door's fields make it a bridge.
bool isBridge(const Fields& door);
/// Whether a door or a bridge lets through, at the start, those who hold its key.
bool startsPassable(const Fields& door);

/// The floor inside it counts as `material`.
struct AreaVolume {
    Block block;
    Id material;
    bool operator==(const AreaVolume&) const = default;
};

struct Door {
    Id id;
    Block block;
    bool isOpen = true;
    bool operator==(const Door&) const = default;
};

enum class LinkKind : std::uint8_t { Jump, Ladder, Teleport };

const char* nameOf(LinkKind kind);

/// How a link is crossed.
struct Crossing {
    double seconds = 0.0;      ///< 0 for the actor's own speed.
    std::optional<double> arc; ///< Of a jump: how far it rises above its higher end.

    /// Where the actor is when this share of its time has passed.
    Vec3 pointBetween(const Vec3& start, const Vec3& end, double share) const;
    bool operator==(const Crossing&) const = default;
    void archive(StateArchive& archive) { ARCHIVE_FIELDS(archive, seconds, arc); }
};

struct NavLink {
    Id id;
    Vec3 from{};
    Vec3 to{};
    LinkKind kind = LinkKind::Jump;
    bool isTwoWay = false;
    double extraCost = 0.0;
    Crossing crossing;
    bool isOpen = true;

    static NavLink of(const Record& link);
    /// When it is taken between these two points.
    double costBetween(const Vec3& start, const Vec3& end) const {
        return extraCost + (kind == LinkKind::Teleport ? 0.0 : glm::distance(start, end));
    }
    bool operator==(const NavLink&) const = default;
};

/// All that decides where one type of agent can go in one level.
struct NavInput {
    Terrain terrain;
    BakeSettings settings;
    std::vector<AreaVolume> areas; ///< A later one wins, but none brings back floor.
    std::vector<Door> doors;
    std::vector<NavLink> links;
    std::vector<Block> obstacles;
    std::vector<Vec3> spawns; ///< Where its agents start.

    /// The floor points from which an agent's body would be inside `block`, and not step over it.
    Block floorBlockedBy(const Block& block, double sideways) const {
        return block.grown(sideways, settings.height - 1e-6, -settings.climb - 1e-6);
    }
    /// The floor points that an area covers.
    Block floorCoveredBy(const Block& block) const {
        return block.grown(0.0, settings.climb + settings.voxelHeight, 0.0);
    }
};

class NavMesh;
using NavMeshPointer = std::shared_ptr<const NavMesh>;

} // namespace sandtable
