#include "widgets/common/Actions.h"

#include <QApplication>
#include <QPointer>
#include <QWidget>

namespace sandtable {

QAction* makeAction(QObject* owner, const ActionSpec& spec, const std::function<void()>& run) {
    auto* action = new QAction(spec.icon, spec.text, owner);
    action->setObjectName(spec.name);
    action->setShortcut(spec.shortcut);
    action->setWhatsThis(spec.help);
    const auto describe = [action] {
        action->setToolTip(QString("<b>%1</b>&nbsp; %2<br>%3")
                               .arg(action->iconText().toHtmlEscaped(),
                                    shortcutText(*action).toHtmlEscaped(),
                                    action->whatsThis().toHtmlEscaped()));
    };
    describe();
    QObject::connect(action, &QAction::changed, action, describe);
    QObject::connect(action, &QAction::triggered, owner, run);
    return action;
}

QString shortcutText(const QAction& action) {
    return action.shortcut().toString(QKeySequence::NativeText);
}

QString withPlainAmpersands(QString text) {
    return text.replace('&', "&&");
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
