#pragma once

#include "widgets/level/ActorsInView.h"
#include "widgets/level/Legend.h"
#include "widgets/level/MeshPainter.h"
#include "widgets/level/NavMeshPainter.h"
#include "widgets/level/Overlays.h"

#include <QCoreApplication>

namespace sandtable {

/// Draws a level scene, layer on layer.
class LevelPicture {
    Q_DECLARE_TR_FUNCTIONS(LevelPicture)

public:
    LevelPicture(const Viewport& view, const LevelScene& scene) : m_view(view), m_scene(scene) {}

    const Overlays& overlays() const { return m_overlays; }
    void setOverlays(const Overlays& overlays) { m_overlays = overlays; }

    /// The cells, and what lies flat on them. `painted` is the layer that is being worked on.
    void paintGround(QPainter& painter, const Layer& painted = {});
    void paintObjects(QPainter& painter) const;
    /// All but the cells, the meshes and the actors, for a view that draws those itself.
    void paintOverlays(DebugDraw& draw);
    /// Of what was drawn last.
    Legend legend() const;

private:
    void paintOnFloor(DebugDraw& draw);
    void paintUnderActors(DebugDraw& draw) const;
    void paintOverActors(DebugDraw& draw, const ActorsInView& actors) const;

    const Viewport& m_view;
    const LevelScene& m_scene;
    Overlays m_overlays;
    MeshPainter m_meshes;
    NavMeshPainter m_navMesh;
    bool m_navMeshFits = true;
};

} // namespace sandtable
