#include "terrain/CellGrid.h"

#include "base/Limits.h"

#include <fmt/format.h>

namespace sandtable {

std::optional<std::string> whyTooManyCells(int width, int height, std::size_t storeys) {
    if (storeys > limits::storeys) {
        return fmt::format("has {} storeys, past the limit of {}", storeys, limits::storeys);
    }
    if (const std::size_t cells = storeys * width * height; cells > limits::levelCells) {
        return fmt::format("has {} cells on its {} storeys, past the limit of {}", cells, storeys,
                           limits::levelCells);
    }
    return std::nullopt;
}

std::optional<std::string> whyTooManyLayers(int width, int height, std::size_t layers) {
    if (layers > limits::layers) {
        return fmt::format("has {} layers, past the limit of {}", layers, limits::layers);
    }
    if (const std::size_t cells = layers * width * height; cells > limits::layerCells) {
        return fmt::format("has {} cells on its {} layers, past the limit of {}", cells, layers,
                           limits::layerCells);
    }
    return std::nullopt;
}

CellGrid::CellGrid(int width, int height)
    : m_width(width), m_height(height),
      m_chunks(static_cast<std::size_t>(chunksAlong(width)) * chunksAlong(height), Cow<Chunk>()) {}

CellRect CellGrid::clipped(const CellRect& rect) const {
    return {{std::max(rect.first.column, 0), std::max(rect.first.row, 0)},
            {std::min(rect.last.column, m_width - 1), std::min(rect.last.row, m_height - 1)}};
}

std::vector<CellGrid::Run> CellGrid::runsOf(int row) const {
    std::vector<Run> runs;
    for (int column = 0; column < m_width; ++column) {
        const Paint paint = paintAt({column, row});
        if (runs.empty() || runs.back().paint != paint) {
            runs.push_back({0, paint});
        }
        ++runs.back().length;
    }
    return runs;
}

void CellGrid::forEachRun(const CellRect& rect,
                          const std::function<void(const CellRect&, Paint)>& visit) const {
    const auto [first, last] = clipped(rect);
    for (int row = first.row; row <= last.row; ++row) {
        for (int column = first.column; column <= last.column;) {
            const Cell start{column, row};
            const Paint paint = paintAt(start);
            while (column <= last.column && paintAt({column, row}) == paint) {
                ++column;
            }
            visit({start, {column - 1, row}}, paint);
        }
    }
}

bool CellGrid::isBlank() const {
    return std::ranges::all_of(m_chunks, [](const Cow<Chunk>& chunk) { return *chunk == Chunk{}; });
}

std::vector<std::size_t> CellGrid::countPaints() const {
    std::vector<std::size_t> counts(palette().size());
    for (int row = 0; row < m_height; ++row) {
        for (int column = 0; column < m_width; ++column) {
            ++counts[paintAt({column, row})];
        }
    }
    return counts;
}

std::vector<CellRect> CellGrid::chunks() const {
    std::vector<CellRect> rects;
    for (int row = 0; row < m_height; row += chunkSide) {
        for (int column = 0; column < m_width; column += chunkSide) {
            rects.push_back(
                clipped({{column, row}, {column + chunkSide - 1, row + chunkSide - 1}}));
        }
    }
    return rects;
}

bool CellGrid::fill(const CellRect& rect, const CellContent& content) {
    const auto [first, last] = clipped(rect);
    if (first.column > last.column || first.row > last.row) {
        return true;
    }
    if (!content.isEmpty() && !m_palette->paints.contains(content)) {
        if (palette().size() > limits::cellKinds) {
            return false;
        }
        Palette& edited = m_palette.edit();
        edited.paints.emplace(content, static_cast<Paint>(edited.contents.size()));
        edited.contents.push_back(content);
    }
    const Paint paint = content.isEmpty() ? Paint{0} : m_palette->paints.at(content);
    for (int row = first.row; row <= last.row; ++row) {
        for (int column = first.column; column <= last.column; ++column) {
            const Cell cell{column, row};
            if (paintAt(cell) != paint) {
                m_chunks[chunkOf(cell)].edit()[placeInChunk(cell)] = paint;
            }
        }
    }
    return true;
}

CellGrid CellGrid::resized(int width, int height, Cell offset) const {
    CellGrid grid(width, height);
    forEachRun(grid.bounds() + (Cell() - offset), [&](const CellRect& run, Paint paint) {
        grid.fill(run + offset, palette()[paint]);
    });
    return grid;
}

CellGrid CellGrid::mapped(const std::function<CellContent(const CellContent&)>& change) const {
    std::vector<CellContent> changed(palette().size());
    std::transform(palette().begin() + 1, palette().end(), changed.begin() + 1, change);
    if (changed == palette()) {
        return *this;
    }
    CellGrid grid(m_width, m_height);
    forEachRun(bounds(), [&](const CellRect& run, Paint paint) { grid.fill(run, changed[paint]); });
    return grid;
}

bool CellGrid::agreesOnPaintsWith(const CellGrid& other) const {
    if (m_palette.sharesWith(other.m_palette)) {
        return true;
    }
    const auto [mine, theirs] = std::ranges::mismatch(palette(), other.palette());
    return mine == palette().end() || theirs == other.palette().end();
}

bool CellGrid::operator==(const CellGrid& other) const {
    if (m_width != other.m_width || m_height != other.m_height) {
        return false;
    }
    if (agreesOnPaintsWith(other)) {
        return m_chunks == other.m_chunks;
    }
    for (int row = 0; row < m_height; ++row) {
        for (int column = 0; column < m_width; ++column) {
            if (contentAt({column, row}) != other.contentAt({column, row})) {
                return false;
            }
        }
    }
    return true;
}

} // namespace sandtable
