#include "api/hosted/ExportedLevel.h"

#include "bundle/MotionDescriptors.h"
#include "nav/mesh/MeshRay.h"
#include "nav/mesh/Scatter.h"
#include "terrain/SoundWay.h"

namespace sandtable {

bool ExportedLevel::crossesShutDoor(const Vec3& from, const Vec3& to,
                                    bool Passages::Passage::* blocks) const {
    return std::ranges::any_of(m_stage.passages().doors(), [&](const Passages::Passage& door) {
        return door.isShutDoor() && door.*blocks && door.block.isCrossedBy(from, to);
    });
}

bool ExportedLevel::hasLineOfSight(const Vec3& from, const Vec3& to) const {
    return m_stage.level().terrain.clearFraction(from, to) >= 1.0 &&
           !crossesShutDoor(from, to, &Passages::Passage::blocksSight);
}

std::optional<double> ExportedLevel::soundDistance(const Vec3& from, const Vec3& to,
                                                   double most) const {
    return soundWay(m_stage.level().terrain, from, to, most,
                    [this](const Vec3& one, const Vec3& other) {
                        return crossesShutDoor(one, other, &Passages::Passage::blocksSound);
                    });
}

std::optional<RayHit> ExportedLevel::castRay(const Vec3& from, const Vec3& to) const {
    const double clear =
        from != to ? m_stage.level().terrain.clearFraction(from, to, Blockers::Movement) : 1.0;
    if (clear >= 1.0) {
        return std::nullopt;
    }
    return RayHit{std::nullopt, glm::mix(from, to, clear), glm::normalize(from - to)};
}

MeshSearch* ExportedLevel::searchFor(ActorIndex actor) const {
    const Fields* navigation = m_stage.roster()[actor].makeUp->component(navigationComponent());
    if (navigation == nullptr || navigation->get<bool>("flies")) {
        return nullptr;
    }
    const auto baked = m_stage.level().navMeshes.find(navigation->get<Id>("agent_type"));
    if (baked == m_stage.level().navMeshes.end()) {
        return nullptr;
    }
    const Passages& passages = m_stage.passages();
    const std::size_t ring = passages.keyRingOf(m_stage.teamOf(actor));
    auto ways = m_ways.find({baked->first, ring});
    if (ways == m_ways.end()) {
        ways = m_ways.emplace(std::pair(baked->first, ring), Ways{MeshSearch(baked->second)}).first;
    }
    if (std::exchange(ways->second.doorsVersion, passages.version()) != passages.version()) {
        ways->second.search.changeDoors(withDoors(
            baked->second, [&](std::size_t door) { return passages.passesDoor(door, ring); },
            [&](const NavLink& link) { return passages.passesLink(link.id, ring); }));
    }
    return &ways->second.search;
}

NavMeshPointer ExportedLevel::meshFor(ActorIndex actor) const {
    const std::scoped_lock lock(m_mutex);
    const MeshSearch* search = searchFor(actor);
    return search != nullptr ? search->mesh() : nullptr;
}

Path ExportedLevel::findPath(ActorIndex actor, const Vec3& from, const Vec3& to,
                             bool allowsPartial) const {
    const std::scoped_lock lock(m_mutex);
    MeshSearch* search = searchFor(actor);
    return search != nullptr ? search->findPath(from, to, {.allowPartial = allowsPartial})
                             : Path{.status = PathStatus::Complete, .points = {from, to}};
}

std::optional<double> ExportedLevel::pathCost(ActorIndex actor, const Vec3& from,
                                              const Vec3& to) const {
    const std::scoped_lock lock(m_mutex);
    const MeshSearch* search = searchFor(actor);
    return search != nullptr ? search->costToReach(from, to, m_scratch)
                             : std::optional(glm::distance(from, to));
}

std::optional<Vec3> ExportedLevel::floorAt(ActorIndex actor, const Vec3& point) const {
    const NavMeshPointer mesh = meshFor(actor);
    const std::optional<MeshPoint> place = mesh ? mesh->locate(point) : MeshPoint{0, point};
    return place ? std::optional(place->point) : std::nullopt;
}

Vec3 ExportedLevel::randomPoint(ActorIndex actor, double radius, std::uint32_t seed) const {
    const Vec3 position = m_stage.pose(actor).position;
    const NavMeshPointer mesh = meshFor(actor);
    if (const std::optional<MeshPoint> place = mesh ? mesh->locate(position) : std::nullopt) {
        return randomPointNear(*mesh, *place, radius, seed);
    }
    RandomStream random = RandomStream::forActor(seed, {});
    const double distance = radius * std::sqrt(random.nextFraction());
    return position + (directionOf(360 * random.nextFraction()) * distance);
}

std::optional<steering::WallHit> ExportedLevel::feelWall(ActorIndex actor, const Vec3& to) const {
    const NavMeshPointer mesh = meshFor(actor);
    const std::optional<MeshPoint> from =
        mesh ? mesh->locate(m_stage.pose(actor).position) : std::nullopt;
    return from ? wallAhead(*mesh, *from, onGround(to)) : std::nullopt;
}

} // namespace sandtable
