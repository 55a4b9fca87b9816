#include "animation/BasicPerson.h"
#include "base/Limits.h"
#include "bundle/looks/Stature.h"
#include "project/edits/ObjectEdits.h"
#include "project/files/ProjectText.h"
#include "terrain/MeshFinish.h"
#include "tests/support/MotionFiles.h"

namespace sandtable {
namespace {

const ClipDocument& clipCalled(const Importing& importing, const std::string& name) {
    return *importing.project.clips.at(importing.object(ObjectKind::Clip, name).id);
}

/// "JOINT:WEIGHT" for what moves the vertex at this place.
std::string pullsAt(const MeshDocument& mesh, const Vec3& place) {
    const auto vertex = std::ranges::find_if(mesh.geometry->vertices(), [&](const Vec3& own) {
        return glm::distance(own, place) < 1e-4;
    });
    const MeshFinish::Skin& skin =
        mesh.finish->skins.at(vertex - mesh.geometry->vertices().begin());
    std::set<std::string> pulls;
    for (std::size_t pull = 0; pull < skin.weights.size() && skin.weights[pull] > 0; ++pull) {
        pulls.insert(
            fmt::format("{}:{}", mesh.finish->joints.at(skin.joints[pull]), skin.weights[pull]));
    }
    return fmt::format("{}", fmt::join(pulls, " "));
}

/// It drifts ahead at `drift` m/s.
std::string bvhOf(const Bones& bones, const Keyframes& keys, double drift) {
    std::string text = "HIERARCHY\n";
    std::vector<std::size_t> order;
    const std::function<void(int)> write = [&](int bone) {
        const Vec3& offset = bones[bone].rest.position;
        order.push_back(bone);
        text += fmt::format("{} {}\n{{ OFFSET {} {} {} CHANNELS 6 Xposition Yposition Zposition "
                            "Zrotation Yrotation Xrotation\n",
                            bone == 0 ? "ROOT" : "JOINT", bones[bone].name, offset.x, offset.y,
                            offset.z);
        for (int child = bone + 1; child < std::ssize(bones); ++child) {
            if (bones[child].parent == bone) {
                write(child);
            }
        }
        text += "}\n";
    };
    write(0);
    text += fmt::format("MOTION\nFrames: {}\nFrame Time: {}", keys.frames, 1 / keys.rate);
    for (int frame = 0; frame < keys.frames; ++frame) {
        Posture posture = keys.at(frame);
        posture[0].position.z += drift * frame / keys.rate;
        text += '\n';
        for (const std::size_t bone : order) {
            const Vec3& place = posture[bone].position;
            const Vec3 angles = glm::degrees(glm::eulerAngles(posture[bone].rotation));
            text += fmt::format("{} {} {} {} {} {} ", place.x, place.y, place.z, angles.z, angles.y,
                                angles.x);
        }
    }
    return text;
}

std::string chainOf(std::size_t joints, const std::string& motion = "1\nFrame Time: 1\n0") {
    return "HIERARCHY\nROOT a { CHANNELS 1 Xrotation\n" +
           repeated("JOINT a { OFFSET 0 1 0\n", joints - 1) + repeated("}", joints) +
           "\nMOTION\nFrames: " + motion;
}

} // namespace

class MotionImportTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aBvhComposesItsRotationsInTheOrderOfEachJoint() {
        Importing importing;
        importing.bringIn("leg.bvh", legBvh);
        QCOMPARE(importing.warnings() + importing.errors(), "");
        VERIFY_CONTAINS(importing.summary(), "4 joints, 1.92 m tall");
        QCOMPARE(clipCalled(importing, "leg").keys->rate, 30.0);
        VERIFY_NEAR(jointAt(importing.project, "leg", 0, "Foot"), Vec3(0.07, 0, 0), 1e-5);
        VERIFY_NEAR(jointAt(importing.project, "leg", 1, "Foot"), Vec3(-0.43, 0.5, 0.1), 1e-5);
        VERIFY_NEAR(jointAt(importing.project, "leg", 2, "Foot"), Vec3(0.07, 1, -0.795), 1e-5);
        const Bones& bones = *importing.project.skeletons.begin()->second->bones;
        QCOMPARE(bones.size(), 4U);
        QCOMPARE(bones[0].rest.position, Vec3(0, 1, 0));
        QCOMPARE(bones[2].tip, Vec3(0, 0, 0.2));
    }

    void scaleAndUpAxisCanBeSet() {
        Importing importing;
        importing.bringIn("leg.bvh", legBvh, {{"scale", "0.1"}, {"up", "z"}});
        VERIFY_NEAR(jointAt(importing.project, "leg", 1, "Foot"), Vec3(-4.3, 1, -5), 1e-4);
    }

    void clipsOfOneActorShareASkeletonAndKeepTheirTrimWhenImportedAgain() {
        Importing importing;
        importing.bringIn("leg.bvh", legBvh);
        importing.bringIn("other.bvh", with(with(legBvh, "20.5", "30"), "70.0", "70.5"));
        QCOMPARE(importing.summary(), "Added the clip \"other\": 3 frames.");
        QCOMPARE(std::pair(importing.project.skeletons.size(), importing.project.clips.size()),
                 std::pair(1UL, 2UL));
        setField(importing.project, importing.object(ObjectKind::Clip, "leg"), clipDescriptor(),
                 "trim_end", 1);
        importing.bringIn("leg.bvh", with(legBvh, "20.5", "40"));
        VERIFY_NEAR(jointAt(importing.project, "leg", 2, "Hüfte").z, 0.4, 1e-6);
        QVERIFY(importing.fieldsOf(ObjectKind::Clip, "leg")["trim_end"] == Value(1));
    }

    void aPoseBeforeTheMotionIsTrimmedAndACutFileIsKept() {
        Importing importing;
        const std::string head = legBvh.substr(0, legBvh.find("7.0 100.0 0.0 0"));
        importing.bringIn("leg.bvh", with(head, "Frames: 3", "Frames: 9") + "0 0 0 0 0 0 0 0 0\n" +
                                         repeated("0 0 0 0 80 0 0 30 0\n", 4));
        QVERIFY(importing.fieldsOf(ObjectKind::Clip, "leg")["trim_start"] == Value(1));
        VERIFY_CONTAINS(importing.warnings(), "says that it has 9 frames, but ends after 5");
    }

    void aLoopOnTheSpotGetsTheSpeedOfItsFeet() {
        for (const double speed : {0.0, 1.4, 4.0}) {
            for (const double travel : {0.0, speed}) {
                Importing importing;
                importing.bringIn("walk.bvh",
                                  bvhOf(basicBones(), strideKeys({speed}), travel - speed));
                const Fields clip = importing.fieldsOf(ObjectKind::Clip, "walk");
                QVERIFY(clip.get<bool>("loop"));
                VERIFY_NEAR(clip.get<double>("speed"), speed - travel, 0.05);
            }
        }
    }

    void aBadBvhIsRefusedAtItsPlace() {
        for (const auto& [old, replacement, place, cause] :
             {std::tuple{"Yrotation Xrotation", "Yrotation Wrotation", ":9:", "a channel such as"},
              {"-50.0", "knee", ":8:", "a number"},
              {"90 90 0\n", "90 90 0 1\n", ":30:", "9 numbers"},
              {"90 90 0\n", "90 90\n", ":30:", "9 numbers"},
              {"20.5 90 90 0 0 0 0\n", "20.5", ":31:", "The file ends"},
              {".0333333", "0", ":28:", "a frame time"},
              {"Frames: 3", "Frames: 1e12", ":27:", "limit"},
              {"Frames: 3", "Frames: -3", ":27:", "frames"},
              {"20.5", "1e30", "leg.bvh", "limit"}}) {
            Importing importing;
            const std::string refusal =
                importing.refusalOf("leg.bvh", with(legBvh, old, replacement));
            VERIFY_CONTAINS(refusal, place);
            VERIFY_CONTAINS(refusal, cause);
        }
    }

    void theLimitsHoldFromBothSides() {
        Importing importing;
        QCOMPARE(importing.refusalOf("a.bvh", chainOf(limits::joints)), "accepted");
        QCOMPARE(importing.errors(), "");
        VERIFY_CONTAINS(importing.refusalOf("b.bvh", chainOf(limits::joints + 1)), "limit of 1024");
        QCOMPARE(
            importing.refusalOf("c.bvh", chainOf(2, "19\nFrame Time: 100\n" + repeated("0\n", 19))),
            "accepted");
        VERIFY_CONTAINS(importing.refusalOf("d.bvh", chainOf(2, "20\nFrame Time: 100\n")), "1800");
    }

    void aSkinnedFileGivesAnArchetypeThatItsSkeletonMoves() {
        for (const auto& [file, bytes, kick] :
             {std::tuple{"leg.gltf", legGltf(), "Kick"}, {"leg.fbx", legFbx(), "leg"}}) {
            Importing importing;
            importing.bringIn(file, bytes);
            QVERIFY2(importing.warnings().empty(), importing.warnings().c_str());
            QVERIFY2(importing.errors().empty(), importing.errors().c_str());
            const Keyframes& keys = *clipCalled(importing, kick).keys;
            VERIFY_NEAR((keys.frames - 1) / keys.rate, 1.0, 1e-3);
            VERIFY_NEAR(jointAt(importing.project, kick, keys.frames - 1, "Foot"),
                        Vec3(0, 0.5, -0.5), 1e-4);
            const MeshDocument& mesh = *importing.project.meshes.begin()->second;
            QCOMPARE(pullsAt(mesh, {0, 1, 0}), "Hip:1");
            QCOMPARE(pullsAt(mesh, {0, 0, 0}), "Foot:1");
            QCOMPARE(pullsAt(mesh, {0, 0, 0.2}), "Foot:0.5 Knee:0.5");

            const Project saved =
                loadProject(createProject(importing.project, importing.folder.file("project"))
                                .value()
                                .folder)
                    .value()
                    .project;
            QVERIFY(saved.skeletons == importing.project.skeletons &&
                    saved.clips == importing.project.clips &&
                    saved.meshes == importing.project.meshes);
            const Bundle bundle = readBundle(exportOf(saved), "export.json").value();
            QVERIFY(skinnedMeshOf(bundle.archetypes.at(0), bundle.animation->skeletons().at(0),
                                  bundle.meshes) != nullptr);
            QVERIFY(*bundle.meshes.at(0).finish == *mesh.finish);
            importing.bringIn(file, bytes);
            QCOMPARE(importing.summary(), "Nothing has changed.");
        }
    }

    void aCubicCurveIsFollowedBetweenItsKeys() {
        Importing importing;
        importing.bringIn("leg.gltf", legGltf());
        QCOMPARE(clipCalled(importing, "Hop").keys->frames, 31);
        VERIFY_NEAR(jointAt(importing.project, "Hop", 15, "Hip"), Vec3(0, 2, 0), 1e-5);
        QVERIFY(importing.fieldsOf(ObjectKind::Clip, "Hop")["loop"] == Value(true));
        QVERIFY(importing.fieldsOf(ObjectKind::Clip, "Kick")["loop"] == Value(false));
    }

    void clipsWhoseNamesAreTakenGetTheirFilesName() {
        Importing importing;
        importing.bringIn("leg.gltf", legGltf());
        importing.bringIn("paw.gltf", with(legGltf(), "Foot", "Paw"));
        VERIFY_CONTAINS(importing.summary(), "\"paw Kick\"");
        for (const char* file : {"leg.gltf", "paw.gltf"}) {
            importing.bringIn(importing.folder.file(file));
            QCOMPARE(importing.summary(), "Nothing has changed.");
        }
    }

    void aSkinThatLiesIsRefused() {
        for (const auto& [old, replacement, cause] :
             {std::tuple{"[0, 1, 2], ", "[0, 1], ", "names the joint 2"},
              {"[0, 1, 2], ", "[0, 1, 9], ", "not a node"},
              {"\"output\": 3", "\"output\": 1", "a value for each"},
              {"\"count\": 6", "\"count\": 600", "past the end"}}) {
            VERIFY_CONTAINS(Importing().refusalOf("leg.gltf", with(legGltf(), old, replacement)),
                            cause);
        }
    }

    void aDamagedFileIsRefusedOrGivesAProjectThatOpens() {
        QVERIFY(rc::check([] {
            const bool isBvh = pick(0, 2) == 0;
            std::string bytes = isBvh ? legBvh : legGltf();
            for (int edits = pick(1, 4); edits > 0; --edits) {
                const std::size_t place =
                    bytes.find_first_of("0123456789", pick(0, static_cast<int>(bytes.size())));
                bytes.replace(std::min(place, bytes.size()), 1,
                              anyOf(std::array{"0", "1", "3", "-1", "1e9", ""}));
            }
            Importing importing;
            if (importing.refusalOf(isBvh ? "a.bvh" : "a.gltf", bytes) == "accepted") {
                RC_ASSERT(
                    loadProject(createProject(importing.project, importing.folder.file("project"))
                                    .value()
                                    .folder)
                        .has_value());
            }
        }));
    }
};

SANDTABLE_TEST(MotionImportTest);

} // namespace sandtable

#include "MotionImportTest.moc"
