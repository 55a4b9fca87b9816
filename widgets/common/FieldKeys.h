#pragma once

#include <QObject>

namespace sandtable {

/// A text field takes Undo, Redo and Ctrl+E for itself. This gives them back to the window while
/// the field that has the focus holds nothing half typed.
class FieldKeys : public QObject {
public:
    explicit FieldKeys(QWidget& window);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void noteTyping() { m_isHalfTyped = true; }

    bool m_isHalfTyped = false;
};

} // namespace sandtable
