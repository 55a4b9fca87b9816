#include "sim/debug/HeatMap.h"

namespace sandtable {
namespace {

HeatGrid gridOver(const Terrain& terrain) {
    constexpr double mostSquares = 256;
    const Box footprint = terrain.footprint();
    const Vec2 corner =
        glm::floor(onGround(footprint.min) / terrain.cellSize()) * terrain.cellSize();
    const Vec2 size = onGround(footprint.max) - corner;
    const double side =
        terrain.cellSize() * std::ceil(std::max(size.x, size.y) / terrain.cellSize() / mostSquares);
    HeatGrid grid{static_cast<int>(std::ceil(size.x / side)),
                  static_cast<int>(std::ceil(size.y / side)), side, corner};
    grid.values.resize(static_cast<std::size_t>(grid.columns) * grid.rows);
    return grid;
}

} // namespace

float* HeatGrid::at(const Vec3& place) {
    const Vec2 square = glm::floor((onGround(place) - corner) / side);
    return square.x >= 0 && square.y >= 0 && square.x < columns && square.y < rows
               ? &values[static_cast<std::size_t>((square.y * columns) + square.x)]
               : nullptr;
}

void HeatGrid::add(const HeatGrid& other) {
    if (values.empty()) {
        *this = other;
        return;
    }
    auto amount = other.values.begin();
    for (int row = 0; row < other.rows; ++row) {
        for (int column = 0; column < other.columns; ++column, ++amount) {
            if (float* value = at(atHeight(other.centreOf(column, row), 0))) {
                *value += *amount;
            }
        }
    }
}

void HeatMap::add(const Vec3& place, double amount) {
    if (float* value = m_grid.at(place)) {
        *value += static_cast<float>(amount);
    }
}

void HeatMap::note(const World& world) {
    if (m_grid.values.empty()) {
        m_grid = gridOver(world.level().terrain);
    }
    noteDeaths(world);
    const double seconds = 1.0 / world.tickRate();
    // A view is dear, so each is taken four times a second, or less often in a crowd.
    const auto every = static_cast<std::int64_t>(
        std::max<std::size_t>((world.tickRate() + 3) / 4, world.roster().size() / 20));
    for (const ActorIndex actor : world.roster().actors()) {
        if (!m_team.empty() && teamIdOf(*world.roster()[actor].makeUp) != m_team) {
            continue;
        }
        const Vec3 position = world.pose(actor).position;
        if (m_heat == Heat::Presence && world.takesMoves(actor)) {
            add(position, seconds);
        } else if (m_heat == Heat::Congestion) {
            add(position, seconds * shareOfTimeLost(world, actor));
        } else if (m_heat == Heat::Deaths && world.vitals().find(actor) != nullptr) {
            m_mortals[actor] = position;
        } else if (m_heat == Heat::Exposure && (world.tick() + actor) % every == 0) {
            noteView(world, actor, seconds * static_cast<double>(every));
        }
    }
}

void HeatMap::noteDeaths(const World& world) {
    for (const WorldEvent& event : world.events()) {
        const auto mortal = event.is(BuiltInEvent::Destroyed) && event.actor
                                ? m_mortals.find(*event.actor)
                                : m_mortals.end();
        if (mortal != m_mortals.end()) {
            add(mortal->second, 1);
            m_mortals.erase(mortal);
        }
    }
}

double HeatMap::shareOfTimeLost(const World& world, ActorIndex actor) {
    constexpr double slowest = 0.1;
    const Walker* walker = world.crowd().find(actor);
    if (walker == nullptr || walker->status() != MoveStatus::Moving ||
        world.crowd().neighboursOf(actor).empty()) {
        return 0.0;
    }
    const Vec2 wish = world.crowd().wishOf(actor);
    return glm::length(wish) < slowest
               ? 0.0
               : std::clamp(1 - (glm::dot(walker->velocity(), wish) / glm::dot(wish, wish)), 0.0,
                            1.0);
}

void HeatMap::noteView(const World& world, ActorIndex viewer, double seconds) {
    const Sight* sight = world.agents().senses().sightOf(viewer);
    if (sight == nullptr) {
        return;
    }
    const Pose pose = world.pose(viewer);
    const auto squareAt = [&](double offset) {
        return glm::ivec2(
            glm::clamp((onGround(pose.position) - m_grid.corner + offset) / m_grid.side, Vec2(0.0),
                       Vec2(m_grid.columns - 1, m_grid.rows - 1)));
    };
    const glm::ivec2 first = squareAt(-sight->range(false));
    const glm::ivec2 last = squareAt(sight->range(false));
    for (int row = first.y; row <= last.y; ++row) {
        for (int column = first.x; column <= last.x; ++column) {
            const Vec3 place = atHeight(m_grid.centreOf(column, row), pose.position.y);
            if (sight->frame(pose, place, false) == Sight::Verdict::InView &&
                world.hasLineOfSight(sight->raised({pose.position, place, viewer})) &&
                sight->suspicionOf(world, place, glm::distance(pose.position, place)) > 0) {
                add(place, seconds);
            }
        }
    }
}

} // namespace sandtable
