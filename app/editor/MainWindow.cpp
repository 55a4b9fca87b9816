#include "app/editor/MainWindow.h"

#include "app/editor/DebugWiring.h"
#include "app/editor/GraphWiring.h"
#include "app/editor/GridActions.h"
#include "app/editor/HelpActions.h"
#include "app/editor/ImportActions.h"
#include "app/editor/LevelWiring.h"
#include "app/editor/PanelWiring.h"
#include "app/editor/PluginActions.h"
#include "app/editor/RecordingActions.h"
#include "app/editor/SceneWiring.h"
#include "app/editor/StatusLine.h"
#include "app/editor/WelcomeWiring.h"
#include "widgets/common/Actions.h"
#include "widgets/common/FieldKeys.h"
#include "widgets/common/Icons.h"
#include "widgets/common/QtText.h"
#include "widgets/debug/PlayControls.h"
#include "widgets/shell/CommandPalette.h"
#include "widgets/shell/FileDrops.h"
#include "widgets/shell/ShortcutDialog.h"
#include "widgets/shell/ThemeChoice.h"

#include <QApplication>
#include <QCloseEvent>
#include <QMenuBar>
#include <QSettings>
#include <QStackedWidget>
#include <QToolBar>
#include <QToolButton>

namespace sandtable {
namespace {

constexpr const char* geometryKey = "layout/geometry";

} // namespace

MainWindow::MainWindow() : m_bench(new Workbench(m_session, m_compiler, m_player, *menuBar())) {
    resize(1366, 768);
    restoreGeometry(QSettings().value(geometryKey).toByteArray());
    m_bench->resize(size()); // Docks that are laid out in less room never get it back.
    setWindowIcon(QIcon(":/icons/sandtable.svg"));
    auto* pages = new QStackedWidget;
    pages->addWidget(m_bench);
    setCentralWidget(pages);

    // First, so that the text is in the project before any tool or panel looks at it.
    connect(&m_session, &Session::settling, this, finishTyping);
    auto* grids = new GridActions(*this, m_session, m_files);
    auto* imports = new ImportActions(*this, m_session, m_files, m_jobs);
    fillWorkbench(*grids, *imports);
    m_welcome = new WelcomeWiring(*pages, *m_bench, m_files, *addCommandPalette());
    connect(&m_exports, &ExportActions::refused, m_welcome, &WelcomeWiring::leave);
    acceptFiles(*imports);
    new HelpActions(*m_bench);
    new FieldKeys(*this);
    addPreferences(); // Last, since it takes stock of every command.

    connect(&m_session, &Session::projectChanged, this, &MainWindow::refreshTitle);
    connect(m_welcome, &WelcomeWiring::shownOrLeft, this, &MainWindow::refreshTitle);
    connect(&m_session.undoStack(), &QUndoStack::cleanChanged, this,
            [this](bool clean) { setWindowModified(!clean); });
    m_bench->documents().focusFront();
}

// The widgets refer to the members, which would otherwise go first.
MainWindow::~MainWindow() {
    // A widget under the pointer would otherwise be sent a leave event while it is half destroyed.
    hide();
    m_session.blockSignals(true);
    m_session.undoStack().disconnect();
    QObject::disconnect(qApp, nullptr, &m_bench->documents(), nullptr);
    while (auto* child = findChild<QWidget*>(QString(), Qt::FindDirectChildrenOnly)) {
        delete child;
    }
}

void MainWindow::showWelcomeAtStart() {
    m_welcome->show(WelcomeWiring::WayBack::None);
}

// The order of these is that of the toolbar, and of the docks within each side.
void MainWindow::fillWorkbench(GridActions& grids, ImportActions& imports) {
    Workbench& bench = *m_bench;
    m_files.addTo(bench.menus().file, bench.toolBar(),
                  m_exports.actions() + imports.fileActions() + QList{grids.exportAction()});
    bench.toolBar().addSeparator();
    auto* panels = new PanelWiring(bench, *grids.randomLevelAction());
    m_level = new LevelWiring(bench, *panels);
    const auto* graph = new GraphWiring(bench, *panels);
    new PlayControls(m_player, bench.menus().run, bench.toolBar());
    new DebugWiring(bench, *m_level, graph->view());
    m_recordings = new RecordingActions(bench, m_files);
    addPlugins();
    addExportButton();
    auto* status = new StatusLine(m_session, m_compiler, m_level->view(), m_level->tools(),
                                  *bench.findChild<QAction*>("addNode"));
    bench.setStatusBar(status);
    bench.docks().finish(bench.menus().window);

    connect(&bench, &Workbench::reported, status, &StatusLine::announce);
    connect(&m_files, &FileActions::reported, status, &StatusLine::announce);
    connect(&m_exports, &ExportActions::reported, status, &StatusLine::announce);
    connect(&m_exports, &ExportActions::settingsWanted, &bench,
            [&bench] { bench.docks().reveal("inspector"); });
    connect(&grids, &GridActions::reported, status, &StatusLine::announce);
    connect(&imports, &ImportActions::reported, status, &StatusLine::announce);
    connect(&bench.documents(), &DocumentArea::frontChanged, status,
            [status](ObjectKind kind) { status->hintAtGraph(kind == ObjectKind::Graph); });
    connect(&bench.documents(), &DocumentArea::viewingChanged, status, &StatusLine::hintAtViewer);
    connect(&m_player, &Player::frameChanged, status,
            [this, status] { status->hintAtTrace(m_player.isFollowing()); });
    connect(&m_session, &Session::levelRefused, status,
            [status] { status->announce(tr("Stop the run to go to another level.")); });
    connect(&m_player, &Player::refused, panels, [panels] {
        panels->refuse(tr("The level cannot run until the errors under Problems are mended."));
    });
    connect(&m_exports, &ExportActions::refused, panels, [panels] {
        panels->refuse(tr("Nothing is exported until the errors under Problems are mended."));
    });
}

void MainWindow::addPlugins() {
    m_plugins = new PluginActions(*this, m_session, m_files);
    m_bench->menus().project.addSeparator();
    m_bench->menus().project.addActions(m_plugins->actions());
    m_player.setPluginSource([this] { return m_plugins->loadForRun(); });
    connect(m_plugins, &PluginActions::reported, m_bench, &Workbench::reported);
    connect(m_plugins, &PluginActions::failed, this, [this](const Problem& problem) {
        m_files.showProblem(tr("Cannot Use the Plugin"), problem);
    });
}

void MainWindow::addExportButton() {
    QToolBar& toolBar = m_bench->toolBar();
    auto* gap = new QWidget;
    gap->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    toolBar.addWidget(gap);
    toolBar.addAction(m_level->views().muteAction());
    toolBar.addAction(m_exports.exportAction());
    qobject_cast<QToolButton*>(toolBar.widgetForAction(m_exports.exportAction()))
        ->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
}

QAction* MainWindow::addCommandPalette() {
    QAction* action = makeAction(
        this,
        {"commandPalette", tr("&Command Palette…"), tr("Find any command or document by its name."),
         icon("search"), Qt::CTRL | Qt::SHIFT | Qt::Key_P},
        [this] {
            std::vector<PaletteEntry> entries;
            if (!m_welcome->isShown()) {
                entries =
                    documentEntries(m_session, [this] { Q_EMIT m_bench->selectionRevealed(); });
            }
            std::ranges::move(commandEntries(*menuBar()), std::back_inserter(entries));
            (new CommandPalette(std::move(entries), *this))->show();
        });
    m_bench->menus().help.addAction(action);
    return action;
}

void MainWindow::addPreferences() {
    QMenu& menu = m_bench->menus().preferences;
    menu.addActions((new ThemeChoice(this))->actions());
    menu.addSeparator();
    menu.addAction(makeAction(this,
                              {"shortcuts", tr("&Keyboard Shortcuts…"),
                               tr("See and change the keys of every command."), icon("keyboard")},
                              [this] { ShortcutDialog(*m_shortcuts, this).exec(); }));
    m_shortcuts = new Shortcuts(*menuBar());
}

void MainWindow::acceptFiles(ImportActions& imports) {
    new FileDrops(*this, {{.description = tr("a project: its folder, or its .sandtable file"),
                           .suffixes = {"sandtable"},
                           .take = [this](const FilePath& path) { m_files.openAsking(path); },
                           .takesFolders = true,
                           .comesAlone = true},
                          imports.droppable(),
                          m_level->droppablePictures(),
                          m_recordings->droppable(),
                          m_recordings->droppableTraces()});
}

void MainWindow::refreshTitle() {
    const QString name = plainTitle(toQt(m_session.project().settings->name));
    setWindowTitle(tr("%1[*] – Sandtable").arg(m_welcome->isShown() ? tr("Welcome") : name));
}

void MainWindow::closeEvent(QCloseEvent* event) {
    event->setAccepted(m_files.mayClose());
    if (event->isAccepted()) {
        QSettings().setValue(geometryKey, saveGeometry());
    }
}

} // namespace sandtable
