#pragma once

#include "widgets/common/Session.h"

#include <QWidget>

class QActionGroup;
class QLabel;
class QMenu;
class QSplitter;

namespace sandtable {

class DocumentTabs;

/// The middle of the window: tabs above the level's pane and the graph's. The session says which
/// level and graph those hold; this decides which panes are seen, and which is in front.
class DocumentArea : public QWidget {
    Q_OBJECT

public:
    DocumentArea(Session& session, QMenu& menu);

    /// `kind` is Level or Graph.
    void setPane(ObjectKind kind, QWidget* pane);
    /// It takes the canvases' place from when something that it `shows` is selected, until one of
    /// those is brought forward.
    void setViewer(QWidget* viewer, std::function<bool(ObjectKind)> shows);
    /// The pane that was used last, and the only one seen in the single view.
    ObjectKind front() const { return m_front; }
    /// Also if its last tab was closed.
    void bringForward(ObjectKind kind);
    /// Brings forward the document that the selection is in, if it is in one.
    void revealSelection();
    /// Hides these commands while the other kind of canvas is in front.
    void showOnlyFor(ObjectKind kind, const QList<QAction*>& commands);
    void focusFront();
    void resetArrangement();

Q_SIGNALS:
    void frontChanged(sandtable::ObjectKind kind);
    void viewingChanged(bool isViewing);

private:
    enum class Arrangement : std::uint8_t { Single, SideBySide, Stacked };
    struct Canvas {
        QWidget* pane = nullptr;
        bool isClosed = false;
    };

    QWidget* makeTabRow();
    void addArrangements(QMenu& menu);
    void addTabCommands(QMenu& menu);
    void arrange(Arrangement arrangement);
    void startAfresh();
    void followProject();
    void followSelection();
    void followFocus(const QWidget* focused);
    void activate(const ObjectRef& document);
    void step(int tabs);
    void closeTab(const ObjectRef& document);
    void refresh();
    ObjectRef shown(ObjectKind kind) const;
    std::optional<ObjectRef> selectedDocument() const;

    Session& m_session;
    DocumentTabs* m_tabs;
    QSplitter* m_splitter;
    QLabel* m_advice;
    QWidget* m_viewer = nullptr;
    std::function<bool(ObjectKind)> m_viewerShows;
    bool m_isViewing = false;
    QActionGroup* m_arrangements;
    QList<QAction*> m_tabCommands;
    std::map<ObjectKind, Canvas> m_canvases{{ObjectKind::Level, {}}, {ObjectKind::Graph, {}}};
    Arrangement m_arrangement = Arrangement::SideBySide;
    Arrangement m_lastSplit = Arrangement::SideBySide;
    ObjectKind m_front = ObjectKind::Level;
    ObjectKind m_announced = ObjectKind::Level;
    std::optional<ObjectRef> m_followedSelection;
    Project m_followedProject;
};

} // namespace sandtable
