#pragma once

#include "widgets/inspector/ValueEditor.h"

class QToolButton;
class QVBoxLayout;

namespace sandtable {

/// A row for each item of a list, and a button that adds one.
class ListEditor final : public ValueEditor {
public:
    using ItemFactory = std::function<ValueEditor*()>;

    ListEditor(FieldDescriptor field, ItemFactory makeItemEditor);
    void display(const Value& value) override;

private:
    void addRow();
    Value nextItem() const;

    FieldDescriptor m_field;
    ItemFactory m_makeItemEditor;
    QVBoxLayout* m_column;
    std::vector<ValueEditor*> m_editors;
    ValueList m_list;
};

/// A small button that shows only an icon, for the end of a row.
QToolButton* rowButton(const QIcon& picture, const QString& help);

} // namespace sandtable
