#include "widgets/inspector/ExpressionEditor.h"

#include "widgets/common/QtText.h"

#include <QAbstractItemView>
#include <QCompleter>
#include <QKeyEvent>
#include <QLineEdit>
#include <QStringListModel>
#include <QVBoxLayout>

namespace sandtable {
namespace {

/// While the completer's list is open, Tab and Return are the list's.
class ExpressionLine final : public QLineEdit {
public:
    std::function<bool()> takeSuggestion;

protected:
    bool event(QEvent* event) override {
        const int key =
            event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event)->key() : 0;
        if ((key == Qt::Key_Tab || key == Qt::Key_Return || key == Qt::Key_Enter) &&
            takeSuggestion()) {
            event->accept();
            return true;
        }
        return QLineEdit::event(event);
    }
};

} // namespace

ExpressionEditor::ExpressionEditor(const FieldDescriptor& field, ExpressionHelp help)
    : m_help(std::move(help)), m_line(new ExpressionLine), m_error(plainLabel({}, "fieldError")),
      m_completer(new QCompleter(this)) {
    m_line->setPlaceholderText(field.type == FieldType::Formula && field.isList
                                   ? tr("key = value")
                                   : tr("Key or expression"));
    static_cast<QBoxLayout*>(layout())->setDirection(QBoxLayout::TopToBottom);
    addControl(m_line, toQt(field.label));
    layout()->addWidget(m_error);
    m_error->setAccessibleName(tr("Error in %1").arg(toQt(field.label)));
    m_error->setWordWrap(true);
    m_error->setMinimumWidth(1);
    m_error->hide();
    m_completer->setModel(new QStringListModel(m_completer));
    m_completer->setCaseSensitivity(Qt::CaseInsensitive);
    m_completer->setWidget(m_line);
    static_cast<ExpressionLine*>(m_line)->takeSuggestion = [this] {
        const bool isOpen = m_completer->popup()->isVisible();
        if (isOpen) {
            accept(m_completer->popup()->currentIndex().data().toString());
        }
        return isOpen;
    };
    connect(m_completer, qOverload<const QString&>(&QCompleter::activated), this,
            &ExpressionEditor::accept);
    connect(m_line, &QLineEdit::textEdited, this, &ExpressionEditor::suggest);
    connect(m_line, &QLineEdit::textChanged, this, &ExpressionEditor::check);
    connect(m_line, &QLineEdit::editingFinished, this, [this] {
        if (m_line->text() != m_shown) {
            Q_EMIT edited(Binding{m_line->text().trimmed().toStdString()});
        }
    });
}

void ExpressionEditor::display(const Value& value) {
    const auto* binding = std::get_if<Binding>(&value);
    const QString text = binding != nullptr ? toQt(binding->text) : QString();
    if (std::exchange(m_shown, text) != text) {
        m_line->setText(text);
        m_line->setCursorPosition(0);
    }
    check();
}

void ExpressionEditor::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Escape && !m_completer->popup()->isVisible()) {
        m_line->setText(m_shown);
    } else {
        event->ignore();
    }
}

int ExpressionEditor::wordStart() const {
    const QString before = m_line->text().left(m_line->cursorPosition());
    if (before.count('"') % 2 == 1) {
        return static_cast<int>(before.lastIndexOf('"'));
    }
    auto start = static_cast<int>(before.size());
    while (start > 0 && (before[start - 1].isLetterOrNumber() || before[start - 1] == '_')) {
        --start;
    }
    return start > 0 && before[start - 1] == '.' ? m_line->cursorPosition() : start;
}

void ExpressionEditor::suggest() {
    const QString word = m_line->text().mid(wordStart(), m_line->cursorPosition() - wordStart());
    const QStringList words = m_help.words();
    static_cast<QStringListModel*>(m_completer->model())->setStringList(words);
    m_completer->setCompletionPrefix(word);
    // A word that is whole needs nothing more, so Return then means that the field is done.
    if (word.isEmpty() || words.contains(word) || m_completer->completionCount() == 0) {
        m_completer->popup()->hide();
    } else {
        m_completer->complete();
        m_completer->popup()->setCurrentIndex(m_completer->completionModel()->index(0, 0));
    }
    check();
}

void ExpressionEditor::accept(const QString& word) {
    m_completer->popup()->hide();
    m_line->setSelection(wordStart(), m_line->cursorPosition() - wordStart());
    const QSignalBlocker quiet(m_line);
    m_line->insert(word);
    check();
}

void ExpressionEditor::check() {
    // Half a word is no error while it is being completed.
    const bool judges = !m_line->text().trimmed().isEmpty() && !m_completer->popup()->isVisible();
    m_error->setText(judges ? m_help.whatIsWrong(m_line->text()) : QString());
    m_error->setVisible(!m_error->text().isEmpty());
    m_line->setToolTip(m_line->text().isEmpty() ? QString() : plainTip(m_line->text()));
}

} // namespace sandtable
