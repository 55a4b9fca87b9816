#pragma once

#include "agents/Definitions.h"
#include "agents/Host.h"
#include "base/SpatialGrid.h"

#include <set>

namespace sandtable {

/// Enough of a shape to tell how far it reaches below its middle: a box, rounded by an ellipsoid.
struct Bulk {
    Vec3 halfBox{};
    Vec3 radii{};

    /// Of its body, or else its appearance.
    static Bulk of(const ActorDefinition& actor);
    double depthAt(const Quat& tilt) const;
};

/// Where an actor is.
struct Whereabouts {
    /// Its position is straight under its middle, level with its lowest point. So that of a ball
    /// that rolls, or of a crate that has tipped over, is still on the floor.
    Pose pose;
    Quat tilt = noRotation; ///< About its middle, before the turn to `pose.forward`.
    Bulk bulk;
    Vec3 velocity{};        ///< Over the last tick.
    Vec3 lastPosition{};    ///< At the end of the last tick, or where it was put since.
    bool hasJumped = false; ///< Through a teleport link, during this tick.

    /// As the level has it.
    static Whereabouts of(const ActorDefinition& actor);

    /// Its own space, whose origin is its feet when it stands upright.
    Transform frame() const;
    void setFrame(const Transform& frame);

    void archive(StateArchive& archive) {
        ARCHIVE_FIELDS(archive, pose.position, pose.forward, tilt, velocity, lastPosition);
    }
};

/// Every actor's whereabouts, and the parents that carry their children.
class Transforms {
public:
    void add(ActorIndex actor, const Whereabouts& where);
    /// Its children must have been freed.
    void remove(ActorIndex actor);
    void clear() { *this = Transforms(); }

    Whereabouts& operator[](ActorIndex actor) { return m_places[actor]; }
    const Whereabouts& operator[](ActorIndex actor) const { return m_places[actor]; }
    /// Its children that are carried come along at the next `carryChildren`.
    void teleport(ActorIndex actor, const Pose& pose);

    /// If it is carried, it keeps that facing beside its parent, as a turret does.
    void turnCarried(ActorIndex actor, const Vec3& forward);

    /// It stays where it is, and if carried keeps that place beside its parent from then on.
    void setParent(ActorIndex child, std::optional<ActorIndex> parent, bool isCarried);
    bool isCarried(ActorIndex actor) const;
    std::vector<ActorIndex> childrenOf(ActorIndex parent) const;
    /// From the top down.
    void carryChildren();

    /// Works out velocities, once all has moved.
    void endTick(int tickRate);
    /// Brings `near` up to date, if anything has been added, removed or teleported since `endTick`.
    void index();
    /// Replaces `found` with at least every actor within `radius` of `centre`.
    void near(const Vec3& centre, double radius, std::vector<ActorIndex>& found) const {
        m_grid.query(onGround(centre), radius, found);
    }

    void archive(StateArchive& archive) { ARCHIVE_FIELDS(archive, m_places, m_links); }

private:
    struct Link {
        ActorIndex parent = 0;
        bool isCarried = false;
        Transform offset; ///< In its parent's space.

        void archive(StateArchive& archive) { ARCHIVE_FIELDS(archive, offset); }
    };

    ActorStore<Whereabouts> m_places;
    ActorStore<Link> m_links;
    std::set<std::pair<ActorIndex, ActorIndex>> m_children; ///< Parent, then child.
    std::optional<std::vector<ActorIndex>> m_carryOrder;    ///< Nothing while it is out of date.
    SpatialGrid m_grid;
    bool m_isIndexed = false;
};

} // namespace sandtable
