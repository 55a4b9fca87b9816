#include "widgets/common/FieldKeys.h"

#include <QAbstractSpinBox>
#include <QApplication>
#include <QKeyEvent>
#include <QLineEdit>

namespace sandtable {
namespace {

QLineEdit* lineOfField(QObject* field) {
    return qobject_cast<QAbstractSpinBox*>(field) != nullptr ? field->findChild<QLineEdit*>()
                                                             : qobject_cast<QLineEdit*>(field);
}

} // namespace

FieldKeys::FieldKeys(QWidget& window) : QObject(&window) {
    connect(qApp, &QApplication::focusChanged, this, [this](QWidget* /*old*/, QWidget* now) {
        m_isHalfTyped = false;
        if (const QLineEdit* line = lineOfField(now);
            line != nullptr && now->window() == parent()) {
            now->installEventFilter(this);
            connect(line, &QLineEdit::textEdited, this, &FieldKeys::noteTyping,
                    Qt::UniqueConnection);
        }
    });
}

bool FieldKeys::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() != QEvent::KeyPress && event->type() != QEvent::ShortcutOverride) {
        return false;
    }
    const auto& key = *static_cast<QKeyEvent*>(event);
    m_isHalfTyped = m_isHalfTyped && key.key() != Qt::Key_Return && key.key() != Qt::Key_Enter;
    const bool isTheWindows = key.matches(QKeySequence::Undo) || key.matches(QKeySequence::Redo) ||
                              key.keyCombination() == (Qt::CTRL | Qt::Key_E);
    return event->type() == QEvent::ShortcutOverride && isTheWindows && !m_isHalfTyped;
}

} // namespace sandtable
