#pragma once

#include "base/Files.h"
#include "widgets/graph/GraphScene.h"

namespace sandtable {

/// All that the canvas shows: as SVG if the file's name ends so, and otherwise as PNG.
Result<void> saveGraphPicture(GraphScene& scene, const QString& path);

} // namespace sandtable
