#include "widgets/level/commands/ResizeDialog.h"

#include "base/Limits.h"
#include "project/edits/LevelEdits.h"
#include "widgets/common/QtText.h"

#include <QButtonGroup>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QPushButton>
#include <QSpinBox>
#include <QToolButton>

namespace sandtable {

ResizeDialog::ResizeDialog(Level level, QWidget* parent)
    : QDialog(parent), m_level(std::move(level)), m_width(new QSpinBox), m_height(new QSpinBox),
      m_anchors(new QButtonGroup(this)), m_effect(plainLabel({}, "muted")),
      m_buttons(new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel)) {
    setWindowTitle(tr("Resize Level"));
    auto* form = new QFormLayout(this);
    for (const auto& [box, name, cells] : {std::tuple{m_width, tr("Width"), m_level.cells.width()},
                                           {m_height, tr("Height"), m_level.cells.height()}}) {
        box->setAccessibleName(name);
        box->setRange(1, limits::levelSide);
        box->setSuffix(tr(" cells"));
        box->setValue(cells);
        form->addRow(name, box);
        connect(box, &QSpinBox::valueChanged, this, &ResizeDialog::refresh);
    }
    form->addRow(tr("Keep at"), makeAnchors());
    m_effect->setWordWrap(true);
    m_effect->setFixedSize(260, 52);
    form->addRow(m_effect);
    form->addRow(m_buttons);
    connect(m_anchors, &QButtonGroup::idClicked, this, &ResizeDialog::refresh);
    connect(m_buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(m_buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    m_width->selectAll();
    refresh();
}

QLayout* ResizeDialog::makeAnchors() {
    const QStringList names{tr("Top left"),    tr("Top"),    tr("Top right"),
                            tr("Left"),        tr("Middle"), tr("Right"),
                            tr("Bottom left"), tr("Bottom"), tr("Bottom right")};
    const QString arrows = "↖↑↗←•→↙↓↘";
    auto* grid = new QGridLayout;
    grid->setSpacing(2);
    for (int place = 0; place < names.size(); ++place) {
        auto* button = new QToolButton;
        button->setText(arrows[place]);
        button->setAccessibleName(names[place]);
        button->setToolTip(names[place]);
        button->setFixedSize(28, 28);
        button->setCheckable(true);
        button->setChecked(place == 0);
        m_anchors->addButton(button, place);
        grid->addWidget(button, place / 3, place % 3);
    }
    grid->setColumnStretch(3, 1);
    return grid;
}

Cell ResizeDialog::newSize() const {
    return {m_width->value(), m_height->value()};
}

Cell ResizeDialog::offset() const {
    const int place = m_anchors->checkedId();
    return {(m_width->value() - m_level.cells.width()) * (place % 3) / 2,
            (m_height->value() - m_level.cells.height()) * (place / 3) / 2};
}

void ResizeDialog::refresh() {
    const std::optional<std::string> cause = whyNotResize(m_level, newSize());
    const bool shrinks =
        m_width->value() < m_level.cells.width() || m_height->value() < m_level.cells.height();
    m_buttons->button(QDialogButtonBox::Ok)->setEnabled(!cause);
    const QString effect =
        shrinks ? tr("Cells that no longer fit are cut off. Objects are kept.")
                : tr("Every storey, layer and object keeps its place among the cells.");
    m_effect->setText(cause ? toQt(*cause) : effect);
}

} // namespace sandtable
