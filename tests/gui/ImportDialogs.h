#pragma once

#include "tests/gui/MessageBoxes.h"
#include "tests/support/Scratch.h"
#include "widgets/importing/ImportDialog.h"

#include <QFileDialog>
#include <QLineEdit>
#include <QListWidget>
#include <QProgressBar>
#include <QPushButton>

namespace sandtable {

/// The picture that the yard's maps name.
inline void saveGreenTiles(const Scratch& scratch) {
    QImage tiles(64, 32, QImage::Format_RGB32);
    tiles.fill(Qt::green);
    tiles.save(scratch.path("tiles.png"));
}

inline void waitForImport(ImportDialog& dialog) {
    if (!QTest::qWaitFor([&] { return dialog.findChild<QProgressBar*>()->isHidden(); }, patience)) {
        QTest::qFail("The import did not end.", __FILE__, __LINE__);
    }
}

/// Runs `trigger`, gives `file` to a file dialog if one opens, lets `use` work the import dialog,
/// and presses Import, or Cancel if that cannot be pressed. Gives the report's rows.
inline std::string answerImport(Designer& designer, const std::function<void()>& trigger,
                                const QString& file = {},
                                const std::function<void(ImportDialog&)>& use = {}) {
    std::optional<std::string> report;
    QTimer poll;
    QObject::connect(&poll, &QTimer::timeout, [&] {
        if (auto* chooser = qobject_cast<QFileDialog*>(QApplication::activeModalWidget())) {
            chooser->findChild<QLineEdit*>("fileNameEdit")->setText(file);
            QMetaObject::invokeMethod(chooser, "accept", Qt::QueuedConnection);
        } else if (auto* dialog = qobject_cast<ImportDialog*>(QApplication::activeModalWidget());
                   dialog != nullptr && !report) {
            report = "";
            waitForImport(*dialog);
            if (use) {
                use(*dialog);
                waitForImport(*dialog);
            }
            for (const QListWidgetItem* row :
                 dialog->findChild<QListWidget*>()->findItems("", Qt::MatchContains)) {
                *report += row->text().toStdString() + '\n';
            }
            const QList<QPushButton*> buttons = dialog->findChildren<QPushButton*>();
            QPushButton* accept = *std::ranges::find(buttons, "&Import", &QPushButton::text);
            accept->isEnabled() ? QTest::mouseClick(accept, Qt::LeftButton) : dialog->reject();
        }
    });
    poll.start(10);
    trigger();
    if (!QTest::qWaitFor([&] { return report && QApplication::activeModalWidget() == nullptr; },
                         patience)) {
        QTest::qFail("No import dialog came and went.", __FILE__, __LINE__);
    }
    designer.regainFocus();
    return report.value_or("");
}

} // namespace sandtable
