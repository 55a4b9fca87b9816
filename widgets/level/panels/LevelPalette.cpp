#include "widgets/level/panels/LevelPalette.h"

#include "bundle/Descriptors.h"
#include "bundle/Placeables.h"
#include "project/compile/Resolve.h"
#include "project/edits/ComponentEdits.h"
#include "project/edits/LevelEdits.h"
#include "widgets/common/Icons.h"
#include "widgets/common/QtText.h"
#include "widgets/level/ActorPainter.h"
#include "widgets/level/LayerPainter.h"
#include "widgets/level/MarkupPainter.h"
#include "widgets/level/draw/FlatDraw.h"

#include <QMimeData>
#include <QPainter>
#include <QScrollBar>
#include <QStyle>

namespace sandtable {
namespace {

/// `draw` gets a canvas of 16 by 16.
QIcon drawnIcon(const std::function<void(QPainter&)>& draw) {
    QPixmap image(64, 64);
    image.setDevicePixelRatio(4);
    image.fill(Qt::transparent);
    QPainter painter(&image);
    draw(painter);
    painter.end();
    return pictureIcon(image);
}

QIcon portraitOf(const ActorDefinition& actor, const LevelScene& scene) {
    if (const Fields* door = actor.component(doorComponent())) {
        return icon(isBridge(*door) ? "bridge" : "door", &Theme::door);
    }
    const ActorLook look = scene.lookOf(actor);
    if (!look.isSolid()) {
        return drawnIcon([&](QPainter& painter) {
            painter.setRenderHint(QPainter::Antialiasing);
            painter.scale(0.72, 0.72);
            paintEmblem(painter, {11, 11}, look.form, look.colour);
        });
    }
    const Viewport view{.size = {16, 16},
                        .scale = 14 / std::max(look.shape.extent().x, look.shape.extent().z)};
    return drawnIcon(
        [&](QPainter& painter) { ActorPainter(painter, view, scene).paintActor(look, {}); });
}

QIcon portraitOf(const Stamp& stamp, const LevelScene& scene) {
    const Vec2 size =
        Vec2(stamp.size().column, stamp.size().row) * scene.level().terrain.cellSize();
    const Viewport view{{16, 16}, size / 2.0, 16 / std::max(size.x, size.y)};
    return drawnIcon([&](QPainter& painter) {
        LayerPainter layers(painter, view, scene);
        layers.paintLoose({}, stamp.terrain, {});
        for (const auto& [id, cells] : stamp.art) {
            layers.paintLoose({Layer::Kind::Art, id}, cells, {});
        }
        for (const auto& [id, cells] : stamp.data) {
            layers.paintLoose({Layer::Kind::Data, id}, cells, {});
        }
    });
}

QIcon portraitOfMarker(const Id& type, const LevelScene& scene) {
    Fields marker(markerDescriptor());
    marker["type"] = type;
    const Viewport view{.size = {14, 16}};
    return drawnIcon([&](QPainter& painter) {
        FlatDraw draw(painter, view, scene);
        MarkupPainter(draw, scene).paintPin(ObjectKind::Marker, marker);
    });
}

std::vector<std::pair<ObjectRef, QString>> listByName(const Project& project, ObjectKind kind) {
    std::vector<std::pair<ObjectRef, QString>> named;
    for (const ObjectRef& object : listObjects(project, kind)) {
        named.emplace_back(object, toQt(findName(project, object).value_or("")));
    }
    std::ranges::stable_sort(named, {}, [](const auto& entry) { return entry.second; });
    return named;
}

} // namespace

LevelPalette::LevelPalette(LevelView& view, LevelTools& tools)
    : m_session(view.toolContext().session), m_tools(tools), m_choices(view.choices()),
      m_scene(view.scene()) {
    setAccessibleName(tr("Materials and actors"));
    setDragEnabled(true);
    setIconSize({16, 16});
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setFlow(LeftToRight);
    setWrapping(true);
    setResizeMode(Adjust);
    const auto choose = [this](const QModelIndex& index) {
        if (const Offer* offer = findIn(m_offers, index.row())) {
            std::function(offer->choose)();
        }
    };
    connect(this, &QListWidget::clicked, this, choose);
    connect(this, &QListWidget::activated, this, choose);
    connect(&m_session, &Session::projectChanged, this, &LevelPalette::refresh);
    connect(&tools, &LevelTools::changed, this, &LevelPalette::showChoice);
}

void LevelPalette::refresh() {
    Project project = m_session.project();
    project.levels.clear();
    project.graphs.clear();
    if (project == m_listed && count() > 0) {
        return;
    }
    m_listed = std::move(project);
    const int scrolled = verticalScrollBar()->value();
    clear();
    m_offers.clear();
    addPaints();
    addObjects();
    addStamps();
    shareWidth();
    showChoice();
    doItemsLayout();
    verticalScrollBar()->setValue(scrolled);
}

void LevelPalette::addPaints() {
    const auto paintsTerrain = [this] {
        return m_tools.uses().paint && m_choices.layer == Layer() && !m_choices.stamp;
    };
    addHeading(tr("Materials"));
    for (const auto& [material, name] : listByName(m_listed, ObjectKind::Material)) {
        add(swatchIcon(m_scene.colourOf(material.id)), name,
            tr("Paint with %1. A double click sets it up.").arg(name),
            {[this, id = material.id] { m_choices.chooseMaterial(id); },
             [this, paintsTerrain, id = material.id] {
                 return m_choices.material == id &&
                        (m_tools.uses().material ||
                         (paintsTerrain() && m_choices.terrainInk == Ink::Kind::Material));
             },
             material});
    }
    addHeading(tr("Heights"));
    const auto addHeight = [&](const char* picture, const QString& name, const QString& help,
                               Ink::Kind kind, bool lowers) {
        add(icon(picture, &Theme::muted), name, help,
            {[this, kind, lowers] { m_choices.chooseHeights(kind, lowers); },
             [this, paintsTerrain, kind, lowers] {
                 return paintsTerrain() && m_choices.terrainInk == kind &&
                        m_choices.lowers == lowers;
             }});
    };
    addHeight("raise", tr("Raise"), tr("Raise the floor, once for each stroke or shape."),
              Ink::Kind::Raise, false);
    addHeight("lower", tr("Lower"), tr("Lower the floor, once for each stroke or shape."),
              Ink::Kind::Raise, true);
    addHeight("flatten", tr("Flatten"), tr("Make the floor level, at one height."),
              Ink::Kind::Floor, false);
    addHeight("wall_top", tr("Wall top"), tr("Make walls lower or higher than their material."),
              Ink::Kind::Wall, false);
}

LevelPalette::Offer LevelPalette::toPlace(ObjectKind kind,
                                          const std::optional<ObjectRef>& source) const {
    const Id id = source ? source->id : Id();
    return {[this, kind, id] { m_tools.chooseToPlace(kind, id); },
            [this, kind, id] { return m_tools.uses().placed == kind && m_choices.source == id; },
            kind == ObjectKind::Door ? std::nullopt : source};
}

void LevelPalette::addObjects() {
    addHeading(tr("Actors"));
    for (const auto& [archetype, name] : listByName(m_listed, ObjectKind::Archetype)) {
        add(portraitOf(resolveActor(m_listed, archetype), m_scene), name,
            tr("Place %1. A double click sets it up.").arg(name),
            toPlace(ObjectKind::Actor, archetype));
    }
    addHeading(tr("Objects"));
    using enum ObjectKind;
    for (const ObjectKind kind : {Door, Link, Area, Trigger, Spawner, Timer, Marker}) {
        // Two entries called Door would only make the designer wonder.
        if (kind == Door && doorArchetype(m_listed)) {
            continue;
        }
        const TypeDescriptor& type = findLevelTableKind(kind)->list.descriptor();
        add(iconOf(kind), toQt(type.label), toQt(type.help), toPlace(kind, std::nullopt));
    }
    add(icon("bridge", &Theme::muted), tr("Bridge"),
        tr("Floor over water or a gap, which can be raised or can fall. Drag from bank to bank."),
        toPlace(Door, ObjectRef{Door, Id(bridgeSource)}));
    for (const auto& [type, name] : listByName(m_listed, MarkerType)) {
        add(portraitOfMarker(type.id, m_scene), name,
            tr("Place a marker of the type %1.").arg(name), toPlace(Marker, type));
    }
    for (const auto& [mesh, name] : listByName(m_listed, Mesh)) {
        add(iconOf(Mesh), name, tr("Place the mesh %1.").arg(name), toPlace(PlacedMesh, mesh));
    }
}

void LevelPalette::addStamps() {
    if (!m_listed.settings->stamps.empty()) {
        addHeading(tr("Stamps"));
    }
    for (const auto& [saved, name] : listByName(m_listed, ObjectKind::Stamp)) {
        const Stamp& stamp = m_listed.settings->stamps.at(saved.id).stamp;
        add(portraitOf(stamp, m_scene), name, tr("Paint with the stamp %1.").arg(name),
            {[this, stamp, id = saved.id] { m_choices.chooseStamp(stamp, id); },
             [this, id = saved.id] {
                 return m_tools.uses().paint && m_choices.stamp && m_choices.savedStamp == id;
             },
             saved});
    }
}

void LevelPalette::addHeading(const QString& text) {
    (new QListWidgetItem(text, this))->setFlags(Qt::NoItemFlags);
}

void LevelPalette::add(const QIcon& picture, const QString& name, const QString& help,
                       Offer offer) {
    m_offers[count()] = std::move(offer);
    (new QListWidgetItem(picture, name, this))->setToolTip(plainTip(help));
}

// A heading takes a whole line, and the rest share theirs.
void LevelPalette::shareWidth() {
    const int room =
        maximumViewportSize().width() - style()->pixelMetric(QStyle::PM_ScrollBarExtent) - 2;
    for (int row = 0; row < count(); ++row) {
        item(row)->setSizeHint({m_offers.contains(row) ? room / std::max(room / 80, 1) : room, 22});
    }
}

void LevelPalette::resizeEvent(QResizeEvent* event) {
    shareWidth();
    QListWidget::resizeEvent(event);
}

void LevelPalette::mouseDoubleClickEvent(QMouseEvent* event) {
    const Offer* offer = findIn(m_offers, indexAt(event->pos()).row());
    if (offer != nullptr && offer->object) {
        m_session.select(std::optional(offer->object), Session::Brain::Ignore);
    }
}

QMimeData* LevelPalette::mimeData(const QList<QListWidgetItem*>& dragged) const {
    const ObjectRef object = m_offers.at(row(dragged.front())).object.value_or(ObjectRef());
    if (object.kind != ObjectKind::Archetype) {
        return nullptr;
    }
    auto* mime = new QMimeData;
    mime->setData(archetypeMime, QByteArray::fromStdString(object.id.text()));
    return mime;
}

void LevelPalette::showChoice() {
    clearSelection();
    for (const auto& [row, offer] : m_offers) {
        if (offer.isChosen()) {
            setCurrentRow(row, QItemSelectionModel::ClearAndSelect);
        }
    }
}

} // namespace sandtable
