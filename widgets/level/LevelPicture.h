#pragma once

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
    /// Of what was drawn last.
    Legend legend() const;

private:
    const Viewport& m_view;
    const LevelScene& m_scene;
    Overlays m_overlays;
    MeshPainter m_meshes;
    NavMeshPainter m_navMesh;
    bool m_navMeshFits = true;
};

} // namespace sandtable
