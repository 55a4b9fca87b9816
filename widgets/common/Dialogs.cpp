#include "widgets/common/Dialogs.h"

#include <QFileDialog>

namespace sandtable {

void showPlainMessage(QWidget* parent, QMessageBox::Icon picture, const QString& title,
                      const QString& text, const QString& details) {
    QMessageBox box(picture, title, {}, QMessageBox::Ok, parent);
    box.setTextFormat(Qt::PlainText);
    box.setText(text);
    if (!details.isEmpty()) {
        box.setDetailedText(details);
    }
    box.exec();
}

QString askWhereToSave(QWidget* parent, const QString& title, const QString& suggestion,
                       const QString& filter, const QString& suffix) {
    QFileDialog dialog(parent, title, suggestion, filter);
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(suffix);
    return dialog.exec() == QDialog::Accepted ? dialog.selectedFiles().front() : QString();
}

} // namespace sandtable
