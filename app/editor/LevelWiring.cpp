#include "app/editor/LevelWiring.h"

#include "widgets/common/Actions.h"
#include "widgets/common/Icons.h"
#include "widgets/common/Pane.h"
#include "widgets/common/QtText.h"
#include "widgets/level/LevelAdditions.h"
#include "widgets/level/LevelChoosers.h"
#include "widgets/level/LevelPalette.h"
#include "widgets/level/paths/PathTestBar.h"

#include <QMenu>
#include <QToolBar>

namespace sandtable {

LevelWiring::LevelWiring(Workbench& bench)
    : QObject(&bench), m_bench(bench),
      m_view(new LevelView(bench.session(), bench.compiler(), bench.player())),
      m_tools(new LevelTools(bench.session(), *m_view)), m_header(new PaneHeader) {
    bench.documents().setPane(ObjectKind::Level,
                              makePane(m_header, m_view, new PathTestBar(m_tools->pathTester())));
    bench.docks().add({.name = "palette",
                       .title = tr("Palette"),
                       .body = new LevelPalette(bench.session(), *m_tools, m_view->scene()),
                       .area = Qt::LeftDockWidgetArea,
                       .share = 350});
    addTools();
    fillViewMenu();

    connect(m_view, &LevelView::sceneChanged, this, &LevelWiring::refreshTitle);
    connect(&bench.session(), &Session::settling, m_view, &LevelView::finishTool);
    connect(&bench, &Workbench::selectionRevealed, m_view, &LevelView::bringSelectionIntoView);
    connect(&bench, &Workbench::placeRevealed, this, [this](const Vec3& place) {
        m_bench.documents().bringForward(ObjectKind::Level);
        m_view->pointOut(place);
    });
}

void LevelWiring::addTools() {
    QMenu& menu = m_bench.menus().level;
    menu.addActions(m_tools->actions());
    menu.addSeparator();
    m_bench.toolBar().addActions(m_tools->actions());
    m_bench.toolBar().addSeparator();
    // Not for Select, which Play and Stop also choose, while a graph may be being watched.
    connect(m_tools, &QActionGroup::triggered, this, [this](const QAction* tool) {
        if (tool->objectName() != "select") {
            m_bench.documents().bringForward(ObjectKind::Level);
            m_view->setFocus();
        }
    });
    const auto* additions = new LevelAdditions(m_bench.session(), *m_view, menu);
    connect(additions, &LevelAdditions::placed, m_tools, &LevelTools::chooseSelect);
    connect(additions, &LevelAdditions::reported, &m_bench, &Workbench::reported);
}

void LevelWiring::fillViewMenu() {
    QMenu& menu = m_bench.menus().view;
    new LevelChoosers(m_bench.session(), *m_view, *m_header, menu);
    menu.addSeparator();
    for (const auto& [spec, overlay] :
         {std::pair{ActionSpec{"showNavMesh", tr("&Navmesh"), tr("Show where actors can walk."),
                               icon("navmesh"), Qt::Key_N},
                    &Overlays::navMesh},
          {{"showSight", tr("&Sight"), tr("Show what actors can see."),
            icon("nodes/can_see_enemy")},
           &Overlays::sight},
          {{"showRoutes", tr("&Routes and Paths"), tr("Show where actors go."), icon("route")},
           &Overlays::routes},
          {{"showWaypoints", tr("Wa&ypoints"), tr("Show waypoint graphs."), icon("waypoints")},
           &Overlays::waypoints}}) {
        QAction* toggle = makeAction(this, spec, [] {});
        toggle->setCheckable(true);
        toggle->setChecked(true);
        connect(toggle, &QAction::toggled, this,
                [this, which = overlay](bool shown) { m_view->showOverlay(which, shown); });
        menu.addAction(toggle);
        m_header->addButton(toggle);
    }
    menu.addSeparator();
    QAction* frame = makeAction(
        this,
        {"frameLevel", tr("&Frame Level"), tr("Show the whole level."), icon("frame"), Qt::Key_F},
        [this] { m_view->frameAll(); });
    menu.addAction(frame);
    m_header->addButton(frame);
}

void LevelWiring::refreshTitle() {
    const Session& session = m_bench.session();
    const auto name = findName(session.project(), {ObjectKind::Level, session.shownLevel()});
    const CellGrid& cells = m_view->scene().level().terrain.cells();
    m_header->setTitle(name ? toQt(*name) : tr("Level"),
                       tr("%1 × %2 cells").arg(cells.width()).arg(cells.height()));
}

} // namespace sandtable
