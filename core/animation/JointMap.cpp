#include "animation/JointMap.h"

#include <cctype>
#include <functional>

namespace sandtable {
namespace {

class JointGuesser {
public:
    explicit JointGuesser(const Bones& bones)
        : m_bones(bones), m_rest(placed(bones, restOf(bones))) {
        m_words.reserve(bones.size());
        for (const Bone& bone : bones) {
            m_words.push_back(wordsOfJoint(bone.name));
        }
    }

    JointMap guess() {
        using enum BodyPart;
        for (const int side : {0, 1}) {
            findLimb(Foot, side, named({"foot", "ankle"}, side));
            findLimb(Hand, side, named({"hand", "wrist"}, side));
        }
        m_map(Head) = named({"head"}, -1);
        if (std::ranges::all_of(m_map.bones, [](int bone) { return bone < 0; })) {
            findByShape();
        }
        m_map(Hips) = std::max(ancestorOfBoth(m_map(UpperLeg, 0), m_map(UpperLeg, 1)), 0);
        m_map(Chest) = ancestorOfBoth(m_map(UpperArm, 0), m_map(UpperArm, 1));
        m_map(Spine) = firstBetween(m_map(Hips), m_map(Chest));
        m_map(Neck) = firstBetween(m_map(Chest), m_map(Head));
        for (const int side : {0, 1}) {
            m_map(Collar, side) = firstBetween(m_map(Chest), m_map(UpperArm, side));
            const int toes = named({"toe", "toes", "ball"}, side);
            m_map(Toes, side) = isBoneBelow(m_bones, toes, m_map(Foot, side))
                                    ? toes
                                    : furthestChildOf(m_map(Foot, side));
        }
        return m_map;
    }

private:
    int count() const { return static_cast<int>(m_bones.size()); }
    bool says(int bone, std::initializer_list<std::string_view> words) const {
        return std::ranges::find_first_of(m_words[bone], words) != m_words[bone].end();
    }
    bool isHelper(int bone) const {
        return says(bone, {"twist", "roll", "ik", "target", "pole", "ctrl", "mch", "helper"});
    }
    double lengthOf(int bone) const { return glm::length(m_bones[bone].rest.position); }

    /// The first, so that a hand comes before its fingers. Some write "lhand".
    int named(std::initializer_list<std::string_view> words, int side) const {
        const std::string_view letter = side == 0 ? "l" : "r";
        const std::string_view whole = side == 0 ? "left" : "right";
        for (int bone = 0; bone < count(); ++bone) {
            const bool isIt = std::ranges::any_of(words, [&](std::string_view word) {
                const std::string tail(word);
                return side < 0 ? says(bone, {word})
                                : (says(bone, {word}) && says(bone, {letter, whole})) ||
                                      says(bone,
                                           {std::string(letter) + tail, std::string(whole) + tail});
            });
            if (isIt && !isHelper(bone)) {
                return bone;
            }
        }
        return -1;
    }

    /// The nearest ancestor that is a joint of its own: not a helper, nor in the very same place.
    int jointAbove(int bone) const {
        int above = bone >= 0 ? m_bones[bone].parent : -1;
        while (above >= 0 && (isHelper(above) || glm::distance(m_rest[above].position,
                                                               m_rest[bone].position) < 1e-6)) {
            above = m_bones[above].parent;
        }
        return above;
    }

    void findLimb(BodyPart end, int side, int bone) {
        if (const int upper = jointAbove(jointAbove(bone)); upper > 0) {
            const std::size_t place = JointMap::placeOf(end, side);
            m_map.bones[place] = bone;
            m_map.bones[place - 1] = jointAbove(bone);
            m_map.bones[place - 2] = upper;
        }
    }

    int ancestorOfBoth(int one, int other) const {
        while (one != other && std::min(one, other) >= 0) {
            std::tie(one, other) =
                std::pair(std::min(one, other), m_bones[std::max(one, other)].parent);
        }
        return std::min(one, other);
    }

    int firstBetween(int ancestor, int bone) const {
        int first = -1;
        for (int step = bone; isBoneBelow(m_bones, step, ancestor) && step != ancestor;
             step = m_bones[step].parent) {
            first = step;
        }
        return first == bone ? -1 : first;
    }

    /// -1 if none scores above 0.
    int best(const std::function<double(int)>& score) const {
        int found = -1;
        for (int bone = 0; bone < count(); ++bone) {
            found = score(bone) > (found < 0 ? 0.0 : score(found)) ? bone : found;
        }
        return found;
    }

    int furthestChildOf(int parent) const {
        return best([&](int bone) {
            return parent >= 0 && m_bones[bone].parent == parent ? lengthOf(bone) : 0.0;
        });
    }

    // A limb is the longest two bones in a row, on its side and at its height.
    void findByShape() {
        const double middle = m_rest[0].position.x;
        const double top =
            m_rest[std::max(best([&](int bone) { return m_rest[bone].position.y; }), 0)].position.y;
        for (const int side : {0, 1}) {
            const auto limbEnd = [&](bool isLeg) {
                return best([&](int bone) {
                    const Vec3& place = m_rest[bone].position;
                    const int knee = jointAbove(bone);
                    const int hip = jointAbove(knee);
                    const bool fits =
                        hip > 0 && (place.x > middle) == (side == 0) &&
                        std::abs(m_rest[hip].position.x - middle) > top / 50 &&
                        (isLeg ? place.y < top / 5 : m_rest[hip].position.y > top * 0.7);
                    return fits ? std::min(
                                      glm::distance(place, m_rest[knee].position),
                                      glm::distance(m_rest[knee].position, m_rest[hip].position))
                                : 0.0;
                });
            };
            findLimb(BodyPart::Foot, side, limbEnd(true));
            findLimb(BodyPart::Hand, side, limbEnd(false));
        }
        if (m_map(BodyPart::Foot, 0) < 0 || m_map(BodyPart::Foot, 1) < 0) {
            m_map = {};
            return;
        }
        m_map(BodyPart::Head) = best([&](int bone) {
            return std::abs(m_rest[bone].position.x - middle) < top / 50 ? m_rest[bone].position.y
                                                                         : 0.0;
        });
    }

    const Bones& m_bones;
    Posture m_rest;
    std::vector<std::vector<std::string>> m_words;
    JointMap m_map;
};

} // namespace

JointMap guessJointMap(const Bones& bones) {
    return JointGuesser(bones).guess();
}

std::vector<std::string> wordsOfJoint(std::string_view name) {
    name = name.substr(name.find_last_of(":|") + 1);
    const auto letterAt = [&](std::size_t index) {
        return index < name.size() ? static_cast<unsigned char>(name[index]) : ' ';
    };
    const auto isUpper = [&](std::size_t index) { return std::isupper(letterAt(index)) != 0; };
    const auto isDigit = [&](std::size_t index) { return std::isdigit(letterAt(index)) != 0; };
    std::vector<std::string> words(1);
    for (std::size_t index = 0; index < name.size(); ++index) {
        const bool isGap = letterAt(index) < 128 && std::isalnum(letterAt(index)) == 0;
        const bool begins =
            isDigit(index) != isDigit(index - 1) ||
            (isUpper(index) && (!isUpper(index - 1) || std::islower(letterAt(index + 1)) != 0));
        if ((isGap || begins) && !words.back().empty()) {
            words.emplace_back();
        }
        if (!isGap) {
            words.back() += static_cast<char>(std::tolower(letterAt(index)));
        }
    }
    return words;
}

} // namespace sandtable
