#include "project/export/Gltf.h"

#include "base/JsonText.h"
#include "base/Transform.h"
#include "bundle/MakeUp.h"
#include "terrain/Solids.h"

namespace sandtable {
namespace {

void addBoxFaces(const Box& box, std::vector<Triangle>& triangles) {
    for (int axis = 0; axis < 3; ++axis) {
        for (const bool isHigh : {false, true}) {
            const auto corner = [&](bool along, bool across) {
                Vec3 point = isHigh ? box.max : box.min;
                // The two trade places on the far side, so that both faces wind outwards.
                const int first = (axis + (isHigh ? 1 : 2)) % 3;
                const int second = 3 - axis - first;
                point[first] = (along ? box.max : box.min)[first];
                point[second] = (across ? box.max : box.min)[second];
                return point;
            };
            triangles.push_back({corner(false, false), corner(true, false), corner(true, true)});
            triangles.push_back({corner(false, false), corner(true, true), corner(false, true)});
        }
    }
}

/// glTF's colours are linear.
Json linearColour(std::uint32_t colour) {
    Json::Array parts;
    for (const unsigned shift : {16U, 8U, 0U}) {
        const double shown = ((colour >> shift) & 0xffU) / 255.0;
        parts.emplace_back(roundTo(
            shown <= 0.04045 ? shown / 12.92 : std::pow((shown + 0.055) / 1.055, 2.4), 1e4));
    }
    parts.emplace_back(1);
    return parts;
}

class GltfScene {
public:
    void addNode(const std::string& name, const Placement& place, Json::Object extras) {
        const Quat turn = turnTowards(place.forward);
        m_nodes.push_back(Json::object(
            {{"name", name},
             {"translation", place.position},
             {"rotation", Json::Array{0, roundTo(turn.y, 1e9), 0, roundTo(turn.w, 1e9)}},
             {"extras", std::move(extras)}}));
    }

    /// To the latest node. With no normals given, a reader makes flat ones.
    void giveMesh(const std::string& name, std::uint32_t colour,
                  const std::vector<Triangle>& triangles) {
        const std::size_t number = m_meshes.size();
        const std::size_t offset = m_buffer.size();
        Box bounds;
        for (const Triangle& triangle : triangles) {
            for (const glm::vec3 point : triangle) {
                m_buffer.append(reinterpret_cast<const char*>(&point), sizeof(point));
                bounds.include(Vec3(point));
            }
        }
        constexpr int arrayBuffer = 34'962;
        constexpr int floats = 5126;
        m_views.push_back(Json::object({{"buffer", 0},
                                        {"byteOffset", offset},
                                        {"byteLength", m_buffer.size() - offset},
                                        {"target", arrayBuffer}}));
        m_accessors.push_back(Json::object({{"bufferView", number},
                                            {"componentType", floats},
                                            {"count", 3 * triangles.size()},
                                            {"type", "VEC3"},
                                            {"min", bounds.min},
                                            {"max", bounds.max}}));
        m_materials.push_back(Json::object(
            {{"name", name},
             {"pbrMetallicRoughness",
              Json::object({{"baseColorFactor", linearColour(colour)}, {"metallicFactor", 0}})}}));
        const Json primitive = Json::object(
            {{"attributes", Json::object({{"POSITION", number}})}, {"material", number}});
        m_meshes.push_back(
            Json::object({{"name", name}, {"primitives", Json::Array(1, primitive)}}));
        m_nodes.back().add("mesh", number);
    }

    std::string pack(const std::string& name) && {
        Json scene = Json::object({{"name", name}});
        scene.addUnlessEmpty("nodes", Json::arrayOf(m_nodes, [this](const Json& node) {
                                 return &node - m_nodes.data();
                             }));
        Json json =
            Json::object({{"asset", Json::object({{"version", "2.0"}, {"generator", "Sandtable"}})},
                          {"scene", 0},
                          {"scenes", Json::Array(1, scene)}});
        json.addUnlessEmpty("nodes", std::move(m_nodes));
        json.addUnlessEmpty("meshes", std::move(m_meshes));
        json.addUnlessEmpty("materials", std::move(m_materials));
        json.addUnlessEmpty("accessors", std::move(m_accessors));
        json.addUnlessEmpty("bufferViews", std::move(m_views));
        json.addUnlessEmpty(
            "buffers",
            Json::Array(m_buffer.empty() ? 0 : 1, Json::object({{"byteLength", m_buffer.size()}})));
        std::string text = toOneLine(json);
        text.resize((text.size() + 3) / 4 * 4, ' ');
        std::string chunks = word(text.size()) + "JSON" + text;
        if (!m_buffer.empty()) {
            chunks += word(m_buffer.size()) + "BIN" + '\0' + m_buffer;
        }
        constexpr std::size_t headerSize = 12;
        return "glTF" + word(2) + word(headerSize + chunks.size()) + chunks;
    }

private:
    static std::string word(std::size_t number) {
        std::string bytes;
        for (const unsigned shift : {0U, 8U, 16U, 24U}) {
            bytes += static_cast<char>(number >> shift);
        }
        return bytes;
    }

    Json::Array m_nodes;
    Json::Array m_meshes;
    Json::Array m_materials;
    Json::Array m_accessors;
    Json::Array m_views;
    std::string m_buffer;
};

} // namespace

std::string writeGltf(const LevelDefinition& level, const Bundle& bundle) {
    const Solids solids = solidsOf(level.paved.value_or(level.terrain));
    std::map<Id, std::vector<Triangle>> byMaterial;
    for (std::size_t box = 0; box < solids.boxes.size(); ++box) {
        addBoxFaces(solids.boxes[box], byMaterial[solids.boxMaterials.at(box)]);
    }
    for (std::size_t triangle = 0; triangle < solids.triangles.size(); ++triangle) {
        byMaterial[solids.triangleMaterials.at(triangle)].push_back(solids.triangles[triangle]);
    }
    GltfScene scene;
    constexpr std::uint32_t grey = 0x9aa3af;
    for (const auto& [id, triangles] : byMaterial) {
        const Record* material = findById(bundle.materials, id);
        const std::string name = material != nullptr ? material->name : "Meshes";
        scene.addNode(name, {}, {{"kind", "solids"}, {"material", id}});
        scene.giveMesh(name, material != nullptr ? Material::from(material->fields).colour : grey,
                       triangles);
    }
    for (const Record& door : level.doors) {
        const Block block = blockOf(door.fields);
        std::vector<Triangle> triangles;
        addBoxFaces(block.ownBox(), triangles);
        scene.addNode(door.name, block.place,
                      {{"kind", door.fields.get<std::string>("kind")}, {"id", door.id}});
        if (!isBridge(door.fields)) {
            scene.giveMesh(door.name, grey, triangles);
        }
    }
    for (const ActorDefinition& actor : level.actors) {
        scene.addNode(actor.name, {actor.position, directionOf(actor.facing)},
                      {{"kind", "actor"}, {"id", actor.id}, {"archetype", actor.archetype}});
    }
    for (const Record& marker : level.markers) {
        scene.addNode(marker.name, placementOf(marker.fields),
                      {{"kind", "marker"},
                       {"id", marker.id},
                       {"type", marker.fields.get<Id>("type")},
                       {"properties", writeNamedValues(level.markerProperties.at(marker.id))}});
    }
    return std::move(scene).pack(level.name);
}

} // namespace sandtable
