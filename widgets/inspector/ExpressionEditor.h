#pragma once

#include "widgets/inspector/ValueEditor.h"

class QCompleter;
class QLabel;
class QLineEdit;

namespace sandtable {

/// What an expression field needs to know of the place that it is in. It is asked as the designer
/// types.
struct ExpressionHelp {
    /// Keys, functions and quoted options.
    std::function<QStringList()> words;
    /// Empty if nothing is.
    std::function<QString(const QString& text)> whatIsWrong;
};

/// Completes the word at the cursor, and says what is wrong under the field.
class ExpressionEditor final : public ValueEditor {
public:
    ExpressionEditor(const FieldDescriptor& field, ExpressionHelp help);
    void display(const Value& value) override;

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    /// Where the word that ends at the cursor starts.
    int wordStart() const;
    void suggest();
    void accept(const QString& word);
    void check();

    ExpressionHelp m_help;
    QLineEdit* m_line;
    QLabel* m_error;
    QCompleter* m_completer;
    QString m_shown;
};

} // namespace sandtable
