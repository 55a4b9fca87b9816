#include "widgets/level/LevelPalette.h"

#include "project/compile/Resolve.h"
#include "widgets/common/Icons.h"
#include "widgets/common/QtText.h"
#include "widgets/level/ActorPainter.h"

#include <QMimeData>
#include <QPainter>

namespace sandtable {
namespace {

QIcon portraitOf(const ActorLook& look, const LevelScene& scene) {
    QPixmap image(64, 64);
    image.setDevicePixelRatio(4);
    image.fill(Qt::transparent);
    QPainter painter(&image);
    const Viewport view{.size = {16, 16}, .scale = 14 / std::max(look.size.x, look.size.y)};
    ActorPainter(painter, view, scene).paintActor(look, {});
    painter.end();
    return pictureIcon(image);
}

} // namespace

LevelPalette::LevelPalette(Session& session, LevelTools& tools, const LevelScene& scene)
    : m_session(session), m_tools(tools), m_scene(scene) {
    setAccessibleName(tr("Materials and actors"));
    setDragEnabled(true);
    setIconSize({16, 16});
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    const auto choose = [this](const QModelIndex& index) {
        if (const ObjectRef* object = findIn(m_objectOfRow, index.row())) {
            m_tools.choose(ObjectRef(*object));
        }
    };
    connect(this, &QListWidget::clicked, this, choose);
    connect(this, &QListWidget::activated, this, choose);
    connect(&session, &Session::projectChanged, this, &LevelPalette::refresh);
    connect(&session, &Session::lockChanged, this, [this] { setEnabled(!m_session.isLocked()); });
    connect(&tools, &LevelTools::changed, this, &LevelPalette::showChoice);
}

void LevelPalette::refresh() {
    const Project& project = m_session.project();
    if (project.settings.sharesWith(m_settings) && project.archetypes == m_archetypes) {
        return;
    }
    m_settings = project.settings;
    m_archetypes = project.archetypes;
    clear();
    m_objectOfRow.clear();
    const auto add = [&](const ObjectRef& object, const QIcon& picture, const QString& help) {
        m_objectOfRow[count()] = object;
        const QString name = toQt(findName(project, object).value_or(""));
        (new QListWidgetItem(picture, name, this))->setToolTip(plainTip(help.arg(name)));
    };
    addHeading(tr("Materials"));
    for (const Record& material : resolveTable(project, ObjectKind::Material)) {
        add({ObjectKind::Material, material.id}, swatchIcon(Material::from(material.fields).colour),
            tr("Paint with %1"));
    }
    addHeading(tr("Actors"));
    for (const ObjectRef& archetype : listObjects(project, ObjectKind::Archetype)) {
        add(archetype, portraitOf(m_scene.lookOf(resolveActor(project, archetype)), m_scene),
            tr("Place %1"));
    }
    showChoice();
}

QMimeData* LevelPalette::mimeData(const QList<QListWidgetItem*>& dragged) const {
    const ObjectRef& object = m_objectOfRow.at(row(dragged.front()));
    if (object.kind != ObjectKind::Archetype) {
        return nullptr;
    }
    auto* mime = new QMimeData;
    mime->setData(archetypeMime, QByteArray::fromStdString(object.id.text()));
    return mime;
}

void LevelPalette::addHeading(const QString& text) {
    (new QListWidgetItem(text, this))->setFlags(Qt::NoItemFlags);
}

void LevelPalette::showChoice() {
    clearSelection();
    for (const auto& [row, object] : m_objectOfRow) {
        if (m_tools.chosen() == object) {
            setCurrentRow(row, QItemSelectionModel::ClearAndSelect);
        }
    }
}

} // namespace sandtable
