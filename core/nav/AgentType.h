#pragma once

#include "base/Descriptor.h"
#include "base/Json.h"

#include <map>

namespace sandtable {

const TypeDescriptor& agentTypeDescriptor();

struct AgentType : Record {
    /// What a metre of each material counts as, by its id. 0 is a material that it cannot enter.
    std::map<Id, double> costs;
};

std::vector<AgentType> readAgentTypes(const Json& list, const std::vector<Record>& materials);
Json writeAgentTypes(const std::vector<AgentType>& types);

/// How the navmesh for one type of agent is baked, in metres and degrees. Recast's cells are called
/// voxels here, to keep them apart from a level's cells.
struct BakeSettings {
    double radius = 0.0;
    double height = 0.0;
    double climb = 0.0;
    double slope = 0.0;
    double voxelSize = 0.0;
    double voxelHeight = 0.0;
    int tileVoxels = 0;
    bool prunesIslands = false;
    std::map<Id, double> costs; ///< Those that are not 1.
    /// Floor with less room above it than this gets polygons of its own. For explaining a bake.
    double lowHeadroom = 0.0;

    static BakeSettings from(const AgentType& type);
    /// Those of a new agent type.
    static BakeSettings standard();

    double costOf(const Id& material) const {
        const auto found = costs.find(material);
        return found == costs.end() ? 1.0 : found->second;
    }
    /// Recast keeps whole voxels clear of walls, so the radius rounds up.
    int radiusVoxels() const { return static_cast<int>(std::ceil((radius / voxelSize) - 1e-9)); }
    int voxelsFor(double room) const {
        return static_cast<int>(std::ceil((room / voxelHeight) - 1e-9));
    }
    int climbVoxels() const { return static_cast<int>(std::floor((climb / voxelHeight) + 1e-9)); }
    /// A tile also reads this far into its neighbours, so that their edges meet.
    int borderVoxels() const { return radiusVoxels() + 3; }
    double tileSize() const { return tileVoxels * voxelSize; }
    /// How far from the mesh a point on the floor can be: in a room's corner, across the diagonal
    /// of the margin.
    double reach() const { return ((1.5 * radiusVoxels()) + 0.5) * voxelSize; }
    /// Whether it can walk up a floor that rises by `gradient` for each metre.
    bool canWalkUp(double gradient) const {
        return glm::degrees(std::atan(gradient)) <= slope + 1e-6;
    }
    bool operator==(const BakeSettings&) const = default;
};

} // namespace sandtable
