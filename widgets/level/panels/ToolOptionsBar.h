#pragma once

#include "widgets/level/LevelTools.h"

class QCheckBox;
class QComboBox;
class QHBoxLayout;
class QLabel;

namespace sandtable {

class ValueEditor;

/// The row above the level: what the tool works on, and those of its options that it has.
class ToolOptionsBar : public QWidget {
    Q_OBJECT

public:
    ToolOptionsBar(LevelView& view, LevelTools& tools);

private:
    /// A labelled control that is made again when its field changes, and hidden without one.
    struct Option {
        QLabel* label = nullptr;
        ValueEditor* editor = nullptr;
        FieldDescriptor field;
        std::function<void(const Value&)> store;
    };

    void addOption(Option& option, std::function<void(const Value&)> store);
    void offer(Option& option, const std::optional<FieldDescriptor>& field, const Value& value);
    void addBox(QComboBox& box, const QString& name, const QString& help, const QStringList& items);
    void offerAmount();
    QString describePaint() const;
    void refresh();

    ToolContext& m_context;
    ToolChoices& m_choices;
    LevelTools& m_tools;
    QHBoxLayout* m_row;
    QLabel* m_summary;
    Option m_amount;
    Option m_size;
    QCheckBox* m_meetsFloor;
    QCheckBox* m_outline;
    QComboBox* m_mirror;
    QComboBox* m_snap;
};

} // namespace sandtable
