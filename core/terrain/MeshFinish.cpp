#include "terrain/MeshFinish.h"

#include "base/Limits.h"

#include <fmt/format.h>

#include <set>

namespace sandtable {
namespace {

void readMeshParts(const Json& list, MeshAsset& mesh, MeshFinish& finish) {
    std::set<std::string> names;
    std::size_t count = 0;
    for (const Json& part : list.asArray()) {
        const std::string& name = part.at("name").asString();
        if (name.empty() || !names.insert(name).second) {
            part.at("name").fail("is empty, or is the name of an earlier part");
        }
        finish.parts.push_back({name, static_cast<std::uint32_t>(part.at("triangles").asInt(0)),
                                part.membersExcept({"name", "triangles", "material"})});
        count += finish.parts.back().triangles;
        const Json* material = part.find("material");
        mesh.materials.push_back(material != nullptr ? material->asId() : Id());
    }
    if (!names.empty() && count != mesh.geometry->faces().size()) {
        list.fail(fmt::format("have {} triangles between them, but the mesh has {}", count,
                              mesh.geometry->faces().size()));
    }
}

std::array<Vec2, 3> readCornerUvs(const Json& json) {
    const std::vector<double> numbers = json.asList(&Json::asNumber);
    if (numbers.size() != 6) {
        json.fail("should be six numbers: u and v for each corner");
    }
    return {Vec2(numbers[0], numbers[1]), Vec2(numbers[2], numbers[3]),
            Vec2(numbers[4], numbers[5])};
}

MeshFinish::Skin readSkin(const Json& json, std::size_t joints) {
    const Json::Array& numbers = json.asArray();
    MeshFinish::Skin skin;
    double sum = 0.0;
    for (std::size_t pair = 0; pair < std::min(numbers.size() / 2, skin.joints.size()); ++pair) {
        skin.joints[pair] =
            static_cast<std::uint16_t>(numbers[2 * pair].asInt(0, static_cast<int>(joints) - 1));
        skin.weights[pair] = numbers[(2 * pair) + 1].asNumber();
        sum += skin.weights[pair] > 0 ? skin.weights[pair] : 2.0;
    }
    if (numbers.size() % 2 != 0 || numbers.size() > 8 || std::abs(sum - 1) > 0.01) {
        json.fail("should be up to four pairs of a joint and a weight above 0, whose weights add "
                  "up to 1");
    }
    return skin;
}

void readSkins(const Json& object, std::size_t vertices, MeshFinish& finish) {
    const Json* weights = object.find("weights");
    if (weights == nullptr || weights->asArray().empty()) {
        return;
    }
    finish.joints = object.at("joints").asList([](const Json& name) { return name.asString(); });
    if (finish.joints.size() > limits::joints) {
        object.at("joints").fail(fmt::format("are more than the limit of {}", limits::joints),
                                 "limit.joints");
    }
    if (weights->asArray().size() != vertices) {
        weights->fail(fmt::format("should have an entry for each of the {} vertices", vertices));
    }
    finish.skins =
        weights->asList([&](const Json& skin) { return readSkin(skin, finish.joints.size()); });
}

Json writeSkin(const MeshFinish::Skin& skin) {
    Json::Array numbers;
    for (std::size_t pair = 0; pair < skin.joints.size() && skin.weights[pair] > 0; ++pair) {
        numbers.insert(numbers.end(), {skin.joints[pair], skin.weights[pair]});
    }
    return numbers;
}

} // namespace

MeshAsset readMeshAsset(const Json& object, Id id, std::string name) {
    MeshAsset mesh{std::move(id), std::move(name), readTriangleMesh(object)};
    MeshFinish finish;
    if (const Json* parts = object.find("parts")) {
        readMeshParts(*parts, mesh, finish);
    }
    if (const Json* uvs = object.find("uvs"); uvs != nullptr && !uvs->asArray().empty()) {
        if (uvs->asArray().size() != mesh.geometry->faces().size()) {
            uvs->fail(fmt::format("should have an entry for each of the {} triangles",
                                  mesh.geometry->faces().size()));
        }
        finish.uvs = uvs->asList(readCornerUvs);
    }
    readSkins(object, mesh.geometry->vertices().size(), finish);
    if (finish != MeshFinish()) {
        mesh.finish = std::make_shared<const MeshFinish>(std::move(finish));
    }
    return mesh;
}

Json::Object writeMeshAsset(const MeshAsset& mesh) {
    const MeshFinish none;
    const MeshFinish& finish = mesh.finish ? *mesh.finish : none;
    auto material = mesh.materials.begin();
    Json::Object members = writeTriangleMesh(*mesh.geometry);
    members.emplace_back("parts", Json::arrayOf(finish.parts, [&](const MeshFinish::Part& part) {
                             Json json = Json::object({{"name", part.name},
                                                       {"triangles", part.triangles},
                                                       {"material", *material++}});
                             json.addAll(part.unknown);
                             return json;
                         }));
    members.emplace_back("uvs", Json::arrayOf(finish.uvs, [](const std::array<Vec2, 3>& uv) {
                             return Json::Array{uv[0].x, uv[0].y, uv[1].x,
                                                uv[1].y, uv[2].x, uv[2].y};
                         }));
    members.emplace_back("joints", Json::arrayOf(finish.joints, std::identity()).onOneLine());
    members.emplace_back("weights", Json::arrayOf(finish.skins, writeSkin));
    return members;
}

} // namespace sandtable
