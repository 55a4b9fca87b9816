#pragma once

#include <QMessageBox>
#include <QPushButton>

namespace sandtable {

/// A message box whose words may hold a designer's names, and so are never read as HTML.
class Question : public QMessageBox {
    Q_OBJECT

public:
    Question(QWidget& window, const QString& title);

    void setWords(const QString& headline, const QString& explanation);
    /// Gives the button that was clicked, or `safe` if the box was closed.
    const QPushButton* ask(QPushButton* likeliest, QPushButton* safe);
};

/// One a line, but only as many as a message box can show.
QString shortList(QStringList items);

} // namespace sandtable
