#include "animation/Retargeting.h"

#include <map>

namespace sandtable {
namespace {

Posture placedAndTurned(const Bones& bones, Posture posture, const Quat& turn) {
    posture[0] = Transform{.rotation = turn}.toLevel(posture[0]);
    return placed(bones, std::move(posture));
}

/// `places` is placed.
double lengthOfLeg(const Skeleton& skeleton, const Posture& places, int side) {
    const auto at = [&](BodyPart part) { return places[skeleton.map(part, side)].position; };
    return glm::distance(at(BodyPart::UpperLeg), at(BodyPart::LowerLeg)) +
           glm::distance(at(BodyPart::LowerLeg), at(BodyPart::Foot));
}

/// From the ankle. Nothing if it has none.
Vec3 toToes(const Skeleton& skeleton, const Posture& places, int side) {
    const int toes = skeleton.map(BodyPart::Toes, side);
    return toes >= 0 ? places[toes].position - places[skeleton.map(BodyPart::Foot, side)].position
                     : Vec3(0.0);
}

Vec3 betweenLegs(const Skeleton& skeleton, const Posture& places) {
    return (places[skeleton.map(BodyPart::UpperLeg, 0)].position +
            places[skeleton.map(BodyPart::UpperLeg, 1)].position) /
           2.0;
}

} // namespace

Retargeting::Retargeting(Skeleton source, Skeleton target)
    : m_source(std::move(source)), m_target(std::move(target)),
      m_turn(glm::conjugate(m_target.turnToActor()) * m_source.turnToActor()),
      m_sourceRest(placedAndTurned(*m_source.bones, restOf(*m_source.bones), m_turn)),
      m_targetRest(placed(*m_target.bones, restOf(*m_target.bones))),
      m_followed(m_targetRest.size(), -1), m_aligned(m_targetRest.size(), noRotation),
      m_scale(m_target.height() / m_source.height()) {
    if (m_source.isBiped() && m_target.isBiped()) {
        m_scale =
            (lengthOfLeg(m_target, m_targetRest, 0) + lengthOfLeg(m_target, m_targetRest, 1)) /
            std::max(lengthOfLeg(m_source, m_sourceRest, 0) +
                         lengthOfLeg(m_source, m_sourceRest, 1),
                     1e-6);
    }
    matchJoints();
    alignLimbs();
}

void Retargeting::matchJoints() {
    std::map<std::vector<std::string>, int> others;
    for (int bone = 0; bone < std::ssize(*m_source.bones); ++bone) {
        if (!m_source.map.has(bone)) {
            others.emplace(wordsOfJoint((*m_source.bones)[bone].name), bone);
        }
    }
    for (std::size_t bone = 0; bone < m_followed.size(); ++bone) {
        const auto namesake = others.find(wordsOfJoint((*m_target.bones)[bone].name));
        m_followed[bone] = namesake != others.end() ? namesake->second : -1;
    }
    for (std::size_t part = 0; part < JointMap::size; ++part) {
        if (const int bone = m_target.map.bones[part]; bone >= 0) {
            m_followed[bone] = m_source.map.bones[part];
        }
    }
    m_followed[m_target.hips()] = m_source.hips();
}

// One may rest with its arms out and the other with them down. What hangs from a limb turns with
// it.
void Retargeting::alignLimbs() {
    std::map<int, Quat> own;
    for (const int side : {0, 1}) {
        for (const BodyPart part :
             {BodyPart::UpperArm, BodyPart::LowerArm, BodyPart::UpperLeg, BodyPart::LowerLeg}) {
            const std::size_t place = JointMap::placeOf(part, side);
            const auto wayIn = [&](const Skeleton& skeleton, const Posture& rest) {
                const int from = skeleton.map.bones[place];
                const int to = skeleton.map.bones[place + 1];
                return std::min(from, to) >= 0 ? rest[to].position - rest[from].position
                                               : Vec3(0.0);
            };
            own[m_target.map.bones[place]] =
                arcBetween(wayIn(m_target, m_targetRest), wayIn(m_source, m_sourceRest));
        }
    }
    for (int bone = 1; bone < std::ssize(m_aligned); ++bone) {
        m_aligned[bone] =
            own.contains(bone) ? own.at(bone) : m_aligned[(*m_target.bones)[bone].parent];
    }
}

Posture Retargeting::turnedLike(const Posture& from) const {
    const Bones& bones = *m_target.bones;
    Posture posture = restOf(bones);
    std::vector<Quat> turns(bones.size());
    for (std::size_t bone = 0; bone < bones.size(); ++bone) {
        const Quat above = bone > 0 ? turns[bones[bone].parent] : noRotation;
        if (const int followed = m_followed[bone]; followed >= 0) {
            posture[bone].rotation =
                glm::normalize(glm::conjugate(above) * from[followed].rotation *
                               glm::conjugate(m_sourceRest[followed].rotation) * m_aligned[bone] *
                               m_targetRest[bone].rotation);
        }
        turns[bone] = above * posture[bone].rotation;
    }
    return posture;
}

Posture Retargeting::operator()(const Posture& source) const {
    if (m_source.bones == m_target.bones) {
        return source;
    }
    const Posture from = placedAndTurned(*m_source.bones, source, m_turn);
    Posture posture = turnedLike(from);
    if (needsLegs()) {
        plantFeet(posture, from, {goalOfAnkle(from, 0), goalOfAnkle(from, 1)});
    } else {
        const Vec3 moved =
            (from[m_source.hips()].position - m_sourceRest[m_source.hips()].position) * m_scale;
        posture[0].position += m_targetRest[m_target.hips()].position + moved -
                               placed(*m_target.bones, posture)[m_target.hips()].position;
    }
    return posture;
}

std::vector<Posture> Retargeting::operator()(std::vector<Posture> frames, double rate) const {
    if (!needsLegs()) {
        std::ranges::transform(frames, frames.begin(), std::cref(*this));
        return frames;
    }
    std::array<Foothold, 2> holds;
    for (Posture& posture : frames) {
        const Posture from = placedAndTurned(*m_source.bones, posture, m_turn);
        posture = turnedLike(from);
        const Posture places = placed(*m_target.bones, posture);
        std::array goals{goalOfAnkle(from, 0), goalOfAnkle(from, 1)};
        for (const int side : {0, 1}) {
            const Vec3 ankle = from[m_source.map(BodyPart::Foot, side)].position;
            const Sole source{onGround(ankle) * m_scale,
                              onGround(ankle + toToes(m_source, from, side)) * m_scale};
            const Sole target{onGround(goals[side]),
                              onGround(goals[side] + toToes(m_target, places, side))};
            if (&posture == frames.data()) {
                holds[side] = {source, target};
            }
            holds[side].follow(source, target, 1 / rate, lengthOfLeg(m_target, places, side));
            goals[side] += atHeight(holds[side].shift, 0);
        }
        plantFeet(posture, from, goals);
    }
    return frames;
}

// The stiller of the source's two joints is the one that it stands on. The shift that this builds
// up is let go as it swings.
void Retargeting::Foothold::follow(const Sole& nextSource, const Sole& nextTarget, double seconds,
                                   double leg) {
    const Sole moves{nextSource[0] - source[0], nextSource[1] - source[1]};
    const std::size_t joint = glm::length(moves[1]) < glm::length(moves[0]) ? 1 : 0;
    const double legsASecond = glm::length(moves[joint]) / std::max(seconds * leg, 1e-12);
    const Vec2 wanted = moves[joint] * glm::smoothstep(0.0, 0.5, legsASecond);
    const double swing = glm::smoothstep(0.5, 1.0, legsASecond);
    shift += (wanted - (nextTarget[joint] - target[joint])) * (1 - swing);
    shift = noLongerThan(shift * std::exp(-12 * swing * seconds), leg / 10);
    source = nextSource;
    target = nextTarget;
}

Vec3 Retargeting::goalOfAnkle(const Posture& from, int side) const {
    const int foot = m_source.map(BodyPart::Foot, side);
    const int ownFoot = m_target.map(BodyPart::Foot, side);
    const double higher =
        m_targetRest[ownFoot].position.y - (m_sourceRest[foot].position.y * m_scale);
    const Vec3 goal = (from[foot].position * m_scale) + Vec3(0, higher, 0);
    const int toes = m_source.map(BodyPart::Toes, side);
    const int ownToes = m_target.map(BodyPart::Toes, side);
    if (std::min(toes, ownToes) < 0) {
        return goal;
    }
    // With the heel up it is the toes that are planted, and the two feet differ in length.
    const Quat turn = from[foot].rotation * glm::conjugate(m_sourceRest[foot].rotation);
    const Vec3 difference =
        turn *
        (((m_sourceRest[toes].position - m_sourceRest[foot].position) * m_scale) -
         (m_aligned[ownFoot] * (m_targetRest[ownToes].position - m_targetRest[ownFoot].position)));
    const Vec3 ahead = directionOf(m_target.facing);
    const double lift = std::max(std::atan2(-(turn * ahead).y, (turn * Vec3(0, 1, 0)).y), 0.0);
    return goal + difference -
           (glm::angleAxis(lift, turn * glm::cross(ahead, Vec3(0, 1, 0))) * difference);
}

void Retargeting::plantFeet(Posture& posture, const Posture& from,
                            const std::array<Vec3, 2>& goals) const {
    const Bones& bones = *m_target.bones;
    const Posture places = placed(bones, posture);
    const int foot = m_source.map(BodyPart::Foot);
    const double higher = m_targetRest[m_target.map(BodyPart::Foot)].position.y -
                          (m_sourceRest[foot].position.y * m_scale);
    const Vec3 shift = (betweenLegs(m_source, from) * m_scale) + Vec3(0, higher, 0) -
                       betweenLegs(m_target, places);
    // Narrower hips, or a longer foot, can put a foot out of a straight leg's reach.
    double sink = 0.0;
    for (const int side : {0, 1}) {
        const Vec3 span =
            places[m_target.map(BodyPart::UpperLeg, side)].position + shift - goals[side];
        const double reach = lengthOfLeg(m_target, places, side) * 0.9999;
        const double highest =
            std::sqrt(std::max((reach * reach) - glm::dot(onGround(span), onGround(span)), 0.0));
        sink = std::max(sink, std::min(span.y - highest, reach / 10));
    }
    posture[0].position += shift - Vec3(0, sink, 0);
    for (const int side : {0, 1}) {
        if (const std::optional<std::array<int, 3>> leg = m_target.leg(side)) {
            const int thigh = leg->front();
            const Quat turn = places[thigh].rotation * glm::conjugate(m_targetRest[thigh].rotation);
            reachWith(bones, posture, *leg, goals[side], turn * directionOf(m_target.facing));
        }
    }
}

} // namespace sandtable
