#pragma once

#include "base/Descriptor.h"

#include <QWidget>

namespace sandtable {

/// One entry of a drop-down list.
struct ValueOption {
    QString text;
    Value value;
    bool operator==(const ValueOption&) const = default;
};

/// The control for one value.
class ValueEditor : public QWidget {
    Q_OBJECT

public:
    /// Emits nothing.
    virtual void display(const Value& value) = 0;

Q_SIGNALS:
    void edited(const sandtable::Value& value);

protected:
    ValueEditor();
    void addControl(QWidget* control, const QString& accessibleName);
};

/// For a Bool, a number, a Vector, a Point, a Text or a Colour, with the unit and range of `field`.
ValueEditor* makeLiteralEditor(const FieldDescriptor& field);
ValueEditor* makeOptionEditor(const FieldDescriptor& field, std::vector<ValueOption> options);

} // namespace sandtable
