#include "agents/Components.h"
#include "app/threads/ThreadPool.h"
#include "base/JsonText.h"
#include "project/edits/LevelEdits.h"
#include "project/edits/ObjectEdits.h"
#include "sim/Checkpoint.h"
#include "tests/sim/Yard.h"
#include "tests/support/Projects.h"
#include "tests/support/Testing.h"

#include <future>

namespace sandtable {
namespace {

/// The warehouse with enough actors to fill several batches, and crates in their way.
Project crowdedSample() {
    Project project = loadWarehouse();
    const std::vector<ObjectRef> routes = listObjects(project, ObjectKind::Route, Id("warehouse"));
    for (int index = 0; index < 210; ++index) {
        const ObjectRef actor{ObjectKind::Actor, Id(std::to_string(index)), Id("warehouse")};
        const int row = index / 14;
        const bool crate = index % 10 == 0;
        const char* person = index % 7 == 0 ? "intruder" : "guard";
        placeActor(project, actor, Id(crate ? "crate" : person),
                   {8.5 + (index % 14), 0, 12.6 + (row * 0.25)}, index);
        setField(project, actor, patrolComponent(), "route", routes[index % routes.size()].id);
    }
    return project;
}

void collectValues(Json& json, std::vector<Json*>& values) {
    values.push_back(&json);
    if (auto* array = std::get_if<Json::Array>(&json.storage())) {
        for (Json& item : *array) {
            collectValues(item, values);
        }
    } else if (auto* object = std::get_if<Json::Object>(&json.storage())) {
        for (auto& [key, member] : *object) {
            collectValues(member, values);
        }
    }
}

} // namespace

class WorldTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theSampleGuardChasesLosesSightBehindAWallAndShovesACrate() {
        World world(bundleOf(loadWarehouse()), 0, 0);
        const ActorIndex guard = actorNamed(world, "Aisle guard");
        const ActorIndex crate = actorNamed(world, "Crate");
        const Vec3 crateStart = world.pose(crate).position;
        const Vec3 eye(0, 1.6, 0);
        bool lostBehindWall = false;
        for (bool saw = false; world.tick() < 1200;
             saw = world.agents().perception(guard).seesEnemy) {
            const bool clear =
                world.hasLineOfSight({world.pose(guard).position + eye,
                                      world.pose(actorNamed(world, "Intruder")).position + eye});
            world.step(Jobs());
            QVERIFY(clear || !world.agents().perception(guard).seesEnemy);
            lostBehindWall = lostBehindWall || (saw && !clear);
        }
        QVERIFY(lostBehindWall);
        QVERIFY(glm::distance(world.pose(crate).position, crateStart) > 0.5);
        VERIFY_NEAR(world.pose(crate).position.y, 0.0, 0.05);
    }

    void threadsWatchingAndOtherWorldsChangeNoHash() {
        const auto bundle = bundleOf(crowdedSample());
        World alone(bundle, 0, 3);
        const auto expected = hashesOf(alone, 200);
        World pooled(bundle, 0, 3);
        pooled.watch(1);
        auto pooledHashes =
            std::async(std::launch::async, [&] { return hashesOf(pooled, 200, ThreadPool(8)); });
        World unruly(bundle, 0, 3);
        QCOMPARE(hashesOf(unruly, 200, UnrulyJobs()), expected);
        QCOMPARE(pooledHashes.get(), expected);
    }

    void theSeedChangesWhatHappens() {
        const auto intruderAfter = [bundle = bundleOf(loadWarehouse())](std::uint64_t seed) {
            World world(bundle, 0, seed);
            hashesOf(world, 100);
            return world.pose(actorNamed(world, "Intruder")).position;
        };
        QVERIFY(glm::distance(intruderAfter(0), intruderAfter(1)) > 0.01);
    }

    void everyCheckpointOfABusyWorldGivesAllTheLaterHashes() {
        const auto bundle = bundleOf(crowdedSample());
        World original(bundle, 0, 1);
        std::vector<std::string> checkpoints;
        std::vector<std::vector<std::uint64_t>> seconds;
        for (int second = 0; second < 5; ++second) {
            checkpoints.push_back(packCheckpoint(original, original.saveState()));
            seconds.push_back(hashesOf(original, 60));
        }
        for (std::size_t first = 0; first < checkpoints.size(); ++first) {
            World restored(bundle, 0, 99);
            QVERIFY(restoreCheckpoint(restored, checkpoints[first], "").has_value());
            for (std::size_t second = first; second < seconds.size(); ++second) {
                QCOMPARE(hashesOf(restored, 60), seconds[second]);
            }
        }
    }

    void aDamagedOrForeignCheckpointIsRefused() {
        Project project = loadWarehouse();
        World world(bundleOf(project), 0, 0);
        const std::string bytes = packCheckpoint(world, world.saveState());
        QCOMPARE(restoreCheckpoint(world, bytes.substr(0, bytes.size() - 1), "").error().code,
                 "checkpoint.damaged");
        setField(project, {ObjectKind::Archetype, Id("guard")}, sightComponent(), "range", 9.0);
        World changed(bundleOf(project), 0, 0);
        QCOMPARE(restoreCheckpoint(changed, bytes, "").error().code, "checkpoint.mismatch");
    }

    void aBundleReadsBackToTheSameTextAndTheSameRun() {
        const auto bundle = bundleOf(crowdedSample());
        const auto read = std::make_shared<Bundle>(readBundle(writeBundle(*bundle), "").value());
        QVERIFY(writeBundle(*read) == writeBundle(*bundle));
        World fromProject(bundle, 0, 0);
        World fromText(read, 0, 0);
        QCOMPARE(hashesOf(fromText, 130), hashesOf(fromProject, 130));
    }

    void anExpressionIsExportedParsedAndRunsTheSameFromTheExport() {
        Project project = loadWarehouse();
        const ObjectRef chase = objectNamed(project, ObjectKind::Node, "Chase");
        World plain(bundleOf(project), 0, 0);
        setField(project, chase, standardNodes().find("chase")->descriptor, "speed",
                 Binding{"1.4 * 2"});
        std::string text = writeBundle(*bundleOf(project));
        const std::string parsed = "[\"*\", [\"float\", 1.4], [\"int\", 2]]";
        VERIFY_CONTAINS(text, parsed);
        World exported(std::make_shared<Bundle>(readBundle(text, "").value()), 0, 0);
        QCOMPARE(hashesOf(exported, 400), hashesOf(plain, 400));
        text.replace(text.find(parsed), parsed.size(), "[]");
        VERIFY_CONTAINS(readBundle(text, "").error().message,
                        "/fields/speed/parsed is not the parsed form");
    }

    void aBundleWhoseFlockNodeNamesNoFlockOfItsOwnIsRefused() {
        std::string text = writeBundle(*bundleOf(loadSample("flocking")));
        const std::string field = "\"flock\": \"";
        text.insert(text.find(field) + field.size(), "gone-");
        const Result<Bundle> read = readBundle(text, "");
        QVERIFY(!read);
        VERIFY_CONTAINS(read.error().message, "/fields/flock is \"gone-");
    }

    void aBundleWithAnyValueReplacedIsRefusedWithItsPlaceOrRuns_data() {
        QTest::addColumn<QString>("sample");
        QTest::newRow("stealth") << "stealth";
        QTest::newRow("physics") << "physics";
    }

    void aBundleWithAnyValueReplacedIsRefusedWithItsPlaceOrRuns() {
        QFETCH(const QString, sample);
        const Json whole = *readJson(writeBundle(*bundleOf(loadSample(sample))), "",
                                     [](Json& json) { return json; });
        const std::array<Json, 9> replacements{
            Json(), -1, 0, 3, 1e30, "x", true, Json::Array(), Json::object()};
        SplitMix64 random(1);
        int refused = 0;
        for (int attempt = 0; attempt < 1500; ++attempt) {
            Json damaged = whole;
            std::vector<Json*> values;
            collectValues(damaged, values);
            *values[random.next() % values.size()] =
                replacements[random.next() % replacements.size()];
            if (auto bundle = readBundle(toText(damaged), "bundle.json")) {
                World world(std::make_shared<Bundle>(std::move(*bundle)), 0, 0);
                hashesOf(world, 70);
            } else {
                QVERIFY(bundle.error().line > 0 && bundle.error().file == "bundle.json");
                ++refused;
            }
        }
        QVERIFY(refused > 750 && refused < 1500);
    }
};

SANDTABLE_TEST(WorldTest);

} // namespace sandtable

#include "WorldTest.moc"
