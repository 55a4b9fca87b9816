#include "base/JsonText.h"
#include "import/meshes/GltfCopy.h"
#include "import/meshes/GltfLooks.h"
#include "import/motion/GltfMotion.h"
#include "import/sources/Bytes.h"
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

/// Also refuses an extension without which the meshes cannot be read.
void warnOfGltfFeatures(Draft& draft, const LooseReader& reader, const Json& file) {
    if (!LooseReader::list(file, "cameras").empty()) {
        draft.warn(reader.placeOf(file), "import.look", "The file's cameras are left out.");
    }
    if (LooseReader::list(file, "scenes").size() > 1) {
        draft.warn(reader.placeOf(file), "import.look",
                   "The file has several scenes, and only its main one comes in.");
    }
    for (const Json& extension : LooseReader::list(file, "extensionsUsed")) {
        if (const std::string& name = extension.asString(); name != dracoExtension &&
                                                            !name.starts_with("KHR_materials") &&
                                                            !name.starts_with("KHR_texture")) {
            draft.warn(reader.placeOf(extension), "import.look",
                       fmt::format("What the extension {} adds is left out.", name));
        }
    }
    for (const Json& extension : LooseReader::list(file, "extensionsRequired")) {
        if (const std::string& name = extension.asString();
            name.ends_with("meshopt_compression") || name == "KHR_mesh_quantization") {
            reader.placeOf(extension).refuse(
                "import.mesh",
                fmt::format("The meshes are packed with {}, which cannot be read.", name),
                "Export them without it.");
        }
    }
}

/// Gives the copy's numbered nodes their own names, places and extras.
void describeGltfNodes(const LooseReader& reader, const Json& file, Scene& scene) {
    std::set<int> bones;
    for (const Json& skin : LooseReader::list(file, "skins")) {
        for (const Json& joint : LooseReader::list(skin, "joints")) {
            bones.insert(joint.asInt());
        }
    }
    for (SceneNode& node : scene.nodes) {
        const int number = numberIn<int>(std::exchange(node.name, {})).value_or(-1);
        if (number < 0) {
            continue;
        }
        const Json& json = LooseReader::list(file, "nodes")[number];
        const Json* extensions = json.find("extensions");
        node.name = LooseReader::text(json, "name");
        node.place = reader.placeOf(json);
        node.isIgnored =
            bones.contains(number) || json.find("camera") != nullptr ||
            (extensions != nullptr && extensions->find("KHR_lights_punctual") != nullptr);
        if (const Json* extras = LooseReader::find(json, "extras")) {
            addExtras(extras->is<Json::Object>() ? *extras : Json::object({{"extras", *extras}}),
                      "", node.extras);
        }
    }
}

Scene readGltfJson(Draft& draft, const LooseReader& reader, const Json& file,
                   std::string_view binary) {
    if (const Json& version = file.at("asset").at("version");
        !LooseReader::text(file.at("asset"), "version").starts_with('2')) {
        version.fail("is not 2, the one version of glTF that can be read");
    }
    warnOfGltfFeatures(draft, reader, file);
    const GltfCopy copy = checkedCopyOf(draft, reader, file, binary);
    Scene scene = readWithAssimp(draft, GltfCopy::mainFile, copy.files);
    const GltfViews bytesOfView = [&](const Json& index) {
        const Json& view = gltfItem(file, "bufferViews", index);
        return copy.bufferOf(view).substr(reader.whole(view, "byteOffset"),
                                          view.at("byteLength").asInt());
    };
    readGltfMotion(draft, reader, file, bytesOfView, scene);
    describeGltfNodes(reader, file, scene);
    readGltfLooks(draft, reader, file, bytesOfView, scene);
    return scene;
}

} // namespace

Scene readGltf(Draft& draft, std::string_view bytes) {
    const auto [text, binary] = bytes.starts_with("glTF") ? chunksOf(bytes, draft.place())
                                                          : std::pair(bytes, std::string_view());
    const SourceText source(text, draft.file());
    Scene scene;
    source.readJson(
        [&](const Json& json) { scene = readGltfJson(draft, LooseReader(source), json, binary); });
    return scene;
}

} // namespace sandtable
