#include "widgets/shell/Docks.h"

#include "widgets/common/Actions.h"
#include "widgets/common/Theme.h"
#include "widgets/shell/DockHeader.h"

#include <QCoreApplication>
#include <QDockWidget>
#include <QLayout>
#include <QMainWindow>
#include <QMenu>
#include <QPainter>
#include <QSettings>
#include <QTabBar>

namespace sandtable {
namespace {

constexpr const char* dockStateKey = "layout/docks";
constexpr const char* dockSizeKey = "layout/dockedIn";
constexpr const char* dockNamesKey = "layout/dockNames";

/// Qt draws no frame round a floating dock that has a title bar of its own.
class FramedDock final : public QDockWidget {
public:
    using QDockWidget::QDockWidget;

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        if (isFloating()) {
            QPainter painter(this);
            painter.setPen(QPen(Theme::current().muted, 2));
            painter.drawRect(rect());
        }
    }
};

void raiseDock(QDockWidget& dock) {
    dock.raise();
    // Qt turns to a dock's tab on this event, which it leaves out for one that was raised last.
    QEvent raised(QEvent::ZOrderChange);
    QCoreApplication::sendEvent(&dock, &raised);
}

} // namespace

Docks::Docks(QMainWindow& window) : QObject(&window), m_window(window) {
    window.setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
    window.setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
    window.setCorner(Qt::TopLeftCorner, Qt::LeftDockWidgetArea);
    window.setCorner(Qt::TopRightCorner, Qt::RightDockWidgetArea);
    window.setDockOptions(QMainWindow::AllowTabbedDocks | QMainWindow::AllowNestedDocks);
    window.installEventFilter(this);
    // A dock's signals come before the layout has changed.
    m_refreshSoon.setSingleShot(true);
    connect(&m_refreshSoon, &QTimer::timeout, this, &Docks::refresh);
    connect(&m_refreshSoon, &QTimer::timeout, this, &Docks::rearranged);
}

PaneHeader& Docks::add(const DockSpec& spec) {
    auto* dock = new FramedDock(spec.title, &m_window);
    auto* header = new DockHeader(*dock);
    dock->setObjectName(spec.name);
    dock->setTitleBarWidget(header);
    dock->setWidget(spec.body);
    QAction* toggle = makeAction(this,
                                 {spec.name + "Panel",
                                  withPlainAmpersands(spec.title),
                                  tr("Show or hide this panel."),
                                  {},
                                  spec.shortcut},
                                 [this, name = spec.name] {
                                     if (isInFront(name)) {
                                         close(name);
                                     } else {
                                         reveal(name);
                                     }
                                 });
    toggle->setCheckable(true);
    m_panels.push_back({spec, dock, header, toggle});
    const auto refreshSoon = [this] { m_refreshSoon.start(); };
    connect(dock, &QDockWidget::visibilityChanged, this, refreshSoon);
    connect(dock, &QDockWidget::dockLocationChanged, this, refreshSoon);
    connect(dock, &QDockWidget::topLevelChanged, this, refreshSoon);
    connect(header, &DockHeader::tabChosen, this, [](QDockWidget* tab) { raiseDock(*tab); });
    return *header;
}

void Docks::finish(QMenu& menu) {
    for (const Panel& panel : m_panels) {
        menu.addAction(panel.toggle);
    }
    menu.addSeparator();
    menu.addAction(makeAction(
        this, {"resetLayout", tr("&Reset Layout"), tr("Put every panel back where it began.")},
        [this] {
            reset();
            Q_EMIT wasReset();
        }));
    reset();
    restore();
    m_awaitedSize = QSettings().value(dockSizeKey).toSize();
    if (!m_window.isVisible()) {
        putFloatingAway();
    }
}

bool Docks::isOpen(const QString& name) const {
    return !dockNamed(name).isHidden();
}

bool Docks::isInFront(const QString& name) const {
    // Qt keeps the docks of the other tabs visible, outside the window.
    const QDockWidget& dock = dockNamed(name);
    return !dock.isHidden() && (dock.isFloating() || dock.geometry().right() >= 0);
}

void Docks::reveal(const QString& name) {
    QDockWidget& dock = dockNamed(name);
    dock.show();
    m_window.layout()->activate(); // It has no tab to turn to before that.
    raiseDock(dock);
    m_refreshSoon.start();
}

void Docks::revealAtHeight(const QString& name, int height) {
    reveal(name);
    if (QDockWidget& dock = dockNamed(name); dock.height() < height) {
        m_window.resizeDocks({&dock}, {height}, Qt::Vertical);
    }
}

void Docks::close(const QString& name) {
    dockNamed(name).hide();
}

void Docks::showInPlaceOf(const QString& name, const QString& other) {
    if (isOpen(name) && isInFront(other) &&
        m_window.tabifiedDockWidgets(&dockNamed(other)).contains(&dockNamed(name))) {
        raiseDock(dockNamed(name));
    }
}

void Docks::reset() {
    for (const Panel& panel : m_panels) {
        panel.dock->setFloating(false);
        m_window.removeDockWidget(panel.dock);
    }
    for (const bool isTab : {false, true}) {
        for (const Panel& panel : m_panels) {
            if (panel.spec.tabbedWith.isEmpty() != isTab) {
                place(panel);
            }
        }
    }
    for (const Panel& panel : m_panels) {
        if (panel.spec.tabbedWith.isEmpty() && panel.spec.startsOpen) {
            reveal(panel.spec.name);
        }
    }
    for (const auto area :
         {Qt::LeftDockWidgetArea, Qt::RightDockWidgetArea, Qt::BottomDockWidgetArea}) {
        shareArea(area);
    }
}

bool Docks::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() == QEvent::Hide && !event->spontaneous() && m_isShown) {
        m_isShown = false;
        bringFloatingBack(); // Or one that is still waiting would be saved as closed.
        save();
        putFloatingAway();
    } else if (event->type() == QEvent::Show && !event->spontaneous()) {
        m_isShown = true;
        // Later, since one that is shown before its main window ends up behind it.
        QTimer::singleShot(0, this, [this] {
            if (m_isShown) {
                bringFloatingBack();
                restoreOnceAtStoredSize();
            }
        });
        QTimer::singleShot(std::chrono::seconds(2), this, [this] { m_awaitedSize = {}; });
        Q_EMIT shown();
    } else if (event->type() == QEvent::Resize && m_awaitedSize.isValid()) {
        QTimer::singleShot(0, this, &Docks::restoreOnceAtStoredSize);
    }
    return QObject::eventFilter(watched, event);
}

QDockWidget& Docks::dockNamed(const QString& name) const {
    const auto found =
        std::ranges::find(m_panels, name, [](const Panel& panel) { return panel.spec.name; });
    if (found == m_panels.end()) {
        throw std::logic_error("There is no dock called " + name.toStdString());
    }
    return *found->dock;
}

void Docks::place(const Panel& panel) {
    if (panel.spec.tabbedWith.isEmpty()) {
        m_window.addDockWidget(panel.spec.area, panel.dock);
    } else if (QDockWidget& host = dockNamed(panel.spec.tabbedWith); host.isFloating()) {
        m_window.addDockWidget(m_window.dockWidgetArea(&host), panel.dock);
    } else {
        m_window.tabifyDockWidget(&host, panel.dock);
    }
    panel.dock->setVisible(panel.spec.startsOpen);
}

void Docks::shareArea(Qt::DockWidgetArea area) {
    QList<QDockWidget*> docks;
    QList<int> shares;
    for (const Panel& panel : m_panels) {
        if (panel.spec.area == area && panel.spec.tabbedWith.isEmpty()) {
            docks << panel.dock;
            shares << panel.spec.share;
        }
    }
    if (docks.isEmpty()) {
        return;
    }
    const bool isBelow = area == Qt::BottomDockWidgetArea;
    const int width = area == Qt::LeftDockWidgetArea ? 184 : 264;
    m_window.resizeDocks({docks.front()}, {isBelow ? 128 : width},
                         isBelow ? Qt::Vertical : Qt::Horizontal);
    m_window.resizeDocks(docks, shares, isBelow ? Qt::Horizontal : Qt::Vertical);
}

void Docks::restore() {
    const QSettings settings;
    if (!m_window.restoreState(settings.value(dockStateKey).toByteArray())) {
        return;
    }
    // Those that came with a later version than the stored layout.
    const QStringList known = settings.value(dockNamesKey).toStringList();
    for (const Panel& panel : m_panels) {
        if (!known.contains(panel.spec.name)) {
            m_window.removeDockWidget(panel.dock);
            place(panel);
        }
    }
}

// A window passes through other sizes as it opens, and each would shift the docks a little.
void Docks::restoreOnceAtStoredSize() {
    if (m_isShown && m_window.size() == m_awaitedSize) {
        m_awaitedSize = {};
        restore();
        Q_EMIT shown();
    }
}

void Docks::save() {
    Q_EMIT aboutToSave();
    QStringList names;
    for (const Panel& panel : m_panels) {
        names << panel.spec.name;
    }
    QSettings settings;
    settings.setValue(dockStateKey, m_window.saveState());
    settings.setValue(dockSizeKey, m_window.size());
    settings.setValue(dockNamesKey, names);
}

void Docks::putFloatingAway() {
    for (const Panel& panel : m_panels) {
        if (panel.dock->isFloating() && !panel.dock->isHidden()) {
            m_putAway[panel.dock] = panel.dock->geometry();
            panel.dock->hide();
        }
    }
}

void Docks::bringFloatingBack() {
    for (const auto& [dock, geometry] : std::exchange(m_putAway, {})) {
        dock->setGeometry(geometry); // A window manager forgets the place of a hidden window.
        dock->show();
    }
}

void Docks::refresh() {
    for (const Panel& panel : m_panels) {
        const QList<QDockWidget*> fellows = m_window.tabifiedDockWidgets(panel.dock);
        QList<QDockWidget*> group;
        for (const Panel& other : m_panels) {
            const bool sharesPlace = fellows.contains(other.dock) && !other.dock->isHidden() &&
                                     !other.dock->isFloating() && !panel.dock->isFloating();
            if (other.dock == panel.dock || sharesPlace) {
                group << other.dock;
            }
        }
        panel.header->showTabs(group);
        panel.toggle->setChecked(isInFront(panel.spec.name));
    }
    // The style sheet flattens Qt's own tabs to nothing, so they must not take the focus.
    for (QTabBar* bar : m_window.findChildren<QTabBar*>(Qt::FindDirectChildrenOnly)) {
        bar->setFocusPolicy(Qt::NoFocus);
    }
}

} // namespace sandtable
