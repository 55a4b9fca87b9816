#include "tests/support/Corpus.h"
#include "import/draft/Summary.h"
#include "tests/import/TreeOutline.h"
#include "tests/import/Walking.h"
#include "tests/support/Gaits.h"
#include "tests/support/MotionFiles.h"

namespace sandtable {
namespace {

struct FromCorpus : Importing {
    explicit FromCorpus(const std::string& file, ImportOptions options = {}) {
        bringIn(corpusFolder() / file, std::move(options));
    }
};

/// "WIDTHxHEIGHT TILES OBJECTS" for each level.
std::string levelCounts(const Importing& importing) {
    std::vector<std::string> levels;
    for (const ObjectRef& level : importing.last.documents) {
        const CellGrid& cells = importing.project.levels.at(level.id)->cells;
        const LevelCounts counts = countsOf(importing.project, level.id);
        levels.push_back(fmt::format("{}x{} {} {}", cells.width(), cells.height(), counts.tiles,
                                     counts.objects));
    }
    return fmt::format("{}", fmt::join(levels, ", "));
}

std::string nodeCounts(const Project& project) {
    std::vector<std::string> graphs;
    for (const auto& [id, graph] : project.graphs) {
        graphs.push_back(fmt::format("{}", graph->nodes.size()));
    }
    return fmt::format("{}", fmt::join(graphs, " "));
}

/// For a map with one sheet: the sum of its tiles' global ids, and how many are flipped.
std::pair<int, int> gidSumAndFlips(const Importing& importing, const std::string& layer,
                                   int columns) {
    const CellGrid& cells =
        importing.level().artLayers.at(importing.object(ObjectKind::ArtLayer, layer).id).cells;
    const std::vector<std::size_t> counts = cells.countPaints();
    std::pair<int, int> totals;
    for (std::size_t paint = 1; paint < counts.size(); ++paint) {
        const Tile tile = tileIn(cells.palette()[paint]).value_or(Tile());
        totals.first +=
            static_cast<int>(counts[paint]) * (1 + tile.place.column + (tile.place.row * columns));
        totals.second += tile.turn != Orientation() ? static_cast<int>(counts[paint]) : 0;
    }
    return totals;
}

const std::map<std::string, std::string> nodesByTreeFile{
    {"btcpp/Check.xml", "3"},
    {"btcpp/log_test.xml", "3 3"},
    {"btcpp/subtree_test.xml", "5 3 3"},
    {"btcpp/subtrees/Talk.xml", "3"},
    {"groot-v3/crossdoor_with_subtree.xml", "7 6"},
    {"groot-v3/show_all.xml", "15"},
    {"groot-v3/subtree_with_remapping.xml", "5 1"},
    {"groot2/LightsBT.btproj", "14 6 4 9"},
    {"groot2/lights.xml", "14 6 4 9"},
    {"nav2-v3/navigate_through_poses_w_replanning_and_recovery.xml", "20"},
    {"nav2/follow_point.xml", "10"},
    {"nav2/navigate_on_route_graph_w_recovery.xml", "49"},
    {"nav2/navigate_to_pose_w_replanning_and_recovery.xml", "38"}};

} // namespace

class CorpusTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void init() {
        if (!exists(corpusFolder() / "tiled")) {
            QSKIP("The corpus is absent.");
        }
    }

    void tiledMapsHaveTheirCounts() {
        const std::map<std::string, std::string> counts{
            {"tiled-examples/orthogonal-outside.tmx", "45x31 1585 29"},
            {"tiled-examples/isometric_grass_and_water.tmx", "25x25 625 0"},
            {"tiled-examples/hexagonal-mini.tmx", "20x20 400 0"},
            {"tiled-examples/sticker-knight/map/sandbox.tmx", "79x45 0 114"},
            {"rs-tiled/tiled_csv.tmx", "100x100 161 4"},
            {"rs-tiled/tiled_base64_gzip.tmx", "100x100 161 4"},
            {"rs-tiled/tiled_base64_zstandard.tmx", "100x100 161 4"},
            {"rs-tiled/tiled_base64_zlib_infinite.tmx", "64x64 2580 4"},
            {"rs-tiled/tiled_group_layers.tmx", "8x8 27 0"},
            {"rs-tiled/tiled_flipped.tmx", "2x2 4 0"},
            {"pytiled/layer_tests/all_layer_types/map.json", "8x6 48 1"},
            {"pytiled/layer_tests/b64_zlib/map.json", "8x6 48 1"},
            {"pytiled/layer_tests/infinite_map/map.json", "8x8 48 0"},
            {"tileson/test-maps/ultimate_test_v1.5.tmj", "32x16 207 19"}};
        for (const auto& [file, wanted] : counts) {
            const FromCorpus map("tiled/" + file);
            QCOMPARE(levelCounts(map), wanted);
            QCOMPARE(map.errors(), "");
        }
        const FromCorpus outside("tiled/tiled-examples/orthogonal-outside.tmx");
        QCOMPARE(gidSumAndFlips(outside, "Ground", 24), std::pair(222'518, 3));
        QCOMPARE(gidSumAndFlips(outside, "Fringe", 24), std::pair(39'757, 48));
        QCOMPARE(gidSumAndFlips(FromCorpus("tiled/rs-tiled/tiled_base64_zstandard.tmx"),
                                "Tile Layer 1", 14),
                 std::pair(5963, 0));
        QCOMPARE(gidSumAndFlips(FromCorpus("tiled/tiled-examples/isometric_grass_and_water.tmx"),
                                "Tile Layer 1", 4),
                 std::pair(4390, 0));
        QCOMPARE(gidSumAndFlips(FromCorpus("tiled/tiled-examples/hexagonal-mini.tmx"), "Ground", 5),
                 std::pair(3421, 0));
    }

    void ldtkProjectsHaveTheirCounts() {
        const std::map<std::string, std::pair<std::string, std::size_t>> counts{
            {"Typical_TopDown_example", {"32x16 1300 8, 16x16 762 8, 16x16 736 5", 363}},
            {"Typical_2D_platformer_example",
             {"53x21 1467 7, 42x22 1122 6, 29x16 559 1, 19x20 498 1", 1713 + 343}},
            {"Test_file_for_API_showing_all_features",
             {"43x36 120 11, 16x16 188 1, 16x10 68 0, 17x12 30 0", 221}},
            {"SeparateLevelFiles", {"15x15 0 0, 15x15 0 0, 15x15 0 0", 51}}};
        for (const auto& [file, wanted] : counts) {
            const FromCorpus project("ldtk/" + file + ".ldtk");
            std::size_t blocked = 0;
            for (const ObjectRef& level : project.last.documents) {
                blocked += countsOf(project.project, level.id).blockedCells;
            }
            QCOMPARE(std::pair(levelCounts(project), blocked), wanted);
            QCOMPARE(project.errors(), "");
        }
    }

    void treesHaveTheirCountsAndSurviveBeingWritten() {
        for (const auto& [file, wanted] : nodesByTreeFile) {
            const FromCorpus trees("bt/" + file);
            QCOMPARE(nodeCounts(trees.project), wanted);
            QCOMPARE(trees.errors(), "");
            QCOMPARE(graphFilesOf(writtenAndImported(trees.project)), graphFilesOf(trees.project));
        }
    }

    void allTreesAndThePaletteFitInOneProjectInEitherOrder() {
        const FilePath palette = corpusFolder() / "bt/nav2/nav2_tree_nodes.xml";
        FromCorpus first("bt/nav2/nav2_tree_nodes.xml");
        QCOMPARE(first.project.settings->customNodes.size(), 81U);
        QCOMPARE(
            std::ranges::count(listAllObjects(first.project), ObjectKind::Port, &ObjectRef::kind),
            252 + 74 + 1);
        Importing last;
        for (const auto& [file, counts] : nodesByTreeFile) {
            first.bringIn(corpusFolder() / "bt" / file);
            QVERIFY2(!file.starts_with("nav2") ||
                         first.warnings().find("import.kept") == std::string::npos,
                     first.warnings().c_str());
            last.bringIn(corpusFolder() / "bt" / file);
        }
        last.bringIn(palette);
        QCOMPARE(first.errors() + last.errors(), "");
    }

    void meshesHaveTheirCountsAndBounds() {
        const FromCorpus dungeon("obj/dungeon.obj");
        const TriangleMesh& mesh = *dungeon.project.meshes.begin()->second->geometry;
        QCOMPARE(std::pair(mesh.faces().size(), mesh.vertices().size()),
                 std::pair(10'133UL, 5101UL));
        VERIFY_NEAR(mesh.bounds().min, Vec3(-25.015, -0.003, -90.041), 0.001);
        VERIFY_NEAR(mesh.bounds().max, Vec3(49.305, 40.177, 8.891), 0.001);
        VERIFY_CONTAINS(FromCorpus("obj/nav_test.obj").summary(), "1612 triangles");
        VERIFY_CONTAINS(FromCorpus("skinned/Fox.glb").summary(), "576 triangles");
    }

    void motionCaptureHasItsCountsAndEndsWhereItShould() {
        for (const auto& [file, joints, frames, trim, foot, place] :
             {std::tuple{"walk_01", 31U, 344, 1, "LeftFoot", Vec3(11.405, 2.755, 23.750)},
              {"131_01", 31U, 994, 0, "LeftAnkle", Vec3(9.190, 1.584, 9.887)},
              {"01_01", 31U, 2752, 1, "LeftFoot", Vec3(11.125, 2.439, 38.414)},
              {"mass/walk", 37U, 132, 0, "Character1_RightFoot", Vec3(-44.187, 25.804, -114.080)},
              {"mass/run", 37U, 66, 0, "Character1_RightFoot", Vec3(11.116, 57.309, 23.570)}}) {
            const FromCorpus bvh(fmt::format("bvh/{}.bvh", file), {{"scale", "1"}});
            const auto library = resolveAnimation(bvh.project);
            const Clip& clip = library->clips().at(0);
            QCOMPARE(std::tuple(clip.keys->tracks.size(), clip.keys->frames, clip.firstFrame(),
                                clip.keys->rate),
                     std::tuple(joints, frames, trim, 120.0));
            VERIFY_NEAR(jointAt(bvh.project, clip.name, frames - 1, foot), place, 0.01);
            QCOMPARE(std::ranges::count(library->skeletons().at(0).map.bones, -1), 0);
        }
    }

    void aCapturedWalkKeepsBonesAndFootingOnAnotherSkeleton() {
        const auto cmu = resolveAnimation(FromCorpus("bvh/walk_01.bvh").project);
        const auto mass = resolveAnimation(FromCorpus("bvh/mass/walk.bvh").project);
        const Retargeted walk(cmu->clips().at(0), cmu->skeletons().at(0), mass->skeletons().at(0),
                              0.25);
        qInfo("%d planted frames slide %.4f m, and %.4f m in the source", walk.plantedFrames,
              walk.targetSlide, walk.sourceSlide);
        QVERIFY(walk.plantedFrames > 300);
        QVERIFY(walk.worstStretch < 1e-9);
        QVERIFY(walk.targetSlide <= walk.sourceSlide);
    }

    void oneCapturedGaitThatDoesNotLoopKeepsItsStrideAtAnySpeed() {
        for (const char* file : {"bvh/walk_01.bvh", "bvh/mass/walk.bvh", "bvh/mass/run.bvh"}) {
            const auto library = resolveAnimation(FromCorpus(file).project);
            const Skeleton& skeleton = library->skeletons().at(0);
            Fields component(animatorComponent());
            component["skeleton"] = skeleton.id;
            component["clips"] = ValueList{{library->clips().at(0).id}};
            const Animator animator = animatorOf(*library, component);
            const auto placesAt = [&](const ClipTime& moment) {
                return library->take(skeleton, 0).postureAt(moment.seconds);
            };
            for (const double speed : {0.8, 1.3, 3.0, 6.0}) {
                Playback playback;
                double worst = 0;
                for (int tick = 0; tick < 600; ++tick) {
                    if (animator.advance(playback, 1.0 / 60, speed) || tick % 6 == 0) {
                        const ClipTime before = playback.now;
                        animator.search(playback, straightOn(speed));
                        worst = std::max(worst, tick > 0
                                                    ? leapBetween(*skeleton.bones, placesAt(before),
                                                                  placesAt(playback.now))
                                                    : 0);
                    }
                }
                // The run's own ends are 0.24 m apart, and any other frame is over half a metre
                // away.
                QVERIFY2(worst < 0.25,
                         fmt::format("{} at {} m/s: {} m", file, speed, worst).c_str());
            }
        }
    }

    void aSkinnedAnimalHasItsJointsAndClips() {
        const FromCorpus fox("skinned/Fox.glb");
        const auto library = resolveAnimation(fox.project);
        QCOMPARE(library->skeletons().at(0).bones->size(), 24U);
        QCOMPARE(library->clips().size(), 3U);
        for (const auto& [name, seconds] :
             {std::pair{"Survey", 3.417}, {"Walk", 0.708}, {"Run", 1.158}}) {
            VERIFY_NEAR(
                findById(library->clips(), fox.object(ObjectKind::Clip, name).id)->seconds(),
                seconds, 0.001);
        }
        QCOMPARE(fox.errors(), "");
    }

    void actorFilesHaveTheirCounts() {
        FromCorpus actors("actors/World/World.xml");
        QCOMPARE(actors.level().actors->size(), 7U);
        QCOMPARE(std::ranges::count_if(
                     *actors.level().actors,
                     [](const auto& actor) { return !actor.second.overrides.empty(); }),
                 1);
        for (const auto& entry :
             std::filesystem::directory_iterator(corpusFolder() / "actors/Actors")) {
            actors.bringIn(entry.path());
        }
        QCOMPARE(actors.project.archetypes.size(), 11U);
        QCOMPARE(actors.errors(), "");
        QCOMPARE(FromCorpus("actors/Config/physics.xml").summary(),
                 "Added 5 physics materials, 69 densities. Updated 1 density.");
    }

    void anActorWalksFromOneFloorOfTheDungeonToAnother() {
        const FromCorpus dungeon("obj/dungeon.obj");
        const Vec3 upstairs(19.5, 15, -67);
        VERIFY_NEAR(endOfWalk(dungeon.project, dungeon.levelId(), {0, 10, 0}, upstairs), upstairs,
                    0.7);
    }

    void anActorWalksThroughTheTopDownSample() {
        const FromCorpus world("ldtk/Typical_TopDown_example.ldtk", {{"join", "yes"}});
        const Vec3 start = world.fieldsOf(ObjectKind::Marker, "Player").get<Vec3>("position");
        for (const Vec3 goal : {Vec3(3.5, 0, 4.5), Vec3(57.5, 0, 8.5)}) {
            VERIFY_NEAR(endOfWalk(world.project, world.levelId(), start, goal), goal, 0.6);
        }
    }
};

SANDTABLE_TEST(CorpusTest);

} // namespace sandtable

#include "CorpusTest.moc"
