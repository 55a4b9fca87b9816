#include "widgets/scene3d/geometry/MeshGeometry.h"

#include "terrain/MeshFinish.h"

#include <numeric>
#include <span>
#include <unordered_map>

namespace sandtable {
namespace {

class Smoothing {
public:
    explicit Smoothing(const TriangleMesh& mesh)
        : m_starts(mesh.vertices().size() + 1), m_faces(mesh.faces().size() * 3),
          m_outwards(mesh.vertices().size(), Vec3(0.0)) {
        m_normals.reserve(mesh.faces().size());
        for (const TriangleMesh::Face& face : mesh.faces()) {
            const auto [a, b, c] = mesh.triangle(face);
            const Vec3 across = glm::cross(b - a, c - a);
            m_normals.push_back(across / std::max(glm::length(across), 1e-300));
            for (const std::uint32_t vertex : face) {
                ++m_starts[vertex];
            }
        }
        std::partial_sum(m_starts.begin(), m_starts.end(), m_starts.begin());
        for (std::uint32_t face = 0; face < mesh.faces().size(); ++face) {
            const Triangle triangle = mesh.triangle(mesh.faces()[face]);
            for (std::size_t corner = 0; corner < 3; ++corner) {
                const std::uint32_t vertex = mesh.faces()[face][corner];
                // By its angle there, so that it does not matter how a side was split.
                const Vec3 one = triangle[(corner + 1) % 3] - triangle[corner];
                const Vec3 other = triangle[(corner + 2) % 3] - triangle[corner];
                const double angle =
                    std::atan2(glm::length(glm::cross(one, other)), glm::dot(one, other));
                m_faces[--m_starts[vertex]] = {face, angle};
                m_outwards[vertex] += m_normals[face] * angle;
            }
        }
    }

    Vec3 normalAt(std::uint32_t vertex, std::size_t face) const {
        constexpr double sharpest = 0.77; // The cosine of 40 degrees.
        constexpr std::uint32_t mostFaces = 256;
        const std::uint32_t count = m_starts[vertex + 1] - m_starts[vertex];
        if (count > mostFaces) {
            return m_normals[face];
        }
        Vec3 sum(0.0);
        for (const auto& [other, angle] : std::span(m_faces).subspan(m_starts[vertex], count)) {
            if (glm::dot(m_normals[other], m_normals[face]) > sharpest) {
                sum += m_normals[other] * angle;
            }
        }
        return sum;
    }

    const Vec3& outwardAt(std::uint32_t vertex) const { return m_outwards[vertex]; }

private:
    std::vector<std::uint32_t> m_starts; ///< Where each vertex's part of `m_faces` begins.
    std::vector<std::pair<std::uint32_t, double>> m_faces;
    std::vector<Vec3> m_normals;
    std::vector<Vec3> m_outwards;
};

struct VertexHash {
    std::size_t operator()(const Vertex& vertex) const {
        return std::hash<std::string_view>()(
            {reinterpret_cast<const char*>(&vertex), sizeof vertex});
    }
};

GeometryPointer geometryOfFaces(const MeshAsset& mesh, const Smoothing& smoothing,
                                std::size_t first, std::size_t end) {
    Geometry geometry{.hasUvs = mesh.finish && !mesh.finish->uvs.empty()};
    std::unordered_map<Vertex, std::uint32_t, VertexHash> known;
    for (std::size_t face = first; face < end; ++face) {
        for (std::size_t corner = 0; corner < 3; ++corner) {
            const std::uint32_t index = mesh.geometry->faces()[face][corner];
            Vertex vertex{mesh.geometry->vertices()[index],
                          Vertex::packed(smoothing.normalAt(index, face)),
                          Vertex::packed(smoothing.outwardAt(index)),
                          geometry.hasUvs ? mesh.finish->uvs[face][corner] : Vec2(0.0)};
            if (mesh.finish && !mesh.finish->skins.empty()) {
                const MeshFinish::Skin& skin = mesh.finish->skins[index];
                vertex.joints = skin.joints;
                std::ranges::transform(skin.weights, vertex.weights.begin(), [](double weight) {
                    return static_cast<std::uint8_t>(std::lround(255 * std::min(weight, 1.0)));
                });
            }
            const auto [entry, isNew] = known.try_emplace(vertex);
            if (isNew) {
                entry->second = geometry.add(vertex);
            }
            geometry.indices.push_back(entry->second);
        }
    }
    return std::make_shared<const Geometry>(std::move(geometry));
}

} // namespace

std::vector<GeometryPointer> geometryOf(const MeshAsset& mesh) {
    const Smoothing smoothing(*mesh.geometry);
    if (!mesh.finish || mesh.finish->parts.empty()) {
        return {geometryOfFaces(mesh, smoothing, 0, mesh.geometry->faces().size())};
    }
    std::vector<GeometryPointer> parts;
    std::size_t first = 0;
    for (const MeshFinish::Part& part : mesh.finish->parts) {
        parts.push_back(geometryOfFaces(mesh, smoothing, first, first + part.triangles));
        first += part.triangles;
    }
    return parts;
}

} // namespace sandtable
