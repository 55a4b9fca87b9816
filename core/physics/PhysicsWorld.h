#pragma once

#include "base/StateArchive.h"
#include "physics/Body.h"
#include "terrain/Solids.h"

#include <map>
#include <memory>

namespace sandtable {

/// Rigid bodies. A body's transform is that of its shape's own origin.
///
/// Bullet's world keeps caches that cannot be saved. `reset` drops it, and the next step that needs
/// one builds it from the archived state alone. So a run that is saved between a `reset` and the
/// next step, and then restored, matches the original exactly.
///
/// The const functions may be called from several threads at once. They change no later result,
/// and their answers follow from the bodies' states alone.
class PhysicsWorld {
public:
    /// `surfaces` are by the solids' materials; any other has the default. `gravity` is downwards.
    PhysicsWorld(const Solids& level, const std::map<Id, Surface>& surfaces, double gravity);
    PhysicsWorld(const PhysicsWorld&) = delete;
    PhysicsWorld& operator=(const PhysicsWorld&) = delete;
    ~PhysicsWorld();

    // Between any two steps. Those that name a body that is not there do nothing.

    /// Under an id that is not in use.
    void add(BodyId body, const BodyDefinition& definition, const Transform& place);
    /// Ends its contacts, frees whatever was joined to it, and wakes what it held up.
    void remove(BodyId body);
    /// As the two now stand. A body has one joint of its own, which this replaces.
    void join(BodyId body, const JointDefinition& joint);
    void unjoin(BodyId body);

    /// Puts any body elsewhere, without sweeping what lies between.
    void teleport(BodyId body, const Transform& place);
    /// Takes a kinematic body or a walker there during the next step. Otherwise it stays.
    void moveTo(BodyId body, const Transform& place);
    /// The level velocity at which a character tries to walk during the next step.
    void drive(BodyId body, const Vec3& velocity);

    // These three move dynamic bodies and characters, and wake them.
    void setVelocity(BodyId body, const Vec3& velocity, const Vec3& spin);
    /// In N·s, at a point in the level, or else at the centre of mass.
    void addImpulse(BodyId body, const Vec3& impulse, const std::optional<Vec3>& point = {});
    /// In newtons, for the next step.
    void addForce(BodyId body, const Vec3& force, const std::optional<Vec3>& point = {});

    void step(double seconds);
    /// Drops Bullet's caches, and shapes that have been out of use since the last call. It begins
    /// and ends no contact, but runs match only if they call it at the same ticks.
    void reset();

    /// Since the last call, oldest first, and by ids within a step. A pair begins and ends by
    /// turns.
    std::vector<ContactChange> takeContactChanges();
    /// To draw. Unlike all else, they may differ just after restoring.
    std::vector<ContactPoint> contactPoints() const;

    bool has(BodyId body) const;
    // Of a body that is there.
    Transform transform(BodyId body) const;
    Vec3 velocity(BodyId body) const;
    /// In radians a second.
    Vec3 spin(BodyId body) const;
    bool isAsleep(BodyId body) const;
    /// Whether a character stands on something.
    bool isGrounded(BodyId body) const;

    /// The nearest hit. The lowest id wins a tie. What it starts inside is hit at once, but a mesh
    /// is hit only on its triangles.
    std::optional<Hit> castRay(const Vec3& from, const Vec3& to, const QueryFilter& filter) const;
    /// The first thing that the shape meets on its way, without turning. A mesh goes as its hull.
    std::optional<Hit> castShape(const Shape& shape, const Transform& from, const Vec3& to,
                                 const QueryFilter& filter) const;
    /// All whose true shapes this one cuts, holds or is held by, in order of id.
    std::vector<BodyId> overlaps(const Shape& shape, const Transform& place,
                                 const QueryFilter& filter) const;

    /// To restore: `clear`, add the same bodies, join at least those that were, read, and `reset`.
    /// The joints' frames, forces that are yet to act and contacts are all part of the state.
    void archive(StateArchive& archive);
    /// Forgets all bodies, with no contact changes.
    void clear();

private:
    struct Parts;

    std::unique_ptr<Parts> m_parts;
};

} // namespace sandtable
