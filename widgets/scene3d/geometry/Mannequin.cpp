#include "widgets/scene3d/geometry/Mannequin.h"

#include "terrain/MeshFinish.h"

namespace sandtable {
namespace {

/// The pairs of bones between which a skeleton is drawn. Of a person, those of its body alone:
/// fingers and a rig's helpers would only bristle.
std::vector<std::pair<int, int>> limbsOf(const Skeleton& skeleton) {
    const Bones& bones = *skeleton.bones;
    std::vector<std::pair<int, int>> limbs;
    for (int bone = 1; bone < std::ssize(bones); ++bone) {
        const bool leadsToPart =
            std::ranges::any_of(skeleton.map.bones, [&, above = bone](int part) {
                return isBoneBelow(bones, part, above);
            });
        // What is above the hips in the tree lies on the floor, and only carries them.
        const bool carries =
            bones[bone].parent < skeleton.hips() && isBoneBelow(bones, skeleton.hips(), bone);
        if (!carries && (leadsToPart || !skeleton.isBiped()) &&
            glm::length(bones[bone].rest.position) > 1e-6) {
            limbs.emplace_back(bones[bone].parent, bone);
        }
    }
    return limbs;
}

class MannequinBuilder {
public:
    explicit MannequinBuilder(const Skeleton& skeleton)
        : m_skeleton(skeleton), m_rest(placed(*skeleton.bones, restOf(*skeleton.bones))),
          m_unit(skeleton.height() / 1.8), m_ahead(directionOf(skeleton.facing)) {}

    MeshAsset build() {
        for (const auto& [from, to] : limbsOf(m_skeleton)) {
            addLimb(from, m_rest[from].position, m_rest[to].position, radiusAt(from, to),
                    radiusAt(to, from));
        }
        for (const int side : {0, 1}) {
            addHand(side);
        }
        const int head = m_skeleton.map(BodyPart::Head);
        const Vec3 up(0, m_unit, 0);
        const Vec3 middle =
            m_rest[std::max(head, 0)].position + (m_ahead * (0.015 * m_unit)) + (up * 0.08);
        if (head >= 0 || m_faces.empty()) {
            addLimb(std::max(head, 0), middle - (up * 0.025), middle + (up * 0.025), 0.085 * m_unit,
                    0.1 * m_unit);
        }
        m_finish.parts.push_back({"Body", static_cast<std::uint32_t>(m_faces.size())});
        if (head >= 0) {
            const Vec3 eyes = middle + (m_ahead * (0.068 * m_unit)) + (up * 0.02);
            const Vec3 across = glm::cross(m_ahead, up) * 0.04;
            addLimb(head, eyes - across, eyes + across, 0.033 * m_unit, 0.033 * m_unit);
        }
        m_finish.parts.push_back(
            {"Visor", static_cast<std::uint32_t>(m_faces.size()) - m_finish.parts[0].triangles});
        std::ranges::transform(*m_skeleton.bones, std::back_inserter(m_finish.joints), &Bone::name);
        return {.geometry =
                    std::make_shared<const TriangleMesh>(std::move(m_vertices), std::move(m_faces)),
                .finish = std::make_shared<const MeshFinish>(std::move(m_finish))};
    }

private:
    /// `other` is at the limb's far end.
    double radiusAt(int bone, int other) const {
        // In the order of the parts, in metres for a person of 1.8.
        constexpr std::array radii{0.115, 0.115, 0.14,  0.055, 0.048, 0.06, 0.056,
                                   0.043, 0.032, 0.085, 0.06,  0.042, 0.032};
        const std::vector<int>& parts = m_skeleton.map.bones;
        const auto place = static_cast<std::size_t>(std::ranges::find(parts, bone) - parts.begin());
        if (!m_skeleton.isBiped()) {
            return std::min(0.05 * m_unit,
                            glm::distance(m_rest[bone].position, m_rest[other].position) / 3);
        }
        if (place == parts.size()) {
            return (isBoneBelow(*m_skeleton.bones, m_skeleton.map(BodyPart::Chest), bone) ? 0.12
                                                                                          : 0.05) *
                   m_unit;
        }
        return radii[place >= radii.size() ? place - JointMap::paired : place] * m_unit;
    }

    void addHand(int side) {
        const int hand = m_skeleton.map(BodyPart::Hand, side);
        const int elbow = m_skeleton.map(BodyPart::LowerArm, side);
        if (std::min(hand, elbow) >= 0 && m_skeleton.isBiped()) {
            const Vec3& wrist = m_rest[hand].position;
            const Vec3 arm = wrist - m_rest[elbow].position;
            addLimb(hand, wrist + (arm * 0.15), wrist + (arm * 0.36), 0.04 * m_unit,
                    0.036 * m_unit);
        }
    }

    /// A tapering capsule, which one bone moves.
    void addLimb(int bone, const Vec3& from, const Vec3& to, double startRadius, double endRadius) {
        constexpr int sides = 12;
        constexpr int rings = 8;
        const Quat turn = arcBetween({0, 1, 0}, to - from);
        const auto first = static_cast<std::uint32_t>(m_vertices.size());
        for (int ring = 0; ring < rings; ++ring) {
            const bool isEnd = ring >= rings / 2;
            const double angle = glm::radians(30.0 * (isEnd ? ring - 1 : ring));
            for (int side = 0; side < sides; ++side) {
                const Vec3 out = (directionOf(360.0 * side / sides) * std::sin(angle)) -
                                 Vec3(0, std::cos(angle), 0);
                m_vertices.push_back(isEnd ? to + (turn * out * endRadius)
                                           : from + (turn * out * startRadius));
                m_finish.skins.push_back({{static_cast<std::uint16_t>(bone)}, {1.0}});
            }
        }
        for (std::uint32_t corner = 0; corner < (rings - 1) * sides; ++corner) {
            const std::uint32_t here = first + corner;
            const std::uint32_t next = here + 1 - (corner % sides == sides - 1 ? sides : 0);
            m_faces.insert(m_faces.end(), corner >= sides ? 1 : 0, {here, next, next + sides});
            m_faces.insert(m_faces.end(), corner < (rings - 2) * sides ? 1 : 0,
                           {here, next + sides, here + sides});
        }
    }

    const Skeleton& m_skeleton;
    Posture m_rest;
    double m_unit;
    Vec3 m_ahead;
    std::vector<Vec3> m_vertices;
    std::vector<TriangleMesh::Face> m_faces;
    MeshFinish m_finish;
};

} // namespace

MeshAsset mannequinOf(const Skeleton& skeleton) {
    return MannequinBuilder(skeleton).build();
}

} // namespace sandtable
