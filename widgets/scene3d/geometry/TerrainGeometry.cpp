#include "widgets/scene3d/geometry/TerrainGeometry.h"

namespace sandtable {
namespace {

bool paintsLookAlike(const Storey& one, const Storey& other) {
    const auto [mine, theirs] = std::ranges::mismatch(
        one.shapes(), other.shapes(), [](const CellShape& first, const CellShape& second) {
            return first.isAlikeToWalk(second) && first.material == second.material;
        });
    return mine == one.shapes().end() || theirs == other.shapes().end();
}

/// Whether a chunk, and those that touch it, are the very same in both.
bool sharesSurroundings(const CellGrid& one, const CellGrid& other, const CellRect& chunk) {
    for (const int row : {chunk.first.row - 1, chunk.first.row, chunk.last.row + 1}) {
        for (const int column :
             {chunk.first.column - 1, chunk.first.column, chunk.last.column + 1}) {
            if (one.contains({column, row}) && !one.sharesChunkWith(other, {column, row})) {
                return false;
            }
        }
    }
    return true;
}

/// Of no width, from the lowest that it could hold to the highest.
Box heightsOf(const Storey& storey) {
    Box box;
    for (const CellShape& shape : storey.shapes()) {
        if (shape.material.exists) {
            box.include(Box{{0, shape.bottom, 0}, {0, shape.top, 0}});
        }
    }
    return box;
}

} // namespace

void TerrainGeometry::Sheet::follow(const Storey& next, const CellMeshing& nextMeshing) {
    if (meshing != nextMeshing || storey.cells().bounds() != next.cells().bounds() ||
        !paintsLookAlike(storey, next)) {
        chunks.clear();
        for (const CellRect& cells : next.cells().chunks()) {
            chunks.push_back({cells});
        }
    } else {
        for (Chunk& chunk : chunks) {
            if (chunk.pieces && !sharesSurroundings(storey.cells(), next.cells(), chunk.cells)) {
                chunk.pieces.reset();
            }
        }
    }
    storey = next;
    meshing = nextMeshing;
}

void TerrainGeometry::follow(const Terrain& terrain) {
    constexpr int mostUnmerged = 96 * 96;
    const std::vector<Storey>& storeys = terrain.storeys();
    std::erase_if(m_sheets, [&](const auto& sheet) {
        return std::ranges::count(storeys, sheet.first, &Storey::id) == 0;
    });
    const double lowest = std::ranges::min_element(storeys, {}, &Storey::elevation)->elevation();
    for (const Storey& storey : storeys) {
        m_sheets[storey.id()].follow(
            storey, {terrain.cellSize(), storey.elevation() == lowest,
                     storey.cells().width() * storey.cells().height() > mostUnmerged});
    }
}

TerrainGeometry::Found TerrainGeometry::find(const std::function<bool(const Box&)>& isWanted,
                                             const Vec3& eye, const Cutaway& cutaway,
                                             std::size_t most) {
    struct Nearby {
        bool isUnwanted;
        double distance;
        const Sheet* sheet;
        Chunk* chunk;
    };
    std::vector<Nearby> chunks;
    for (auto& [id, sheet] : m_sheets) {
        const Box heights = heightsOf(sheet.storey);
        const Vec3 size = atHeight(Vec2(sheet.meshing.cellSize), 0);
        for (Chunk& chunk : heights.isEmpty() ? std::span<Chunk>() : sheet.chunks) {
            const auto [first, last] = chunk.cells;
            const Box box{heights.min + (Vec3(first.column, 0, first.row) * size),
                          heights.max + (Vec3(last.column + 1, 0, last.row + 1) * size)};
            chunks.push_back({!cutaway.keeps(sheet.storey) || !isWanted(box),
                              glm::distance(eye, glm::clamp(eye, box.min, box.max)), &sheet,
                              &chunk});
        }
    }
    std::ranges::stable_sort(chunks, {}, [](const Nearby& nearby) {
        return std::pair(nearby.isUnwanted, nearby.distance);
    });

    // Those that are out of view are kept too, while there is room.
    Found found;
    std::size_t triangles = 0;
    for (const auto& [isUnwanted, distance, sheet, chunk] : chunks) {
        std::optional<std::vector<CellPiece>>& pieces = chunk->pieces;
        if (triangles > most) {
            pieces.reset();
            found.isWhole = found.isWhole && isUnwanted;
        } else if (!pieces && !isUnwanted) {
            pieces = geometryOf(sheet->storey, chunk->cells, sheet->meshing);
        }
        for (const CellPiece& piece : pieces ? *pieces : std::span<const CellPiece>()) {
            triangles += piece.geometry->indices.size() / 3;
            if (!isUnwanted) {
                found.pieces.emplace_back(sheet->storey.id(), piece);
            }
        }
    }
    return found;
}

} // namespace sandtable
