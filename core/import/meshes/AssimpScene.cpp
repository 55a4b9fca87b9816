#include "base/Text.h"
#include "import/meshes/Scene.h"
#include "import/sources/ColourText.h"
#include "import/sources/Words.h"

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

/// Assimp counts v from the bottom of a picture.
std::array<Vec2, 3> uvsOf(const aiMesh& mesh, const aiFace& face) {
    const auto tidy = [](double number) {
        return std::isfinite(number) ? roundTo(number, 1e5) : 0.0;
    };
    std::array<Vec2, 3> uvs{};
    for (std::size_t corner = 0; corner < uvs.size(); ++corner) {
        const aiVector3D& uv = mesh.mTextureCoords[0][face.mIndices[corner]];
        uvs[corner] = {tidy(uv.x), tidy(1.0 - uv.y)};
    }
    return uvs;
}

SceneLook lookFrom(Draft& draft, const aiScene& source, const aiMaterial& material, Scene& scene) {
    SceneLook look{.name = toValidUtf8(material.GetName().C_Str()),
                   .folder = draft.file().parent_path(),
                   .place = draft.place()};
    if (look.name == AI_DEFAULT_MATERIAL_NAME) {
        return {};
    }
    aiColor3D colour(1, 1, 1);
    if (aiString path; material.GetTexture(aiTextureType_DIFFUSE, 0, &path) == aiReturn_SUCCESS) {
        look.texture = toValidUtf8(path.C_Str());
        // With no height, its width is the size of a picture's file.
        if (const aiTexture* own = source.GetEmbeddedTexture(path.C_Str());
            own != nullptr && own->mHeight == 0) {
            scene.pictures.try_emplace(look.texture, reinterpret_cast<const char*>(own->pcData),
                                       own->mWidth);
        }
    } else {
        material.Get(AI_MATKEY_COLOR_DIFFUSE, colour);
    }
    look.values["colour"] = colourTextOf({colour.r, colour.g, colour.b});
    for (const aiTextureType map : {aiTextureType_NORMALS, aiTextureType_HEIGHT,
                                    aiTextureType_SPECULAR, aiTextureType_EMISSIVE}) {
        if (material.GetTextureCount(map) > 0) {
            warnOfOtherMaps(draft, look.place);
        }
    }
    return look;
}

SceneMesh meshFrom(Draft& draft, const aiMesh& source) {
    SceneMesh mesh{.look = source.mMaterialIndex};
    for (const aiFace& face : std::span(source.mFaces, source.mNumFaces)) {
        const auto corner = [&](unsigned number) {
            const aiVector3D& vertex = source.mVertices[face.mIndices[number]];
            return Vec3(vertex.x, vertex.y, vertex.z);
        };
        if (face.mNumIndices == 3) {
            mesh.triangles.push_back({corner(0), corner(1), corner(2)});
            mesh.corners.push_back({face.mIndices[0], face.mIndices[1], face.mIndices[2]});
            if (source.HasTextureCoords(0)) {
                mesh.uvs.push_back(uvsOf(source, face));
            }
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
                {.toWorld = scene.nodes[index].toWorld * matrixFrom(child->mTransformation),
                 .parent = index,
                 .toParent = matrixFrom(child->mTransformation)});
            sources.push_back(child);
        }
        SceneNode& node = scene.nodes[index];
        node.toParent = index == 0 ? node.toWorld : node.toParent;
        node.name = index == 0 && isFbxRoot ? "" : toValidUtf8(source.mName.C_Str());
        node.meshes.assign(source.mMeshes, source.mMeshes + source.mNumMeshes);
        node.isIgnored = ignored.contains(node.name);
        node.place = place;
    }
}

using NodesByName = std::map<std::string, std::size_t>;

void addBones(const aiMesh& source, const NodesByName& nodes, SceneMesh& mesh, Scene& scene) {
    mesh.weights.resize(source.HasBones() ? source.mNumVertices : 0);
    for (const aiBone* bone : std::span(source.mBones, source.mNumBones)) {
        if (const std::size_t* node = findIn(nodes, toValidUtf8(bone->mName.C_Str()))) {
            for (const aiVertexWeight& pull : std::span(bone->mWeights, bone->mNumWeights)) {
                mesh.weights.at(pull.mVertexId).push_back({mesh.bones.size(), pull.mWeight});
            }
            mesh.bones.push_back({*node, matrixFrom(bone->mOffsetMatrix)});
            scene.joints.insert(*node);
        }
    }
}

SceneClip clipFrom(const aiAnimation& source, const NodesByName& nodes) {
    // An FBX's are called "Armature|Walk".
    const std::string name = toValidUtf8(source.mName.C_Str());
    SceneClip clip{name.substr(name.rfind('|') + 1)};
    const double rate = source.mTicksPerSecond > 0 ? source.mTicksPerSecond : 25.0;
    for (const aiNodeAnim* channel : std::span(source.mChannels, source.mNumChannels)) {
        const std::size_t* node = findIn(nodes, toValidUtf8(channel->mNodeName.C_Str()));
        const auto add = [&]<class Key>(SceneCurve::Part part, std::span<Key> keys) {
            if (node == nullptr || keys.empty()) {
                return;
            }
            SceneCurve& curve = clip.curves.emplace_back(SceneCurve{*node, part});
            for (const Key& key : keys) {
                curve.seconds.push_back(key.mTime / rate);
                curve.values.emplace_back(key.mValue.x, key.mValue.y, key.mValue.z, 0.0);
                if constexpr (std::is_same_v<Key, aiQuatKey>) {
                    curve.values.back().w = key.mValue.w;
                }
            }
        };
        add(SceneCurve::Part::Translation,
            std::span(channel->mPositionKeys, channel->mNumPositionKeys));
        add(SceneCurve::Part::Rotation,
            std::span(channel->mRotationKeys, channel->mNumRotationKeys));
        add(SceneCurve::Part::Scale, std::span(channel->mScalingKeys, channel->mNumScalingKeys));
    }
    return clip;
}

void addMotion(const aiScene& source, Scene& scene) {
    NodesByName nodes;
    for (std::size_t node = 0; node < scene.nodes.size(); ++node) {
        nodes.emplace(scene.nodes[node].name, node);
    }
    for (std::size_t mesh = 0; mesh < scene.meshes.size(); ++mesh) {
        addBones(*source.mMeshes[mesh], nodes, scene.meshes[mesh], scene);
    }
    for (const aiAnimation* animation : std::span(source.mAnimations, source.mNumAnimations)) {
        scene.clips.push_back(clipFrom(*animation, nodes));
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
    for (const aiMaterial* material : std::span(source->mMaterials, source->mNumMaterials)) {
        scene.looks.push_back(lookFrom(draft, *source, *material, scene));
    }
    scene.looks.resize(std::max<std::size_t>(scene.looks.size(), 1));
    for (const aiCamera* camera : std::span(source->mCameras, source->mNumCameras)) {
        ignored.insert(camera->mName.C_Str());
    }
    for (const aiLight* light : std::span(source->mLights, source->mNumLights)) {
        ignored.insert(light->mName.C_Str());
    }
    if (source->mNumCameras + source->mNumLights > 0) {
        draft.warn(draft.place(), "import.look", "Cameras and lights are left out.");
    }
    addNodes(*source->mRootNode, ignored, draft.place(), scene);
    addMotion(*source, scene);
    if (const aiMetadata* facts = source->mMetaData) {
        readUnits(*facts, scene);
    }
    return scene;
}

} // namespace sandtable
