#include "project/painting/DoorFitting.h"

#include "project/Sections.h"
#include "project/edits/Arranging.h"
#include "project/edits/ObjectEdits.h"

namespace sandtable {
namespace {

/// From `cell` both ways, for as long as `holds`, and at most `reach` cells each way.
template <class Holds>
CellRect stretchAlong(Cell cell, Cell step, int reach, const Holds& holds) {
    CellRect stretch{cell, cell};
    for (int count = 0; count < reach; ++count) {
        stretch = {holds(stretch.first - step) ? stretch.first - step : stretch.first,
                   holds(stretch.last + step) ? stretch.last + step : stretch.last};
    }
    return stretch;
}

std::optional<DoorSpan> planOpening(const Storey& storey, int width, Cell cell, Cell through) {
    const auto isWall = [&](Cell other) { return storey.shapeAt(other).material.blocksMovement; };
    const auto isFloor = [&](Cell other) {
        return storey.shapeAt(other).material.exists && !isWall(other);
    };
    const CellRect wall = stretchAlong(cell, through, 2, isWall);
    const auto leadsThrough = [&](Cell shift) {
        return isWall(wall.first + shift) && isFloor(wall.first + shift - through) &&
               isFloor(wall.last + shift + through);
    };
    if (wall.width() * wall.height() > 2 || !leadsThrough({})) {
        return std::nullopt;
    }
    const Cell along{through.row, through.column};
    Cell first;
    Cell last;
    for (int count = 1; count < width; ++count) {
        if (leadsThrough(last + along)) {
            last = last + along;
        } else if (leadsThrough(first - along)) {
            first = first - along;
        }
    }
    return DoorSpan{
        {wall.first + first, wall.last + last}, along.column != 0, wall.first - through};
}

} // namespace

std::optional<DoorSpan> planDoor(const Storey& storey, double cellSize, Cell cell) {
    constexpr int widestGap = 4;
    const auto isOpen = [&](Cell other) { return !storey.shapeAt(other).material.blocksMovement; };
    if (!isOpen(cell)) {
        const int width = static_cast<int>(std::ceil(1.5 / cellSize));
        const std::optional<DoorSpan> down = planOpening(storey, width, cell, {0, 1});
        return down ? down : planOpening(storey, width, cell, {1, 0});
    }
    const CellRect across = stretchAlong(cell, {1, 0}, widestGap, isOpen);
    const CellRect down = stretchAlong(cell, {0, 1}, widestGap, isOpen);
    if (std::min(across.width(), down.height()) > widestGap) {
        return std::nullopt;
    }
    return across.width() <= down.height() ? DoorSpan{across, true} : DoorSpan{down, false};
}

void fitDoor(Project& project, const ObjectRef& door, const Storey& storey, double cellSize,
             const DoorSpan& span) {
    const Cell floor = span.beside.value_or(span.cells.first);
    if (span.beside) {
        paint(project, {door.document, {storey.id()}}, {span.cells},
              {.content = storey.cells().contentAt(floor)});
    }
    const auto [columns, rows] = span.cells.first + span.cells.last + Cell{1, 1};
    const CellShape& shape = storey.shapeAt(floor);
    Block block = findBlock(project, door).value_or(Block());
    block.place.position =
        atHeight(Vec2(columns, rows) * (cellSize / 2),
                 shape.material.exists ? shape.floorAt(Vec2(0.5)) : storey.elevation());
    block.size.x = (span.runsAcross ? span.cells.width() : span.cells.height()) * cellSize;
    setBlock(project, door, block);
    setField(project, door, sectionsOf(project, door).front().type(), "facing",
             span.runsAcross ? 0.0 : 90.0);
}

} // namespace sandtable
