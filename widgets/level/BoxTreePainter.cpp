#include "widgets/level/BoxTreePainter.h"

#include "widgets/common/Theme.h"
#include "widgets/level/ActorsInView.h"

namespace sandtable {
namespace {

struct TreeInLevel {
    Shape shape;
    Transform place;
    bool isSelected = false;
};

std::vector<TreeInLevel> treesIn(const DebugDraw& draw, const LevelScene& scene) {
    std::vector<TreeInLevel> trees;
    for (const PlacedMesh& mesh : scene.level().terrain.meshes()) {
        const Box& own = mesh.geometry->bounds();
        trees.push_back({{ShapeKind::Mesh, (own.max - own.min) * mesh.scale, mesh.geometry},
                         {mesh.place.toLevel((own.min + own.max) * (mesh.scale / 2)),
                          turnTowards(mesh.place.forward)},
                         scene.isSelected(ObjectKind::PlacedMesh, mesh.id)});
    }
    const ActorsInView actors(draw, scene);
    for (const auto& [index, look, depth] : actors.all()) {
        if (look->shape.mesh) {
            trees.push_back({look->shape, look->placeAt(scene.whereaboutsOf(index)),
                             scene.isActorSelected(index)});
        }
    }
    if (std::ranges::any_of(trees, &TreeInLevel::isSelected)) {
        std::erase_if(trees, [](const TreeInLevel& tree) { return !tree.isSelected; });
    }
    return trees;
}

/// Visits those that are on screen, down to the first that is smaller than `pixels`, and at most
/// `most` of them. False if there were more.
bool visitBoxes(const DebugDraw& draw, const std::vector<TreeInLevel>& trees, double pixels,
                int most, const std::function<void(const Shape&, const Transform&, int)>& visit) {
    for (const TreeInLevel& tree : trees) {
        tree.shape.mesh->forEachBox([&](const Box& box, int depth) {
            const Vec3 low = tree.shape.fitted(box.min);
            const Vec3 size = tree.shape.fitted(box.max) - low;
            const Transform place = tree.place.toLevel(Transform{low + (size / 2.0)});
            if (box.isEmpty() || !draw.shows(place.position, glm::length(size) / 2) || --most < 0) {
                return false;
            }
            visit({.size = size}, place, depth);
            return glm::length(size) * draw.scaleAt(place.position) > pixels;
        });
    }
    return most >= 0;
}

} // namespace

void paintBoxTrees(DebugDraw& draw, const LevelScene& scene) {
    constexpr int mostBoxes = 1500;
    const std::vector<TreeInLevel> trees = treesIn(draw, scene);
    double pixels = 60;
    while (pixels < 4000 && !visitBoxes(draw, trees, pixels, mostBoxes, [](auto&&...) {})) {
        pixels *= 1.5;
    }
    draw.painter().setBrush(Qt::NoBrush);
    visitBoxes(draw, trees, pixels, mostBoxes,
               [&](const Shape& box, const Transform& place, int depth) {
                   const auto& colours = Theme::current().islands;
                   draw.painter().setPen(QPen(withAlpha(colours[depth % colours.size()], 170), 0));
                   draw.solid(box, place);
               });
}

} // namespace sandtable
