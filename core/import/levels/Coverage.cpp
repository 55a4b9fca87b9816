#include "import/levels/Coverage.h"

#include "base/Shapes.h"

namespace sandtable {
namespace {

constexpr int linesInRow = 8;
constexpr double leastShare = 0.24;

/// From left to right.
std::vector<double> crossingsAt(const std::vector<Vec2>& corners, double y) {
    std::vector<double> crossings;
    Vec2 from = corners.back();
    for (const Vec2& to : corners) {
        if ((from.y > y) != (to.y > y)) {
            crossings.push_back(glm::mix(from.x, to.x, (y - from.y) / (to.y - from.y)));
        }
        from = to;
    }
    std::ranges::sort(crossings);
    return crossings;
}

void addCover(const std::vector<double>& crossings, int firstColumn, std::vector<double>& covered) {
    const auto width = static_cast<double>(covered.size());
    for (std::size_t index = 0; index + 1 < crossings.size(); index += 2) {
        const double begin = std::clamp(crossings[index] - firstColumn, 0.0, width);
        const double end = std::clamp(crossings[index + 1] - firstColumn, 0.0, width);
        for (auto column = static_cast<int>(begin); column < end; ++column) {
            covered[column] += std::min(end, column + 1.0) - std::max<double>(begin, column);
        }
    }
}

} // namespace

void forEachCoveredCell(const std::vector<Vec2>& corners, const CellRect& within,
                        const std::function<void(Cell)>& visit) {
    Box bounds;
    for (const Vec2& corner : corners) {
        bounds.include(atHeight(corner, 0));
    }
    if (corners.size() < 3 || !std::isfinite(glm::length(bounds.max - bounds.min))) {
        return;
    }
    const auto cellAt = [&](const Vec3& point) {
        return Cell{static_cast<int>(std::clamp<double>(std::floor(point.x), within.first.column,
                                                        within.last.column)),
                    static_cast<int>(std::clamp<double>(std::floor(point.z), within.first.row,
                                                        within.last.row))};
    };
    const CellRect area{cellAt(bounds.min), cellAt(bounds.max)};
    for (int row = area.first.row; row <= area.last.row; ++row) {
        std::vector<double> covered(area.width());
        for (int line = 0; line < linesInRow; ++line) {
            addCover(crossingsAt(corners, row + ((line + 0.5) / linesInRow)), area.first.column,
                     covered);
        }
        for (int column = 0; column < area.width(); ++column) {
            if (covered[column] / linesInRow >= leastShare) {
                visit({area.first.column + column, row});
            }
        }
    }
}

} // namespace sandtable
