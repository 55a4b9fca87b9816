#pragma once

#include "widgets/common/Actions.h"
#include "widgets/level/LevelView.h"
#include "widgets/level/paths/PathTester.h"

#include <QActionGroup>

namespace sandtable {

/// Which of the choices a tool goes by.
struct ToolUses {
    bool paint = false; ///< A material, a height, a value or a stamp.
    bool material = false;
    bool layer = false;
    bool size = false;
    bool outline = false;
    bool mirror = false;
    bool rise = false;
    bool snap = false;
    std::optional<ObjectKind> placed;
};

/// An action for each tool of the level view.
class LevelTools : public QActionGroup {
    Q_OBJECT

public:
    LevelTools(Session& session, LevelView& view);

    /// In the order of the toolbar, which has a line between one group and the next.
    const std::vector<QList<QAction*>>& groups() const { return m_groups; }
    /// Those for what the palette lists, which the toolbar has no room for.
    const QList<QAction*>& placers() const { return m_placers; }

    /// Switches to the tool that places this kind. `source` is an archetype, a mesh or a marker
    /// type.
    void chooseToPlace(ObjectKind kind, const Id& source = {});
    void chooseSelect() { m_select->trigger(); }
    bool isSelecting() const { return m_select->isChecked(); }
    void chooseCellSelect() { m_selectCells->trigger(); }
    const ToolUses& uses() const { return m_uses.at(checkedAction()); }
    PathTester& pathTester() const { return *m_tester; }
    /// How to use the present tool.
    QString hint() const;
    QString title() const;

Q_SIGNALS:
    /// The tool, or what is chosen for it.
    void changed();

private:
    using Maker = std::function<std::unique_ptr<LevelTool>(ToolContext&)>;

    QAction* add(const ActionSpec& spec, const ToolUses& uses, const Maker& make);
    /// For a key that the graph's canvas has a use for.
    QAction* onCanvasOnly(QAction* action);
    void addPainters();
    void addPlacers();
    void followRun();
    bool placesBridge() const;

    Session& m_session;
    LevelView& m_view;
    PathTester* m_tester;
    std::vector<QList<QAction*>> m_groups;
    QList<QAction*> m_placers;
    std::map<const QAction*, ToolUses> m_uses;
    QAction* m_select = nullptr;
    QAction* m_selectCells = nullptr;
    QAction* m_brush = nullptr;
    QAction* m_ruler = nullptr;
    QAction* m_testPath = nullptr;
    QAction* m_lastPainter = nullptr;
};

} // namespace sandtable
