#include "widgets/level/commands/LevelCommands.h"

#include <QMenu>

namespace sandtable {

LevelCommands::LevelCommands(LevelView& view) : QObject(&view), m_view(view) {
    connect(&view, &LevelView::sceneChanged, this, &LevelCommands::refresh);
    connect(&view.choices(), &ToolChoices::changed, this, &LevelCommands::refresh);
}

QAction* LevelCommands::add(QMenu& menu, const ActionSpec& spec, const std::function<void()>& run,
                            Condition condition) {
    QAction* action = m_actions.emplace_back(makeAction(this, spec, run));
    m_conditions[action] = std::move(condition);
    menu.addAction(action);
    return action;
}

QAction* LevelCommands::addOnCanvas(QMenu& menu, const ActionSpec& spec,
                                    const std::function<void()>& run, Condition condition) {
    QAction* action = add(menu, spec, run, std::move(condition));
    action->setShortcutContext(Qt::WidgetShortcut);
    m_view.addAction(action);
    return action;
}

void LevelCommands::refresh() {
    const bool isEditable = !session().shownLevel().empty();
    for (QAction* action : m_actions) {
        const Condition& condition = m_conditions.at(action);
        action->setEnabled(isEditable && (!condition || condition()));
    }
}

} // namespace sandtable
