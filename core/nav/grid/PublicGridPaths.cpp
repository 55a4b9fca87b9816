#include "base/Limits.h"
#include "nav/grid/GridSearch.h"
#include "sandtable/grid_paths.h"

#include <fmt/format.h>

#include <stdexcept>

namespace sandtable {
namespace {

NavInput inputOfCosts(int width, int height, std::span<const double> costs) {
    if (std::min(width, height) < 1 || std::max(width, height) > limits::levelSide ||
        costs.size() != static_cast<std::size_t>(width) * height) {
        throw std::invalid_argument(fmt::format(
            "A grid has 1 to {} cells a side, and one cost for each.", limits::levelSide));
    }
    const FieldDescriptor& range = *materialDescriptor().field("path_cost");
    BakeSettings settings = BakeSettings::standard();
    std::vector<Record> materials;
    std::map<double, Id> byCost{{0.0, Id()}};
    CellGrid cells(width, height);
    for (std::size_t index = 0; index < costs.size(); ++index) {
        const double cost = costs[index];
        if (std::isnan(cost) || cost < range.min || cost > range.max ||
            (materials.size() == limits::materials && !byCost.contains(cost))) {
            throw std::invalid_argument(
                fmt::format("A grid has at most {} different costs, from {} to {}.",
                            limits::materials, range.min, range.max));
        }
        if (!byCost.contains(cost)) {
            const Id& id = byCost[cost] = Id(std::to_string(materials.size()));
            materials.push_back({id, {}, Fields(materialDescriptor())});
            settings.costs[id] = cost;
        }
        const Cell cell{static_cast<int>(index % width), static_cast<int>(index / width)};
        cells.fill({cell, cell}, byCost[cost]);
    }
    return {Terrain(std::move(cells), 1.0, materials), settings};
}

Vec3 middleOfCell(grid::Cell cell) {
    return {cell.column + 0.5, 0.0, cell.row + 0.5};
}

} // namespace

struct grid::Paths::Search : GridSearch {
    using GridSearch::GridSearch;
};

grid::Paths::Paths(int width, int height, std::span<const double> costs, Diagonals diagonals)
    : m_search(std::make_unique<Search>(
          inputOfCosts(width, height, costs),
          GridRules{diagonals != Diagonals::None,
                    static_cast<CornerRule>(std::max(static_cast<int>(diagonals) - 1, 0))})) {}

grid::Paths::Paths(Paths&& other) noexcept = default;
grid::Paths& grid::Paths::operator=(Paths&& other) noexcept = default;
grid::Paths::~Paths() = default;

grid::Way grid::Paths::find(Cell from, Cell to, bool orNearest) {
    const Path path =
        m_search->findPath(middleOfCell(from), middleOfCell(to), {.allowPartial = orNearest});
    Way way{.cost = path.cost, .isComplete = path.status == PathStatus::Complete};
    for (const Vec3& point : path.points) {
        way.corners.push_back({static_cast<int>(point.x), static_cast<int>(point.z)});
    }
    return way;
}

} // namespace sandtable
