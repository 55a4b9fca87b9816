#pragma once

#include "widgets/scene3d/geometry/Primitives.h"
#include "widgets/scene3d/geometry/TerrainGeometry.h"
#include "widgets/scene3d/shot/Shot.h"

namespace sandtable {

/// As resources/shaders/surface.vert reads it.
struct PackedInstance {
    glm::vec3 position{};
    glm::vec4 rotation{};
    glm::vec3 scale{};
    std::array<std::uint8_t, 4> colour{};
    float firstJoint = 0.0F;

    bool operator==(const PackedInstance&) const = default;
};

/// One draw call for each of its style's passes.
struct Draw {
    GeometryPointer geometry;
    StylePointer style;
    bool isCells = false;
    QImage drape;
    /// What is above x is pressed down to it, and above y is left out.
    Vec2 cutHeights{Cutaway::none};
    std::shared_ptr<const std::vector<JointRows>> joints; ///< Null unless it is skinned.
    std::vector<PackedInstance> instances;

    bool castsTheShadowOf(const Draw& other) const {
        return std::tie(geometry, style, cutHeights, instances) ==
                   std::tie(other.geometry, other.style, other.cutHeights, other.instances) &&
               (joints == other.joints || (joints && other.joints && *joints == *other.joints));
    }
};

/// Near the eye, so that floats hold what is measured from it however far out the level lies.
Vec3 originFor(const Camera& camera);

/// A shot's solids, gathered so that each view of them takes as few draw calls as there are looks.
class Batches {
public:
    enum class Purpose : std::uint8_t { Picture, Shadows };

    /// Cells are left out unless they are in one of `views`.
    void gather(const Shot& shot, const std::vector<Frustum>& views);
    std::vector<Draw> within(const Frustum& view, Purpose purpose) const;
    /// False if some cells were left out for having too many triangles.
    bool isWhole() const { return m_isWhole; }

private:
    struct Batch {
        Draw draw;
        Details details;
        bool castsShadows = true;
        std::vector<Box> bounds; ///< Of each instance.
        Box whole;
    };
    using MeshKey = std::pair<MeshPointer, std::shared_ptr<const MeshFinish>>;

    void add(Batch batch, std::span<const Instance> instances);
    void addGround(const Shot& shot, const std::vector<Frustum>& views);
    void addModels(const Shot& shot);

    std::array<Details, 3> m_primitives{primitiveOf(Form::Character), primitiveOf(Form::Box),
                                        primitiveOf(Form::Sphere)};
    std::map<MeshKey, std::vector<GeometryPointer>> m_meshes;
    TerrainGeometry m_terrain;
    std::vector<Batch> m_batches;
    Vec3 m_origin{};
    bool m_isWhole = true;
};

} // namespace sandtable
