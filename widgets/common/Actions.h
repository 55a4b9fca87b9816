#pragma once

#include <QAction>

#include <functional>

namespace sandtable {

struct ActionSpec {
    QString name; ///< The object name, by which tests find it.
    QString text;
    QString help;
    QIcon icon;
    QKeySequence shortcut;
};

/// Its tooltip gives the help and the shortcut.
QAction* makeAction(QObject* owner, const ActionSpec& spec, const std::function<void()>& run);

/// Makes the field being typed in hand over its value, as it would on losing the focus.
void finishTyping();

} // namespace sandtable
