#include "widgets/inspector/FieldRow.h"

#include "project/edits/ObjectEdits.h"
#include "widgets/common/Icons.h"
#include "widgets/common/QtText.h"

#include <QGridLayout>
#include <QToolButton>

namespace sandtable {
namespace {

QToolButton* rowButton(const QIcon& picture, const QString& help) {
    auto* button = new QToolButton;
    button->setIcon(picture);
    button->setIconSize({13, 13});
    button->setFixedSize(19, 22);
    button->setToolTip(help);
    button->setAccessibleName(help);
    button->setFocusPolicy(Qt::TabFocus);
    return button;
}

QString capitalised(const QString& text) {
    return text.left(1).toUpper() + text.mid(1).replace('_', ' ');
}

} // namespace

FieldRow::FieldRow(Session& session, ObjectRef object, const TypeDescriptor& section,
                   const FieldDescriptor& field, QGridLayout& grid)
    : QObject(&grid), m_session(session), m_object(std::move(object)), m_section(section),
      m_field(field), m_label(plainLabel(toQt(field.label), "muted")), m_cell(new QWidget),
      m_reset(rowButton(icon("undo", &Theme::accent), m_object.kind == ObjectKind::Actor
                                                          ? tr("Revert to the archetype's value")
                                                          : tr("Reset to the default"))) {
    if (field.type == FieldType::Vector && !field.unit.empty()) {
        m_label->setText(QString("%1 (%2)").arg(toQt(field.label), toQt(field.unit)));
    }
    m_label->setWordWrap(true);
    m_label->setToolTip(plainTip(toQt(field.help)));
    m_cell->setToolTip(m_label->toolTip());
    auto* layout = new QHBoxLayout(m_cell);
    layout->setContentsMargins({});
    layout->setSpacing(2);
    if (field.bindable) {
        m_bind =
            rowButton(icon("key", &Theme::muted), tr("Take the value from a key or an expression"));
        m_bind->setCheckable(true);
        layout->addWidget(m_bind);
        connect(m_bind, &QToolButton::clicked, this, &FieldRow::toggleBinding);
    }
    connect(m_reset, &QToolButton::clicked, this, [this] { store(m_inherited); });
    const int row = grid.rowCount();
    grid.addWidget(m_label, row, 0);
    grid.addWidget(m_cell, row, 1);
    grid.addWidget(m_reset, row, 2);
}

void FieldRow::display(const Section& section) {
    const Value& value = section[m_field.id];
    const FieldType type = concreteType(m_session.project(), section, m_field);
    auto options = optionsFor(value, type);
    if (m_editor == nullptr || type != m_type || options != m_options) {
        if (m_editor != nullptr) {
            // It may be in the middle of the signal that led here.
            m_editor->disconnect(this);
            m_editor->hide();
            m_editor->deleteLater();
        }
        if (!options) {
            m_editor = makeLiteralEditor(m_field, type);
        } else {
            m_editor = m_field.bindable ? makeExpressionEditor(m_field, *options)
                                        : makeOptionEditor(m_field, *options);
        }
        static_cast<QHBoxLayout*>(m_cell->layout())->insertWidget(0, m_editor, 1);
        connect(m_editor, &ValueEditor::edited, this, &FieldRow::store);
        m_type = type;
        m_options = std::move(options);
    }
    m_editor->display(value);
    m_inherited = section.inherited[m_field.id];
    m_reset->setVisible(value != m_inherited && &m_section != &placementDescriptor() &&
                        !m_field.required && m_field.type != FieldType::Key);
    if (m_bind != nullptr) {
        m_bind->setChecked(std::holds_alternative<Binding>(value));
    }
}

QList<QWidget*> FieldRow::controls() const {
    QList<QWidget*> widgets = m_editor->findChildren<QWidget*>(Qt::FindDirectChildrenOnly);
    if (m_bind != nullptr) {
        widgets << m_bind;
    }
    return widgets << m_reset;
}

std::optional<std::vector<ValueOption>> FieldRow::optionsFor(const Value& value,
                                                             FieldType type) const {
    const Project& project = m_session.project();
    std::vector<ValueOption> options;
    if (m_field.bindable && std::holds_alternative<Binding>(value)) {
        return keyOptions(FieldType::Key);
    }
    if (type == FieldType::Key) {
        options = keyOptions(type);
    } else if (type == FieldType::Choice) {
        for (const std::string& choice : m_field.choices) {
            options.push_back({capitalised(toQt(choice)), choice});
        }
    } else if (type == FieldType::Reference) {
        if (!m_field.required) {
            options.push_back({tr("None"), Id()});
        }
        for (const ObjectRef& target :
             listObjects(project, referredKind(m_field), m_object.document)) {
            options.push_back({toQt(findName(project, target).value_or("")), target.id});
        }
    } else {
        return std::nullopt;
    }
    if (std::ranges::count(options, value, &ValueOption::value) == 0) {
        QString text = tr("%1 (invalid)").arg(toQt(displayText(m_field, value)));
        if (value == Value(Binding()) || value == Value(Id())) {
            text = options.empty() ? tr("Add one under Project") : tr("Choose…");
        }
        options.insert(options.begin(), {text, value});
    }
    return options;
}

std::vector<ValueOption> FieldRow::keyOptions(FieldType type) const {
    std::vector<ValueOption> options;
    for (const auto& [id, key] : m_session.project().settings->keys) {
        const auto held = keyType(m_session.project(), key.name);
        if (type == FieldType::Key || (held && fits(*held, type))) {
            options.push_back({toQt(key.name), Binding{key.name}});
        }
    }
    std::ranges::sort(options, {}, &ValueOption::text);
    return options;
}

void FieldRow::toggleBinding(bool bound) {
    if (!bound) {
        store(convertTo(m_type, m_inherited) ? m_inherited : Value(0.0));
        return;
    }
    const std::vector<ValueOption> keys = keyOptions(m_type);
    store(keys.size() == 1 ? keys.front().value : Binding());
    controls().front()->setFocus();
}

void FieldRow::store(const Value& value) {
    // Holding an arrow key down in a number is one step to undo.
    const bool isNumber = std::holds_alternative<double>(value) && value != m_inherited;
    const QString mergeKey = toQt(m_object.id.text() + '/' + m_section.id + '/' + m_field.id);
    m_session.apply(
        tr("Change %1").arg(toQt(m_field.label)),
        [this, value](Project& project) {
            setField(project, m_object, m_section, m_field.id, value);
        },
        isNumber ? mergeKey : QString());
}

} // namespace sandtable
