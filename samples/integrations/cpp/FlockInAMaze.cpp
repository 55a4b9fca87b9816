// Grid search, steering and flocking with no export: a leader flies the shortest way through a
// maze, and a flock follows it overhead.
#include <sandtable/flocking.h>
#include <sandtable/grid_paths.h>

#include <algorithm>
#include <array>
#include <iostream>
#include <string_view>

namespace grid = sandtable::grid;
namespace steering = sandtable::steering;

namespace {

constexpr std::array<std::string_view, 5> maze{".....#......", ".###.#.####.", "...#.#....#.",
                                               "##.#.####.#.", "...#......#."};

grid::Way wayThroughMaze() {
    std::vector<double> costs;
    for (const std::string_view row : maze) {
        std::ranges::transform(row, std::back_inserter(costs),
                               [](char cell) { return cell == '#' ? 0.0 : 1.0; });
    }
    return grid::Paths(12, 5, costs).find({0, 4}, {11, 4});
}

steering::Vector middleOf(grid::Cell cell) {
    return {cell.column + 0.5, cell.row + 0.5};
}

} // namespace

int main() {
    constexpr double seconds = 1.0 / 60;
    const steering::Limits limits{.topSpeed = 3, .acceleration = 12, .turnRate = 720};
    const grid::Way way = wayThroughMaze();
    if (!way.isComplete) {
        return 1;
    }
    std::cout << "The way is " << way.cost << " cells long.\n";

    steering::Mover leader;
    leader.position = middleOf(way.corners.front());
    std::vector<steering::Mover> boids(20, leader);
    for (std::size_t boid = 0; boid < boids.size(); ++boid) {
        boids[boid].position.x -= 0.2 * static_cast<double>(boid);
    }
    steering::Flock flock;
    std::size_t corner = 1;
    for (int tick = 0; tick < 3600 && corner < way.corners.size(); ++tick) {
        const steering::Vector target = middleOf(way.corners[corner]);
        leader = steering::advance(leader, steering::seek(leader, target, limits), limits, seconds);
        corner += (target - leader.position).length() < 0.3 ? 1 : 0;
        flock.arrange(boids, {.separationRange = 0.5});
        for (std::size_t boid = 0; boid < boids.size(); ++boid) {
            const steering::Vector force =
                flock.force(boid) + steering::seek(boids[boid], leader.position, limits);
            boids[boid] = steering::advance(boids[boid], force, limits, seconds);
        }
    }
    const auto near = std::ranges::count_if(boids, [&](const steering::Mover& boid) {
        return (boid.position - leader.position).length() < 4;
    });
    std::cout << "The leader passed " << corner << " of " << way.corners.size() << " corners, and "
              << near << " boids kept up.\n";
    return corner == way.corners.size() && near == std::ssize(boids) ? 0 : 1;
}
