#pragma once

#include "nav/mesh/NavMesh.h"

namespace sandtable {

/// What avoidance knows of a walker during one tick, and what it makes of it.
struct Pedestrian {
    enum class Role : std::uint8_t {
        Absent,    ///< It meets nobody.
        Fixed,     ///< Nobody can move it.
        Returning, ///< It has given way enough, and goes back to where it rested.
        Resting,   ///< It gives way.
        Settled,   ///< It rests at `goal`, and gives way to all who are not going there too.
        Walking,   ///< Along a path to `goal`.
        Steering
    };

    bool isGoing() const { return role >= Role::Walking; }

    Vec2 velocity{};
    Vec2 wanted{};
    MeshPoint place;
    float radius = 0;
    float height = 0;
    /// Who has less of it has the right of way. See Walker::rank.
    float rank = 0;
    Role role = Role::Absent;

    const NavMesh* mesh = nullptr; ///< Null for one that no wall holds back.
    double seconds = 0.0;          ///< Of the step that it has yet to use.
    double change = 0.0;           ///< The most by which its velocity can change in this step.
    Vec2 goal{};
    double jamSeconds = 0.0; ///< Since it, or anyone in its queue, last got anywhere.

    // Results, besides `velocity` and `place`.
    double queueSeconds = 0.0; ///< The least `jamSeconds` of the others in its queue.
    bool isCrowded = false;    ///< Others have changed its course.
    bool isPassed = false;     ///< One of its neighbours is going somewhere.
    bool metWall = false;
    bool isHemmedIn = false;         ///< It touches one that has taken the room nearer to its goal.
    std::uint32_t settledAtGoal = 0; ///< Only while it is hemmed in.
};

/// Goes at `velocity`, as far as its acceleration and the walls allow.
void stride(Pedestrian& pedestrian, const Vec2& velocity);

} // namespace sandtable
