#include "tests/gui/Monkey.h"
#include "project/Templates.h"
#include "project/files/ProjectText.h"
#include "tests/gui/ImportDialogs.h"
#include "tests/support/ForeignFiles.h"
#include "tests/support/MotionFiles.h"

#include <QtWidgets>

namespace sandtable {
namespace {

QStringList writeMonkeysInputs(const Scratch& scratch) {
    saveGreenTiles(scratch);
    const std::map<QString, std::string> files{
        {"yard.tmx", yardTmx},
        {"yard.ldtk", yardLdtk},
        {"tree.xml", treeXml("<Sequence><Open door=\"{door}\"/><Sleep msec=\"5\"/></Sequence>")},
        {"storeys.obj", storeysObj},
        {"crate.xml", crateXml},
        {"leg.bvh", legBvh},
        {"leg.gltf", legGltf()},
        {"broken.tmx", yardTmx.substr(0, 200)}};
    QStringList paths{scratch.path("tiles.png")};
    for (const auto& [name, bytes] : files) {
        scratch.write(name, bytes);
        paths << scratch.path(name);
    }
    return paths;
}

void saveAndReopen(Designer& designer, const QString& folder) {
    // A worker may still put up a message about something that the monkey began.
    QTimer answerer;
    QObject::connect(&answerer, &QTimer::timeout, [&] {
        QWidget* dialog = QApplication::activeModalWidget();
        if (auto* chooser = qobject_cast<QFileDialog*>(dialog)) {
            Monkey::choose(*chooser, folder);
        } else if (dialog != nullptr) {
            dialog->close();
        }
    });
    answerer.start(10);
    designer.command("saveAs").trigger();
    const ProjectText made = writeProject(designer.project());
    designer.window.files().startFrom(projectFromTemplate(emptyTemplate));
    QVERIFY(designer.window.files().open(pathFromUtf8(folder.toStdString())).has_value());
    QCOMPARE(Importing::textOf(designer.project().unreadable), "");
    QVERIFY(writeProject(designer.project()) == made);
}

} // namespace

class MonkeyTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void afterTwentyThousandRandomActionsTheProjectStillSavesAndReopens() {
        const Scratch scratch;
        const QString home = QDir::currentPath();
        const auto goHome = qScopeGuard([&] { QDir::setCurrent(home); });
        QDir::setCurrent(scratch.path());
        qputenv("XDG_DATA_HOME", scratch.path().toUtf8());
        Designer designer;
        Monkey monkey(designer, qEnvironmentVariableIntValue("SANDTABLE_MONKEY_SEED"),
                      writeMonkeysInputs(scratch), scratch.path());
        const QStringList samples{"stealth", "ghosts",      "arena",    "rts",
                                  "physics", "pathfinding", "animation"};
        for (int round = 0; round < 40; ++round) {
            designer.window.files().startFrom(loadSample(samples[round % samples.size()]));
            designer.command("resetLayout").trigger();
            designer.command("play").trigger();
            monkey.act(500);
            saveAndReopen(designer, scratch.path(QString("round%1").arg(round)));
            QVERIFY(!QTest::currentTestFailed());
        }
        const Monkey::Tally& tally = monkey.tally();
        qInfo("%d while it played, %d while it baked, %d while it imported", tally.whilePlaying,
              tally.whileBaking, tally.whileImporting);
        QCOMPARE(tally.actions, 20'000);
        QVERIFY(std::min({tally.whilePlaying, tally.whileBaking, tally.whileImporting}) > 100);
    }
};

SANDTABLE_TEST(MonkeyTest);

} // namespace sandtable

#include "MonkeyTest.moc"
