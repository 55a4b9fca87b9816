#include "project/painting/Painting.h"

#include "project/Sections.h"

namespace sandtable {
namespace {

bool isWall(const Project& project, const Id& material) {
    const Entry* entry = findIn(project.settings->materials, material);
    return entry != nullptr &&
           withDefaults(materialDescriptor(), entry->properties).get<bool>("blocks_movement");
}

double storedHeight(double metres, double lowest = -CellContent::highest) {
    return std::clamp(roundTo(metres, 1000), lowest, CellContent::highest);
}

CellContent inked(const Project& project, CellContent cell, const Ink& ink) {
    if (ink.kind == Ink::Kind::Replace) {
        return ink.content;
    }
    if (ink.kind == Ink::Kind::Material) {
        cell.wall = cell.material == ink.content.material ? cell.wall : std::nullopt;
        cell.material = ink.content.material;
    } else if (ink.kind == Ink::Kind::Raise) {
        cell.floor = storedHeight(cell.floor + ink.metres);
    } else if (ink.kind == Ink::Kind::Floor) {
        cell = {.material = cell.material, .floor = storedHeight(ink.metres), .wall = cell.wall};
    } else if (isWall(project, cell.material)) {
        cell.wall = ink.metres > 0 ? std::optional(storedHeight(ink.metres, 0)) : std::nullopt;
    }
    return cell.isEmpty() ? CellContent() : cell;
}

} // namespace

std::vector<Orientation> imagesIn(Mirror mirror) {
    const Orientation halfTurn{false, true, true};
    switch (mirror) {
    case Mirror::LeftRight:
        return {Orientation::leftToRight(), {}};
    case Mirror::TopBottom:
        return {Orientation::topToBottom(), {}};
    case Mirror::FourWays:
        return {halfTurn, Orientation::topToBottom(), Orientation::leftToRight(), {}};
    case Mirror::HalfTurn:
        return {halfTurn, {}};
    case Mirror::None:
        break;
    }
    return {Orientation()};
}

CellRect turnedRect(const CellRect& rect, const Orientation& turn, Cell gridSize) {
    return CellRect::spanning(turn.of(rect.first, gridSize), turn.of(rect.last, gridSize));
}

CellContent turnedContent(CellContent content, Layer::Kind layer, const Orientation& turn) {
    if (std::optional<Tile> tile = layer == Layer::Kind::Art ? tileIn(content) : std::nullopt) {
        tile->turn = tile->turn.then(turn);
        return tileCell(*tile);
    }
    content.uphill = content.rise > 0 ? turn.of(content.uphill) : content.uphill;
    return content;
}

void paint(Project& project, const Canvas& canvas, const CellPatch& shape, const Ink& ink,
           const Level* strokeStart) {
    const Level& level = *project.levels.at(canvas.level);
    if (!canvas.sheet.layer.holdsCells() || !isEditable(level, canvas.sheet.layer)) {
        return;
    }
    CellGrid cells = cellsOf(level, canvas.sheet);
    const CellGrid before = strokeStart != nullptr ? cellsOf(*strokeStart, canvas.sheet) : cells;
    for (const Orientation& image : imagesIn(canvas.mirror)) {
        Ink turned = ink;
        turned.content = turnedContent(ink.content, canvas.sheet.layer.kind, image);
        std::map<CellGrid::Paint, CellContent> results;
        const auto paintRun = [&](const CellRect& run, CellGrid::Paint old) {
            const auto [result, isNew] = results.try_emplace(old);
            if (isNew) {
                result->second = inked(project, before.palette()[old], turned);
            }
            cells.fill(run, result->second);
        };
        for (const CellRect& rect : shape) {
            if (!rect.isEmpty()) {
                before.forEachRun(turnedRect(rect, image, {cells.width(), cells.height()}),
                                  paintRun);
            }
        }
    }
    storeCells(project.levels.at(canvas.level).edit(), canvas.sheet, std::move(cells));
}

CellGrid fillBoundsOf(const LevelDefinition& level, const Storey& storey) {
    CellGrid bounds =
        storey.cells().mapped([](const CellContent& cell) { return CellContent{cell.material}; });
    for (const Record& door : level.doors) {
        const Block block = blockOf(door.fields);
        if (level.terrain.storeyUnder(block.place.position).id() != storey.id()) {
            continue;
        }
        const auto endAt = [&](double side) {
            return level.terrain.cellAt(
                onGround(block.place.toLevel({side * block.size.x * 0.499, 0, 0})));
        };
        for (const Cell cell : cellsAlong(endAt(-1), endAt(1))) {
            bounds.fill({cell, cell}, Id("a door"));
        }
    }
    return bounds;
}

void paintRoom(Project& project, Canvas canvas, const CellRect& rect, const Id& material) {
    canvas.sheet.layer = {};
    // Floors last, so that where mirrored rooms overlap they become one.
    paint(project, canvas, rectangleShape(rect, 1),
          {Ink::Kind::Material, {materialFor(project, true, material)}});
    paint(project, canvas, {{rect.first + Cell{1, 1}, rect.last - Cell{1, 1}}},
          {Ink::Kind::Material, {materialFor(project, false, material)}});
}

Id materialFor(const Project& project, bool wall, const Id& preferred) {
    const Table& materials = project.settings->materials;
    const auto suits = [&](const Id& id) {
        return materials.contains(id) && isWall(project, id) == wall;
    };
    for (Id id : {preferred, Id(wall ? "wall" : "floor")}) {
        if (suits(id)) {
            return id;
        }
    }
    const auto first = std::ranges::find_if(materials, suits, &Table::value_type::first);
    return first != materials.end() ? first->first : preferred;
}

} // namespace sandtable
