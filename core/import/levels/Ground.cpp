#include "import/levels/Ground.h"

#include "base/Limits.h"
#include "brain/expression/ExpressionCompiler.h"
#include "bundle/Descriptors.h"
#include "import/sources/Words.h"
#include "project/painting/Layers.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

void requireRoomForLayer(const Level& level, const SourcePlace& place) {
    if (const auto cause =
            whyTooManyLayers(level.cells.width(), level.cells.height(), countLayers(level) + 1)) {
        place.refuse("limit.layers",
                     fmt::format("With this layer, the level \"{}\" {}.", level.name, *cause));
    }
}

} // namespace

Level& sizeLevel(Draft& draft, const ObjectRef& document, double columns, double rows,
                 const SourcePlace& place) {
    Level& level = draft.made().levels.at(document.id).edit();
    if (std::max(columns, rows) > limits::levelSide) {
        place.refuse("limit.level_size",
                     fmt::format("The level \"{}\" is {} x {} cells, past the limit of {} a side.",
                                 level.name, columns, rows, limits::levelSide));
    }
    level.cells =
        CellGrid(static_cast<int>(std::max(columns, 1.0)), static_cast<int>(std::max(rows, 1.0)));
    return level;
}

Id floorMaterial(Draft& draft) {
    return namedMaterial(draft, "Floor", false, "#3d4654");
}

Id wallMaterial(Draft& draft) {
    return namedMaterial(draft, "Wall", true, "#8b95a7");
}

Id namedMaterial(Draft& draft, const std::string& name, bool isSolid, const std::string& colour) {
    return draft.use(
        ObjectKind::Material, name,
        {{"colour", colour},
         {"height", isSolid ? 3.0 : 0.0},
         {"blocks_movement", isSolid},
         {"blocks_sight", isSolid}},
        [&](const Fields& own) { return own.get<bool>("blocks_movement") == isSolid; },
        isSolid ? "solid" : "");
}

void fillCells(CellGrid& cells, const CellRect& area,
               const std::function<std::uint32_t(Cell)>& kindAt,
               const std::function<const CellContent&(std::uint32_t)>& contentOf,
               const SourcePlace& place) {
    for (int row = area.first.row; row <= area.last.row; ++row) {
        for (int begin = area.first.column, end = begin; begin <= area.last.column; begin = ++end) {
            const std::uint32_t kind = kindAt({begin, row});
            while (end < area.last.column && kindAt({end + 1, row}) == kind) {
                ++end;
            }
            if (kind != 0 && !contentOf(kind).isEmpty() &&
                !cells.fill({{begin, row}, {end, row}}, contentOf(kind))) {
                place.refuse("limit.cell_kinds",
                             fmt::format("The layer has more different cells than the limit of {}.",
                                         limits::cellKinds));
            }
        }
    }
}

ArtLayer& addArt(Draft& draft, Level& level, const Id& id, const std::string& name, Values values,
                 bool isVisible, const SourcePlace& place) {
    requireRoomForLayer(level, place);
    values["order"] = static_cast<std::int32_t>(level.artLayers.size());
    if (!isVisible) {
        level.hiddenLayers.insert(Layer{Layer::Kind::Art, id}.key());
    }
    return level.artLayers[id] = {name, draft.fit(artLayerDescriptor(), values, place),
                                  CellGrid(level.cells.width(), level.cells.height())};
}

Id useTileset(Draft& draft, const std::string& name, const Values& values) {
    const auto isSame = [&](const Fields& own) {
        return std::ranges::all_of(
            values, [&](const auto& wanted) { return own[wanted.first] == wanted.second; });
    };
    const Id* picture = std::get_if<Id>(findIn(values, "image"));
    // Without a picture, it begins with the space.
    std::string variant =
        fmt::format("{} {}x{}", picture != nullptr ? picture->text() : "",
                    optionText(values.at("tile_width")), optionText(values.at("tile_height")));
    const auto lacksPicture = [](const Entry* tileset) {
        return tileset != nullptr && !tileset->properties.values.contains("image");
    };
    // It takes the place of one that came without its picture the last time.
    for (const auto& [earlier, id] : draft.earlierVariants(ObjectKind::Tileset, name)) {
        if (earlier.starts_with(' ') && !variant.starts_with(' ') &&
            lacksPicture(draft.findEntry(ObjectKind::Tileset, id))) {
            variant = earlier;
        }
    }
    return draft.use(ObjectKind::Tileset, name, values, isSame, variant);
}

CellGrid& addData(Draft& draft, Level& level, const std::string& label, const Values& values,
                  const SourcePlace& place) {
    requireRoomForLayer(level, place);
    std::string name = keyNameFor(label);
    // A layer hides a function of its name.
    if (!isLayerName(name) || std::ranges::count(functionNames(), name) > 0) {
        name += "_layer";
    }
    const Id layer = draft.use(ObjectKind::DataLayer, name, values, {}, label);
    // Its tint would cover the art.
    level.hiddenLayers.insert(Layer{Layer::Kind::Data, layer}.key());
    return level.data.try_emplace(layer, level.cells.width(), level.cells.height()).first->second;
}

bool soundsSolid(std::string_view name) {
    const std::string folded = foldedName(name);
    const auto has = [&](std::string_view word) { return folded.find(word) != std::string::npos; };
    constexpr std::array solid{"collid", "collis", "solid",  "wall",
                               "block",  "obstac", "impass", "unwalk"};
    // Art that only goes with walls.
    constexpr std::array harmless{"shadow", "deco", "background", "non", "paper"};
    return std::ranges::any_of(solid, has) && std::ranges::none_of(harmless, has);
}

double askCellSize(Draft& draft, Level& level) {
    FieldDescriptor option = *levelDescriptor().field("cell_size");
    option.help = "How long the side of one tile is in the game.";
    const Value metres = draft.ask(option);
    level.properties = draft.fit(levelDescriptor(), {{option.id, metres}}, draft.place());
    return std::get<double>(metres);
}

} // namespace sandtable
