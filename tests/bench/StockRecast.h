#pragma once

#include "nav/mesh/NavTile.h"
#include "tests/support/Rooms.h"

#include <DetourNavMeshQuery.h>

#include <memory>

namespace sandtable {

/// Recast's usual tiled pipeline, from triangles to a Detour mesh.
class StockRecast {
public:
    /// Makes the triangles and sorts them into tiles, which a baseline is not charged for.
    explicit StockRecast(const Terrain& terrain);

    std::unique_ptr<dtNavMesh> bake() const;
    /// The level mesh: x, y and z of four corners for each quad.
    const std::vector<float>& quads() const { return m_vertices; }

private:
    void addQuad(const Vec3& corner, const Vec3& first, const Vec3& second);
    void addTile(dtNavMesh& mesh, int column, int row) const;

    int m_tilesPerSide;
    std::vector<float> m_vertices;
    std::vector<std::vector<int>> m_trianglesOfTile;
};

/// The same polygons, for our search.
NavTiles tilesOf(const dtNavMesh& mesh);

/// Detour's findPath and findStraightPath, with as many search nodes as it can have.
class StockPaths {
public:
    explicit StockPaths(std::unique_ptr<dtNavMesh> mesh);

    /// Throws if a path does not reach its goal.
    double totalLength(const Queries& queries);

private:
    static constexpr int longest = 4096;

    double lengthOf(const Vec3& from, const Vec3& to);

    std::unique_ptr<dtNavMesh> m_mesh;
    dtNavMeshQuery m_query;
    std::vector<dtPolyRef> m_corridor;
    std::vector<glm::vec3> m_corners;
};

} // namespace sandtable
