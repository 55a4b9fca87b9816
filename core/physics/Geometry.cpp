#include "physics/Geometry.h"

#include "physics/Bounds.h"
#include "physics/Pieces.h"

#include <BulletCollision/CollisionShapes/btTriangleShape.h>

#include <bit>

namespace sandtable::physics {

Geometry::Geometry(const Shape& shape)
    : m_shape(shape), m_kind(kindOf(shape)), m_bounds{shape.extent() / -2.0, shape.extent() / 2.0} {
}

Geometry::Geometry(const Solids& level, const std::map<Id, Surface>& surfaces)
    : m_isLevel(true), m_bounds{Vec3(-4 * maxCoordinate), Vec3(4 * maxCoordinate)},
      m_boxes(level.boxes), m_triangles(level.triangles), m_surfaces(1) {
    std::map<Id, std::uint32_t> indices;
    for (const auto& [material, surface] : surfaces) {
        indices[material] = static_cast<std::uint32_t>(m_surfaces.size());
        m_surfaces.push_back(
            {bounded(surface.friction, 0, 1000), bounded(surface.restitution, 0, 1)});
    }
    const auto addIndices = [&](const std::vector<Id>& materials, std::size_t end) {
        for (const Id& material : materials) {
            const auto found = indices.find(material);
            m_surfaceIndices.push_back(found == indices.end() ? 0 : found->second);
        }
        m_surfaceIndices.resize(end);
    };
    addIndices(level.triangleMaterials, m_triangles.size());
    addIndices(level.boxMaterials, m_triangles.size() + m_boxes.size());
}

btCollisionShape& Geometry::solid() const {
    std::call_once(m_solidMade, [&] { m_solid = m_isLevel ? &makeLevel() : &makeSolid(); });
    return *m_solid;
}

btCollisionShape& Geometry::looseSolid() const {
    if (m_looseSolid == nullptr) {
        // After this, no other thread adds to the parts.
        btCollisionShape& whole = solid();
        const bool isPlain = whole.getShapeType() == BOX_SHAPE_PROXYTYPE ||
                             whole.getShapeType() == SPHERE_SHAPE_PROXYTYPE;
        m_looseSolid = isPlain ? &whole : &makeLooseSolid();
    }
    return *m_looseSolid;
}

const MassLayout& Geometry::massLayout() const {
    if (!m_layout) {
        m_layout = massLayoutOf(m_shape);
    }
    return *m_layout;
}

bool Geometry::isClosedMesh() const {
    solid();
    return m_isClosed;
}

bool Geometry::encloses(const Vec3& point) const {
    struct Counter : btTriangleCallback {
        void processTriangle(btVector3* corners, int, int) override {
            sum += crossingOf(
                {fromBullet(corners[0]), fromBullet(corners[1]), fromBullet(corners[2])}, from);
        }
        Vec3 from{};
        int sum = 0;
    } counter;
    counter.from = point;
    if (isClosedMesh() && m_bounds.touches({point, point})) {
        static_cast<btBvhTriangleMeshShape&>(solid()).performRaycast(&counter, toBullet(point),
                                                                     toBullet(point + wayOut));
    }
    return counter.sum != 0;
}

btCollisionShape& Geometry::makeBox(const Vec3& half) const {
    auto& box = make<btBoxShape>(toBullet(half));
    box.setMargin(std::min({edgeRadius, half.x / 2, half.y / 2, half.z / 2}));
    return box;
}

btCollisionShape& Geometry::makeHull() const {
    m_outline = hullOf(trianglesOf(m_shape));
    const Vec3 half = m_bounds.max;
    const double margin = std::min({edgeRadius, half.x / 2, half.y / 2, half.z / 2});
    auto& hull = make<btConvexHullShape>();
    hull.setMargin(margin);
    // Unlike a box's margin, a hull's is added outside it.
    for (int vertex = 0; vertex < m_outline.m_vertices.size(); ++vertex) {
        hull.addPoint(m_outline.m_vertices[vertex] * toBullet((half - margin) / half), false);
    }
    hull.recalcLocalAabb();
    hull.setUserPointer(&m_outline);
    return hull;
}

btCollisionShape& Geometry::makeMesh(const std::vector<Triangle>& triangles) const {
    m_mesh = std::make_unique<btTriangleMesh>();
    for (const auto& [a, b, c] : triangles) {
        m_mesh->addTriangle(toBullet(a), toBullet(b), toBullet(c));
    }
    // Not quantised: that tree cannot number more than two million triangles.
    return make<btBvhTriangleMeshShape>(m_mesh.get(), false);
}

btCollisionShape& Geometry::makeSolid() const {
    const Vec3 half = m_bounds.max;
    if (m_kind == ShapeKind::Box) {
        return makeBox(half);
    }
    if (m_kind == ShapeKind::Hull) {
        return makeHull();
    }
    if (m_kind == ShapeKind::Mesh) {
        const std::vector<Triangle> triangles = trianglesOf(m_shape);
        m_isClosed = isClosed(triangles);
        return makeMesh(triangles);
    }
    if (half.y > half.x) {
        return make<btCapsuleShape>(half.x, 2 * (half.y - half.x));
    }
    return make<btSphereShape>(half.x);
}

btCollisionShape& Geometry::makeLevel() const {
    // Each contact with a compound visits all its children, so they are nested by neighbourhood.
    constexpr double neighbourhood = 32.0;
    std::map<std::pair<double, double>, btCompoundShape*> groups;
    for (std::size_t index = 0; index < m_boxes.size(); ++index) {
        const Vec3 centre = (m_boxes[index].min + m_boxes[index].max) / 2.0;
        btCollisionShape& box = makeBox(m_boxes[index].max - centre);
        // Rounded edges would leave a groove at each seam. What meets the level has its own margin.
        box.setMargin(0);
        box.setUserIndex(static_cast<int>(m_triangles.size() + index));
        btCompoundShape*& group =
            groups[{std::floor(centre.x / neighbourhood), std::floor(centre.z / neighbourhood)}];
        group = group != nullptr ? group : &make<btCompoundShape>();
        group->addChildShape(toBullet(Transform{centre}), &box);
    }
    auto& level = make<btCompoundShape>();
    for (const auto& [place, group] : groups) {
        balance(*group->getDynamicAabbTree());
        level.addChildShape(btTransform::getIdentity(), group);
    }
    if (!m_triangles.empty()) {
        level.addChildShape(btTransform::getIdentity(), &makeMesh(m_triangles));
    }
    balance(*level.getDynamicAabbTree());
    return level;
}

btCollisionShape& Geometry::makeLooseSolid() const {
    const btTransform offset = toBullet(massLayout().frame).inverse();
    auto& compound = make<btCompoundShape>();
    if (m_kind == ShapeKind::Mesh) {
        // Not GImpact, which counts locks in the shape that threads share.
        for (const auto& [a, b, c] : trianglesOf(m_shape)) {
            auto& triangle = make<btTriangleShape>(toBullet(a), toBullet(b), toBullet(c));
            triangle.setMargin(edgeRadius);
            compound.addChildShape(offset, &triangle);
        }
        balance(*compound.getDynamicAabbTree());
        return compound;
    }
    compound.addChildShape(offset, &solid());
    if (m_kind == ShapeKind::Capsule) {
        // Bullet finds one point for each child, and a capsule cannot lie still on one.
        const Vec3 half = m_bounds.max;
        auto& end = make<btSphereShape>(half.x);
        for (const double height : {half.x - half.y, half.y - half.x}) {
            compound.addChildShape(toBullet(Transform{upwards * height}), &end);
        }
    }
    return compound;
}

GeometryPointer GeometryCache::get(const Shape& shape) {
    const Vec3 size = shape.extent();
    const std::scoped_lock lock(m_mutex);
    if (m_entries.size() >= m_capacity) {
        std::erase_if(m_entries,
                      [](const auto& entry) { return entry.second.geometry.use_count() == 1; });
        m_capacity = (2 * m_entries.size()) + spareEntries;
    }
    Entry& entry = m_entries[{shape.kind, size.x, size.y, size.z,
                              std::bit_cast<std::uintptr_t>(shape.mesh.get())}];
    if (!entry.geometry) {
        entry.geometry = std::make_shared<Geometry>(shape);
    }
    entry.isRecent = true;
    return entry.geometry;
}

void GeometryCache::trim() {
    const std::scoped_lock lock(m_mutex);
    for (auto entry = m_entries.begin(); entry != m_entries.end();) {
        const bool isKept =
            std::exchange(entry->second.isRecent, false) || entry->second.geometry.use_count() > 1;
        entry = isKept ? std::next(entry) : m_entries.erase(entry);
    }
}

} // namespace sandtable::physics
