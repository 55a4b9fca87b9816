#include "base/JsonText.h"
#include "base/Limits.h"
#include "import/meshes/GltfLooks.h"
#include "import/motion/GltfMotion.h"
#include "import/sources/Bytes.h"
#include "import/sources/LooseReader.h"
#include "import/sources/SourcePaths.h"
#include "import/sources/Unpack.h"
#include "import/sources/Words.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

/// The JSON of a .glb, and its buffer.
std::pair<std::string_view, std::string_view> chunksOf(std::string_view bytes,
                                                       const SourcePlace& place) {
    constexpr std::size_t header = 12;
    constexpr std::size_t chunkHeader = 8;
    const auto take = [&](std::size_t at) {
        const std::uint64_t length = littleEndianAt(bytes, at, 4);
        if (at + chunkHeader + length > bytes.size()) {
            place.refuse("import.mesh", "The file is cut short.");
        }
        return bytes.substr(at + chunkHeader, length);
    };
    const std::string_view json = take(header);
    const std::size_t next = header + chunkHeader + json.size();
    return {json.substr(0, json.find('\0')), next < bytes.size() ? take(next) : std::string_view()};
}

std::optional<Value> extraValue(const Json& json) {
    if (json.is<bool>()) {
        return json.asBool();
    }
    if (json.isNumber()) {
        return json.is<double>()
                   ? json.asNumber()
                   : convertTo({FieldType::Int}, json.asNumber()).value_or(json.asNumber());
    }
    if (!json.is<Json::Array>()) {
        return json.is<std::nullptr_t>()
                   ? std::nullopt
                   : std::optional<Value>(json.is<std::string>() ? json.asString()
                                                                 : toOneLine(json));
    }
    if (json.asArray().size() == 3 && std::ranges::all_of(json.asArray(), &Json::isNumber)) {
        return json.asVector();
    }
    return ValueList{json.asList([](const Json& item) { return extraValue(item).value_or(""); })};
}

/// Our own export puts a marker's under "properties".
void addExtras(const Json& extras, const std::string& prefix, std::vector<Trait>& traits) {
    for (const auto& [name, json] : extras.asObject()) {
        if (json.is<Json::Object>()) {
            addExtras(json, prefix.empty() && name == "properties" ? "" : prefix + name + '.',
                      traits);
        } else if (std::optional<Value> value = extraValue(json)) {
            traits.push_back({prefix + name, std::move(*value)});
        }
    }
}

/// In bytes, by component type.
std::map<int, int> indexSizes() {
    return {{5121, 1}, {5123, 2}, {5125, 4}};
}

/// Assimp 5.2 drops extras, trusts the node tree and the accessors, and opens whatever a file
/// names. So it gets a checked copy of the geometry alone, in which each node is named by its
/// number.
class GltfReader {
public:
    GltfReader(Draft& draft, const LooseReader& reader, const Json& json)
        : m_draft(draft), m_reader(reader), m_json(json) {}

    Scene read(std::string_view binary) {
        if (const Json& version = m_json.at("asset").at("version");
            !LooseReader::text(m_json.at("asset"), "version").starts_with('2')) {
            version.fail("is not 2, the one version of glTF that can be read");
        }
        warnOfRest();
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
        m_files["mesh.gltf"] = toOneLine(plain);
        Scene scene = readWithAssimp(m_draft, "mesh.gltf", m_files);
        const auto bytesOfView = [this](const Json& index) {
            const Json& view = itemOf("bufferViews", index);
            return bufferOf(view).substr(m_reader.whole(view, "byteOffset"),
                                         view.at("byteLength").asInt());
        };
        readGltfMotion(m_draft, m_reader, m_json, bytesOfView, scene);
        describeNodes(scene);
        readGltfLooks(m_draft, m_reader, m_json, bytesOfView, scene);
        return scene;
    }

private:
    const Json::Array& list(std::string_view key) const { return LooseReader::list(m_json, key); }

    const Json& itemOf(std::string_view key, const Json& index) const {
        return gltfItem(m_json, key, index);
    }

    void warnOfRest() const {
        if (!list("cameras").empty()) {
            m_draft.warn(m_reader.placeOf(m_json), "import.look",
                         "The file's cameras are left out.");
        }
        if (list("scenes").size() > 1) {
            m_draft.warn(m_reader.placeOf(m_json), "import.look",
                         "The file has several scenes, and only its main one comes in.");
        }
        for (const Json& extension : list("extensionsUsed")) {
            if (const std::string& name = extension.asString();
                name != draco && !name.starts_with("KHR_materials") &&
                !name.starts_with("KHR_texture")) {
                m_draft.warn(m_reader.placeOf(extension), "import.look",
                             fmt::format("What the extension {} adds is left out.", name));
            }
        }
        for (const Json& extension : list("extensionsRequired")) {
            if (const std::string& name = extension.asString();
                name.ends_with("meshopt_compression") || name == "KHR_mesh_quantization") {
                m_reader.placeOf(extension).refuse(
                    "import.mesh",
                    fmt::format("The meshes are packed with {}, which cannot be read.", name),
                    "Export them without it.");
            }
        }
    }

    Json readBuffers(std::string_view binary) {
        return Json::arrayOf(list("buffers"), [&](const Json& buffer) {
            const std::string name = fmt::format("{}.bin", m_files.size());
            std::string& bytes = m_files[name] = bytesOf(buffer, binary);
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
            Unpacked bytes = fromBase64(std::string_view(uri).substr(uri.find(',') + 1));
            if (!bytes) {
                buffer.at("uri").fail("is not base64");
            }
            return std::move(*bytes);
        }
        const std::optional<FilePath> file = findSourceFile(withoutEscapes(uri), m_reader.folder());
        if (!file) {
            m_reader.placeOf(buffer).refuse(
                "file.missing", fmt::format("The buffer's file \"{}\" is missing.", uri));
        }
        return valueOrRefuse(readFile(*file));
    }

    const std::string& bufferOf(const Json& view) const {
        return m_files.at(fmt::format("{}.bin", view.at("buffer").asInt()));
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
        const std::string& bytes = bufferOf(view);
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
        const Json* packed = extensions != nullptr ? extensions->find(draco) : nullptr;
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
            plain.add(
                "extensions",
                Json::object({{draco, Json::object({{"bufferView", packed->at("bufferView")},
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

    void describeNodes(Scene& scene) const {
        std::set<int> bones;
        for (const Json& skin : list("skins")) {
            for (const Json& joint : LooseReader::list(skin, "joints")) {
                bones.insert(joint.asInt());
            }
        }
        for (SceneNode& node : scene.nodes) {
            const int number = numberIn<int>(std::exchange(node.name, {})).value_or(-1);
            if (number < 0) {
                continue;
            }
            const Json& json = list("nodes")[number];
            const Json* extensions = json.find("extensions");
            node.name = LooseReader::text(json, "name");
            node.place = m_reader.placeOf(json);
            node.isIgnored =
                bones.contains(number) || json.find("camera") != nullptr ||
                (extensions != nullptr && extensions->find("KHR_lights_punctual") != nullptr);
            if (const Json* extras = LooseReader::find(json, "extras")) {
                addExtras(extras->is<Json::Object>() ? *extras
                                                     : Json::object({{"extras", *extras}}),
                          "", node.extras);
            }
        }
    }

    static constexpr int floats = 5126;
    static constexpr const char* draco = "KHR_draco_mesh_compression";

    Draft& m_draft;
    LooseReader m_reader;
    const Json& m_json;
    std::map<std::string, std::string> m_files;
    std::vector<int> m_parents; ///< -1 for none, and -2 for the scene.
    std::size_t m_bufferBytes = 0;
    double m_corners = 0;
};

} // namespace

Scene readGltf(Draft& draft, std::string_view bytes) {
    const auto [text, binary] = bytes.starts_with("glTF") ? chunksOf(bytes, draft.place())
                                                          : std::pair(bytes, std::string_view());
    const SourceText source(text, draft.file());
    Scene scene;
    source.readJson([&](const Json& json) {
        scene = GltfReader(draft, LooseReader(source), json).read(binary);
    });
    return scene;
}

} // namespace sandtable
