#include "physics/Patch.h"

#include "physics/Polyhedra.h"

#include <BulletCollision/CollisionShapes/btBoxShape.h>
#include <BulletCollision/CollisionShapes/btTriangleShape.h>
#include <BulletCollision/NarrowPhaseCollision/btPolyhedralContactClipping.h>

namespace sandtable::physics {
namespace {

bool areAlike(const Vec3& normal, const Vec3& other) {
    return glm::dot(normal, other) > 0.99999;
}

/// Whether keeping the bodies apart at `plane` also keeps the pieces of `touch` apart.
bool isBuriedUnder(const Touch& touch, const Gap& plane) {
    const Vec3 between = touch.first.farthest(-plane.normal) - touch.second.farthest(plane.normal);
    return plane.distance <= touch.gap.distance + 1e-6 &&
           glm::dot(between, plane.normal) >= plane.distance - 0.001;
}

/// The deepest touch in each direction, less those that are buried. `touches` are deepest first.
std::vector<const Touch*> leadersOf(const std::vector<Touch>& touches) {
    constexpr std::size_t mostLeaders = 16;
    std::vector<const Touch*> leaders;
    for (const Touch& touch : touches) {
        if (leaders.size() < mostLeaders && std::ranges::none_of(leaders, [&](const Touch* leader) {
                return areAlike(leader->gap.normal, touch.gap.normal);
            })) {
            leaders.push_back(&touch);
        }
    }
    for (std::size_t index = leaders.size(); index-- > 0;) {
        if (std::ranges::any_of(leaders, [&](const Touch* other) {
                return other != leaders[index] && isBuriedUnder(*leaders[index], other->gap);
            })) {
            leaders.erase(leaders.begin() + index);
        }
    }
    return leaders;
}

/// Keeps the deepest and the outermost of some points in a plane, once each.
void keepOutermost(std::span<const PatchPoint> patch, std::vector<PatchPoint>& kept) {
    const std::size_t begin = kept.size();
    const auto keep = [&](const PatchPoint& point) {
        if (std::none_of(kept.begin() + begin, kept.end(), [&](const PatchPoint& other) {
                return glm::distance(other.gap.point, point.gap.point) < 1e-4;
            })) {
            kept.push_back(point);
        }
    };
    if (patch.size() <= 4) {
        std::ranges::for_each(patch, keep);
        return;
    }
    btVector3 along;
    btVector3 across;
    btPlaneSpace1(toBullet(patch.front().gap.normal), along, across);
    // Askew, so that no likely edge ties.
    for (const Vec2& way : {Vec2(5, 2), Vec2(-2, 5), Vec2(3, 7), Vec2(-7, 3)}) {
        const Vec3 direction = (fromBullet(along) * way.x) + (fromBullet(across) * way.y);
        const auto [least, most] =
            std::ranges::minmax_element(patch, {}, [&](const PatchPoint& point) {
                return glm::dot(point.gap.point, direction);
            });
        keep(*least);
        keep(*most);
    }
    const auto distanceOf = [](const PatchPoint& point) { return point.gap.distance; };
    const PatchPoint deepest = std::ranges::min(patch, {}, distanceOf);
    if (deepest.gap.distance <
        std::ranges::min(std::span(kept).subspan(begin), {}, distanceOf).gap.distance - 1e-4) {
        kept.push_back(deepest);
    }
}

btVector3 normalOf(const btFace& face) {
    return {face.m_plane[0], face.m_plane[1], face.m_plane[2]};
}

/// One side of a touch, with the face of it that looks most nearly at the other side.
struct Facing {
    Facing(const btConvexPolyhedron& faces, const Piece& piece, const Vec3& outwards)
        : outline(&faces), place(&piece.place), way(toBullet(outwards) * piece.place.getBasis()) {
        for (int face = 0; face < faces.m_faces.size(); ++face) {
            if (const btVector3 own = normalOf(faces.m_faces[face]); own.dot(way) > alignment) {
                alignment = own.dot(way);
                normal = piece.place.getBasis() * own;
            }
        }
    }

    const btConvexPolyhedron* outline;
    const btTransform* place;
    btVector3 way; ///< In its own space.
    btVector3 normal{0, 0, 0};
    double alignment = -1.0;
};

/// Bullet gives each point on the clipped face, with a normal away from that face.
struct ClippedPoints : btDiscreteCollisionDetectorInterface::Result {
    void setShapeIdentifiersA(int, int) override {}
    void setShapeIdentifiersB(int, int) override {}
    void addContactPoint(const btVector3& normal, const btVector3& point, btScalar depth) override {
        const Gap gap =
            isSwapped ? Gap{depth - skin, -fromBullet(normal), fromBullet(point + normal * depth)}
                      : Gap{depth - skin, fromBullet(normal), fromBullet(point)};
        points->push_back({gap, surface});
    }

    std::vector<PatchPoint>* points = nullptr;
    Surface surface;
    double skin = 0.0;
    bool isSwapped = false;
};

} // namespace

const btConvexPolyhedron& PatchMaker::Outline::of(const btConvexShape& shape) {
    if (shape.getShapeType() == CONVEX_HULL_SHAPE_PROXYTYPE) {
        return *static_cast<const btConvexPolyhedron*>(shape.getUserPointer());
    }
    if (shape.getShapeType() == TRIANGLE_SHAPE_PROXYTYPE) {
        triangle.m_vertices.resize(0);
        triangle.m_faces.resize(0);
        for (const btVector3& corner : static_cast<const btTriangleShape&>(shape).m_vertices1) {
            triangle.m_vertices.push_back(corner);
        }
        addFace(triangle, std::array{0, 1, 2});
        addFace(triangle, std::array{0, 2, 1});
        return triangle;
    }
    const auto& solid = static_cast<const btBoxShape&>(shape);
    if (const Vec3 own = fromBullet(solid.getHalfExtentsWithMargin());
        std::exchange(half, own) != own) {
        box.m_vertices.resize(8);
        box.m_faces.resize(0);
        for (int corner = 0; corner < 8; ++corner) {
            solid.getVertex(corner, box.m_vertices[corner]);
        }
        for (const auto& face : {std::array{0, 2, 6, 4},
                                 {1, 5, 7, 3},
                                 {0, 4, 5, 1},
                                 {2, 3, 7, 6},
                                 {0, 1, 3, 2},
                                 {4, 6, 7, 5}}) {
            addFace(box, face);
        }
    }
    return box;
}

void PatchMaker::clip(const Touch& touch, const Vec3& normal, double range,
                      std::vector<PatchPoint>& points) {
    if (!touch.first.shape->isPolyhedral() || !touch.second.shape->isPolyhedral()) {
        return;
    }
    Facing flat(m_outlines[0].of(*touch.first.shape), touch.first, -normal);
    Facing clipped(m_outlines[1].of(*touch.second.shape), touch.second, normal);
    ClippedPoints result;
    result.points = &points;
    result.surface = touch.surface;
    result.isSwapped = clipped.alignment > flat.alignment - 1e-9;
    for (const Piece* piece : {&touch.first, &touch.second}) {
        result.skin += piece->isTriangle() ? piece->shape->getMargin() : 0;
    }
    if (result.isSwapped) {
        std::swap(flat, clipped);
    }
    for (int index = 0; flat.alignment > 0.999 && index < clipped.outline->m_faces.size();
         ++index) {
        // Rounding may have split one face of a hull into several.
        const btFace& face = clipped.outline->m_faces[index];
        if (normalOf(face).dot(clipped.way) < clipped.alignment - 1e-5) {
            continue;
        }
        m_face.resize(0);
        m_spare.resize(0);
        for (int corner = 0; corner < face.m_indices.size(); ++corner) {
            m_face.push_back((*clipped.place)(clipped.outline->m_vertices[face.m_indices[corner]]));
        }
        btPolyhedralContactClipping::clipFaceAgainstHull(-flat.normal, *flat.outline, *flat.place,
                                                         m_face, m_spare, -BT_LARGE_FLOAT,
                                                         range + result.skin, result);
    }
}

std::vector<PatchPoint> PatchMaker::pointsOf(std::vector<Touch>& touches, double range) {
    std::ranges::stable_sort(touches, {}, [](const Touch& touch) { return touch.gap.distance; });
    const std::vector<const Touch*> leaders = leadersOf(touches);
    std::vector<PatchPoint> found;
    for (const Touch& touch : touches) {
        const auto leader = std::ranges::find_if(leaders, [&](const Touch* other) {
            return areAlike(other->gap.normal, touch.gap.normal) ||
                   isBuriedUnder(touch, other->gap);
        });
        const Vec3 normal = leader == leaders.end() ? touch.gap.normal : (*leader)->gap.normal;
        const std::size_t before = found.size();
        clip(touch, normal, range, found);
        const bool isCovered =
            std::any_of(found.begin() + before, found.end(), [&](const PatchPoint& point) {
                return point.gap.distance < touch.gap.distance + 0.001;
            });
        if (!isCovered && areAlike(normal, touch.gap.normal)) {
            found.push_back({{touch.gap.distance, normal, touch.gap.point}, touch.surface});
        }
    }
    constexpr std::size_t enoughPoints = 48;
    std::vector<PatchPoint> kept;
    for (auto begin = found.begin(); begin != found.end() && kept.size() < enoughPoints;) {
        const Vec3 normal = begin->gap.normal;
        const auto end =
            std::stable_partition(begin + 1, found.end(), [&](const PatchPoint& point) {
                return areAlike(point.gap.normal, normal);
            });
        keepOutermost({begin, end}, kept);
        begin = end;
    }
    return kept;
}

} // namespace sandtable::physics
