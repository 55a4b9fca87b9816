#pragma once

#include "widgets/level/Picking.h"
#include "widgets/scene3d/Camera.h"
#include "widgets/scene3d/Cutaway.h"

namespace sandtable {

/// Finds what the 3D view shows at a pixel. It needs no OpenGL.
class Probe {
public:
    /// It looks through the `ignored`, as through what is being dragged.
    Probe(const LevelScene& scene, const Camera& camera, const Cutaway& cutaway,
          const std::vector<ObjectRef>& ignored = {});

    std::optional<CanvasHit> hitAt(const QPointF& pixel) const;
    /// The point of a cell, a mesh or a solid actor other than a character; or else of the storey
    /// shown, carried on without end. Nothing for the sky.
    std::optional<Vec3> surfaceAt(const QPointF& pixel) const;
    /// The same, but at the foot of anything too steep to stand on.
    std::optional<Vec3> standingAt(const QPointF& pixel) const;
    /// Where something that is let go a step above this point comes to rest.
    Vec3 settled(const Vec3& point) const;
    /// Just inside the cell of the storey shown that is seen there, whatever is in front.
    std::optional<Vec3> cellAt(const QPointF& pixel) const;

private:
    struct Ray {
        Vec3 from{};
        Vec3 way{}; ///< Of length 1.
        double length = 0.0;

        Vec3 at(double distance) const { return from + (way * distance); }
        /// The distances between which it is under the cutaway, and over `area`.
        Stretch within(Box area, const Cutaway& cutaway) const;
    };
    /// At the ray's length if it met nothing.
    struct Contact {
        double distance = 0.0;
        std::optional<CanvasHit> hit;

        void offer(std::optional<double> other, const CanvasHit& otherHit);
    };

    Ray rayAt(const QPointF& pixel) const;
    double meetCells(const Terrain& terrain, const Ray& ray) const;
    /// `slack` is how many pixels larger small actors count as.
    Contact meetAll(const Ray& ray, bool meetsCharacters, double slack = 0.0) const;
    void meetActors(const Ray& ray, bool meetsCharacters, double slack, Contact& contact) const;
    std::optional<CanvasHit> emblemAt(const QPointF& pixel) const;
    CanvasHit hitOn(std::size_t actor) const;

    const LevelScene& m_scene;
    Camera m_camera;
    Cutaway m_cutaway;
    std::set<ObjectRef> m_ignored;
    Terrain m_cells; ///< Those that are seen.
    std::set<MeshPointer> m_twoSided;
    std::set<Id> m_showingThrough; ///< The render materials that are seen through walls.
};

} // namespace sandtable
