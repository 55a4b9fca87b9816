#include "sim/systems/Barriers.h"
#include "tests/bench/Comparison.h"
#include "tests/bench/StockRecast.h"

#include <btBulletCollisionCommon.h>
#include <fmt/format.h>

namespace sandtable {
namespace {

/// A collision world that holds the level mesh, as Bullet's manual sets one up.
class StockRays {
public:
    explicit StockRays(const std::vector<float>& quads) {
        const auto corner = [&](std::size_t at) {
            return btVector3(quads[at], quads[at + 1], quads[at + 2]);
        };
        for (std::size_t quad = 0; quad < quads.size(); quad += 12) {
            m_triangles.addTriangle(corner(quad), corner(quad + 3), corner(quad + 6));
            m_triangles.addTriangle(corner(quad), corner(quad + 6), corner(quad + 9));
        }
        m_shape = std::make_unique<btBvhTriangleMeshShape>(&m_triangles, true);
        m_level.setCollisionShape(m_shape.get());
        m_world.addCollisionObject(&m_level);
    }

    bool isClear(const SightLine& line) const {
        const btVector3 from(line.from.x, line.from.y, line.from.z);
        const btVector3 to(line.to.x, line.to.y, line.to.z);
        btCollisionWorld::ClosestRayResultCallback ray(from, to);
        m_world.rayTest(from, to, ray);
        return !ray.hasHit();
    }

private:
    btTriangleMesh m_triangles;
    std::unique_ptr<btBvhTriangleMeshShape> m_shape;
    btCollisionObject m_level;
    btDefaultCollisionConfiguration m_configuration;
    btCollisionDispatcher m_dispatcher{&m_configuration};
    btDbvtBroadphase m_broadphase;
    btCollisionWorld m_world{&m_dispatcher, &m_broadphase, &m_configuration};
};

class SightWorkload {
public:
    SightWorkload() {
        SplitMix64 random(5);
        while (m_lines.size() < m_ourAnswers.size()) {
            const Vec3 eye = randomOpenPoint(m_terrain, random) + Vec3(0, 1.6, 0);
            // Off the whole degrees, so that none runs exactly through the corners of cells.
            const double facing = (static_cast<double>(random.next() % 36'000) + 0.37) / 100;
            m_lines.push_back({eye, eye + (directionOf(facing) * 20.0)});
        }
    }

    void runOurs() {
        std::ranges::transform(m_lines, m_ourAnswers.begin(), [this](const SightLine& line) {
            return m_ours.hasLineOfSight(line);
        });
    }
    void runBaseline() {
        std::ranges::transform(m_lines, m_stockAnswers.begin(),
                               [this](const SightLine& line) { return m_stock.isClear(line); });
    }

    std::string check() {
        runOurs();
        runBaseline();
        if (m_ourAnswers != m_stockAnswers) {
            throw std::runtime_error("The two sides disagree on what is in sight.");
        }
        return fmt::format("both sides find the same {} of {} rays clear",
                           std::ranges::count(m_ourAnswers, 1), m_lines.size());
    }

private:
    Terrain m_terrain = makeRooms(256);
    std::vector<MeshAsset> m_noMeshes;
    Barriers m_ours{m_terrain, m_noMeshes};
    StockRays m_stock{StockRecast(m_terrain).quads()};
    std::vector<SightLine> m_lines;
    std::vector<std::uint8_t> m_ourAnswers = std::vector<std::uint8_t>(20'000);
    std::vector<std::uint8_t> m_stockAnswers = m_ourAnswers;
};

} // namespace

std::vector<Comparison> sightComparisons() {
    const Lazy<SightWorkload> sight;
    return {{"sight", [=] { sight->runOurs(); }, [=] { sight->runBaseline(); },
             [=] { return sight->check(); }}};
}

} // namespace sandtable
