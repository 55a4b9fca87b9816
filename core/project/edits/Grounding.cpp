#include "project/edits/Grounding.h"

#include "project/Sections.h"
#include "project/compile/Resolve.h"
#include "project/edits/Arranging.h"

namespace sandtable {
namespace {

/// None for a picture, which is on no storey.
std::vector<Vec3> placesOf(const Project& project, const ObjectRef& object) {
    if (const std::vector<Vec3>* points = findPoints(project, object)) {
        return *points;
    }
    const Section own = sectionsOf(project, object, Wanted::Stored).front();
    if (object.kind == ObjectKind::Link) {
        return {std::get<Vec3>(own["from"]), std::get<Vec3>(own["to"])};
    }
    return object.kind == ObjectKind::ReferenceImage ? std::vector<Vec3>()
                                                     : std::vector{std::get<Vec3>(own["position"])};
}

void changeHeights(Project& project, const Id& level,
                   const std::function<double(const Vec3&)>& heightFor) {
    std::vector<ObjectRef> objects = listPlaced(project, level);
    std::erase_if(objects, [&](const ObjectRef& object) {
        return std::ranges::all_of(placesOf(project, object),
                                   [&](const Vec3& place) { return heightFor(place) == place.y; });
    });
    arrange(project, objects,
            {.heightAt = [&](const Vec3& from, const Vec2&) { return heightFor(from); }});
}

const Storey& sameStoreyIn(const Terrain& terrain, const Storey& storey) {
    const auto found = std::ranges::find(terrain.storeys(), storey.id(), &Storey::id);
    return found != terrain.storeys().end() ? *found : storey;
}

} // namespace

void followFloors(Project& project, const Id& level, const Terrain& before) {
    const Terrain after = resolveTerrain(project, level);
    changeHeights(project, level, [&](const Vec3& place) {
        const Cell cell = before.cellAt(onGround(place));
        const Vec2 within = (onGround(place) - before.cornerOf(cell)) / before.cellSize();
        const Storey& storey = before.storeyUnder(place);
        const CellShape& was = storey.shapeAt(cell);
        const CellShape& is = sameStoreyIn(after, storey).shapeAt(cell);
        const bool stood = was.material.exists && std::abs(was.floorAt(within) - place.y) < 0.05;
        return place.y +
               (stood && is.material.exists ? is.floorAt(within) - was.floorAt(within) : 0.0);
    });
}

void followElevations(Project& project, const Id& level, const Terrain& before) {
    const Terrain after = resolveTerrain(project, level);
    changeHeights(project, level, [&](const Vec3& place) {
        const Storey& storey = before.storeyUnder(place);
        return place.y + (sameStoreyIn(after, storey).elevation() - storey.elevation());
    });
}

void followCellSize(Project& project, const Id& level, const Terrain& before) {
    const double growth = resolveTerrain(project, level).cellSize() / before.cellSize();
    if (growth == 1) {
        return;
    }
    const std::vector<ObjectRef> objects = listPlaced(project, level);
    arrange(project, objects, {.spread = growth});
    for (const ObjectRef& object : objects) {
        if (std::optional<Block> block =
                object.kind != ObjectKind::PlacedMesh ? findBlock(project, object) : std::nullopt) {
            block->size *= Vec3(growth, 1, growth);
            setBlock(project, object, *block);
        }
    }
}

std::vector<ObjectRef> objectsOn(const Project& project, const ObjectRef& storey) {
    const Terrain terrain = resolveTerrain(project, storey.document);
    std::vector<ObjectRef> objects = listPlaced(project, storey.document);
    std::erase_if(objects, [&](const ObjectRef& object) {
        const std::vector<Vec3> places = placesOf(project, object);
        return places.empty() || std::ranges::any_of(places, [&](const Vec3& place) {
                   return terrain.storeyUnder(place).id() != storey.id;
               });
    });
    return objects;
}

} // namespace sandtable
