#include "widgets/inspector/ComponentControls.h"

#include "physics/Components.h"
#include "project/compile/Resolve.h"
#include "project/edits/ComponentEdits.h"
#include "widgets/common/Actions.h"
#include "widgets/common/Icons.h"
#include "widgets/common/QtText.h"
#include "widgets/inspector/ListEditor.h"

#include <QBoxLayout>
#include <QMenu>
#include <QTimer>
#include <QToolButton>

namespace sandtable {

ComponentHeading::ComponentHeading(Session& session, const ObjectRef& owner,
                                   const TypeDescriptor& type) {
    const QString name = toQt(type.label);
    QLabel* title = plainLabel(name, "heading");
    title->setToolTip(plainTip(toQt(type.help)));
    QToolButton* remove = rowButton(icon("close", &Theme::muted), tr("Remove %1").arg(name));
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(0, 8, 0, 0);
    row->addWidget(title, 1);
    row->addWidget(remove);
    connect(remove, &QToolButton::clicked, this, [this, &session, owner, name, id = type.id] {
        std::size_t actors = 0;
        session.apply(tr("Remove %1").arg(name),
                      [&](Project& project) { actors = removeComponent(project, owner, id); });
        if (actors > 0) {
            Q_EMIT reported(
                (actors == 1 ? tr("%1 actor lost its own values for %2. Undo brings them back.")
                             : tr("%1 actors lost their own values for %2. Undo brings them back."))
                    .arg(QString::number(actors), name));
        }
    });
    const auto refresh = [&session, owner, remove, id = type.id] {
        remove->setVisible(canRemoveComponent(session.project(), owner, id));
    };
    connect(&session, &Session::projectChanged, this, refresh);
    refresh();
}

AddComponentButton::AddComponentButton(Session& session, const ObjectRef& owner)
    : QPushButton(tr("Add Component")) {
    setObjectName("inspectorButton");
    setAccessibleName(text());
    std::vector<ComponentDescriptor> types = addableComponents(session.project(), owner);
    std::ranges::sort(types, {}, [](const ComponentDescriptor& type) {
        return std::pair(!type->category.empty(), type->label);
    });
    setEnabled(!types.empty());
    const QString help = owner.kind == ObjectKind::Actor
                             ? tr("Give this one actor something that its archetype lacks.")
                             : tr("Give every actor of this archetype something more.");
    setToolTip(types.empty() ? tr("It has every component.") : help);
    auto* choices = new QMenu(this);
    choices->setToolTipsVisible(true);
    for (const ComponentDescriptor& type : types) {
        if (&type != types.data() && (&type - 1)->get()->category.empty() &&
            !type->category.empty()) {
            choices->addSeparator();
        }
        QAction* choice = choices->addAction(withPlainAmpersands(toQt(type->label)));
        choice->setToolTip(plainTip(toQt(type->help)));
        connect(choice, &QAction::triggered, this, [this, &session, owner, type] {
            session.apply(tr("Add %1").arg(toQt(type->label)),
                          [&](Project& project) { addComponent(project, owner, *type); });
            Q_EMIT added(toQt(type->id));
        });
    }
    // Not the button's own menu, which would run inside a button that the edit then deletes.
    connect(this, &QPushButton::clicked, this, [this, choices] {
        choices->setMinimumWidth(width());
        choices->popup(mapToGlobal(QPoint(0, height())));
    });
}

BodySummary::BodySummary(Session& session, const ObjectRef& owner) {
    setObjectName("muted");
    setAccessibleName(tr("Volume and mass"));
    setWordWrap(true);
    setMinimumWidth(1);
    const auto refresh = [this, &session, owner] {
        const Project& project = session.project();
        const ActorDefinition actor = resolveActor(project, owner);
        const Fields* body = actor.component(bodyComponent());
        setVisible(body != nullptr && !body->get<Id>("density").empty());
        if (!isHidden() && body != nullptr) {
            const sandtable::Shape shape = shapeOf(*body, resolveMeshes(project));
            setText(
                tr("Its %L1 m³ weigh %L2 kg.")
                    .arg(shape.volume(), 0, 'g', 3)
                    .arg(roundTo(massOf(resolvePhysics(project), *body, shape), 100), 0, 'g', 9));
        }
    };
    connect(&session, &Session::projectChanged, this, refresh);
    QTimer::singleShot(0, this, refresh); // Shown before it has a parent, it would be a window.
}

OverrideSummary::OverrideSummary(Session& session, const ObjectRef& actor) {
    QLabel* text = plainLabel({}, "muted");
    text->setAccessibleName(tr("Overrides"));
    text->setWordWrap(true);
    text->setMinimumWidth(1);
    QToolButton* edit = rowButton(iconOf(ObjectKind::Archetype), tr("Edit the archetype"));
    QToolButton* revert =
        rowButton(icon("undo", &Theme::accent), tr("Revert everything to the archetype"));
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(2);
    row->addWidget(text, 1);
    // The one that comes and goes is first, so that it never takes the other's place.
    row->addWidget(revert, 0, Qt::AlignTop);
    row->addWidget(edit, 0, Qt::AlignTop);

    const auto archetype = [&session, actor] {
        const Project& project = session.project();
        return ObjectRef{ObjectKind::Archetype,
                         findName(project, actor)
                             ? project.levels.at(actor.document)->actors->at(actor.id).archetype
                             : Id()};
    };
    const auto refresh = [=, &session] {
        const auto name = findName(session.project(), archetype());
        QStringList overrides;
        std::ranges::transform(listOverrides(session.project(), actor),
                               std::back_inserter(overrides), toQt);
        edit->setVisible(name.has_value());
        revert->setVisible(name && !overrides.isEmpty());
        if (!name) {
            text->setText(tr("Actor"));
        } else if (overrides.isEmpty()) {
            text->setText(tr("Follows the archetype %1.").arg(toQt(*name)));
        } else {
            text->setText(tr("Follows the archetype %1, except in: %2.")
                              .arg(toQt(*name), overrides.join(", ")));
        }
    };
    connect(edit, &QToolButton::clicked, this,
            [&session, archetype] { session.select(archetype()); });
    connect(revert, &QToolButton::clicked, this, [&session, actor] {
        session.apply(tr("Revert to Archetype"),
                      [&](Project& project) { revertOverrides(project, actor); });
    });
    connect(&session, &Session::projectChanged, this, refresh);
    refresh();
}

} // namespace sandtable
