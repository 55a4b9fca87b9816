#pragma once

#include "nav/mesh/NavMesh.h"
#include "sandtable/steering.h"

namespace sandtable {

/// How far a straight walk along the mesh gets.
struct MeshRay {
    bool isClear = false; ///< Whether it got all the way.
    MeshPoint end;
    Vec2 normal{};     ///< Of the wall or closed door that stopped it, facing the mesh.
    double cost = 0.0; ///< Of the way on the ground.
};

/// `crossed`, if given, gets the portals on the way.
MeshRay castRay(const NavMesh& mesh, const MeshPoint& from, const Vec2& to,
                std::vector<const Portal*>* crossed = nullptr);

/// What stops such a walk, for steering.
std::optional<steering::WallHit> wallAhead(const NavMesh& mesh, const MeshPoint& from,
                                           const Vec2& to);

/// The cost of walking straight to `to`, if that is possible and ends on the same floor.
std::optional<double> straightCost(const NavMesh& mesh, const MeshPoint& from, const MeshPoint& to,
                                   std::vector<const Portal*>* crossed = nullptr);

} // namespace sandtable
