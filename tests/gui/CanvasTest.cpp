#include "brain/Declarations.h"
#include "project/edits/Renaming.h"
#include "project/files/ProjectText.h"
#include "tests/gui/Designer.h"
#include "tests/support/LargeTree.h"
#include "tests/support/RandomEdits.h"

#include <QtWidgets>

namespace sandtable {
namespace {

/// The warehouse, with the whole window for one of its graphs.
struct OnGraph {
    static QString copied(const Scratch& scratch) {
        scratch.copyWarehouse();
        return scratch.path();
    }

    explicit OnGraph(const QString& graph) {
        designer.window.resize(1580, 980);
        designer.press(Qt::ALT | Qt::Key_1);
        designer.clickRow("Project", graph);
        designer.graph.setFocus();
    }

    const Graph& graph() const { return *designer.graph.graphScene().graph(); }
    Session& session() { return designer.window.session(); }
    int undoSteps() { return session().undoStack().index(); }
    std::string nameOf(const Id& node) {
        return findName(designer.project(), {ObjectKind::Node, node, session().shownGraph()})
            .value_or("");
    }
    std::string parentName(const std::string& node) {
        return nameOf(parentOf(graph(), designer.node(node).id()));
    }
    void drag(const QPoint& from, const QPoint& to) {
        Designer::dragIn(*designer.graph.viewport(), from, to);
    }
    QStringList rows(const QString& list) {
        const auto& tree = dynamic_cast<QTreeWidget&>(designer.control(list));
        QStringList texts;
        for (int row = 0; row < tree.topLevelItemCount(); ++row) {
            texts << tree.topLevelItem(row)->text(0) + ": " + tree.topLevelItem(row)->text(1);
        }
        return texts;
    }

    Scratch scratch;
    Designer designer{copied(scratch)};
};

} // namespace

class CanvasTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void anyEditsAreUndoneToTheOriginalBytesAndRedoneToTheEditedOnes() {
        Designer designer;
        Session& session = designer.window.session();
        const Project sample = loadWarehouse();
        QVERIFY(rc::check([&] {
            session.open(sample);
            std::vector texts{writeProject(sample)};
            for (int edits = pick(1, 12); edits > 0; --edits) {
                session.select(anyOf(listAllObjects(session.project())));
                session.apply("Edit", editRandomly);
                texts.resize(session.undoStack().count() + 1, writeProject(session.project()));
            }
            for (auto step = std::ssize(texts) - 1; step-- > 0;) {
                session.undo();
                RC_ASSERT(writeProject(session.project()) == texts[step]);
            }
            session.undoStack().setIndex(session.undoStack().count());
            RC_ASSERT(writeProject(session.project()) == texts.back());
        }));
    }

    void renamingAKeyUpdatesEveryGraphAndScenarioAndOneUndoRestoresTheBytes() {
        OnGraph on("Guard");
        on.designer.window.session().apply("Add Scenario", [](Project& project) {
            const ObjectRef scenario = addObject(project, ObjectKind::Scenario, "Night");
            setField(project, scenario, {.id = "scenario"}, "ends_when", Binding{"clue.x > 1"});
        });
        on.designer.press(Qt::CTRL | Qt::Key_S);
        const auto before = on.scratch.contents();
        on.designer.clickRow("Blackboard", "clue");
        on.designer.press(Qt::Key_F2);
        on.designer.type("lead");
        on.designer.press(Qt::CTRL | Qt::Key_S);
        for (const char* file :
             {"graphs/guard.json", "graphs/pursue.json", "graphs/search-plan.json"}) {
            VERIFY_CONTAINS(on.scratch.read(file), "\"lead\"");
        }
        VERIFY_CONTAINS(on.scratch.read("scenarios/night.json"), "lead.x > 1");
        on.designer.graph.setFocus();
        on.designer.press(Qt::CTRL | Qt::Key_Z);
        on.designer.press(Qt::CTRL | Qt::Key_S);
        QVERIFY(on.scratch.contents() == before);
    }

    void unknownAndLooseNodesSurviveAnEditAndTheRefusedExportLeadsToThem() {
        const Scratch scratch;
        scratch.copyWarehouse();
        scratch.replace("graphs/pursue.json", "\"chase\"", "\"teleport\"");
        scratch.replace("graphs/pursue.json", "\"nodes\": {",
                        "\"nodes\": {\"z\": {\"type\": \"wait\", \"fields\": {\"duration\": 7}},");
        Designer designer(scratch.path());
        designer.press(Qt::CTRL | Qt::Key_E);
        QVERIFY(designer.hint().contains("Nothing is exported"));
        designer.clickRow("Problems", "The node \"teleport\" is of the unknown type");
        QVERIFY(designer.node("teleport").face().selected && !designer.node("Wait").face().runs);
        designer.window.session().selectNodes({designer.node("Cooldown").id()});
        designer.setNumber("Duration", "9");
        designer.press(Qt::CTRL | Qt::Key_S);
        for (const char* kept :
             {"\"teleport\"", "\"speed\": 2.8", "\"duration\": 7", "\"duration\": 9"}) {
            VERIFY_CONTAINS(scratch.read("graphs/pursue.json"), kept);
        }
    }

    void aBoxSelectsNodesThatMoveAndAreEditedTogether() {
        OnGraph on("Search plan");
        Designer& designer = on.designer;
        on.drag(designer.centreOf("Quick look") + QPoint(-110, 50),
                designer.centreOf("Thorough search"));
        QCOMPARE(on.session().selectedNodes().size(), 3U);
        designer.clickNode("Range", Qt::ShiftModifier);
        QCOMPARE(on.session().selectedNodes().size(), 2U);
        designer.setNumber("spots", "3"); // What one of them has already.
        const QPointF before = designer.node("Quick look").pos();
        on.drag(designer.centreOf("Thorough search"),
                designer.centreOf("Thorough search") + QPoint(0, 200));
        QCOMPARE(designer.node("Quick look").pos(), before + QPointF(0, 200));
        for (const char* name : {"Quick look", "Thorough search"}) {
            QCOMPARE(on.graph().nodes.at(designer.node(name).id()).ports.values.at("spots"),
                     Value(3.0));
        }
        QCOMPARE(on.undoSteps(), 2);
    }

    void aDragSnapsIntoLineAndEscapeOrUndoTakesItBack() {
        OnGraph on("Pursue");
        Designer& designer = on.designer;
        on.drag(designer.centreOf("Chase"), designer.centreOf("Set Key") + QPoint(5, 150));
        QCOMPARE(designer.node("Chase").pos().x(), designer.node("Set Key").pos().x());
        const QPoint place = designer.centreOf("Chase");
        for (const QKeyCombination keys : {QKeyCombination(Qt::Key_Escape), Qt::CTRL | Qt::Key_Z}) {
            Designer::dragIn(*designer.graph.viewport(), place, place + QPoint(90, 90), false);
            QVERIFY(designer.centreOf("Chase") != place);
            designer.press(keys);
            QTest::mouseRelease(designer.graph.viewport(), Qt::LeftButton, {},
                                place + QPoint(90, 90));
            QCOMPARE(designer.centreOf("Chase"), place);
        }
        QCOMPARE(on.undoSteps(), 1);
    }

    void aLooseNodeDroppedOnAWireGoesBetweenItsEndsOrSaysWhyNot() {
        OnGraph on("Pursue");
        Designer& designer = on.designer;
        for (const char* type : {"Log", "Timeout"}) {
            QTest::mouseDClick(designer.graph.viewport(), Qt::LeftButton, {}, {120, 60});
            designer.type(type);
            const QLineF wire(designer.node("Cooldown").outPort(), designer.node("Shout").inPort());
            on.drag(designer.centreOf(type), designer.graph.mapFromScene(wire.center()));
        }
        QCOMPARE(designer.hint(), "Log takes no children.");
        QCOMPARE(on.parentName("Log"), "");
        QCOMPARE(on.parentName("Shout"), "Timeout");
        QCOMPARE(on.parentName("Timeout"), "Cooldown");
    }

    void eachRestructuringIsOneUndoStep() {
        OnGraph on("Pursue");
        Designer& designer = on.designer;
        designer.clickNode("Chase");
        designer.press(Qt::Key_W);
        designer.type("retry");
        QCOMPARE(on.parentName("Chase"), "Retry");
        designer.press(Qt::CTRL | Qt::Key_T);
        designer.type("repeat");
        QCOMPARE(on.parentName("Chase"), "Repeat");
        designer.press(Qt::Key_D);
        QVERIFY(!designer.node("Chase").face().runs);
        QCOMPARE(designer.node("Set Key").face().order, 2);
        designer.press(Qt::Key_D);
        designer.press(Qt::CTRL | Qt::Key_D);
        QCOMPARE(designer.node("Set Key").face().order, 4);
        designer.answerWithName([&] { designer.press(Qt::CTRL | Qt::Key_G); }, "Again");
        QCOMPARE(designer.node("Subgraph").face().title, "Again");
        QCOMPARE(on.undoSteps(), 6);
    }

    void undoShowsTheGraphThatItChanges() {
        OnGraph on("Pursue");
        on.designer.clickNode("Chase");
        on.designer.press(Qt::Key_D);
        on.designer.clickRow("Project", "Guard");
        on.designer.press(Qt::CTRL | Qt::Key_Z);
        QVERIFY(on.designer.node("Chase").face().runs);
    }

    void aBranchIsCutAndPastedIntoAnotherProject() {
        {
            OnGraph on("Pursue");
            on.designer.clickNode("Force Result");
            on.designer.press(Qt::CTRL | Qt::Key_X);
            QCOMPARE(on.graph().nodes.size(), 3U);
        }
        Designer designer;
        designer.clickNode("Reactive Selector");
        designer.press(Qt::CTRL | Qt::Key_V);
        QVERIFY(designer.node("Shout").face().runs);
        QCOMPARE(designer.window.session().undoStack().count(), 1);
        designer.settle();
        QVERIFY(designer.window.compiler().latest().bundle());
    }

    void foldingHidesABranchUntilASearchLeadsIntoIt() {
        OnGraph on("Pursue");
        Designer& designer = on.designer;
        designer.clickNode("Force Result");
        designer.press(Qt::Key_H);
        QVERIFY(!designer.node("Shout").isVisible());
        QCOMPARE(designer.node("Force Result").face().foldedNodes, 2);
        designer.press(Qt::CTRL | Qt::Key_F);
        designer.type("COOLDOWN");
        QVERIFY(designer.node("Cooldown").isVisible() && designer.node("Cooldown").face().selected);
        designer.clickNode("Force Result");
        designer.press(Qt::Key_Delete);
        QCOMPARE(on.graph().nodes.size(), 3U);
    }

    void breadcrumbsLeadIntoAStateAndItsSubgraphAndBack() {
        OnGraph on("Guard");
        Designer& designer = on.designer;
        QTest::mouseDClick(designer.graph.viewport(), Qt::LeftButton, {},
                           designer.centreOf("Searching"));
        QCOMPARE(designer.graph.graphScene().shownNodes().size(), 3U);
        designer.press(Qt::Key_Down);
        designer.press(Qt::Key_Return);
        QCOMPARE(on.session().shownGraph(), Id("search-plan"));
        designer.press(Qt::Key_Backspace);
        QVERIFY(!designer.node("Chasing").isVisible());
        QTest::mouseClick(&designer.control("Back to Guard"), Qt::LeftButton);
        QVERIFY(designer.node("Chasing").isVisible() && designer.node("Searching").face().selected);
    }

    void aCommentTakesItsNodesAlongAndIsSaved() {
        OnGraph on("Pursue");
        Designer& designer = on.designer;
        designer.clickNode("Shout");
        designer.press(Qt::Key_C);
        designer.type("<b>Bark</b>");
        const QPointF before = designer.node("Shout").pos();
        const QPoint title = designer.graph.mapFromScene(
                                 designer.graph.graphScene().comments().at(0).titleBar().center()) -
                             QPoint(50, 0);
        on.drag(title, title + QPoint(0, 80));
        QCOMPARE(designer.node("Shout").pos(), before + QPointF(0, 80));
        designer.press(Qt::CTRL | Qt::Key_S);
        VERIFY_CONTAINS(on.scratch.read("graphs/pursue.json"), "<b>Bark</b>");
    }

    void theSearchForANodeClosesWhenTheSelectionChangesUnderIt() {
        OnGraph on("Pursue");
        on.designer.clickNode("Shout");
        on.designer.press(Qt::Key_W);
        QVERIFY(QApplication::activePopupWidget() != nullptr);
        on.session().select(std::nullopt);
        QVERIFY(QApplication::activePopupWidget() == nullptr);
    }

    void aCommentThatIsFoldedAwayByThePressOnItIsNotDragged() {
        OnGraph on("Pursue");
        Designer& designer = on.designer;
        designer.clickNode("Shout");
        const Id shout = designer.node("Shout").id();
        designer.press(Qt::Key_C);
        designer.type("Bark");
        designer.clickNode("Force Result");
        designer.press(Qt::Key_H);
        on.session().selectNodes({shout});
        const std::vector<CommentFrame>& comments = designer.graph.graphScene().comments();
        const QPoint title =
            designer.graph.mapFromScene(comments.at(0).titleBar().center()) - QPoint(50, 0);
        const int steps = on.undoSteps();
        on.drag(title, title + QPoint(0, 80));
        QVERIFY(comments.empty());
        QCOMPARE(on.undoSteps(), steps);
    }

    void aColourThatIsChosenAfterTheSelectionHasChangedIsDropped() {
        Designer designer;
        Session& session = designer.window.session();
        session.select(listObjects(designer.project(), ObjectKind::Material).front());
        QApplication::processEvents();
        const QPointer swatch(&dynamic_cast<QPushButton&>(designer.control("Colour")));
        designer.answerDialog([&] { swatch->click(); },
                              [&](QWidget& dialog) {
                                  session.select(std::nullopt);
                                  QApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
                                  dynamic_cast<QColorDialog&>(dialog).setCurrentColor(Qt::red);
                                  dynamic_cast<QDialog&>(dialog).accept();
                              });
        QVERIFY(swatch.isNull());
        QCOMPARE(session.undoStack().count(), 0);
    }

    void aLargeTreeIsTidiedWithAllItsTextAndTheMinimapMovesTheView() {
        OnGraph on("Pursue");
        Designer& designer = on.designer;
        designer.graph.editGraph("Replace", [](Graph& graph) { graph = largeTree(150); });
        designer.press(Qt::CTRL | Qt::Key_L);
        const auto& nodes = designer.graph.graphScene().shownNodes();
        for (const NodeItem* node : nodes) {
            QCOMPARE(node->lines().join("").remove(' '),
                     QString(node->face().title + node->face().caption).remove(' '));
            QCOMPARE(std::ranges::count_if(nodes,
                                           [&](const NodeItem* other) {
                                               return other->body().intersects(node->body());
                                           }),
                     1);
        }
        designer.press(Qt::Key_Down);
        QWidget& minimap = designer.control("Minimap");
        QTest::mouseClick(&minimap, Qt::LeftButton, {},
                          {minimap.width() - 8, minimap.height() / 2});
        QVERIFY(designer.graph.visibleArea().right() >
                designer.graph.graphScene().contentBounds().right());
    }

    void anExpressionIsCompletedAndJudgedAsItIsTyped() {
        OnGraph on("Search plan");
        Designer& designer = on.designer;
        designer.clickNode("Clue nearby");
        auto& line = dynamic_cast<QLineEdit&>(designer.control("Condition"));
        QTest::mouseClick(&line, Qt::LeftButton);
        designer.press(Qt::CTRL | Qt::Key_A);
        designer.type("2 + sig");
        QCOMPARE(line.text(), "2 + sightings");
        QCOMPARE(dynamic_cast<QLabel&>(designer.control("Error in Condition")).text(),
                 "It is of type int, where bool is needed.");
        QCOMPARE(on.undoSteps(), 0);
        designer.type(" > 4");
        QCOMPARE(designer.node("Clue nearby").face().caption, "2 + sightings > 4?");
    }

    void aCurveIsDrawnWithTheMouse() {
        Designer designer(samplePath("ghosts"));
        designer.clickNode("Task");
        const auto points = [&] {
            return std::get<ValueList>(
                       sectionsOf(designer.project(),
                                  designer.object(ObjectKind::Node, "Task"))[0]["curve"])
                .items;
        };
        QWidget& plot = designer.control("Curve");
        const QPoint topRight(plot.width() - 12, 12);
        QTest::mouseClick(&plot, Qt::LeftButton, {}, topRight);
        Designer::dragIn(plot, plot.rect().center(), {34, plot.height() - 22});
        QCOMPARE(points(), (std::vector<Value>{Vec3(0.0), Vec3(1, 1, 0)}));
        QTest::mouseClick(&plot, Qt::RightButton, {}, topRight);
        QCOMPARE(points().size(), 1U);
        QCOMPARE(designer.window.session().undoStack().count(), 3);
    }

    void theBlackboardListsUsersAndFollowsARun() {
        OnGraph on("Guard");
        Designer& designer = on.designer;
        designer.window.player().runTo(300);
        QTRY_VERIFY(on.rows("Blackboard").contains("sightings: 1"));
        designer.clickRow("Blackboard", "sightings");
        designer.press(Qt::SHIFT | Qt::Key_F12);
        QCOMPARE(on.rows("Search results"),
                 (QStringList{"Add to Key: writes, in Raise alarm",
                              "Decide by Value: reads, in Search plan"}));
    }

    void aGraphIsSavedAsPngAndAsSvgWithItsTextEscaped() {
        OnGraph on("Guard");
        Designer& designer = on.designer;
        designer.clickNode("Chasing");
        designer.press(Qt::Key_F2);
        designer.type("<a> & b");
        designer.window.session().apply("Rename", [&](Project& project) {
            renameObject(project, designer.object(ObjectKind::Node, "Patrolling"), "Bell\a");
        });
        for (const char* file : {"guard.png", "guard.svg"}) {
            designer.answerFileDialog([&] { designer.chooseFromMenu("Graph", "Save as Picture…"); },
                                      on.scratch.path(file));
        }
        const QImage image(on.scratch.path("guard.png"));
        QVERIFY(image.width() > 2 * designer.graph.graphScene().contentBounds().width());
        QVERIFY(image.pixel(0, 0) != image.pixel(image.width() / 2, 140));
        QXmlStreamReader svg(QByteArray::fromStdString(on.scratch.read("guard.svg")));
        QStringList texts;
        while (!svg.atEnd()) {
            svg.readNext();
            texts << svg.text().toString().trimmed();
        }
        QVERIFY(!svg.hasError() && texts.contains("<a> & b"));
    }
};

SANDTABLE_TEST(CanvasTest);

} // namespace sandtable

#include "CanvasTest.moc"
