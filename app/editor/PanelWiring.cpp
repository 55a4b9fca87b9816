#include "app/editor/PanelWiring.h"

#include "app/editor/EditActions.h"
#include "widgets/clips/ClipViewer.h"
#include "widgets/common/Actions.h"
#include "widgets/common/Icons.h"
#include "widgets/common/Pane.h"
#include "widgets/common/ProjectTree.h"
#include "widgets/debug/LogPanel.h"
#include "widgets/debug/ProblemsPanel.h"
#include "widgets/inspector/Inspector.h"
#include "widgets/panels/BlackboardPanel.h"
#include "widgets/panels/CustomNodesPanel.h"
#include "widgets/panels/SearchPanel.h"
#include "widgets/shell/HistoryPanel.h"

#include <QMenu>
#include <QTabWidget>
#include <QToolBar>

namespace sandtable {

PanelWiring::PanelWiring(Workbench& bench, QAction& addRandomLevel)
    : QObject(&bench), m_bench(bench), m_session(bench.session()),
      m_inspector(new Inspector(m_session)), m_edit(new EditActions(m_session, *m_inspector, this)),
      m_tree(new ProjectTree(m_session)),
      m_problems(new ProblemsPanel(m_session, bench.compiler())) {
    QMenu& projectMenu = bench.menus().project;
    m_edit->addTo(bench.menus().edit, projectMenu, bench.toolBar());
    projectMenu.insertAction(projectMenu.actions().at(1), &addRandomLevel);
    bench.toolBar().addSeparator();
    connect(m_edit, &EditActions::reported, &bench, &Workbench::reported);

    bench.documents().setViewer(new ClipViewer(m_session), ClipViewer::shows);
    addProjectTree();
    addInspector();
    addBlackboard();
    bench.docks().add({.name = "history",
                       .title = tr("History"),
                       .body = new HistoryPanel(m_session),
                       .tabbedWith = "inspector",
                       .shortcut = Qt::CTRL | Qt::ALT | Qt::Key_Z});
    addProblems();
    addLog();
}

void PanelWiring::refuse(const QString& message) {
    m_bench.docks().reveal("problems");
    m_problems->setCurrentItem(m_problems->topLevelItem(0));
    m_problems->setFocus();
    Q_EMIT m_bench.reported(message);
}

void PanelWiring::addProjectTree() {
    QAction* addition =
        makeAction(this, {"add", tr("Add"), tr("Add to the project."), icon("plus")}, [] {});
    addition->setMenu(new QMenu(&m_bench));
    addition->menu()->addActions(m_bench.menus().project.actions());
    m_bench.docks()
        .add({.name = "project",
              .title = tr("Project"),
              .body = m_tree,
              .area = Qt::LeftDockWidgetArea,
              .share = 280})
        .addButton(addition);
    m_tree->addActions(m_edit->selectionActions() << m_edit->duplicateAction() << addition);
    m_tree->setContextMenuPolicy(Qt::ActionsContextMenu);
    // The row may be selected already, with its document behind another tab.
    connect(m_tree, &QTreeWidget::itemClicked, this, [this](const QTreeWidgetItem* item) {
        if (item->isSelected()) {
            m_bench.documents().revealSelection();
        }
    });
}

void PanelWiring::addInspector() {
    m_bench.docks().add({.name = "inspector",
                         .title = tr("Inspector"),
                         .body = m_inspector,
                         .area = Qt::RightDockWidgetArea,
                         .share = 480});
    connect(m_inspector, &Inspector::reported, &m_bench, &Workbench::reported);
    connect(m_inspector, &Inspector::attentionWanted, this,
            [this] { m_bench.docks().reveal("inspector"); });
    // An archetype has no canvas, so the inspector is where it opens. But a spawned actor selects
    // its archetype too, and is then being watched.
    connect(&m_session, &Session::selectionChanged, this, [this] {
        if (m_session.selection().value_or(ObjectRef()).kind == ObjectKind::Archetype &&
            !m_session.pickedActor()) {
            m_bench.docks().reveal("inspector");
        }
    });
    connect(m_inspector, &Inspector::additionWanted, this,
            [this](ObjectKind kind) { m_edit->addition(kind)->trigger(); });
    connect(m_inspector, &Inspector::duplicateWanted, m_edit->duplicateAction(), &QAction::trigger,
            Qt::QueuedConnection);
}

void PanelWiring::addBlackboard() {
    auto* tabs = new QTabWidget;
    auto* keys = new BlackboardPanel(m_session, m_bench.player());
    auto* customNodes = new CustomNodesPanel(m_session);
    auto* search = new SearchPanel(m_session);
    tabs->addTab(keys, tr("Keys"));
    tabs->addTab(customNodes, tr("Custom nodes"));
    tabs->addTab(search, tr("Search"));
    QAction* plus = makeAction(
        this, {"declare", tr("Declare"), tr("Add a key, an event or a custom node."), icon("plus")},
        [] {});
    plus->setMenu(new QMenu(&m_bench));
    using enum ObjectKind;
    for (const ObjectKind kind : {Key, LocalKey, Enum, Event, CustomNode, Port}) {
        plus->menu()->addAction(m_edit->addition(kind));
        QWidget* list =
            kind == CustomNode || kind == Port ? static_cast<QWidget*>(customNodes) : keys;
        connect(m_edit->addition(kind), &QAction::triggered, tabs,
                [tabs, list] { tabs->setCurrentWidget(list); });
    }
    m_bench.docks()
        .add({.name = "blackboard",
              .title = tr("Blackboard"),
              .body = tabs,
              .area = Qt::RightDockWidgetArea,
              .share = 200})
        .addButton(plus);
    addSearchCommands(*tabs, *search);
    for (ObjectList* list : std::initializer_list<ObjectList*>{keys, customNodes}) {
        list->addActions(m_edit->selectionActions() << m_findUses);
        list->setContextMenuPolicy(Qt::ActionsContextMenu);
    }
}

void PanelWiring::addSearchCommands(QTabWidget& tabs, SearchPanel& search) {
    const auto showSearch = [this, &tabs, &search] {
        m_bench.docks().reveal("blackboard");
        tabs.setCurrentWidget(&search);
    };
    QAction* find = makeAction(
        this, {"find", tr("&Find…"), tr("Search the whole project."), {}, QKeySequence::Find},
        [showSearch, &search] {
            showSearch();
            search.startTyping();
        });
    m_findUses = makeAction(this,
                            {"findUses",
                             tr("Find U&ses"),
                             tr("List what reads, writes or uses the selection."),
                             {},
                             Qt::SHIFT | Qt::Key_F12},
                            [this, showSearch, &search] {
                                showSearch();
                                search.findUses(m_session.selection().value_or(ObjectRef()));
                            });
    m_bench.menus().edit.addSeparator();
    m_bench.menus().edit.addActions({find, m_findUses});
    m_tree->addAction(m_findUses);
    connect(&m_session, &Session::selectionChanged, this,
            [this] { m_findUses->setEnabled(m_session.selection().has_value()); });
    connect(m_inspector, &Inspector::usesWanted, m_findUses, &QAction::trigger);
    connect(&search.results(), &ObjectList::revealed, &m_bench, &Workbench::selectionRevealed);
}

void PanelWiring::addProblems() {
    PaneHeader& header = m_bench.docks().add({.name = "problems",
                                              .title = tr("Problems"),
                                              .body = m_problems,
                                              .area = Qt::BottomDockWidgetArea,
                                              .share = 340});
    connect(m_problems, &ProblemsPanel::revealed, &m_bench, &Workbench::selectionRevealed);
    connect(m_problems, &ProblemsPanel::located, &m_bench, &Workbench::placeRevealed);
    connect(m_problems, &ProblemsPanel::summaryChanged, this,
            [this, &header] { header.setTitle(tr("Problems"), m_problems->summary()); });
}

void PanelWiring::addLog() {
    auto* log = new LogPanel(m_session, m_bench.player());
    Docks& docks = m_bench.docks();
    docks.add({.name = "log",
               .title = tr("Log"),
               .body = log,
               .tabbedWith = "problems",
               .startsOpen = false});
    connect(log, &LogPanel::revealed, &m_bench, &Workbench::selectionRevealed);
    connect(log, &LogPanel::firstLineAdded, this, [this, &docks] {
        if (!docks.isOpen("log")) {
            const bool coversTimeline = docks.isInFront("timeline");
            docks.reveal("log");
            if (coversTimeline) {
                docks.reveal("timeline");
            }
            m_logOpenedItself = true;
        }
    });
    // It stays to be read after a run, and gives the room back at the next edit.
    const auto giveRoomBack = [this, &docks] {
        if (std::exchange(m_logOpenedItself, false)) {
            docks.close("log");
        }
    };
    connect(&m_session, &Session::projectChanged, this, [this, giveRoomBack] {
        if (!m_session.isRunning()) {
            giveRoomBack();
        }
    });
    connect(&docks, &Docks::aboutToSave, this, giveRoomBack);
}

} // namespace sandtable
