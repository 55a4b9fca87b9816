#include "terrain/TriangleMesh.h"

#include "base/Limits.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

namespace sandtable {
namespace {

/// By Möller and Trumbore's test; 1 for a miss.
double fractionToHit(const Triangle& triangle, const Vec3& from, const Vec3& travel) {
    constexpr double slack = 1e-9; // So that a ray cannot slip between two triangles.
    const Vec3 first = triangle[1] - triangle[0];
    const Vec3 second = triangle[2] - triangle[0];
    const Vec3 across = glm::cross(travel, second);
    const double determinant = glm::dot(first, across);
    if (std::abs(determinant) < 1e-14) {
        return 1.0;
    }
    const Vec3 offset = from - triangle[0];
    const Vec3 lifted = glm::cross(offset, first);
    const double u = glm::dot(offset, across) / determinant;
    const double v = glm::dot(travel, lifted) / determinant;
    const double fraction = glm::dot(second, lifted) / determinant;
    const bool hits = u >= -slack && v >= -slack && u + v <= 1 + slack && fraction > slack;
    return hits && fraction < 1 - slack ? fraction : 1.0;
}

} // namespace

TriangleMesh::TriangleMesh(std::vector<Vec3> vertices, std::vector<Face> faces)
    : m_vertices(std::move(vertices)), m_faces(std::move(faces)), m_order(m_faces.size()) {
    std::iota(m_order.begin(), m_order.end(), 0);
    addNodes(0, static_cast<std::uint32_t>(m_faces.size()));
}

void TriangleMesh::addNodes(std::uint32_t begin, std::uint32_t end) {
    constexpr std::uint32_t leafFaces = 8;
    const std::size_t index = m_nodes.size();
    Box bounds;
    for (std::uint32_t place = begin; place < end; ++place) {
        for (const std::uint32_t vertex : m_faces[m_order[place]]) {
            bounds.include(m_vertices[vertex]);
        }
    }
    m_nodes.push_back({bounds, begin, end - begin <= leafFaces ? end : begin});
    if (end - begin > leafFaces) {
        const Vec3 extent = bounds.max - bounds.min;
        const int level = extent.x >= extent.z ? 0 : 2;
        const int axis = extent.y > extent[level] ? 1 : level;
        const std::uint32_t middle = std::midpoint(begin, end);
        std::ranges::nth_element(m_order.begin() + begin, m_order.begin() + middle,
                                 m_order.begin() + end, {}, [&](std::uint32_t face) {
                                     const auto [a, b, c] = m_faces[face];
                                     return std::pair(m_vertices[a][axis] + m_vertices[b][axis] +
                                                          m_vertices[c][axis],
                                                      face);
                                 });
        addNodes(begin, middle);
        addNodes(middle, end);
    }
    m_nodes[index].after = static_cast<std::uint32_t>(m_nodes.size());
}

template <class Enter, class Visit>
void TriangleMesh::walk(const Enter& enter, const Visit& visit) const {
    for (std::size_t index = 0; index < m_nodes.size() && !m_faces.empty();) {
        const Node& node = m_nodes[index];
        if (!enter(node.bounds)) {
            index = node.after;
            continue;
        }
        for (std::uint32_t place = node.begin; place < node.end; ++place) {
            visit(triangle(m_faces[m_order[place]]));
        }
        ++index;
    }
}

void TriangleMesh::forEachNear(const Box& box,
                               const std::function<void(const Triangle&)>& visit) const {
    walk([&](const Box& bounds) { return bounds.touches(box); }, visit);
}

double TriangleMesh::clearFraction(const Vec3& from, const Vec3& to) const {
    double clear = 1.0;
    walk(
        [&](const Box& bounds) {
            return bounds.grown(1e-6).isCrossedBy(from, glm::mix(from, to, clear));
        },
        [&](const Triangle& face) {
            clear = std::min(clear, fractionToHit(face, from, to - from));
        });
    return clear;
}

void TriangleMesh::forEachBox(const std::function<bool(const Box&, int)>& visit) const {
    std::vector<std::size_t> ends; // Of the boxes that the present one is in.
    for (std::size_t index = 0; index < m_nodes.size() && !m_faces.empty();) {
        std::erase_if(ends, [index](std::size_t end) { return end <= index; });
        const Node& node = m_nodes[index];
        index = visit(node.bounds, static_cast<int>(ends.size())) ? index + 1 : node.after;
        ends.push_back(node.after);
    }
}

MeshPointer readTriangleMesh(const Json& object) {
    if (object.at("triangles").asArray().size() > limits::meshTriangles) {
        object.at("triangles")
            .fail(fmt::format("has more than the limit of {}", limits::meshTriangles),
                  "limit.triangles");
    }
    std::vector<Vec3> vertices = object.at("vertices").asList(&Json::asPosition);
    const int last = static_cast<int>(vertices.size()) - 1;
    std::vector<TriangleMesh::Face> faces = object.at("triangles").asList([&](const Json& json) {
        if (json.asArray().size() != 3) {
            json.fail("should be three indices into \"vertices\"");
        }
        TriangleMesh::Face face{};
        std::ranges::transform(json.asArray(), face.begin(),
                               [&](const Json& index) { return index.asInt(0, last); });
        return face;
    });
    return std::make_shared<TriangleMesh>(std::move(vertices), std::move(faces));
}

Json::Object writeTriangleMesh(const TriangleMesh& mesh) {
    return {{"vertices", Json::arrayOf(mesh.vertices(), std::identity())},
            {"triangles", Json::arrayOf(mesh.faces(), [](const TriangleMesh::Face& face) {
                 return Json::arrayOf(face, std::identity());
             })}};
}

} // namespace sandtable
