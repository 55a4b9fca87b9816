#include "widgets/scene3d/shot/Solids.h"

#include "bundle/Descriptors.h"
#include "nav/Markup.h"
#include "widgets/common/Theme.h"

namespace sandtable {

Instance instanceOf(const ActorLook& look, const Whereabouts& where) {
    Instance instance{look.placeAt(where), look.shape.extent(), look.colour.rgb()};
    if (look.isCharacter()) {
        instance.scale.z = std::max(look.shape.size.z, 0.001);
    } else if (look.shape.mesh && !look.shape.mesh->faces().empty()) {
        const Box& bounds = look.shape.mesh->bounds();
        const Vec3 span = bounds.max - bounds.min;
        instance.scale /= glm::mix(instance.scale, span, glm::greaterThan(span, Vec3(1e-9)));
        instance.place.position = instance.place.toLevel(look.shape.fitted(Vec3(0.0)));
    }
    return instance;
}

Instance instanceOf(const PlacedMesh& mesh) {
    constexpr QRgb stone = 0x9aa3b2;
    return {{mesh.place.position, turnTowards(mesh.place.forward)},
            Vec3(mesh.scale),
            mesh.materialId.empty() ? stone : mesh.material.colour};
}

std::optional<Instance> instanceOfDoor(const LevelScene& scene, std::size_t door) {
    const Fields& fields = scene.level().doors[door].fields;
    if (isBridge(fields) != scene.stateOf(door).standsOpen()) {
        return std::nullopt;
    }
    Block block = blockOf(fields);
    if (isBridge(fields)) {
        // A little proud of the banks, which it would otherwise flicker with.
        block = block.grown(0, Storey::slabThickness, 0.02 - block.size.y);
    }
    return Instance{
        {block.place.toLevel({0, block.size.y / 2, 0}), turnTowards(block.place.forward)},
        glm::max(block.size, 0.001),
        (isBridge(fields) ? Theme::current().planks : Theme::current().door).rgb()};
}

bool isThere(const LevelScene& scene, std::size_t actor) {
    if (scene.frame() != nullptr && scene.frame()->actors[actor].isAway) {
        return false;
    }
    const std::vector<Record>& doors = scene.level().doors;
    const Record* door = findSorted(doors, scene.idOf(actor));
    return door == nullptr || instanceOfDoor(scene, door - doors.data());
}

} // namespace sandtable
