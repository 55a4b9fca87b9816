#include "project/painting/Slopes.h"

#include "project/compile/Resolve.h"

namespace sandtable {
namespace {

Cell stepTowards(Side side) {
    constexpr std::array<Cell, 4> steps{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};
    return steps[static_cast<std::size_t>(side)];
}

Side sideOf(const SlopeDrag& drag) {
    const auto [across, down] = drag.to - drag.from;
    if ((std::abs(across) >= std::abs(down)) != drag.runsAcross) {
        return across >= 0 ? Side::East : Side::West;
    }
    return down >= 0 ? Side::South : Side::North;
}

/// The height of a cell's floor at one of its sides, unless it is empty or a wall.
std::optional<double> floorAtSide(const Storey& storey, Cell cell, Cell side) {
    const CellShape& shape = storey.shapeAt(cell);
    return shape.material.exists && !shape.material.blocksMovement
               ? std::optional(shape.floorAt(0.5 + (Vec2(side.column, side.row) / 2.0)))
               : std::nullopt;
}

/// The nearest storey above or below, by the sign of `direction`; or null.
const Storey* nextStorey(const Terrain& terrain, const Storey& from, int direction) {
    const Storey* nearest = nullptr;
    const auto gap = [&](const Storey& to) {
        return (to.elevation() - from.elevation()) * direction;
    };
    for (const Storey& other : terrain.storeys()) {
        if (gap(other) > 0 && (nearest == nullptr || gap(other) < gap(*nearest))) {
            nearest = &other;
        }
    }
    return nearest;
}

const Storey& storeyUnderfoot(const Terrain& terrain, const Id& shown, Cell cell) {
    const Storey& own = *std::ranges::find(terrain.storeys(), shown, &Storey::id);
    const Storey* below = nextStorey(terrain, own, -1);
    return !own.shapeAt(cell).material.exists && below != nullptr &&
                   below->shapeAt(cell).material.exists
               ? *below
               : own;
}

CellContent cellOfSlope(const Slope& slope, SlopeForm form, int along) {
    const auto heightAt = [&](int border) {
        const double part = static_cast<double>(border) / slope.length();
        return std::clamp(roundTo(std::lerp(slope.start, slope.end, part), 1000),
                          -CellContent::highest, CellContent::highest);
    };
    if (form == SlopeForm::Stairs) {
        return {.floor = std::clamp(roundTo(slope.start + (slope.step() * (along + 1)), 1000),
                                    -CellContent::highest, CellContent::highest)};
    }
    const double rise = roundTo(heightAt(along + 1) - heightAt(along), 1000);
    const Side uphill = rise > 0 ? slope.towards : Orientation{false, true, true}.of(slope.towards);
    return {.floor = std::min(heightAt(along), heightAt(along + 1)),
            .rise = std::min(std::abs(rise), CellContent::highest),
            .uphill = rise == 0 ? Side::East : uphill};
}

/// The cells that are `along` from its start, right across it.
CellRect crossingOf(const Slope& slope, int along) {
    auto [first, last] = slope.cells;
    const Cell step = stepTowards(slope.towards);
    if (step.column != 0) {
        first.column = last.column = step.column > 0 ? first.column + along : last.column - along;
    } else {
        first.row = last.row = step.row > 0 ? first.row + along : last.row - along;
    }
    return {first, last};
}

} // namespace

Slope planSlope(const Project& project, const Canvas& canvas, const SlopeDrag& drag) {
    const Terrain terrain = resolveTerrain(project, canvas.level);
    const Storey& storey = storeyUnderfoot(terrain, canvas.sheet.storey, drag.from);
    Slope slope{storey.id(), CellRect::spanning(drag.from, drag.to), sideOf(drag)};
    const Cell ahead = stepTowards(slope.towards);
    const Cell behind = Cell() - ahead;
    const double start =
        floorAtSide(storey, drag.from, behind)
            .value_or(floorAtSide(storey, drag.from + behind, ahead).value_or(storey.elevation()));
    const std::optional<double> beyond = floorAtSide(storey, drag.to + ahead, behind);
    double end = start + drag.rise.value_or(1.0);
    const Storey* above = nextStorey(terrain, storey, 1);
    if (!drag.rise && beyond && std::abs(*beyond - start) > 1e-6) {
        end = *beyond;
    } else if (!drag.rise && above != nullptr) {
        end = floorAtSide(*above, drag.to + ahead, behind).value_or(above->elevation());
    }
    if (above != nullptr && end >= above->elevation() - Storey::slabThickness) {
        slope.reaches = above->id();
    }
    slope.start = start - storey.elevation();
    slope.end = end - storey.elevation();
    return slope;
}

void paintSlope(Project& project, Canvas canvas, const Slope& slope, SlopeForm form,
                const Id& material) {
    canvas.sheet = {slope.storey};
    for (int along = 0; along < slope.length(); ++along) {
        Ink ink{.content = cellOfSlope(slope, form, along)};
        ink.content.material = materialFor(project, false, material);
        paint(project, canvas, {crossingOf(slope, along)}, ink);
    }
    if (slope.reaches) {
        canvas.sheet = {*slope.reaches};
        paint(project, canvas, {slope.cells}, {});
    }
}

} // namespace sandtable
