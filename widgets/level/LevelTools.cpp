#include "widgets/level/LevelTools.h"

#include "widgets/common/Actions.h"
#include "widgets/common/Icons.h"

namespace sandtable {

LevelTools::LevelTools(Session& session, LevelView& view)
    : QActionGroup(&view), m_session(session), m_view(view),
      m_tester(new PathTester(view.scene(), this)) {
    using Maker = std::function<std::unique_ptr<LevelTool>(ToolContext&)>;
    const auto add = [this](const ActionSpec& spec, const Maker& make) {
        QAction* action = addAction(makeAction(this, spec, [this, make] {
            m_view.setTool(make(m_view.toolContext()));
            m_tester->setActive(checkedAction() == m_testPath);
            m_view.setFocus();
            Q_EMIT changed();
        }));
        action->setCheckable(true);
        action->setData(spec.help);
        return action;
    };
    const auto painting = [](PaintShape shape) -> Maker {
        return [shape](ToolContext& context) { return makePaintTool(context, shape); };
    };
    m_select =
        add({"select", tr("&Select"),
             tr("Click an actor or a route. Drag to move it, or drag its handle to turn it."),
             icon("select"), Qt::Key_S},
            makeSelectTool);
    m_brush = add({"brush", tr("&Brush"), tr("Drag to paint the material chosen in the palette."),
                   icon("brush"), Qt::Key_B},
                  painting(PaintShape::Brush));
    m_materialTools = {m_brush,
                       add({"rectangle", tr("&Rectangle"),
                            tr("Drag to fill a rectangle with the chosen material."),
                            icon("rectangle"), Qt::Key_P},
                           painting(PaintShape::Rectangle)),
                       add({"room", tr("R&oom"), tr("Drag to lay a floor with walls round it."),
                            icon("room"), Qt::Key_O},
                           painting(PaintShape::Room))};
    add({"eraser", tr("&Eraser"), tr("Drag to empty cells."), icon("eraser"), Qt::Key_E},
        painting(PaintShape::Eraser));
    m_place = add({"place", tr("Place &Actor"),
                   tr("Click to place the actor chosen in the palette. Drag to turn it."),
                   icon("actor"), Qt::Key_A},
                  makePlaceTool);
    add({"route", tr("Draw Ro&ute"),
         tr("Click each point, then press Enter. The selected actor gets the route."),
         icon("route"), Qt::Key_L},
        makeRouteTool);
    m_testPath =
        add({"testPath", tr("&Test Path"),
             tr("Drag from a start to a goal, or drag either end, to see the path and its search."),
             icon("path"), Qt::Key_T},
            [this](ToolContext& context) { return makePathTestTool(context, *m_tester); });
    m_select->setChecked(true);
    connect(&view, &LevelView::sceneChanged, m_tester, &PathTester::followScene);
    connect(m_tester, &PathTester::changed, &view, qOverload<>(&QWidget::update));

    connect(&session, &Session::projectChanged, this, &LevelTools::keepChoicesValid);
    connect(&session, &Session::lockChanged, this, [this] {
        (checkedAction() == m_testPath ? m_testPath : m_select)->trigger();
        for (QAction* action : actions()) {
            action->setEnabled(action == m_select || action == m_testPath || !m_session.isLocked());
        }
    });
}

void LevelTools::choose(const ObjectRef& object) {
    if (object.kind == ObjectKind::Archetype) {
        m_view.toolContext().archetype = object.id;
        m_place->trigger();
    } else {
        m_view.toolContext().material = object.id;
        (m_materialTools.contains(checkedAction()) ? checkedAction() : m_brush)->trigger();
    }
}

std::optional<ObjectRef> LevelTools::chosen() const {
    if (checkedAction() == m_place) {
        return ObjectRef{ObjectKind::Archetype, m_view.toolContext().archetype};
    }
    if (m_materialTools.contains(checkedAction())) {
        return ObjectRef{ObjectKind::Material, m_view.toolContext().material};
    }
    return std::nullopt;
}

QString LevelTools::hint() const {
    return checkedAction()->data().toString();
}

void LevelTools::keepChoicesValid() {
    const auto keepIn = [this](const auto& map, Id& choice) {
        if (!map.contains(choice)) {
            choice = map.empty() ? Id() : map.begin()->first;
            Q_EMIT changed();
        }
    };
    keepIn(m_session.project().settings->materials, m_view.toolContext().material);
    keepIn(m_session.project().archetypes, m_view.toolContext().archetype);
}

} // namespace sandtable
