#pragma once

#include "physics/Body.h"
#include "physics/Polyhedra.h"
#include "terrain/Solids.h"

#include <btBulletCollisionCommon.h>

#include <map>
#include <mutex>

namespace sandtable::physics {

/// Bullet's margin, in metres, by which it rounds edges. Its default of 4 cm shows in queries.
inline constexpr double edgeRadius = 0.002;

/// Bullet's shapes for a `Shape` or for the level, each made when it is first needed.
class Geometry {
public:
    explicit Geometry(const Shape& shape);
    Geometry(const Solids& level, const std::map<Id, Surface>& surfaces);

    // For any thread.

    const Box& bounds() const { return m_bounds; }
    bool isMesh() const { return m_kind == ShapeKind::Mesh; }
    /// In its own space. A hull's user pointer is to its faces.
    btCollisionShape& solid() const;
    bool isClosedMesh() const;
    /// Whether it is a closed mesh with that point of its own space inside.
    bool encloses(const Vec3& point) const;
    /// Of the level, by a triangle's index or a box's user index.
    const Surface& surfaceOf(int piece) const { return m_surfaces[m_surfaceIndices[piece]]; }

    // For the thread that changes the world.

    /// For a dynamic body, in the frame of its mass.
    btCollisionShape& looseSolid() const;
    const MassLayout& massLayout() const;

private:
    template <class Part, class... Arguments>
    Part& make(const Arguments&... arguments) const {
        return static_cast<Part&>(*m_parts.emplace_back(std::make_unique<Part>(arguments...)));
    }
    btCollisionShape& makeBox(const Vec3& half) const;
    btCollisionShape& makeHull() const;
    btCollisionShape& makeMesh(const std::vector<Triangle>& triangles) const;
    btCollisionShape& makeSolid() const;
    btCollisionShape& makeLevel() const;
    btCollisionShape& makeLooseSolid() const;

    Shape m_shape;
    ShapeKind m_kind = ShapeKind::Box;
    bool m_isLevel = false;
    Box m_bounds;
    std::vector<Box> m_boxes;
    std::vector<Triangle> m_triangles;
    std::vector<Surface> m_surfaces;
    std::vector<std::uint32_t> m_surfaceIndices;

    mutable std::once_flag m_solidMade;
    mutable std::unique_ptr<btTriangleMesh> m_mesh;
    mutable btConvexPolyhedron m_outline;
    mutable std::vector<std::unique_ptr<btCollisionShape>> m_parts;
    mutable btCollisionShape* m_solid = nullptr;
    mutable btCollisionShape* m_looseSolid = nullptr;
    mutable bool m_isClosed = false;
    mutable std::optional<MassLayout> m_layout;
};

using GeometryPointer = std::shared_ptr<const Geometry>;

/// Shares one geometry among equal shapes. Threads may share it.
class GeometryCache {
public:
    GeometryPointer get(const Shape& shape);
    /// Forgets what nobody holds, unless it has been asked for since the last call.
    void trim();

private:
    struct Entry {
        GeometryPointer geometry;
        bool isRecent = true;
    };
    /// An entry keeps its mesh alive, so no other can take that address.
    using Key = std::tuple<ShapeKind, double, double, double, std::uintptr_t>;
    static constexpr std::size_t spareEntries = 4096;

    std::mutex m_mutex;
    std::map<Key, Entry> m_entries;
    std::size_t m_capacity = spareEntries;
};

} // namespace sandtable::physics
