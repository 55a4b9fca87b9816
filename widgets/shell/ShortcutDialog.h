#pragma once

#include "widgets/shell/Shortcuts.h"

#include <QDialog>

class QLabel;
class QLineEdit;
class QTreeWidget;

namespace sandtable {

class KeyField;

/// Lists every command, and changes their keys. A change holds at once.
class ShortcutDialog : public QDialog {
    Q_OBJECT

public:
    ShortcutDialog(Shortcuts& shortcuts, QWidget* parent);

private:
    void addList();
    QPushButton* addButton(const QString& text, const QString& help,
                           const std::function<void()>& run);
    void filter();
    void refresh();
    /// Null if no row is chosen.
    QAction* chosen() const;
    /// Assigns them, unless they are taken: then it says by what, and waits for Reassign.
    void propose(const Shortcuts::Keys& keys);
    void confirmResetAll();
    void say(const QString& message, bool isWarning = false);

    Shortcuts& m_shortcuts;
    QLineEdit* m_search;
    QTreeWidget* m_list;
    KeyField* m_keys;
    QLabel* m_message;
    QPushButton* m_reassign;
    QPushButton* m_remove;
    QPushButton* m_reset;
    Shortcuts::Keys m_proposed;
};

} // namespace sandtable
