#include "import/motion/GltfMotion.h"

#include "import/sources/Bytes.h"
#include "import/sources/Words.h"

#include <fmt/format.h>
#include <glm/gtc/type_ptr.hpp>

#include <bit>

namespace sandtable {
namespace {

class GltfMotionReader {
public:
    GltfMotionReader(Draft& draft, const LooseReader& reader, const Json& file,
                     const GltfViews& bytesOfView, Scene& scene)
        : m_draft(draft), m_reader(reader), m_file(file), m_bytesOfView(bytesOfView),
          m_scene(scene) {
        for (std::size_t node = 0; node < scene.nodes.size(); ++node) {
            if (const std::optional<int> number = numberIn<int>(scene.nodes[node].name)) {
                m_nodes[*number] = node;
            }
        }
    }

    void read() {
        for (const auto& [number, node] : m_nodes) {
            const Json& json = LooseReader::list(m_file, "nodes")[number];
            if (json.find("skin") != nullptr && json.find("mesh") != nullptr) {
                readSkin(json, m_scene.nodes[node]);
            }
        }
        for (const Json& animation : LooseReader::list(m_file, "animations")) {
            m_scene.clips.push_back({LooseReader::text(animation, "name")});
            for (const Json& channel : LooseReader::list(animation, "channels")) {
                readChannel(animation, channel, m_scene.clips.back());
            }
        }
    }

private:
    /// One after another, `width` for each item.
    std::vector<double> numbersOf(const Json& index, std::size_t width) {
        const Json& accessor = gltfItem(m_file, "accessors", index);
        const std::map<std::string, std::size_t> widths{
            {"SCALAR", 1}, {"VEC3", 3}, {"VEC4", 4}, {"MAT4", 16}};
        const std::map<int, unsigned> sizes{{5120, 1}, {5121, 1}, {5122, 2}, {5123, 2}, {5126, 4}};
        const int kind = accessor.at("componentType").asInt();
        const std::size_t* own = findIn(widths, accessor.at("type").asString());
        if (own == nullptr || *own != width || !sizes.contains(kind) ||
            accessor.find("sparse") != nullptr) {
            accessor.fail(
                fmt::format("should hold {} numbers for each item, and not be sparse", width));
        }
        const Json& viewIndex = accessor.at("bufferView");
        const auto [entry, isNew] = m_views.try_emplace(viewIndex.asInt());
        if (isNew) {
            entry->second = m_bytesOfView(viewIndex);
        }
        const std::size_t size = sizes.at(kind);
        const std::size_t count = accessor.at("count").asInt(1);
        const std::size_t start = m_reader.whole(accessor, "byteOffset", 0, 0);
        const std::size_t stride = std::max<std::size_t>(
            m_reader.whole(gltfItem(m_file, "bufferViews", viewIndex), "byteStride", 0, 0),
            size * width);
        if (start + (stride * (count - 1)) + (size * width) > entry->second.size()) {
            accessor.fail("reaches past the end of its buffer view");
        }
        constexpr std::size_t mostNumbers = 100'000'000;
        m_numbers += count * width;
        if (m_numbers > mostNumbers) {
            accessor.fail(fmt::format("takes the skins and animations past the limit of {} numbers",
                                      mostNumbers),
                          "limit.clip");
        }
        const bool isNormalised = m_reader.flag(accessor, "normalized");
        std::vector<double> numbers(count * width);
        for (std::size_t place = 0; place < numbers.size(); ++place) {
            const std::size_t at = start + (place / width * stride) + (place % width * size);
            numbers[place] =
                numberFrom(littleEndianAt(entry->second, at, size), kind, isNormalised);
            if (!std::isfinite(numbers[place])) {
                accessor.fail("holds something that is not a number");
            }
        }
        return numbers;
    }

    static double numberFrom(std::uint64_t bits, int kind, bool isNormalised) {
        if (kind == 5126) {
            return std::bit_cast<float>(static_cast<std::uint32_t>(bits));
        }
        const double range = kind <= 5121 ? 256 : 65'536;
        const bool isSigned = kind % 2 == 0;
        const auto plain = static_cast<double>(bits);
        const double whole = isSigned && plain >= range / 2 ? plain - range : plain;
        const double largest = (isSigned ? range / 2 : range) - 1;
        return isNormalised ? std::max(whole / largest, -1.0) : whole;
    }

    void readSkin(const Json& json, const SceneNode& node) {
        const Json& skin = gltfItem(m_file, "skins", json.at("skin"));
        const Json::Array& joints = skin.at("joints").asArray();
        const Json* binds = skin.find("inverseBindMatrices");
        const std::vector<double> matrices =
            binds != nullptr ? numbersOf(*binds, 16) : std::vector<double>();
        if (binds != nullptr && matrices.size() < 16 * joints.size()) {
            binds->fail("has fewer matrices than the skin has joints");
        }
        std::vector<SceneBone> bones;
        for (const Json& joint : joints) {
            if (!m_nodes.contains(joint.asInt())) {
                joint.fail("is not a node of the scene");
            }
            bones.push_back({m_nodes.at(joint.asInt()),
                             binds != nullptr ? glm::make_mat4(&matrices[16 * bones.size()])
                                              : glm::dmat4(1.0)});
            m_scene.joints.insert(bones.back().node);
        }
        // Assimp makes a mesh of each primitive, and keeps the order of its vertices.
        const Json::Array& primitives =
            gltfItem(m_file, "meshes", json.at("mesh")).at("primitives").asArray();
        for (std::size_t part = 0; part < std::min(primitives.size(), node.meshes.size()); ++part) {
            SceneMesh& mesh = m_scene.meshes[node.meshes[part]];
            mesh.bones = bones;
            readWeights(primitives[part].at("attributes"), mesh);
        }
    }

    void readWeights(const Json& attributes, SceneMesh& mesh) {
        const std::size_t vertices =
            gltfItem(m_file, "accessors", attributes.at("POSITION")).at("count").asInt();
        mesh.weights.assign(vertices, {});
        for (int set = 0; attributes.find(fmt::format("JOINTS_{}", set)) != nullptr; ++set) {
            const Json& index = attributes.at(fmt::format("JOINTS_{}", set));
            if (gltfItem(m_file, "accessors", index).find("bufferView") == nullptr) {
                m_draft.warn(m_reader.placeOf(index), "import.look",
                             "Weights that are packed with Draco are left out.",
                             "Export without it.");
                return;
            }
            const std::vector<double> joints = numbersOf(index, 4);
            const std::vector<double> weights =
                numbersOf(attributes.at(fmt::format("WEIGHTS_{}", set)), 4);
            if (joints.size() != 4 * vertices || weights.size() != joints.size()) {
                index.fail("should have, like its weights, an entry for each vertex");
            }
            for (std::size_t place = 0; place < joints.size(); ++place) {
                if (weights[place] <= 0) {
                    continue;
                }
                if (joints[place] < 0 || joints[place] >= static_cast<double>(mesh.bones.size())) {
                    index.fail(fmt::format("names the joint {}, but its skin has {}", joints[place],
                                           mesh.bones.size()));
                }
                mesh.weights[place / 4].push_back(
                    {static_cast<std::size_t>(joints[place]), weights[place]});
            }
        }
    }

    void readChannel(const Json& animation, const Json& channel, SceneClip& clip) {
        constexpr std::array<std::string_view, 3> parts{"translation", "rotation", "scale"};
        const Json& target = channel.at("target");
        const std::string path = LooseReader::text(target, "path");
        const std::size_t* node = findIn(m_nodes, m_reader.whole(target, "node", -1));
        if (node == nullptr || std::ranges::count(parts, path) == 0) {
            m_draft.warn(m_reader.placeOf(target), "import.look",
                         "Animation of anything but the scene's joints is left out.");
            return;
        }
        const Json& sampler = gltfItem(animation, "samplers", channel.at("sampler"));
        const std::string between = LooseReader::text(sampler, "interpolation");
        SceneCurve curve{*node, valueNamed<SceneCurve::Part>(parts, path),
                         between == "STEP" ? SceneCurve::Between::Held
                                           : SceneCurve::Between::Straight,
                         numbersOf(sampler.at("input"), 1)};
        curve.between = between == "CUBICSPLINE" ? SceneCurve::Between::Cubic : curve.between;
        const std::size_t width = curve.part == SceneCurve::Part::Rotation ? 4 : 3;
        const std::vector<double> numbers = numbersOf(sampler.at("output"), width);
        if (!std::ranges::is_sorted(curve.seconds) ||
            numbers.size() != curve.seconds.size() * width *
                                  (curve.between == SceneCurve::Between::Cubic ? 3 : 1)) {
            sampler.fail("should have its times in order, and a value for each");
        }
        for (std::size_t first = 0; first < numbers.size(); first += width) {
            curve.values.emplace_back(numbers[first], numbers[first + 1], numbers[first + 2],
                                      width == 4 ? numbers[first + 3] : 0.0);
        }
        clip.curves.push_back(std::move(curve));
    }

    Draft& m_draft;
    const LooseReader& m_reader;
    const Json& m_file;
    const GltfViews& m_bytesOfView;
    Scene& m_scene;
    std::map<int, std::size_t> m_nodes; ///< The scene's, by the file's numbers.
    std::map<int, std::string> m_views;
    std::size_t m_numbers = 0;
};

} // namespace

void readGltfMotion(Draft& draft, const LooseReader& reader, const Json& file,
                    const GltfViews& bytesOfView, Scene& scene) {
    GltfMotionReader(draft, reader, file, bytesOfView, scene).read();
}

} // namespace sandtable
