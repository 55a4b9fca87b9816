#include "base/Limits.h"
#include "base/Text.h"
#include "import/meshes/Scene.h"
#include "import/sources/SourceText.h"

#include <assimp/IOSystem.hpp>
#include <assimp/Importer.hpp>
#include <assimp/MemoryIOWrapper.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <fmt/format.h>

#include <span>

namespace sandtable {
namespace {

class FilesInMemory final : public Assimp::IOSystem {
public:
    explicit FilesInMemory(const std::map<std::string, std::string>& files) : m_files(files) {}

    bool Exists(const char* name) const override { return find(name) != nullptr; }
    char getOsSeparator() const override { return '/'; }
    Assimp::IOStream* Open(const char* name, const char* /*mode*/) override {
        const std::string* bytes = find(name);
        return bytes == nullptr
                   ? nullptr
                   : std::make_unique<Assimp::MemoryIOStream>(
                         reinterpret_cast<const std::uint8_t*>(bytes->data()), bytes->size())
                         .release();
    }
    void Close(Assimp::IOStream* stream) override {
        const std::unique_ptr<Assimp::IOStream> closing(stream);
    }

private:
    const std::string* find(std::string_view name) const {
        return findIn(m_files, std::string(name.substr(name.rfind('/') + 1)));
    }

    const std::map<std::string, std::string>& m_files;
};

SceneMesh meshFrom(Draft& draft, const aiMesh& source) {
    SceneMesh mesh;
    for (const aiFace& face : std::span(source.mFaces, source.mNumFaces)) {
        const auto corner = [&](unsigned number) {
            const aiVector3D& vertex = source.mVertices[face.mIndices[number]];
            return Vec3(vertex.x, vertex.y, vertex.z);
        };
        if (face.mNumIndices == 3) {
            mesh.triangles.push_back({corner(0), corner(1), corner(2)});
        } else if (face.mNumIndices == 2) {
            mesh.lines.push_back({corner(0), corner(1)});
        } else {
            draft.warn(draft.place(), "import.look", "Loose points are left out.");
        }
    }
    return mesh;
}

glm::dmat4 matrixFrom(const aiMatrix4x4& source) {
    glm::dmat4 matrix;
    for (int row = 0; row < 4; ++row) {
        for (int column = 0; column < 4; ++column) {
            matrix[column][row] = source[row][column];
        }
    }
    return matrix;
}

/// Breadth first. Later versions of Assimp turn an FBX's root to their own axes, which is left out,
/// so that the options mean the same with all.
void addNodes(const aiNode& root, const std::set<std::string>& ignored, const SourcePlace& place,
              Scene& scene) {
    std::vector sources{&root};
    const bool isFbxRoot = std::string_view(root.mName.C_Str()) == "RootNode";
    scene.nodes.push_back(
        {.toWorld = isFbxRoot ? glm::dmat4(1.0) : matrixFrom(root.mTransformation)});
    for (std::size_t index = 0; index < sources.size(); ++index) {
        const aiNode& source = *sources[index];
        for (const aiNode* child : std::span(source.mChildren, source.mNumChildren)) {
            scene.nodes[index].children.push_back(sources.size());
            scene.nodes.push_back(
                {.toWorld = scene.nodes[index].toWorld * matrixFrom(child->mTransformation)});
            sources.push_back(child);
        }
        SceneNode& node = scene.nodes[index];
        node.name = index == 0 && isFbxRoot ? "" : toValidUtf8(source.mName.C_Str());
        node.meshes.assign(source.mMeshes, source.mMeshes + source.mNumMeshes);
        node.isIgnored = ignored.contains(node.name);
        node.place = place;
    }
}

/// An FBX says how many centimetres its unit is, as a float or a double by Assimp's version.
void readUnits(const aiMetadata& facts, Scene& scene) {
    constexpr double centimetre = 0.01;
    float single = 0;
    double centimetres = 0;
    if (facts.Get("UnitScaleFactor", single) || facts.Get("UnitScaleFactor", centimetres)) {
        scene.metresPerUnit = roundTo(std::max<double>(single, centimetres) * centimetre, 1e7);
    }
    std::int32_t upAxis = 1;
    scene.isZUp = facts.Get("UpAxis", upAxis) && upAxis == 2;
}

} // namespace

void requireRoomForTriangles(double count, const SourcePlace& place) {
    if (count > limits::meshTriangles) {
        place.refuse("limit.mesh_triangles",
                     fmt::format("The mesh has more triangles than the limit of {}.",
                                 limits::meshTriangles));
    }
}

Scene readWithAssimp(Draft& draft, const std::string& main,
                     const std::map<std::string, std::string>& files) {
    Assimp::Importer importer;
    importer.SetIOHandler(std::make_unique<FilesInMemory>(files).release());
    importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, false);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    const aiScene* source =
        importer.ReadFile(main, aiProcess_ValidateDataStructure | aiProcess_Triangulate);
    if (source == nullptr || source->mRootNode == nullptr) {
        draft.place().refuse("import.mesh",
                             fmt::format("The file cannot be read: {}.",
                                         toValidUtf8(trimmed(importer.GetErrorString()))));
    }
    draft.stopIfCancelled();
    Scene scene;
    std::set<std::string> ignored;
    for (const aiMesh* mesh : std::span(source->mMeshes, source->mNumMeshes)) {
        scene.meshes.push_back(meshFrom(draft, *mesh));
        for (const aiBone* bone : std::span(mesh->mBones, mesh->mNumBones)) {
            ignored.insert(bone->mName.C_Str());
        }
    }
    for (const aiCamera* camera : std::span(source->mCameras, source->mNumCameras)) {
        ignored.insert(camera->mName.C_Str());
    }
    for (const aiLight* light : std::span(source->mLights, source->mNumLights)) {
        ignored.insert(light->mName.C_Str());
    }
    if (!ignored.empty() || source->mNumAnimations > 0) {
        draft.warn(draft.place(), "import.look",
                   "Cameras, lights, skeletons and animations are left out.");
    }
    addNodes(*source->mRootNode, ignored, draft.place(), scene);
    if (const aiMetadata* facts = source->mMetaData) {
        readUnits(*facts, scene);
    }
    return scene;
}

} // namespace sandtable
