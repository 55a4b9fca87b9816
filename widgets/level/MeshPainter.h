#pragma once

#include "widgets/level/LevelScene.h"
#include "widgets/level/Viewport.h"

#include <QImage>

namespace sandtable {

/// Draws placed meshes from above. It keeps a picture of each, so that a repaint costs the same
/// however many triangles there are.
class MeshPainter {
public:
    void paint(QPainter& painter, const Viewport& view, const LevelScene& scene);

private:
    std::map<std::pair<MeshPointer, QRgb>, QImage> m_pictures;
};

} // namespace sandtable
