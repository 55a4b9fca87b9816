#include "widgets/inspector/Inspector.h"

#include "physics/Components.h"
#include "project/Inheritance.h"
#include "project/NodeTypes.h"
#include "project/edits/ObjectEdits.h"
#include "widgets/common/Icons.h"
#include "widgets/common/QtText.h"
#include "widgets/graph/NodeFaces.h"
#include "widgets/inspector/ComponentControls.h"

#include <QGridLayout>
#include <QKeyEvent>
#include <QLineEdit>
#include <QPushButton>
#include <QTimer>
#include <QToolTip>

namespace sandtable {
namespace {

void addAcross(QGridLayout& grid, QWidget* widget) {
    grid.addWidget(widget, grid.rowCount(), 0, 1, 2);
}

/// Also over the column of the revert buttons.
void addRightAcross(QGridLayout& grid, QWidget* widget) {
    grid.addWidget(widget, grid.rowCount(), 0, 1, 3);
}

bool hasComponents(ObjectKind kind) {
    return kind == ObjectKind::Archetype || kind == ObjectKind::Actor;
}

QLabel* helpLabel(const QString& text) {
    QLabel* label = plainLabel(text, "muted");
    label->setWordWrap(true);
    label->setMinimumWidth(1);
    return label;
}

/// Among several nodes, one's own fields answer to another's, whatever their types.
const Section* findSection(const std::vector<Section>& sections, const std::string& id,
                           bool amongNodes) {
    const auto found = std::ranges::find_if(sections, [&](const Section& section) {
        return section.type().id == id ||
               (amongNodes && holdsOwnFields(section.type().id) && holdsOwnFields(id));
    });
    return found == sections.end() ? nullptr : &*found;
}

} // namespace

Inspector::Inspector(Session& session) : m_session(session) {
    setAccessibleName(tr("Inspector"));
    setWidgetResizable(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setMinimumWidth(250);
    connect(&session, &Session::projectChanged, this, &Inspector::refresh);
    connect(&session, &Session::selectionChanged, this, &Inspector::refresh);
}

void Inspector::editName() {
    if (m_name != nullptr) {
        Q_EMIT attentionWanted();
        m_name->setFocus();
        m_name->selectAll();
    }
}

void Inspector::showSection(const QString& id) {
    // Once the new form has been laid out.
    QTimer::singleShot(0, this, [this, section = id.toStdString()] {
        const auto row = std::ranges::find(m_rows, section, &FieldRow::sectionId);
        if (row != m_rows.end() && !(*row)->controls().isEmpty()) {
            QWidget* first = (*row)->controls().front();
            first->setFocus();
            ensureWidgetVisible(first, 0, 90);
        }
    });
}

void Inspector::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Escape && m_name != nullptr) {
        m_name->setModified(false);
        refresh();
    } else {
        QScrollArea::keyPressEvent(event);
    }
}

void Inspector::refresh() {
    const std::vector<ObjectRef> objects = m_session.selectedObjects();
    std::vector<std::vector<Section>> sections;
    sections.reserve(objects.size());
    for (const ObjectRef& object : objects) {
        sections.push_back(sectionsOf(m_session.project(), object));
    }
    std::vector<TypeDescriptor> types = sharedFields(objects, sections);
    if (widget() == nullptr || objects != m_objects || types != m_types) {
        m_objects = objects;
        m_types = std::move(types);
        rebuild();
    }
    QWidget* previous = m_name;
    for (FieldRow* row : m_rows) {
        std::vector<Section> shown;
        shown.reserve(sections.size());
        for (const std::vector<Section>& own : sections) {
            shown.push_back(
                *findSection(own, row->sectionId(),
                             objects.size() > 1 && objects.back().kind == ObjectKind::Node));
        }
        row->display(shown);
        for (QWidget* control : row->controls()) {
            if (QWidget* before = std::exchange(previous, control)) {
                setTabOrder(before, control);
            }
        }
    }
    if (m_name != nullptr && !m_name->isModified()) {
        m_name->setText(toQt(findName(m_session.project(), objects.back()).value_or("")));
    }
}

std::vector<TypeDescriptor>
Inspector::sharedFields(const std::vector<ObjectRef>& objects,
                        const std::vector<std::vector<Section>>& sections) const {
    std::vector<TypeDescriptor> types;
    for (std::size_t index = 0; !objects.empty() && index < sections.back().size(); ++index) {
        const Section& latest = sections.back()[index];
        TypeDescriptor& type = types.emplace_back(latest.type());
        const auto typeIn = [&](std::size_t object,
                                const std::string& id) -> std::optional<ValueType> {
            const Section* section =
                findSection(sections[object], type.id, objects.back().kind == ObjectKind::Node);
            const FieldDescriptor* field = section != nullptr ? section->type().field(id) : nullptr;
            const auto concrete =
                field != nullptr
                    ? concreteField(m_session.project(), objects[object], *section, *field)
                    : std::nullopt;
            return concrete ? std::optional(concrete->valueType()) : std::nullopt;
        };
        for (std::size_t object = 0; object + 1 < objects.size(); ++object) {
            std::erase_if(type.fields, [&](const FieldDescriptor& field) {
                return !typeIn(object, field.id) ||
                       typeIn(object, field.id) != typeIn(objects.size() - 1, field.id);
            });
        }
    }
    return types;
}

void Inspector::rebuild() {
    if (QWidget* old = widget()) {
        // Losing the focus must not make it edit an object that may be gone.
        for (QObject* part : old->findChildren<ValueEditor*>()) {
            part->blockSignals(true);
        }
        if (m_name != nullptr) {
            m_name->blockSignals(true);
        }
        takeWidget()->deleteLater();
    }
    m_rows.clear();
    m_name = nullptr;
    auto* form = new QWidget;
    auto* grid = new QGridLayout(form);
    grid->setContentsMargins(10, 6, 2, 10);
    grid->setHorizontalSpacing(2);
    grid->setVerticalSpacing(4);
    grid->setColumnMinimumWidth(0, 84);
    grid->setColumnStretch(1, 1);
    grid->setColumnMinimumWidth(2, 19);
    if (!m_objects.empty()) {
        const ObjectRef& object = m_objects.back();
        if (m_objects.size() == 1) {
            addName(object, *grid);
        } else {
            addAcross(*grid, plainLabel((object.kind == ObjectKind::Node ? tr("%1 nodes")
                                                                         : tr("%1 objects"))
                                            .arg(m_objects.size()),
                                        "heading"));
            addAcross(*grid, helpLabel(tr("A field that they all have is changed for all.")));
        }
        for (const TypeDescriptor& type : m_types) {
            addSection(type, *grid);
        }
        addButtons(object, *grid);
    } else {
        addAcross(*grid, helpLabel(tr("Select an actor, a route, a node or anything in the project "
                                      "to change it here.")));
    }
    grid->setRowStretch(grid->rowCount(), 1);
    setWidget(form);
}

void Inspector::addSection(const TypeDescriptor& type, QGridLayout& grid) {
    const ObjectKind kind = m_objects.back().kind;
    const bool isBase = type.id == archetypeDescriptor().id;
    if (hasComponents(kind) && m_objects.size() == 1 && !isBase) {
        auto* heading = new ComponentHeading(m_session, m_objects.back(), type);
        connect(heading, &ComponentHeading::reported, this, &Inspector::reported);
        addRightAcross(grid, heading);
    } else if (!type.fields.empty() && !isBase &&
               (!holdsOwnFields(type.id) || (m_types.size() > 1 && kind != ObjectKind::Node))) {
        QLabel* heading = plainLabel(toQt(type.label), "heading");
        heading->setToolTip(plainTip(toQt(type.help)));
        heading->setContentsMargins(0, 8, 0, 0);
        addAcross(grid, heading);
    }
    for (const FieldDescriptor& field : type.fields) {
        m_rows.push_back(new FieldRow(m_session, m_objects, type, field, grid));
        if (type.id == bodyComponent().id && field.id == "density" && m_objects.size() == 1) {
            addAcross(grid, new BodySummary(m_session, m_objects.back()));
        }
    }
}

void Inspector::addName(const ObjectRef& object, QGridLayout& grid) {
    const Project& project = m_session.project();
    m_name = new QLineEdit;
    m_name->setObjectName("heading");
    m_name->setAccessibleName(tr("Name"));
    m_name->setToolTip(tr("Name"));
    m_name->setReadOnly(PointRef::of(object).has_value());
    grid.addWidget(m_name, grid.rowCount(), 0, 1, 2);
    connect(m_name, &QLineEdit::editingFinished, this, [this, object] {
        const std::string name = m_name->text().trimmed().toStdString();
        const bool typed = m_name->isModified();
        m_name->setModified(false);
        // A node without a name goes back to its type's.
        if (const auto cause =
                typed ? whyNotRename(m_session.project(), object, name) : std::nullopt) {
            QToolTip::showText(m_name->mapToGlobal(QPoint(0, m_name->height() / 2)),
                               plainTip(toQt(*cause)));
            Q_EMIT reported(toQt(*cause));
        } else if (typed && (!name.empty() || object.kind == ObjectKind::Node)) {
            m_session.apply(tr("Rename"),
                            [&](Project& edited) { renameObject(edited, object, name); });
        }
        refresh();
    });

    if (object.kind == ObjectKind::Actor) {
        addRightAcross(grid, new OverrideSummary(m_session, object));
        return;
    }
    QString help;
    if (object.kind == ObjectKind::Archetype) {
        help = tr("Archetype. Changes reach every actor placed from it.");
    } else if (object.kind == ObjectKind::Mesh) {
        help = tr("Mesh of %L1 triangles. Place it from the palette.")
                   .arg(project.meshes.at(object.id)->geometry->faces().size());
    } else if (object.kind == ObjectKind::Stamp) {
        help = tr("Stamp. Choose it in the palette to paint with it.");
    } else if (object.kind == ObjectKind::Graph &&
               kindOf(project, *project.graphs.at(object.id)) == GraphKind::Planner) {
        help = tr("Planner. Its local keys are its variables. Search it from another graph with a "
                  "Plan node.");
    } else if (object.kind == ObjectKind::Graph) {
        help = tr("%1. Give it to an actor under Brain, or run it from another graph with a "
                  "Subgraph node.")
                   .arg(labelOf(kindOf(project, *project.graphs.at(object.id))));
    } else if (object.kind == ObjectKind::Node) {
        const NodeOffer offer =
            offerFor(project, project.graphs.at(object.document)->nodes.at(object.id).type);
        help = QString("%1. %2").arg(toQt(offer.label), toQt(offer.help));
    } else if (!m_types.empty()) {
        help = QString("%1. %2").arg(toQt(m_types[0].label), toQt(m_types[0].help));
    }
    addAcross(grid, helpLabel(help));
}

void Inspector::addButtons(const ObjectRef& object, QGridLayout& grid) {
    const auto add = [&](const QString& text, const std::function<void()>& run) {
        auto* button = new QPushButton(text);
        button->setObjectName("inspectorButton");
        button->setAccessibleName(text);
        grid.addWidget(button, grid.rowCount(), 0, 1, 2);
        connect(button, &QPushButton::clicked, this, run);
    };
    if (m_objects.size() > 1) {
        return;
    }
    if (hasComponents(object.kind)) {
        auto* addition = new AddComponentButton(m_session, object);
        connect(addition, &AddComponentButton::added, this, &Inspector::showSection);
        grid.setRowMinimumHeight(grid.rowCount(), 4);
        addAcross(grid, addition);
    }
    if (object.kind == ObjectKind::Archetype) {
        add(tr("Duplicate Archetype"), [this] { Q_EMIT duplicateWanted(); });
    } else if (object.kind == ObjectKind::Graph) {
        add(tr("Add Local Key or Port"), [this] { Q_EMIT additionWanted(ObjectKind::LocalKey); });
    } else if (object.kind == ObjectKind::Marker || object.kind == ObjectKind::MarkerType) {
        add(tr("Add Property"), [this] { Q_EMIT additionWanted(ObjectKind::MarkerProperty); });
    } else if (object.kind == ObjectKind::ComponentType ||
               object.kind == ObjectKind::ComponentField) {
        add(tr("Add Field"), [this] { Q_EMIT additionWanted(ObjectKind::ComponentField); });
    } else if (object.kind == ObjectKind::CustomNode) {
        add(tr("Add Port"), [this] { Q_EMIT additionWanted(ObjectKind::Port); });
    }
    using enum ObjectKind;
    if (object.kind == Key || object.kind == LocalKey) {
        add(tr("Who Reads and Writes It?"), [this] { Q_EMIT usesWanted(); });
    } else if (std::ranges::count(std::array{Graph, CustomNode, Event, Enum, DataLayer,
                                             ComponentType, ComponentField, PhysicsMaterial,
                                             Density, CollisionGroup, Flock},
                                  object.kind) > 0) {
        add(tr("Find Uses"), [this] { Q_EMIT usesWanted(); });
    }
}

} // namespace sandtable
