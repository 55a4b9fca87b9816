#pragma once

#include "project/KeyTypes.h"
#include "widgets/common/Session.h"
#include "widgets/inspector/ValueEditor.h"

class QGridLayout;
class QLabel;
class QToolButton;

namespace sandtable {

/// One field in the inspector: its label, its control, and buttons to bind and to reset it. It is
/// hidden while the field is not in use.
class FieldRow : public QObject {
    Q_OBJECT

public:
    FieldRow(Session& session, ObjectRef object, const TypeDescriptor& section,
             FieldDescriptor field, QGridLayout& grid);

    const std::string& sectionId() const { return m_section.id; }
    void display(const Section& section);
    /// From left to right.
    QList<QWidget*> controls() const;

private:
    void replaceEditor(bool asList);
    /// What a drop-down offers; nothing if the field has another kind of control.
    std::optional<std::vector<ValueOption>> optionsFor(const Value& value,
                                                       const FieldDescriptor& field) const;
    std::vector<ValueOption> referenceOptions() const;
    std::vector<ValueOption> keyOptions(const std::function<bool(const Key&)>& suits) const;
    void toggleBinding(bool bound);
    void store(const Value& value);

    Session& m_session;
    ObjectRef m_object;
    TypeDescriptor m_section; ///< Its id alone.
    FieldDescriptor m_field;
    FieldDescriptor m_concrete; ///< What the editor was made for.
    QLabel* m_label;
    QWidget* m_cell;
    QToolButton* m_reset;
    QToolButton* m_bind = nullptr;
    ValueEditor* m_editor = nullptr;
    std::optional<std::vector<ValueOption>> m_options;
    bool m_showsExpression = false;
    Value m_inherited;
};

} // namespace sandtable
