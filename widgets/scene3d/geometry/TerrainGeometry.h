#pragma once

#include "terrain/Terrain.h"
#include "widgets/scene3d/Camera.h"
#include "widgets/scene3d/Cutaway.h"
#include "widgets/scene3d/geometry/CellGeometry.h"

namespace sandtable {

/// A terrain's cells as triangles, made chunk by chunk as they come into view, and made again only
/// where they are painted.
class TerrainGeometry {
public:
    static constexpr std::size_t mostTriangles = 2'000'000;

    struct Found {
        std::vector<std::pair<Id, CellPiece>> pieces; ///< With their storeys, the nearest first.
        bool isWhole = true;                          ///< False if there were too many triangles.
    };

    void follow(const Terrain& terrain);
    Found find(const std::function<bool(const Box&)>& isWanted, const Vec3& eye,
               const Cutaway& cutaway, std::size_t most = mostTriangles);

private:
    struct Chunk {
        CellRect cells;
        std::optional<std::vector<CellPiece>> pieces;
    };
    struct Sheet {
        Storey storey;
        CellMeshing meshing;
        std::vector<Chunk> chunks;

        void follow(const Storey& next, const CellMeshing& nextMeshing);
    };

    std::map<Id, Sheet> m_sheets;
};

} // namespace sandtable
