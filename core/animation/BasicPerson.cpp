#include "animation/BasicPerson.h"

#include "animation/JointMap.h"

#include <functional>
#include <numbers>

namespace sandtable {
namespace {

constexpr double basicRate = 30.0;
constexpr double ankleHeight = 0.08;
constexpr Vec3 ankleToToes(0.0, -0.06, 0.14);

double sineOfTurns(double turns) {
    return std::sin(2 * std::numbers::pi * turns);
}

double eased(double share) {
    return glm::smoothstep(0.0, 1.0, share);
}

/// In degrees: tipped forwards, turned to the left, and leant to the right.
Quat tipped(double forwards, double left = 0.0, double right = 0.0) {
    return glm::angleAxis(glm::radians(left), Vec3(0, 1, 0)) *
           glm::angleAxis(glm::radians(forwards), Vec3(1, 0, 0)) *
           glm::angleAxis(glm::radians(right), Vec3(0, 0, 1));
}

/// Puts each foot down for good where the body will be over it, and bends the legs to suit.
class Strider {
public:
    explicit Strider(const Stride& stride)
        : m_stride(stride), m_runs(stride.speed > 2.2),
          m_stands(stride.speed == 0 && stride.turnRate == 0),
          m_vigour(std::min(stride.speed / (m_runs ? 4.0 : 1.4), 1.2)) {
        const double walking = stride.speed > 0 ? 1.35 - (0.25 * stride.speed) : 0.9;
        m_cycle = roundTo(m_runs ? 0.85 - (0.04 * stride.speed) : walking, basicRate);
        m_cycle = m_stands ? 3.0 : m_cycle;
        m_stance = m_runs ? 0.8 / (stride.speed * m_cycle) : 0.6;
    }

    double cycle() const { return m_cycle; }
    const JointMap& map() const { return m_map; }

    Posture at(double seconds) const {
        const double phase = seconds / m_cycle;
        Posture posture = restOf(m_bones);
        poseTrunk(posture, phase);
        posture[0] = wayAt(seconds).toLevel(posture[0]);
        for (const int side : {0, 1}) {
            poseArm(posture, side, phase + (side / 2.0));
            const Transform ankle = m_stands
                                        ? Transform{{side == 0 ? 0.12 : -0.12, ankleHeight, 0.0}}
                                        : ankleAt(side, phase);
            const std::array leg{m_map(BodyPart::UpperLeg, side), m_map(BodyPart::LowerLeg, side),
                                 m_map(BodyPart::Foot, side)};
            reachWith(m_bones, posture, leg, ankle.position, posture[0].rotation * Vec3(0, 0, 1));
            posture[leg[2]].rotation =
                glm::conjugate(placed(m_bones, posture)[leg[1]].rotation) * ankle.rotation;
        }
        return posture;
    }

private:
    Transform wayAt(double seconds) const {
        const double rate = glm::radians(m_stride.turnRate);
        const double angle = rate * seconds;
        const Vec3 way =
            rate == 0 ? Vec3(0, 0, seconds) : Vec3(1 - std::cos(angle), 0, std::sin(angle)) / rate;
        return {way * m_stride.speed, tipped(0, m_stride.turnRate * seconds)};
    }

    void poseTrunk(Posture& posture, double phase) const {
        // Lowest as both feet are down in a walk, and as one bears all in a run.
        const double bounce = sineOfTurns((2 * phase) - (m_runs ? m_stance : 0.08) - 0.25);
        const double height =
            m_runs ? 0.9 + (0.03 * bounce) : 0.965 - (m_vigour * (0.035 - (0.022 * bounce)));
        const double swing = m_vigour * sineOfTurns(phase + 0.25);
        const double lean = m_runs ? 10 * m_vigour : 3 * m_vigour;
        const double bank = -m_stride.speed * m_stride.turnRate / 20;
        posture[0] = {{(m_runs ? 0.008 : 0.018) * sineOfTurns(phase), height, 0.0},
                      tipped(lean / 2, -5 * swing, bank)};
        const double breath = m_stands ? 1.2 * sineOfTurns(phase) : 0.0;
        posture[m_map(BodyPart::Spine)].rotation = tipped(lean / 2, 5 * swing);
        posture[m_map(BodyPart::Chest)].rotation =
            tipped(breath, (6 * swing) + (m_stride.turnRate / 15));
        posture[m_map(BodyPart::Head)].rotation =
            tipped(-lean - breath, (m_stride.turnRate / 8) - (6 * swing), -bank / 2);
    }

    void poseArm(Posture& posture, int side, double phase) const {
        const double back = m_vigour * sineOfTurns(phase + 0.25);
        posture[m_map(BodyPart::UpperArm, side)].rotation =
            tipped(m_runs ? 12 + (36 * back) : 2 + (20 * back), 0, side == 0 ? 7 : -7);
        posture[m_map(BodyPart::LowerArm, side)].rotation =
            tipped(m_runs ? -88 + (10 * back) : -12 - (8 * m_vigour) + (10 * back));
    }

    /// `share` of the way through the stance that begins at `phase`: heel, then flat, then toes.
    Transform planted(int side, double phase, double share) const {
        const Transform way = wayAt((phase + (m_stance * 0.42)) * m_cycle);
        const double pitch = m_vigour * ((40 * std::pow(std::max(share - 0.55, 0.0) / 0.45, 2)) -
                                         (14 * (1 - eased(share / 0.18))));
        const Vec3 pivot = pitch > 0 ? ankleToToes : Vec3(0.0, -ankleHeight, -0.05);
        const Vec3 flat((side == 0 ? 1 : -1) * (m_runs ? 0.06 : 0.09), ankleHeight, 0.0);
        return way.toLevel(Transform{flat + pivot - (tipped(pitch) * pivot), tipped(pitch)});
    }

    Transform ankleAt(int side, double phase) const {
        const double began = std::floor(phase + (side / 2.0)) - (side / 2.0);
        if (phase - began <= m_stance) {
            return planted(side, began, (phase - began) / m_stance);
        }
        const double share = (phase - began - m_stance) / (1 - m_stance);
        const double along = m_runs ? std::lerp(share, eased(share), 0.75) : eased(share);
        Transform ankle = blended(planted(side, began, 1), planted(side, began + 1, 0), along);
        ankle.position.y +=
            (m_runs ? 0.3 * m_vigour : 0.05) * sineOfTurns(std::pow(share, 0.85) / 2);
        return ankle;
    }

    Stride m_stride;
    bool m_runs;
    bool m_stands;
    double m_vigour;
    double m_cycle = 1.0;
    double m_stance = 0.6; ///< The share of a cycle for which a foot is down.
    Bones m_bones = basicBones();
    JointMap m_map = guessJointMap(m_bones);
};

Keyframes recorded(double seconds, const std::function<Posture(double)>& postureAt) {
    Keyframes keys{basicRate, 0};
    while (keys.frames <= std::lround(seconds * basicRate)) {
        keys.append(postureAt(keys.frames / basicRate));
    }
    keys.tidy();
    return keys;
}

} // namespace

Bones basicBones() {
    Bones bones{{"Hips", -1, {{0, 0.98, 0}}},
                {"Spine", 0, {{0, 0.1, 0}}},
                {"Chest", 1, {{0, 0.2, 0}}},
                {"Neck", 2, {{0, 0.22, 0}}},
                {"Head", 3, {{0, 0.09, 0}}, {0, 0.21, 0}}};
    for (const auto& [side, out] : {std::pair<std::string, double>{"Left ", 1}, {"Right ", -1}}) {
        const auto add = [&, name = side, sign = out](const char* part, int parent,
                                                      const Vec3& offset, const Vec3& tip = {}) {
            bones.push_back(
                {name + part, parent, roundedForFile({offset * Vec3(sign, 1, 1)}), tip});
            return static_cast<int>(bones.size()) - 1;
        };
        const int arm = add("upper arm", add("collar", 2, {0.03, 0.17, 0}), {0.17, -0.01, 0});
        add("hand", add("lower arm", arm, {0, -0.29, 0}), {0, -0.26, 0}, {0, -0.14, 0});
        const int knee = add("lower leg", add("upper leg", 0, {0.09, -0.04, 0}), {0, -0.44, 0});
        add("toes", add("foot", knee, {0, -0.42, 0}), ankleToToes, {0, 0, 0.05});
    }
    return bones;
}

Keyframes strideKeys(const Stride& stride, int cycles) {
    const Strider strider(stride);
    return recorded(strider.cycle() * cycles, [&](double seconds) { return strider.at(seconds); });
}

Keyframes waveKeys() {
    constexpr double length = 2.0;
    const Strider standing({});
    return recorded(length, [&](double seconds) {
        Posture posture = standing.at(0);
        const double raised = eased(seconds / 0.45) * eased((length - seconds) / 0.45);
        for (const auto& [part, degrees] :
             {std::pair{BodyPart::UpperArm, -115.0},
              {BodyPart::LowerArm, -50 + (24 * sineOfTurns(seconds * 2.2))}}) {
            Transform& joint = posture[standing.map()(part, 1)];
            joint = blended(joint, {joint.position, tipped(0, 0, degrees)}, raised);
        }
        return posture;
    });
}

} // namespace sandtable
