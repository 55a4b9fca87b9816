#include "tests/gui/Studio.h"

namespace sandtable {
namespace {

const Vec3 studioMiddle(12, 0, 12);

/// Of the floor round the middle: to the east, north, west and south.
std::array<int, 4> lightRound(Studio& studio, double distance = 3) {
    std::array<int, 4> lights{};
    for (int side = 0; side < 4; ++side) {
        lights[side] = studio.lightAt(studioMiddle + (directionOf(90 * side) * distance));
    }
    return lights;
}

/// Those that last for some pixels, along a line through a ball of radius 3.
std::size_t tonesAcross(Studio& studio, const Vec3& ball) {
    const QImage image = studio.picture();
    const QPoint left = studio.pixelOf(ball - Vec3(2.9, 0, 0));
    std::map<QRgb, int> lengths;
    for (int x = left.x(); x < studio.pixelOf(ball + Vec3(2.9, 0, 0)).x(); ++x) {
        ++lengths[image.pixel(x, left.y())];
    }
    return std::ranges::count_if(lengths, [](const auto& tone) { return tone.second > 1; });
}

} // namespace

class LightingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aShadowFallsAwayFromTheSun() {
        Studio studio;
        studio.lookFrom(90, -89, 22);
        const ObjectRef post =
            studio.add("Post", studioMiddle, {{"shape", "box"}, {"size", Vec3(1, 4, 1)}});
        const ObjectRef sun =
            studio.add("Sun", {1, 0, 1}, {{"shape", "directional_light"}, {"dip", 45.0}});
        const int lit = studio.lightAt({4, 0, 8});
        for (int towards = 0; towards < 4; ++towards) {
            studio.set(sun, placementDescriptor(), {{"facing", 90.0 * towards}});
            const std::array<int, 4> lights = lightRound(studio);
            for (int side = 0; side < 4; ++side) {
                QVERIFY(side == towards ? lights[side] < lit - 20
                                        : std::abs(lights[side] - lit) < 4);
            }
            // At 45 degrees it is as long as the post is tall.
            QVERIFY(lightRound(studio, 4.3)[towards] < lit - 20);
            QVERIFY(lightRound(studio, 4.7)[towards] > lit - 4);
        }
        studio.restyle(sun, {{"shadows", false}});
        QVERIFY(lightRound(studio)[3] > lit - 4);
        studio.restyle(sun, {{"shadows", true}});
        QVERIFY(lightRound(studio)[3] < lit - 20);
        studio.restyle(post, {{"material", studio.addMaterial({{"shadows", false}}).id}});
        QVERIFY(lightRound(studio)[3] > lit - 4);
    }

    void directionalLightsAddTheirColoursByTheirAngles() {
        Studio studio;
        studio.darken();
        const Id matt = studio.addMaterial({{"roughness", 1.0}}).id;
        studio.set({ObjectKind::Material, Id("floor")}, materialDescriptor(), {{"render", matt}});
        const ObjectRef red =
            studio.add("Red", {1, 0, 1},
                       {{"shape", "directional_light"}, {"colour", "#ff0000"}, {"dip", 90.0}});
        QVERIFY(std::abs(studio.seenAt({5, 0, 12}).red() - 128) < 6);
        studio.restyle(red, {{"dip", 30.0}});
        const double halfLit = 128 * std::pow(0.5, 1 / 2.2);
        QVERIFY(std::abs(studio.seenAt({5, 0, 12}).red() - halfLit) < 6);
        QCOMPARE(studio.seenAt({5, 0, 12}).blue(), 0);
        studio.add("Second", {2, 0, 1},
                   {{"shape", "directional_light"}, {"colour", "#0000ff"}, {"dip", 90.0}});
        QVERIFY(std::abs(studio.seenAt({5, 0, 12}).red() - halfLit) < 6);
        QVERIFY(std::abs(studio.seenAt({5, 0, 12}).blue() - 128) < 6);
    }

    void aLampFromTheMenuAddsToThePlainSun() {
        Studio studio;
        const int before = studio.lightAt({12, 0, 12});
        studio.chooseFromMenu("Level", "Light and Sky > Add Lamp");
        QTest::mouseClick(&studio.view, Qt::LeftButton, {}, studio.pixelOf({18, 0, 12}));
        QVERIFY(studio.lightAt({16, 0, 12}) > before + 40);
        QVERIFY(std::abs(studio.lightAt({6, 0, 12}) - before) < 3);
        QVERIFY(studio.undoesAndRedoes());
    }

    void aPointLightFadesToItsRangeAndWallsStopIt() {
        Studio studio;
        studio.lookFrom(90, -89, 34);
        studio.darken();
        const ObjectRef lamp = studio.add("Lamp", {12.5, 0, 12.5},
                                          {{"shape", "point_light"},
                                           {"colour", "#ffffff"},
                                           {"intensity", 3.0},
                                           {"height", 2.0},
                                           {"range", 9.0}});
        const auto along = [&](int side, double metres) {
            return studio.lightAt(Vec3(12.5, 0, 12.5) + (directionOf(90 * side) * metres));
        };
        QVERIFY(along(0, 1) > along(0, 3) + 20);
        QVERIFY(along(0, 3) > along(0, 6) + 20);
        QCOMPARE(along(0, 9.2), 0);
        for (int towards = 0; towards < 4; ++towards) {
            // To one side of the line, which shows that the face of its cube is not mirrored.
            const Vec3 way = directionOf(90 * towards);
            const Vec3 aside = directionOf((90 * towards) + 90);
            const Cell cell =
                studio.shown().terrain.cellAt(Vec2(12.5) + onGround((way * 2.0) + aside));
            studio.fill({cell, cell}, {Id("wall")});
            QCOMPARE(studio.lightAt(Vec3(12.5, 0, 12.5) + (way * 5.0) + (aside * 2.5)), 0);
            QVERIFY(studio.lightAt(Vec3(12.5, 0, 12.5) + (way * 5.0) - (aside * 2.5)) > 40);
            studio.fill({cell, cell}, {Id("floor")});
        }
        studio.fill({{14, 12}, {14, 12}}, {Id("wall")});
        QCOMPARE(along(0, 5), 0);
        studio.restyle(lamp, {{"shadows", false}});
        QVERIFY(along(0, 5) > 40);
    }

    void aSpotLightLightsItsConeAlone() {
        Studio studio;
        studio.lookFrom(90, -89, 26);
        studio.darken();
        const ObjectRef spot = studio.add("Spot", studioMiddle,
                                          {{"shape", "spot_light"},
                                           {"colour", "#ffffff"},
                                           {"height", 4.0},
                                           {"range", 30.0},
                                           {"dip", 90.0},
                                           {"cone", 90.0}});
        QVERIFY(std::ranges::min(lightRound(studio, 3)) > 80);
        QCOMPARE(std::ranges::max(lightRound(studio, 4.2)), 0);
        studio.add("Slab", {13, 1.9, 13}, {{"shape", "box"}, {"size", Vec3(0.5, 0.1, 0.5)}});
        QCOMPARE(studio.lightAt({14, 0, 14}), 0);
        QVERIFY(studio.lightAt({10, 0, 14}) > 80);
        studio.restyle(spot, {{"dip", 45.0}, {"cone", 30.0}});
        studio.set(spot, placementDescriptor(), {{"facing", 90.0}});
        const std::array<int, 4> lights = lightRound(studio, 4);
        QVERIFY(lights[1] > 80);
        QCOMPARE(lights[0] + lights[2] + lights[3], 0);
    }

    void sixteenLampsAreLitAndOneMoreIsSaidNotToBe() {
        Studio studio;
        studio.lookFrom(90, -89, 40);
        studio.darken();
        const auto placeOf = [](int lamp) {
            return Vec3(4.5 + (5 * (lamp % 4)), 0, 4.5 + (5 * (lamp >> 2)));
        };
        const Studio::Given lamp{
            {"shape", "point_light"}, {"colour", "#ffffff"}, {"height", 0.5}, {"range", 2.0}};
        for (int index = 0; index < 16; ++index) {
            studio.add("Lamp " + std::to_string(index), placeOf(index), lamp);
        }
        for (int index = 0; index < 16; ++index) {
            QVERIFY(studio.lightAt(placeOf(index)) > 80);
        }
        QCOMPARE(studio.view.rendered().trouble, "");
        studio.add("Far", {1, 0, 1}, lamp);
        QCOMPARE(studio.lightAt({1, 0, 1}), 0);
        QCOMPARE(studio.view.rendered().trouble, "Only the nearest 16 lights are lit");
    }

    void toonShadingHasItsBandsAndItsOutline() {
        Studio studio;
        const Vec3 ball(12, 3, 12);
        studio.lookFrom(90, 0, 16, ball);
        studio.add("Sun", {1, 0, 1},
                   {{"shape", "directional_light"}, {"dip", 0.0}, {"shadows", false}}, 45);
        const ObjectRef paint = studio.addMaterial({});
        studio.add("Ball", studioMiddle,
                   {{"shape", "sphere"},
                    {"size", Vec3(6.0)},
                    {"colour", "#a0a0a0"},
                    {"material", paint.id}});
        QVERIFY(tonesAcross(studio, ball) > 20);
        for (const int bands : {2, 3, 6}) {
            studio.set(paint, renderMaterialDescriptor(), {{"shading", "toon"}});
            studio.set(paint, renderMaterialDescriptor(), {{"bands", bands}});
            QCOMPARE(tonesAcross(studio, ball), static_cast<std::size_t>(bands));
        }
        QCOMPARE(studio.pixelsThat(isRed), 0);
        studio.set(paint, renderMaterialDescriptor(),
                   {{"outline", true}, {"outline_colour", "#ff0000"}, {"outline_width", 6.0}});
        const QImage image = studio.picture();
        int width = 0;
        for (int y = 0; y < studio.pixelOf(ball).y(); ++y) {
            width += isRed(image.pixelColor(studio.pixelOf(ball).x(), y)) ? 1 : 0;
        }
        QVERIFY2(width >= 5 && width <= 7, qPrintable(QString::number(width)));
    }

    void polishGivesAHighlightAndMetalTintsIt() {
        Studio studio;
        const Vec3 ball(12, 3, 12);
        studio.lookFrom(90, 0, 16, ball);
        studio.darken();
        studio.add("Sun", {1, 0, 1},
                   {{"shape", "directional_light"}, {"colour", "#ffffff"}, {"dip", 0.0}}, 90);
        const ObjectRef paint = studio.addMaterial({{"roughness", 1.0}});
        studio.add("Ball", studioMiddle,
                   {{"shape", "sphere"},
                    {"size", Vec3(6.0)},
                    {"colour", "#800000"},
                    {"material", paint.id}});
        const Vec3 aside = ball + Vec3(2, 0, 0);
        QVERIFY(studio.seenAt(ball).green() < 40);
        studio.set(paint, renderMaterialDescriptor(), {{"roughness", 0.3}});
        QVERIFY(studio.seenAt(ball).green() > 200);
        QVERIFY(studio.seenAt(aside).red() > 90);
        studio.set(paint, renderMaterialDescriptor(), {{"metallic", 1.0}});
        QCOMPARE(studio.seenAt(ball), QColor(Qt::red));
        QVERIFY(studio.seenAt(aside).red() < 40);
    }

    void theSkyRunsFromItsHorizonToItsZenithAndLightsTheLevel() {
        Studio studio;
        studio.add("Sun", {1, 0, 1}, {{"shape", "directional_light"}, {"intensity", 0.0}});
        const ObjectRef sky = studio.add(
            "Sky", {0, 0, 0}, {{"shape", "sky"}, {"colour", "#ff0000"}, {"zenith", "#0000ff"}});
        const auto ahead = [&](double facing, double pitch) {
            studio.lookFrom(facing, pitch, 1, {12, 50, 12});
            return studio.seenAt({12, 50, 12});
        };
        QVERIFY(ahead(0, 0).red() > 250 && ahead(0, 89).blue() > 250);
        QVERIFY(std::abs(ahead(0, 17).red() - ahead(0, 17).blue()) < 10);
        studio.lookFrom(90, -60, 22);
        QVERIFY(studio.seenAt(studioMiddle).red() > 60 && studio.seenAt(studioMiddle).green() == 0);

        QImage panorama(64, 32, QImage::Format_RGB32);
        panorama.fill(Qt::green);
        QPainter(&panorama).fillRect(40, 0, 16, 16, Qt::blue);
        studio.restyle(sky, {{"panorama", studio.addPicture(panorama)}});
        QVERIFY(isGreen(studio.seenAt(studioMiddle)));
        // Its middle lies along +x, and it runs to the right.
        QCOMPARE(ahead(-90, 30), QColor(Qt::blue));
        QCOMPARE(ahead(90, 30), QColor(Qt::green));
        QCOMPARE(ahead(-90, -15), QColor(Qt::green));
    }
};

SANDTABLE_TEST(LightingTest);

} // namespace sandtable

#include "LightingTest.moc"
