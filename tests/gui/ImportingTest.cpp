#include "project/files/ProjectText.h"
#include "tests/gui/ImportDialogs.h"
#include "tests/support/ForeignFiles.h"
#include "widgets/importing/ImportPreview.h"
#include "widgets/shell/CommandPalette.h"

#include <QComboBox>
#include <QMenuBar>

namespace sandtable {
namespace {

QColor middleOfPreview(ImportDialog& dialog) {
    const QImage picture = dialog.findChild<ImportPreview*>()->grab().toImage();
    return picture.pixelColor(picture.rect().center() + QPoint(30, 0));
}

void choose(ImportDialog& dialog, const QString& option, const QString& text) {
    const QList<QComboBox*> boxes = dialog.findChildren<QComboBox*>();
    QComboBox* box = *std::ranges::find(boxes, option, &QWidget::accessibleName);
    box->setCurrentText(text);
    Q_EMIT box->activated(box->currentIndex());
}

std::size_t wallsShown(Designer& designer) {
    const CellGrid& cells = designer.level.scene().level().terrain.cells();
    return cells.countPaints().at(
        std::ranges::find(cells.palette(), Id("wall"), &CellContent::material) -
        cells.palette().begin());
}

} // namespace

class ImportingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aDroppedMapIsPreviewedWithItsOptionsAndIsOneUndoStep() {
        const Scratch scratch;
        saveGreenTiles(scratch);
        scratch.write("yard.tmx", with(yardTmx, "Walls", "&lt;b&gt;Walls"));
        Designer designer;
        const ProjectText before = writeProject(designer.project());
        const std::string report = answerImport(
            designer, [&] { designer.dropFiles(designer.level, {scratch.path("yard.tmx")}); }, {},
            [&](ImportDialog& dialog) {
                QVERIFY(middleOfPreview(dialog).green() > 200 &&
                        middleOfPreview(dialog).red() < 60);
                choose(dialog, "Solid", "layer:Ground");
                waitForImport(dialog);
                QVERIFY(middleOfPreview(dialog).red() > 100);
                QVERIFY(writeProject(designer.project()) == before);
            });
        VERIFY_CONTAINS(
            report, "Added the level \"yard\": 4 x 3 cells, 12 solid cells, 15 tiles, 1 object.");
        QCOMPARE(wallsShown(designer), 12U);
        QVERIFY(designer.colourAt({2.5, 2.5}).green() > 200);
        designer.press(Qt::CTRL | Qt::Key_Z);
        QVERIFY(writeProject(designer.project()) == before);
    }

    void importAgainKeepsWhatWasPaintedHere() {
        const Scratch scratch;
        scratch.write("yard.tmx", yardTmx);
        Designer designer;
        VERIFY_CONTAINS(
            answerImport(
                designer, [&] { designer.press(Qt::CTRL | Qt::Key_I); }, scratch.path("yard.tmx")),
            "\"tiles.png\" is missing");
        designer.clickRow("Materials and actors", "Wall");
        designer.click({0.5, 2.5});
        QCOMPARE(wallsShown(designer), 4U);
        QCOMPARE(std::ranges::count(commandEntries(*designer.window.menuBar()), "yard.tmx",
                                    &PaletteEntry::name),
                 1);
        scratch.replace("yard.tmx", "2,2,0,0", "2,2,2,2");
        VERIFY_CONTAINS(
            answerImport(designer,
                         [&] { designer.chooseFromMenu("File", "Import Again > yard.tmx"); }),
            "Updated the level");
        QCOMPARE(wallsShown(designer), 6U);
    }

    void aFileThatIsRefusedSaysWhyAndAnOptionCanMendIt() {
        const Scratch scratch;
        scratch.write("hall.obj", "v 0 0 0\nv 0 0 400000\nv 400000 0 0\nf 1 2 3\n");
        Designer designer;
        const Project before = designer.project();
        const auto drop = [&] { designer.dropFiles(designer.level, {scratch.path("hall.obj")}); };
        VERIFY_CONTAINS(answerImport(designer, drop), "set the option scale");
        QVERIFY(designer.project() == before);
        answerImport(designer, drop, {}, [](ImportDialog& dialog) {
            auto* scale = dialog.findChild<QAbstractSpinBox*>();
            scale->setFocus();
            scale->selectAll();
            QTest::keyClicks(scale, "0.0001\t");
        });
        QCOMPARE(designer.level.scene().footprint().max.x, 40.0);
    }

    void aShapeIsPickedByItsOutlineAndResized() {
        const Scratch scratch;
        scratch.write(
            "yard.tmx",
            tmxWith(tmxObjects(
                R"(<object id="1" name="Wedge"><polygon points="0,0 32,0 0,32"/></object>)")));
        Designer designer;
        answerImport(designer,
                     [&] { designer.dropFiles(designer.level, {scratch.path("yard.tmx")}); });
        const ObjectRef wedge = designer.object(ObjectKind::Marker, "Wedge");
        designer.level.setFocus();
        designer.press(Qt::Key_S);
        designer.click({1.7, 1.7});
        QVERIFY(!designer.window.session().isSelected(wedge));
        designer.click({0.4, 0.4});
        QVERIFY(designer.window.session().isSelected(wedge));
        designer.drag({2, 2}, {3, 3});
        QCOMPARE(designer.level.scene().level().markers.at(0).fields.get<Vec3>("size"),
                 Vec3(3, 2, 3));
    }

    void aTreeShowsWhatWasKeptAndIsWrittenBack() {
        const Scratch scratch;
        scratch.write(
            "tree.xml",
            treeXml(
                R"(<Sequence><Wave _skipIf="shy"/><Sleep msec="500" _while="tired"/></Sequence>)"));
        Designer designer;
        answerImport(designer,
                     [&] { designer.dropFiles(designer.graph, {scratch.path("tree.xml")}); });
        designer.clickNode("Wait");
        QCOMPARE(static_cast<QLineEdit&>(designer.control("_while")).text(), "tired");
        designer.clickControl("_while");
        designer.press(Qt::CTRL | Qt::Key_A);
        designer.press(Qt::Key_Backspace);
        designer.press(Qt::Key_Return);
        designer.answerFileDialog([&] { designer.chooseFromMenu("File", "Export Tree as XML…"); },
                                  scratch.path("back.xml"));
        VERIFY_CONTAINS(scratch.read("back.xml"),
                        "<Wave _skipIf=\"shy\" />\n      <Sleep msec=\"500\" />");
    }
};

SANDTABLE_TEST(ImportingTest);

} // namespace sandtable

#include "ImportingTest.moc"
