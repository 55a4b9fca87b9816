#include "api/hosted/HostedStage.h"

namespace sandtable {
namespace {

std::optional<steering::WallHit> wallByRay(const Host& host, ActorIndex actor, const Vec3& to) {
    constexpr Vec3 overSteps(0.0, 0.5, 0.0);
    constexpr double steepestFloor = 0.7;
    const Vec3 from = host.pose(actor).position + overSteps;
    const Vec3 ahead = atHeight(onGround(to - from), 0);
    const double length = glm::length(ahead);
    const std::optional<RayHit> hit =
        length > 0
            ? host.castRay({from, from + (ahead * (1 + (host.radius(actor) / length))), 0.0, actor})
            : std::nullopt;
    if (!hit || hit->actor || hit->normal.y > steepestFloor) {
        return std::nullopt;
    }
    return steering::WallHit{
        std::max(glm::distance(from, hit->position) - host.radius(actor), 0.0) / length,
        steeringVector(hit->normal).direction({})};
}

} // namespace

bool HostedStage::hasLineOfSight(const SightLine& line) const {
    if (m_host.line_of_sight == nullptr) {
        return m_exported.hasLineOfSight(line.from, line.to);
    }
    const std::array ends{m_customs.point(line.from), m_customs.point(line.to)};
    return m_host.line_of_sight(m_host.user, &ends.front(), &ends.back(), handleOf(line.viewer),
                                handleOf(line.target));
}

std::optional<double> HostedStage::soundDistance(const Vec3& from, const Vec3& to,
                                                 double most) const {
    if (m_host.sound_distance == nullptr) {
        return m_exported.soundDistance(from, to, most);
    }
    const std::array ends{m_customs.point(from), m_customs.point(to)};
    const double way = m_customs.metres(
        m_host.sound_distance(m_host.user, &ends.front(), &ends.back(), m_customs.length(most)));
    return way >= 0 && way <= most ? std::optional(way) : std::nullopt;
}

std::optional<double> HostedStage::pathCost(ActorIndex actor, const Vec3& from,
                                            const Vec3& to) const {
    if (m_host.path_cost == nullptr) {
        return m_exported.pathCost(actor, from, to);
    }
    const std::array ends{m_customs.point(from), m_customs.point(to)};
    const double cost = m_customs.metres(
        m_host.path_cost(m_host.user, handleOf(actor), &ends.front(), &ends.back()));
    return cost >= 0 && std::isfinite(cost) ? std::optional(cost) : std::nullopt;
}

std::optional<Vec3> HostedStage::floorAt(ActorIndex actor, const Vec3& point) const {
    if (m_host.floor_at == nullptr) {
        return m_exported.floorAt(actor, point);
    }
    st_vector floor = m_customs.point(point);
    return m_host.floor_at(m_host.user, handleOf(actor), &floor)
               ? std::optional(m_customs.settlePoint(floor))
               : std::nullopt;
}

std::optional<Vec3> HostedStage::randomReachablePoint(ActorIndex actor, double radius,
                                                      std::uint32_t seed) const {
    if (m_host.random_point == nullptr) {
        return m_exported.randomPoint(actor, radius, seed);
    }
    st_vector point{};
    return m_host.random_point(m_host.user, handleOf(actor), m_customs.length(radius), seed, &point)
               ? std::optional(m_customs.settlePoint(point))
               : std::nullopt;
}

std::optional<double> HostedStage::paintedValue(std::size_t layer, const Vec3& place) const {
    if (m_host.painted_value == nullptr) {
        return Stage::paintedValue(layer, place);
    }
    const Record& declared = m_bundle->ai.dataLayers[layer];
    const st_vector where = m_customs.point(place);
    double value = 0.0;
    if (!m_host.painted_value(m_host.user, declared.name.c_str(), &where, &value)) {
        return std::nullopt;
    }
    // Expressions trust it to be of the layer's type.
    const auto& type = declared.fields.get<std::string>("type");
    if (type == "float") {
        return settled(scalar(value), FieldType::Float).x;
    }
    const double whole = settled(scalar(std::trunc(value)), FieldType::Int).x;
    if (type == "int") {
        return whole;
    }
    const Record* options = findById(m_bundle->ai.enums, declared.fields.get<Id>("enum"));
    const std::size_t count = type == "enum" && options != nullptr
                                  ? options->fields.get<ValueList>("options").items.size()
                                  : 2;
    return std::clamp(whole, 0.0, static_cast<double>(count - 1));
}

std::optional<RayHit> HostedStage::castRay(const Ray& ray) const {
    if (m_host.cast_ray == nullptr) {
        return m_exported.castRay(ray.from, ray.to);
    }
    const std::array ends{m_customs.point(ray.from), m_customs.point(ray.to)};
    st_hit hit{};
    if (!m_host.cast_ray(m_host.user, &ends.front(), &ends.back(), m_customs.length(ray.radius),
                         handleOf(ray.except), &hit)) {
        return std::nullopt;
    }
    const std::optional<ActorIndex> actor = actorOf(hit.actor);
    return RayHit{actor && isAlive(*actor) ? actor : std::nullopt,
                  m_customs.settlePoint(hit.position),
                  m_customs.settlePoint(hit.normal) * m_customs.length(1)};
}

bool HostedStage::overlaps(ActorIndex one, ActorIndex other) const {
    return m_host.overlaps != nullptr && one != other && isAlive(one) && isAlive(other) &&
           m_host.overlaps(m_host.user, handleOf(one), handleOf(other));
}

std::optional<steering::WallHit> HostedStage::feelWall(ActorIndex actor, const Vec3& to) const {
    return m_host.cast_ray == nullptr ? m_exported.feelWall(actor, to)
                                      : wallByRay(*this, actor, to);
}

} // namespace sandtable
