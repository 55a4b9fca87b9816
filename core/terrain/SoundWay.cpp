#include "terrain/SoundWay.h"

#include <queue>
#include <unordered_map>

namespace sandtable {
namespace {

/// Over a floor, in metres. Sound passes over whatever is lower.
constexpr double soundHeight = 1.2;

/// Theta*: A* over the cells, in which a way goes straight on from its last bend while it can.
class SoundSearch {
public:
    SoundSearch(const Terrain& terrain, const Vec3& from, const Vec3& to, double most,
                const SoundScreen& isScreened)
        : m_terrain(terrain), m_from(from), m_to(to), m_most(most), m_isScreened(isScreened),
          m_layers(terrain.storeys().size() + (terrain.meshes().empty() ? 0 : 2)) {}

    bool isClear(const Vec3& from, const Vec3& to) const {
        return m_terrain.clearFraction(from, to, Blockers::Sound) >= 1.0 &&
               !(m_isScreened && m_isScreened(from, to));
    }

    std::optional<double> run() {
        const Cell goal = m_terrain.cellAt(onGround(m_to));
        std::optional<double> shortest;
        const auto arriveFrom = [&](const Bend& bend) {
            const double length = bend.length + glm::distance(bend.point, m_to);
            if (length <= m_most && isClear(bend.point, m_to)) {
                shortest = length;
                m_most = length - 1e-9;
            }
        };
        spreadFrom({m_terrain.cellAt(onGround(m_from)), {m_from}, {m_from}});
        while (!m_open.empty() && m_open.top().first <= m_most) {
            Visit& visit = m_visits.at(m_open.top().second);
            m_open.pop();
            if (std::exchange(visit.isClosed, true)) {
                continue;
            }
            if (const Cell apart = visit.cell - goal;
                std::max(std::abs(apart.column), std::abs(apart.row)) <= 1) {
                arriveFrom(visit.lastBend);
                arriveFrom(visit.here);
            }
            spreadFrom(visit);
        }
        return shortest;
    }

private:
    struct Bend {
        Vec3 point{};
        double length = 0.0; ///< Of the way to it.
    };
    struct Visit {
        Cell cell;
        Bend here;
        Bend lastBend;
        bool isClosed = false;
    };

    /// A storey has air over its cells and beside them, so that sound goes round a balcony's edge
    /// but not over every roofless wall. Meshes have floors anywhere, so then both ends' heights
    /// count.
    std::optional<double> heightAt(Cell cell, std::size_t layer) const {
        const std::vector<Storey>& storeys = m_terrain.storeys();
        if (layer >= storeys.size()) {
            return layer == storeys.size() ? m_from.y : m_to.y;
        }
        for (const Cell step : {Cell(), Cell{1, 0}, Cell{0, 1}, Cell{-1, 0}, Cell{0, -1}}) {
            if (const CellShape& shape = storeys[layer].shapeAt(cell + step);
                shape.material.exists) {
                const bool isWall = shape.material.blocksSound && shape.wall() > soundHeight;
                return isWall ? std::nullopt : std::optional(shape.highestFloor() + soundHeight);
            }
        }
        return layer == 0 && storeys[0].cells().contains(cell) ? std::optional(soundHeight)
                                                               : std::nullopt;
    }

    void spreadFrom(const Visit& from) {
        for (std::size_t layer = 0; layer < m_layers; ++layer) {
            for (int step = 0; step < 9; ++step) {
                reach(from, from.cell + Cell{(step % 3) - 1, (step / 3) - 1}, layer);
            }
        }
    }

    void reach(const Visit& from, Cell cell, std::size_t layer) {
        const std::optional<double> height = heightAt(cell, layer);
        if (!height) {
            return;
        }
        const Vec3 point = atHeight(m_terrain.centreOf(cell), *height);
        const double rest = glm::distance(point, m_to);
        constexpr int half = 1 << 23;
        const std::uint64_t key = (((static_cast<std::uint64_t>(cell.row + half) << 24U) +
                                    static_cast<std::uint64_t>(cell.column + half))
                                   << 8U) +
                                  layer;
        const auto known = m_visits.find(key);
        if (known != m_visits.end() && known->second.isClosed) {
            return;
        }
        for (const Bend& bend : {from.lastBend, from.here}) {
            const double length = bend.length + glm::distance(bend.point, point);
            if (length + rest > m_most ||
                (known != m_visits.end() && known->second.here.length <= length + 1e-9)) {
                return;
            }
            if (isClear(bend.point, point)) {
                m_visits[key] = {cell, {point, length}, bend};
                m_open.emplace(length + rest, key);
                return;
            }
        }
    }

    using Waiting = std::pair<double, std::uint64_t>;

    const Terrain& m_terrain;
    Vec3 m_from;
    Vec3 m_to;
    double m_most;
    const SoundScreen& m_isScreened;
    std::size_t m_layers;
    std::unordered_map<std::uint64_t, Visit> m_visits;
    std::priority_queue<Waiting, std::vector<Waiting>, std::greater<>> m_open;
};

} // namespace

std::optional<double> soundWay(const Terrain& terrain, const Vec3& from, const Vec3& to,
                               double most, const SoundScreen& isScreened) {
    const double straight = glm::distance(from, to);
    if (straight > most) {
        return std::nullopt;
    }
    SoundSearch search(terrain, from, to, most, isScreened);
    return search.isClear(from, to) ? straight : search.run();
}

} // namespace sandtable
