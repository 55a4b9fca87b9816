#pragma once

#include "base/Cow.h"
#include "terrain/CellContent.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <span>
#include <vector>

namespace sandtable {

/// A cell's column runs along x and its row along z.
struct Cell {
    int column = 0;
    int row = 0;
    Cell operator+(Cell other) const { return {column + other.column, row + other.row}; }
    Cell operator-(Cell other) const { return {column - other.column, row - other.row}; }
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

    int width() const { return last.column - first.column + 1; }
    int height() const { return last.row - first.row + 1; }
    bool isEmpty() const { return width() <= 0 || height() <= 0; }
    bool contains(Cell cell) const {
        return cell.column >= first.column && cell.column <= last.column && cell.row >= first.row &&
               cell.row <= last.row;
    }
    CellRect operator+(Cell offset) const { return {first + offset, last + offset}; }
    bool operator==(const CellRect&) const = default;
};

/// The rest of a sentence about a level that is past a limit: "has 17 storeys, past …".
std::optional<std::string> whyTooManyCells(int width, int height, std::size_t storeys);

/// The same for its data and art layers.
std::optional<std::string> whyTooManyLayers(int width, int height, std::size_t layers);

/// The content of each cell of a storey, or of a layer. Copies share their chunks until one is
/// painted.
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
    CellRect bounds() const { return {{0, 0}, {m_width - 1, m_height - 1}}; }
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
    /// Visits each stretch of a row of `rect` that has one paint, unpainted ones too.
    void forEachRun(const CellRect& rect,
                    const std::function<void(const CellRect&, Paint)>& visit) const;
    /// The paints from `cell`, which must be inside, to the right edge of its chunk.
    std::span<const Paint> paintsFrom(Cell cell) const {
        return std::span(*m_chunks[chunkOf(cell)])
            .subspan(placeInChunk(cell), chunkSide - (cell.column % chunkSide));
    }
    bool isBlank() const;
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
    /// What was at (0, 0) comes to be at `offset`.
    CellGrid resized(int width, int height, Cell offset = {}) const;
    /// With each painted cell's content replaced.
    CellGrid mapped(const std::function<CellContent(const CellContent&)>& change) const;
    /// Whether one's palette only extends the other's, so that equal paints are equal contents.
    bool agreesOnPaintsWith(const CellGrid& other) const;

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
