#pragma once

namespace sandtable {

/// What is drawn over a level.
struct Overlays {
    bool navMesh = true;
    bool sight = true;
    bool routes = true;
    bool waypoints = true;
    bool references = true;
    bool grid = true;
    bool heights = false;
    bool minimap = true;
    bool physics = false;
    bool boxTrees = false;
    bool followsCamera = false;
};

} // namespace sandtable
