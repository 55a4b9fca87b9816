#pragma once

#include <QKeySequence>
#include <QRect>
#include <QTimer>

class QAction;
class QDockWidget;
class QMainWindow;
class QMenu;

namespace sandtable {

class DockHeader;
class PaneHeader;

/// A panel, and its place in the default layout.
struct DockSpec {
    QString name; ///< Its place is stored under this, so keep it stable.
    QString title;
    QWidget* body = nullptr;
    /// The name of the dock that it is a tab of. It then needs neither area nor share.
    QString tabbedWith;
    Qt::DockWidgetArea area = Qt::LeftDockWidgetArea;
    int share = 200; ///< Of the area's length, against the others there.
    bool startsOpen = true;
    QKeySequence shortcut; ///< Shows and hides it.
};

/// The panels round the canvases. They are where the designer left them.
class Docks : public QObject {
    Q_OBJECT

public:
    explicit Docks(QMainWindow& window);

    /// Gives its header, for buttons and a note. The docks of an area are in the order of adding.
    PaneHeader& add(const DockSpec& spec);
    /// Call it once all are added. It fills `menu`, and brings back the stored layout.
    void finish(QMenu& menu);

    bool isOpen(const QString& name) const;
    /// Open, and not behind another tab.
    bool isInFront(const QString& name) const;
    /// Opens it, in front of its fellow tabs.
    void reveal(const QString& name);
    /// The same, and makes it at least so high.
    void revealAtHeight(const QString& name, int height);
    void close(const QString& name);
    /// Brings `name` to the front only if `other` is what covers it.
    void showInPlaceOf(const QString& name, const QString& other);
    void reset();

Q_SIGNALS:
    /// Their window has come into sight, and is laid out.
    void shown();
    /// One has opened, closed, moved or come to the front.
    void rearranged();
    void aboutToSave();
    void wasReset();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    struct Panel {
        DockSpec spec;
        QDockWidget* dock;
        DockHeader* header;
        QAction* toggle;
    };

    QDockWidget& dockNamed(const QString& name) const;
    void place(const Panel& panel);
    void shareArea(Qt::DockWidgetArea area);
    void restore();
    void restoreOnceAtStoredSize();
    void save();
    void putFloatingAway();
    void bringFloatingBack();
    void refresh();

    QMainWindow& m_window;
    std::vector<Panel> m_panels;
    /// Floating docks that are hidden only while the window is, and where they were.
    std::map<QDockWidget*, QRect> m_putAway;
    bool m_isShown = false; ///< A window that was never shown also gets a hide event.
    QSize m_awaitedSize; ///< That of the stored layout, until the window has had time to reach it.
    QTimer m_refreshSoon;
};

} // namespace sandtable
