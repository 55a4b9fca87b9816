#include "project/NodeTypes.h"
#include "tests/gui/Designer.h"
#include "widgets/common/QtText.h"
#include "widgets/manual/ManualPage.h"
#include "widgets/manual/Topics.h"

#include <QtWidgets>

namespace sandtable {
namespace {

bool leadsSomewhere(ManualPage& page, const QString& topic) {
    if (topic.startsWith("../")) {
        return QFile::exists(SANDTABLE_SOURCE_DIR "/docs/" + topic);
    }
    if (!QFile::exists(":/docs/" + topic.section('#', 0, 0))) {
        return false;
    }
    if (topic.contains('#')) {
        page.showTopic(topic);
    }
    return !topic.contains('#') || !page.headingShown().isEmpty();
}

QString textOfManualPage(const QString& name) {
    return toQt(readFile(toPath(SANDTABLE_SOURCE_DIR "/docs/" + name)).value());
}

} // namespace

class ManualTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void f1ShowsTheHeadingForWhatIsSelected() {
        Designer designer(samplePath("stealth"));
        const auto pressF1 = [&]() -> ManualPage& {
            designer.window.activateWindow();
            std::ignore =
                QTest::qWaitFor([&] { return QApplication::activeWindow() == &designer.window; });
            designer.press(Qt::Key_F1);
            auto* page = designer.window.findChild<ManualPage*>();
            std::ignore = QTest::qWaitFor([&] { return page->hasFocus(); });
            return *page;
        };
        designer.window.session().select(std::nullopt);
        QCOMPARE(pressF1().source().fileName(), manualContents);

        designer.window.session().select(designer.object(ObjectKind::Node, "Chasing"));
        ManualPage& page = pressF1();
        QCOMPARE(page.headingShown(), "State (state)");
        QApplication::processEvents();
        QCOMPARE(page.cursorForPosition({30, 24}).block().text(), "State (state)");

        designer.window.session().select(designer.object(ObjectKind::Weapon, "Baton"));
        QCOMPARE(pressF1().headingShown(), "Weapons");
        page.backward();
        QCOMPARE(page.source().fileName(), "reference.md");
    }

    void everyKindOfObjectAndOfNodeHasItsPlace() {
        ManualPage page;
        for (int kind = 0; kind <= static_cast<int>(ObjectKind::Waypoint); ++kind) {
            const QString topic = topicOf(static_cast<ObjectKind>(kind));
            QVERIFY2(leadsSomewhere(page, topic), qPrintable(topic));
        }
        Project project = loadWarehouse();
        const ObjectRef node{ObjectKind::Node, Id("asked"), project.graphs.begin()->first};
        project.settings.edit().customNodes[Id("fire")] = {"Fire"};
        for (const NodeOffer& offer : nodeOffers(project)) {
            const NodeType& type = *offer.type;
            project.graphs.at(node.document).edit().nodes[node.id].type = offer.id;
            QVERIFY2(leadsSomewhere(page, topicOf(project, node)), type.descriptor.id.c_str());
            QCOMPARE(page.headingShown(),
                     toQt(type.descriptor.label + " (" + type.descriptor.id + ")"));
        }
    }

    void everyLinkLeadsSomewhereAndTheContentsListEveryPage() {
        ManualPage page;
        QVERIFY(!leadsSomewhere(page, "levels.md#no-such") && !leadsSomewhere(page, "none.md"));
        const QRegularExpression link("\\]\\(([^)\\s:]+)\\)");
        const QString contents = textOfManualPage(manualContents);
        QStringList broken;
        for (const QString& name : QDir(":/docs").entryList({"*.md"})) {
            QVERIFY2(name == manualContents || contents.contains('(' + name + ')'),
                     qPrintable(name));
            const QString text = textOfManualPage(name);
            for (const QRegularExpressionMatch& match : link.globalMatch(text)) {
                const QString target = match.captured(1);
                if (!leadsSomewhere(page, target.startsWith('#') ? name + target : target)) {
                    broken << name + ": " + target;
                }
            }
        }
        QCOMPARE(broken.join('\n'), "");
    }
};

SANDTABLE_TEST(ManualTest);

} // namespace sandtable

#include "ManualTest.moc"
