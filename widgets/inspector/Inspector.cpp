#include "widgets/inspector/Inspector.h"

#include "project/NodeTypes.h"
#include "project/edits/ObjectEdits.h"
#include "widgets/common/Icons.h"
#include "widgets/common/QtText.h"
#include "widgets/graph/NodeFaces.h"

#include <QGridLayout>
#include <QKeyEvent>
#include <QLineEdit>
#include <QPushButton>

namespace sandtable {
namespace {

void addAcross(QGridLayout& grid, QWidget* widget) {
    grid.addWidget(widget, grid.rowCount(), 0, 1, 3);
}

QLabel* helpLabel(const QString& text) {
    QLabel* label = plainLabel(text, "muted");
    label->setWordWrap(true);
    label->setMinimumWidth(1);
    return label;
}

} // namespace

Inspector::Inspector(Session& session) : m_session(session) {
    setAccessibleName(tr("Inspector"));
    setWidgetResizable(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setMinimumWidth(250);
    connect(&session, &Session::projectChanged, this, &Inspector::refresh);
    connect(&session, &Session::selectionChanged, this, &Inspector::refresh);
    connect(&session, &Session::lockChanged, this, &Inspector::refresh);
}

void Inspector::editName() {
    if (m_name != nullptr) {
        m_name->setFocus();
        m_name->selectAll();
    }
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
    const std::optional<ObjectRef> object = m_session.selection();
    const std::vector<Section> sections =
        object ? sectionsOf(m_session.project(), *object) : std::vector<Section>();
    std::vector<TypeDescriptor> types;
    types.reserve(sections.size());
    for (const Section& section : sections) {
        types.push_back(section.type());
    }
    if (widget() == nullptr || object != m_object || types != m_types) {
        m_object = object;
        m_types = types;
        rebuild(sections);
    }
    QWidget* previous = m_name;
    for (FieldRow* row : m_rows) {
        row->display(sections[std::ranges::find(types, row->sectionId(), &TypeDescriptor::id) -
                              types.begin()]);
        for (QWidget* control : row->controls()) {
            setTabOrder(std::exchange(previous, control), control);
        }
    }
    if (object && !m_name->isModified()) {
        m_name->setText(toQt(findName(m_session.project(), *object).value_or("")));
    }
    widget()->setEnabled(!m_session.isLocked());
}

void Inspector::rebuild(const std::vector<Section>& sections) {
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
    if (m_object) {
        addName(*m_object, sections, *grid);
        for (const Section& section : sections) {
            const TypeDescriptor& type = section.type();
            if (type.id == portsSection || m_object->kind == ObjectKind::Archetype ||
                (sections.size() > 1 && m_object->kind != ObjectKind::Node)) {
                QLabel* heading = plainLabel(toQt(type.label), "heading");
                heading->setToolTip(plainTip(toQt(type.help)));
                heading->setContentsMargins(0, 8, 0, 0);
                addAcross(*grid, heading);
            }
            for (const FieldDescriptor& field : type.fields) {
                m_rows.push_back(new FieldRow(m_session, *m_object, type, field, *grid));
            }
        }
        addKeyButton(*m_object, *grid);
    } else {
        addAcross(*grid, helpLabel(tr("Select an actor, a route, a node or anything in the project "
                                      "to change it here.")));
    }
    grid->setRowStretch(grid->rowCount(), 1);
    setWidget(form);
}

void Inspector::addName(const ObjectRef& object, const std::vector<Section>& sections,
                        QGridLayout& grid) {
    const Project& project = m_session.project();
    m_name = new QLineEdit;
    m_name->setObjectName("heading");
    m_name->setAccessibleName(tr("Name"));
    m_name->setToolTip(tr("Name"));
    grid.addWidget(m_name, grid.rowCount(), 0, 1, 2);
    connect(m_name, &QLineEdit::editingFinished, this, [this, object] {
        const std::string name = m_name->text().trimmed().toStdString();
        const bool typed = m_name->isModified();
        m_name->setModified(false);
        // A node without a name goes back to its type's.
        if (const auto cause =
                typed ? whyNotRename(m_session.project(), object, name) : std::nullopt) {
            Q_EMIT refused(toQt(*cause));
        } else if (typed && (!name.empty() || object.kind == ObjectKind::Node)) {
            m_session.apply(tr("Rename"),
                            [&](Project& edited) { renameObject(edited, object, name); });
        }
        refresh();
    });

    QString help;
    if (object.kind == ObjectKind::Actor) {
        const Id& archetype = project.levels.at(object.document)->actors->at(object.id).archetype;
        const auto name = findName(project, {ObjectKind::Archetype, archetype});
        help = name ? tr("Actor, from the archetype %1").arg(toQt(*name)) : tr("Actor");
    } else if (object.kind == ObjectKind::Archetype) {
        help = tr("Archetype. Changes reach every actor placed from it.");
    } else if (object.kind == ObjectKind::Graph) {
        help = tr("%1. Give it to an actor under Brain, or run it from another graph with a "
                  "Subgraph node.")
                   .arg(labelOf(kindOf(project, *project.graphs.at(object.id))));
    } else if (object.kind == ObjectKind::Node) {
        const NodeOffer offer =
            offerFor(project, project.graphs.at(object.document)->nodes.at(object.id).type);
        help = QString("%1. %2").arg(toQt(offer.label), toQt(offer.help));
    } else if (!sections.empty()) {
        help = QString("%1. %2").arg(toQt(sections[0].type().label), toQt(sections[0].type().help));
    }
    addAcross(grid, helpLabel(help));
}

void Inspector::addKeyButton(const ObjectRef& object, QGridLayout& grid) {
    const bool isGraph = object.kind == ObjectKind::Graph;
    if (!isGraph && object.kind != ObjectKind::CustomNode) {
        return;
    }
    auto* button =
        new QPushButton(icon("plus"), isGraph ? tr("Add Local Key or Port") : tr("Add Port"));
    button->setAccessibleName(button->text());
    grid.addWidget(button, grid.rowCount(), 0, 1, 2);
    connect(button, &QPushButton::clicked, this, [this, isGraph, object, label = button->text()] {
        ObjectRef added;
        m_session.apply(label, [&](Project& project) {
            added = addObject(project, isGraph ? ObjectKind::LocalKey : ObjectKind::Port,
                              isGraph ? "local" : "port", object.id);
        });
        m_session.select(added);
        editName();
    });
}

} // namespace sandtable
