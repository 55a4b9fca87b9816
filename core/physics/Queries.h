#pragma once

#include "physics/Pieces.h"
#include "physics/Scene.h"

namespace sandtable::physics {

struct Sweep {
    Piece piece;
    Vec3 travel{};
    double clearance = 0.0;   ///< It stops this far from what it hits.
    bool hitsAtStart = false; ///< Whether what it starts within is hit even if it is moving out.
    double slack = 0.0;       ///< What it would pass within this much of the clearance is missed.
};

void forEachPiece(const LiveBody& body, const Box& box, const PieceVisitor& visit);
/// Those that `bounds` may touch on its way.
void forEachPieceAlong(const LiveBody& body, const Box& bounds, const Vec3& travel,
                       const PieceVisitor& visit);

/// In order of id, so the level is last.
std::vector<LiveBody*> bodiesAround(Scene& scene, const Box& box, const QueryFilter& filter);

// The earlier body wins a tie.
std::optional<Hit> firstHit(const Sweep& sweep, std::span<LiveBody* const> bodies);
std::optional<Hit> firstHitOfRay(const Vec3& from, const Vec3& to,
                                 std::span<LiveBody* const> bodies);

bool overlap(const Geometry& probe, const btTransform& place, const LiveBody& body);

} // namespace sandtable::physics
