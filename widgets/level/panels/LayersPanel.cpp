#include "widgets/level/panels/LayersPanel.h"

#include "project/edits/LayerEdits.h"
#include "widgets/common/Icons.h"
#include "widgets/common/QtText.h"

#include <QHeaderView>
#include <QMouseEvent>

namespace sandtable {
namespace {

constexpr int eyeColumn = 1;
constexpr int lockColumn = 2;

} // namespace

LayersPanel::LayersPanel(LevelView& view, LevelTools& tools)
    : m_view(view), m_tools(tools), m_session(view.toolContext().session) {
    setAccessibleName(tr("Layers"));
    setColumnCount(3);
    setHeaderHidden(true);
    setRootIsDecorated(false);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setMinimumHeight(40);
    header()->setStretchLastSection(false);
    header()->setMinimumSectionSize(24);
    header()->setSectionResizeMode(0, QHeaderView::Stretch);
    setColumnWidth(eyeColumn, 24);
    setColumnWidth(lockColumn, 24);
    connect(this, &QTreeWidget::itemActivated, this, [this](QTreeWidgetItem* item) {
        choose(Layer(m_rows[indexOfTopLevelItem(item)].layer));
    });
    connect(&view, &LevelView::sceneChanged, this, &LayersPanel::refresh);
    connect(&tools, &LevelTools::changed, this, &LayersPanel::showCurrent);
}

Layer LayersPanel::currentLayer() const {
    if (m_tools.uses().layer) {
        return m_view.choices().layer;
    }
    const ObjectRef selected = m_session.selection().value_or(ObjectRef());
    return selected.kind == ObjectKind::ReferenceImage ? Layer{Layer::Kind::Reference, selected.id}
                                                       : Layer{Layer::Kind::Objects};
}

std::optional<ObjectRef> LayersPanel::objectOf(const Layer& layer) const {
    switch (layer.kind) {
    case Layer::Kind::Data:
        return ObjectRef{ObjectKind::DataLayer, layer.id};
    case Layer::Kind::Art:
        return ObjectRef{ObjectKind::ArtLayer, layer.id, m_session.shownLevel()};
    case Layer::Kind::Reference:
        return ObjectRef{ObjectKind::ReferenceImage, layer.id, m_session.shownLevel()};
    default:
        return std::nullopt;
    }
}

void LayersPanel::step(int rows) {
    const auto next =
        std::ranges::find(m_rows, currentLayer(), &Row::layer) - m_rows.begin() + rows;
    if (next >= 0 && next < std::ssize(m_rows)) {
        choose(Layer(m_rows[next].layer));
    }
}

void LayersPanel::choose(const Layer& layer) {
    m_session.select(objectOf(layer));
    if (!layer.holdsCells()) {
        m_tools.chooseSelect();
    } else if (m_tools.uses().layer && !m_tools.uses().paint && !m_tools.uses().material) {
        // The eraser, the picker and the cell selection serve any layer.
        m_view.choices().layer = layer;
        Q_EMIT m_view.choices().changed();
        m_view.setFocus();
    } else {
        m_view.choices().chooseLayer(layer);
    }
}

void LayersPanel::toggleHidden(const Layer& layer) {
    const Id& level = m_session.shownLevel();
    const bool hides = !m_session.project().levels.at(level)->hiddenLayers.contains(layer.key());
    m_session.apply(hides ? tr("Hide Layer") : tr("Show Layer"),
                    [&](Project& project) { setLayerHidden(project, level, layer, hides); });
}

void LayersPanel::toggleLocked(const Layer& layer) {
    const Id& level = m_session.shownLevel();
    const bool locks = !m_session.project().levels.at(level)->lockedLayers.contains(layer.key());
    m_session.apply(locks ? tr("Lock Layer") : tr("Unlock Layer"),
                    [&](Project& project) { setLayerLocked(project, level, layer, locks); });
}

void LayersPanel::mousePressEvent(QMouseEvent* event) {
    const QModelIndex index = indexAt(event->pos());
    if (!index.isValid()) {
        return;
    }
    const Layer layer = m_rows[index.row()].layer;
    if (index.column() == eyeColumn) {
        toggleHidden(layer);
    } else if (index.column() == lockColumn) {
        toggleLocked(layer);
    } else {
        choose(layer);
    }
}

void LayersPanel::refresh() {
    const Project& project = m_session.project();
    const Level* level = findDocument(project.levels, m_session.shownLevel());
    std::vector<Row> rows;
    for (const Layer& layer :
         level != nullptr ? layersOf(project, m_session.shownLevel(), m_view.scene().storey().id())
                          : std::vector<Layer>()) {
        const std::optional<ObjectRef> object = objectOf(layer);
        const QString fixedName = layer.holdsCells() ? tr("Terrain") : tr("Objects");
        rows.push_back({layer, object ? toQt(findName(project, *object).value_or("")) : fixedName,
                        level->hiddenLayers.contains(layer.key()),
                        level->lockedLayers.contains(layer.key())});
    }
    if (rows != m_rows) {
        m_rows = std::move(rows);
        // In place, so that the list does not scroll away from a click.
        while (topLevelItemCount() > std::ssize(m_rows)) {
            delete takeTopLevelItem(topLevelItemCount() - 1);
        }
        constexpr std::array icons{"material", "data", "art", "actor", "picture"};
        const std::array helps{
            tr("Floors and walls."), tr("A data layer, which expressions can read."),
            tr("An art layer of tiles."), tr("Actors, and all else that is placed."),
            tr("A picture to trace.")};
        for (int index = 0; index < std::ssize(m_rows); ++index) {
            const auto& [layer, name, isHidden, isLocked] = m_rows[index];
            QTreeWidgetItem* item =
                index < topLevelItemCount() ? topLevelItem(index) : new QTreeWidgetItem(this);
            item->setText(0, name);
            item->setIcon(0, icon(icons[static_cast<std::size_t>(layer.kind)], &Theme::muted));
            item->setToolTip(0, plainTip(helps[static_cast<std::size_t>(layer.kind)]));
            item->setIcon(eyeColumn, isHidden ? icon("hidden", &Theme::warning)
                                              : icon("shown", &Theme::muted));
            item->setToolTip(eyeColumn, tr("Show or hide it."));
            item->setIcon(lockColumn, isLocked ? icon("locked", &Theme::warning)
                                               : icon("unlocked", &Theme::muted));
            item->setToolTip(lockColumn, tr("Lock it against changes, or unlock it."));
        }
    }
    showCurrent();
}

void LayersPanel::showCurrent() {
    QTreeWidgetItem* item = topLevelItem(
        static_cast<int>(std::ranges::find(m_rows, currentLayer(), &Row::layer) - m_rows.begin()));
    if (item != currentItem()) {
        setCurrentItem(item);
    }
}

} // namespace sandtable
