#include "project/files/DocumentJson.h"

namespace sandtable {

MeshDocument readMeshDocument(const Json& json, const Id& id) {
    return {json.stringAt("name", id.text()), readTriangleMesh(json),
            json.membersExcept({"format", "name", "vertices", "triangles"})};
}

void writeDocument(const MeshDocument& mesh, Json& file) {
    file.add("name", mesh.name);
    file.addAll(mesh.unknown);
    file.addAll(writeTriangleMesh(*mesh.geometry));
}

} // namespace sandtable
