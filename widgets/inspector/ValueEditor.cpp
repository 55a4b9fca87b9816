#include "widgets/inspector/ValueEditor.h"

#include "widgets/common/Icons.h"
#include "widgets/common/QtText.h"

#include <QCheckBox>
#include <QColorDialog>
#include <QComboBox>
#include <QDoubleSpinBox>
#include <QHBoxLayout>
#include <QLineEdit>
#include <QPointer>
#include <QPushButton>
#include <QTimer>
#include <QWheelEvent>

namespace sandtable {
namespace {

/// The wheel scrolls the inspector, rather than change whatever passes under the pointer.
template <class Control>
class Unwheeled : public Control {
protected:
    void wheelEvent(QWheelEvent* event) override { event->ignore(); }
};

class NumberBox final : public Unwheeled<QDoubleSpinBox> {
public:
    NumberBox(const FieldDescriptor& field, bool whole)
        : m_min(std::max(field.min, -largest)), m_max(std::min(field.max, largest)) {
        setFocusPolicy(Qt::StrongFocus);
        setButtonSymbols(NoButtons);
        setKeyboardTracking(false);
        setDecimals(whole ? 0 : 4);
        setSingleStep(whole || field.unit == "°" ? 1 : 0.1);
    }

    void display(double number) {
        const QSignalBlocker quiet(this);
        // A draft can hold a value out of range, and must show what it holds.
        setRange(std::min(m_min, number), std::max(m_max, number));
        if (number != value() || !hasFocus()) {
            setValue(number);
        }
    }

protected:
    QString textFromValue(double number) const override {
        QLocale plain = locale();
        plain.setNumberOptions(QLocale::OmitGroupSeparator);
        return plain.toString(number, 'f', QLocale::FloatingPointShortest);
    }

    // A number out of range may be typed, and is then held to it. Qt would drop its last digits.
    QValidator::State validate(QString& text, int& position) const override {
        const QValidator::State state = QDoubleSpinBox::validate(text, position);
        return state == QValidator::Invalid && typedNumber(text) ? QValidator::Intermediate : state;
    }

    void fixup(QString& text) const override {
        if (const auto number = typedNumber(text)) {
            const double parts = std::pow(10, decimals());
            text = textFromValue(roundTo(std::clamp(*number, m_min, m_max), parts)) + suffix();
        }
    }

    void keyPressEvent(QKeyEvent* event) override {
        if (event->key() == Qt::Key_Escape) {
            lineEdit()->setText(textFromValue(value()) + suffix());
        } else {
            QDoubleSpinBox::keyPressEvent(event);
        }
    }

    void focusInEvent(QFocusEvent* event) override {
        QDoubleSpinBox::focusInEvent(event);
        if (event->reason() == Qt::MouseFocusReason) {
            QTimer::singleShot(0, this, &QDoubleSpinBox::selectAll);
        }
    }

private:
    std::optional<double> typedNumber(QString text) const {
        bool isNumber = false;
        const double number = text.remove(suffix()).replace(',', '.').toDouble(&isNumber);
        return isNumber && std::isfinite(number) ? std::optional(number) : std::nullopt;
    }

    static constexpr double largest = INT32_MAX;
    double m_min;
    double m_max;
};

class NumberEditor final : public ValueEditor {
public:
    NumberEditor(const FieldDescriptor& field, bool whole) : m_box(new NumberBox(field, whole)) {
        m_box->setSuffix(toQt(displayText(field, 0)).mid(1));
        addControl(m_box, toQt(field.label));
        connect(m_box, &QDoubleSpinBox::valueChanged, this, [this, whole](double number) {
            Q_EMIT edited(whole ? Value(static_cast<std::int32_t>(number)) : Value(number));
        });
    }

    void display(const Value& value) override {
        m_box->display(std::get<double>(convertTo({FieldType::Float}, value).value_or(0.0)));
    }

private:
    NumberBox* m_box;
};

class VectorEditor final : public ValueEditor {
public:
    explicit VectorEditor(const FieldDescriptor& field) {
        for (int axis = 0; axis < (field.type == FieldType::Point ? 2 : 3); ++axis) {
            NumberBox* box = m_boxes.emplace_back(new NumberBox(field, false));
            box->setObjectName("vectorPart");
            addControl(box, toQt(field.label) + ' ' + "xyz"[axis]);
            connect(box, &QDoubleSpinBox::valueChanged, this, [this, axis](double number) {
                m_vector[axis] = number;
                Q_EMIT edited(m_vector);
            });
        }
    }

    void display(const Value& value) override {
        m_vector = std::get<Vec3>(convertTo({FieldType::Vector}, value).value_or(Vec3(0.0)));
        for (int axis = 0; axis < std::ssize(m_boxes); ++axis) {
            m_boxes[axis]->display(m_vector[axis]);
        }
    }

private:
    std::vector<NumberBox*> m_boxes;
    Vec3 m_vector{}; ///< The boxes round, so the parts that are not edited come from here.
};

class BoolEditor final : public ValueEditor {
public:
    explicit BoolEditor(const FieldDescriptor& field) {
        addControl(m_box, toQt(field.label));
        connect(m_box, &QCheckBox::clicked, this, [this](bool ticked) { Q_EMIT edited(ticked); });
    }

    void display(const Value& value) override { m_box->setChecked(value == Value(true)); }

private:
    QCheckBox* m_box = new QCheckBox;
};

class ColourEditor final : public ValueEditor {
public:
    explicit ColourEditor(const FieldDescriptor& field) {
        m_button->setObjectName("swatch");
        addControl(m_button, toQt(field.label));
        connect(m_button, &QPushButton::clicked, this, [this] {
            // A breakpoint may select something else while the dialog is open.
            const QPointer editor(this);
            const QColor colour = QColorDialog::getColor(QColor(m_button->text()), window());
            if (colour.isValid() && !editor.isNull()) {
                Q_EMIT edited(colour.name().toStdString());
            }
        });
    }

    void display(const Value& value) override {
        m_button->setText(toQt(std::get<std::string>(value)));
        m_button->setIcon(swatchIcon(colourValue(std::get<std::string>(value))));
    }

private:
    QPushButton* m_button = new QPushButton;
};

class TextEditor final : public ValueEditor {
public:
    explicit TextEditor(const FieldDescriptor& field) {
        addControl(m_line, toQt(field.label));
        connect(m_line, &QLineEdit::editingFinished, this, [this] {
            if (m_line->text() != m_shown) {
                Q_EMIT edited(m_line->text().toStdString());
            }
        });
    }

    void display(const Value& value) override {
        const QString text = toQt(displayText({}, value));
        if (std::exchange(m_shown, text) != text) {
            m_line->setText(text);
            m_line->setCursorPosition(0);
        }
    }

protected:
    void keyPressEvent(QKeyEvent* event) override {
        if (event->key() == Qt::Key_Escape) {
            m_line->setText(m_shown);
        } else {
            ValueEditor::keyPressEvent(event);
        }
    }

private:
    QLineEdit* m_line = new QLineEdit;
    QString m_shown;
};

class OptionEditor final : public ValueEditor {
public:
    OptionEditor(const FieldDescriptor& field, std::vector<ValueOption> options)
        : m_options(std::move(options)) {
        for (const ValueOption& option : m_options) {
            m_box->addItem(option.text);
        }
        m_box->setFocusPolicy(Qt::StrongFocus);
        addControl(m_box, toQt(field.label));
        connect(m_box, &QComboBox::activated, this,
                [this](int index) { Q_EMIT edited(m_options[index].value); });
    }

    void display(const Value& value) override {
        const auto found = std::ranges::find(m_options, value, &ValueOption::value);
        m_box->setCurrentIndex(
            found == m_options.end() ? -1 : static_cast<int>(found - m_options.begin()));
    }

private:
    std::vector<ValueOption> m_options;
    QComboBox* m_box = new Unwheeled<QComboBox>;
};

} // namespace

ValueEditor::ValueEditor() {
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(3);
}

void ValueEditor::addControl(QWidget* control, const QString& accessibleName) {
    control->setAccessibleName(accessibleName);
    control->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    layout()->addWidget(control);
}

ValueEditor* makeLiteralEditor(const FieldDescriptor& field) {
    switch (field.type) {
    case FieldType::Text:
        return new TextEditor(field);
    case FieldType::Bool:
        return new BoolEditor(field);
    case FieldType::Vector:
    case FieldType::Point:
        return new VectorEditor(field);
    case FieldType::Colour:
        return new ColourEditor(field);
    default:
        return new NumberEditor(field, field.type == FieldType::Int);
    }
}

ValueEditor* makeOptionEditor(const FieldDescriptor& field, std::vector<ValueOption> options) {
    return new OptionEditor(field, std::move(options));
}

} // namespace sandtable
