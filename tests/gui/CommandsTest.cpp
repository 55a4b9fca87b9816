#include "app/editor/Workbench.h"
#include "project/edits/LevelEdits.h"
#include "tests/gui/Designer.h"
#include "widgets/shell/FuzzyMatch.h"
#include "widgets/shell/Shortcuts.h"

#include <QtWidgets>

namespace sandtable {
namespace {

constexpr QKeyCombination paletteKeys = Qt::CTRL | Qt::SHIFT | Qt::Key_P;

/// Opens the shortcut editor, runs `change` in it, and closes it.
void editShortcuts(Designer& designer, const std::function<void()>& change) {
    designer.answerDialog([&] { designer.chooseFromMenu("Preferences", "Keyboard Shortcuts…"); },
                          [&](QWidget& dialog) {
                              change();
                              dialog.close();
                          });
}

void findCommand(Designer& designer, const QString& words) {
    designer.clickControl("Search shortcuts");
    designer.press(Qt::CTRL | Qt::Key_A);
    designer.type(words);
}

QString shortcutMessage(Designer& designer) {
    return dynamic_cast<QLabel&>(designer.control("Shortcut message")).text();
}

} // namespace

class CommandsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void everyCommandHasANameOfItsOwnAndNoDefaultKeysConflict() {
        Designer designer;
        const Shortcuts& shortcuts = *designer.window.findChild<Shortcuts*>();
        QVERIFY(shortcuts.commands().size() > 100);
        QSet<QString> names;
        for (const MenuCommand& command : shortcuts.commands()) {
            const QAction& action = *command.action;
            QVERIFY2(
                QRegularExpression("^[a-z][A-Za-z0-9]*$").match(action.objectName()).hasMatch() &&
                    !names.contains(action.objectName()),
                qPrintable(command.fullName()));
            names << action.objectName();
            for (const MenuCommand& other : shortcuts.conflictsWith(action, action.shortcuts())) {
                QFAIL(qPrintable(command.fullName() + " has a key of " + other.fullName()));
            }
            for (const QKeySequence& key : action.shortcuts()) {
                QCOMPARE(shortcuts.menuOpenedBy(key), "");
            }
        }
    }

    void commandsOfDifferentCanvasesMayShareAKey() {
        Designer designer;
        const Shortcuts& shortcuts = *designer.window.findChild<Shortcuts*>();
        QAction action;
        designer.window.workbench().menus().graph.addAction(&action);
        designer.level.addAction(&action);
        const Shortcuts::Keys keys = designer.command("wrap").shortcuts();
        const auto clashes = [&] {
            return std::ranges::count(shortcuts.conflictsWith(action, keys),
                                      &designer.command("wrap"), &MenuCommand::action) == 1;
        };
        QVERIFY(clashes());
        action.setShortcutContext(Qt::WidgetShortcut);
        QVERIFY(!clashes());
        designer.graph.addAction(&action);
        QVERIFY(clashes());
    }

    void aChangedKeyWorksShowsInTipsAndHintsAndIsKept() {
        {
            Designer designer;
            editShortcuts(designer, [&] {
                findCommand(designer, "graph add node");
                designer.press(Qt::CTRL | Qt::ALT | Qt::Key_J);
            });
            designer.graph.setFocus();
            QVERIFY(designer.hint().startsWith("Ctrl+Alt+J adds a node"));
            QVERIFY(designer.command("addNode").toolTip().contains("Ctrl+Alt+J"));
        }
        Designer designer({.keepsSettings = true});
        designer.graph.setFocus();
        designer.press(Qt::Key_Space);
        QVERIFY(QApplication::activePopupWidget() == nullptr);
        designer.press(Qt::CTRL | Qt::ALT | Qt::Key_J);
        designer.type("cooldown");
        QVERIFY(designer.node("Cooldown").face().selected);
    }

    void aConflictIsNamedAndOnlyTakenWhenAskedAndCanBeReset() {
        const QKeySequence saveKeys(Qt::CTRL | Qt::Key_S);
        {
            Designer designer;
            editShortcuts(designer, [&] {
                findCommand(designer, "frame level");
                designer.press(Qt::ALT | Qt::Key_F);
                QVERIFY(shortcutMessage(designer).contains("opens the File menu"));
                QVERIFY(!designer.sees("Reassign"));
                designer.press(saveKeys[0]);
                QVERIFY(shortcutMessage(designer).contains("already runs File › Save."));
                QCOMPARE(designer.command("save").shortcut(), saveKeys);
                designer.clickControl("Reassign");
            });
        }
        Designer designer({.keepsSettings = true});
        QCOMPARE(designer.command("frameLevel").shortcut(), saveKeys);
        QVERIFY(designer.command("save").shortcuts().isEmpty());
        editShortcuts(designer, [&] {
            findCommand(designer, "file save");
            designer.clickControl("Reset");
            QVERIFY(shortcutMessage(designer).contains("View › Frame Level"));
            designer.clickControl("Reassign");
        });
        QCOMPARE(designer.command("save").shortcut(), saveKeys);
        QVERIFY(designer.command("frameLevel").shortcuts().isEmpty());
        designer.window.findChild<Shortcuts*>()->resetAll();
        QCOMPARE(designer.command("frameLevel").shortcut(), QKeySequence(Qt::CTRL | Qt::Key_Slash));
        QVERIFY(!QSettings().childGroups().contains("shortcuts"));
    }

    void aStoredKeyWinsOverADefaultAndNonsenseIsIgnored() {
        QSettings().clear();
        QSettings().setValue("shortcuts/frameLevel", QStringList{"F5", "Banana+Split"});
        Designer designer({.keepsSettings = true});
        QCOMPARE(designer.command("frameLevel").shortcuts(), Shortcuts::Keys{Qt::Key_F5});
        QVERIFY(designer.command("play").shortcuts().isEmpty());
    }

    void thePaletteRunsCommandsAndOpensDocuments() {
        Designer designer;
        designer.press(paletteKeys);
        QTest::keyClicks(&designer.control("Search commands"), "sngl vw");
        const QTreeWidgetItem& best =
            *dynamic_cast<QTreeWidget&>(designer.control("Matching commands")).topLevelItem(0);
        QCOMPARE((QStringList{best.text(0), best.text(1), best.text(2)}),
                 (QStringList{"Single View", "Window", "Alt+1"}));
        designer.press(Qt::Key_Return);
        QTRY_VERIFY(!designer.graph.isVisible());
        designer.press(paletteKeys);
        designer.type("patrol");
        QTRY_VERIFY(designer.graph.isVisible());
        QCOMPARE(designer.window.session().shownGraph(), Id("patrol"));
        designer.press(paletteKeys);
        QTest::keyClicks(&designer.control("Search commands"), "guard");
        designer.press(Qt::Key_Down);
        designer.press(Qt::Key_Return);
        QTRY_VERIFY(designer.window.session().isSelected({ObjectKind::Archetype, Id("guard")}));
    }

    void aBridgeIsACommandAndADoorAfterItIsADoor() {
        Designer designer;
        const auto sourceAfter = [&](const char* command) {
            designer.chooseFromMenu("Level", command);
            return designer.level.choices().source;
        };
        QCOMPARE(sourceAfter("Place > Bridge"), Id(bridgeSource));
        QCOMPARE(sourceAfter("Place > Door"), Id());
    }

    void thePaletteDoesNotRunWhatIsDisabled() {
        Designer designer({.onWelcomePage = true});
        designer.press(paletteKeys);
        designer.type("play");
        QVERIFY(dynamic_cast<QLabel&>(designer.control("About the command"))
                    .text()
                    .startsWith("Not available now. Run the level"));
        QCOMPARE(designer.window.player().state(), Player::State::Stopped);
        designer.press(Qt::Key_Escape);
        QVERIFY(QApplication::activePopupWidget() == nullptr);
    }

    void matchesAreRankedByHowPlainlyTheyMatch() {
        QVERIFY(fuzzyScore("save", "Save", "File") > fuzzyScore("save", "Save As", "File"));
        QVERIFY(fuzzyScore("play", "Play", "Run") > fuzzyScore("play", "Replay", "Run"));
        QVERIFY(fuzzyScore("run", "Run Later", "Graph") > fuzzyScore("run", "Play", "Run"));
        QVERIFY(fuzzyScore("SBS", "Side by Side", "Window"));
        QVERIFY(fuzzyScore("level add", "Add Door", "Level"));
        QVERIFY(!fuzzyScore("evas", "Save", "File"));
    }
};

SANDTABLE_TEST(CommandsTest);

} // namespace sandtable

#include "CommandsTest.moc"
