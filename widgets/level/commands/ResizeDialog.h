#pragma once

#include "project/Project.h"

#include <QDialog>

class QButtonGroup;
class QDialogButtonBox;
class QLabel;
class QSpinBox;

namespace sandtable {

/// Asks for a level's new size, and for the side or corner at which its cells stay.
class ResizeDialog : public QDialog {
    Q_OBJECT

public:
    ResizeDialog(Level level, QWidget* parent);

    Cell newSize() const;
    /// Where the first cell ends up.
    Cell offset() const;

private:
    QLayout* makeAnchors();
    void refresh();

    Level m_level;
    QSpinBox* m_width;
    QSpinBox* m_height;
    QButtonGroup* m_anchors;
    QLabel* m_effect;
    QDialogButtonBox* m_buttons;
};

} // namespace sandtable
