#include "import/meshes/GltfLooks.h"

#include "import/sources/ColourText.h"

#include <fmt/format.h>
#include <glm/gtc/color_space.hpp>

namespace sandtable {
namespace {

/// Null if any step of the way is absent.
const Json* gltfMember(const Json& object, std::initializer_list<std::string_view> path) {
    const Json* found = &object;
    for (const std::string_view key : path) {
        found = found != nullptr ? LooseReader::find(*found, key) : nullptr;
    }
    return found;
}

const Json* colourMapOf(const Json& material) {
    return gltfMember(material, {"pbrMetallicRoughness", "baseColorTexture"});
}

Values gltfValuesOf(const LooseReader& reader, const Json& material) {
    const Json none = Json::object();
    const Json* given = LooseReader::find(material, "pbrMetallicRoughness");
    const Json& physical = given != nullptr ? *given : none;
    std::vector<double> colour(4, 1.0);
    if (const Json* factor = LooseReader::find(physical, "baseColorFactor")) {
        colour = factor->asList(&Json::asNumber);
        if (colour.size() != 4) {
            factor->fail("should have 4 numbers");
        }
    }
    const std::string alpha = LooseReader::text(material, "alphaMode", "OPAQUE");
    Values values{
        {"colour", colourTextOf(glm::convertLinearToSRGB(Vec3(colour[0], colour[1], colour[2])))},
        {"opacity", alpha == "BLEND" ? roundTo(colour[3], 1000) : 1.0},
        {"cut_out", alpha != "OPAQUE"},
        {"two_sided", reader.flag(material, "doubleSided")}};
    // With a map, the factors are mostly 1, and alone they would make it all rough metal.
    if (LooseReader::find(physical, "metallicRoughnessTexture") == nullptr) {
        values["metallic"] = roundTo(reader.number(physical, "metallicFactor", 1), 1000);
        values["roughness"] = roundTo(reader.number(physical, "roughnessFactor", 1), 1000);
    }
    if (gltfMember(material, {"extensions", "KHR_materials_unlit"}) != nullptr) {
        values["shading"] = "unlit";
    }
    return values;
}

/// Gives its path, or the name under which its bytes are put among the scene's pictures.
std::string readGltfImage(const Json& file, const Json& index, const GltfViews& bytesOfView,
                          Scene& scene) {
    const Json& image = gltfItem(file, "images", index);
    std::string name = fmt::format("*{}", index.asInt());
    if (scene.pictures.contains(name)) {
        return name;
    }
    const std::string uri = LooseReader::text(image, "uri");
    if (uri.empty()) {
        scene.pictures[name] = bytesOfView(image.at("bufferView"));
    } else if (uri.starts_with("data:")) {
        scene.pictures[name] = bytesOfDataUri(image.at("uri"));
    } else {
        return withoutEscapes(uri);
    }
    return name;
}

void warnOfGltfRest(Draft& draft, const Json& material, const SourcePlace& place) {
    if (gltfMember(material, {"pbrMetallicRoughness", "metallicRoughnessTexture"}) != nullptr ||
        std::ranges::any_of(std::array{"normalTexture", "occlusionTexture", "emissiveTexture"},
                            [&](const char* key) { return material.find(key) != nullptr; })) {
        warnOfOtherMaps(draft, place);
    }
    if (const Json* map = colourMapOf(material);
        map != nullptr && gltfMember(*map, {"extensions", "KHR_texture_transform"}) != nullptr) {
        draft.warn(place, "import.look", "The shift, turn and scale of a texture are left out.");
    }
}

} // namespace

std::string uvAttributeOf(const Json& file, const Json& primitive) {
    const Json* material = primitive.find("material");
    const Json* map =
        material != nullptr ? colourMapOf(gltfItem(file, "materials", *material)) : nullptr;
    const Json* set = map != nullptr ? map->find("texCoord") : nullptr;
    return fmt::format("TEXCOORD_{}", set != nullptr ? set->asInt(0) : 0);
}

void readGltfLooks(Draft& draft, const LooseReader& reader, const Json& file,
                   const GltfViews& bytesOfView, Scene& scene) {
    std::vector<SceneLook> looks;
    for (const Json& material : LooseReader::list(file, "materials")) {
        const std::string name = LooseReader::text(material, "name");
        SceneLook look{.name = name.empty() ? fmt::format("material {}", looks.size() + 1) : name,
                       .values = gltfValuesOf(reader, material),
                       .folder = reader.folder(),
                       .place = reader.placeOf(material)};
        warnOfGltfRest(draft, material, look.place);
        const Json* map = colourMapOf(material);
        const Json* source =
            map != nullptr ? gltfItem(file, "textures", map->at("index")).find("source") : nullptr;
        if (source != nullptr) {
            look.texture = readGltfImage(file, *source, bytesOfView, scene);
        } else if (map != nullptr) {
            draft.warn(look.place, "import.look",
                       "A texture that is not a PNG or a JPEG is left out.");
        }
        looks.push_back(std::move(look));
    }
    replaceLooks(scene, looks);
}

} // namespace sandtable
