#include "import/meshes/Scene.h"

#include "base/Limits.h"
#include "import/sources/Words.h"

#include <fmt/format.h>

namespace sandtable {

void replaceLooks(Scene& scene, const std::vector<SceneLook>& looks) {
    for (SceneLook& look : scene.looks) {
        const std::size_t number = numberIn<std::size_t>(look.name).value_or(looks.size());
        look = number < looks.size() ? looks[number] : SceneLook();
    }
}

void warnOfOtherMaps(Draft& draft, const SourcePlace& place) {
    draft.warn(place, "import.look", "Of a material's textures, only that of its colour comes in.");
}

void requireRoomForTriangles(double count, const SourcePlace& place) {
    if (count > limits::meshTriangles) {
        place.refuse("limit.mesh_triangles",
                     fmt::format("The mesh has more triangles than the limit of {}.",
                                 limits::meshTriangles));
    }
}

} // namespace sandtable
