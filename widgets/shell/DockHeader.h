#pragma once

#include "widgets/common/Pane.h"

class QDockWidget;

namespace sandtable {

/// A dock's title bar. It also holds the tabs of the docks that share its place, which saves a row.
class DockHeader : public PaneHeader {
    Q_OBJECT

public:
    explicit DockHeader(QDockWidget& dock);

    /// `group` includes this header's own dock.
    void showTabs(const QList<QDockWidget*>& group);

Q_SIGNALS:
    void tabChosen(QDockWidget* dock);

protected:
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    QDockWidget& m_dock;
    QList<QDockWidget*> m_group;
    QList<QWidget*> m_tabs;
};

} // namespace sandtable
