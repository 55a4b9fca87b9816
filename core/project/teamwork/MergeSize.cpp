#include "project/teamwork/LevelShift.h"
#include "project/teamwork/Merging.h"
#include "project/teamwork/TokenRows.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

const Json* oldGridAt(const Json* base, const JsonPath& path) {
    const Json* rows = base != nullptr ? findAt(*base, path) : nullptr;
    return isGridOrAbsent(rows, sizeOfLevel(base)) ? rows : nullptr;
}

struct PaintedPart {
    Cell first{INT32_MAX, INT32_MAX};
    GridSize extent; ///< The smallest level that holds it.
};

/// Where `side` has painted since `base`.
PaintedPart paintedPartOf(const Json* base, const Json& side) {
    const GridSize size = sizeOfLevel(&side);
    PaintedPart part;
    auto& [first, extent] = part;
    for (const JsonPath& path : gridsOf(side)) {
        const Json* oldRows = oldGridAt(base, path);
        const Json* rows = findAt(side, path);
        for (int row = 0; row < size.height; ++row) {
            const TokenRow old = expandRow(rowText(oldRows, row), size.width);
            const TokenRow now = expandRow(rowText(rows, row), size.width);
            for (int column = 0; column < size.width; ++column) {
                if (now[column] != old[column] && now[column] != emptyToken) {
                    first = {std::min(first.column, column), std::min(first.row, row)};
                    extent = {std::max(extent.width, column + 1), std::max(extent.height, row + 1)};
                }
            }
        }
    }
    return part;
}

/// Whether moving `side`, which has moved by `own` already, on to `shift` loses what it painted.
bool cutsOffPaint(const FileVersion& base, const FileVersion& side, Cell own, Cell shift) {
    const Cell move = shift - own;
    if (move.column >= 0 && move.row >= 0) {
        return false;
    }
    const std::optional<Project> aligned =
        withLevelShifted(base.project(), base.document().id, own);
    if (!aligned) {
        return true;
    }
    const FileVersion old(*aligned, fileOf(*aligned, base.document()));
    const Cell first = paintedPartOf(old.json(), *side.json()).first;
    return first.column < -move.column || first.row < -move.row;
}

/// Cells that `level` lacks are as in `base`, so that cutting them off does not count as erasing.
void fitLevelTo(GridSize size, Json& level, const Json* base) {
    const GridSize own = sizeOfLevel(&level);
    for (const JsonPath& path : gridsOf(level)) {
        const Json* oldRows = oldGridAt(base, path);
        Json& rows = placeAt(level, path);
        Json::Array fitted;
        for (int row = 0; row < size.height; ++row) {
            TokenRow cells = expandRow(rowText(oldRows, row), size.width);
            if (row < own.height) {
                std::ranges::copy(expandRow(rowText(&rows, row), std::min(own.width, size.width)),
                                  cells.begin());
            }
            fitted.emplace_back(compressRow(cells));
        }
        rows = std::move(fitted);
    }
    placeAt(level, JsonPath{"width"}) = size.width;
    placeAt(level, JsonPath{"height"}) = size.height;
}

} // namespace

std::optional<ThreeProjects> agreeOnOrigin(Merging& merging, const FileVersion& base) {
    const Cell ours = findShift(base, merging.ours);
    const Cell theirs = findShift(base, merging.theirs);
    if (ours == Cell() && theirs == Cell()) {
        return ThreeProjects{base.project(), merging.ours.project(), merging.theirs.project()};
    }
    const auto differ = [&](int Cell::* axis) {
        return ours.*axis != 0 && theirs.*axis != 0 && ours.*axis != theirs.*axis;
    };
    const Cell shift{ours.column != 0 ? ours.column : theirs.column,
                     ours.row != 0 ? ours.row : theirs.row};
    const Id& level = base.document().id;
    const auto newBase = withLevelShifted(base.project(), level, shift);
    const auto newOurs = withLevelShifted(merging.ours.project(), level, shift - ours);
    const auto newTheirs = withLevelShifted(merging.theirs.project(), level, shift - theirs);
    if (!newBase || !newOurs || !newTheirs || differ(&Cell::column) || differ(&Cell::row) ||
        cutsOffPaint(base, merging.ours, ours, shift) ||
        cutsOffPaint(base, merging.theirs, theirs, shift)) {
        merging.conflict(merging.preferred(), {},
                         "was resized at its left or top on one side, so that the other's changes "
                         "do not fit. The whole level stays as in " +
                             merging.nameOf(merging.preferred()));
        return std::nullopt;
    }
    return ThreeProjects{*newBase, *newOurs, *newTheirs};
}

void agreeOnSize(Merging& merging, Json* base, Json& ours, Json& theirs) {
    const GridSize old = sizeOfLevel(base);
    const GridSize ourSize = sizeOfLevel(&ours);
    const GridSize theirSize = sizeOfLevel(&theirs);
    if (ourSize == theirSize && (base == nullptr || old == ourSize)) {
        return;
    }
    const GridSize ourPaint = paintedPartOf(base, ours).extent;
    const GridSize theirPaint = paintedPartOf(base, theirs).extent;
    GridSize size;
    std::string cause;
    for (int GridSize::* side : {&GridSize::width, &GridSize::height}) {
        const int larger = std::max(ourSize.*side, theirSize.*side);
        size.*side = ourSize.*side == old.*side ? theirSize.*side : ourSize.*side;
        if (theirSize.*side != old.*side && theirSize.*side != size.*side) {
            cause = "was given another size on each side";
            size.*side = larger;
        } else if (std::max(ourPaint.*side, theirPaint.*side) > size.*side) {
            cause = "was cut short on one side, where the other has painted";
            size.*side = larger;
        }
    }
    if (!cause.empty()) {
        merging.conflict(merging.preferred(), {},
                         fmt::format("{}: it is {} x {} cells in {}, and {} x {} in {}. It is "
                                     "now {} x {}, so that no cell is lost",
                                     cause, ourSize.width, ourSize.height, merging.options.ourName,
                                     theirSize.width, theirSize.height, merging.options.theirName,
                                     size.width, size.height));
    }
    fitLevelTo(size, ours, base);
    fitLevelTo(size, theirs, base);
    if (base != nullptr) {
        fitLevelTo(size, *base, nullptr);
    }
}

} // namespace sandtable
