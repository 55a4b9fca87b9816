#pragma once

#include <QMessageBox>

namespace sandtable {

/// Waits for OK. The text may hold a designer's names, and so is never read as HTML.
void showPlainMessage(QWidget* parent, QMessageBox::Icon picture, const QString& title,
                      const QString& text, const QString& details = {});

/// Empty if the designer cancels. A name that is typed with no suffix gets `suffix`.
QString askWhereToSave(QWidget* parent, const QString& title, const QString& suggestion,
                       const QString& filter, const QString& suffix);

} // namespace sandtable
