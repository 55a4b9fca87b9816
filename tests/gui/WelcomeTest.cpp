#include "project/Templates.h"
#include "project/files/ProjectText.h"
#include "tests/gui/Designer.h"
#include "tests/gui/ImportDialogs.h"
#include "widgets/shell/RecentProjects.h"
#include "widgets/shell/StartingPoints.h"

#include <QtWidgets>

namespace sandtable {
namespace {

/// Presses the button with this text on the message box that `trigger` opens, and gives its text.
QString messageAfter(Designer& designer, const std::function<void()>& trigger,
                     const QString& button = "OK") {
    QString text;
    designer.answerDialog(trigger, [&](QWidget& dialog) {
        const auto& box = dynamic_cast<QMessageBox&>(dialog);
        text = box.text();
        for (QAbstractButton* offered : box.buttons()) {
            if (offered->text().remove('&') == button) {
                QTest::mouseClick(offered, Qt::LeftButton);
            }
        }
    });
    return text;
}

} // namespace

class WelcomeTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void fourGesturesLeadToANewGuardChasingThePlayer() {
        Designer designer({.onWelcomePage = true});
        QVERIFY(!designer.level.isVisible());
        designer.clickControl("Starter room");
        designer.clickRow("Materials and actors", "Guard");
        designer.click({2.5, 18});
        designer.clickButton("play");

        const Player& player = designer.window.player();
        const auto gap = [&] {
            const auto& actors = player.frame()->actors;
            return glm::distance(actors.at(0).where.pose.position,
                                 actors.at(1).where.pose.position);
        };
        const auto chaseRuns = [&] {
            const Graph& brain = *designer.project().graphs.at(Id("guard"));
            const Id& chase = brain.nodes.at(brain.root).children.front();
            return designer.graph.graphScene().node(chase)->activity() == NodeActivity::Running;
        };
        QVERIFY(QTest::qWaitFor([&] { return player.frame() && chaseRuns(); }, patience));
        QCOMPARE(designer.graph.graphScene().watchedName(), "Guard");
        QVERIFY(QTest::qWaitFor([&] { return gap() < 1.3; }, patience));
    }

    void aProjectInAReadOnlyPlaceOpensAsACopyThatSavesElsewhere() {
        const Scratch installed;
        const Scratch home;
        installed.copySample("ghosts");
        installed.write("assets/notes.txt", "Keep me.");
        const auto before = installed.contents();
        QFile::setPermissions(installed.path(), QFile::ReadOwner | QFile::ExeOwner);
        const auto unlock = qScopeGuard([&] {
            QFile::setPermissions(installed.path(),
                                  QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
        });
        Designer designer(installed.path());
        QVERIFY(designer.window.files().folder().empty());
        QCOMPARE(designer.project().settings->name, "Ghosts");
        designer.answerFileDialog(Qt::CTRL | Qt::Key_S, home.path("mine"));
        QCOMPARE(home.read("mine/assets/notes.txt"), "Keep me.");
        QCOMPARE(home.read("mine/graphs/ghost.json"), installed.read("graphs/ghost.json"));
        QVERIFY(installed.contents() == before);
    }

    void everySampleIsOfferedAndOpensAsAnUnsavedCopy() {
        const std::vector<StartingPoint> samples = sampleStartingPoints();
        QCOMPARE(std::ssize(samples), sampleNames().size());
        Designer designer({.onWelcomePage = true});
        for (const QString& name : sampleNames()) {
            const Project onDisk = loadSample(name);
            designer.clickControl(QString::fromStdString(onDisk.settings->name));
            QVERIFY(designer.project() == onDisk);
            QVERIFY(designer.level.isVisible() && designer.window.files().folder().empty());
            designer.chooseFromMenu("Help", "Welcome Page");
        }
    }

    void thePageShieldsTheProjectAndAsksBeforeReplacingIt() {
        Designer designer;
        designer.drag({6, 18}, {4, 4});
        const Project edited = designer.project();
        designer.chooseFromMenu("Help", "Welcome Page");
        for (const QKeyCombination keys :
             {QKeyCombination(Qt::Key_Delete), Qt::CTRL | Qt::Key_Z, QKeyCombination(Qt::Key_F5)}) {
            designer.press(keys);
        }
        QVERIFY(designer.sees("Welcome page") && !designer.window.session().isRunning());
        messageAfter(designer, [&] { designer.clickControl("Stealth"); }, "Cancel");
        QVERIFY(designer.project() == edited);
        designer.press(Qt::Key_Escape);
        QVERIFY(designer.level.hasFocus());
        designer.press(Qt::CTRL | Qt::Key_Z);
        QVERIFY(designer.project() == projectFromTemplate(defaultTemplate));
    }

    void recentProjectsOutliveTheWindowAndAMissingOneCanBeForgotten() {
        const Scratch scratch;
        {
            Designer designer;
            for (const char* name : {"Cat & Mouse", "gone"}) {
                designer.answerFileDialog(Qt::CTRL | Qt::SHIFT | Qt::Key_S, scratch.path(name));
            }
        }
        QVERIFY(QDir(scratch.path("gone")).removeRecursively());
        Designer designer({.onWelcomePage = true, .keepsSettings = true});
        QVERIFY(!designer.sees("Back to the project"));
        QCOMPARE(designer.rowsOf("Recent projects"),
                 (QStringList{"gone (missing)", "Cat & Mouse"}));
        for (const char* answer : {"Keep", "Remove from the List"}) {
            QVERIFY(messageAfter(
                        designer, [&] { designer.clickRow("Recent projects", "gone"); }, answer)
                        .contains(scratch.path("gone")));
        }
        QCOMPARE(designer.rowsOf("Recent projects"), QStringList{"Cat & Mouse"});
        designer.clickRow("Recent projects", "Cat");
        QCOMPARE(designer.project().settings->name, "Cat & Mouse");
        QVERIFY(designer.level.isVisible());

        designer.press(Qt::CTRL | Qt::Key_N);
        QMenu& menu = designer.window.findChild<RecentProjects*>()->menu();
        menu.popup(designer.window.pos());
        QCOMPARE(menu.actions().front()->text(), "Cat && Mouse");
        QTest::mouseClick(&menu, Qt::LeftButton, {},
                          menu.actionGeometry(menu.actions().front()).center());
        QCOMPARE(designer.project().settings->name, "Cat & Mouse");
    }

    void aDroppedProjectOpensAndADroppedGridIsImported() {
        const Scratch scratch;
        scratch.write("yard.TXT", "3\n2\nwowwwo");
        Designer designer({.onWelcomePage = true});
        designer.dropFiles(designer.control("Welcome page"), {samplePath("ghosts")});
        QTRY_COMPARE(designer.project().settings->name, "Ghosts");
        designer.dropFiles(designer.graph, {samplePath("stealth") + "/stealth.sandtable"});
        QTRY_COMPARE(designer.project().settings->name, "Stealth");
        answerImport(designer,
                     [&] { designer.dropFiles(designer.level, {scratch.path("yard.TXT")}); });
        QTRY_COMPARE(designer.level.scene().level().name, "yard");
    }

    void anyOtherDropSaysWhyAndChangesNothing() {
        const Scratch scratch;
        scratch.write("<b>.wav", "RIFF");
        Designer designer;
        const Project before = designer.project();
        const auto messageFor = [&](const QStringList& paths) {
            return messageAfter(designer, [&] { designer.dropFiles(designer.level, paths); });
        };
        const QString unknown = messageFor({scratch.path("<b>.wav")});
        QVERIFY(unknown.contains("cannot use <b>.wav") && unknown.contains(".sandtable"));
        QVERIFY(messageFor({samplePath("ghosts"), samplePath("stealth")}).contains("by itself"));
        QVERIFY(messageFor({scratch.path()}).contains(".sandtable"));
        QVERIFY(designer.project() == before);
    }
};

SANDTABLE_TEST(WelcomeTest);

} // namespace sandtable

#include "WelcomeTest.moc"
