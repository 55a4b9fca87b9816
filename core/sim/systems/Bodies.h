#pragma once

#include "bundle/Bundle.h"
#include "motion/StraightMover.h"
#include "physics/Components.h"
#include "physics/PhysicsWorld.h"
#include "sim/systems/Transforms.h"
#include "stage/Events.h"

namespace sandtable {

/// A push that was given lately, to draw.
struct ShownPush {
    ActorIndex actor = 0;
    Vec3 position{};
    Vec3 push{};
    bool isImpulse = false;
    double secondsLeft = 0.0;
};

/// Keeps actors and their solid bodies together. A body's id is its actor's index.
class Bodies {
public:
    /// All three must outlive this.
    Bodies(const Bundle& bundle, const LevelDefinition& level, Transforms& transforms,
           double stepSeconds);

    /// Gives the actor the body that its components call for, afresh, or takes it away.
    void fit(ActorIndex actor, const ActorDefinition& makeUp, bool navigates, bool hasParent);
    /// Likewise, once the body that it may be joined to exists. `placed` has actors by id.
    void fitJoint(ActorIndex actor, const ActorDefinition& makeUp,
                  const std::map<Id, ActorIndex>& placed);
    /// Gives one of the level's doors a body, or takes it away. It counts as the level.
    void fitDoor(std::size_t door, const std::optional<Block>& block);
    void remove(ActorIndex actor);
    void clear();

    /// Moves the kinematic bodies' actors, and tells the characters where to walk.
    void move();
    /// One physics step, from where the actors now are.
    void step();
    void reset() { m_physics.reset(); }
    /// Adds the contacts that have begun and ended since the last call.
    void raiseContacts(EventQueue& events);

    /// For this tick, unless its body is dynamic.
    void face(ActorIndex actor, const Vec3& direction, double turnRate);
    /// For an actor that has been put elsewhere.
    void displaced(ActorIndex actor);
    void push(const PushOrder& order, const std::optional<Vec3>& point);
    void addVelocity(ActorIndex actor, const Vec3& velocity);

    bool has(ActorIndex actor) const { return m_bodies.has(actor); }
    /// Whether it is dynamic, or a character.
    bool isFree(ActorIndex actor) const;
    /// In kilograms; 0 unless it is free.
    double mass(ActorIndex actor) const { return isFree(actor) ? m_bodies[actor].mass : 0.0; }
    /// The same; 0 unless it is the body of an actor that navigates.
    double walkersMass(ActorIndex actor) const {
        return has(actor) && m_bodies[actor].motion == Motion::Walker ? m_bodies[actor].mass : 0.0;
    }
    /// Null unless it is a character, or kinematic and without a parent.
    StraightMover* mover(ActorIndex actor);
    const StraightMover* mover(ActorIndex actor) const;
    std::optional<RayHit> castRay(const Ray& ray) const;
    /// It goes through the bodies of the actors that `passes` picks.
    std::optional<RayHit> castRayPast(const Vec3& from, const Vec3& to,
                                      const std::function<bool(ActorIndex)>& passes) const;
    const PhysicsWorld& physics() const { return m_physics; }
    const std::vector<ShownPush>& shownPushes() const { return m_shownPushes; }

    void archive(StateArchive& archive);

private:
    struct Body {
        Motion motion = Motion::Static;
        Vec3 centre{}; ///< In its actor's space.
        double mass = 0.0;
        double spin = 0.0; ///< That a kinematic one keeps up, in °/s.
        std::optional<StraightMover> mover;

        void archive(StateArchive& archive) {
            if (mover) {
                archive(*mover);
            }
        }
    };

    struct LastingForce {
        ActorIndex actor = 0;
        Vec3 force{};
        std::int64_t ticksLeft = 0;

        void archive(StateArchive& archive) { ARCHIVE_FIELDS(archive, actor, force, ticksLeft); }
    };

    Transform placeOf(ActorIndex actor, const Body& body) const;
    void moveStraight(ActorIndex actor, Body& body, StraightMover& mover);
    void show(const ShownPush& push);

    const Bundle& m_bundle;
    Transforms& m_transforms;
    double m_stepSeconds;
    PhysicsWorld m_physics;
    ActorStore<Body> m_bodies;
    std::vector<LastingForce> m_forces;
    std::vector<ShownPush> m_shownPushes;
    std::vector<std::pair<ActorIndex, Vec3>> m_faced; ///< Until they have moved.
};

} // namespace sandtable
