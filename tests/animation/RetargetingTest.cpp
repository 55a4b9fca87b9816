#include "animation/BasicPerson.h"
#include "tests/support/Gaits.h"
#include "tests/support/Testing.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

/// A person with other names, an extra joint above the hips and in the back, and arms held out.
/// `legs` and `width` stretch it, and each joint's own axes are turned by `twist`.
Bones otherBuild(double legs, double width, const Quat& twist, double facing) {
    Bones bones{{"rig:Root"}};
    Posture places(1);
    const Quat turn = glm::angleAxis(glm::radians(facing), Vec3(0, 1, 0));
    const auto add = [&](const std::string& name, int parent, const Vec3& offset) {
        places.push_back({places[parent].position + (turn * offset), twist});
        bones.push_back({"rig:" + name, parent, places[parent].toOwn(places.back())});
        return static_cast<int>(bones.size()) - 1;
    };
    const int pelvis = add("pelvis", 0, {0, (0.8 * legs) + 0.15, 0});
    const int chest =
        add("spine_03", add("spine_02", add("spine_01", pelvis, {0, 0.1, 0}), {0, 0.1, 0}),
            {0, 0.1, 0});
    add("head", add("neck_01", chest, {0, 0.2, 0}), {0, 0.1, 0});
    for (const double out : {1.0, -1.0}) {
        const std::string side = out > 0 ? "_l" : "_r";
        const int arm = add("upperarm" + side, add("clavicle" + side, chest, {0.04 * out, 0.15, 0}),
                            {0.15 * out * width, 0, 0});
        add("hand" + side, add("lowerarm" + side, arm, {0.3 * out, 0, 0}), {0.25 * out, 0, 0});
        const int calf =
            add("calf" + side, add("thigh" + side, pelvis, {0.1 * out * width, -0.05, 0}),
                {0, -0.45 * legs, 0});
        add("ball" + side, add("foot" + side, calf, {0, -0.35 * legs, 0}), {0, -0.08, 0.12});
    }
    return bones;
}

Bones anyBuild() {
    return otherBuild(pick(50, 160) / 100.0, pick(60, 150) / 100.0,
                      turnFromVector(Vec3(pick(-3, 4), pick(-3, 4), pick(-3, 4))),
                      90.0 * pick(0, 4));
}

std::string partsOf(const Bones& bones) {
    std::string names;
    for (const int bone : guessJointMap(bones).bones) {
        names += (bone >= 0 ? bones[bone].name.substr(bones[bone].name.find(':') + 1) : "-") + " ";
    }
    return names;
}

Vec3 wayOf(const Skeleton& skeleton, const Posture& posture, BodyPart from, BodyPart to) {
    const Posture places = placed(*skeleton.bones, posture);
    return skeleton.turnToActor() * glm::normalize(places[skeleton.map(to, 1)].position -
                                                   places[skeleton.map(from, 1)].position);
}

} // namespace

class RetargetingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void jointsAreMappedByTheirNamesAndHowTheyAreJoined() {
        QCOMPARE(partsOf(otherBuild(1, 1, noRotation, 0)),
                 "pelvis spine_01 spine_03 neck_01 head "
                 "clavicle_l upperarm_l lowerarm_l hand_l thigh_l calf_l foot_l ball_l "
                 "clavicle_r upperarm_r lowerarm_r hand_r thigh_r calf_r foot_r ball_r ");
        QCOMPARE(fmt::format("{}", fmt::join(wordsOfJoint("mixamorig:LeftUpLeg_02"), ",")),
                 "left,up,leg,02");
    }

    void jointsWhoseNamesSayNothingAreMappedByTheirShape() {
        for (Bones bones : {basicBones(), otherBuild(1, 1, noRotation, 0)}) {
            const JointMap named = guessJointMap(bones);
            for (std::size_t bone = 0; bone < bones.size(); ++bone) {
                bones[bone].name = fmt::format("Bone.{}", bone);
            }
            QCOMPARE(guessJointMap(bones).bones, named.bones);
        }
        QVERIFY(!skeletonOf({{"Rope"}, {"End", 0, {{0, 1, 0}}}}).isBiped());
    }

    void anyBuildKeepsItsBonesAndItsPlantedFeet() {
        const Skeleton source = skeletonOf(basicBones());
        QVERIFY(rc::check([&] {
            const Clip clip = clipOf("walk", strideKeys({pick(5, 20) / 10.0, 1.0 * pick(-60, 61)}));
            const Retargeted result(clip, source, skeletonOf(anyBuild(), "other"), 0.05);
            RC_ASSERT(result.plantedFrames > 20);
            RC_ASSERT(result.worstStretch < 1e-9);
            RC_ASSERT(result.targetSlide <= result.sourceSlide + 1e-4);
        }));
    }

    void limbsPointAsTheSourcesDoWhateverTheRestPose() {
        const Skeleton source = skeletonOf(basicBones());
        const Keyframes wave = waveKeys();
        QVERIFY(rc::check([&] {
            const Skeleton target = skeletonOf(anyBuild(), "other");
            const Posture own = wave.at(pick(0, wave.frames));
            const Posture carried = Retargeting(source, target)(own);
            for (const auto& [from, to] : {std::pair{BodyPart::UpperArm, BodyPart::LowerArm},
                                           {BodyPart::LowerArm, BodyPart::Hand}}) {
                RC_ASSERT(glm::distance(wayOf(source, own, from, to),
                                        wayOf(target, carried, from, to)) < 1e-6);
            }
        }));
    }

    void anEditedMapIsFollowed() {
        const Bones bones = otherBuild(1, 1, noRotation, 0);
        const TypeDescriptor type = skeletonDescriptorFor(bones);
        Fields fields(type);
        const int elbow = boneNamed(bones, "rig:lowerarm_r");
        const auto bendOfElbow = [&] {
            const Skeleton target =
                Skeleton::of(Id("other"), "", std::make_shared<Bones>(bones), fields);
            return glm::length(turnVectorOf(
                Retargeting(skeletonOf(basicBones()), target)(waveKeys().at(30))[elbow].rotation));
        };
        QVERIFY(bendOfElbow() > 0.4);
        fields["right_lower_arm"] = std::string(noJoint);
        QCOMPARE(bendOfElbow(), 0.0);
    }

    void anyMapAtAllGivesAPosture() {
        const Keyframes run = strideKeys({4});
        QVERIFY(rc::check([&] {
            std::array skeletons{skeletonOf(basicBones()), skeletonOf(anyBuild(), "other")};
            for (int edits = pick(1, 12); edits > 0; --edits) {
                Skeleton& skeleton = skeletons.at(pick(0, 2));
                skeleton.map.bones[pick(0, JointMap::size)] =
                    pick(-1, static_cast<int>(skeleton.bones->size()));
            }
            for (const Transform& joint :
                 Retargeting(skeletons[0], skeletons[1])(run.at(pick(0, run.frames)))) {
                RC_ASSERT(std::isfinite(glm::length(joint.position)));
                RC_ASSERT(std::abs(glm::length(joint.rotation) - 1) < 1e-6);
            }
        }));
    }
};

SANDTABLE_TEST(RetargetingTest);

} // namespace sandtable

#include "RetargetingTest.moc"
