#include "widgets/inspector/ListEditor.h"

#include "widgets/common/Icons.h"
#include "widgets/common/QtText.h"

#include <QToolButton>
#include <QVBoxLayout>

namespace sandtable {

QToolButton* rowButton(const QIcon& picture, const QString& help) {
    auto* button = new QToolButton;
    button->setIcon(picture);
    button->setIconSize({13, 13});
    button->setFixedSize(19, 22);
    button->setToolTip(plainTip(help));
    button->setAccessibleName(help);
    button->setFocusPolicy(Qt::TabFocus);
    return button;
}

ListEditor::ListEditor(FieldDescriptor field, ItemFactory makeItemEditor)
    : m_field(std::move(field)), m_makeItemEditor(std::move(makeItemEditor)),
      m_column(new QVBoxLayout) {
    m_column->setSpacing(3);
    static_cast<QBoxLayout*>(layout())->addLayout(m_column);
    QToolButton* add =
        rowButton(icon("plus", &Theme::muted), tr("Add to %1").arg(toQt(m_field.label)));
    m_column->addWidget(add, 0, Qt::AlignLeft);
    connect(add, &QToolButton::clicked, this, [this, add] {
        add->setFocus(); // So that an item being typed is handed over first.
        ValueList list = m_list;
        list.items.push_back(nextItem());
        Q_EMIT edited(list);
        if (QWidget* control =
                m_editors.empty() ? nullptr : m_editors.back()->findChild<QWidget*>()) {
            control->setFocus(Qt::TabFocusReason);
        }
    });
}

void ListEditor::display(const Value& value) {
    const auto* given = std::get_if<ValueList>(&value);
    m_list = given != nullptr
                 ? *given
                 : std::get<ValueList>(convertTo(m_field.valueType(), value).value_or(ValueList()));
    while (m_editors.size() > m_list.items.size()) {
        // It may be in the middle of the signal that led here.
        m_editors.back()->disconnect(this);
        m_editors.back()->parentWidget()->hide();
        m_editors.back()->parentWidget()->deleteLater();
        m_editors.pop_back();
    }
    for (std::size_t index = 0; index < m_list.items.size(); ++index) {
        if (index == m_editors.size()) {
            addRow();
        }
        m_editors[index]->display(m_list.items[index]);
    }
}

void ListEditor::addRow() {
    const std::size_t index = m_editors.size();
    ValueEditor* editor = m_editors.emplace_back(m_makeItemEditor());
    QToolButton* remove =
        rowButton(icon("failed", &Theme::muted), tr("Remove item %1").arg(index + 1));
    auto* row = new QWidget;
    auto* layout = new QHBoxLayout(row);
    layout->setContentsMargins({});
    layout->setSpacing(2);
    layout->addWidget(editor, 1);
    layout->addWidget(remove);
    m_column->insertWidget(m_column->count() - 1, row);
    row->show();
    connect(editor, &ValueEditor::edited, this, [this, index](const Value& item) {
        ValueList list = m_list;
        list.items.at(index) = item;
        Q_EMIT edited(list);
    });
    connect(remove, &QToolButton::clicked, this, [this, index, remove] {
        remove->setFocus();
        ValueList list = m_list;
        list.items.erase(list.items.begin() + static_cast<std::ptrdiff_t>(index));
        Q_EMIT edited(list);
    });
}

Value ListEditor::nextItem() const {
    if (m_field.type == FieldType::Point && !m_list.items.empty()) {
        return std::get<Vec3>(m_list.items.back()) + Vec3(1, 1, 0);
    }
    return blankValue({m_field.type, false, m_field.choices});
}

} // namespace sandtable
