#pragma once

#include "widgets/inspector/ValueEditor.h"

namespace sandtable {

class CurvePlot;

/// A response curve as a plot whose points can be dragged, above the same points as numbers.
class CurveEditor final : public ValueEditor {
public:
    CurveEditor(const FieldDescriptor& field, ValueEditor* numbers);

    void display(const Value& value) override;
    void setSmooth(bool smooth);

private:
    CurvePlot* m_plot;
    ValueEditor* m_numbers;
};

} // namespace sandtable
