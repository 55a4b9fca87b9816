#include "import/meshes/GltfCopy.h"

#include "base/JsonText.h"
#include "base/Limits.h"
#include "import/meshes/GltfLooks.h"
#include "import/sources/Bytes.h"
#include "import/sources/SourcePaths.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

/// In bytes, by component type.
std::map<int, int> indexSizes() {
    return {{5121, 1}, {5123, 2}, {5125, 4}};
}

class GltfCopier {
public:
    GltfCopier(Draft& draft, const LooseReader& reader, const Json& json)
        : m_draft(draft), m_reader(reader), m_json(json) {}

    GltfCopy copy(std::string_view binary) {
        Json plain = Json::object({{"asset", Json::object({{"version", "2.0"}})}, {"scene", 0}});
        plain.addUnlessEmpty("buffers", readBuffers(binary));
        checkViews();
        for (const char* key :
             {"bufferViews", "accessors", "extensionsUsed", "extensionsRequired"}) {
            plain.addUnlessEmpty(key, list(key));
        }
        plain.addUnlessEmpty("meshes", Json::arrayOf(list("meshes"), [this](const Json& mesh) {
                                 return plainMesh(mesh);
                             }));
        Json::Array materials(list("materials").size());
        for (std::size_t number = 0; number < materials.size(); ++number) {
            materials[number] = Json::object({{"name", std::to_string(number)}});
        }
        plain.addUnlessEmpty("materials", std::move(materials));
        plain.add("nodes", plainNodes());
        plain.add("scenes", Json::Array{Json::object({{"nodes", topNodes()}})});
        m_copy.files[GltfCopy::mainFile] = toOneLine(plain);
        return std::move(m_copy);
    }

private:
    const Json::Array& list(std::string_view key) const { return LooseReader::list(m_json, key); }

    const Json& itemOf(std::string_view key, const Json& index) const {
        return gltfItem(m_json, key, index);
    }

    Json readBuffers(std::string_view binary) {
        return Json::arrayOf(list("buffers"), [&](const Json& buffer) {
            const std::string name = fmt::format("{}.bin", m_copy.files.size());
            std::string& bytes = m_copy.files[name] = bytesOf(buffer, binary);
            const auto length = static_cast<std::size_t>(buffer.at("byteLength").asInt(1));
            if (length > bytes.size()) {
                buffer.at("byteLength")
                    .fail(
                        fmt::format("is more than the {} bytes that the buffer has", bytes.size()));
            }
            bytes.resize(length);
            m_bufferBytes += length;
            if (m_bufferBytes > limits::fileBytes) {
                buffer.fail(fmt::format("takes the buffers past the limit of {} MiB",
                                        limits::fileBytes >> 20U),
                            "limit.file_size");
            }
            return Json::object({{"uri", name}, {"byteLength", length}});
        });
    }

    std::string bytesOf(const Json& buffer, std::string_view binary) const {
        const std::string uri = LooseReader::text(buffer, "uri");
        if (uri.empty()) {
            return std::string(binary);
        }
        if (uri.starts_with("data:")) {
            return bytesOfDataUri(buffer.at("uri"));
        }
        const std::optional<FilePath> file = findSourceFile(withoutEscapes(uri), m_reader.folder());
        if (!file) {
            m_reader.placeOf(buffer).refuse(
                "file.missing", fmt::format("The buffer's file \"{}\" is missing.", uri));
        }
        return valueOrRefuse(readFile(*file));
    }

    void checkViews() const {
        for (const Json& view : list("bufferViews")) {
            const std::int64_t end = std::int64_t{m_reader.whole(view, "byteOffset", 0, 0)} +
                                     view.at("byteLength").asInt(1);
            if (end > itemOf("buffers", view.at("buffer")).at("byteLength").asInt()) {
                view.fail("reaches past the end of its buffer");
            }
        }
    }

    /// Gives how many items it has.
    int checkAccessor(const Json& index, bool isPosition) const {
        const Json& accessor = itemOf("accessors", index);
        const int count = accessor.at("count").asInt(1);
        requireRoomForTriangles(count / 3.0, m_reader.placeOf(accessor));
        const std::map<int, int> sizes =
            isPosition ? std::map<int, int>{{floats, 12}} : indexSizes();
        const int* size = findIn(sizes, accessor.at("componentType").asInt());
        if (size == nullptr || accessor.at("type").asString() != (isPosition ? "VEC3" : "SCALAR")) {
            accessor.fail(isPosition ? "should hold positions as three floats"
                                     : "should hold indices as unsigned numbers");
        }
        checkReach(accessor, *size);
        return count;
    }

    void checkReach(const Json& accessor, int itemBytes) const {
        if (const Json* viewIndex = accessor.find("bufferView")) {
            const Json& view = itemOf("bufferViews", *viewIndex);
            const std::int64_t stride =
                std::max(m_reader.whole(view, "byteStride", 0, 0), itemBytes);
            if (m_reader.whole(accessor, "byteOffset", 0, 0) +
                    (stride * (accessor.at("count").asInt() - 1)) + itemBytes >
                view.at("byteLength").asInt()) {
                accessor.fail("reaches past the end of its buffer view");
            }
        }
    }

    /// Assimp 5.2 reads them as floats, whatever they are.
    bool areUsableUvs(const Json& accessor, int vertices, bool isPacked) const {
        if (accessor.at("componentType").asInt() != floats ||
            accessor.at("type").asString() != "VEC2" || accessor.at("count").asInt() != vertices ||
            (!isPacked && accessor.find("bufferView") == nullptr)) {
            m_draft.warn(
                m_reader.placeOf(accessor), "import.look",
                "Texture coordinates that are not two floats for each vertex are left out.");
            return false;
        }
        checkReach(accessor, 8);
        return true;
    }

    /// Assimp would drop their faces without a word.
    void checkIndices(const Json& accessor, int vertices) const {
        const Json* viewIndex = accessor.find("bufferView");
        if (viewIndex == nullptr) {
            return;
        }
        const Json& view = itemOf("bufferViews", *viewIndex);
        const std::string& bytes = m_copy.bufferOf(view);
        const auto size =
            static_cast<unsigned>(indexSizes().at(accessor.at("componentType").asInt()));
        std::uint64_t at =
            m_reader.whole(view, "byteOffset") + m_reader.whole(accessor, "byteOffset");
        for (int left = accessor.at("count").asInt(); left > 0; --left, at += size) {
            if (const std::uint64_t index = littleEndianAt(bytes, at, size);
                std::cmp_greater_equal(index, vertices)) {
                accessor.fail(
                    fmt::format("has the index {}, but its mesh has {} vertices", index, vertices));
            }
        }
    }

    Json plainPrimitive(const Json& primitive) {
        const Json& positions = primitive.at("attributes").at("POSITION");
        const int vertices = checkAccessor(positions, true);
        Json plain = Json::object({{"mode", m_reader.whole(primitive, "mode", 4, 0, 6)}});
        int corners = vertices;
        if (const Json* indices = primitive.find("indices")) {
            corners = std::max(corners, checkAccessor(*indices, false));
            checkIndices(itemOf("accessors", *indices), vertices);
            plain.add("indices", *indices);
        }
        requireRoomForTriangles((m_corners += corners) / 3, m_reader.placeOf(primitive));
        const Json* extensions = primitive.find("extensions");
        const Json* packed = extensions != nullptr ? extensions->find(dracoExtension) : nullptr;
        const std::string uvName = uvAttributeOf(m_json, primitive);
        const Json* uvs = primitive.at("attributes").find(uvName);
        const bool hasUvs =
            uvs != nullptr && areUsableUvs(itemOf("accessors", *uvs), vertices, packed != nullptr);
        const auto attributesOf = [&](const Json& owner) {
            Json attributes = Json::object({{"POSITION", owner.at("attributes").at("POSITION")}});
            attributes.addUnlessEmpty("TEXCOORD_0",
                                      hasUvs ? owner.at("attributes").at(uvName) : Json());
            return attributes;
        };
        plain.add("attributes", attributesOf(primitive));
        if (const Json* material = primitive.find("material")) {
            plain.add("material", *material);
        }
        if (packed != nullptr) {
            plain.add("extensions",
                      Json::object({{dracoExtension,
                                     Json::object({{"bufferView", packed->at("bufferView")},
                                                   {"attributes", attributesOf(*packed)}})}}));
        } else if (const Json& accessor = itemOf("accessors", positions);
                   accessor.find("bufferView") == nullptr && accessor.find("sparse") == nullptr) {
            accessor.fail("has no data");
        }
        return plain;
    }

    Json plainMesh(const Json& mesh) {
        return Json::object({{"primitives", Json::arrayOf(mesh.at("primitives").asArray(),
                                                          [this](const Json& primitive) {
                                                              return plainPrimitive(primitive);
                                                          })}});
    }

    Json plainNodes() {
        m_parents.assign(list("nodes").size(), -1);
        Json::Array nodes;
        for (const Json& node : list("nodes")) {
            Json plain = Json::object({{"name", std::to_string(nodes.size())}});
            for (const auto& [key, numbers] :
                 {std::pair{"matrix", 16U}, {"translation", 3U}, {"rotation", 4U}, {"scale", 3U}}) {
                if (const Json* value = node.find(key);
                    value != nullptr && value->asList(&Json::asNumber).size() != numbers) {
                    value->fail(fmt::format("should have {} numbers", numbers));
                }
                plain.addUnlessEmpty(key, LooseReader::list(node, key));
            }
            if (const Json* mesh = node.find("mesh")) {
                itemOf("meshes", *mesh);
                plain.add("mesh", *mesh);
            }
            for (const Json& child : LooseReader::list(node, "children")) {
                adopt(static_cast<int>(nodes.size()), child);
            }
            plain.addUnlessEmpty("children", LooseReader::list(node, "children"));
            nodes.push_back(std::move(plain));
        }
        checkDepths();
        return nodes;
    }

    void adopt(int parent, const Json& child) {
        itemOf("nodes", child);
        if (std::exchange(m_parents[child.asInt()], parent) != -1) {
            child.fail("names a node that already has a parent");
        }
    }

    void checkDepths() const {
        for (std::size_t node = 0; node < m_parents.size(); ++node) {
            std::size_t depth = 0;
            for (int above = m_parents[node]; above >= 0; above = m_parents[above]) {
                if (++depth >= limits::graphDepth) {
                    list("nodes")[node].fail(
                        fmt::format("is in a cycle, or nested deeper than the limit of {}",
                                    limits::graphDepth),
                        "limit.graph_depth");
                }
            }
        }
    }

    Json topNodes() {
        Json::Array tops;
        if (list("scenes").empty()) {
            for (std::size_t node = 0; node < m_parents.size(); ++node) {
                tops.insert(tops.end(), m_parents[node] == -1 ? 1 : 0, node);
            }
        } else {
            const Json* main = m_json.find("scene");
            for (const Json& node : LooseReader::list(
                     main != nullptr ? itemOf("scenes", *main) : list("scenes").front(), "nodes")) {
                adopt(-2, node);
                tops.push_back(node);
            }
        }
        if (tops.empty()) {
            m_reader.placeOf(m_json).refuse("import.empty", "The file's scene is empty.");
        }
        return tops;
    }

    static constexpr int floats = 5126;

    Draft& m_draft;
    const LooseReader& m_reader;
    const Json& m_json;
    GltfCopy m_copy;
    std::vector<int> m_parents; ///< -1 for none, and -2 for the scene.
    std::size_t m_bufferBytes = 0;
    double m_corners = 0;
};

} // namespace

const std::string& GltfCopy::bufferOf(const Json& view) const {
    return files.at(fmt::format("{}.bin", view.at("buffer").asInt()));
}

GltfCopy checkedCopyOf(Draft& draft, const LooseReader& reader, const Json& file,
                       std::string_view binary) {
    return GltfCopier(draft, reader, file).copy(binary);
}

} // namespace sandtable
