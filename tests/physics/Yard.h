#pragma once

#include "base/Random.h"
#include "physics/PhysicsWorld.h"
#include "tests/support/Testing.h"

#include <numbers>

namespace sandtable {

inline constexpr double tickSeconds = 1.0 / 60;
inline constexpr double earthGravity = 9.81;
inline constexpr Vec3 yardUp{0.0, 1.0, 0.0};

inline Quat turnAbout(const Vec3& axis, double degrees) {
    return glm::angleAxis(glm::radians(degrees), glm::normalize(axis));
}

inline std::vector<Triangle> trianglesOfBox(const Box& box) {
    std::vector<Triangle> triangles;
    for (int axis = 0; axis < 3; ++axis) {
        for (const bool isFar : {false, true}) {
            const auto corner = [&](bool along, bool across) {
                Vec3 part(0.0);
                part[axis] = isFar ? 1 : 0;
                part[(axis + (isFar ? 1 : 2)) % 3] = along ? 1 : 0;
                part[(axis + (isFar ? 2 : 1)) % 3] = across ? 1 : 0;
                return glm::mix(box.min, box.max, part);
            };
            triangles.push_back({corner(false, false), corner(true, false), corner(true, true)});
            triangles.push_back({corner(false, false), corner(true, true), corner(false, true)});
        }
    }
    return triangles;
}

/// No two triangles share a vertex, as in many files.
inline MeshPointer meshOfTriangles(const std::vector<Triangle>& triangles) {
    std::vector<Vec3> vertices;
    std::vector<TriangleMesh::Face> faces;
    for (const Triangle& triangle : triangles) {
        const auto first = static_cast<std::uint32_t>(vertices.size());
        faces.push_back({first, first + 1, first + 2});
        vertices.insert(vertices.end(), triangle.begin(), triangle.end());
    }
    return std::make_shared<TriangleMesh>(vertices, faces);
}

inline MeshPointer meshOfBlocks(const std::vector<Box>& boxes) {
    std::vector<Triangle> triangles;
    for (const Box& box : boxes) {
        std::ranges::copy(trianglesOfBox(box), std::back_inserter(triangles));
    }
    return meshOfTriangles(triangles);
}

inline MeshPointer cubeMesh() {
    return meshOfBlocks({{Vec3(0.0), Vec3(1.0)}});
}

/// A floor and four walls, each a tenth of the whole thick.
inline MeshPointer cupMesh() {
    return meshOfBlocks({{{0, 0, 0}, {10, 1, 10}},
                         {{0, 1, 0}, {1, 10, 10}},
                         {{9, 1, 0}, {10, 10, 10}},
                         {{1, 1, 0}, {9, 10, 1}},
                         {{1, 1, 9}, {9, 10, 10}}});
}

/// The corner of a cube that is least on every axis.
inline MeshPointer cornerMesh() {
    const Vec3 o(0.0);
    const Vec3 x(1, 0, 0);
    const Vec3 z(0, 0, 1);
    return meshOfTriangles({{o, yardUp, x}, {o, x, z}, {o, z, yardUp}, {x, yardUp, z}});
}

inline Shape ballShape(double radius) {
    return {ShapeKind::Sphere, Vec3(2 * radius)};
}

inline Shape boxShape(const Vec3& size) {
    return {ShapeKind::Box, size};
}

inline Shape personShape() {
    return {ShapeKind::Capsule, {0.7, 1.8, 0.7}};
}

/// One of each kind, all of which just fill a cube.
inline std::vector<Shape> shapesFilling(double side) {
    return {boxShape(Vec3(side)),
            ballShape(side / 2),
            {ShapeKind::Capsule, Vec3(side, side * 1.0001, side)},
            {ShapeKind::Hull, Vec3(side), cubeMesh()},
            {ShapeKind::Mesh, Vec3(side), cubeMesh()}};
}

/// Its top is at 0.
inline Solids flatFloor() {
    return {{{Vec3(-100, -1, -100), Vec3(100, 0, 100)}}};
}

inline Solids floorWith(const std::vector<Box>& boxes) {
    Solids solids = flatFloor();
    solids.boxes.insert(solids.boxes.end(), boxes.begin(), boxes.end());
    return solids;
}

/// Squares of a metre, two triangles each, in the ground plane of `place`.
inline Solids tiledTriangles(int half, const Transform& place = {}) {
    Solids solids;
    for (int x = -half; x < half; ++x) {
        for (int z = -half; z < half; ++z) {
            const auto at = [&](int east, int south) {
                return place.toLevel(Vec3(x + east, 0, z + south));
            };
            solids.triangles.push_back({at(0, 0), at(0, 1), at(1, 1)});
            solids.triangles.push_back({at(0, 0), at(1, 1), at(1, 0)});
        }
    }
    return solids;
}

struct Dice {
    explicit Dice(std::uint64_t seed) : stream(RandomStream::forActor(seed, Id("dice"))) {}

    double between(double least, double most) {
        return std::lerp(least, most, stream.nextFraction());
    }
    std::uint32_t below(std::size_t count) { return stream.next() % count; }
    Vec3 within(double half) {
        return Vec3{between(-half, half), between(-half, half), between(-half, half)};
    }
    Quat turn() {
        const Vec3 axis = within(1);
        return turnAbout(axis, between(0, 360));
    }

    RandomStream stream;
};

/// A world that is stepped and reset as the product does it.
struct Yard {
    explicit Yard(const Solids& level = flatFloor(), double gravity = earthGravity,
                  const std::map<Id, Surface>& surfaces = {})
        : world(level, surfaces, gravity) {}

    BodyId add(const BodyDefinition& definition, const Vec3& position,
               const Quat& rotation = noRotation) {
        world.add(nextId, definition, {position, rotation});
        return nextId++;
    }

    void run(int ticks, const std::function<void()>& beforeEach = {}) {
        for (const int end = tick + ticks; tick < end; ++tick) {
            if (tick % 60 == 0) {
                world.reset();
            }
            if (beforeEach) {
                beforeEach();
            }
            world.step(tickSeconds);
            std::ranges::copy(world.takeContactChanges(), std::back_inserter(changes));
        }
    }

    Vec3 position(BodyId body) const { return world.transform(body).position; }

    /// "+" for each time that the pair began, and "-" for each time that it ended.
    QString story(BodyId first, BodyId second = levelBody) const {
        QString text;
        for (const ContactChange& change : changes) {
            if (change.first == first && change.second == second) {
                text += change.began ? '+' : '-';
            }
        }
        return text;
    }

    std::string state() {
        StateWriter writer;
        world.archive(writer);
        return writer.data();
    }

    PhysicsWorld world;
    BodyId nextId = 0;
    int tick = 0;
    std::vector<ContactChange> changes;
};

} // namespace sandtable
