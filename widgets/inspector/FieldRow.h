#pragma once

#include "project/Sections.h"
#include "widgets/common/Session.h"
#include "widgets/inspector/ValueEditor.h"

class QGridLayout;
class QLabel;
class QToolButton;

namespace sandtable {

/// One field in the inspector: its label, its control, and buttons to bind and to reset it.
class FieldRow : public QObject {
    Q_OBJECT

public:
    FieldRow(Session& session, ObjectRef object, const TypeDescriptor& section,
             const FieldDescriptor& field, QGridLayout& grid);

    const TypeDescriptor& section() const { return m_section; }
    void display(const Section& section);
    /// From left to right.
    QList<QWidget*> controls() const;

private:
    /// What a drop-down or an expression's completion offers; nothing if the field takes a literal.
    std::optional<std::vector<ValueOption>> optionsFor(const Value& value, FieldType type) const;
    std::vector<ValueOption> keyOptions(FieldType type) const;
    void toggleBinding(bool bound);
    void store(const Value& value);

    Session& m_session;
    ObjectRef m_object;
    const TypeDescriptor& m_section;
    const FieldDescriptor& m_field;
    QLabel* m_label;
    QWidget* m_cell;
    QToolButton* m_reset;
    QToolButton* m_bind = nullptr;
    ValueEditor* m_editor = nullptr;
    FieldType m_type = FieldType::Float;
    std::optional<std::vector<ValueOption>> m_options;
    Value m_inherited;
};

} // namespace sandtable
