#include "base/Limits.h"
#include "import/ldtk/LdtkCanvas.h"
#include "import/levels/Ground.h"
#include "terrain/ArtLayer.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

/// What the tiles of one art layer share.
struct TileStyle {
    double offsetX = 0.0; ///< In cells.
    double offsetZ = 0.0;
    double alpha = 1.0;
    bool fitsCell = true;
    auto operator<=>(const TileStyle&) const = default;
};

struct LaidTile {
    const LdtkTile* tile;
    Cell cell;
    CellRect covered;
    TileStyle style;
};

LaidTile layTile(const LdtkTile& tile, const LdtkTileset& tileset, const Vec2& corner,
                 const LdtkCanvas& canvas) {
    const CellGrid& cells = canvas.level.cells;
    const auto cellAt = [&](const Vec2& point) {
        return Cell{static_cast<int>(std::clamp(std::floor(point.x), 0.0, cells.width() - 1.0)),
                    static_cast<int>(std::clamp(std::floor(point.y), 0.0, cells.height() - 1.0))};
    };
    const Vec2 start = (corner + tile.position) / canvas.cellPixels;
    const double side = tileset.tilePixels / canvas.cellPixels;
    const Cell cell = cellAt(start);
    // A tile of another size stands on the bottom of its cell.
    return {&tile,
            cell,
            {cell, cellAt(start + side - 1e-6)},
            {roundTo(start.x - cell.column, 1e6), roundTo(start.y - cell.row + side - 1, 1e6),
             roundTo(tile.alpha, 100), side == 1}};
}

/// Each style needs a layer, so past a few they are given up. True if they were.
bool evenOut(std::vector<LaidTile>& tiles) {
    constexpr std::size_t mostStyles = 32;
    std::set<TileStyle> styles;
    for (const LaidTile& laid : tiles) {
        styles.insert(laid.style);
    }
    if (styles.size() <= mostStyles) {
        return false;
    }
    for (LaidTile& laid : tiles) {
        laid.style = {.offsetX = std::round(laid.style.offsetX),
                      .offsetZ = std::round(laid.style.offsetZ),
                      .fitsCell = laid.style.fitsCell};
    }
    return true;
}

Id addTilesetFor(Draft& draft, const LdtkTileset& tileset) {
    return useTileset(draft, tileset.name,
                      {{"image", tileset.picture.value_or(ImportedPicture()).id},
                       {"tile_width", tileset.tilePixels},
                       {"tile_height", tileset.tilePixels},
                       {"margin", tileset.padding},
                       {"spacing", tileset.spacing}});
}

/// The art layers that one LDtk layer becomes.
class TileStack {
public:
    TileStack(Draft& draft, const LdtkLayerType& type, const LdtkLayer& layer,
              const LdtkCanvas& canvas)
        : m_draft(draft), m_type(type), m_layer(layer), m_canvas(canvas) {}

    /// To the lowest layer of its style that is above all that it overlaps.
    void add(const LaidTile& laid, const CellContent& content) {
        std::size_t index = 0;
        forEachCovered(laid, [&](std::size_t& height) { index = std::max(index, height); });
        while (index < m_sheets.size() && m_sheets[index].style != laid.style) {
            ++index;
        }
        if (index == m_sheets.size()) {
            addSheet(laid.style);
        }
        forEachCovered(laid, [&](std::size_t& height) { height = index + 1; });
        if (!m_sheets[index].layer->cells.fill({laid.cell, laid.cell}, content)) {
            m_layer.place.refuse(
                "limit.cell_kinds",
                fmt::format("The layer has more different tiles than the limit of {}.",
                            limits::cellKinds));
        }
    }

    Id top() {
        if (m_sheets.empty()) {
            addSheet({});
        }
        return m_sheets.back().id;
    }

private:
    struct Sheet {
        Id id;
        TileStyle style;
        ArtLayer* layer;
    };

    template <class Visit>
    void forEachCovered(const LaidTile& laid, const Visit& visit) {
        const CellRect& area = laid.covered;
        for (int row = area.first.row; row <= std::min(area.last.row, area.first.row + widest);
             ++row) {
            for (int column = area.first.column;
                 column <= std::min(area.last.column, area.first.column + widest); ++column) {
                visit(m_heights[{column, row}]);
            }
        }
    }

    void addSheet(const TileStyle& style) {
        const std::size_t number = m_sheets.size() + 1;
        const double pixels = style.fitsCell ? 0 : m_canvas.cellPixels;
        const Id id = stableId(fmt::format("layer {} sheet {}", m_type.uid, number));
        m_sheets.push_back(
            {id, style,
             &addArt(m_draft, m_canvas.level, id,
                     number == 1 ? m_type.name : fmt::format("{} {}", m_type.name, number),
                     {{"opacity", roundTo(m_layer.opacity * style.alpha, 1e4)},
                      {"offset_x", style.offsetX},
                      {"offset_z", style.offsetZ},
                      {"cell_width", pixels},
                      {"cell_height", pixels}},
                     m_layer.isVisible, m_layer.place)});
    }

    /// How many cells beyond its own a large tile is taken to cover, at most.
    static constexpr int widest = 8;

    Draft& m_draft;
    const LdtkLayerType& m_type;
    const LdtkLayer& m_layer;
    const LdtkCanvas& m_canvas;
    std::vector<Sheet> m_sheets;
    /// How many sheets are taken at each cell.
    std::map<std::pair<int, int>, std::size_t> m_heights;
};

} // namespace

Id paintLdtkTiles(Draft& draft, const LdtkProject& project, const LdtkLayerType& type,
                  const LdtkCanvas& canvas) {
    std::vector<LaidTile> tiles;
    const LdtkLayer* first = nullptr;
    bool hasPictures = false;
    for (const LdtkCanvas::Part& part : canvas.parts) {
        if (const LdtkLayer* layer = findIn(part.level->layers, type.uid)) {
            first = first != nullptr ? first : layer;
            hasPictures |= std::ranges::any_of(
                layer->entities, [](const Thing& entity) { return entity.look.contains("image"); });
            for (const LdtkTile& tile : layer->tiles) {
                tiles.push_back(
                    layTile(tile, project.tilesets.at(tile.tileset), part.corner, canvas));
            }
        }
    }
    if (first == nullptr || (tiles.empty() && !hasPictures)) {
        return {};
    }
    if (evenOut(tiles)) {
        draft.warn(first->place, "import.look",
                   fmt::format("The tiles of the layer \"{}\" have too many different offsets and "
                               "opacities, and come without them.",
                               type.name));
    }
    TileStack stack(draft, type, *first, canvas);
    std::map<int, Id> tilesets;
    for (const LaidTile& laid : tiles) {
        const auto [entry, isNew] = tilesets.try_emplace(laid.tile->tileset);
        if (isNew) {
            entry->second = addTilesetFor(draft, project.tilesets.at(laid.tile->tileset));
        }
        stack.add(laid, tileCell({entry->second, laid.tile->place, laid.tile->turn}));
    }
    return stack.top();
}

void paintLdtkBackdrops(Draft& draft, const LdtkCanvas& canvas) {
    for (const auto& [level, corner] : canvas.parts) {
        if (const std::optional<LdtkBackdrop>& backdrop = level->backdrop) {
            const Vec2 pixels = canvas.cellPixels / backdrop->scale;
            const Vec2 place = (corner + backdrop->corner) / canvas.cellPixels;
            addArt(draft, canvas.level, stableId(level->key + " backdrop"), "Background",
                   {{"image", backdrop->picture},
                    {"cell_width", pixels.x},
                    {"cell_height", pixels.y},
                    {"image_x", place.x},
                    {"image_z", place.y},
                    {"image_repeats", backdrop->repeats ? "both" : "never"}},
                   true, level->place);
        }
    }
}

} // namespace sandtable
