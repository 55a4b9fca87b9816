#pragma once

#include <QLineEdit>

namespace sandtable {

/// Reports each key combination pressed in it. Tab and Esc keep their usual jobs.
class KeyField : public QLineEdit {
    Q_OBJECT

public:
    KeyField();

Q_SIGNALS:
    void pressed(const QKeySequence& key);

protected:
    bool event(QEvent* event) override;
};

} // namespace sandtable
