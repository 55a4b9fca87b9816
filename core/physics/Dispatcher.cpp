#include "physics/Dispatcher.h"

#include "physics/Bounds.h"

#include <BulletCollision/CollisionDispatch/btCollisionObjectWrapper.h>
#include <BulletDynamics/Dynamics/btRigidBody.h>

namespace sandtable::physics {
namespace {

const btRigidBody& objectOf(const btBroadphaseProxy* proxy) {
    return *static_cast<const btRigidBody*>(static_cast<btCollisionObject*>(proxy->m_clientObject));
}

bool isOnFoot(const LiveBody& body) {
    return body.isCharacter() || body.motion == Motion::Walker;
}

Surface surfaceOfPiece(const btCollisionObjectWrapper& piece) {
    const LiveBody& body = liveBodyOf(*piece.getCollisionObject());
    if (body.id != levelBody) {
        // Feet would otherwise drag along whatever they walk on or brush past.
        return {isOnFoot(body) ? 0.0 : body.definition.surface.friction,
                body.definition.surface.restitution};
    }
    const int box = piece.getCollisionShape()->getUserIndex();
    return body.geometry->surfaceOf(box >= 0 ? box : piece.m_index);
}

struct TouchCollector : btManifoldResult {
    using btManifoldResult::btManifoldResult;

    Piece pieceOf(const btCollisionObjectWrapper& wrapper) const {
        Piece piece{static_cast<const btConvexShape*>(wrapper.getCollisionShape()),
                    wrapper.getWorldTransform()};
        if (piece.isTriangle()) {
            piece.shape =
                &triangles->emplace_back(*static_cast<const btTriangleShape*>(piece.shape));
        }
        return piece;
    }

    void addContactPoint(const btVector3& normal, const btVector3& point, btScalar depth) override {
        if (!(depth <= m_closestPointDistanceThreshold) || !(normal.length2() > 0.5)) {
            return;
        }
        const bool isSwapped = m_manifoldPtr->getBody0() != m_body0Wrap->getCollisionObject();
        const Surface first = surfaceOfPiece(*m_body0Wrap);
        const Surface second = surfaceOfPiece(*m_body1Wrap);
        touches->push_back(
            {pieceOf(*m_body0Wrap),
             pieceOf(*m_body1Wrap),
             isSwapped ? Gap{depth, -fromBullet(normal), fromBullet(point + normal * depth)}
                       : Gap{depth, fromBullet(normal), fromBullet(point)},
             {std::sqrt(first.friction * second.friction),
              std::max(first.restitution, second.restitution)}});
    }

    std::vector<Touch>* touches = nullptr;
    std::deque<btTriangleShape>* triangles = nullptr;
};

/// Bullet would hold a face that has sunk through a triangle on the far side of it. `sign` is 1 if
/// `body` is the first of the pair, and otherwise -1.
void turnOutwards(Touch& touch, const LiveBody& body, double sign) {
    Gap& gap = touch.gap;
    if (!body.isDynamic() || !touch.first.isTriangle() || !touch.second.isTriangle() ||
        gap.distance > partingGap || sign * glm::dot(gap.normal, body.centre() - gap.point) >= 0) {
        return;
    }
    const Piece& own = sign > 0 ? touch.first : touch.second;
    const auto& corners = static_cast<const btTriangleShape*>(own.shape)->m_vertices1;
    const Vec3 across =
        fromBullet(own.place.getBasis() * (corners[1] - corners[0]).cross(corners[2] - corners[0]));
    const Vec3 middle = fromBullet(own.place((corners[0] + corners[1] + corners[2]) / 3));
    // As far from the face as the other triangle is, and a little more.
    const Vec3 probe = middle - (gap.normal * (sign * (gap.distance + (3 * edgeRadius))));
    if (std::abs(glm::dot(across, gap.normal)) > 0.999 * glm::length(across) &&
        body.geometry->encloses(body.place.toOwn(probe))) {
        const double margins = touch.first.shape->getMargin() + touch.second.shape->getMargin();
        gap = {-gap.distance - (2 * margins), -gap.normal, gap.point};
    }
}

/// Bullet's solver takes each point for an endless plane, which would turn aside a fast body that
/// is about to pass close by an edge.
bool isPassingBy(const Touch& touch, const Vec3& travel) {
    return touch.gap.distance > 0 && glm::length(travel) > partingGap &&
           -glm::dot(travel, touch.gap.normal) > touch.gap.distance + touchingGap &&
           !approach(touch.first, touch.second, travel, 0);
}

/// The gap that the solver is told of. It pushes overlaps apart without regard to any point that
/// does not overlap, so what only just touches is made to, and deep overlaps are eased out.
double gapToSolve(double distance, double deepest) {
    constexpr double slack = 0.0002;
    return distance > slack ? distance : std::clamp(distance + slack, -deepest, -1e-12);
}

/// Left alone, Bullet bounces a body that has yet to arrive, takes the gap off the speed of one
/// that does, and adds to its height by pushing it out of the overlap.
void setBounce(btManifoldPoint& point, double restitution, double closingTravel) {
    if (restitution > 0 && closingTravel > point.m_distance1) {
        point.m_combinedRestitution = restitution;
        point.m_distance1 = std::min<btScalar>(point.m_distance1, 0);
        point.m_contactPointFlags |= BT_CONTACT_FLAG_HAS_CONTACT_ERP;
        point.m_contactERP = 1 - (restitution * restitution);
    }
}

bool bearsWeight(const btManifoldPoint& point) {
    return std::abs(point.m_normalWorldOnB.y()) > 0.999 && point.m_distance1 <= touchingGap;
}

/// A body that cannot tip is held up as well by one corner as by four, and would pivot on that
/// one. So the solver starts from an even share for all the points that it stands on.
void shareOut(double weight, std::vector<btManifoldPoint>& points) {
    const auto count = static_cast<double>(std::ranges::count_if(points, bearsWeight));
    for (btManifoldPoint& point : points) {
        point.m_appliedImpulse = bearsWeight(point) ? weight / count : point.m_appliedImpulse;
    }
}

/// The manifolds of one pair. They stand in its algorithm's place, so Bullet frees them with it.
class PairManifolds : public btCollisionAlgorithm {
public:
    explicit PairManifolds(btDispatcher& dispatcher)
        : btCollisionAlgorithm(btCollisionAlgorithmConstructionInfo(&dispatcher, 0)) {}
    ~PairManifolds() override { keepManifolds(0); }

    void processCollision(const btCollisionObjectWrapper*, const btCollisionObjectWrapper*,
                          const btDispatcherInfo&, btManifoldResult*) override {}
    btScalar calculateTimeOfImpact(btCollisionObject*, btCollisionObject*, const btDispatcherInfo&,
                                   btManifoldResult*) override {
        return 1;
    }
    void getAllContactManifolds(btManifoldArray&) override {}

    void fill(const btRigidBody& first, const btRigidBody& second,
              const std::vector<PatchPoint>& found, double seconds, double leastBounce) {
        // One on foot may stay deep in a crate that is against a wall.
        const double deepest =
            isOnFoot(liveBodyOf(first)) || isOnFoot(liveBodyOf(second)) ? 0.01 : 0.2;
        const bool isUpright =
            liveBodyOf(first).definition.staysUpright || liveBodyOf(second).definition.staysUpright;
        const double weight = isUpright ? weightBorne() : 0.0;
        std::vector<btManifoldPoint> points;
        points.reserve(found.size());
        m_closingSpeeds.clear();
        for (const auto& [gap, surface] : found) {
            const btVector3 onFirst = toBullet(gap.point + (gap.normal * gap.distance));
            const btVector3 onSecond = toBullet(gap.point);
            btManifoldPoint& point =
                points.emplace_back(first.getWorldTransform().invXform(onFirst),
                                    second.getWorldTransform().invXform(onSecond),
                                    toBullet(gap.normal), gapToSolve(gap.distance, deepest));
            point.m_positionWorldOnA = onFirst;
            point.m_positionWorldOnB = onSecond;
            point.m_combinedFriction = surface.friction;
            point.m_appliedImpulse = takeImpulseNear(point);
            const double closing = point.m_normalWorldOnB.dot(
                second.getVelocityInLocalPoint(onSecond - second.getCenterOfMassPosition()) -
                first.getVelocityInLocalPoint(onFirst - first.getCenterOfMassPosition()));
            m_closingSpeeds.push_back(closing);
            setBounce(point, closing > leastBounce ? surface.restitution : 0.0, closing * seconds);
        }
        if (isUpright) {
            shareOut(weight, points);
        }
        keepManifolds((points.size() + MANIFOLD_CACHE_SIZE - 1) / MANIFOLD_CACHE_SIZE);
        for (btPersistentManifold* manifold : m_manifolds) {
            manifold->clearManifold();
        }
        for (std::size_t index = 0; index < points.size(); ++index) {
            if (index / MANIFOLD_CACHE_SIZE == m_manifolds.size()) {
                m_manifolds.push_back(m_dispatcher->getNewManifold(&first, &second));
            }
            m_manifolds[index / MANIFOLD_CACHE_SIZE]->addManifoldPoint(points[index], true);
        }
    }

    void note(ContactBook& book, BodyId first, BodyId second, double seconds) const {
        for (std::size_t index = 0; index < m_closingSpeeds.size(); ++index) {
            const btManifoldPoint& point =
                m_manifolds[index / MANIFOLD_CACHE_SIZE]->getContactPoint(
                    static_cast<int>(index % MANIFOLD_CACHE_SIZE));
            const double distance = point.m_appliedImpulse > 0 ? 0.0 : point.m_distance1;
            book.note(first, second, distance,
                      distance <= touchingGap ? m_closingSpeeds[index] : 0);
            if (distance <= touchingGap) {
                book.draw({first, second, fromBullet(point.m_positionWorldOnB),
                           fromBullet(point.m_normalWorldOnB), point.m_appliedImpulse / seconds});
            }
        }
    }

private:
    void keepManifolds(std::size_t count) {
        for (; m_manifolds.size() > count; m_manifolds.pop_back()) {
            m_dispatcher->releaseManifold(m_manifolds.back());
        }
    }

    /// In the last step.
    double weightBorne() const {
        double weight = 0.0;
        for (const btPersistentManifold* manifold : m_manifolds) {
            for (int index = 0; index < manifold->getNumContacts(); ++index) {
                const btManifoldPoint& point = manifold->getContactPoint(index);
                weight += bearsWeight(point) ? point.m_appliedImpulse : 0.0;
            }
        }
        return bounded(weight, 0, topForce);
    }

    /// What the same point bore in the last step, for the solver to start from.
    double takeImpulseNear(const btManifoldPoint& point) {
        for (btPersistentManifold* manifold : m_manifolds) {
            if (const int index = manifold->getCacheEntry(point); index >= 0) {
                return bounded(std::exchange(manifold->getContactPoint(index).m_appliedImpulse, 0),
                               0, topForce);
            }
        }
        return 0;
    }

    std::vector<btPersistentManifold*> m_manifolds;
    std::vector<double> m_closingSpeeds; ///< Of each point, before it was solved.
};

} // namespace

Dispatcher::Dispatcher(btCollisionConfiguration& configuration, Scene& scene)
    : btCollisionDispatcher(&configuration), m_scene(scene) {
    setDispatcherFlags(0);
}

std::vector<PatchPoint> Dispatcher::pointsBetween(const btCollisionObject& first,
                                                  const btCollisionObject& second,
                                                  const btDispatcherInfo& info) {
    const LiveBody& one = liveBodyOf(first);
    const LiveBody& other = liveBodyOf(second);
    if (m_scene.areJoined(one.id, other.id)) {
        return {};
    }
    // Triangles have no inside to be pushed out of, so they are stopped before they cross.
    double meshSpeed = 0;
    for (const LiveBody* body : {&one, &other}) {
        if (body->isDynamic() && body->geometry->isMesh()) {
            meshSpeed +=
                glm::distance(one.twist.linear, other.twist.linear) +
                (glm::length(body->twist.angular) * glm::length(body->geometry->bounds().max));
        }
    }
    const double range = partingGap + std::min(meshSpeed * info.m_timeStep, meshForesight);
    const btCollisionObjectWrapper firstWhole(nullptr, first.getCollisionShape(), &first,
                                              first.getWorldTransform(), -1, -1);
    const btCollisionObjectWrapper secondWhole(nullptr, second.getCollisionShape(), &second,
                                               second.getWorldTransform(), -1, -1);
    m_touches.clear();
    m_triangles.clear();
    TouchCollector collector(&firstWhole, &secondWhole);
    collector.touches = &m_touches;
    collector.triangles = &m_triangles;
    collector.m_closestPointDistanceThreshold = range;
    btCollisionAlgorithm* algorithm =
        findAlgorithm(&firstWhole, &secondWhole, nullptr, BT_CLOSEST_POINT_ALGORITHMS);
    algorithm->processCollision(&firstWhole, &secondWhole, info, &collector);
    std::destroy_at(algorithm);
    freeCollisionAlgorithm(algorithm);
    for (Touch& touch : m_touches) {
        turnOutwards(touch, one, 1);
        turnOutwards(touch, other, -1);
    }
    const Vec3 travel =
        (one.unhindered().linear - other.unhindered().linear) * double{info.m_timeStep};
    std::erase_if(m_touches, [&](const Touch& touch) { return isPassingBy(touch, travel); });
    return m_patches.pointsOf(m_touches, range);
}

void Dispatcher::dispatchAllCollisionPairs(btOverlappingPairCache* pairs,
                                           const btDispatcherInfo& info, btDispatcher*) {
    // No slower than what a few steps of falling give, or a ball would never settle.
    const double leastBounce = std::max(0.2, 3 * std::abs(m_scene.gravity) * info.m_timeStep);
    for (int index = 0; index < pairs->getNumOverlappingPairs(); ++index) {
        btBroadphasePair& pair = pairs->getOverlappingPairArrayPtr()[index];
        const btRigidBody& first = objectOf(pair.m_pProxy0);
        const btRigidBody& second = objectOf(pair.m_pProxy1);
        // Sleepers get theirs once: one that is struck wakes too late in the step to find them.
        if (pair.m_algorithm == nullptr) {
            pair.m_algorithm =
                new (allocateCollisionAlgorithm(sizeof(PairManifolds))) PairManifolds(*this);
        } else if (!first.isActive() && !second.isActive()) {
            continue;
        }
        static_cast<PairManifolds*>(pair.m_algorithm)
            ->fill(first, second, pointsBetween(first, second, info), info.m_timeStep, leastBounce);
    }
}

void Dispatcher::noteContacts(btOverlappingPairCache& pairs, double seconds) {
    for (int index = 0; index < pairs.getNumOverlappingPairs(); ++index) {
        const btBroadphasePair& pair = pairs.getOverlappingPairArrayPtr()[index];
        const LiveBody& first = liveBodyOf(objectOf(pair.m_pProxy0));
        const LiveBody& second = liveBodyOf(objectOf(pair.m_pProxy1));
        if (pair.m_algorithm != nullptr && (first.isAwake() || second.isAwake())) {
            static_cast<const PairManifolds*>(pair.m_algorithm)
                ->note(m_scene.contacts, first.id, second.id, seconds);
        }
    }
}

} // namespace sandtable::physics
