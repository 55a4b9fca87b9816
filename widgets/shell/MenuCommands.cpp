#include "widgets/shell/MenuCommands.h"

#include <QMenu>
#include <QMenuBar>

namespace sandtable {
namespace {

void collectCommands(const MenuCommand& entry, std::vector<MenuCommand>& commands) {
    const QMenu* menu = entry.action->menu();
    if (menu == nullptr) {
        if (!entry.action->isSeparator() &&
            std::ranges::count(commands, entry.action, &MenuCommand::action) == 0) {
            commands.push_back(entry);
        }
    } else if (!menu->property(transientMenu).toBool()) {
        const QString path = entry.path.isEmpty() ? entry.name() : entry.fullName();
        for (QAction* action : menu->actions()) {
            collectCommands({action, path, entry.isReachable && entry.action->isEnabled()},
                            commands);
        }
    }
}

} // namespace

std::vector<MenuCommand> listMenuCommands(const QMenuBar& bar) {
    std::vector<MenuCommand> commands;
    for (QAction* title : bar.actions()) {
        collectCommands({title}, commands);
    }
    return commands;
}

} // namespace sandtable
