#include "physics/Simulation.h"

#include "physics/Bounds.h"
#include "physics/Dispatcher.h"

#include <btBulletDynamicsCommon.h>

namespace sandtable::physics {
namespace {

/// In m/s. By default Bullet freezes anything slower than 0.8, which is a walking pace.
constexpr double stillSpeed = 0.03;

btDefaultCollisionConstructionInfo smallPools() {
    // The default pools take megabytes to set up, on every reset. They overflow to the heap.
    btDefaultCollisionConstructionInfo info;
    info.m_defaultMaxPersistentManifoldPoolSize = 64;
    info.m_defaultMaxCollisionAlgorithmPoolSize = 64;
    return info;
}

struct MeetingFilter : btOverlapFilterCallback {
    bool needBroadphaseCollision(btBroadphaseProxy* one, btBroadphaseProxy* other) const override {
        return liveBodyOf(*static_cast<btCollisionObject*>(one->m_clientObject))
            .meets(liveBodyOf(*static_cast<btCollisionObject*>(other->m_clientObject)));
    }
};

/// Bullet's ten rounds leave a tower swaying and a chain stretched, most of all after a reset, when
/// it has no earlier answer to start from. Here a small island gets as many as it needs.
struct PatientSolver : btSequentialImpulseConstraintSolver {
    btScalar solveGroup(btCollisionObject** bodies, int bodyCount, btPersistentManifold** manifolds,
                        int manifoldCount, btTypedConstraint** joints, int jointCount,
                        const btContactSolverInfo& info, btIDebugDraw* drawer,
                        btDispatcher* dispatcher) override {
        btContactSolverInfo own = info;
        own.m_numIterations = std::clamp(6000 / (1 + manifoldCount + jointCount), 20, 1000);
        return btSequentialImpulseConstraintSolver::solveGroup(bodies, bodyCount, manifolds,
                                                               manifoldCount, joints, jointCount,
                                                               own, drawer, dispatcher);
    }
};

struct LedWorld : btDiscreteDynamicsWorld {
    using btDiscreteDynamicsWorld::btDiscreteDynamicsWorld;

    /// A kinematic body is given where it starts and how it will move, not where it ends.
    void saveKinematicState(btScalar) override {}
};

btRigidBody::btRigidBodyConstructionInfo recipeOf(const LiveBody& body) {
    const BodyDefinition& definition = body.definition;
    const bool hasMass = body.motion != Motion::Static && body.motion != Motion::Kinematic;
    btRigidBody::btRigidBodyConstructionInfo info(hasMass ? definition.mass : 0, nullptr,
                                                  body.isDynamic() ? &body.geometry->looseSolid()
                                                                   : &body.geometry->solid());
    info.m_startWorldTransform = toBullet(body.solidPlace().toLevel(body.layout.frame));
    if (body.isDynamic()) {
        info.m_localInertia = toBullet(body.layout.inertia * definition.mass);
        info.m_linearDamping = info.m_angularDamping = -std::expm1(-definition.drag);
        info.m_linearSleepingThreshold = stillSpeed;
        info.m_angularSleepingThreshold =
            stillSpeed / std::max(glm::length(body.geometry->bounds().max), 0.25);
    }
    return info;
}

/// Bullet's copy of a body.
struct Mirror {
    explicit Mirror(LiveBody& body) : object(recipeOf(body)), place(body.place) {
        object.setUserPointer(&body);
        if (body.motion == Motion::Kinematic) {
            object.setCollisionFlags(btCollisionObject::CF_KINEMATIC_OBJECT);
        } else if (!body.isDynamic()) {
            object.setLinearFactor({1, 0, 1});
        } else if (body.definition.staysUpright) {
            object.setAngularFactor({0, 1, 0});
            object.setFlags(0);
        }
    }

    btRigidBody object;
    double addedInertia = 0.0;      ///< For the next step.
    std::optional<Transform> place; ///< That `object` stands for, if that is known.
};

struct JointMirror : btGeneric6DofSpring2Constraint {
    JointMirror(btRigidBody& own, btRigidBody& other)
        : btGeneric6DofSpring2Constraint(own, other, btTransform::getIdentity(),
                                         btTransform::getIdentity()) {
        setJointFeedback(&feedback);
    }

    btJointFeedback feedback{};
};

int activationOf(const LiveBody& body) {
    if (!body.isAwake() && !body.isStirring()) {
        return ISLAND_SLEEPING;
    }
    return body.stillSeconds > gDeactivationTime ? WANTS_DEACTIVATION : ACTIVE_TAG;
}

} // namespace

class Simulation::World {
public:
    explicit World(Scene& scene) : m_scene(scene) {
        m_world.setGravity({0, 0, 0});
        m_world.setForceUpdateAllAabbs(false);
        m_world.getPairCache()->setOverlapFilterCallback(&m_filter);
        btContactSolverInfo& info = m_world.getSolverInfo();
        info.m_solverMode |= SOLVER_USE_2_FRICTION_DIRECTIONS;
        info.m_minimumSolverBatchSize = 1;
        info.m_leastSquaresResidualThreshold = 1e-11;
        info.m_warmstartingFactor = 1;

        // Pushing out of an overlap then leaves no speed behind.
        info.m_splitImpulsePenetrationThreshold = 0;
        info.m_splitImpulseTurnErp = 1;
        info.m_erp2 = 0.4;
    }

    // Left to itself, the world searches all the pairs once for each body that it lets go of.
    ~World() {
        btOverlappingPairCache& pairs = *m_world.getPairCache();
        while (pairs.getNumOverlappingPairs() > 0) {
            const btBroadphasePair last =
                pairs.getOverlappingPairArray()[pairs.getNumOverlappingPairs() - 1];
            pairs.removeOverlappingPair(last.m_pProxy0, last.m_pProxy1, &m_dispatcher);
        }
    }

    btRigidBody& include(LiveBody& body) {
        const auto [entry, isNew] = m_mirrors.try_emplace(body.id, body);
        btRigidBody& object = entry->second.object;
        if (isNew) {
            m_world.addRigidBody(&object);
            const double scale = body.isDynamic() ? body.definition.gravityScale : 0.0;
            object.setGravity(toBullet(upwards * (-m_scene.gravity * scale)));
            m_world.updateSingleAabb(&object);
        }
        return object;
    }

    void forget(BodyId body) {
        if (const auto found = m_mirrors.find(body); found != m_mirrors.end()) {
            m_world.removeRigidBody(&found->second.object);
            m_mirrors.erase(found);
        }
    }

    void forgetJoint(BodyId body) {
        if (const auto found = m_joints.find(body); found != m_joints.end()) {
            m_world.removeConstraint(&found->second);
            m_joints.erase(found);
        }
    }

    void step(double seconds) {
        for (auto& [id, joint] : m_scene.joints) {
            LiveBody& own = m_scene.at(id);
            LiveBody& other = m_scene.at(joint.definition.other);
            const auto [entry, isNew] = m_joints.try_emplace(id, include(own), include(other));
            if (isNew) {
                m_world.addConstraint(&entry->second);
            }
            joint.prepare(entry->second, own, other);
            entry->second.feedback.m_appliedForceBodyA.setZero();
            stiffen(joint, own, other, seconds);
        }
        for (auto& [id, mirror] : m_mirrors) {
            write(mirror, seconds);
        }
        // No substeps: Bullet would otherwise carry leftover time from one call to the next.
        m_world.stepSimulation(seconds, 0);
        for (auto& [id, mirror] : m_mirrors) {
            read(mirror);
        }
        for (auto& [id, joint] : m_scene.joints) {
            joint.pull =
                bounded(m_joints.at(id).feedback.m_appliedForceBodyA.length(), 0, topForce);
        }
        m_dispatcher.noteContacts(*m_world.getPairCache(), seconds);
    }

private:
    /// A short link under a great pull would swing faster than steps can follow, and tear its chain
    /// apart. This is the inertia that an implicit step would add to it.
    void stiffen(const Joint& joint, const LiveBody& own, const LiveBody& other, double seconds) {
        if (other.isDynamic() && joint.definition.kind == JointDefinition::Kind::Hinge) {
            const Vec3 anchor = own.place.toLevel(joint.definition.anchor);
            for (const LiveBody* link : {&own, &other}) {
                m_mirrors.at(link->id).addedInertia +=
                    seconds * seconds * joint.pull * glm::distance(anchor, link->centre());
            }
        }
    }

    void write(Mirror& mirror, double seconds) {
        btRigidBody& object = mirror.object;
        const LiveBody& body = liveBodyOf(object);
        object.setLinearVelocity(toBullet(body.unhindered().linear));
        object.setAngularVelocity(toBullet(body.unhindered().angular));
        if (std::exchange(mirror.place, body.place) != body.place) {
            object.setCenterOfMassTransform(toBullet(body.solidPlace().toLevel(body.layout.frame)));
            m_world.updateSingleAabb(&object);
        }
        object.forceActivationState(activationOf(body));
        object.setDeactivationTime(body.stillSeconds);
        const double addedInertia = std::exchange(mirror.addedInertia, 0.0);
        if (body.isAwake()) {
            const double mass = body.definition.mass;
            object.setMassProps(mass, toBullet((body.layout.inertia * mass) + addedInertia));
            object.updateInertiaTensor();
            object.applyCentralForce(toBullet(noLongerThan(body.force, mass * topSpeed / seconds)));
            const double spin = glm::length(body.spinFrom(body.torque * seconds));
            object.applyTorque(toBullet(body.torque * (topSpin / std::max(spin, topSpin))));
        }
    }

    static void read(Mirror& mirror) {
        const btRigidBody& object = mirror.object;
        LiveBody& body = liveBodyOf(object);
        if (!body.isDynamic()) {
            // Bullet has moved one that has mass, which is not for it to decide.
            mirror.place = object.getInvMass() > 0 ? std::nullopt : mirror.place;
            return;
        }
        body.isAsleep = !object.isActive();
        body.stillSeconds = object.getDeactivationTime();
        body.twist = {};
        if (!body.isAsleep) {
            body.twist = {fromBullet(object.getLinearVelocity()),
                          fromBullet(object.getAngularVelocity())};
            mirror.place = fromBullet(object.getWorldTransform())
                               .toLevel(body.layout.frame.toOwn(Transform()));
            body.next = *mirror.place;
        }
    }

    Scene& m_scene;
    // These come first so that they outlive the world, which unhooks them as it goes.
    std::map<BodyId, Mirror> m_mirrors;
    std::map<BodyId, JointMirror> m_joints;
    MeetingFilter m_filter;
    btDefaultCollisionConfiguration m_configuration{smallPools()};
    Dispatcher m_dispatcher{m_configuration, m_scene};
    btDbvtBroadphase m_broadphase;
    PatientSolver m_solver;
    LedWorld m_world{&m_dispatcher, &m_broadphase, &m_solver, &m_configuration};
};

Simulation::Simulation(Scene& scene) : m_scene(scene) {}

Simulation::~Simulation() = default;

void Simulation::step(double seconds) {
    bool isNeeded = std::ranges::any_of(m_scene.dynamics,
                                        [](const auto& one) { return one.second->isAwake(); });
    if (!isNeeded && m_scene.led.empty() && m_scene.characters.empty()) {
        return;
    }
    std::vector<LiveBody*> cast{&m_scene.level};
    for (const auto& [id, body] : m_scene.dynamics) {
        cast.push_back(body);
        const Box near = body->bounds().grown(partingGap + meshForesight);
        for (LiveBody* other : m_scene.tree.within(near)) {
            if (!other->isDynamic() && other->meets(*body)) {
                cast.push_back(other);
                isNeeded = isNeeded || other->isStirring();
            }
        }
    }
    if (!isNeeded) {
        return;
    }
    if (!m_world) {
        m_world = std::make_unique<World>(m_scene);
    }
    for (LiveBody* body : cast) {
        m_world->include(*body);
    }
    m_world->step(seconds);
}

void Simulation::reset() {
    m_world.reset();
}

void Simulation::forget(const LiveBody& body) {
    if (!m_world) {
        return;
    }
    m_world->forgetJoint(body.id);
    for (const BodyId other : m_scene.joinedTo(body.id)) {
        const auto joint = m_scene.joints.find(other);
        if (joint != m_scene.joints.end() && joint->second.definition.other == body.id) {
            m_world->forgetJoint(other);
        }
    }
    m_world->forget(body.id);
}

void Simulation::forgetJoint(BodyId body) {
    if (m_world) {
        m_world->forgetJoint(body);
    }
}

} // namespace sandtable::physics
