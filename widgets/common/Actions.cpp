#include "widgets/common/Actions.h"

#include <QApplication>
#include <QPointer>
#include <QWidget>

namespace sandtable {

QAction* makeAction(QObject* owner, const ActionSpec& spec, const std::function<void()>& run) {
    auto* action = new QAction(spec.icon, spec.text, owner);
    action->setObjectName(spec.name);
    action->setShortcut(spec.shortcut);
    action->setToolTip(
        QString("<b>%1</b>&nbsp; %2<br>%3")
            .arg(action->iconText(), spec.shortcut.toString(QKeySequence::NativeText), spec.help));
    QObject::connect(action, &QAction::triggered, owner, run);
    return action;
}

void finishTyping() {
    if (const QPointer<QWidget> typedIn = QApplication::focusWidget()) {
        typedIn->clearFocus();
        if (!typedIn.isNull()) {
            typedIn->setFocus();
        }
    }
}

} // namespace sandtable
