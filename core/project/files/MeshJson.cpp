#include "project/files/DocumentJson.h"

namespace sandtable {

MeshAsset MeshDocument::asAsset(const Id& id) const {
    MeshAsset asset{id, name, geometry, finish};
    for (std::size_t part = 0; finish && part < finish->parts.size(); ++part) {
        const Id* material = std::get_if<Id>(findIn(properties.values, finish->parts[part].name));
        asset.materials.push_back(material != nullptr ? *material : Id());
    }
    return asset;
}

MeshDocument readMeshDocument(const Json& json, const Id& id) {
    const MeshAsset asset = readMeshAsset(json, id, json.stringAt("name", id.text()));
    MeshDocument mesh{.name = asset.name,
                      .geometry = asset.geometry,
                      .finish = asset.finish,
                      .unknown = json.membersExcept({"format", "name", "vertices", "triangles",
                                                     "parts", "uvs", "joints", "weights"})};
    for (std::size_t part = 0; part < asset.materials.size(); ++part) {
        if (!asset.materials[part].empty()) {
            mesh.properties.values[asset.finish->parts[part].name] = asset.materials[part];
        }
    }
    return mesh;
}

void writeDocument(const MeshDocument& mesh, Json& file) {
    file.add("name", mesh.name);
    file.addAll(mesh.unknown);
    for (auto& [key, list] : writeMeshAsset(mesh.asAsset({}))) {
        if (!list.asArray().empty() || key == "vertices" || key == "triangles") {
            file.add(key, std::move(list));
        }
    }
}

} // namespace sandtable
