#include "tests/gui/LevelDesigner.h"

namespace sandtable {
namespace {

/// Two tiles of 16 pixels: one red, and one green above and blue below.
QString writeTwoTiles(const Scratch& scratch) {
    QImage image(32, 16, QImage::Format_RGB32);
    image.fill(Qt::red);
    QPainter(&image).fillRect(16, 0, 16, 8, Qt::green);
    QPainter(&image).fillRect(16, 8, 16, 8, Qt::blue);
    image.save(scratch.path("tiles.png"));
    return scratch.path("tiles.png");
}

void clickTile(Designer& designer, int column) {
    QTest::mouseClick(&designer.control("Tiles"), Qt::LeftButton, {}, {(column * 25) + 10, 10});
}

} // namespace

class LayerPanelTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void dataIsPaintedWithAValueOfItsType() {
        LevelDesigner designer;
        designer.layRoom();
        designer.clickLayer("light");
        designer.setOptionNumber("Value", "0.25");
        designer.press(Qt::Key_F);
        designer.clickCell({5, 5});
        designer.press(Qt::CTRL | Qt::Key_PageDown);
        designer.press(Qt::CTRL | Qt::Key_PageDown);
        designer.setOption("Value", "restricted");
        designer.clickCell({0, 0});
        designer.clickButton("addStorey");
        designer.chooseFromMenu("Level", "Layers > Add Data Layer");
        designer.type("cover");
        designer.setOption("Type", "Bool");
        designer.clickButton("brush");
        designer.clickCell({1, 0});
        const std::vector<DataSheet>& data = designer.shown().data;
        QCOMPARE(data.size(), 3U);
        QCOMPARE(textOfCells(data[0].cells, {0, 1}, 2), ". 0.25");
        QCOMPARE(textOfCells(data[1].cells, {0, 1}, 2), "restricted .");
        QCOMPARE(textOfCells(data[2].cells, {0, 0}, 2), ". true");
        QVERIFY(data[2].layer == designer.object(ObjectKind::DataLayer, "cover").id &&
                !data[2].storey.empty());
        QVERIFY(designer.undoesAndRedoes());
    }

    void artIsPaintedFromATilesetAndItsLayersAreHiddenLockedReorderedAndSaved() {
        const Scratch scratch;
        LevelDesigner designer;
        designer.answerFileDialog(
            [&] { designer.chooseFromMenu("Level", "Layers > Add Tileset…"); },
            writeTwoTiles(scratch));
        clickTile(designer, 0);
        designer.dragCells({2, 2}, {3, 2});
        designer.chooseFromMenu("Level", "Layers > Add Art Layer");
        clickTile(designer, 1);
        designer.press(Qt::Key_Z);
        designer.clickCell({2, 2});
        designer.press(Qt::Key_S);
        QCOMPARE(designer.colourAt({2.25, 2.5}), Qt::blue);
        QCOMPARE(designer.colourAt({2.75, 2.5}), Qt::green);

        designer.clickLayer("Art 2");
        designer.press(Qt::CTRL | Qt::SHIFT | Qt::Key_Down);
        QCOMPARE(designer.rowsOf("Layers").mid(4), QStringList({"Art", "Art 2", "Terrain"}));
        designer.clickLayer("Art 2", 2);
        const Project locked = designer.project();
        designer.clickCell({9, 9});
        QVERIFY(designer.hint().contains("locked") && designer.project() == locked);
        designer.press(Qt::Key_S);
        QCOMPARE(designer.colourAt({2.75, 2.5}), Qt::red);
        designer.clickLayer("Art", 1);
        QCOMPARE(designer.colourAt({2.75, 2.5}), Qt::green);
        QVERIFY(designer.undoesAndRedoes());

        designer.answerFileDialog(Qt::CTRL | Qt::Key_S, scratch.path("game"));
        QCOMPARE(scratch.read("game/assets/tiles.png"), scratch.read("tiles.png"));
        QVERIFY(loadProject(scratch.file("game")).value().project == designer.project());

        designer.clickRow("Project", "tiles");
        designer.chooseFromMenu("Edit", "Delete");
        QVERIFY(!designer.level.choices().tiles);
    }

    void aDroppedPictureIsTracedOverAndMovesOnlyOnceUnlocked() {
        const Scratch scratch;
        LevelDesigner designer;
        designer.answerDialog(
            [&] { designer.dropFiles(designer.level, {writeTwoTiles(scratch)}); },
            [](QWidget& box) { QTest::keyClick(&box, Qt::Key_P, Qt::AltModifier); });
        QVERIFY(designer.colourAt({3.5, 12.5}).red() > 120 &&
                designer.colourAt({3.5, 3.5}).red() < 60);
        const auto position = [&] {
            return designer.level.scene()
                .recordsOf(ObjectKind::ReferenceImage)
                .at(0)
                .fields.get<Vec3>("position");
        };
        designer.drag({5, 12}, {7, 13});
        QCOMPARE(position(), Vec3(12, 0, 12));
        designer.clickLayer("tiles.png", 2);
        designer.clickLayer("tiles.png");
        designer.drag({5, 12}, {7, 13});
        QCOMPARE(position(), Vec3(14, 0, 13));

        scratch.write("notes.png", "not a picture");
        QString message;
        const Project before = designer.project();
        QTimer answers;
        connect(&answers, &QTimer::timeout, this, [&] {
            if (auto* box = qobject_cast<QMessageBox*>(QApplication::activeModalWidget())) {
                message = box->text();
                box->buttons().at(box->buttons().size() > 1 ? 1 : 0)->click();
            }
        });
        answers.start(10);
        designer.dropFiles(designer.level, {scratch.path("notes.png")});
        QTRY_VERIFY(message.contains("notes.png") &&
                    message.contains("cannot be read as a picture"));
        QVERIFY(designer.project() == before);
    }
};

SANDTABLE_TEST(LayerPanelTest);

} // namespace sandtable

#include "LayerPanelTest.moc"
