#include "widgets/level/LevelTools.h"

#include "project/edits/LevelEdits.h"
#include "project/painting/Slopes.h"
#include "widgets/common/Icons.h"

namespace sandtable {
namespace {

QString bridgeHint() {
    return LevelTools::tr("Click where it should span, or drag from one bank to the other.");
}

} // namespace

LevelTools::LevelTools(Session& session, LevelView& view)
    : QActionGroup(&view), m_session(session), m_view(view),
      m_tester(new PathTester(view.scene(), this)) {
    m_select =
        add({"select", tr("&Select"),
             tr("Click or drag a box to select; Shift adds. Drag to move, or drag a handle to "
                "turn or resize."),
             icon("select"), Qt::Key_S},
            {.snap = true}, makeSelectTool);
    m_selectCells = add({"selectCells", tr("Select &Cells"),
                         tr("Drag a box. Drag it to move its cells, or with Ctrl to copy them. The "
                            "Edit menu flips and turns them."),
                         icon("select_cells"), Qt::Key_R},
                        {.layer = true}, makeCellSelectTool);
    m_groups.push_back({m_select, m_selectCells});
    addPainters();
    addPlacers();
    m_ruler = add({"ruler", tr("Ruler"), tr("Drag to measure."), icon("ruler"), Qt::Key_M},
                  {.snap = true}, makeRulerTool);
    m_testPath =
        add({"testPath", tr("&Test Path"),
             tr("Click or drag from a start to a goal, to see the path and its search. Drag either "
                "end."),
             icon("path"), Qt::Key_T},
            {}, [this](ToolContext& context) { return makePathTestTool(context, *m_tester); });
    m_groups.push_back({m_ruler, m_testPath});
    m_select->setChecked(true);
    m_lastPainter = m_brush;

    connect(&view, &LevelView::sceneChanged, m_tester, &PathTester::followScene);
    connect(m_tester, &PathTester::changed, &view, &LevelView::redraw);
    connect(&session, &Session::runningChanged, this, &LevelTools::followRun);
    connect(&view.choices(), &ToolChoices::changed, this, &LevelTools::changed);
    connect(&view.choices(), &ToolChoices::paintChosen, this, [this](bool suitsRooms) {
        if (uses().paint || (suitsRooms && uses().material)) {
            m_view.setFocus();
        } else {
            // A stamp is for putting down whole, whichever shape was filled last.
            (m_view.choices().stamp ? m_brush : m_lastPainter)->trigger();
        }
    });
}

QAction* LevelTools::add(const ActionSpec& spec, const ToolUses& uses, const Maker& make) {
    QAction* action = addAction(makeAction(this, spec, [this, uses, make] {
        ToolChoices& choices = m_view.choices();
        // A bridge is placed by the door's tool, which is for doors unless it is told again.
        if (uses.placed &&
            (std::exchange(choices.placed, *uses.placed) != uses.placed ||
             (choices.placed == ObjectKind::Door && choices.source == Id(bridgeSource)))) {
            choices.source = {};
        }
        if (uses.material) {
            choices.layer = {};
        }
        m_lastPainter = uses.paint ? checkedAction() : m_lastPainter;
        m_view.setTool(make(m_view.toolContext()));
        choices.keepValid(m_session.project(), m_session.shownLevel(),
                          m_view.scene().storey().id());
        m_tester->setActive(checkedAction() == m_testPath);
        m_view.setFocus();
        Q_EMIT choices.changed();
    }));
    action->setCheckable(true);
    action->setData(spec.help);
    m_uses[action] = uses;
    return action;
}

QAction* LevelTools::onCanvasOnly(QAction* action) {
    action->setShortcutContext(Qt::WidgetShortcut);
    m_view.addAction(action);
    return action;
}

void LevelTools::addPainters() {
    const auto painting = [](PaintShape shape) -> Maker {
        return [shape](ToolContext& context) { return makePaintTool(context, shape); };
    };
    const auto sloping = [](SlopeForm form) -> Maker {
        return [form](ToolContext& context) { return makeSlopeTool(context, form); };
    };
    const ToolUses stroke{.paint = true, .layer = true, .size = true, .mirror = true};
    const ToolUses shape{
        .paint = true, .layer = true, .size = true, .outline = true, .mirror = true};
    const ToolUses slope{.material = true, .layer = true, .mirror = true, .rise = true};
    m_brush =
        add({"brush", tr("&Brush"),
             tr("Drag to paint. Shift+click draws a line. The right button picks up a cell, or "
                "a box of them."),
             icon("brush"), Qt::Key_B},
            stroke, painting(PaintShape::Brush));
    m_groups.push_back(
        {m_brush,
         add({"line", tr("&Line"), tr("Drag a straight line. Shift holds it level or diagonal."),
              icon("line"), Qt::Key_L},
             stroke, painting(PaintShape::Line)),
         add({"rectangle", tr("&Rectangle"), tr("Drag a rectangle. Shift makes it square."),
              icon("rectangle"), Qt::Key_P},
             shape, painting(PaintShape::Rectangle)),
         onCanvasOnly(
             add({"ellipse", tr("Ell&ipse"), tr("Drag an ellipse. Shift makes it a circle."),
                  icon("ellipse"), Qt::Key_C},
                 shape, painting(PaintShape::Ellipse))),
         add({"room", tr("R&oom"), tr("Drag to lay a floor with walls round it."), icon("room"),
              Qt::Key_O},
             {.material = true, .layer = true, .mirror = true}, painting(PaintShape::Room)),
         add({"fill", tr("&Fill"), tr("Click to fill like cells, up to where the terrain changes."),
              icon("fill"), Qt::Key_F},
             {.paint = true, .layer = true, .mirror = true}, painting(PaintShape::Fill)),
         add({"eraser", tr("&Eraser"), tr("Drag to empty cells."), icon("eraser"), Qt::Key_E},
             {.layer = true, .size = true, .mirror = true}, painting(PaintShape::Eraser)),
         add({"picker", tr("Pic&ker"),
              tr("Click a cell to paint with what it holds, or drag a box to make a stamp."),
              icon("picker"), Qt::Key_K},
             {.layer = true}, makePickerTool),
         onCanvasOnly(
             add({"ramp", tr("Ra&mp"),
                  tr("Drag from its foot to its top. It meets the next floor or storey. Shift "
                     "runs it the short way."),
                  icon("ramp"), Qt::Key_H},
                 slope, sloping(SlopeForm::Ramp))),
         add({"stairs", tr("Stairs"),
              tr("Drag from their foot to their top. They meet the next floor or storey. Shift "
                 "runs them the short way."),
              icon("stairs"), Qt::SHIFT | Qt::Key_H},
             slope, sloping(SlopeForm::Stairs))});
}

void LevelTools::addPlacers() {
    using enum ObjectKind;
    const auto placing = [this](ObjectKind kind, ActionSpec spec) {
        spec.icon = kind == Actor ? icon("actor") : iconOf(kind);
        return add(spec, {.snap = true, .placed = kind},
                   kind == Link ? makeLinkTool : makePlaceTool);
    };
    const QString box = tr("Drag out its box, or click for one of the usual size.");
    const QString point = tr("Click to place it. Drag to turn it.");
    m_groups.push_back(
        {placing(Actor, {"place",
                         tr("Place &Actor"),
                         tr("Click to place the actor chosen in the palette. Drag to turn it."),
                         {},
                         Qt::Key_A}),
         add({"route", tr("Draw Ro&ute"),
              tr("Click each point, or drag to look that way there. Enter ends it, and the "
                 "selected actor gets it."),
              icon("route"), Qt::Key_U},
             {.snap = true}, makeRouteTool),
         onCanvasOnly(
             add({"waypoints", tr("Draw &Waypoints"),
                  tr("Click to add a point or take one, joined to the last; Shift joins one "
                     "way. Enter lets go of it."),
                  icon("waypoints"), Qt::Key_W},
                 {.snap = true}, makeWaypointTool))});
    m_placers = {placing(Door, {"placeDoor", tr("&Door"),
                                tr("Click in a doorway, or drag from one side to the other.")}),
                 // No tool of its own, so not of this group.
                 makeAction(&m_view, {"placeBridge", tr("&Bridge"), bridgeHint(), icon("bridge")},
                            [this] { chooseToPlace(Door, Id(bridgeSource)); }),
                 placing(Link, {"placeLink", tr("&Link"),
                                tr("Drag from its start to its end. Or click one, change storey, "
                                   "and click the other.")}),
                 placing(Area, {"placeArea", tr("&Area"), box}),
                 placing(Trigger, {"placeTrigger", tr("&Trigger"), box}),
                 placing(Spawner, {"placeSpawner", tr("&Spawner"), point}),
                 placing(Timer, {"placeTimer", tr("T&imer"),
                                 tr("Click anywhere: its place is only for the editor.")}),
                 placing(Marker, {"placeMarker", tr("&Marker"), point, {}, Qt::Key_I}),
                 placing(PlacedMesh, {"placeMesh", tr("M&esh"), point})};
}

void LevelTools::followRun() {
    const QList<QAction*> watchers{m_select, m_ruler, m_testPath};
    (watchers.contains(checkedAction()) ? checkedAction() : m_select)->trigger();
}

void LevelTools::chooseToPlace(ObjectKind kind, const Id& source) {
    m_view.choices().placed = kind;
    m_view.choices().source = source;
    for (QAction* action : actions()) {
        if (m_uses.at(action).placed == kind) {
            action->trigger();
        }
    }
    if (kind == ObjectKind::Door) {
        m_view.choices().source = source;
        Q_EMIT m_view.choices().changed();
    }
}

bool LevelTools::placesBridge() const {
    return uses().placed == ObjectKind::Door && m_view.choices().source == Id(bridgeSource);
}

QString LevelTools::title() const {
    return placesBridge() ? tr("Bridge") : checkedAction()->iconText();
}

QString LevelTools::hint() const {
    return placesBridge() ? bridgeHint() : checkedAction()->data().toString();
}

} // namespace sandtable
