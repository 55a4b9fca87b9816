#pragma once

#include <QAction>

#include <functional>

namespace sandtable {

struct ActionSpec {
    QString name; ///< The object name, under which a changed shortcut is stored. Keep it stable.
    QString text;
    QString help;
    QIcon icon;
    QKeySequence shortcut;
};

/// Its tooltip gives the help and the shortcut, and follows a change of shortcut.
QAction* makeAction(QObject* owner, const ActionSpec& spec, const std::function<void()>& run);

/// The keys that run it now, as the designer reads them. Empty if there are none.
QString shortcutText(const QAction& action);
/// Keeps a menu, a tab or a button from taking "&" for the mark of a key.
QString withPlainAmpersands(QString text);

/// Makes the field being typed in hand over its value, as it would on losing the focus.
void finishTyping();

} // namespace sandtable
