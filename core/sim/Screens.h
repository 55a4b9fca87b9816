#pragma once

#include "physics/Shape.h"
#include "sim/systems/Transforms.h"

namespace sandtable {

/// Something besides the terrain that blocks sight: a body, or a closed door.
struct Screen {
    Shape shape; ///< A capsule counts as a cylinder, and a hull as its mesh.
    Transform place;
    std::optional<ActorIndex> actor;

    /// In the actor's own space. Nothing if it does not block sight.
    static std::optional<Screen> of(const ActorDefinition& actor,
                                    const std::vector<MeshAsset>& meshes);
    static Screen of(const Block& door);
    /// Of one in its actor's own space.
    Screen at(const Whereabouts& where, ActorIndex owner) const {
        return {shape, where.frame().toLevel(place), owner};
    }

    /// How much of the way is clear of it.
    double clearFraction(const Vec3& from, const Vec3& to) const;
};

/// All the screens of one moment. It needs no physics world, so the editor clips cones with it too.
class Screens {
public:
    void clear();
    void add(Screen screen);
    /// Between the last add and the first question.
    void sort();

    double clearFraction(const SightLine& line) const;

private:
    static constexpr double smallRadius = 2.0;

    std::vector<Screen> m_small; ///< In the grid.
    std::vector<Screen> m_large;
    SpatialGrid m_grid;
};

} // namespace sandtable
