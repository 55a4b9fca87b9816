#include "app/editor/LevelWiring.h"

#include "app/editor/EditActions.h"
#include "app/editor/SceneWiring.h"
#include "widgets/common/Icons.h"
#include "widgets/common/Pane.h"
#include "widgets/common/QtText.h"
#include "widgets/inspector/Inspector.h"
#include "widgets/level/LevelChoosers.h"
#include "widgets/level/Picking.h"
#include "widgets/level/commands/BrushCommands.h"
#include "widgets/level/commands/LayerCommands.h"
#include "widgets/level/commands/SelectionCommands.h"
#include "widgets/level/commands/StructureCommands.h"
#include "widgets/level/panels/LayersPanel.h"
#include "widgets/level/panels/LevelPalette.h"
#include "widgets/level/panels/Outliner.h"
#include "widgets/level/panels/TilePalette.h"
#include "widgets/level/panels/ToolOptionsBar.h"
#include "widgets/level/paths/PathTestBar.h"
#include "widgets/level/play/PlayInput.h"
#include "widgets/level/play/QueryPreview.h"

#include <QMenu>
#include <QStackedWidget>
#include <QToolBar>
#include <QVBoxLayout>

namespace sandtable {

LevelWiring::LevelWiring(Workbench& bench, const PanelWiring& panels)
    : QObject(&bench), m_bench(bench),
      m_view(new LevelView(bench.session(), bench.compiler(), bench.player())),
      m_tools(new LevelTools(bench.session(), *m_view)),
      m_views(new SceneWiring(bench, *m_view, *m_tools)), m_header(new PaneHeader) {
    auto* bars = new QWidget;
    auto* column = new QVBoxLayout(bars);
    column->setContentsMargins({});
    column->addWidget(new ToolOptionsBar(*m_view, *m_tools));
    column->addWidget(new PathTestBar(m_tools->pathTester()));
    bench.documents().setPane(ObjectKind::Level, makePane(m_header, m_views, bars));
    new LevelChoosers(bench.session(), *m_view, *m_header, bench.menus().view);
    addTools();
    addLayers(panels);
    m_header->addButton((new StructureCommands(*m_view, bench.menus().level))->addStoreyAction());
    addPalette();
    addOutliner(panels);
    addEditCommands(panels);
    addOverlays();
    addZooms();
    addPlayInput();
    m_views->addCommands(*m_header);
    new QueryPreview(bench.session(), bench.compiler(), *m_view);

    connect(m_view, &LevelView::sceneChanged, this, &LevelWiring::refreshTitle);
    connect(&bench.session(), &Session::settling, m_view, &LevelView::finishTool);
    connect(&bench.session(), &Session::pickWanted, this,
            [this] { m_bench.documents().bringForward(ObjectKind::Level); });
    connect(&bench, &Workbench::selectionRevealed, m_view, &LevelView::bringSelectionIntoView);
    connect(&bench, &Workbench::placeRevealed, this, [this](const Vec3& place) {
        m_bench.documents().bringForward(ObjectKind::Level);
        m_view->pointOut(place);
    });
}

DroppableKind LevelWiring::droppablePictures() const {
    return {.description = tr("a picture, as a tileset or to trace: %1")
                               .arg('.' + suffixesOf(ObjectKind::Picture).join(", .")),
            .suffixes = suffixesOf(ObjectKind::Picture),
            .take = [this](const FilePath& path) { m_layers->takePicture(path); }};
}

void LevelWiring::addTools() {
    QMenu& menu = m_bench.menus().level;
    for (const QList<QAction*>& group : m_tools->groups()) {
        menu.addActions(group);
        menu.addSeparator();
        m_bench.toolBar().addActions(group);
        m_bench.toolBar().addSeparator();
    }
    menu.addMenu(tr("&Place"))->addActions(m_tools->placers());
    new BrushCommands(*m_view, *menu.addMenu(tr("Brus&h and Stamps")));
    // Not for Select, which Play and Stop also choose, while a graph may be being watched.
    connect(m_tools, &QActionGroup::triggered, this, [this](const QAction* tool) {
        if (tool->objectName() != "select") {
            m_bench.documents().bringForward(ObjectKind::Level);
            m_view->setFocus();
        }
    });
}

void LevelWiring::addLayers(const PanelWiring& panels) {
    auto* list = new LayersPanel(*m_view, *m_tools);
    m_layers = new LayerCommands(*m_view, *list, *m_bench.menus().level.addMenu(tr("La&yers")));
    QAction* plus = makeAction(this,
                               {"addLayer", tr("Add Layer"),
                                tr("Add a layer, a tileset or a picture to trace."), icon("plus")},
                               [] {});
    plus->setMenu(new QMenu(&m_bench));
    plus->menu()->addActions(m_layers->additions());
    PaneHeader& header = m_bench.docks().add(
        {.name = "layers", .title = tr("Layers"), .body = list, .tabbedWith = "blackboard"});
    for (QAction* action : m_layers->movers() + QList{plus}) {
        header.addButton(action);
    }
    list->addActions(m_layers->movers() + panels.edit().selectionActions());
    list->setContextMenuPolicy(Qt::ActionsContextMenu);
    connect(m_layers, &LayerCommands::nameWanted, &panels.inspector(), &Inspector::editName);

    const auto suit = [this](ObjectKind canvas) {
        const bool isLevel = canvas == ObjectKind::Level && !m_bench.session().isRunning();
        m_bench.docks().showInPlaceOf(isLevel ? "layers" : "blackboard",
                                      isLevel ? "blackboard" : "layers");
    };
    const auto suitFront = [this, suit] { suit(m_bench.documents().front()); };
    connect(&m_bench.documents(), &DocumentArea::frontChanged, this, suit);
    connect(&m_bench.docks(), &Docks::shown, this, suitFront);
    connect(&m_bench.session(), &Session::runningChanged, this, suitFront);
}

void LevelWiring::addPalette() {
    auto* pages = new QStackedWidget;
    pages->addWidget(new LevelPalette(*m_view, *m_tools));
    pages->addWidget(new TilePalette(*m_view, m_layers->addTilesetAction()));
    connect(m_tools, &LevelTools::changed, pages, [this, pages] {
        pages->setCurrentIndex(
            m_tools->uses().layer && m_view->choices().layer.kind == Layer::Kind::Art ? 1 : 0);
    });
    m_bench.docks().add({.name = "palette",
                         .title = tr("Palette"),
                         .body = pages,
                         .area = Qt::LeftDockWidgetArea,
                         .share = 400});
}

void LevelWiring::addOutliner(const PanelWiring& panels) {
    auto* outliner = new Outliner(m_bench.session());
    m_bench.docks().add(
        {.name = "outliner", .title = tr("Outliner"), .body = outliner, .tabbedWith = "project"});
    outliner->tree().addActions(panels.edit().selectionActions());
    outliner->tree().setContextMenuPolicy(Qt::ActionsContextMenu);
    connect(outliner, &Outliner::revealed, &m_bench, &Workbench::selectionRevealed);
    m_bench.menus().level.addAction(makeAction(this,
                                               {"searchLevel", tr("Search the Level"),
                                                tr("Find what is placed, in the Outliner."),
                                                icon("search"), Qt::CTRL | Qt::SHIFT | Qt::Key_F},
                                               [this, outliner] {
                                                   m_bench.docks().reveal("outliner");
                                                   outliner->startSearch();
                                               }));
}

// The graph has commands of the same names, so the Edit menu shows those of the canvas in front.
void LevelWiring::addEditCommands(const PanelWiring& panels) {
    const auto* commands = new SelectionCommands(*m_view, *m_tools, m_bench.menus().edit);
    m_bench.documents().showOnlyFor(ObjectKind::Level, commands->actions());
    auto* menu = new QMenu(&m_bench);
    const auto popUp = [this, menu, commands, &edit = panels.edit()](const QPoint& place) {
        // A spawned actor selects its archetype, which is not what Delete here would mean.
        const bool isOfLevel = isPlaced(m_bench.session().selection().value_or(ObjectRef()).kind);
        menu->clear();
        menu->addActions(commands->actions() +
                         (isOfLevel ? edit.selectionActions() : QList<QAction*>()));
        menu->popup(place);
    };
    connect(m_view, &LevelView::menuWanted, menu, [this, popUp](const QPoint& pixel) {
        if (m_view->isRelaying()) {
            popUp(QCursor::pos());
            return;
        }
        const std::vector<CanvasHit> hits = hitsAt(m_view->scene(), m_view->viewport(), pixel);
        if (!hits.empty() && !m_view->scene().selection().contains(hits.front().object)) {
            m_bench.session().select(hits.front().object);
        }
        popUp(m_view->mapToGlobal(pixel));
    });
}

void LevelWiring::addOverlays() {
    QMenu& menu = m_bench.menus().view;
    menu.addSeparator();
    const auto toggle = [&](bool Overlays::* overlay, const ActionSpec& spec) {
        QAction* action = makeAction(this, spec, [] {});
        action->setCheckable(true);
        action->setChecked(Overlays().*overlay);
        connect(action, &QAction::toggled, this,
                [this, overlay](bool shown) { m_view->showOverlay(overlay, shown); });
        menu.addAction(action);
        return action;
    };
    m_header->addButton(toggle(&Overlays::navMesh,
                               {"showNavMesh", tr("&Navmesh"), tr("Show where actors can walk."),
                                icon("navmesh"), Qt::Key_N}));
    m_header->addButton(
        toggle(&Overlays::sight,
               {"showSight", tr("&Senses"), tr("Show cones, and in play noises and suspicion."),
                icon("nodes/can_see_enemy")}));
    m_header->addButton(toggle(&Overlays::routes, {"showRoutes", tr("&Routes and Paths"),
                                                   tr("Show where actors go."), icon("route")}));
    m_header->addButton(toggle(&Overlays::physics,
                               {"showPhysics", tr("&Physics"),
                                tr("Show bodies, and in play their contacts, normals and forces."),
                                icon("physics")}));
    m_header->addButton(
        toggle(&Overlays::followsCamera,
               {"followCamera", tr("Follow Player or &Camera"),
                tr("In play, keep the leading camera, or else the player, in the middle."),
                icon("camera")}));
    toggle(&Overlays::waypoints,
           {"showWaypoints", tr("Wa&ypoints"), tr("Show waypoint graphs."), icon("waypoints")});
    toggle(&Overlays::references,
           {"showReferences", tr("R&eferences"),
            tr("Show an arrow wherever one object names another."), icon("target")});
    toggle(
        &Overlays::boxTrees,
        {"showBoxTrees", tr("Bounding-&Volume Trees"),
         tr("Show the boxes by which rays find a mesh's triangles: the selected mesh's, or all."),
         icon("box_tree")});
    toggle(&Overlays::heights,
           {"showHeights", tr("&Heights"), tr("Write heights in the cells, whatever the tool."),
            icon("raise")});
    toggle(&Overlays::minimap, {"showMinimap", tr("&Minimap"),
                                tr("Show the whole level in a corner while zoomed in.")});
    QAction* grid = toggle(
        &Overlays::grid,
        {"showGrid", tr("&Grid"), tr("Show the lines between cells."), {}, Qt::CTRL | Qt::Key_G});
    grid->setShortcutContext(Qt::WidgetShortcut);
    m_view->addAction(grid);
}

void LevelWiring::addPlayInput() {
    m_playInput = new PlayInput(m_bench.session(), m_bench.player(), *m_view, *m_tools);
    QAction* action = makeAction(
        this,
        {"useControls", tr("Use the &Controls"),
         tr("In play, give the project's keys and clicks to the game, rather than to the editor."),
         icon("keyboard"), Qt::Key_F8},
        [] {});
    action->setCheckable(true);
    action->setChecked(true);
    connect(action, &QAction::toggled, m_playInput, &PlayInput::setEnabled);
    m_bench.menus().run.addAction(action);
}

void LevelWiring::addZooms() {
    QMenu& menu = m_bench.menus().view;
    menu.addSeparator();
    const auto add = [&](const ActionSpec& spec, const std::function<void()>& run) {
        QAction* action = makeAction(this, spec, run);
        menu.addAction(action);
        return action;
    };
    QAction* zoomIn = add({"zoomLevelIn",
                           tr("Zoom Level &In"),
                           tr("Look closer at the level."),
                           {},
                           Qt::CTRL | Qt::Key_Plus},
                          [this] { m_views->zoomBy(1.5); });
    zoomIn->setShortcuts({zoomIn->shortcut(), Qt::CTRL | Qt::Key_Equal});
    add({"zoomLevelOut",
         tr("Zoom Level &Out"),
         tr("See more of the level."),
         {},
         Qt::CTRL | Qt::Key_Minus},
        [this] { m_views->zoomBy(1 / 1.5); });
    add({"zoomLevelUsual",
         tr("Level at 100%"),
         tr("Show a metre as 20 pixels."),
         {},
         Qt::CTRL | Qt::Key_0},
        [this] { m_view->zoomBy(Viewport().scale / m_view->viewport().scale); });
    m_header->addButton(add({"frameLevel", tr("&Frame Level"), tr("Show the whole level."),
                             icon("frame"), Qt::CTRL | Qt::Key_Slash},
                            [this] { m_views->frameAll(); }));
}

void LevelWiring::refreshTitle() {
    const Session& session = m_bench.session();
    const auto name = findName(session.project(), {ObjectKind::Level, session.shownLevel()});
    const CellGrid& cells = m_view->scene().level().terrain.cells();
    m_header->setTitle(name ? toQt(*name) : tr("Level"),
                       tr("%1 × %2 cells").arg(cells.width()).arg(cells.height()));
}

} // namespace sandtable
