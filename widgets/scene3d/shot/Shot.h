#pragma once

#include "bundle/looks/RenderPass.h"
#include "terrain/Terrain.h"
#include "widgets/level/Lamp.h"
#include "widgets/scene3d/Camera.h"
#include "widgets/scene3d/Cutaway.h"

#include <QImage>

namespace sandtable {

/// A render material, with its texture decoded and its passes looked up.
struct Style {
    Fields fields;
    QImage texture;
    std::vector<const RenderPass*> passes;

    bool isSeenThrough() const { return fields.get<double>("opacity") < 1; }
};
using StylePointer = std::shared_ptr<const Style>;

struct Instance {
    Transform place;
    Vec3 scale{1.0};
    QRgb colour = 0xffffff;
};

/// The rows of a transform.
using JointRows = glm::mat3x4;

/// All that have one shape and the same styles, and are therefore drawn together.
struct Model {
    Form form = Form::Box; ///< Unless it is a mesh, it fills a metre's cube round its origin.
    MeshAsset mesh;
    std::vector<StylePointer> styles; ///< One for each part of the mesh.
    bool isCut = false;               ///< Whether a cutaway goes through it.
    std::vector<Instance> instances;
    /// Empty unless it is skinned. For each instance, what moves each of its mesh's joints.
    std::vector<JointRows> joints;
};

struct CellStyles {
    StylePointer solid;
    StylePointer seenThrough; ///< For what has a height, but lets sight or movement through.
};

/// The painted cells, and how they look.
struct Ground {
    Terrain terrain;
    std::map<Id, CellStyles> styles; ///< By material.
    std::map<Id, QImage> drapes;     ///< By storey: what lies on its cells, from above.
    StylePointer table;              ///< Of the board under them all; null if there is none.
    QRgb tableColour = 0;
    bool showsCells = true;
    bool showsGrid = true;
};

struct Sky {
    QColor horizon;
    QColor zenith;
    QColor nadir;
    QImage panorama;
    // The light that it gives, in linear colour.
    Vec3 above{};
    Vec3 below{};
};

/// A corner of a triangle of an overlay or a particle, which is already projected.
struct InkVertex {
    glm::vec4 clip{};
    std::array<std::uint8_t, 4> colour{}; ///< Premultiplied. With no alpha it only adds.
    glm::vec2 within{}; ///< Pixels across a line and along it, or from -1 to 1 over a disc.
    /// Half a line's width, or 0 for a disc; the length of a dash; and from one dash to the next.
    glm::vec3 stroke{1.0F};
};

/// All that one picture shows. It owns its data, so another thread can draw it.
struct Shot {
    Camera camera;
    double pixelRatio = 1.0;
    Vec3 focus{};
    Box bounds;
    Cutaway cutaway;
    Ground ground;
    std::vector<Model> models;
    std::vector<Lamp> lamps;
    Sky sky;
    std::vector<InkVertex> ink;
    bool isDraft = false; ///< Without antialiasing, where that is slow.
};

inline std::array<std::uint8_t, 4> inkOf(const QColor& colour, double opacity = 1.0) {
    const auto part = [&](float share) {
        return static_cast<std::uint8_t>(std::lround(255 * opacity * colour.alphaF() * share));
    };
    return {part(colour.redF()), part(colour.greenF()), part(colour.blueF()), part(1)};
}

inline Vec3 linearColour(const QColor& colour) {
    return glm::pow(Vec3(colour.redF(), colour.greenF(), colour.blueF()), Vec3(2.2));
}

} // namespace sandtable
