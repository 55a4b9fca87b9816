#pragma once

#include "base/Cow.h"
#include "terrain/CellContent.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <map>
#include <vector>

namespace sandtable {

/// A cell's column runs along x and its row along z.
struct Cell {
    int column = 0;
    int row = 0;
    bool operator==(const Cell&) const = default;
};

/// Both corners are inside.
struct CellRect {
    Cell first;
    Cell last;

    static CellRect spanning(Cell one, Cell other) {
        return {{std::min(one.column, other.column), std::min(one.row, other.row)},
                {std::max(one.column, other.column), std::max(one.row, other.row)}};
    }
};

/// The rest of a sentence about a level that is past a limit: "has 17 storeys, past …".
std::optional<std::string> whyTooManyCells(int width, int height, std::size_t storeys);

/// The content of each cell of a storey. Copies share their chunks until one is painted.
class CellGrid {
public:
    /// A position in `palette()`. 0 is a cell with nothing in it.
    using Paint = std::uint16_t;

    struct Run {
        int length;
        Paint paint;
    };

    CellGrid() = default;
    CellGrid(int width, int height);

    int width() const { return m_width; }
    int height() const { return m_height; }
    bool contains(Cell cell) const {
        return cell.column >= 0 && cell.row >= 0 && cell.column < m_width && cell.row < m_height;
    }
    /// The part of `rect` inside the grid; `last` is before `first` if there is none.
    CellRect clipped(const CellRect& rect) const;

    /// Every content that was ever painted, after the empty one.
    const std::vector<CellContent>& palette() const { return m_palette->contents; }
    /// Outside the grid there is nothing.
    Paint paintAt(Cell cell) const {
        return contains(cell) ? (*m_chunks[chunkOf(cell)])[placeInChunk(cell)] : Paint{0};
    }
    const CellContent& contentAt(Cell cell) const { return palette()[paintAt(cell)]; }
    const Id& materialAt(Cell cell) const { return contentAt(cell).material; }
    std::vector<Run> runsOf(int row) const;
    /// How many cells have each paint.
    std::vector<std::size_t> countPaints() const;

    /// The pieces that copies share.
    std::vector<CellRect> chunks() const;
    bool sharesChunkWith(const CellGrid& other, Cell cell) const {
        return m_chunks[chunkOf(cell)].sharesWith(other.m_chunks[chunkOf(cell)]);
    }

    /// Ignores what lies outside the grid. False, with nothing changed, if the grid has as many
    /// kinds of cell as it can hold.
    bool fill(const CellRect& rect, const CellContent& content);
    /// Level floor at the storey's elevation. An empty id erases.
    bool fill(const CellRect& rect, const Id& material) {
        return fill(rect, CellContent{material});
    }
    CellGrid resized(int width, int height) const;

    bool operator==(const CellGrid& other) const;

private:
    static constexpr int chunkSide = 64;
    using Chunk = std::array<Paint, std::size_t{chunkSide} * chunkSide>;

    struct Palette {
        std::vector<CellContent> contents{1};
        std::map<CellContent, Paint> paints{{CellContent(), 0}};
    };

    static int chunksAlong(int cells) { return (cells + chunkSide - 1) / chunkSide; }
    int chunkOf(Cell cell) const {
        return (cell.row / chunkSide * chunksAlong(m_width)) + (cell.column / chunkSide);
    }
    static int placeInChunk(Cell cell) {
        return (cell.row % chunkSide * chunkSide) + (cell.column % chunkSide);
    }

    int m_width = 0;
    int m_height = 0;
    Cow<Palette> m_palette;
    std::vector<Cow<Chunk>> m_chunks;
};

} // namespace sandtable
