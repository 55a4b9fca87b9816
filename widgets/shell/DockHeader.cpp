#include "widgets/shell/DockHeader.h"

#include "widgets/common/Actions.h"
#include "widgets/common/Icons.h"

#include <QBoxLayout>
#include <QContextMenuEvent>
#include <QDockWidget>
#include <QLabel>
#include <QMenu>
#include <QStyle>
#include <QToolButton>

namespace sandtable {

DockHeader::DockHeader(QDockWidget& dock) : PaneHeader(dock.windowTitle()), m_dock(dock) {
    row().setContentsMargins(4, 0, 2, 1);
    row().setSpacing(0);
    titleLabel().setObjectName("dockTitle");
    titleLabel().setIndent(0);
    titleLabel().setToolTip(tr("Drag to move this panel, or onto another to share its place. "
                               "Double-click to float it."));
    auto* close = new QToolButton;
    close->setObjectName("smallButton");
    close->setIcon(icon("close", &Theme::muted));
    close->setAccessibleName(tr("Close %1").arg(dock.windowTitle()));
    close->setToolTip(tr("Close this panel. The Window menu brings it back."));
    close->setFocusPolicy(Qt::NoFocus);
    row().addWidget(close);
    connect(close, &QToolButton::clicked, &dock, &QWidget::close);
}

void DockHeader::showTabs(const QList<QDockWidget*>& group) {
    if (std::exchange(m_group, group) == group) {
        return;
    }
    qDeleteAll(std::exchange(m_tabs, {}));
    for (int place = 0; place < group.size(); ++place) {
        QDockWidget* dock = group[place];
        if (dock == &m_dock) {
            continue;
        }
        auto* tab = new QToolButton;
        tab->setObjectName("dockTab");
        tab->setText(withPlainAmpersands(dock->windowTitle()));
        tab->setAccessibleName(tr("Show %1").arg(dock->windowTitle()));
        tab->setToolTip(tab->accessibleName());
        tab->setFocusPolicy(Qt::TabFocus);
        tab->setMinimumWidth(1);
        connect(tab, &QToolButton::clicked, this, [this, dock] { Q_EMIT tabChosen(dock); });
        row().insertWidget(place, tab);
        m_tabs << tab;
    }
    titleLabel().setProperty("tabbed", group.size() > 1);
    titleLabel().style()->polish(&titleLabel());
}

void DockHeader::contextMenuEvent(QContextMenuEvent* event) {
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->addAction(m_dock.isFloating() ? tr("&Dock") : tr("&Float"), this,
                    [this] { m_dock.setFloating(!m_dock.isFloating()); });
    menu->addAction(tr("&Close"), &m_dock, &QWidget::close);
    menu->popup(event->globalPos());
}

} // namespace sandtable
