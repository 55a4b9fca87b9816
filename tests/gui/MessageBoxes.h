#pragma once

#include "tests/gui/Designer.h"

#include <QAbstractButton>
#include <QMessageBox>
#include <QTimer>

namespace sandtable {

/// Runs `trigger`, clicks these buttons in the message boxes that follow, and gives their words.
/// A box too many is closed, and is among the words as "unexpected".
inline std::string answerBoxes(Designer& designer, const std::function<void()>& trigger,
                               QStringList buttons) {
    std::string words;
    QTimer poll;
    QObject::connect(&poll, &QTimer::timeout, [&] {
        auto* box = qobject_cast<QMessageBox*>(QApplication::activeModalWidget());
        if (box == nullptr) {
            return;
        }
        words += box->text().toStdString() + '\n';
        const QString wanted = buttons.isEmpty() ? "" : buttons.takeFirst();
        for (QAbstractButton* button : box->buttons()) {
            if (button->text().remove('&') == wanted) {
                QTest::mouseClick(button, Qt::LeftButton);
                return;
            }
        }
        words += "unexpected";
        box->reject();
    });
    poll.start(10);
    trigger();
    const bool isAnswered = QTest::qWaitFor([&] { return buttons.isEmpty(); }, patience);
    designer.window.activateWindow();
    const bool isBack = QTest::qWaitForWindowActive(&designer.window);
    if (!isAnswered || !isBack || words.find("unexpected") != std::string::npos) {
        QTest::qFail(("The boxes were: " + words).c_str(), __FILE__, __LINE__);
    }
    return words;
}

} // namespace sandtable
