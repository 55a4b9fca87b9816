#include "app/editor/safety/Question.h"

namespace sandtable {

Question::Question(QWidget& window, const QString& title)
    : QMessageBox(QMessageBox::Warning, title, {}, QMessageBox::NoButton, &window) {
    setTextFormat(Qt::PlainText);
}

void Question::setWords(const QString& headline, const QString& explanation) {
    // The informative text would not follow the text format.
    setText(headline + "\n\n" + explanation.trimmed());
}

const QPushButton* Question::ask(QPushButton* likeliest, QPushButton* safe) {
    setDefaultButton(likeliest);
    setEscapeButton(safe);
    exec();
    const auto* clicked = qobject_cast<QPushButton*>(clickedButton());
    return clicked != nullptr ? clicked : safe;
}

QString shortList(QStringList items) {
    constexpr qsizetype most = 6;
    constexpr qsizetype longest = 300;
    if (const qsizetype rest = items.size() - most + 1; rest > 1) {
        items.resize(most - 1);
        items << Question::tr("and %1 more").arg(rest);
    }
    for (QString& item : items) {
        item = "• " + (item.size() > longest ? item.left(longest) + "…" : item).simplified();
    }
    return items.join('\n');
}

} // namespace sandtable
