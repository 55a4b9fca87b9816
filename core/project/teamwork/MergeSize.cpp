#include "project/teamwork/Merging.h"
#include "project/teamwork/TokenRows.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

const Json* oldGridAt(const Json* base, const JsonPath& path) {
    const Json* rows = base != nullptr ? findAt(*base, path) : nullptr;
    return isGridOrAbsent(rows, sizeOfLevel(base)) ? rows : nullptr;
}

/// The smallest size that holds all that `side` has painted since `base`.
GridSize extentOfPaint(const Json* base, const Json& side) {
    const GridSize size = sizeOfLevel(&side);
    GridSize extent;
    for (const JsonPath& path : gridsOf(side)) {
        const Json* oldRows = oldGridAt(base, path);
        const Json* rows = findAt(side, path);
        for (int row = 0; row < size.height; ++row) {
            const TokenRow old = expandRow(rowText(oldRows, row), size.width);
            const TokenRow now = expandRow(rowText(rows, row), size.width);
            for (int column = 0; column < size.width; ++column) {
                if (now[column] != old[column] && now[column] != emptyToken) {
                    extent = {std::max(extent.width, column + 1), std::max(extent.height, row + 1)};
                }
            }
        }
    }
    return extent;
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

void agreeOnSize(Merging& merging, Json* base, Json& ours, Json& theirs) {
    const GridSize old = sizeOfLevel(base);
    const GridSize ourSize = sizeOfLevel(&ours);
    const GridSize theirSize = sizeOfLevel(&theirs);
    if (ourSize == theirSize && (base == nullptr || old == ourSize)) {
        return;
    }
    const GridSize ourPaint = extentOfPaint(base, ours);
    const GridSize theirPaint = extentOfPaint(base, theirs);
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
                         fmt::format("{}: it is {} x {} cells in {}, and {} x {} in theirs. It is "
                                     "now {} x {}, so that no cell is lost",
                                     cause, ourSize.width, ourSize.height, merging.options.ourName,
                                     theirSize.width, theirSize.height, size.width, size.height));
    }
    fitLevelTo(size, ours, base);
    fitLevelTo(size, theirs, base);
    if (base != nullptr) {
        fitLevelTo(size, *base, nullptr);
    }
}

} // namespace sandtable
