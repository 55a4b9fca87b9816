#include "terrain/PlacedMesh.h"

namespace sandtable {
namespace {

template <class Move>
Box boundsAfter(const Box& box, const Move& move) {
    Box moved;
    for (unsigned corner = 0; corner < 8; ++corner) {
        moved.include(move(Vec3((corner & 1U) != 0 ? box.max.x : box.min.x,
                                (corner & 2U) != 0 ? box.max.y : box.min.y,
                                (corner & 4U) != 0 ? box.max.z : box.min.z)));
    }
    return moved;
}

} // namespace

FieldDescriptor positionField(std::string id, std::string label, std::string help) {
    return {.id = std::move(id),
            .label = std::move(label),
            .help = std::move(help),
            .type = FieldType::Vector,
            .defaultValue = Vec3(0.0),
            .unit = "m",
            .min = -maxCoordinate,
            .max = maxCoordinate};
}

FieldDescriptor facingField() {
    return {.id = "facing",
            .label = "Facing",
            .help = "0 faces right, and 90 faces up the screen.",
            .defaultValue = 0.0,
            .unit = "°",
            .min = -360,
            .max = 360};
}

Placement placementOf(const Fields& fields) {
    // Rounded, so that a quarter turn is exact and edges stay on the grid.
    constexpr double parts = 1e12;
    const Vec3 forward = directionOf(fields.get<double>("facing"));
    return {fields.get<Vec3>("position"),
            {roundTo(forward.x, parts), 0.0, roundTo(forward.z, parts)}};
}

const TypeDescriptor& placedMeshDescriptor() {
    static const TypeDescriptor descriptor{
        .id = "placed_mesh",
        .label = "Placed mesh",
        .help = "Triangles that are baked into the navmesh, and that bodies and sight run into.",
        .fields = {{.id = "mesh",
                    .label = "Mesh",
                    .help = "Whose triangles it has.",
                    .type = FieldType::Reference,
                    .defaultValue = Id(),
                    .refersTo = "mesh",
                    .required = true},
                   positionField("position", "Position", "Where the mesh's own origin is."),
                   facingField(),
                   {.id = "scale",
                    .label = "Scale",
                    .help = "Metres for each of the mesh's own units.",
                    .defaultValue = 1.0,
                    .min = 0.0001,
                    .max = 1000},
                   {.id = "material",
                    .label = "Material",
                    .help = "Gives its path cost and what it blocks. With none, it can be walked "
                            "on and blocks sight.",
                    .type = FieldType::Reference,
                    .defaultValue = Id(),
                    .refersTo = "material"}}};
    return descriptor;
}

std::optional<PlacedMesh> PlacedMesh::from(const Record& placed,
                                           const std::vector<MeshAsset>& assets,
                                           const std::vector<Record>& materials) {
    const Fields& fields = placed.fields;
    const MeshAsset* asset = findById(assets, fields.get<Id>("mesh"));
    if (asset == nullptr || asset->geometry->faces().empty()) {
        return std::nullopt;
    }
    PlacedMesh mesh{placed.id, asset->geometry, placementOf(fields), fields.get<double>("scale")};
    mesh.material = {.exists = true,
                     .blocksMovement = false,
                     .blocksSight = true,
                     .blocksSound = true,
                     .colour = 0x6b7688};
    if (const Record* material = findById(materials, fields.get<Id>("material"))) {
        mesh.materialId = material->id;
        mesh.material = Material::from(material->fields);
        // Nobody sees through a floor, so only what is meant as a wall can be glass.
        mesh.material.blocksSight = mesh.material.blocksSight || !mesh.material.isSolid();
        mesh.material.blocksSound = mesh.material.blocksSound || !mesh.material.isSolid();
    }
    mesh.bounds = boundsAfter(mesh.geometry->bounds(), [&](const Vec3& own) {
        return mesh.place.toLevel(own * mesh.scale);
    });
    return mesh;
}

void PlacedMesh::forEachNear(const Box& box,
                             const std::function<void(const Triangle&)>& visit) const {
    if (!box.touches(bounds)) {
        return;
    }
    const Box within{glm::max(box.min, bounds.min), glm::min(box.max, bounds.max)};
    const Box own = boundsAfter(within.grown(1e-6),
                                [&](const Vec3& point) { return place.toOwn(point) / scale; });
    geometry->forEachNear(own, [&](Triangle triangle) {
        Box extent;
        for (Vec3& corner : triangle) {
            corner = place.toLevel(corner * scale);
            extent.include(corner);
        }
        if (extent.touches(box)) {
            visit(triangle);
        }
    });
}

double PlacedMesh::clearFraction(const Vec3& from, const Vec3& to) const {
    return geometry->clearFraction(place.toOwn(from) / scale, place.toOwn(to) / scale);
}

} // namespace sandtable
