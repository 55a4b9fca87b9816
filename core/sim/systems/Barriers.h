#pragma once

#include "sim/Screens.h"
#include "stage/Passages.h"

namespace sandtable {

/// What stands between actors and their senses: the terrain, closed doors and bodies.
class Barriers {
public:
    /// Both must outlive this.
    Barriers(const Terrain& terrain, const std::vector<MeshAsset>& meshes)
        : m_terrain(terrain), m_meshes(meshes) {}

    /// Follows the actor's body.
    void fit(ActorIndex actor, const ActorDefinition& makeUp);
    void clear() { m_bodies.clear(); }
    /// Takes all as it stands now.
    void update(const Transforms& transforms, const Passages& passages);

    bool hasLineOfSight(const SightLine& line) const {
        return m_terrain.clearFraction(line.from, line.to) >= 1.0 &&
               m_screens.clearFraction(line) >= 1.0;
    }
    const Screens& screens() const { return m_screens; }
    std::optional<double> soundDistance(const Vec3& from, const Vec3& to, double most) const;

private:
    const Terrain& m_terrain;
    const std::vector<MeshAsset>& m_meshes;
    ActorStore<Screen> m_bodies; ///< Each in its actor's space.
    Screens m_screens;
    Screens m_mufflers; ///< The doors that block sound.
};

} // namespace sandtable
