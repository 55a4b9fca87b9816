#pragma once

#include "widgets/shell/MenuCommands.h"

namespace sandtable {

/// Which keys run which command, and the designer's changes to that, which are kept in the
/// settings.
class Shortcuts : public QObject {
    Q_OBJECT

public:
    using Keys = QList<QKeySequence>;

    /// Takes the keys that the commands have now for their defaults, and applies the stored
    /// changes. So make it once the menus are complete.
    explicit Shortcuts(QMenuBar& bar);

    /// Those of the menus, and then any other named action of the window that has a shortcut.
    const std::vector<MenuCommand>& commands() const { return m_commands; }
    const Keys& defaultsOf(const QAction& action) const { return m_defaults.at(&action); }
    /// The other commands that one of `keys` would run where `action` also works. Commands of
    /// different canvases can share a key.
    std::vector<MenuCommand> conflictsWith(const QAction& action, const Keys& keys) const;
    /// The title of the menu that this key opens, or empty.
    QString menuOpenedBy(const QKeySequence& key) const;

    /// Commands in conflict lose those keys.
    void assign(QAction& action, const Keys& keys);
    void resetAll();

Q_SIGNALS:
    void changed();

private:
    void take(QAction& action, const Keys& keys);
    void store() const;

    const QMenuBar& m_bar;
    std::vector<MenuCommand> m_commands;
    std::map<const QAction*, Keys> m_defaults;
};

} // namespace sandtable
