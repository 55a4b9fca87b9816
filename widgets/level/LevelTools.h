#pragma once

#include "widgets/level/LevelView.h"
#include "widgets/level/paths/PathTester.h"

#include <QActionGroup>

namespace sandtable {

/// An action for each tool of the level view, and what the tools paint and place.
class LevelTools : public QActionGroup {
    Q_OBJECT

public:
    LevelTools(Session& session, LevelView& view);

    /// Takes a material or an archetype, and switches to a tool that uses it.
    void choose(const ObjectRef& object);
    /// What the present tool would paint or place.
    std::optional<ObjectRef> chosen() const;
    /// Goes back to the tool that moves things.
    void chooseSelect() { m_select->trigger(); }
    PathTester& pathTester() const { return *m_tester; }
    /// How to use the present tool.
    QString hint() const;

Q_SIGNALS:
    void changed();

private:
    void keepChoicesValid();

    Session& m_session;
    LevelView& m_view;
    PathTester* m_tester;
    QAction* m_testPath;
    QAction* m_select;
    QAction* m_brush;
    QAction* m_place;
    QList<QAction*> m_materialTools;
};

} // namespace sandtable
