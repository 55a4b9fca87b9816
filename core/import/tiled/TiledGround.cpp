#include "import/tiled/TiledGround.h"

#include "base/CommonFields.h"
#include "import/levels/Coverage.h"
#include "import/levels/Ground.h"
#include "import/sources/Words.h"
#include "import/tiled/TiledObjects.h"

#include <fmt/format.h>

#include <ranges>

namespace sandtable {
namespace {

constexpr const char* noWay = "nothing";
constexpr const char* shapesWay = "shapes";
constexpr std::string_view notProperty = "property:not ";

bool isYes(const Value& value) {
    const std::array<Value, 6> yeses{true, 1, "true", "True", "1", "yes"};
    return std::ranges::count(yeses, value) > 0;
}

/// A point of a tile, in shares of its size.
Vec2 turnedShare(Vec2 share, const Orientation& turn) {
    share = turn.swapsAxes ? Vec2(share.y, share.x) : share;
    return {turn.flipsColumns ? 1 - share.x : share.x, turn.flipsRows ? 1 - share.y : share.y};
}

/// Lower is likelier. Nothing if it does not sound solid at all.
std::optional<int> rankOf(const std::string& way) {
    const std::string folded = foldedName(way);
    if (way.starts_with(notProperty)) {
        const std::string name = folded.substr(notProperty.size());
        return name == "walkable" || name == "passable" ? std::optional(1) : std::nullopt;
    }
    if (way == shapesWay) {
        return 2;
    }
    if (!soundsSolid(way)) {
        return std::nullopt;
    }
    if (way.starts_with("layer:")) {
        return folded.find("colli") != std::string::npos ? 0 : 3;
    }
    return way.starts_with("property:") ? 1 : 4;
}

} // namespace

TiledGround::Mask* TiledGround::maskOf(const std::string& way) {
    constexpr std::size_t mostWays = 64;
    if (m_ways.size() >= (soundsSolid(way) ? 2 * mostWays : mostWays) && !m_ways.contains(way)) {
        return nullptr;
    }
    return &m_ways
                .try_emplace(way,
                             static_cast<std::size_t>(m_map.bounds.width()) * m_map.bounds.height())
                .first->second;
}

void TiledGround::mark(Mask* mask, Cell cell) const {
    if (mask != nullptr && m_map.bounds.contains(cell + m_map.bounds.first)) {
        (*mask)[m_map.indexOf(cell)] = true;
    }
}

void TiledGround::addMasks(const std::string& kind, const std::vector<Trait>& traits,
                           std::vector<Mask*>& masks) {
    if (!kind.empty()) {
        masks.push_back(maskOf("class:" + kind));
    }
    for (const Trait& trait : traits) {
        if (isYes(trait.value)) {
            masks.push_back(maskOf("property:" + trait.name));
        } else if (trait.value == Value(false) || trait.value == Value("false")) {
            masks.push_back(maskOf(std::string(notProperty) + trait.name));
        }
    }
}

std::vector<TiledGround::Mask*> TiledGround::masksOf(const TiledLayer& layer) {
    std::vector masks{maskOf("layer:" + layer.name)};
    for (const TiledLayer& group : m_map.layers) {
        if (group.kind == TiledLayer::Kind::Group && layer.name.starts_with(group.name + '/')) {
            masks.push_back(maskOf("layer:" + group.name));
            addMasks({}, group.traits, masks);
        }
    }
    addMasks({}, layer.traits, masks);
    return masks;
}

std::vector<Cell> TiledGround::cellsUnderShapes(const TiledTile& tile) {
    const std::vector<TiledObject>& shapes = tile.tileset->factsOf(tile.id).collision;
    if (shapes.empty() || !m_map.isOrthogonal()) {
        return std::vector<Cell>(shapes.empty() ? 0 : 1);
    }
    const Cell pixels = m_art.lookOf(tile).pixels;
    const Vec2 size(pixels.column, pixels.row);
    const Vec2 turned = tile.turn.swapsAxes ? Vec2(size.y, size.x) : size;
    const Vec2 drawn = tile.tileset->fillsCells ? Vec2(1.0) : turned / m_map.tilePixels;
    const Vec2 corner =
        Vec2(0, 1 - drawn.y) +
        (Vec2(tile.tileset->offset.column, tile.tileset->offset.row) / m_map.tilePixels);
    constexpr int reach = 64;
    std::vector<Cell> cells;
    for (const TiledObject& shape : shapes) {
        std::vector<Vec2> outline = outlineOf(shape, m_map);
        for (Vec2& point : outline) {
            point = corner + (turnedShare(point / size, tile.turn) * drawn);
        }
        forEachCoveredCell(outline, {{-reach, -reach}, {reach, reach}},
                           [&](Cell cell) { cells.push_back(cell); });
    }
    return cells;
}

void TiledGround::addTiles(const TiledLayer& layer, const std::vector<std::uint32_t>& gids,
                           const std::set<std::uint32_t>& used) {
    struct Meaning {
        std::vector<Mask*> masks;
        std::vector<Cell> underShapes;
    };
    std::unordered_map<std::uint32_t, Meaning> meanings;
    const std::vector<Mask*> ofLayer = masksOf(layer);
    Mask* shapes = nullptr;
    for (const std::uint32_t gid : used) {
        if (const TiledTile tile = tileOf(m_map.tilesets, gid); tile.tileset != nullptr) {
            const TiledTileFacts& facts = tile.tileset->factsOf(tile.id);
            Meaning& meaning = meanings[gid] = {ofLayer, cellsUnderShapes(tile)};
            addMasks(facts.kind, facts.traits, meaning.masks);
            shapes = facts.collision.empty() ? shapes : maskOf(shapesWay);
        }
    }
    m_tiled.resize(gids.size());
    const Vec2 shift = glm::clamp(glm::round(layer.offset / m_map.tilePixels), -1e6, 1e6);
    const int width = m_map.bounds.width();
    for (int index = 0; index < std::ssize(gids); ++index) {
        const Meaning* meaning = gids[index] != 0 ? findIn(meanings, gids[index]) : nullptr;
        if (meaning == nullptr) {
            continue;
        }
        const Cell cell{(index % width) + static_cast<int>(shift.x),
                        (index / width) + static_cast<int>(shift.y)};
        mark(&m_tiled, cell);
        for (Mask* mask : meaning->masks) {
            mark(mask, cell);
        }
        for (const Cell offset : meaning->underShapes) {
            mark(shapes, cell + offset);
        }
    }
}

void TiledGround::addObjects(const TiledLayer& layer) {
    const std::vector<Mask*> ofLayer = masksOf(layer);
    for (const TiledObject& object : layer.objects) {
        m_draft.stopIfCancelled();
        std::vector<Vec2> outline = outlineOf(object, m_map);
        if (outline.empty() || object.shape == TiledObject::Shape::Polyline) {
            continue;
        }
        std::vector<Mask*> masks = ofLayer;
        addMasks(object.kind, traitsOf(object), masks);
        for (Vec2& point : outline) {
            point = m_map.cellsAt(point + layer.offset);
        }
        forEachCoveredCell(outline, {{}, m_map.size() - Cell{1, 1}}, [&](Cell cell) {
            for (Mask* mask : masks) {
                mark(mask, cell);
            }
        });
    }
}

/// Several layers that sound solid are offered together too.
std::string TiledGround::guess() {
    std::erase_if(m_ways, [](const auto& way) {
        return std::ranges::find(way.second, true) == way.second.end();
    });
    std::map<int, std::vector<std::string>> byRank;
    for (const auto& [way, mask] : m_ways) {
        if (const std::optional<int> rank = rankOf(way)) {
            byRank[*rank].push_back(way);
        }
    }
    if (byRank.empty()) {
        return noWay;
    }
    const std::vector<std::string>& best = byRank.begin()->second;
    Mask together = m_ways.at(best.front());
    for (const std::string& way : best) {
        const Mask& mask = m_ways.at(way);
        for (std::size_t place = 0; place < together.size(); ++place) {
            together[place] = together[place] || mask[place];
        }
    }
    return m_ways.try_emplace(fmt::format("{}", fmt::join(best, " + ")), std::move(together))
        .first->first;
}

void TiledGround::paint(Level& level) {
    FieldDescriptor option =
        choiceField("solid", "Solid",
                    "Where walls come from: all of a layer, the tiles and objects with a property "
                    "or a class, or the tiles' collision shapes.",
                    {noWay});
    option.defaultValue = guess();
    std::ranges::copy(std::views::keys(m_ways), std::back_inserter(option.choices));
    const Mask* solid = findIn(m_ways, std::get<std::string>(m_draft.ask(option)));
    if (solid == nullptr && option.defaultValue == Value(noWay)) {
        m_draft.warn(m_map.place, "import.nothing_solid",
                     "Nothing in the map says what is solid, so all of it can be walked on.",
                     "Choose a layer, a property or a class for the option solid, or paint walls.");
    }
    if (m_ways.contains(shapesWay) && solid != &m_ways.at(shapesWay)) {
        m_draft.warn(m_map.place, "import.tileset", "The tiles' collision shapes are not used.",
                     "To use them, set the option solid to shapes.");
    }
    const bool hasBareCells = std::ranges::find(m_tiled, false) != m_tiled.end();
    const bool isBareFloor =
        !hasBareCells ||
        m_draft.ask(choiceField("bare", "Cells with no tile", "Whether they can be walked on.",
                                {"floor", "nothing"})) == Value("floor");
    const std::array<CellContent, 3> contents{
        {{}, {floorMaterial(m_draft)}, {solid != nullptr ? wallMaterial(m_draft) : Id()}}};
    const auto kindAt = [&](Cell cell) -> std::uint32_t {
        const std::size_t index = m_map.indexOf(cell);
        if (solid != nullptr && (*solid)[index]) {
            return 2;
        }
        return isBareFloor || m_tiled[index] ? 1 : 0;
    };
    fillCells(
        level.cells, level.cells.bounds(), kindAt,
        [&](std::uint32_t kind) -> const CellContent& { return contents[kind]; }, m_map.place);
}

} // namespace sandtable
