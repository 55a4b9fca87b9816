#include "widgets/inspector/FieldRow.h"

#include "brain/expression/ExpressionCompiler.h"
#include "project/ComponentTypes.h"
#include "project/Inheritance.h"
#include "project/KeyTypes.h"
#include "project/NodeTypes.h"
#include "project/edits/LayerEdits.h"
#include "project/edits/ObjectEdits.h"
#include "widgets/common/AssetFiles.h"
#include "widgets/common/Icons.h"
#include "widgets/common/QtText.h"
#include "widgets/inspector/CurveEditor.h"
#include "widgets/inspector/FieldOptions.h"
#include "widgets/inspector/ListEditor.h"

#include <QApplication>
#include <QGridLayout>
#include <QKeyEvent>
#include <QPointer>
#include <QStyle>
#include <QToolButton>

namespace sandtable {

FieldRow::FieldRow(Session& session, std::vector<ObjectRef> objects, const TypeDescriptor& section,
                   FieldDescriptor field, QGridLayout& grid)
    : QObject(&grid), m_session(session), m_objects(std::move(objects)), m_object(m_objects.back()),
      m_grid(grid), m_row(grid.rowCount()), m_section{.id = section.id}, m_field(std::move(field)),
      m_label(plainLabel(toQt(m_field.label), "muted")), m_cell(new QWidget),
      m_reset(rowButton(icon("undo", &Theme::accent), inherits()
                                                          ? tr("Revert to the archetype's value")
                                                          : tr("Reset to the default"))) {
    m_label->setWordWrap(true);
    m_label->setMinimumHeight(22);
    m_label->setToolTip(plainTip(toQt(m_field.help)));
    m_cell->setToolTip(m_label->toolTip());
    auto* layout = new QHBoxLayout(m_cell);
    layout->setContentsMargins({});
    layout->setSpacing(2);
    m_cell->installEventFilter(this);
    if (m_field.bindable) {
        m_bind =
            rowButton(icon("key", &Theme::muted), tr("Take the value from a key or an expression"));
        m_bind->setCheckable(true);
        layout->addWidget(m_bind, 0, Qt::AlignTop);
        connect(m_bind, &QToolButton::clicked, this, &FieldRow::toggleBinding);
    }
    if (m_field.type == FieldType::Reference && isPlaced(referredKind(m_field)) &&
        isPlaced(m_object.kind)) {
        m_pick = rowButton(icon("target", &Theme::muted),
                           tr("Pick %1 in the level").arg(toQt(m_field.label)));
        layout->addWidget(m_pick, 0, Qt::AlignTop);
        connect(m_pick, &QToolButton::clicked, this, &FieldRow::pickOnCanvas);
    } else if (m_field.type == FieldType::Reference && isAsset(referredKind(m_field)) &&
               !m_field.isList) {
        m_pick = rowButton(icon("plus", &Theme::muted),
                           tr("Add a file for %1").arg(toQt(m_field.label)));
        layout->addWidget(m_pick, 0, Qt::AlignTop);
        connect(m_pick, &QToolButton::clicked, this, &FieldRow::pickFile);
    }
    connect(m_reset, &QToolButton::clicked, this, [this] { store(m_inherited, true); });
    // It takes two rows of the grid, so that a wide control can go under its label.
    grid.addWidget(m_label, m_row, 0, Qt::AlignTop);
    grid.addWidget(m_cell, m_row + 1, 0, 1, 2);
    grid.addWidget(m_reset, m_row, 2, Qt::AlignTop);
}

void FieldRow::display(const std::vector<Section>& sections) {
    const Section& section = sections.back();
    const Value& value = section[m_field.id];
    const bool isMixed = std::ranges::any_of(
        sections, [&](const Section& other) { return other[m_field.id] != value; });
    m_mixedValue = isMixed ? std::optional(value) : std::nullopt;
    const bool showsUnit = m_field.type == FieldType::Vector && !m_field.unit.empty();
    m_label->setText(toQt(m_field.label) +
                     (showsUnit ? QString(" (%1)").arg(toQt(m_field.unit)) : "") +
                     (isMixed ? tr("\n(mixed)") : ""));
    const auto concrete = concreteField(m_session.project(), m_object, section, m_field);
    m_shown = value;
    m_inherited = section.inherited[m_field.id];
    m_label->setVisible(concrete.has_value());
    m_cell->setVisible(concrete.has_value());
    offerReset(section, concrete.has_value());
    if (!concrete) {
        return;
    }
    const bool isBound = m_field.bindable && std::holds_alternative<Binding>(value);
    const bool isExpression = isBound || m_field.type == FieldType::Formula;
    auto options = isExpression ? std::nullopt
                                : dropDownOptions(m_session.project(), m_object, m_section.id,
                                                  m_field, *concrete, value);
    if (m_editor == nullptr || *concrete != m_concrete || options != m_options ||
        isExpression != m_showsExpression) {
        m_concrete = *concrete;
        m_options = std::move(options);
        m_showsExpression = isExpression;
        replaceEditor(m_concrete.isList && !isBound);
    }
    // A key's blank value is stored as zero, whatever its type.
    m_editor->display(isExpression || m_field.type != FieldType::KeyValue
                          ? value
                          : convertTo(m_concrete.valueType(), value).value_or(value));
    if (auto* curve = dynamic_cast<CurveEditor*>(m_editor)) {
        curve->setSmooth(section["smooth"] == Value(true));
    }
    if (m_bind != nullptr) {
        m_bind->setChecked(isBound);
    }
}

bool FieldRow::inherits() const {
    return m_object.kind == ObjectKind::Actor || !baseOf(m_session.project(), m_object).empty();
}

void FieldRow::offerReset(const Section& section, bool isInUse) {
    const bool isSet = section.own.values.contains(m_field.id) &&
                       m_section.id != placementDescriptor().id &&
                       m_section.id != archetypeDescriptor().id;
    const bool isOverride =
        isSet && inherits() && (!m_field.required || m_inherited != Value(Id()));
    m_reset->setVisible(isInUse && (isOverride || (isSet && !m_field.required && !m_field.isList &&
                                                   m_field.type != FieldType::Key &&
                                                   m_field.type != FieldType::Formula)));
    if (const QString look = isOverride ? "overridden" : "muted"; look != m_label->objectName()) {
        m_label->setObjectName(look);
        m_label->style()->polish(m_label);
    }
}

// A control reports only a change, but Return on the value shown must still give it to the rest.
bool FieldRow::eventFilter(QObject* watched, QEvent* event) {
    const int key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event)->key() : 0;
    if (m_mixedValue && (key == Qt::Key_Return || key == Qt::Key_Enter)) {
        store(Value(*m_mixedValue));
    }
    return QObject::eventFilter(watched, event);
}

void FieldRow::replaceEditor(bool asList) {
    if (m_editor != nullptr) {
        // It may be in the middle of the signal that led here.
        m_editor->disconnect(this);
        m_editor->hide();
        m_editor->deleteLater();
    }
    const auto makeEditor = [field = m_concrete, options = m_options,
                             isExpression = m_showsExpression,
                             help = expressionHelp()]() -> ValueEditor* {
        if (isExpression) {
            return new ExpressionEditor(field, help);
        }
        return options ? makeOptionEditor(field, *options) : makeLiteralEditor(field);
    };
    m_editor = asList ? new ListEditor(m_concrete, makeEditor) : makeEditor();
    if (m_concrete.type == FieldType::Point) {
        m_editor = new CurveEditor(m_concrete, m_editor);
    }
    const bool isWide = asList || m_showsExpression || m_concrete.type == FieldType::Text;
    m_grid.removeWidget(m_cell);
    m_grid.removeWidget(m_label);
    m_grid.addWidget(m_label, m_row, 0, 1, isWide ? 2 : 1, Qt::AlignTop);
    m_grid.addWidget(m_cell, m_row + (isWide ? 1 : 0), isWide ? 0 : 1, 1, isWide ? 2 : 1);
    static_cast<QHBoxLayout*>(m_cell->layout())->insertWidget(0, m_editor, 1);
    connect(m_editor, &ValueEditor::edited, this, [this](const Value& value) { store(value); });
}

QList<QWidget*> FieldRow::controls() const {
    if (m_editor == nullptr) {
        return {};
    }
    QList<QWidget*> widgets = m_editor->findChildren<QWidget*>(Qt::FindDirectChildrenOnly);
    widgets << m_bind << m_pick << m_reset;
    widgets.removeAll(nullptr);
    return widgets;
}

ExpressionHelp FieldRow::expressionHelp() const {
    // Not through this row, which its editor can outlive.
    const auto keys = [&session = m_session, object = m_object] {
        return findName(session.project(), object) ? keysInView(session.project(), object)
                                                   : KeyTable();
    };
    return {.words =
                [keys, field = m_concrete] {
                    QStringList words;
                    std::ranges::transform(expressionWords(keys(), field),
                                           std::back_inserter(words), toQt);
                    return words;
                },
            .whatIsWrong =
                [keys, field = m_concrete](const QString& text) {
                    const QString cause =
                        toQt(whyInvalidExpression(keys(), field, text.toStdString()).value_or(""));
                    return cause.isEmpty() ? cause : cause.left(1).toUpper() + cause.mid(1) + '.';
                }};
}

void FieldRow::pickOnCanvas() {
    Q_EMIT m_session.pickWanted(m_object, referredKind(m_field),
                                [row = QPointer(this)](const Id& picked) {
                                    if (!row.isNull()) {
                                        row->store(picked);
                                    }
                                });
}

void FieldRow::pickFile() {
    const QPointer row(this);
    const std::optional<AssetFile> file =
        askForAsset(m_cell->window(), referredKind(m_field), toQt(m_field.label));
    if (!file || row.isNull()) {
        return;
    }
    m_session.apply(tr("Change %1").arg(toQt(m_field.label)), [&](Project& project) {
        const Id asset = addAsset(project, file->name, file->bytes);
        for (const ObjectRef& object : m_objects) {
            setField(project, object, m_section, m_field.id, asset);
        }
    });
}

void FieldRow::toggleBinding(bool bound) {
    const ValueType type = m_concrete.valueType();
    if (!bound) {
        store(convertTo(type, m_inherited) ? m_inherited : blankValue(type));
        return;
    }
    const std::vector<ValueOption> keys =
        keyOptions(m_session.project(), m_object,
                   [&](const Key& key) { return key.fact == nullptr && fits(key.type, type); });
    store(keys.size() == 1 ? keys.front().value : Binding());
    controls().front()->setFocus(Qt::TabFocusReason); // Which selects it, to be typed over.
}

// A part of a vector is typed by itself, and must leave each object's other parts as they are.
Value FieldRow::valueFor(const ObjectRef& object, const Value& typed) const {
    const auto* vector = std::get_if<Vec3>(&typed);
    if (vector == nullptr || m_objects.size() == 1 || m_editor == nullptr) {
        return typed;
    }
    const qsizetype axis = controls().indexOf(QApplication::focusWidget());
    const auto* shown = std::get_if<Vec3>(&m_shown);
    for (const Section& section : sectionsOf(m_session.project(), object)) {
        const Vec3* own =
            section.type().field(m_field.id) != nullptr &&
                    (object.kind == ObjectKind::Node || section.type().id == m_section.id)
                ? std::get_if<Vec3>(&section[m_field.id])
                : nullptr;
        if (own != nullptr && shown != nullptr) {
            auto isTyped = glm::notEqual(*vector, *shown);
            if (!glm::any(isTyped) && axis >= 0 && axis < 3) {
                isTyped[static_cast<int>(axis)] = true;
            }
            return glm::mix(*own, *vector, isTyped);
        }
    }
    return typed;
}

void FieldRow::store(const Value& value, bool isWhole) {
    if (const auto cause = whyNotSet(m_session.project(), m_object, m_section, m_field.id, value)) {
        Q_EMIT m_session.reported(toQt(*cause));
        m_editor->display(m_shown);
        return;
    }
    // Holding an arrow key down in a number is one step to undo.
    const bool isNumber = std::holds_alternative<double>(value) && value != m_inherited;
    const QString mergeKey = toQt(m_object.id.text() + '/' + m_section.id + '/' + m_field.id);
    m_session.apply(
        tr("Change %1").arg(toQt(m_field.label)),
        [this, value, isWhole](Project& project) {
            for (const ObjectRef& object : m_objects) {
                // Nodes of several types share a field under different sections.
                const bool isOwnField =
                    object.kind == ObjectKind::Node && holdsOwnFields(m_section.id);
                setField(
                    project, object,
                    isOwnField
                        ? findNodeType(project,
                                       project.graphs.at(object.document)->nodes.at(object.id).type)
                              ->descriptor
                        : m_section,
                    m_field.id, isWhole ? value : valueFor(object, value));
            }
        },
        isNumber ? mergeKey : QString());
}

} // namespace sandtable
