#include "widgets/shell/KeyField.h"

#include <QKeyEvent>

namespace sandtable {
namespace {

/// As a shortcut must spell it. Empty if it cannot be one.
QKeySequence shortcutFrom(const QKeyEvent& event) {
    const int key = event.key() == Qt::Key_Backtab ? Qt::Key_Tab : event.key();
    Qt::KeyboardModifiers modifiers = event.modifiers() & (Qt::ShiftModifier | Qt::ControlModifier |
                                                           Qt::AltModifier | Qt::MetaModifier);
    const bool isModifier = (key >= Qt::Key_Shift && key <= Qt::Key_ScrollLock) ||
                            key == Qt::Key_AltGr || key == Qt::Key_Super_L ||
                            key == Qt::Key_Super_R;
    if (isModifier || key == 0 || key == Qt::Key_unknown || key == Qt::Key_Escape ||
        (key == Qt::Key_Tab && !modifiers.testFlag(Qt::ControlModifier))) {
        return {};
    }
    // Shift and 1 arrive as Shift and "!", and only match a shortcut of "!".
    if (key > Qt::Key_Space && key < Qt::Key_Escape &&
        !QChar::isLetterOrNumber(static_cast<char32_t>(key))) {
        modifiers.setFlag(Qt::ShiftModifier, false);
    }
    return {QKeyCombination(modifiers, static_cast<Qt::Key>(key))};
}

} // namespace

KeyField::KeyField() {
    setReadOnly(true);
    setContextMenuPolicy(Qt::NoContextMenu);
}

bool KeyField::event(QEvent* event) {
    if (event->type() != QEvent::KeyPress && event->type() != QEvent::ShortcutOverride) {
        return QLineEdit::event(event);
    }
    const QKeySequence key = shortcutFrom(*static_cast<QKeyEvent*>(event));
    if (key.isEmpty()) {
        return QLineEdit::event(event);
    }
    event->accept();
    if (event->type() == QEvent::KeyPress) {
        Q_EMIT pressed(key);
    }
    return true;
}

} // namespace sandtable
