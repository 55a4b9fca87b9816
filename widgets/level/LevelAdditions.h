#pragma once

#include "widgets/level/LevelView.h"

class QMenu;

namespace sandtable {

/// The commands that add a storey, an area, a door, a link, a mesh or waypoints to the level shown.
class LevelAdditions : public QObject {
    Q_OBJECT

public:
    LevelAdditions(Session& session, LevelView& view, QMenu& menu);

Q_SIGNALS:
    void placed();
    void reported(const QString& message);

private:
    void addStoreyAbove();
    void addInView(ObjectKind kind);
    void generate();
    void refresh();

    Session& m_session;
    LevelView& m_view;
    QList<QAction*> m_actions;
    QAction* m_addMesh;
    QThreadPool m_worker; ///< Last, so that it is waited for before the rest goes.
};

} // namespace sandtable
