#pragma once

#include "base/Json.h"
#include "base/Shapes.h"

#include <functional>
#include <memory>

namespace sandtable {

/// Triangles, with a tree of bounding boxes over them. Immutable.
class TriangleMesh {
public:
    using Face = std::array<std::uint32_t, 3>;

    /// Each face indexes `vertices`.
    TriangleMesh(std::vector<Vec3> vertices, std::vector<Face> faces);

    const std::vector<Vec3>& vertices() const { return m_vertices; }
    const std::vector<Face>& faces() const { return m_faces; }
    Triangle triangle(const Face& face) const {
        return {m_vertices[face[0]], m_vertices[face[1]], m_vertices[face[2]]};
    }
    const Box& bounds() const { return m_nodes.front().bounds; }

    /// Visits at least every triangle that touches `box`, always in the same order.
    void forEachNear(const Box& box, const std::function<void(const Triangle&)>& visit) const;
    /// How much of the way from `from` to `to` meets no triangle, from either side.
    double clearFraction(const Vec3& from, const Vec3& to) const;

    /// Visits the tree's boxes, each before those in it. The root's depth is 0. Where `visit` gives
    /// false, those in that box are passed over.
    void forEachBox(const std::function<bool(const Box&, int depth)>& visit) const;

    bool operator==(const TriangleMesh& other) const {
        return m_vertices == other.m_vertices && m_faces == other.m_faces;
    }

private:
    /// In depth-first order, so that a walk needs no stack.
    struct Node {
        Box bounds;
        std::uint32_t begin = 0; ///< A leaf's part of `m_order`. Empty for any other node.
        std::uint32_t end = 0;
        std::uint32_t after = 0; ///< The first node that is not below this one.
    };

    void addNodes(std::uint32_t begin, std::uint32_t end);
    template <class Enter, class Visit>
    void walk(const Enter& enter, const Visit& visit) const;

    std::vector<Vec3> m_vertices;
    std::vector<Face> m_faces;
    std::vector<std::uint32_t> m_order;
    std::vector<Node> m_nodes;
};

using MeshPointer = std::shared_ptr<const TriangleMesh>;

struct MeshFinish;

/// A mesh that levels place.
struct MeshAsset {
    Id id;
    std::string name;
    MeshPointer geometry;
    std::shared_ptr<const MeshFinish> finish; ///< Null if it is only a shape.
    std::vector<Id> materials; ///< The render material of each of the finish's parts.
};

/// Reads the "vertices" and "triangles" of `object`, in a project or a bundle.
MeshPointer readTriangleMesh(const Json& object);
Json::Object writeTriangleMesh(const TriangleMesh& mesh);

} // namespace sandtable
