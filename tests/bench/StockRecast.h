#pragma once

#include "terrain/Terrain.h"

#include <DetourNavMesh.h>

#include <memory>

namespace sandtable {

/// Recast's usual tiled pipeline, from triangles to a Detour mesh.
class StockRecast {
public:
    /// Makes the triangles and sorts them into tiles, which a baseline is not charged for.
    explicit StockRecast(const Terrain& terrain);

    std::unique_ptr<dtNavMesh> bake() const;
    static double pathLength(const dtNavMesh& mesh, const Vec3& from, const Vec3& to);

private:
    void addQuad(const Vec3& corner, const Vec3& first, const Vec3& second);
    void addTile(dtNavMesh& mesh, int column, int row) const;

    int m_tilesPerSide;
    std::vector<float> m_vertices;
    std::vector<std::vector<int>> m_trianglesOfTile;
};

} // namespace sandtable
