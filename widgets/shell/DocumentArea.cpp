#include "widgets/shell/DocumentArea.h"

#include "widgets/common/Actions.h"
#include "widgets/common/Icons.h"
#include "widgets/common/QtText.h"
#include "widgets/shell/DocumentTabs.h"

#include <QActionGroup>
#include <QApplication>
#include <QBoxLayout>
#include <QMenu>
#include <QSettings>
#include <QSplitter>
#include <QToolButton>

namespace sandtable {
namespace {

constexpr const char* arrangementKey = "layout/arrangement";
constexpr const char* splitKey = "layout/split";
constexpr int wholeSplit = 10'000;
constexpr int defaultSplit = 5500; ///< The level's part of the whole.

ObjectKind otherCanvas(ObjectKind kind) {
    return kind == ObjectKind::Level ? ObjectKind::Graph : ObjectKind::Level;
}

/// Whether one document, which both versions have, is all that differs.
template <class Document>
bool onlyThisDiffers(Project before, const Project& after, Documents<Document> Project::* documents,
                     const Id& id) {
    Cow<Document>* old = findIn(before.*documents, id);
    const Cow<Document>* now = findIn(after.*documents, id);
    if (old == nullptr || now == nullptr || *old == *now) {
        return false;
    }
    *old = *now;
    return before == after;
}

} // namespace

DocumentArea::DocumentArea(Session& session, QMenu& menu)
    : m_session(session), m_tabs(new DocumentTabs), m_splitter(new QSplitter),
      m_advice(plainLabel(tr("Nothing is open. Click a level or a graph under Project."),
                          "emptyCanvas")),
      m_arrangements(new QActionGroup(this)) {
    m_splitter->setHandleWidth(1);
    m_splitter->setChildrenCollapsible(false);
    m_advice->setAlignment(Qt::AlignCenter);
    m_advice->setWordWrap(true);
    m_advice->hide();
    addArrangements(menu);
    addTabCommands(menu);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(makeTabRow());
    layout->addWidget(m_splitter, 1);
    layout->addWidget(m_advice, 1);

    connect(&session, &Session::opened, this, &DocumentArea::startAfresh);
    connect(&session, &Session::projectChanged, this, &DocumentArea::followProject);
    connect(&session, &Session::selectionChanged, this, &DocumentArea::followSelection);
    connect(qApp, &QApplication::focusChanged, this,
            [this](QWidget*, QWidget* now) { followFocus(now); });
    connect(m_tabs, &DocumentTabs::chosen, this, &DocumentArea::activate);
    connect(m_tabs, &QTabBar::tabBarClicked, this, [this](int index) {
        // The current tab is not chosen again, and the viewer may be in front of it.
        if (m_isViewing && index >= 0 && index == m_tabs->currentIndex()) {
            activate(shown(m_front));
        }
    });
    connect(m_tabs, &DocumentTabs::closeWanted, this, &DocumentArea::closeTab);
    connect(m_tabs, &QTabBar::tabBarDoubleClicked, this, [this] {
        arrange(m_arrangement == Arrangement::Single ? m_lastSplit : Arrangement::Single);
    });
    connect(m_splitter, &QSplitter::splitterMoved, this, [this] {
        const QList<int> sizes = m_splitter->sizes();
        QSettings().setValue(splitKey, wholeSplit * sizes[0] / std::max(sizes[0] + sizes[1], 1));
    });
}

QWidget* DocumentArea::makeTabRow() {
    auto* strip = new QWidget;
    strip->setObjectName("paneHeader");
    strip->setFixedHeight(30);
    auto* row = new QHBoxLayout(strip);
    row->setContentsMargins(0, 0, 4, 1);
    row->setSpacing(2);
    row->addWidget(m_tabs, 1);
    for (QAction* action : m_arrangements->actions()) {
        auto* button = new QToolButton;
        button->setDefaultAction(action);
        button->setAccessibleName(action->iconText());
        button->setFocusPolicy(Qt::TabFocus);
        row->addWidget(button);
    }
    return strip;
}

void DocumentArea::addArrangements(QMenu& menu) {
    const QString stored = QSettings().value(arrangementKey).toString();
    const auto offer = [&](Arrangement arrangement, const ActionSpec& spec) {
        QAction* action = makeAction(this, spec, [this, arrangement] { arrange(arrangement); });
        m_arrangements->addAction(action)->setCheckable(true);
        if (spec.name == stored) {
            m_arrangement = arrangement;
        }
    };
    offer(Arrangement::Single,
          {"singleView", tr("&Single View"), tr("Give the current tab all the room."),
           icon("view-single"), Qt::ALT | Qt::Key_1});
    offer(Arrangement::SideBySide,
          {"sideBySide", tr("Side &by Side"), tr("Show a level with a graph beside it."),
           icon("view-side-by-side"), Qt::ALT | Qt::Key_2});
    offer(Arrangement::Stacked,
          {"stacked", tr("S&tacked"), tr("Show a level with a graph below it."),
           icon("view-stacked"), Qt::ALT | Qt::Key_3});
    menu.addActions(m_arrangements->actions());
    menu.addSeparator();
}

void DocumentArea::addTabCommands(QMenu& menu) {
    m_tabCommands = {makeAction(this,
                                {"nextTab",
                                 tr("&Next Tab"),
                                 tr("Go to the document on the right."),
                                 {},
                                 Qt::CTRL | Qt::Key_Tab},
                                [this] { step(1); }),
                     makeAction(this,
                                {"previousTab",
                                 tr("&Previous Tab"),
                                 tr("Go to the document on the left."),
                                 {},
                                 Qt::CTRL | Qt::SHIFT | Qt::Key_Tab},
                                [this] { step(-1); }),
                     makeAction(this,
                                {"closeTab",
                                 tr("&Close Tab"),
                                 tr("The document stays in the project."),
                                 {},
                                 Qt::CTRL | Qt::Key_W},
                                [this] { closeTab(shown(m_front)); })};
    menu.addActions(m_tabCommands);
    menu.addSeparator();
}

void DocumentArea::setPane(ObjectKind kind, QWidget* pane) {
    m_canvases.at(kind).pane = pane;
    m_splitter->insertWidget(kind == ObjectKind::Level ? 0 : 1, pane);
    if (m_splitter->count() == 2) {
        const int split =
            std::clamp(QSettings().value(splitKey, defaultSplit).toInt(), 1, wholeSplit - 1);
        m_splitter->setSizes({split, wholeSplit - split});
        arrange(m_arrangement);
    }
}

void DocumentArea::setViewer(QWidget* viewer, std::function<bool(ObjectKind)> shows) {
    m_viewer = viewer;
    m_viewerShows = std::move(shows);
    qobject_cast<QVBoxLayout*>(layout())->addWidget(viewer, 1);
    viewer->hide();
    connect(&m_session, &Session::runningChanged, this, [this] {
        if (std::exchange(m_isViewing, false)) {
            refresh();
        }
    });
}

void DocumentArea::bringForward(ObjectKind kind) {
    m_isViewing = false;
    m_canvases.at(kind).isClosed = false;
    m_front = kind;
    refresh();
}

void DocumentArea::revealSelection() {
    const auto document = selectedDocument();
    if (document) {
        bringForward(document->kind);
    } else {
        m_isViewing =
            m_viewer != nullptr && m_viewerShows(m_session.selection().value_or(ObjectRef()).kind);
        refresh();
    }
}

void DocumentArea::showOnlyFor(ObjectKind kind, const QList<QAction*>& commands) {
    const auto follow = [kind, commands](ObjectKind front) {
        for (QAction* command : commands) {
            command->setVisible(front == kind);
        }
    };
    connect(this, &DocumentArea::frontChanged, this, follow);
    follow(m_front);
}

void DocumentArea::focusFront() {
    m_canvases.at(m_front).pane->setFocus();
}

void DocumentArea::resetArrangement() {
    QSettings().remove(splitKey);
    for (auto& [kind, canvas] : m_canvases) {
        canvas.isClosed = false;
    }
    arrange(Arrangement::SideBySide);
    m_splitter->setSizes({defaultSplit, wholeSplit - defaultSplit});
}

void DocumentArea::arrange(Arrangement arrangement) {
    QAction* action = m_arrangements->actions().at(static_cast<int>(arrangement));
    action->setChecked(true);
    if (std::exchange(m_arrangement, arrangement) != arrangement) {
        QSettings().setValue(arrangementKey, action->objectName());
    }
    if (arrangement != Arrangement::Single) {
        m_lastSplit = arrangement;
        m_splitter->setOrientation(arrangement == Arrangement::Stacked ? Qt::Vertical
                                                                       : Qt::Horizontal);
        // Asking for two canvases brings back one whose tabs were all closed.
        m_canvases.at(otherCanvas(m_front)).isClosed = false;
    }
    refresh();
}

void DocumentArea::startAfresh() {
    for (const ObjectRef& document : m_tabs->documents()) {
        m_tabs->remove(document);
    }
    for (auto& [kind, canvas] : m_canvases) {
        canvas.isClosed = false;
        m_tabs->add(shown(kind));
    }
    m_followedProject = m_session.project();
    m_followedSelection.reset();
    bringForward(ObjectKind::Level);
}

void DocumentArea::followProject() {
    const Project before = std::exchange(m_followedProject, m_session.project());
    // So that an undo is never unseen.
    const auto changedUnseen = [&](ObjectKind kind, auto documents) {
        return m_canvases.at(kind).pane->isHidden() &&
               onlyThisDiffers(before, m_followedProject, documents, shown(kind).id);
    };
    if (changedUnseen(ObjectKind::Level, &Project::levels)) {
        bringForward(ObjectKind::Level);
    } else if (changedUnseen(ObjectKind::Graph, &Project::graphs)) {
        bringForward(ObjectKind::Graph);
    } else {
        refresh();
    }
}

void DocumentArea::followSelection() {
    if (std::exchange(m_followedSelection, m_session.selection()) != m_session.selection()) {
        revealSelection();
    } else {
        refresh();
    }
}

void DocumentArea::followFocus(const QWidget* focused) {
    for (const auto& [kind, canvas] : m_canvases) {
        if (kind == m_front || canvas.pane == nullptr || !canvas.pane->isAncestorOf(focused)) {
            continue;
        }
        if (canvas.pane->isHidden()) {
            // Qt lets a canvas that is not seen take the keys.
            focusFront();
        } else {
            bringForward(kind);
        }
        return;
    }
}

void DocumentArea::activate(const ObjectRef& document) {
    m_session.settle();
    if (selectedDocument() != document) {
        m_session.select(document);
    }
    // A run refuses to leave its level.
    if (shown(document.kind) == document) {
        bringForward(document.kind);
        m_canvases.at(document.kind).pane->setFocus();
    }
    refresh();
}

void DocumentArea::step(int tabs) {
    std::vector<ObjectRef> documents = m_tabs->documents();
    std::erase_if(documents, [this](const ObjectRef& document) {
        return m_session.isRunning() && document.kind == ObjectKind::Level &&
               document != shown(ObjectKind::Level);
    });
    if (!documents.empty()) {
        const auto current = std::ranges::find(documents, shown(m_front)) - documents.begin();
        activate(documents[(current + tabs + std::ssize(documents)) % std::ssize(documents)]);
    }
}

void DocumentArea::closeTab(const ObjectRef& document) {
    if (document == shown(document.kind)) {
        std::vector<ObjectRef> alike = m_tabs->documents();
        std::erase_if(alike, [&](const ObjectRef& other) { return other.kind != document.kind; });
        const auto place = std::ranges::find(alike, document) - alike.begin();
        if (alike.size() > 1) {
            const ObjectKind front = m_front;
            activate(alike[place > 0 ? place - 1 : 1]);
            if (document == shown(document.kind)) {
                return;
            }
            if (front != m_front) {
                activate(shown(front));
            }
        } else {
            m_session.settle();
            if (selectedDocument() == document) {
                m_session.select(std::nullopt);
            }
            m_canvases.at(document.kind).isClosed = true;
        }
    }
    m_tabs->remove(document);
    refresh();
}

void DocumentArea::refresh() {
    if (m_splitter->count() < 2) {
        return;
    }
    if (m_canvases.at(m_front).isClosed && !m_canvases.at(otherCanvas(m_front)).isClosed) {
        m_front = otherCanvas(m_front);
    }
    std::vector<ObjectRef> visible;
    // The front first, so that the focus has somewhere to go from a pane that is hidden.
    for (const ObjectKind kind : {m_front, otherCanvas(m_front)}) {
        const Canvas& canvas = m_canvases.at(kind);
        const bool isSeen =
            !canvas.isClosed && (kind == m_front || m_arrangement != Arrangement::Single);
        if (isSeen) {
            visible.push_back(shown(kind));
            m_tabs->add(shown(kind));
        } else if (!visible.empty() && canvas.pane->isAncestorOf(QApplication::focusWidget())) {
            focusFront();
        }
        canvas.pane->setVisible(isSeen);
        m_splitter->setVisible(!visible.empty() && !m_isViewing);
    }
    m_advice->setVisible(visible.empty() && !m_isViewing);
    if (m_viewer != nullptr && m_viewer->isHidden() == m_isViewing) {
        m_viewer->setVisible(m_isViewing);
        Q_EMIT viewingChanged(m_isViewing);
    }
    m_tabs->display(m_session.project(), m_isViewing ? std::vector<ObjectRef>() : visible,
                    shown(m_front));
    for (QAction* command : m_tabCommands) {
        command->setEnabled(m_tabs->count() > 0);
    }
    if (std::exchange(m_announced, m_front) != m_front) {
        Q_EMIT frontChanged(m_front);
    }
}

ObjectRef DocumentArea::shown(ObjectKind kind) const {
    return {kind, kind == ObjectKind::Level ? m_session.shownLevel() : m_session.shownGraph()};
}

std::optional<ObjectRef> DocumentArea::selectedDocument() const {
    const ObjectKind kind = m_session.selection().value_or(ObjectRef()).kind;
    if (kind == ObjectKind::Level || liesInLevel(kind)) {
        return shown(ObjectKind::Level);
    }
    if (kind == ObjectKind::Graph || liesInGraph(kind)) {
        return shown(ObjectKind::Graph);
    }
    return std::nullopt;
}

} // namespace sandtable
