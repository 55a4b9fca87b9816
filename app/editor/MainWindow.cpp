#include "app/editor/MainWindow.h"

#include "app/editor/EditActions.h"
#include "app/editor/GridActions.h"
#include "app/editor/StatusLine.h"
#include "widgets/common/Actions.h"
#include "widgets/common/Pane.h"
#include "widgets/common/ProjectTree.h"
#include "widgets/common/QtText.h"
#include "widgets/debug/LogPanel.h"
#include "widgets/debug/PlayControls.h"
#include "widgets/debug/ProblemsPanel.h"
#include "widgets/graph/GraphActions.h"
#include "widgets/graph/NodeFaces.h"
#include "widgets/graph/NodePalette.h"
#include "widgets/inspector/Inspector.h"
#include "widgets/level/LevelAdditions.h"
#include "widgets/level/LevelChoosers.h"
#include "widgets/level/LevelPalette.h"
#include "widgets/level/paths/PathTestBar.h"
#include "widgets/panels/BlackboardPanel.h"
#include "widgets/panels/CustomNodesPanel.h"
#include "widgets/panels/SearchPanel.h"

#include <QApplication>
#include <QCloseEvent>
#include <QDockWidget>
#include <QMenuBar>
#include <QSettings>
#include <QSplitter>
#include <QTabWidget>
#include <QToolBar>
#include <QToolButton>

namespace sandtable {
namespace {

PaneHeader* headerOf(const QWidget* docked) {
    return static_cast<PaneHeader*>(qobject_cast<QDockWidget*>(docked->parent())->titleBarWidget());
}

} // namespace

MainWindow::MainWindow()
    : m_level(new LevelView(m_session, m_compiler, m_player)),
      m_tools(new LevelTools(m_session, *m_level)),
      m_graph(new GraphView(m_session, m_compiler, m_player)),
      m_inspector(new Inspector(m_session)), m_problems(new ProblemsPanel(m_session, m_compiler)),
      m_status(new StatusLine(m_session, m_compiler, *m_level, *m_tools)),
      m_levelHeader(new PaneHeader), m_graphHeader(new PaneHeader) {
    resize(1366, 768);
    setWindowIcon(icon("level", &Theme::accent));
    setStatusBar(m_status);
    addCanvases();
    addDocks();
    addCommands();

    connect(&m_session, &Session::projectChanged, this, &MainWindow::refreshTitles);
    connect(&m_session, &Session::selectionChanged, this, &MainWindow::refreshTitles);
    connect(&m_player, &Player::frameChanged, this, &MainWindow::refreshTitles);
    connect(&m_session.undoStack(), &QUndoStack::cleanChanged, this,
            [this](bool clean) { setWindowModified(!clean); });
    connect(&m_session, &Session::editRefused, this,
            [this] { m_status->announce(tr("Stop the run to edit.")); });
    connect(&m_player, &Player::refused, this, [this] {
        refuse(tr("The level cannot run until the errors under Problems are mended."));
    });
    connect(&m_files, &FileActions::exportRefused, this, [this] {
        refuse(tr("Nothing is exported until the errors under Problems are mended."));
    });
    connect(&m_files, &FileActions::reported, m_status, &StatusLine::announce);
    connect(m_inspector, &Inspector::refused, m_status, &StatusLine::announce);
    connect(&m_session, &Session::settling, this, [this] {
        finishTyping();
        m_level->finishTool();
    });
    connect(m_problems, &ProblemsPanel::revealed, m_level, &LevelView::bringSelectionIntoView);
    connect(m_problems, &ProblemsPanel::revealed, m_graph, &GraphView::bringSelectionIntoView);
    connect(m_problems, &ProblemsPanel::located, m_level, &LevelView::pointOut);
    connect(m_problems, &ProblemsPanel::summaryChanged, this,
            [this] { headerOf(m_problems)->setTitle(tr("Problems"), m_problems->summary()); });
    m_level->setFocus();
}

// The widgets refer to the members, which would otherwise go first.
MainWindow::~MainWindow() {
    m_session.blockSignals(true);
    m_session.undoStack().disconnect();
    while (auto* child = findChild<QWidget*>(QString(), Qt::FindDirectChildrenOnly)) {
        delete child;
    }
}

void MainWindow::addCanvases() {
    auto* splitter = new QSplitter;
    splitter->setHandleWidth(1);
    splitter->setChildrenCollapsible(false);
    splitter->addWidget(makePane(m_levelHeader, m_level, new PathTestBar(m_tools->pathTester())));
    splitter->addWidget(makePane(m_graphHeader, m_graph));
    splitter->setSizes({5200, 4800});
    setCentralWidget(splitter);
}

void MainWindow::addDocks() {
    auto* palette = new QTabWidget;
    auto* nodes = new NodePalette;
    palette->addTab(new LevelPalette(m_session, *m_tools, m_level->scene()), tr("Level"));
    palette->addTab(nodes, tr("Nodes"));
    connect(nodes, &NodePalette::chosen, m_graph,
            [this](const QString& type) { m_graph->adder().addNodeNearSelection(type); });
    connect(&m_session, &Session::projectChanged, nodes,
            [this, nodes] { nodes->offer(nodeOffers(m_session.project())); });
    connect(qApp, &QApplication::focusChanged, palette, [this, palette](QWidget*, QWidget* now) {
        if (now == m_level || now == m_graph) {
            palette->setCurrentIndex(now == m_graph ? 1 : 0);
            m_status->hintAtGraph(now == m_graph);
        }
    });

    setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
    setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
    QDockWidget* project =
        addDock("project", tr("Project"), new ProjectTree(m_session), Qt::LeftDockWidgetArea);
    QDockWidget* tabs = addDock("palette", tr("Palette"), palette, Qt::LeftDockWidgetArea);
    QDockWidget* inspector =
        addDock("inspector", tr("Inspector"), m_inspector, Qt::RightDockWidgetArea);
    QDockWidget* problems =
        addDock("problems", tr("Problems"), m_problems, Qt::BottomDockWidgetArea);
    addLog(*problems);
    resizeDocks({project, inspector}, {180, 264}, Qt::Horizontal);
    resizeDocks({project, tabs, problems}, {310, 370, 104}, Qt::Vertical);
}

void MainWindow::addLog(QDockWidget& problems) {
    auto* log = new LogPanel(m_session, m_player);
    QDockWidget* dock = addDock("log", tr("Log"), log, Qt::BottomDockWidgetArea);
    dock->hide();
    connect(log, &LogPanel::revealed, m_graph, &GraphView::bringSelectionIntoView);
    connect(log, &LogPanel::firstLineAdded, dock, [this, &problems, dock] {
        if (dock->isHidden()) {
            dock->show();
            resizeDocks({&problems, dock}, {width() / 4, width() / 2}, Qt::Horizontal);
        }
    });
    // It stays to be read after a run, and gives the room back at the next edit.
    connect(&m_session, &Session::projectChanged, dock, &QWidget::hide);
}

void MainWindow::addDataDock(EditActions& edit, QMenu& editMenu) {
    auto* tabs = new QTabWidget;
    auto* blackboard = new BlackboardPanel(m_session, m_player);
    auto* customNodes = new CustomNodesPanel(m_session);
    auto* search = new SearchPanel(m_session);
    tabs->addTab(blackboard, tr("Keys"));
    tabs->addTab(customNodes, tr("Custom nodes"));
    tabs->addTab(search, tr("Search"));
    QDockWidget* dock = addDock("blackboard", tr("Blackboard"), tabs, Qt::RightDockWidgetArea);
    resizeDocks({qobject_cast<QDockWidget*>(m_inspector->parent()), dock}, {490, 190},
                Qt::Vertical);
    connect(&search->results(), &ObjectList::revealed, m_graph, &GraphView::bringSelectionIntoView);
    connect(&search->results(), &ObjectList::revealed, m_level, &LevelView::bringSelectionIntoView);

    QAction* plus = makeAction(
        this, {"declare", tr("Declare"), tr("Add a key, an event or a custom node."), icon("plus")},
        [] {});
    plus->setMenu(new QMenu(this));
    using enum ObjectKind;
    for (const ObjectKind kind : {Key, LocalKey, Enum, Event, CustomNode, Port}) {
        plus->menu()->addAction(edit.addition(kind));
        QWidget* list =
            kind == CustomNode || kind == Port ? static_cast<QWidget*>(customNodes) : blackboard;
        connect(edit.addition(kind), &QAction::triggered, tabs,
                [tabs, list] { tabs->setCurrentWidget(list); });
    }
    headerOf(tabs)->addButton(plus);

    const auto showSearch = [dock, tabs, search] {
        dock->show();
        tabs->setCurrentWidget(search);
    };
    QAction* find = makeAction(
        this, {"find", tr("&Find…"), tr("Search the whole project."), {}, QKeySequence::Find},
        [showSearch, search] {
            showSearch();
            search->startTyping();
        });
    QAction* findUses =
        makeAction(this,
                   {"findUses",
                    tr("Find U&ses"),
                    tr("List what reads, writes or uses the selection."),
                    {},
                    Qt::SHIFT | Qt::Key_F12},
                   [this, showSearch, search] {
                       showSearch();
                       search->findUses(m_session.selection().value_or(ObjectRef()));
                   });
    connect(&m_session, &Session::selectionChanged, findUses,
            [this, findUses] { findUses->setEnabled(m_session.selection().has_value()); });
    editMenu.addSeparator();
    editMenu.addActions({find, findUses});
    connect(m_inspector, &Inspector::usesWanted, findUses, &QAction::trigger);
    connect(m_inspector, &Inspector::additionWanted, &edit,
            [&edit](ObjectKind kind) { edit.addition(kind)->trigger(); });
    for (ObjectList* list : std::initializer_list<ObjectList*>{blackboard, customNodes}) {
        list->addActions(edit.selectionActions() << findUses);
        list->setContextMenuPolicy(Qt::ActionsContextMenu);
    }
    findChild<ProjectTree*>()->addAction(findUses);
}

QDockWidget* MainWindow::addDock(const QString& name, const QString& title, QWidget* body,
                                 Qt::DockWidgetArea area) {
    auto* dock = new QDockWidget(title);
    dock->setObjectName(name);
    dock->setTitleBarWidget(new PaneHeader(title));
    dock->setWidget(body);
    addDockWidget(area, dock);
    return dock;
}

void MainWindow::addCommands() {
    QToolBar& toolBar = *addToolBar(tr("Toolbar"));
    toolBar.setMovable(false);
    toolBar.setIconSize({20, 20});
    toolBar.toggleViewAction()->setVisible(false);
    auto* grids = new GridActions(*this, m_session, m_files);
    connect(grids, &GridActions::reported, m_status, &StatusLine::announce);
    m_files.addTo(*menuBar()->addMenu(tr("&File")), toolBar, grids->fileActions());
    toolBar.addSeparator();

    QMenu& editMenu = *menuBar()->addMenu(tr("&Edit"));
    QMenu& viewMenu = *menuBar()->addMenu(tr("&View"));
    QMenu& projectMenu = *menuBar()->addMenu(tr("&Project"));
    auto* edit = new EditActions(m_session, *m_inspector, &toolBar);
    edit->addTo(editMenu, projectMenu, toolBar);
    projectMenu.insertAction(projectMenu.actions().at(1), grids->randomLevelAction());
    QAction* addition =
        makeAction(this, {"add", tr("Add"), tr("Add to the project."), icon("plus")}, [] {});
    addition->setMenu(new QMenu(this));
    addition->menu()->addActions(projectMenu.actions());
    auto* tree = findChild<ProjectTree*>();
    headerOf(tree)->addButton(addition);
    tree->addActions(edit->selectionActions() << addition);
    tree->setContextMenuPolicy(Qt::ActionsContextMenu);
    toolBar.addSeparator();

    fillLevelMenu(*menuBar()->addMenu(tr("&Level")));
    toolBar.addActions(m_tools->actions());
    toolBar.addSeparator();

    const auto* graphActions =
        new GraphActions(*m_graph, *menuBar()->addMenu(tr("&Graph")), editMenu, *m_graphHeader);
    connect(graphActions, &GraphActions::nameWanted, m_inspector, &Inspector::editName);
    connect(edit, &EditActions::reported, m_status, &StatusLine::announce);
    connect(m_graph, &GraphView::reported, m_status, &StatusLine::announce);
    addDataDock(*edit, editMenu);
    m_graph->addActions(edit->selectionActions());
    new PlayControls(m_player, *menuBar()->addMenu(tr("&Run")), toolBar);
    fillViewMenu(viewMenu);

    auto* gap = new QWidget;
    gap->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    toolBar.addWidget(gap);
    toolBar.addAction(m_files.exportAction());
    qobject_cast<QToolButton*>(toolBar.widgetForAction(m_files.exportAction()))
        ->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
}

void MainWindow::fillLevelMenu(QMenu& menu) {
    menu.addActions(m_tools->actions());
    menu.addSeparator();
    const auto* additions = new LevelAdditions(m_session, *m_level, menu);
    connect(additions, &LevelAdditions::placed, m_tools, &LevelTools::chooseSelect);
    connect(additions, &LevelAdditions::reported, m_status, &StatusLine::announce);
}

void MainWindow::fillViewMenu(QMenu& menu) {
    const auto toggle = [&](const ActionSpec& spec, bool checked, const auto& apply) {
        QAction* action = makeAction(this, spec, [] {});
        action->setCheckable(true);
        action->setChecked(checked);
        connect(action, &QAction::toggled, this, apply);
        menu.addAction(action);
        return action;
    };
    toggle({"showLevel", tr("&Level"), {}, {}, Qt::CTRL | Qt::Key_1}, true,
           [this](bool shown) { m_level->parentWidget()->setVisible(shown); });
    toggle({"showGraph", tr("&Graph"), {}, {}, Qt::CTRL | Qt::Key_2}, true,
           [this](bool shown) { m_graph->parentWidget()->setVisible(shown); });
    for (const QDockWidget* dock : findChildren<QDockWidget*>()) {
        menu.addAction(dock->toggleViewAction());
    }
    menu.addSeparator();
    new LevelChoosers(m_session, *m_level, *m_levelHeader, menu);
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
        m_levelHeader->addButton(toggle(spec, true, [this, which = overlay](bool shown) {
            m_level->showOverlay(which, shown);
        }));
    }
    menu.addSeparator();
    QAction* frameLevel = makeAction(
        this,
        {"frameLevel", tr("&Frame Level"), tr("Show the whole level."), icon("frame"), Qt::Key_F},
        [this] { m_level->frameAll(); });
    QAction* frameGraph = makeAction(this,
                                     {"frameGraph", tr("Fr&ame Graph"), tr("Show the whole graph."),
                                      icon("frame"), Qt::SHIFT | Qt::Key_F},
                                     [this] { m_graph->frameAll(); });
    menu.addActions({frameLevel, frameGraph});
    m_levelHeader->addButton(frameLevel);
    m_graphHeader->addButton(frameGraph);
    menu.addSeparator();
    toggle({"lightTheme", tr("Light &Theme")}, &Theme::current() == &Theme::light(),
           [](bool light) {
               (light ? Theme::light() : Theme::dark()).apply();
               QSettings().setValue("theme", light ? "light" : "dark");
           });
}

void MainWindow::refreshTitles() {
    const Project& project = m_session.project();
    const auto nameOr = [&](const ObjectRef& object, const QString& fallback) {
        const auto name = findName(project, object);
        return name ? toQt(*name) : fallback;
    };
    // Qt reads "[*]" as the place for the mark of unsaved work, and two in a row as the text.
    setWindowTitle(
        tr("%1[*] – Sandtable").arg(toQt(project.settings->name).replace("[*]", "[*][*]")));
    const CellGrid& cells = m_level->scene().level().terrain.cells();
    m_levelHeader->setTitle(nameOr({ObjectKind::Level, m_session.shownLevel()}, tr("Level")),
                            tr("%1 × %2 cells").arg(cells.width()).arg(cells.height()));
    const Graph* graph = m_graph->graphScene().graph();
    const QString kind = graph != nullptr ? labelOf(kindOf(project, *graph)) : QString();
    const QString watched = m_graph->graphScene().watchedName();
    m_graphHeader->setTitle(nameOr({ObjectKind::Graph, m_session.shownGraph()}, tr("Graph")),
                            watched.isEmpty() ? kind : tr("Watching %1").arg(watched));
}

void MainWindow::refuse(const QString& message) {
    m_problems->parentWidget()->show();
    m_problems->setCurrentItem(m_problems->topLevelItem(0));
    m_problems->setFocus();
    m_status->announce(message);
}

void MainWindow::closeEvent(QCloseEvent* event) {
    event->setAccepted(m_files.mayClose());
}

} // namespace sandtable
