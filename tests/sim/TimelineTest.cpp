#include "tests/sim/Runs.h"

namespace sandtable {
namespace {

using Given = RunInput::Kind;

/// Takes an actor out, puts another in, and adds an event and a key before all the others.
Project withManyEdits(Project project) {
    const Id level = startLevel(project);
    const std::vector<ObjectRef> actors = listObjects(project, ObjectKind::Actor, level);
    const PlacedActor model = project.levels.at(level)->actors->at(actors.back().id);
    project.levels.at(level).edit().actors.edit()[Id("0")] = model;
    project.levels.at(level).edit().actors.edit()[Id("0")].name = "Newcomer";
    removeObject(project, actors.back());
    project.settings.edit().events[Id("0")].name = "First";
    project.settings.edit().keys[Id("0")].name = "first";
    return project;
}

Recording throughAFile(const Timeline& timeline) {
    return unpackRecording(packRecording(timeline.recording()), "run").value();
}

Departure departureOf(const Recording& recording) {
    Timeline replay({recording});
    replay.seek(recording.ticks, Jobs());
    return replay.departure().value_or(Departure());
}

} // namespace

class TimelineTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void fiftyAgentsAndAPushedCrateRepeatFromTheMiddle() {
        Yard yard;
        yard.declare(ObjectKind::Key, "goal", {{"type", "vector"}});
        yard.place("Box", {8, 0, 6}, {{"body", {{"mass", 10.0}}}, {"obstacle", {}}});
        yard.place("Pusher", {5, 0, 6},
                   {{"body",
                     {{"motion", "character"},
                      {"shape", "capsule"},
                      {"size", Vec3(0.7, 1.8, 0.7)},
                      {"mass", 80.0}}}},
                   TreeSpec{"move_to", {{"goal", Vec3(20, 0, 6)}, {"speed", 1.0}}});
        const Id roamer = yard.define("Roamer", {{"navigation", {}}},
                                      TreeSpec{"sequence",
                                               {},
                                               {{"pick_random_point", {{"key", Binding{"goal"}}}},
                                                {"move_to", {{"goal", Binding{"goal"}}}},
                                                {"wait", {{"random_extra", 1.0}}}}});
        yard.add(ObjectKind::Spawner, {{"archetype", roamer},
                                       {"count", 50},
                                       {"interval", 0.0},
                                       {"scatter", 5.0},
                                       {"position", Vec3(12, 0, 6)}});
        World plain(bundleOf(yard.project), 0, 0);
        const std::vector<std::uint64_t> first = hashesOf(plain, 600);
        QVERIFY(plain.roster().size() == 52 && plain.pose(0).position.x > 9);

        Timeline timeline = runOf(yard.project, 600);
        timeline.seek(300, UnrulyJobs());
        QCOMPARE(hashesOf(timeline.world(), 300), std::vector(first.begin() + 300, first.end()));
    }

    void everySampleRepeatsFromAnyTickAlsoAcrossAnEditAndFromAFile_data() {
        QTest::addColumn<QString>("sample");
        for (const QString& sample : sampleNames()) {
            QTest::newRow(qPrintable(sample)) << sample;
        }
    }
    void everySampleRepeatsFromAnyTickAlsoAcrossAnEditAndFromAFile() {
        QFETCH(const QString, sample);
        const Project project = loadSample(sample);
        World unrecorded(startBundleOf(project), 0, 0);
        Timeline timeline = runOf(project, 205);
        QCOMPARE(timeline.history().recording.hashes, hashesOf(unrecorded, 205));

        timeline.give(editTo(withManyEdits(project)));
        runOn(timeline, 40);
        timeline.give({.kind = Given::Noise, .place = {9, 0, 9}, .value = 20.0});
        timeline.give({.kind = Given::Spawn,
                       .name = project.archetypes.begin()->first.text(),
                       .place = {9, 0, 9}});
        timeline.give({.kind = Given::Move, .actor = Id("0"), .place = {8, 0, 8}});
        runOn(timeline, 100);
        timeline.give(editTo(project));
        runOn(timeline, 75);
        const std::vector<std::uint64_t> first = timeline.history().recording.hashes;
        SplitMix64 random(1);
        timeline.watch({.everyone = true});
        for (int seek = 0; seek < 8; ++seek) {
            timeline.seek(static_cast<std::int64_t>(random.next() % 380), Jobs());
            for (int tick = 0; tick < 40; ++tick) {
                timeline.step(Jobs());
                QCOMPARE(timeline.world().stateHash(), first.at(timeline.tick() - 1));
            }
        }
        QCOMPARE(departureOf(throughAFile(timeline)).tick, 0);
    }

    void checkpointsThinOutToStayWithinTheBudgetAndCrowdRoundThePresent() {
        const Project project = loadSample("ghosts");
        const std::size_t one = runOf(project, 60).checkpointBytes();
        Timeline timeline = runOf(project, 9000, {.budget = one * 12});
        QVERIFY(timeline.checkpointBytes() <= one * 12);
        const std::vector<Checkpoint> kept = timeline.history().checkpoints;
        QVERIFY(kept.size() > 6 && kept.front().tick < 4500);
        QVERIFY(kept.back().tick - kept[kept.size() - 2].tick < kept[1].tick - kept[0].tick);
        timeline.seek(2345, Jobs());
        QCOMPARE(timeline.world().stateHash(), timeline.history().recording.hashes[2344]);
    }

    void afterARewindAKeyReplacesLaterKeysButAnEditKeepsThem() {
        const Project project = loadSample("stealth");
        Timeline timeline = runOf(project, 100);
        timeline.give({.name = "W"});
        runOn(timeline, 50);
        timeline.seek(30, Jobs());
        timeline.give(editTo(project));
        QVERIFY(timeline.end() == 30 && timeline.inputs().back().name == "W");
        timeline.give({.name = "A"});
        QVERIFY(timeline.inputs().size() == 2 && timeline.inputs().back().name == "A");
    }

    void aMismatchNamesItsTickAndTheFirstFieldThatDiffers() {
        const Project project = loadSample("stealth");
        Timeline timeline = runOf(project, 70);
        timeline.give({.kind = Given::SetKey,
                       .name = "has_papers",
                       .actor = objectNamed(project, ObjectKind::Actor, "Safe").id});
        runOn(timeline, 60);
        Recording recording = throughAFile(timeline);
        recording.inputs.clear();
        QCOMPARE(departureOf(recording).sentence(),
                 "The replay departs from the recording at tick 71. At tick 120, the first field "
                 "that differs is agents.brains.worldKeys.");

        const std::string state = timeline.world().saveState();
        QVERIFY(!timeline.world().differenceFrom(state));
        timeline.world().teleport(actorNamed(timeline.world(), "Yard guard"), {{3, 0, 3}});
        QCOMPARE(timeline.world().differenceFrom(state).value_or(""),
                 "transforms.places[Yard guard].pose.position");
    }

    void aRecordingThatIsCutAnywhereIsSaidToBeAndADamagedOneToo() {
        const std::string whole = packRecording(runOf(loadSample("ghosts"), 70).recording());
        QVERIFY(rc::check([&] {
            const int kept = pick(0, pick(0, 2) == 0 ? 400 : static_cast<int>(whole.size()));
            RC_ASSERT(unpackRecording(whole.substr(0, kept), "run").error().code ==
                      "recording.truncated");
        }));
        std::string damaged = whole;
        damaged[whole.size() / 2] ^= 1;
        QCOMPARE(unpackRecording(damaged, "run").error().code, "recording.damaged");
        QCOMPARE(unpackRecording("{}\n", "run").error().code, "recording.kind");
    }

    void anyActorCanBeTakenOverAndHandedBack() {
        Yard yard;
        const Id pacer = yard.person("Pacer", "guards", {12, 0, 6}, {}, moveTo({12, 0, 1})).id;
        Timeline timeline = runOf(yard.project, 1);
        timeline.give({.kind = Given::TakeOver, .actor = pacer});
        timeline.give({.name = "D"});
        runOn(timeline, 90);
        QVERIFY(timeline.world().pose(0).position.x > 14 &&
                timeline.world().pose(0).position.z > 5.5);
        timeline.give({.kind = Given::TakeOver});
        runOn(timeline, 200);
        VERIFY_NEAR(timeline.world().pose(0).position, Vec3(12, 0, 1), 0.2);
    }
};

SANDTABLE_TEST(TimelineTest);

} // namespace sandtable

#include "TimelineTest.moc"
