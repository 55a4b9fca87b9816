#include "widgets/shell/Shortcuts.h"

#include <QMenu>
#include <QMenuBar>
#include <QSettings>

namespace sandtable {
namespace {

constexpr const char* shortcutsGroup = "shortcuts";

bool worksAnywhere(const QAction& action) {
    return action.shortcutContext() == Qt::WindowShortcut ||
           action.shortcutContext() == Qt::ApplicationShortcut;
}

bool workInOnePlace(const QAction& first, const QAction& second) {
    return worksAnywhere(first) || worksAnywhere(second) ||
           std::ranges::any_of(first.associatedObjects(), [&](QObject* place) {
               return qobject_cast<QMenu*>(place) == nullptr &&
                      second.associatedObjects().contains(place);
           });
}

} // namespace

Shortcuts::Shortcuts(QMenuBar& bar) : QObject(&bar), m_bar(bar), m_commands(listMenuCommands(bar)) {
    for (QAction* action : bar.window()->findChildren<QAction*>()) {
        if (!action->objectName().isEmpty() && !action->shortcut().isEmpty() &&
            std::ranges::count(m_commands, action, &MenuCommand::action) == 0) {
            m_commands.push_back({action, tr("Other")});
        }
    }
    for (const MenuCommand& command : m_commands) {
        m_defaults[command.action] = command.action->shortcuts();
    }
    QSettings settings;
    settings.beginGroup(shortcutsGroup);
    for (const MenuCommand& command : m_commands) {
        const QString name = command.action->objectName();
        if (name.isEmpty() || !settings.contains(name)) {
            continue;
        }
        Keys keys;
        for (const QString& text : settings.value(name).toStringList()) {
            if (const QKeySequence key(text, QKeySequence::PortableText);
                !key.isEmpty() && key[0].key() != Qt::Key_unknown) {
                keys << key;
            }
        }
        // A later version may have given the key to a new command. The designer's choice wins.
        take(*command.action, keys);
    }
}

std::vector<MenuCommand> Shortcuts::conflictsWith(const QAction& action, const Keys& keys) const {
    std::vector<MenuCommand> conflicts = m_commands;
    std::erase_if(conflicts, [&](const MenuCommand& other) {
        return other.action == &action || !workInOnePlace(action, *other.action) ||
               std::ranges::none_of(other.action->shortcuts(),
                                    [&](const QKeySequence& key) { return keys.contains(key); });
    });
    return conflicts;
}

QString Shortcuts::menuOpenedBy(const QKeySequence& key) const {
    for (const QAction* title : m_bar.actions()) {
        if (QKeySequence::mnemonic(title->text()) == key) {
            return title->iconText();
        }
    }
    return {};
}

void Shortcuts::assign(QAction& action, const Keys& keys) {
    take(action, keys);
    store();
    Q_EMIT changed();
}

void Shortcuts::resetAll() {
    for (const MenuCommand& command : m_commands) {
        command.action->setShortcuts(defaultsOf(*command.action));
    }
    QSettings().remove(shortcutsGroup);
    Q_EMIT changed();
}

void Shortcuts::take(QAction& action, const Keys& keys) {
    for (const MenuCommand& other : conflictsWith(action, keys)) {
        Keys kept = other.action->shortcuts();
        kept.removeIf([&](const QKeySequence& key) { return keys.contains(key); });
        other.action->setShortcuts(kept);
    }
    action.setShortcuts(keys);
}

void Shortcuts::store() const {
    QSettings settings;
    settings.beginGroup(shortcutsGroup);
    for (const MenuCommand& command : m_commands) {
        const QAction& action = *command.action;
        // To QSettings, an empty name is the whole group.
        if (action.objectName().isEmpty()) {
            continue;
        }
        QStringList texts;
        for (const QKeySequence& key : action.shortcuts()) {
            texts << key.toString(QKeySequence::PortableText);
        }
        if (action.shortcuts() == defaultsOf(action)) {
            settings.remove(action.objectName());
        } else {
            settings.setValue(action.objectName(), texts);
        }
    }
}

} // namespace sandtable
