#include "animation/BasicPerson.h"
#include "project/edits/CharacterEdits.h"
#include "sim/debug/ActorReport.h"
#include "tests/sim/Runs.h"
#include "tests/support/Gaits.h"

namespace sandtable {
namespace {

/// With the basic person, whom `cast` places.
struct Catwalk : Yard {
    ObjectRef archetype = addBasicPerson(project, "Person");

    void cast(const Vec3& position, const std::vector<TreeSpec>& steps) {
        const ObjectRef actor = addActor(archetype.id.text(), position);
        addGraph(actor.id, onceInTurn(steps));
        give(actor, {{"brain", {{"graph", actor.id}}}});
    }
    TreeSpec wave(FieldValues fields = {}) const {
        fields["clip"] = objectNamed(project, ObjectKind::Clip, "Wave").id;
        return {"play_clip", fields};
    }
};

TreeSpec goTo(const Vec3& goal, double speed) {
    return {"move_to", {{"goal", goal}, {"speed", speed}}};
}

const Animators::Character& characterOf(const World& world, ActorIndex actor = 0) {
    return *world.animators().find(actor);
}

std::string clipShown(const World& world, ActorIndex actor = 0) {
    return world.bundle().animation->clips().at(characterOf(world, actor).playback.now.clip).name;
}

Posture postureShown(const World& world, ActorIndex actor = 0) {
    return characterOf(world, actor).animator.postureOf(characterOf(world, actor).playback);
}

/// The clips that are shown for a third of a second or more, in turn.
std::string clipsOver(World& world, int ticks, const std::function<void()>& onTick = [] {}) {
    std::string story;
    std::string last;
    for (int held = 0; ticks > 0; --ticks) {
        world.step(Jobs());
        onTick();
        held = std::exchange(last, clipShown(world)) == clipShown(world) ? held + 1 : 1;
        story += held == 20 ? last + ", " : "";
    }
    return story;
}

} // namespace

class AnimationTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void oneThatWalksRunsAndStopsShowsThoseClipsWithNoJump() {
        // Each delay puts the changes at another point of the stride.
        double worst = 0;
        for (int delay = 0; delay < 12; ++delay) {
            Catwalk walk;
            walk.cast({1, 0, 6},
                      {waitFor(0.5 + (delay / 60.0)), goTo({6 + (0.13 * delay), 0, 6}, 1.4),
                       goTo({21 + (0.17 * delay), 0, 6}, 4)});
            const auto world = exportedWorld(walk, 0);
            const Bones& bones = *characterOf(*world).animator.skeleton().bones;
            Posture last = postureShown(*world);
            const auto measure = [&] {
                worst = std::max(worst, leapBetween(bones, last, postureShown(*world)));
                last = postureShown(*world);
            };
            QCOMPARE(clipsOver(*world, 660, measure), "Idle, Walk, Run, Idle, ");
        }
        qInfo("No joint moved more than %.3f m in a tick", worst);
        QVERIFY(worst < 0.12);
    }

    void turnsAreShownToTheSideThatTheyGo() {
        for (const auto& [angle, story] :
             {std::pair{170.0, "Idle, Turn left, Idle, "}, {-170.0, "Idle, Turn right, Idle, "}}) {
            Catwalk walk;
            walk.cast({12, 0, 6},
                      {waitFor(0.5),
                       {"face", {{"towards", "angle"}, {"angle", angle}, {"turn_rate", 120.0}}}});
            QCOMPARE(clipsOver(*exportedWorld(walk, 0), 180), story);
        }
    }

    void aCornerOfThePathIsLeantIntoBeforeItIsReached() {
        Catwalk walk;
        for (int column = 0; column < 10; ++column) {
            walk.paint({column, 8}, "wall");
        }
        walk.cast({2, 0, 9.6}, {goTo({10.6, 0, 1}, 1.4)});
        const auto world = exportedWorld(walk, 60);
        while (clipShown(*world) == "Walk" && world->tick() < 600) {
            world->step(Jobs());
        }
        QCOMPARE(clipShown(*world), "Walk left");
        QVERIFY(world->pose(0).forward.x > 0.95);
    }

    void anAnimatorChangesNoHash() {
        Catwalk walk;
        walk.cast({1, 0, 6}, {goTo({6, 0, 6}, 1.4), walk.wave(), goTo({20, 0, 2}, 4)});
        const auto hashes = [&] { return hashesOf(*exportedWorld(walk, 0), 500); };
        const std::vector<std::uint64_t> usual = hashes();
        walk.set(walk.archetype, animatorComponent(),
                 {{"search_every", 1}, {"clips", ValueList()}});
        QVERIFY(hashes() == usual);
        walk.project.archetypes.at(walk.archetype.id).edit().components.erase("animator");
        QVERIFY(exportedWorld(walk, 0)->animators().find(0) == nullptr);
        QVERIFY(hashes() == usual);
    }

    void itRewindsWithTheTimeline() {
        Catwalk walk;
        walk.cast({1, 0, 6}, {goTo({4, 0, 6}, 1.4), walk.wave(), goTo({20, 0, 2}, 4)});
        Timeline timeline = runOf(walk.project, 0);
        std::vector<Posture> postures;
        while (postures.size() < 480) {
            postures.push_back(postureShown(timeline.world()));
            runOn(timeline, 1);
        }
        for (int tick = 479; tick >= 0; tick -= 7) {
            timeline.seek(tick, Jobs());
            QVERIFY(postureShown(timeline.world()) == postures[tick]);
        }
    }

    void playClipRunsForItsLengthUnlessItIsLeftOrStopped() {
        Catwalk walk;
        const TreeSpec say{"log", {{"message", "next"}}};
        walk.cast({2, 0, 2}, {walk.wave(), say});
        walk.cast({4, 0, 2}, {walk.wave({{"waits", false}}), say, {"wait_for_clip"}, say});
        walk.cast({6, 0, 2}, {{"timeout", {{"duration", 0.5}}, {walk.wave()}}});
        walk.cast({8, 0, 2}, {walk.wave({{"waits", false}, {"repeats", true}}),
                              waitFor(3),
                              {"stop_clip"},
                              {"wait_for_clip"},
                              say});
        const auto world = exportedWorld(walk, 0);
        const auto shown = [&] {
            return fmt::format("{} {} {} {}", clipShown(*world, 0), clipShown(*world, 1),
                               clipShown(*world, 2), clipShown(*world, 3));
        };
        QCOMPARE(storyOf(*world, 20, "next"), "0 Person 2: next\n");
        QCOMPARE(shown(), "Wave Wave Wave Wave");
        QCOMPARE(storyOf(*world, 20, "next"), "");
        QCOMPARE(shown(), "Wave Wave Idle Wave");
        QCOMPARE(storyOf(*world, 100, "next"), "120 Person: next\n120 Person 2: next\n");
        QCOMPARE(shown(), "Idle Idle Idle Wave");
        QCOMPARE(storyOf(*world, 60, "next"), "180 Person 4: next\n");
        QCOMPARE(shown(), "Idle Idle Idle Idle");
    }

    void anEditDuringPlayLeavesEachOnItsClip() {
        Catwalk walk;
        walk.cast({2, 0, 2}, {walk.wave()});
        walk.cast({2, 0, 6}, {goTo({22, 0, 6}, 4)});
        Timeline timeline = runOf(walk.project, 50);
        const Posture before = postureShown(timeline.world(), 1);
        walk.project.clips.emplace(Id("0"), walk.project.clips.begin()->second);
        timeline.give(editTo(walk.project));
        QCOMPARE(clipShown(timeline.world()), "Wave");
        QVERIFY(postureShown(timeline.world(), 1) == before);

        const Id run = objectNamed(walk.project, ObjectKind::Clip, "Run").id;
        const Id jog = objectNamed(walk.project, ObjectKind::Clip, "Jog").id;
        walk.set(walk.archetype, animatorComponent(), {{"clips", ValueList{{jog}}}});
        walk.project.clips.erase(run);
        timeline.give(editTo(walk.project));
        runOn(timeline, 1);
        QCOMPARE(clipShown(timeline.world(), 1), "Jog");
    }

    void whatCannotBePlayedIsAProblem() {
        Catwalk walk;
        QCOMPARE(problemsOf(walk.project), "");
        const ObjectRef actor = walk.addActor(walk.archetype.id.text(), {2, 0, 2});
        walk.set(actor, animatorComponent(), {{"clips", ValueList()}});
        VERIFY_CONTAINS(problemsOf(walk.project),
                        "The actor \"Person\" has an Animator with no clips");
        walk.give(walk.archetype, {{"appearance", {{"shape", "box"}}}});
        VERIFY_CONTAINS(problemsOf(walk.project),
                        "an Appearance that the skeleton \"Person\" cannot move");
        QCOMPARE(std::ranges::count(problemsOf(walk.project), '\n'), 1);
        walk.project.skeletons.begin()->second.edit().properties.values["left_foot"] = "Head";
        VERIFY_CONTAINS(problemsOf(walk.project),
                        "as its left foot, which does not hang from its left lower leg");
        walk.project.skeletons.begin()->second.edit().bones.edit().pop_back();
        VERIFY_CONTAINS(problemsOf(walk.project),
                        "moves 21 joints, but the skeleton \"Person\" has 20");
    }

    void aNewAnimatorTakesItsSkeletonsLoopsAndASecondPersonSharesThem() {
        Catwalk walk;
        const ObjectRef second = addBasicPerson(walk.project, "Person");
        const ObjectRef guard{ObjectKind::Archetype, Id("guard")};
        addComponent(walk.project, guard, animatorComponent());
        QCOMPARE(std::pair(walk.project.skeletons.size(), walk.project.clips.size()),
                 std::pair(1UL, 12UL));
        for (const ObjectRef& archetype : {walk.archetype, second, guard}) {
            const ActorDefinition actor = resolveActor(walk.project, archetype);
            QCOMPARE(idsIn((*actor.component(animatorComponent()))["clips"]).size(), 11U);
        }
    }

    void theActorsReportNamesItsClip() {
        Catwalk walk;
        walk.cast({2, 0, 2}, {walk.wave()});
        const ActorReport report = reportOn(*exportedWorld(walk, 31), 0, false);
        QCOMPARE(std::ranges::count(report.lines, "Wave, at 0.5 s", &ActorReport::Line::value), 1);
    }

    void theSamplesClipsAreThoseThatTheEditorGenerates() {
        const Project sample = loadSample("animation");
        const Catwalk fresh;
        for (const auto& [id, clip] : fresh.project.clips) {
            const Keyframes& kept =
                *sample.clips.at(objectNamed(sample, ObjectKind::Clip, clip->name).id)->keys;
            QCOMPARE(kept.frames, clip->keys->frames);
            for (int frame = 0; frame < kept.frames; ++frame) {
                QVERIFY(leapBetween(basicBones(), kept.at(frame), clip->keys->at(frame)) < 1e-4);
            }
        }
    }

    void theSampleShowsEveryKindOfClip() {
        World world(bundleOf(loadSample("animation")), 0, 0);
        std::set<std::string> shown;
        while (world.tick() < 1800) {
            world.step(Jobs());
            for (const ActorIndex actor : world.roster().actors()) {
                shown.insert(world.animators().find(actor) != nullptr ? clipShown(world, actor)
                                                                      : "");
            }
        }
        for (const char* clip : {"Idle", "Walk", "Walk left", "Walk right", "Run", "Run left",
                                 "Turn left", "Turn right", "Wave"}) {
            QVERIFY2(shown.contains(clip), clip);
        }
    }
};

SANDTABLE_TEST(AnimationTest);

} // namespace sandtable

#include "AnimationTest.moc"
