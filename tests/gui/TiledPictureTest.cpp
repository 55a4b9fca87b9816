#include "base/JsonText.h"
#include "tests/support/Corpus.h"
#include "tests/support/ForeignFiles.h"
#include "widgets/common/QtText.h"
#include "widgets/common/Theme.h"
#include "widgets/level/LayerPainter.h"

#include <QPainter>
#include <QProcess>
#include <QRandomGenerator>
#include <pugixml.hpp>

namespace sandtable {
namespace {

/// Tiled draws shapes and words in a style of its own, which is not art.
void dropShapes(const QString& file) {
    pugi::xml_document document;
    if (document.load_file(file.toUtf8())) {
        for (const pugi::xpath_node& found :
             document.select_nodes("//object[not(@gid) and not(@template)]")) {
            found.parent().remove_child(found.node());
        }
        document.save_file(file.toUtf8());
        return;
    }
    const std::function<void(Json&)> drop = [&](Json& json) {
        for (auto& [key, member] : std::get<Json::Object>(json.storage())) {
            if (key == "objects") {
                std::erase_if(std::get<Json::Array>(member.storage()),
                              [](const Json& object) { return object.find("gid") == nullptr; });
            } else if (key == "layers") {
                std::ranges::for_each(std::get<Json::Array>(member.storage()), drop);
            }
        }
    };
    visitJson(readFile(toPath(file)).value(), "", [&](Json& json) {
        drop(json);
        QVERIFY(writeFile(toPath(file), toText(json)).has_value());
    });
}

QImage ourPicture(const QString& file, int cellPixels) {
    Importing importing;
    importing.bringIn(toPath(file));
    importing.project.levels.at(importing.levelId()).edit().hiddenLayers.insert(Layer().key());
    LevelScene scene;
    scene.showProject(importing.project, importing.levelId());
    const Vec2 size = scene.level().terrain.size();
    QImage image(qRound(size.x * cellPixels), qRound(size.y * cellPixels), QImage::Format_RGB32);
    QPainter painter(&image);
    LayerPainter(painter, {image.size(), size / 2.0, static_cast<double>(cellPixels)}, scene)
        .paintStoreys({.grid = false});
    return image;
}

void runTiled(const QString& program, const QStringList& arguments) {
    QProcess process;
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert("QT_QPA_PLATFORM", "offscreen");
    process.setProcessEnvironment(environment);
    process.start(program, arguments);
    if (!process.waitForFinished(60'000) || process.exitCode() != 0) {
        throw std::runtime_error(
            (program + " failed: " + process.readAllStandardError()).toStdString());
    }
}

QImage tiledsPicture(const QString& file, const QSize& size, const QPoint& corner) {
    // The rasterizer of Tiled 1.8 cannot read templates.
    runTiled("tiled", {"--export-map", "tmx", "--detach-templates", file, file + ".tmx"});
    runTiled("tmxrasterizer", {"--no-smoothing", file + ".tmx", file + ".png"});
    QImage image(size, QImage::Format_RGB32);
    image.fill(Theme::current().panel);
    QPainter(&image).drawImage(-corner, QImage(file + ".png"));
    return image;
}

/// Of the pixels that either has drawn, the percentage that differ. `corner` is where the map
/// begins in Tiled's picture, which makes room for offsets and trims empty chunks.
double percentDiffering(const QString& file, int cellPixels, const QPoint& corner = {}) {
    dropShapes(file);
    const QImage ours = ourPicture(file, cellPixels);
    const QImage theirs = tiledsPicture(file, ours.size(), corner);
    const QRgb blank = Theme::current().panel.rgb();
    int drawn = 0;
    int differing = 0;
    for (int index = 0; index < ours.width() * ours.height(); ++index) {
        const QPoint point(index % ours.width(), index / ours.width());
        const QRgb one = ours.pixel(point);
        const QRgb other = theirs.pixel(point);
        drawn += one != blank || other != blank ? 1 : 0;
        differing +=
            std::max({std::abs(qRed(one) - qRed(other)), std::abs(qGreen(one) - qGreen(other)),
                      std::abs(qBlue(one) - qBlue(other))}) > 4
                ? 1
                : 0;
    }
    return drawn > 0 ? 100.0 * differing / drawn : 100.0;
}

/// Each pixel has a colour of its own, so that any turn or shift shows.
void saveNoise(const QString& file, const QSize& size) {
    QImage image(size, QImage::Format_RGB32);
    QRandomGenerator random(size.width());
    for (int index = 0; index < size.width() * size.height(); ++index) {
        image.setPixel(index % size.width(), index / size.width(),
                       index % 7 == 0 ? 0xffff00ffU : random.generate() | 0xff000000U);
    }
    image.save(file);
}

} // namespace

class TiledPictureTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void flipsSizesOffsetsTintsAndPicturesAreDrawnAsTiledDrawsThem() {
        const Scratch scratch;
        saveNoise(scratch.path("tiles.png"), {64, 32});
        saveNoise(scratch.path("spaced.png"), {36, 36});
        saveNoise(scratch.path("tall.png"), {16, 32});
        scratch.write(
            "map.tmx",
            tmxWith(
                R"(
            <tileset firstgid="9" name="spaced" tilewidth="16" tileheight="16" margin="1" spacing="2"><image source="spaced.png" trans="ff00ff"/></tileset>
            <tileset firstgid="13" name="props" tilewidth="16" tileheight="32" objectalignment="center"><tileoffset x="3" y="-2"/>
             <tile id="0"><image source="tall.png"/></tile></tileset>
            <imagelayer id="4" name="Sky" offsetx="40" offsety="20"><image source="tall.png"/></imagelayer>)" +
                tmxLayer(1, "Turned",
                         "1,536870914,1073741827,1610612740,2147483653,2684354566,3221225479,"
                         "3758096392,0,0,0,0") +
                R"(<group id="5" opacity="0.5" tintcolor="#ff8040" offsetx="5" offsety="2">)" +
                tmxLayer(2, "Faint", "0,9,0,0,0,0,12,0,11,0,0,0") + "</group>" +
                tmxLayer(3, "Tall", "0,0,0,0,0,0,0,0,13,536870925,0,0") +
                tmxObjects(R"(<object id="1" gid="2147483651" x="30" y="46" width="16" height="16"/>
                <object id="2" gid="1073741837" x="44" y="12" width="16" height="32" rotation="90"/>
                <object id="3" gid="2" x="2" y="30" width="32" height="16"/>)")));
        QCOMPARE(percentDiffering(scratch.path("map.tmx"), 16), 0.0);
    }

    void aBackdropRepeatsAlongTheAxisThatItIsToldTo() {
        const Scratch scratch;
        saveNoise(scratch.path("tall.png"), {16, 32});
        scratch.write(
            "map.tmx",
            tmxWith(
                R"(<imagelayer id="1" offsetx="3" repeatx="1"><image source="tall.png"/></imagelayer>)"));
        const QImage ours = ourPicture(scratch.path("map.tmx"), 16);
        QCOMPARE(ours.copy(35, 0, 16, 32), QImage(scratch.path("tall.png")));
        QCOMPARE(ours.pixel(40, 40), Theme::current().panel.rgb());
    }

    void theOrthogonalMapsOfTheCorpusAreDrawnAsTiledDrawsThem() {
        if (!exists(corpusFolder() / "tiled")) {
            QSKIP("The corpus is absent.");
        }
        const Scratch scratch;
        for (const auto& entry :
             std::filesystem::recursive_directory_iterator(corpusFolder() / "tiled")) {
            if (entry.is_regular_file()) {
                scratch.write(
                    toQt(toUtf8(entry.path().lexically_relative(corpusFolder() / "tiled"))),
                    readFile(entry.path()).value());
            }
        }
        const std::map<QString, int> cellPixels{
            {"tiled-examples/orthogonal-outside.tmx", 16},
            {"tiled-examples/sticker-knight/map/sandbox.tmx", 32},
            {"rs-tiled/tiled_csv.tmx", 32},
            {"rs-tiled/tiled_base64_gzip.tmx", 32},
            {"rs-tiled/tiled_base64_zstandard.tmx", 32},
            {"rs-tiled/tiled_base64_zlib_infinite.tmx", 32},
            {"rs-tiled/tiled_group_layers.tmx", 32},
            {"rs-tiled/tiled_flipped.tmx", 32},
            {"pytiled/layer_tests/all_layer_types/map.json", 32},
            {"pytiled/layer_tests/b64_zlib/map.json", 32},
            {"pytiled/layer_tests/infinite_map/map.json", 32},
            {"tileson/test-maps/ultimate_test_v1.5.tmj", 16}};
        const QMap<QString, QPoint> corners{{"tileson/test-maps/ultimate_test_v1.5.tmj", {0, 256}},
                                            {"rs-tiled/tiled_base64_zlib_infinite.tmx", {-512, 0}}};
        // Nor does it repeat an image layer, as Tiled itself does.
        for (const char* key : {"\"repeatx\":true", "\"repeaty\":true"}) {
            scratch.replace("pytiled/layer_tests/all_layer_types/map.json", key,
                            "\"locked\":false");
        }
        for (const auto& [file, pixels] : cellPixels) {
            const double percent =
                percentDiffering(scratch.path(file), pixels, corners.value(file));
            // Only pictures that are stretched or turned may fall on other pixels.
            QVERIFY2(percent <= (file.contains("sandbox") ? 0.01 : 0.0),
                     qPrintable(QString("%1: %2").arg(file).arg(percent)));
        }
    }
};

SANDTABLE_TEST(TiledPictureTest);

} // namespace sandtable

#include "TiledPictureTest.moc"
