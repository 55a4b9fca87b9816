#include "physics/PhysicsWorld.h"

#include <btBulletDynamicsCommon.h>

#include <algorithm>
#include <map>

namespace sandtable {
namespace {

constexpr int levelGroup = 1;
constexpr int looseGroup = 2;
constexpr int walkerGroup = 4;

btVector3 toBullet(const Vec3& vector) {
    const glm::vec3 single(vector);
    return {single.x, single.y, single.z};
}

btVector3 loadVector(const float* parts) {
    return {parts[0], parts[1], parts[2]};
}

void storeVector(const btVector3& vector, float* parts) {
    std::copy_n(vector.m_floats, 3, parts);
}

btTransform transformOf(const BodyState& state) {
    btMatrix3x3 basis;
    for (std::ptrdiff_t row = 0; row < 3; ++row) {
        basis[static_cast<int>(row)] = loadVector(state.basis.data() + (row * 3));
    }
    return btTransform(basis, loadVector(state.centre.data()));
}

void storeTransform(const btTransform& transform, BodyState& state) {
    storeVector(transform.getOrigin(), state.centre.data());
    for (std::ptrdiff_t row = 0; row < 3; ++row) {
        storeVector(transform.getBasis()[static_cast<int>(row)], state.basis.data() + (row * 3));
    }
}

struct BodyRecipe {
    std::unique_ptr<btCollisionShape> shape;
    PhysicsWorld::Owner owner;
    float mass;
    float friction;
    Vec3 feetToCentre;
};

btDefaultCollisionConstructionInfo smallPools() {
    // The default pools take megabytes to set up, on every reset. They overflow to the heap.
    btDefaultCollisionConstructionInfo info;
    info.m_defaultMaxPersistentManifoldPoolSize = 256;
    info.m_defaultMaxCollisionAlgorithmPoolSize = 256;
    return info;
}

/// All that a reset replaces.
struct BulletScene {
    // The bodies come first so that they outlive the world, which unhooks them as it goes.
    std::vector<std::unique_ptr<btRigidBody>> level;
    std::vector<std::unique_ptr<btRigidBody>> bodies;
    btDefaultCollisionConfiguration configuration{smallPools()};
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broadphase;
    btSequentialImpulseConstraintSolver solver;
    btDiscreteDynamicsWorld world{&dispatcher, &broadphase, &solver, &configuration};

    // Left to itself, the world searches all the pairs once for each body that it lets go of.
    ~BulletScene() {
        btOverlappingPairCache& pairs = *broadphase.getOverlappingPairCache();
        while (pairs.getNumOverlappingPairs() > 0) {
            const btBroadphasePair last =
                pairs.getOverlappingPairArray()[pairs.getNumOverlappingPairs() - 1];
            pairs.removeOverlappingPair(last.m_pProxy0, last.m_pProxy1, &dispatcher);
        }
    }

    void addLevelPiece(btCollisionShape& shape) {
        btRigidBody::btRigidBodyConstructionInfo info(0, nullptr, &shape);
        // Bullet multiplies the two frictions, so 1 leaves each body's own.
        info.m_friction = 1;
        level.push_back(std::make_unique<btRigidBody>(info));
        world.addRigidBody(level.back().get(), levelGroup, looseGroup);
    }

    void addBody(const BodyRecipe& recipe, const BodyState& state) {
        const bool loose = recipe.owner == PhysicsWorld::Owner::Physics;
        btRigidBody::btRigidBodyConstructionInfo info(recipe.mass, nullptr, recipe.shape.get());
        info.m_startWorldTransform = transformOf(state);
        info.m_friction = loose ? recipe.friction : 0;
        if (loose) {
            recipe.shape->calculateLocalInertia(recipe.mass, info.m_localInertia);
        }
        btRigidBody& body = *bodies.emplace_back(std::make_unique<btRigidBody>(info));
        body.setLinearVelocity(loadVector(state.velocity.data()));
        body.setAngularVelocity(loadVector(state.spin.data()));
        if (loose) {
            world.addRigidBody(&body, looseGroup, levelGroup | looseGroup | walkerGroup);
            // By default Bullet freezes anything slower than 0.8 m/s, which is a walking pace.
            body.setSleepingThresholds(0.05F, 0.05F);
            body.forceActivationState(state.activation);
            body.setDeactivationTime(state.stillSeconds);
            return;
        }
        // A walker has a finite mass: a kinematic one would press a crate through a wall.
        body.setLinearFactor({1, 0, 1});
        body.setActivationState(DISABLE_DEACTIVATION);
        world.addRigidBody(&body, walkerGroup, looseGroup);
    }
};

} // namespace

struct PhysicsWorld::Bullet {
    float gravity = 0;
    std::vector<std::unique_ptr<btBoxShape>> levelBoxes;
    /// Boxes are grouped by neighbourhood, so that a reset adds few objects and a body meets few.
    std::map<std::pair<int, int>, btCompoundShape> levelPieces;
    btTriangleMesh levelTriangles;
    std::unique_ptr<btBvhTriangleMeshShape> levelMesh; ///< Made when a loose body first needs it.
    std::vector<BodyRecipe> recipes;
    bool hasLooseBodies = false;
    std::unique_ptr<BulletScene> scene;
};

PhysicsWorld::PhysicsWorld(const std::vector<Box>& boxes, const std::vector<Triangle>& triangles,
                           double gravity)
    : m_bullet(std::make_unique<Bullet>()) {
    constexpr double neighbourhood = 32.0;
    m_bullet->gravity = static_cast<float>(gravity);
    for (const auto& [a, b, c] : triangles) {
        m_bullet->levelTriangles.addTriangle(toBullet(a), toBullet(b), toBullet(c));
    }
    for (const Box& box : boxes) {
        const Vec3 centre = (box.min + box.max) / 2.0;
        const auto& shape = m_bullet->levelBoxes.emplace_back(
            std::make_unique<btBoxShape>(toBullet(box.max - centre)));
        m_bullet
            ->levelPieces[{static_cast<int>(centre.x / neighbourhood),
                           static_cast<int>(centre.z / neighbourhood)}]
            .addChildShape(btTransform(btMatrix3x3::getIdentity(), toBullet(centre)), shape.get());
    }
}

PhysicsWorld::~PhysicsWorld() = default;

BodyIndex PhysicsWorld::add(const Fields& body, Owner owner, const Vec3& feet, double facing) {
    Vec3 size = body.get<Vec3>("size");
    std::unique_ptr<btCollisionShape> shape;
    if (body.get<std::string>("shape") == "capsule") {
        size.y = std::max(size.x, size.y);
        shape = std::make_unique<btCapsuleShape>(static_cast<float>(size.x / 2),
                                                 static_cast<float>(size.y - size.x));
    } else {
        shape = std::make_unique<btBoxShape>(toBullet(size / 2.0));
    }
    const Vec3 feetToCentre(0.0, size.y / 2, 0.0);
    m_bullet->recipes.push_back({std::move(shape), owner,
                                 static_cast<float>(body.get<double>("mass")),
                                 static_cast<float>(body.get<double>("friction")), feetToCentre});
    m_bullet->hasLooseBodies = m_bullet->hasLooseBodies || owner == Owner::Physics;
    const btQuaternion rotation({0, 1, 0}, static_cast<float>(glm::radians(facing)));
    storeTransform(btTransform(rotation, toBullet(feet + feetToCentre)), m_states.emplace_back());
    return static_cast<BodyIndex>(m_states.size() - 1);
}

void PhysicsWorld::reset() {
    m_bullet->scene.reset();
    // Walkers touch only loose bodies, so without any there is nothing to simulate.
    if (!m_bullet->hasLooseBodies) {
        return;
    }
    m_bullet->scene = std::make_unique<BulletScene>();
    BulletScene& scene = *m_bullet->scene;
    scene.world.setGravity({0, -m_bullet->gravity, 0});
    scene.world.setForceUpdateAllAabbs(false);
    // After a reset the solver has no earlier answer to start from, and 10 rounds leave a jolt.
    scene.world.getSolverInfo().m_numIterations = 30;
    for (auto& [place, piece] : m_bullet->levelPieces) {
        scene.addLevelPiece(piece);
    }
    if (m_bullet->levelTriangles.getNumTriangles() > 0) {
        // Not quantised: that tree cannot number more than two million triangles.
        if (!m_bullet->levelMesh) {
            m_bullet->levelMesh =
                std::make_unique<btBvhTriangleMeshShape>(&m_bullet->levelTriangles, false);
        }
        scene.addLevelPiece(*m_bullet->levelMesh);
    }
    for (std::size_t body = 0; body < m_states.size(); ++body) {
        scene.addBody(m_bullet->recipes[body], m_states[body]);
    }
}

void PhysicsWorld::carry(BodyIndex body, const Vec3& from, const Vec3& to, double seconds) {
    if (m_bullet->scene) {
        btRigidBody& carried = *m_bullet->scene->bodies[body];
        carried.setCenterOfMassTransform(
            btTransform(carried.getWorldTransform().getBasis(),
                        toBullet(from + m_bullet->recipes[body].feetToCentre)));
        carried.setLinearVelocity(toBullet((to - from) / seconds));
    }
}

void PhysicsWorld::step(double seconds) {
    if (!m_bullet->scene) {
        return;
    }
    // No substeps: Bullet would otherwise carry leftover time from one call to the next.
    m_bullet->scene->world.stepSimulation(static_cast<float>(seconds), 0);
    for (std::size_t index = 0; index < m_states.size(); ++index) {
        const btRigidBody& body = *m_bullet->scene->bodies[index];
        storeTransform(body.getWorldTransform(), m_states[index]);
        storeVector(body.getLinearVelocity(), m_states[index].velocity.data());
        storeVector(body.getAngularVelocity(), m_states[index].spin.data());
        m_states[index].activation = body.getActivationState();
        m_states[index].stillSeconds = body.getDeactivationTime();
    }
}

Vec3 PhysicsWorld::feet(BodyIndex body) const {
    return m_states[body].position() - m_bullet->recipes[body].feetToCentre;
}

} // namespace sandtable
