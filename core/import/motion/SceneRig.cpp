#include "import/motion/SceneRig.h"

#include "import/motion/Characters.h"

#include <glm/gtc/matrix_transform.hpp>

namespace sandtable {
namespace {

Quat quatOf(const glm::dvec4& value) {
    return glm::normalize(Quat(value.w, value.x, value.y, value.z));
}

glm::dvec4 valueAt(const SceneCurve& curve, double seconds) {
    const bool isCubic = curve.between == SceneCurve::Between::Cubic;
    const auto keyAt = [&](std::size_t key) { return curve.values[isCubic ? (3 * key) + 1 : key]; };
    // A frame that is meant to fall on a key may be a rounding short of it.
    const std::size_t after =
        std::ranges::upper_bound(curve.seconds, seconds + 1e-5) - curve.seconds.begin();
    if (after == 0 || after == curve.seconds.size() || curve.between == SceneCurve::Between::Held) {
        return keyAt(std::max<std::size_t>(after, 1) - 1);
    }
    const double span = curve.seconds[after] - curve.seconds[after - 1];
    const double share = std::clamp((seconds - curve.seconds[after - 1]) / span, 0.0, 1.0);
    if (isCubic) {
        const glm::dvec4 leaving = curve.values[(3 * after) - 1] * span;
        const glm::dvec4 arriving = curve.values[3 * after] * span;
        return glm::mix(keyAt(after - 1), keyAt(after), glm::smoothstep(0.0, 1.0, share)) +
               (((leaving * (1 - share)) - (arriving * share)) * (share * (1 - share)));
    }
    if (curve.part != SceneCurve::Part::Rotation) {
        return glm::mix(keyAt(after - 1), keyAt(after), share);
    }
    const Quat turn = glm::slerp(quatOf(keyAt(after - 1)), quatOf(keyAt(after)), share);
    return {turn.x, turn.y, turn.z, turn.w};
}

struct NodeParts {
    Vec3 translation{};
    Quat rotation = noRotation;
    Vec3 scale{1.0};

    static NodeParts of(const glm::dmat4& matrix) {
        const glm::dmat3 axes(matrix);
        Vec3 scale =
            glm::max(Vec3(glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2])), 1e-30);
        scale.x *= glm::determinant(axes) < 0 ? -1 : 1;
        return {matrix[3],
                glm::normalize(glm::quat_cast(
                    glm::dmat3(axes[0] / scale.x, axes[1] / scale.y, axes[2] / scale.z))),
                scale};
    }
    glm::dmat4 matrix() const {
        return glm::scale(glm::translate(glm::dmat4(1.0), translation) * glm::mat4_cast(rotation),
                          scale);
    }
};

/// Its own keys if they are evenly spaced, and otherwise enough to follow its curves.
int intervalsOf(const SceneClip& clip, double begin, double seconds) {
    std::size_t keys = 1;
    for (const SceneCurve& curve : clip.curves) {
        keys = std::max(keys, curve.seconds.size());
    }
    const auto own = static_cast<double>(keys - 1);
    const bool areEven = std::ranges::all_of(clip.curves, [&](const SceneCurve& curve) {
        return curve.between != SceneCurve::Between::Cubic &&
               (curve.between != SceneCurve::Between::Held || own >= 10 * seconds ||
                curve.values.front() == curve.values.back()) &&
               std::ranges::all_of(curve.seconds, [&](double time) {
                   return std::abs(std::remainder((time - begin) / seconds * own, 1.0)) < 0.02;
               });
    });
    return static_cast<int>(std::min(areEven ? own : std::max(own, std::ceil(seconds * 30)), 1e9));
}

} // namespace

SceneRig::SceneRig(Draft& draft, const Scene& scene, const SourceSpace& space)
    : m_draft(draft), m_scene(scene), m_space(space) {
    chooseNodes();
    requireRoomForJoints(m_boneOfNode.size(), draft.place());
    for (auto& [node, bone] : m_boneOfNode) {
        bone = static_cast<int>(m_bones.size());
        m_bones.push_back(
            {scene.nodes[node].name, bone == 0 ? -1 : m_boneOfNode.at(scene.nodes[node].parent)});
    }
    std::vector<glm::dmat4> transforms(scene.nodes.size());
    std::ranges::transform(scene.nodes, transforms.begin(), &SceneNode::toParent);
    const Posture rest = postureOf(std::move(transforms));
    for (std::size_t bone = 0; bone < rest.size(); ++bone) {
        m_bones[bone].rest = rest[bone];
    }
    tidyBones(m_bones, draft.place());
}

// The joints, or with none the nodes that move; and all between those and the nearest that has them
// all below it.
void SceneRig::chooseNodes() {
    std::set<std::size_t> tops = m_scene.joints;
    for (const SceneClip& clip : m_scene.clips) {
        for (const SceneCurve& curve :
             m_scene.joints.empty() ? std::span(clip.curves) : std::span<const SceneCurve>()) {
            tops.insert(curve.node);
        }
    }
    if (tops.empty()) {
        m_draft.place().refuse("import.empty", "The file has no joints.");
    }
    // A parent comes before its children.
    while (tops.size() > 1) {
        const std::size_t last = tops.extract(std::prev(tops.end())).value();
        m_boneOfNode[last] = 0;
        tops.insert(m_scene.nodes[last].parent);
    }
    m_boneOfNode[*tops.begin()] = 0;
}

Posture SceneRig::postureOf(std::vector<glm::dmat4> transforms) const {
    for (std::size_t node = 1; node < transforms.size(); ++node) {
        transforms[node] = transforms[m_scene.nodes[node].parent] * transforms[node];
    }
    const Quat upright = m_space.upright();
    Posture places;
    Posture posture;
    for (const auto& [node, bone] : m_boneOfNode) {
        const NodeParts parts = NodeParts::of(transforms[node]);
        places.push_back({m_space.point(parts.translation), upright * parts.rotation});
        posture.push_back(bone == 0 ? places.back()
                                    : places[m_bones[bone].parent].toOwn(places.back()));
    }
    return posture;
}

Keyframes SceneRig::keysOf(const SceneClip& clip) const {
    Vec2 times(std::numeric_limits<double>::max(), std::numeric_limits<double>::lowest());
    for (const SceneCurve& curve : clip.curves) {
        times = {std::min(times.x, curve.seconds.front()), std::max(times.y, curve.seconds.back())};
    }
    const double seconds = times.y > times.x + 1e-4 ? times.y - times.x : 0.0;
    const int intervals = seconds > 0 ? std::max(intervalsOf(clip, times.x, seconds), 1) : 0;
    Keyframes keys{intervals > 0 ? roundTo(intervals / seconds, 10'000) : 30.0, 0};
    requireRoomForClip(intervals + 1.0, keys.rate, m_bones.size(), m_draft.place());
    while (keys.frames <= intervals) {
        m_draft.stopIfCancelled();
        std::map<std::size_t, NodeParts> moved;
        for (const SceneCurve& curve : clip.curves) {
            NodeParts& parts =
                moved.try_emplace(curve.node, NodeParts::of(m_scene.nodes[curve.node].toParent))
                    .first->second;
            const glm::dvec4 value =
                valueAt(curve, times.x + (seconds * keys.frames / std::max(intervals, 1)));
            if (curve.part == SceneCurve::Part::Rotation) {
                parts.rotation = quatOf(value);
            } else {
                (curve.part == SceneCurve::Part::Scale ? parts.scale : parts.translation) = value;
            }
        }
        std::vector<glm::dmat4> transforms(m_scene.nodes.size());
        for (std::size_t node = 0; node < transforms.size(); ++node) {
            transforms[node] =
                moved.contains(node) ? moved.at(node).matrix() : m_scene.nodes[node].toParent;
        }
        keys.append(postureOf(std::move(transforms)));
    }
    return keys;
}

std::pair<Vec3, MeshFinish::Skin> SceneRig::bind(const SceneNode& node, const SceneMesh& mesh,
                                                 std::size_t face, std::size_t corner) const {
    const glm::dvec4 own(mesh.triangles[face][corner], 1.0);
    const std::uint32_t vertex = mesh.corners[face][corner];
    std::vector<SceneWeight> pulls =
        vertex < mesh.weights.size() ? mesh.weights[vertex] : std::vector<SceneWeight>();
    std::ranges::stable_sort(pulls, std::greater(), &SceneWeight::weight);
    MeshFinish::Skin skin;
    std::erase_if(pulls,
                  [heaviest = pulls.empty() ? 0.0 : pulls.front().weight](const SceneWeight& pull) {
                      return !(pull.weight > std::max(heaviest / 500, 0.0));
                  });
    pulls.resize(std::min(pulls.size(), skin.joints.size()));
    if (pulls.empty()) {
        // A sword in a hand goes with that.
        std::size_t above = &node - m_scene.nodes.data();
        while (above > 0 && !m_boneOfNode.contains(above)) {
            above = m_scene.nodes[above].parent;
        }
        skin = {
            {static_cast<std::uint16_t>(m_boneOfNode.contains(above) ? m_boneOfNode.at(above) : 0)},
            {1.0}};
        return {m_space.point(node.toWorld * own), skin};
    }
    double sum = 0.0;
    for (const SceneWeight& pull : pulls) {
        sum += pull.weight;
    }
    glm::dvec4 place(0.0);
    for (std::size_t index = 0; index < pulls.size(); ++index) {
        const SceneBone& bone = mesh.bones[pulls[index].bone];
        place +=
            m_scene.nodes[bone.node].toWorld * bone.fromMesh * own * (pulls[index].weight / sum);
        skin.joints[index] = static_cast<std::uint16_t>(m_boneOfNode.at(bone.node));
        skin.weights[index] = roundTo(pulls[index].weight / sum, 10'000);
    }
    return {m_space.point(place), skin};
}

} // namespace sandtable
