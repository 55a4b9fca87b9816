#include "project/files/ProjectText.h"
#include "terrain/MeshFinish.h"
#include "tests/gui/Studio.h"
#include "widgets/common/Theme.h"
#include "widgets/scene3d/shot/Particles.h"

namespace sandtable {
namespace {

/// Red, green, blue and a hole, from the top left.
QImage quarters() {
    QImage image(32, 32, QImage::Format_ARGB32);
    image.fill(Qt::transparent);
    QPainter painter(&image);
    painter.fillRect(0, 0, 16, 16, Qt::red);
    painter.fillRect(16, 0, 16, 16, Qt::green);
    painter.fillRect(0, 16, 16, 16, Qt::blue);
    painter.end();
    return image;
}

/// A square of 8 m that faces up, with the top of its texture to the north.
ObjectRef placeSheet(Studio& studio, const Vec3& corner, const Id& material) {
    ObjectRef placed;
    studio.edit([&](Project& project) {
        MeshDocument sheet{
            "Sheet",
            std::make_shared<const TriangleMesh>(
                std::vector<Vec3>{{0, 0, 0}, {0, 0, 8}, {8, 0, 8}, {8, 0, 0}},
                std::vector<TriangleMesh::Face>{{0, 1, 2}, {0, 2, 3}}),
            std::make_shared<const MeshFinish>(MeshFinish{
                {{"Face", 2}}, {{{{0, 0}, {0, 1}, {1, 1}}}, {{{0, 0}, {1, 1}, {1, 0}}}}})};
        sheet.properties.values["Face"] = material;
        project.meshes.insert_or_assign(Id("sheet"), Cow(sheet));
        placed = placeObject(project, ObjectKind::PlacedMesh, studio.levelId, corner, Id("sheet"));
    });
    studio.set(placed, placedMeshDescriptor(), {{"position", corner}});
    return placed;
}

} // namespace

class SceneTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aStoreyThatIsCutAwayIsGoneWithWhatStandsOnIt() {
        Studio studio;
        studio.lookFrom(90, -89, 30);
        const int bare = studio.lightAt({9, 0, 9});
        studio.addStoreyOver({{6, 6}, {17, 17}});
        studio.add("Upstairs", {15, 3, 15},
                   {{"shape", "box"}, {"size", Vec3(1.0)}, {"colour", "#ff0000"}});
        studio.add("Downstairs", {12, 0, 12},
                   {{"shape", "box"}, {"size", Vec3(1.0)}, {"colour", "#0000ff"}});
        QVERIFY(isGreen(studio.seenAt({9, 3, 9})) && isRed(studio.seenAt({15, 4, 15})));
        QCOMPARE(studio.pixelsThat(isBlue), 0);

        studio.chooseFromMenu("View", "3D > Cut Away");
        QCOMPARE(studio.pixelsThat(isGreen) + studio.pixelsThat(isRed), 0);
        QVERIFY(isBlue(studio.seenAt({12, 1, 12})));
        QVERIFY2(std::abs(studio.lightAt({9, 0, 9}) - bare) < 3, "It casts no shadow either.");
        QTest::mouseClick(&studio.view, Qt::LeftButton, {}, studio.pixelOf({12, 1, 12}));
        QCOMPARE(studio.window.session().selection(),
                 studio.object(ObjectKind::Actor, "Downstairs"));

        studio.press(Qt::Key_PageUp);
        QVERIFY(isGreen(studio.seenAt({9, 3, 9})) && isRed(studio.seenAt({15, 4, 15})));
    }

    void aCutLowersWallsAndGoesThroughMeshes() {
        Studio studio;
        studio.lookFrom(90, -30, 20);
        studio.fill({{0, 14}, {23, 14}}, {Id("wall")});
        studio.add("Behind", {12, 0, 12},
                   {{"shape", "box"}, {"size", Vec3(0.6)}, {"colour", "#0000ff"}});
        placeSheet(studio, {2, 2.5, 2}, studio.addMaterial({{"colour", "#ff0000"}}).id);
        QVERIFY(studio.pixelsThat(isRed) > 100 && !isBlue(studio.seenAt({12, 0.6, 12})));
        studio.press(Qt::ALT | Qt::Key_7);
        studio.setNumber("Height of the cut", "1");
        QVERIFY(studio.pixelsThat(isRed) == 0 && isBlue(studio.seenAt({12, 0.6, 12})));
    }

    void aStrokeInEitherViewShowsBeforeItEnds() {
        Studio studio;
        studio.press(Qt::Key_F4);
        studio.lookFrom(90, -60, 36);
        studio.set({ObjectKind::Material, Id("wall")}, materialDescriptor(),
                   {{"colour", "#ff0000"}});
        const int steps = studio.history().count();
        studio.choose("Wall");
        Designer::dragIn(studio.level, studio.at({8.5, 8.5}), studio.at({14.5, 8.5}), false);
        QVERIFY(isRed(studio.seenAt({11.5, 3, 8.5})) && !isRed(studio.seenAt({11.5, 0, 14.5})));
        QTest::mouseRelease(&studio.level, Qt::LeftButton, {}, studio.at({14.5, 8.5}));

        Designer::dragIn(studio.view, studio.pixelOf({8.5, 0, 16.5}),
                         studio.pixelOf({14.5, 0, 16.5}), false);
        QVERIFY(isRed(studio.seenAt({11.5, 3, 16.5})));
        QTest::mouseRelease(&studio.view, Qt::LeftButton, {}, studio.pixelOf({14.5, 0, 16.5}));
        QCOMPARE(studio.cells().countPaints().back(), 14U);
        QCOMPARE(studio.history().count(), steps + 2);

        // The side of a wall belongs to its own cell, and not to the floor before or behind it.
        studio.press(Qt::Key_E);
        QTest::mouseClick(&studio.view, Qt::LeftButton, {}, studio.pixelOf({10.5, 2, 17}));
        QCOMPARE(studio.cells().materialAt({10, 16}), Id());
        studio.history().setIndex(steps);
        QCOMPARE(studio.pixelsThat(isRed), 0);
    }

    void aMeshWearsItsTextureTheRightWayRound() {
        Studio studio;
        const ObjectRef paint = studio.addMaterial(
            {{"shading", "unlit"}, {"tinted", false}, {"texture", studio.addPicture(quarters())}});
        placeSheet(studio, {8, 1, 8}, paint.id);
        QCOMPARE(studio.seenAt({10, 1, 10}), QColor(Qt::red));
        QCOMPARE(studio.seenAt({14, 1, 10}), QColor(Qt::green));
        QCOMPARE(studio.seenAt({10, 1, 14}), QColor(Qt::blue));
        QCOMPARE(studio.lightAt({14, 1, 14}), 0);
        studio.set(paint, renderMaterialDescriptor(), {{"cut_out", true}});
        QVERIFY(studio.lightAt({14, 1, 14}) > 100);

        studio.lookFrom(90, 20, 2, {10, 1, 10});
        QCOMPARE(studio.pixelsThat(isRed), 0);
        studio.set(paint, renderMaterialDescriptor(), {{"two_sided", true}});
        QCOMPARE(studio.seenAt({10, 1, 10}), QColor(Qt::red));

        // An actor's mesh is stretched to its size, and turns with it.
        studio.add("Flag", {4, 0, 4}, {{"shape", "mesh"}, {"size", Vec3(4, 2, 2)}}, 180);
        studio.restyle(studio.object(ObjectKind::Actor, "Flag"), {{"mesh", Id("sheet")}});
        studio.lookFrom(90, -70, 12, {4, 1, 4});
        QCOMPARE(studio.seenAt({5, 1, 4.5}), QColor(Qt::red));
        QCOMPARE(studio.seenAt({3, 1, 4.5}), QColor(Qt::green));
    }

    void cellsWearTheirMaterialsTextureAndTheirArt() {
        Studio studio;
        const Id picture = studio.addPicture(quarters());
        const ObjectRef paint = studio.addMaterial({{"texture", picture}, {"texture_size", 8.0}});
        studio.set({ObjectKind::Material, Id("floor")}, materialDescriptor(),
                   {{"render", paint.id}});
        QVERIFY(isRed(studio.seenAt({10, 0, 10})) && isGreen(studio.seenAt({14, 0, 10})) &&
                isBlue(studio.seenAt({10, 0, 14})));
        studio.edit([&](Project& project) {
            const Id tileset = addTileset(project, picture, {16, 16}).id;
            const Id art = addArtLayer(project, studio.levelId, {}, "Art").value_or(ObjectRef()).id;
            project.levels.at(studio.levelId)
                .edit()
                .artLayers.at(art)
                .cells.fill({{9, 10}, {9, 10}}, tileCell({tileset, {0, 1}}));
        });
        QVERIFY(isBlue(studio.seenAt({9.5, 0, 10.5})) && isRed(studio.seenAt({10.5, 0, 9.5})));
    }

    void aMaterialChoosesItsPassesInTheInspectorAndKeepsThem() {
        Studio studio;
        studio.lookFrom(90, -20, 14);
        studio.fill({{0, 14}, {23, 14}}, {Id("wall")});
        const ObjectRef spy = studio.add(
            "Spy", {12, 0, 12}, {{"shape", "box"}, {"size", Vec3(1.0)}, {"colour", "#ff0000"}});
        studio.chooseFromMenu("Project", "Add Render Material");
        const Id ghost = studio.project().settings->renderMaterials.begin()->first;
        QTRY_VERIFY(studio.sees("Roughness"));
        QVERIFY(!studio.sees("Bands") && !studio.sees("Overlay opacity"));
        studio.setOption("Shading", "Toon");
        QVERIFY(!studio.sees("Roughness"));
        studio.setNumber("Bands", "5");
        studio.restyle(spy, {{"material", ghost}});
        QCOMPARE(studio.pixelsThat(isRed), 0);
        studio.control("Overlay").setFocus();
        studio.press(Qt::Key_Space);
        studio.setNumber("Overlay opacity", "1");
        QCOMPARE(studio.seenAt({12, 0.5, 12}), QColor(Qt::red));
        QVERIFY(studio.undoesAndRedoes());

        const Scratch scratch;
        studio.answerFileDialog(Qt::CTRL | Qt::Key_S, scratch.path("saved"));
        const std::string exported = exportOf(loadProject(scratch.file("saved")).value().project);
        const Fields kept =
            readBundle(exported, "export.json").value().renderMaterials.at(0).fields;
        QVERIFY(kept["shading"] == Value("toon") && kept["bands"] == Value(5) &&
                kept["overlay_opacity"] == Value(1.0));
    }

    void everyPassCompilesWithAllThatASurfaceCanNeed() {
        Studio studio;
        studio.add("Lamp", {12, 0, 12}, {{"shape", "point_light"}});
        const ObjectRef paint =
            studio.addMaterial({{"texture", studio.addPicture(quarters())}, {"cut_out", true}});
        studio.set({ObjectKind::Material, Id("floor")}, materialDescriptor(),
                   {{"render", paint.id}});
        placeSheet(studio, {8, 1, 8}, paint.id);
        studio.press(Qt::ALT | Qt::Key_7);
        for (const RenderPass& pass : renderPasses()) {
            const bool isShading = pass.stage == RenderPass::Stage::Shading;
            studio.set(paint, renderMaterialDescriptor(),
                       isShading ? Studio::Given{{"shading", pass.descriptor.id}}
                                 : Studio::Given{{pass.descriptor.id, true}});
            QVERIFY(studio.pixelsThat(isRed) > 100);
            QCOMPARE(studio.view.rendered().trouble, "");
        }
    }

    void drawCallsDoNotGrowWithActorsThatLookAlike() {
        Studio studio;
        studio.lookFrom(90, -89, 45);
        studio.add("Lamp", {12, 0, 12},
                   {{"shape", "point_light"}, {"dip", 90.0}, {"shadows", false}});
        studio.add("Sun", {1, 0, 1}, {{"shape", "directional_light"}});
        const ObjectRef paint = studio.addMaterial({{"shading", "toon"}, {"outline", true}});
        studio.add("Soldier", {2, 0, 2}, {{"material", paint.id}, {"size", Vec3(0.25)}});
        const Id soldier = studio.object(ObjectKind::Archetype, "Soldier").id;
        int count = 1;
        // The first picture after a change, which also draws the shadows again.
        const auto growTo = [&](int wanted) {
            studio.picture();
            studio.edit([&](Project& project) {
                auto& actors = project.levels.at(studio.levelId).edit().actors.edit();
                for (; count < wanted; ++count) {
                    PlacedActor& actor = actors[Id(std::to_string(count))] = {"Soldier", soldier};
                    actor.placement.values["position"] =
                        Vec3(2 + (count % 64 * 0.3), 0, 2 + ((count >> 6) * 0.3));
                }
            });
            QSignalSpy(&studio.view, &SceneView::pictureChanged).wait(patience);
            return studio.view.rendered();
        };
        const Rendered few = growTo(2);
        const Rendered many = growTo(200);
        const Rendered crowd = growTo(4000);
        QVERIFY(few.drawCalls > 3);
        QCOMPARE(many.drawCalls, few.drawCalls);
        QCOMPARE(crowd.drawCalls, few.drawCalls);
        QVERIFY(many.triangles > few.triangles + (198UL * 100));
        QVERIFY2(crowd.triangles > 4000UL * 8 && crowd.triangles < many.triangles,
                 "Thousands are drawn plainer.");

        studio.lookFrom(90, -89, 2, {23, 0, 23});
        studio.picture();
        QVERIFY2(studio.view.rendered().triangles < 2000, "None of them is in view.");
    }

    void aLevelFarFromTheOriginLooksTheSame() {
        Studio studio;
        const auto ballAt = [&](const Vec3& place) {
            studio.add("Ball " + std::to_string(place.x), place,
                       {{"shape", "sphere"}, {"size", Vec3(0.1)}, {"colour", "#ff0000"}});
            studio.lookFrom(80, -10, 0.5, place);
            return studio.pixelsThat(isRed);
        };
        const int near = ballAt({50, 5, 50});
        QVERIFY(near > 1000);
        QVERIFY(std::abs(ballAt({99'000, 5, 99'000}) - near) < near / 100);
    }

    void particlesLeaveAsTheirFieldsSay() {
        Fields smoke(appearanceComponent());
        for (const auto& [field, value] :
             Studio::Given{{"rate", 50.0}, {"lifetime", 2.0}, {"speed", 4.0}, {"spread", 30.0}}) {
            smoke[field] = value;
        }
        QVERIFY(rc::check([&] {
            const Transform frame{{5, 1, 5}, turnedBy(pick(0, 360), pick(-90, 90))};
            const std::vector<Particle> particles =
                particlesOf(smoke, frame, pick(0, 100'000) / 60.0, pick(0, 99), 1000);
            RC_ASSERT(std::abs(std::ssize(particles) - 100) <= 1);
            Vec3 sum(0.0);
            for (const Particle& particle : particles) {
                const Vec3 own = frame.toOwn(particle.position);
                RC_ASSERT(own.y >= (glm::length(own) * std::cos(glm::radians(30.0))) - 1e-6);
                RC_ASSERT(glm::length(own) <= 2 * 4 * 1.25);
                sum += own / 100.0;
            }
            RC_ASSERT(glm::distance(sum, Vec3(0, 3.7, 0)) < 0.7);
        }));
        QCOMPARE(particlesOf(smoke, {}, 3.01, 1, 20).size(), 20U);
        smoke["speed"] = 0.0;
        smoke["fall"] = 10.0;
        QVERIFY(std::abs(particlesOf(smoke, {}, 3.01, 1, 1000).back().position.y + 19.8) < 0.01);
        smoke["rate"] = 0.0;
        QVERIFY(particlesOf(smoke, {}, 3, 1, 1000).empty());
    }

    void particlesAreDrawnAndRewindWithTheTimeline() {
        Studio studio;
        studio.lookFrom(90, -10, 12, {12, 2, 12});
        studio.add("Fire", {12, 0, 12},
                   {{"shape", "particles"},
                    {"colour", "#ff0000"},
                    {"end_colour", "#00ff00"},
                    {"rate", 200.0},
                    {"lifetime", 2.0},
                    {"speed", 2.0},
                    {"spread", 5.0}});
        QVERIFY(isRed(studio.seenAt({12, 0.3, 12})) && isGreen(studio.seenAt({12, 3, 12})));
        QVERIFY(!isRed(studio.seenAt({14, 0.3, 12})) && !isGreen(studio.seenAt({12, 5.5, 12})));
        runUntil(studio, 20);
        const QImage early = studio.picture();
        runUntil(studio, 50);
        QVERIFY(studio.picture() != early);
        runUntil(studio, 20);
        QCOMPARE(studio.picture(), early);
    }

    void theTopDownViewsOverlaysLieInTheLevelAndWallsHideThem() {
        Studio studio;
        studio.lookFrom(90, -35, 30);
        studio.fill({{4, 14}, {11, 14}}, {Id("wall")});
        const ObjectRef guard = studio.add("Guard", {16, 0, 16}, {}, 90);
        studio.give(guard, sightComponent(), {});
        studio.give(guard, bodyComponent(), {{"size", Vec3(3.0)}});
        studio.edit([&](Project& project) {
            addRoute(project, {ObjectKind::Route, Id("round"), studio.levelId},
                     {{2, 0, 12}, {14, 0, 12}}, {});
        });
        placeSheet(studio, {0, 1, 16}, {});
        studio.settle();
        const auto changeBy = [&](const char* overlay) {
            const QImage before = studio.picture();
            studio.window.findChild<QAction*>(overlay)->toggle();
            const QImage after = studio.picture();
            return [&studio, before, after](const Vec3& point) {
                const QRect about(studio.pixelOf(point) - QPoint(6, 2), QSize(13, 5));
                return before.copy(about) != after.copy(about);
            };
        };
        const auto route = changeBy("showRoutes");
        QVERIFY(route({13, 0, 12}) && !route({8, 0, 12}) && !route({13, 0, 10}));
        const auto cone = changeBy("showSight");
        QVERIFY(cone({16, 1.6, 11}) && !cone({16, 1.6, 20}));
        const auto mesh = changeBy("showNavMesh");
        QVERIFY(mesh({20, 0, 6}) && !mesh({8, 2, 15}));
        const auto body = changeBy("showPhysics");
        QVERIFY(body({16, 3, 17.5}) && !body({20, 0, 20}));
        const auto tree = changeBy("showBoxTrees");
        QVERIFY(tree({6, 1, 16}) && !tree({20, 0, 20}));
    }
};

SANDTABLE_TEST(SceneTest);

} // namespace sandtable

#include "SceneTest.moc"
