#pragma once

#include "physics/BodyTree.h"
#include "physics/ContactBook.h"
#include "physics/Joint.h"

#include <unordered_map>

namespace sandtable::physics {

/// All that is in a world, as plain state. Bullet works on copies.
class Scene {
public:
    Scene(const Solids& solids, const std::map<Id, Surface>& surfaces, double downwards);

    /// Null for the level too.
    LiveBody* find(BodyId id) const;
    /// A body that is there, or the level.
    LiveBody& at(BodyId id) { return id == levelBody ? level : *find(id); }
    /// Those that it collides with and that may touch `box`, in order of id.
    std::vector<LiveBody*> obstaclesOf(const LiveBody& body, const Box& box);
    bool areJoined(BodyId one, BodyId other) const;
    /// Those that are joined to it, either way round.
    std::vector<BodyId> joinedTo(BodyId id) const;

    void add(BodyId id, const BodyDefinition& definition, const Transform& place);
    void remove(LiveBody& body);
    void clear();
    void join(const Joint& joint);
    void unjoin(BodyId id);
    /// Wakes it, and whatever it touches or is joined to.
    void disturb(LiveBody& body);
    /// Puts it in `led`, or takes it out.
    void enlist(LiveBody& body);
    void delist(LiveBody& body);

    void archive(StateArchive& archive);

    double gravity;
    mutable GeometryCache geometries;
    LiveBody level;
    BodyTree tree;
    std::map<BodyId, LiveBody*> dynamics;
    std::map<BodyId, LiveBody*> characters;
    /// Those that `moveTo` has named, or that have yet to stop. No result depends on their order.
    std::vector<LiveBody*> led;
    std::map<BodyId, Joint> joints; ///< Changed only by `join` and `unjoin`.
    ContactBook contacts;

private:
    void mendAfterReading(const std::vector<Joint>& read);

    std::map<BodyId, LiveBody> m_bodies;
    std::unordered_map<BodyId, LiveBody*> m_index;
    std::set<BodyPair> m_jointsByOther;
};

} // namespace sandtable::physics
