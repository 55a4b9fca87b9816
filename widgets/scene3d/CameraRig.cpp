#include "widgets/scene3d/CameraRig.h"

#include "bundle/Descriptors.h"
#include "widgets/level/Legend.h"
#include "widgets/level/LevelScene.h"

namespace sandtable {
namespace {

constexpr double leastDistance = 0.5;
constexpr double followingDistance = 12.0;

Box boundsOfLevel(const LevelScene& scene) {
    Box box = scene.footprint();
    for (const Storey& storey : scene.level().terrain.storeys()) {
        for (const CellShape& shape : storey.shapes()) {
            if (shape.material.exists) {
                box.min.y = std::min(box.min.y, shape.bottom);
                box.max.y = std::max(box.max.y, shape.top);
            }
        }
    }
    return box;
}

std::optional<std::size_t> actorToFollow(const LevelScene& scene) {
    for (std::size_t actor = 0; actor < scene.actorCount(); ++actor) {
        if (scene.isActorSelected(actor)) {
            return actor;
        }
    }
    return scene.leadingCamera();
}

Camera cameraOfActor(const Fields& component, const Transform& frame, const QSizeF& size) {
    const double across = std::tan(glm::radians(component.get<double>("field_of_view") / 2));
    const double nearest = component.get<double>("near");
    return {frame.toLevel(Transform{component.get<Vec3>("offset"),
                                    turnedBy(0, component.get<double>("pitch"))}),
            size, across * size.height() / size.width(), nearest,
            std::max(component.get<double>("far"), nearest * 1.01)};
}

} // namespace

void CameraRig::setMode(Mode mode) {
    m_mode = mode;
    if (mode == Mode::Follow) {
        m_distance = std::min(m_distance, followingDistance);
    }
}

void CameraRig::follow(const LevelScene& scene, const QSizeF& size) {
    const Box bounds = boundsOfLevel(scene);
    // Not for a change of height, or the view would jump under the brush at the first wall.
    const bool isResized = size != m_size || onGround(bounds.min) != onGround(m_bounds.min) ||
                           onGround(bounds.max) != onGround(m_bounds.max);
    m_size = size.expandedTo({1, 1});
    m_bounds = bounds;
    m_actorsOwn.reset();
    m_followed = m_mode == Mode::Follow ? actorToFollow(scene) : std::nullopt;
    if (m_followed) {
        centreOn(scene.positionOf(*m_followed) + Vec3(0, 1, 0));
    }
    if (const std::optional<std::size_t> actor = m_followed) {
        if (const Fields* own = scene.makeUpOf(*actor).component(cameraComponent())) {
            m_actorsOwn = cameraOfActor(*own, scene.whereaboutsOf(*actor).frame(), m_size);
        }
    } else if (m_isFramed && isResized) {
        fit();
    }
}

Camera CameraRig::camera() const {
    if (m_actorsOwn) {
        return *m_actorsOwn;
    }
    const Vec3 eye = m_focus - (forward() * m_distance);
    const Box reach = m_bounds.grown(20);
    const double gap = glm::distance(eye, glm::clamp(eye, reach.min, reach.max));
    return {.place = {eye, turnedBy(m_facing, m_pitch)},
            .size = m_size,
            .nearest = std::max(0.1, std::min(gap, m_distance) / 10),
            .furthest = gap + glm::distance(reach.min, reach.max) + m_distance + 500};
}

void CameraRig::frameAll() {
    m_isFramed = true;
    fit();
}

// Nearer corners spread further, so the middle of the box is not the middle of its picture.
void CameraRig::fit() {
    const Quat turn = turnedBy(m_facing, m_pitch);
    const Camera lens{.size = m_size};
    const Vec2 room =
        Vec2(lens.spread * std::max(1 - ((2.0 * legendHeight) / m_size.height()), 0.5),
             lens.spreadAcross()) *
        0.97;
    const Vec3 middle = (m_bounds.min + m_bounds.max) / 2.0;
    // For each pair of edges, how far out the planes through them must be pushed.
    Vec2 high(-maxCoordinate);
    Vec2 low(-maxCoordinate);
    for (unsigned corner = 0; corner < 8; ++corner) {
        const Vec3 side(corner & 1U, (corner >> 1U) & 1U, corner >> 2U);
        const Vec3 own =
            glm::conjugate(turn) * (glm::mix(m_bounds.min, m_bounds.max, side) - middle);
        high = glm::max(high, Vec2(own.y, own.z) - (room * own.x));
        low = glm::max(low, -Vec2(own.y, own.z) - (room * own.x));
    }
    const Vec2 distances = (high + low) / (2.0 * room);
    m_distance = std::max({distances.x, distances.y, leastDistance});
    m_focus = middle + (turn * Vec3(0.0, (high - low) / 2.0));
}

void CameraRig::lookAt(const Vec3& focus, double facing, double pitch, double distance) {
    m_focus = glm::clamp(focus, -2 * maxCoordinate, 2 * maxCoordinate);
    m_facing = std::remainder(facing, 360.0);
    m_pitch = std::clamp(pitch, -89.9, 89.9);
    m_distance = std::clamp(distance, leastDistance, 4 * maxCoordinate);
    m_isFramed = false;
}

void CameraRig::goTo(const Vec3& focus) {
    lookAt(focus, m_facing, m_pitch, std::min(m_distance, followingDistance));
}

void CameraRig::focusAsDeepAs(const Vec3& point) {
    if (!m_followed) {
        const double distance = std::max(camera().depthOf(point), leastDistance);
        m_focus += forward() * (distance - m_distance);
        m_distance = distance;
    }
}

void CameraRig::turn(const QPointF& pixels) {
    const double degrees = m_mode == Mode::Fly ? 0.18 : 0.35;
    const Vec3 eye = m_focus - (forward() * m_distance);
    lookAt(m_focus, m_facing - (pixels.x() * degrees), m_pitch - (pixels.y() * degrees),
           m_distance);
    if (m_mode == Mode::Fly) {
        m_focus = eye + (forward() * m_distance);
    }
}

void CameraRig::pan(const QPointF& pixels) {
    const Camera view = camera();
    centreOn(m_focus +
             (((view.up() * pixels.y()) - (view.right() * pixels.x())) / view.scaleAt(m_focus)));
}

void CameraRig::zoom(double factor, const Vec3& anchor) {
    focusAsDeepAs(anchor);
    const double share = std::max(1 / factor, leastDistance / m_distance);
    lookAt(m_followed ? m_focus : glm::mix(anchor, m_focus, share), m_facing, m_pitch,
           m_distance * share);
}

void CameraRig::fly(const Vec3& way) {
    // Faster from higher up, so that a large level is crossed as soon as a small one.
    const Camera view = camera();
    const double speed =
        6 + std::abs(view.eye().y - glm::clamp(view.eye().y, m_bounds.min.y, m_bounds.max.y));
    centreOn(m_focus +
             (((view.forward() * way.x) + Vec3(0, way.y, 0) + (view.right() * way.z)) * speed));
}

} // namespace sandtable
