#pragma once

#include "widgets/common/Actions.h"
#include "widgets/level/LevelView.h"

class QMenu;

namespace sandtable {

/// A group of commands on the level shown. They are off without a level.
class LevelCommands : public QObject {
    Q_OBJECT

public:
    explicit LevelCommands(LevelView& view);

    const QList<QAction*>& actions() const { return m_actions; }

protected:
    using Condition = std::function<bool()>;

    QAction* add(QMenu& menu, const ActionSpec& spec, const std::function<void()>& run,
                 Condition condition = {});
    /// Its shortcut works while the level has the focus, so the graph can have another use for it.
    QAction* addOnCanvas(QMenu& menu, const ActionSpec& spec, const std::function<void()>& run,
                         Condition condition = {});

    LevelView& view() const { return m_view; }
    ToolContext& context() const { return m_view.toolContext(); }
    ToolChoices& choices() const { return m_view.choices(); }
    Session& session() const { return context().session; }
    void report(const QString& message) const { Q_EMIT session().reported(message); }

private:
    void refresh();

    LevelView& m_view;
    QList<QAction*> m_actions;
    std::map<const QAction*, Condition> m_conditions;
};

} // namespace sandtable
