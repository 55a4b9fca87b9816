#pragma once

#include "project/KeyTypes.h"
#include "widgets/common/Session.h"
#include "widgets/inspector/ExpressionEditor.h"

class QGridLayout;
class QLabel;
class QToolButton;

namespace sandtable {

/// One field in the inspector: its label, its control, and buttons to bind and to reset it. It is
/// hidden while the field is not in use. It shows the last of its objects, and changes them all.
class FieldRow : public QObject {
    Q_OBJECT

public:
    FieldRow(Session& session, std::vector<ObjectRef> objects, const TypeDescriptor& section,
             FieldDescriptor field, QGridLayout& grid);

    const std::string& sectionId() const { return m_section.id; }
    /// With the section of each object.
    void display(const std::vector<Section>& sections);
    /// From left to right.
    QList<QWidget*> controls() const;

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    /// Whether the object takes its values from an archetype.
    bool inherits() const;
    /// Also marks the label of an override.
    void offerReset(const Section& section, bool isInUse);
    void replaceEditor(bool asList);
    ExpressionHelp expressionHelp() const;
    void pickOnCanvas();
    void pickFile();
    void toggleBinding(bool bound);
    Value valueFor(const ObjectRef& object, const Value& typed) const;
    void store(const Value& value, bool isWhole = false);

    Session& m_session;
    std::vector<ObjectRef> m_objects;
    ObjectRef m_object; ///< The last of them.
    QGridLayout& m_grid;
    int m_row;
    TypeDescriptor m_section; ///< Its id alone.
    FieldDescriptor m_field;
    FieldDescriptor m_concrete; ///< What the editor was made for.
    QLabel* m_label;
    QWidget* m_cell;
    QToolButton* m_reset;
    QToolButton* m_bind = nullptr;
    QToolButton* m_pick = nullptr;
    ValueEditor* m_editor = nullptr;
    std::optional<std::vector<ValueOption>> m_options;
    bool m_showsExpression = false;
    Value m_shown;
    Value m_inherited;
    std::optional<Value> m_mixedValue; ///< The one shown, while the objects' values differ.
};

} // namespace sandtable
