#include "animation/Animator.h"
#include "animation/BasicPerson.h"
#include "base/Random.h"
#include "tests/support/Gaits.h"
#include "tests/support/Testing.h"

namespace sandtable {
namespace {

/// Idle, run, walk and wave, of which the last is not matched.
struct Troupe {
    enum : std::uint8_t { Idle, Run, Walk, Wave };

    AnimationLibrary library{{skeletonOf(basicBones())},
                             {clipOf("idle", strideKeys({})), clipOf("run", strideKeys({4})),
                              clipOf("walk", strideKeys({1.4})),
                              clipOf("wave", waveKeys(), false)}};

    Animator animator() const {
        Fields component(animatorComponent());
        component["skeleton"] = Id("person");
        component["clips"] = ValueList{{Id("idle"), Id("run"), Id("walk")}};
        return animatorOf(library, component);
    }
};

} // namespace

class MatchingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theIndexFindsWhatAPlainSearchDoes() {
        QVERIFY(rc::check([] {
            // Few values, so that there are ties; and small steps or large, so that boxes help or
            // not.
            SplitMix64 random(pick(0, 1'000'000));
            const int spread = pick(2, 9);
            const auto near = [&](PoseFeatures pose) {
                for (float& feature : pose) {
                    feature += random.next() % 9 < std::uint64_t(spread)
                                   ? (static_cast<float>(random.next() % 3) - 1) * 0.3F
                                   : 0.0F;
                }
                return pose;
            };
            std::vector<PoseFeatures> poses(pick(1, 5000));
            for (std::size_t pose = 1; pose < poses.size(); ++pose) {
                poses[pose] =
                    random.next() % 50 == 0 ? poses[random.next() % pose] : near(poses[pose - 1]);
            }
            const PoseFeatures query = near(anyOf(poses));
            const auto nearest = std::ranges::min_element(
                poses, {}, [&](const PoseFeatures& pose) { return costBetween(pose, query); });
            const PoseIndex index(poses);
            RC_ASSERT(index.nearest(query).pose ==
                      static_cast<std::size_t>(nearest - poses.begin()));
            RC_ASSERT(index.nearest(query).cost == costBetween(*nearest, query));
            RC_ASSERT(index.nearest(query, -1).cost == -1);
        }));
        QVERIFY(std::isinf(PoseIndex().nearest({}).cost));
    }

    void featuresAreNormalisedByTheDatabase() {
        const Troupe troupe;
        const Skeleton& person = troupe.library.skeletons()[0];
        const MotionDatabase& database =
            troupe.library.database(person, {Id("idle"), Id("run"), Id("walk")}, 1);
        std::array<double, poseFeatureCount> means{};
        double footSpeeds = 0;
        const auto count = static_cast<double>(database.moments().size());
        for (const ClipTime& moment : database.moments()) {
            const PoseFeatures features = database.normalised(
                troupe.library.take(person, moment.clip).featuresAt(moment.seconds));
            for (std::size_t feature = 0; feature < features.size(); ++feature) {
                means[feature] += features[feature] / count;
                footSpeeds += feature / 6 == 3 ? std::pow(features[feature], 2) / 6 / count : 0;
            }
        }
        QVERIFY(std::ranges::all_of(means, [](double mean) { return std::abs(mean) < 1e-4; }));
        VERIFY_NEAR(footSpeeds, 1.0, 1e-4);
    }

    void aTakeKnowsItsWayOverTheGround() {
        const Skeleton person = skeletonOf(basicBones());
        const Take straight(clipOf("walk", strideKeys({1.4})), person, person);
        VERIFY_NEAR(straight.speedAt(7.3), 1.4, 0.01);
        VERIFY_NEAR(Vec2(straight.featuresAt(0.9)[4], straight.featuresAt(0.9)[5]), Vec2(1.4, 0),
                    0.02);
        const PoseFeatures turning =
            Take(clipOf("left", strideKeys({0, 90})), person, person).featuresAt(0.2);
        VERIFY_NEAR(Vec2(turning[10], turning[11]), Vec2(0, -1), 0.02);

        Clip onTheSpot = clipOf("wave", waveKeys(), false);
        onTheSpot.fields["speed"] = 2.0;
        onTheSpot.fields["trim_start"] = 15;
        const Take trimmed(onTheSpot, person, person);
        VERIFY_NEAR(trimmed.speedAt(0.7), 2.0, 0.01);
        QCOMPARE(trimmed.seconds(), 1.5);
        QCOMPARE(trimmed.within(9), 1.5);
    }

    void theSwayOfAStandStaysInTheBodyAndAnUnevenWayIsFollowed() {
        const Skeleton person = skeletonOf(basicBones());
        const Take idle(clipOf("idle", strideKeys({})), person, person);
        const auto footAt = [&](double seconds) {
            return placed(*person.bones, idle.postureAt(seconds))[person.map(BodyPart::Foot)]
                .position;
        };
        VERIFY_NEAR(footAt(0.75), footAt(2.25), 1e-4);

        Keyframes keys{30, 0};
        while (keys.frames <= 120) {
            Posture posture = restOf(*person.bones);
            posture[0].position.z = std::max(keys.frames - 60, 0) / 15.0;
            keys.append(posture);
        }
        const Take start(clipOf("start", keys, false), person, person);
        VERIFY_NEAR(Vec2(start.speedAt(1), start.speedAt(3)), Vec2(0, 2), 1e-4);
    }

    void aLoopThatDoesNotCloseIsMadeTo() {
        const Skeleton person = skeletonOf(basicBones());
        Clip clip = clipOf("walk", strideKeys({1.4}));
        clip.fields["trim_end"] = 4;
        const Take take(clip, person, person);
        QVERIFY(leapBetween(*person.bones, take.postureAt(take.seconds() - 1e-6),
                            take.postureAt(0)) < 1e-4);
    }

    void theTrajectoryChoosesTheClipAndAChangeMovesNoJoint() {
        const Troupe troupe;
        const Animator animator = troupe.animator();
        const Bones& bones = *animator.skeleton().bones;
        QVERIFY(rc::check([&] {
            Playback playback;
            animator.search(playback, {});
            for (int order = 0; order < 4; ++order) {
                const int wanted = pick(0, 3);
                const double speed = std::array{0.0, 4.0, 1.4}.at(wanted);
                for (int ticks = pick(12, 40); ticks > 0; --ticks) {
                    animator.advance(playback, 1.0 / 60, speed);
                    const Posture before = animator.postureOf(playback);
                    animator.search(playback, straightOn(speed));
                    RC_ASSERT(leapBetween(bones, before, animator.postureOf(playback)) < 1e-6);
                }
                RC_ASSERT(static_cast<int>(playback.now.clip) == wanted);
            }
        }));
    }

    void theDifferenceDiesAwayInTheBlendTime() {
        const Troupe troupe;
        const Animator animator = troupe.animator();
        Playback playback;
        animator.search(playback, {});
        animator.play(playback, Troupe::Run, true);
        std::vector<double> differences;
        for (int tenth = 0; tenth <= 3; ++tenth) {
            differences.push_back(leapBetween(*animator.skeleton().bones,
                                              animator.postureOf(playback),
                                              animator.postureOf({playback.mode, playback.now})));
            animator.advance(playback, 0.1, 0);
        }
        QVERIFY(differences[0] > 0.3 && differences[2] > 0 && differences[2] < differences[0] / 2);
        QCOMPARE(differences[3], 0.0);
    }

    void aClipThatWasAskedForPlaysToItsEnd() {
        const Troupe troupe;
        const Animator animator = troupe.animator();
        Playback playback;
        animator.play(playback, Troupe::Wave, false);
        QVERIFY(!animator.advance(playback, 1.9, 0));
        animator.search(playback, straightOn(4));
        QVERIFY(playback.now == ClipTime(Troupe::Wave, 1.9));
        QVERIFY(animator.advance(playback, 0.2, 0));
        animator.search(playback, straightOn(4));
        QCOMPARE(playback.now.clip, Troupe::Run);
    }
};

SANDTABLE_TEST(MatchingTest);

} // namespace sandtable

#include "MatchingTest.moc"
