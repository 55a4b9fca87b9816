#pragma once

#include <QAction>

class QMenuBar;

namespace sandtable {

/// The property of a menu whose entries come and go, and so are not commands.
inline constexpr const char* transientMenu = "transientMenu";

struct MenuCommand {
    QAction* action = nullptr;
    QString path;            ///< "Run › Speed"
    bool isReachable = true; ///< No menu above it is disabled.

    QString name() const { return action->iconText(); }
    /// "File › Save"
    QString fullName() const { return path + " › " + name(); }
};

/// Every action of the menus, once, in the menus' order.
std::vector<MenuCommand> listMenuCommands(const QMenuBar& bar);

} // namespace sandtable
