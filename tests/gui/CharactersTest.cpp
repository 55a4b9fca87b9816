#include "animation/Animator.h"
#include "tests/gui/ImportDialogs.h"
#include "tests/gui/Studio.h"
#include "tests/support/Corpus.h"
#include "tests/support/Gaits.h"
#include "tests/support/MotionFiles.h"
#include "widgets/clips/ClipStage.h"
#include "widgets/clips/ClipViewer.h"
#include "widgets/clips/TrimBar.h"

namespace sandtable {
namespace {

/// With the basic person added from the menu.
class Rehearsal : public Studio {
public:
    Rehearsal() {
        chooseFromMenu("Project", "Add Basic Person");
        window.session().select(ObjectRef{ObjectKind::Level, levelId});
    }

    ClipViewer& viewer = *window.findChild<ClipViewer*>();
    ClipStage& stage = *viewer.findChild<ClipStage*>();
    TrimBar& bar = *viewer.findChild<TrimBar*>();

    void open(ObjectKind kind, const std::string& name) {
        window.session().select(object(kind, name));
        QApplication::processEvents();
        viewer.pause();
    }
    QPoint onBar(double frame, int beside = 0) const {
        return {qRound(bar.placeOf(frame)) + beside, bar.height() / 2};
    }
    QImage staged() {
        if (!QTest::qWaitFor([this] { return !stage.isBusy(); }, patience)) {
            throw std::runtime_error("No picture of the clip.");
        }
        return stage.rendered().image;
    }
    Fields fieldsOf(ObjectKind kind, const std::string& name) {
        return sectionsOf(project(), object(kind, name)).at(0).resolved();
    }

    /// A red one, that plays the clip once the run begins.
    void cast(const std::string& archetype, const std::string& clip, const Vec3& position) {
        const ObjectRef actor{ObjectKind::Actor, Id::random(), levelId};
        Graph tree{.name = actor.id.text(), .root = Id("play")};
        tree.nodes[tree.root] = {.type = "play_clip",
                                 .fields = {{{"clip", object(ObjectKind::Clip, clip).id}}}};
        edit([&](Project& project) {
            project.graphs.emplace(actor.id, Cow(tree));
            placeActor(project, actor, objectNamed(project, ObjectKind::Archetype, archetype).id,
                       position, 0);
        });
        give(actor, brainComponent(), {{"graph", actor.id}});
        restyle(actor, {{"colour", "#ff0000"}});
    }
    void bringIn(const QString& file) {
        answerImport(*this, [&] { dropFiles(window, {file}); });
    }
};

int pixelsThatDiffer(const QImage& one, const QImage& other) {
    int count = 0;
    for (int y = 0; y < one.height(); ++y) {
        for (int x = 0; x < one.width(); ++x) {
            count += std::abs(qGray(one.pixel(x, y)) - qGray(other.pixel(x, y))) > 20 ? 1 : 0;
        }
    }
    return count;
}

} // namespace

class CharactersTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aClipIsScrubbedTrimmedAndLoopedInOneStepEach() {
        Rehearsal rehearsal;
        rehearsal.open(ObjectKind::Clip, "Wave");
        const auto field = [&](const char* name) {
            return rehearsal.fieldsOf(ObjectKind::Clip, "Wave")[name];
        };
        const QImage standing = rehearsal.staged();
        QTest::mouseClick(&rehearsal.bar, Qt::LeftButton, {}, rehearsal.onBar(29));
        QTest::keyClick(&rehearsal.bar, Qt::Key_Right);
        QCOMPARE(rehearsal.viewer.frame(), 30.0);
        QVERIFY(pixelsThatDiffer(standing, rehearsal.staged()) > 300);

        const Project before = rehearsal.project();
        Designer::dragIn(rehearsal.bar, rehearsal.onBar(0, -4), rehearsal.onBar(10, -4));
        Designer::dragIn(rehearsal.bar, rehearsal.onBar(60, 4), rehearsal.onBar(40, 4));
        rehearsal.clickControl("Loop the clip");
        QVERIFY(field("trim_start") == Value(10) && field("trim_end") == Value(20) &&
                field("loop") == Value(true));

        for (const bool undoes : {false, true}) {
            Designer::dragIn(rehearsal.bar, rehearsal.onBar(10, -4), rehearsal.onBar(20, -4),
                             false);
            undoes ? rehearsal.window.session().undo()
                   : QTest::keyClick(&rehearsal.bar, Qt::Key_Escape);
            QTest::mouseMove(&rehearsal.bar, rehearsal.onBar(25));
            QTest::mouseRelease(&rehearsal.bar, Qt::LeftButton);
            QVERIFY(field("trim_start") == Value(10));
        }

        QTest::mouseClick(&rehearsal.bar, Qt::LeftButton, {}, rehearsal.onBar(36));
        QTest::keyClick(&rehearsal.bar, Qt::Key_Space);
        QVERIFY(QTest::qWaitFor([&] { return rehearsal.viewer.frame() < 36; }, patience));
        QVERIFY(rehearsal.viewer.frame() >= 10);
        for (int step = 0; step < 3; ++step) {
            rehearsal.press(Qt::CTRL | Qt::Key_Z);
        }
        QVERIFY(rehearsal.project() == before);

        auto& tabs = dynamic_cast<QTabBar&>(rehearsal.control("Open documents"));
        QVERIFY(rehearsal.hint().contains("A tab goes back") && !rehearsal.view.isVisible());
        QTest::mouseClick(&tabs, Qt::LeftButton, {}, tabs.tabRect(tabs.currentIndex()).center());
        QVERIFY(!rehearsal.hint().contains("A tab goes back") && rehearsal.view.isVisible());
    }

    void aClipIsTriedOnAnotherSkeletonWhoseMapIsEdited() {
        Rehearsal rehearsal;
        const Scratch folder;
        folder.write("leg.bvh", legBvh);
        rehearsal.bringIn(folder.path("leg.bvh"));
        rehearsal.open(ObjectKind::Clip, "Walk");
        QCOMPARE(rehearsal.stage.posture().size(), 21U);
        rehearsal.setOption("Shown on", "leg");
        QCOMPARE(rehearsal.stage.posture().size(), 4U);

        rehearsal.open(ObjectKind::Skeleton, "leg");
        QVERIFY(rehearsal.fieldsOf(ObjectKind::Skeleton, "leg")["head"] == Value("Head"));
        rehearsal.setOption("Left lower leg", "Knee");
        QVERIFY(rehearsal.fieldsOf(ObjectKind::Skeleton, "leg")["left_lower_leg"] == Value("Knee"));
        QVERIFY(rehearsal.undoesAndRedoes());
    }

    void aClipIsDuplicatedToCutAnotherFromIt() {
        Rehearsal rehearsal;
        rehearsal.open(ObjectKind::Clip, "Wave");
        rehearsal.answerWithName(
            [&] { rehearsal.chooseFromMenu("Edit", "Duplicate Archetype, Level or Clip"); },
            "Salute");
        rehearsal.setNumber("Trim end", "40");
        QVERIFY(rehearsal.fieldsOf(ObjectKind::Clip, "Salute")["trim_end"] == Value(40));
        QVERIFY(rehearsal.fieldsOf(ObjectKind::Clip, "Wave")["trim_end"] == Value(0));
        QVERIFY(rehearsal.project().clips.at(Id("salute"))->keys ==
                rehearsal.project().clips.at(Id("wave"))->keys);
    }

    void aMannequinIsPosedByTheRunAndByItsRewind() {
        Rehearsal rehearsal;
        rehearsal.cast("Person", "Wave", {12, 0, 12});
        rehearsal.lookFrom(180, 0, 5, {12, 1, 12});
        const auto highestRed = [&] {
            const QImage image = rehearsal.picture();
            for (int pixel = 0; pixel < image.width() * image.height(); ++pixel) {
                if (isRed(image.pixelColor(pixel % image.width(), pixel / image.width()))) {
                    return QPoint(pixel % image.width(), pixel / image.width());
                }
            }
            return QPoint();
        };
        runUntil(rehearsal, 1);
        const QPoint head = highestRed();
        QVERIFY((head - rehearsal.pixelOf({12, 1.8, 12})).manhattanLength() < 15);
        const QImage first = rehearsal.picture();
        runUntil(rehearsal, 60);
        QVERIFY2(highestRed().y() < head.y() && highestRed().x() < head.x() - 20,
                 "Its right hand is up.");
        runUntil(rehearsal, 1);
        QVERIFY(rehearsal.picture() == first);

        const int calls = rehearsal.view.rendered().drawCalls;
        for (int more = 1; more <= 3; ++more) {
            rehearsal.cast("Person", "Run", {12.0 - more, 0, 11});
        }
        runUntil(rehearsal, 5);
        rehearsal.picture();
        QCOMPARE(rehearsal.view.rendered().drawCalls, calls);
    }

    void aSkinnedMeshAndItsShadowGoWithItsJoints() {
        Rehearsal rehearsal;
        const Scratch folder;
        folder.write("leg.gltf", legGltf());
        rehearsal.bringIn(folder.path("leg.gltf"));
        rehearsal.window.session().select(ObjectRef{ObjectKind::Level, rehearsal.levelId});
        rehearsal.cast("leg", "Hop", {12, 0, 12});
        rehearsal.add("Sun", {0, 0, 0}, {{"shape", "directional_light"}, {"dip", 45.0}}, 60);
        rehearsal.lookFrom(90, -35, 5, {12, 0.6, 12});
        QVERIFY(rehearsal.level.scene().lookOf(rehearsal.actor("leg")).isCharacter());
        const auto isSkinAt = [&](double height) {
            return isRed(rehearsal.seenAt({12.06, height, 12}));
        };
        const auto lightUnder = [&](double height) {
            return rehearsal.lightAt(Vec3(12.08, 0, 12) + (directionOf(60) * height));
        };
        runUntil(rehearsal, 0);
        QVERIFY(isSkinAt(0.25) && !isSkinAt(1.25));
        const int lit = lightUnder(1.2);
        runUntil(rehearsal, 30);
        QVERIFY(!isSkinAt(0.25) && isSkinAt(1.25));
        QVERIFY(lightUnder(1.2) < lit - 8);
    }

    void aRealAnimalPlaysEachOfItsClipsSkinned() {
        const FilePath fox = corpusFolder() / "skinned" / "Fox.glb";
        if (!exists(fox)) {
            QSKIP("There is no corpus.");
        }
        Rehearsal rehearsal;
        rehearsal.edit([](Project& project) { project.clips.clear(); });
        rehearsal.bringIn(QString::fromStdString(fox.string()));
        for (const char* clip : {"Survey", "Walk", "Run"}) {
            rehearsal.open(ObjectKind::Clip, clip);
            QTest::mouseClick(&rehearsal.bar, Qt::LeftButton, {}, rehearsal.onBar(2));
            const QImage early = rehearsal.staged();
            QTest::mouseClick(&rehearsal.bar, Qt::LeftButton, {}, {rehearsal.bar.width() / 2, 10});
            QVERIFY2(pixelsThatDiffer(early, rehearsal.staged()) > 300, clip);
            int fur = 0;
            for (int x = 0; x < early.width(); ++x) {
                fur += isRed(early.pixelColor(x, early.height() / 2)) ? 1 : 0;
            }
            QVERIFY2(fur > 30, clip);
        }
    }
};

SANDTABLE_TEST(CharactersTest);

} // namespace sandtable

#include "CharactersTest.moc"
