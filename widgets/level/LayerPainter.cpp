#include "widgets/level/LayerPainter.h"

#include "brain/Declarations.h"
#include "project/Sections.h"
#include "project/compile/Resolve.h"
#include "widgets/common/QtText.h"
#include "widgets/common/Theme.h"
#include "widgets/level/ArtPainter.h"
#include "widgets/level/CellPainting.h"
#include "widgets/level/TerrainPainter.h"

#include <QPainter>

namespace sandtable {
namespace {

QColor tintIn(const Fields& layer, const ValueType& type, const CellContent& cell) {
    const std::optional<Value> value = dataValue(cell, type);
    if (!value) {
        return cell.isEmpty() ? Qt::transparent : Theme::current().misfit;
    }
    const Value unpainted = convertTo(type, layer["unpainted"]).value_or(blankValue(type));
    QColor colour(colourValue(layer.get<std::string>("colour")));
    double strength = *value == unpainted ? 0.0 : 0.35;
    if (const auto* option = std::get_if<std::string>(&*value)) {
        // The golden angle keeps any number of hues apart.
        const auto index = std::ranges::find(type.options, *option) - type.options.begin();
        colour.setHsv(static_cast<int>((std::max(colour.hue(), 0) + (137 * (index + 359))) % 360),
                      colour.saturation(), colour.value());
    } else if (type.element != FieldType::Bool) {
        const auto number = [](const Value& held) {
            return std::get<double>(convertTo({FieldType::Float}, held).value_or(0.0));
        };
        const double reach =
            std::max({std::abs(layer.get<double>("most") - number(unpainted)),
                      std::abs(layer.get<double>("least") - number(unpainted)), 1e-9});
        strength = std::min(std::abs(number(*value) - number(unpainted)) / reach, 1.0);
    }
    return withAlpha(colour, static_cast<int>(45 + (160 * strength)));
}

std::vector<QRgb> tintsOf(const Project& project, const Id& layer,
                          std::span<const CellContent> cells) {
    const Fields fields =
        withDefaults(dataLayerDescriptor(), project.settings->dataLayers.at(layer).properties);
    const ValueType type = typeOfDataLayer(project, layer).value_or(ValueType());
    std::vector<QRgb> tints;
    for (const CellContent& cell : cells) {
        tints.push_back(qPremultiply(tintIn(fields, type, cell).rgba()));
    }
    return tints;
}

} // namespace

QColor tintOf(const Project& project, const Id& layer, const CellContent& cell) {
    return QColor::fromRgba(qUnpremultiply(tintsOf(project, layer, {&cell, 1}).front()));
}

LayerPainter::LayerPainter(QPainter& painter, const Viewport& view, const LevelScene& scene)
    : m_painter(painter), m_view(view), m_scene(scene),
      m_cellSize(scene.level().terrain.cellSize()) {
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing, false);
}

LayerPainter::~LayerPainter() {
    m_painter.restore();
}

void LayerPainter::paintStoreys(const Overlays& overlays) {
    const Terrain& terrain = m_scene.level().terrain;
    const CellRect cells = terrain.cells().clipped(cellsInView(m_view, m_cellSize));
    if (cells.isEmpty()) {
        return;
    }
    std::vector<const Storey*> upwards(terrain.storeys().size());
    std::ranges::transform(terrain.storeys(), upwards.begin(),
                           [](const Storey& storey) { return &storey; });
    std::ranges::stable_sort(upwards, {}, &Storey::elevation);
    const QRectF area = m_view.toScreen(cells, m_cellSize);
    m_painter.fillRect(area, Theme::current().panel);
    ArtPainter artPainter(m_painter, m_view, m_scene);
    double opacity = 1.0;
    for (const Storey* storey : upwards) {
        const bool isShown = storey == &m_scene.storey();
        m_painter.setOpacity(opacity);
        if (isShown && storey != upwards.front()) {
            m_painter.fillRect(area, withAlpha(Theme::current().panel, 150));
        }
        if (m_scene.isVisible({})) {
            paintStorey(m_painter, m_view, *storey, m_cellSize, storey != upwards.front());
        }
        for (const ArtSheet& art : m_scene.level().art) {
            if (art.storey == storey->id() && m_scene.isVisible({Layer::Kind::Art, art.id})) {
                m_painter.setOpacity(opacity * art.fields.get<double>("opacity"));
                artPainter.paintLayer(art);
            }
        }
        opacity = isShown ? 0.35 : opacity;
    }
    m_painter.setOpacity(1);
    if (m_scene.isVisible({Layer::Kind::Objects})) {
        artPainter.paintPictures({});
    }
    if (overlays.grid && m_view.scale * m_cellSize >= detailedCellPixels) {
        paintGridLines(m_painter, m_view, cells, m_cellSize);
    }
    if (overlays.heights) {
        paintHeights();
    }
}

void LayerPainter::paintHeights() {
    const CellGrid& cells = m_scene.storey().cells();
    paintCellTexts(m_painter, m_view, m_cellSize, cells, [&](CellGrid::Paint paint) {
        const CellContent& cell = cells.palette()[paint];
        const double top = cell.floor + cell.rise + cell.wall.value_or(0.0);
        return top != 0 ? QString::number(roundTo(top, 10)) : QString();
    });
}

void LayerPainter::paintData(const Layer& painted) {
    for (const DataSheet& sheet : m_scene.level().data) {
        const Layer layer{Layer::Kind::Data, sheet.layer};
        if (sheet.storey != m_scene.storey().id() || !m_scene.isVisible(layer)) {
            continue;
        }
        m_painter.setOpacity(layer == painted ? 1.0 : 0.5);
        paintLoose(layer, sheet.cells, {});
        if (layer == painted) {
            paintCellTexts(m_painter, m_view, m_cellSize, sheet.cells, [&](CellGrid::Paint paint) {
                return toQt(displayText(
                    {}, dataValue(sheet.cells.palette()[paint], sheet.type).value_or("?")));
            });
        }
    }
}

void LayerPainter::paintReferenceImages() {
    for (const Record& reference : m_scene.recordsOf(ObjectKind::ReferenceImage)) {
        if (!m_scene.isVisible({Layer::Kind::Reference, reference.id})) {
            continue;
        }
        const Fields& fields = reference.fields;
        const QSizeF size =
            QSizeF(fields.get<double>("width"), fields.get<double>("length")) * m_view.scale;
        m_painter.save();
        m_painter.setRenderHint(QPainter::SmoothPixmapTransform);
        m_painter.setOpacity(fields.get<double>("opacity"));
        m_painter.translate(m_view.toScreen(fields.get<Vec3>("position")));
        m_painter.rotate(-fields.get<double>("facing"));
        m_painter.drawImage(QRectF(QPointF(size.width(), size.height()) / -2, size),
                            m_scene.tiles().picture(fields.get<Id>("image")));
        m_painter.restore();
    }
}

void LayerPainter::paintLoose(const Layer& layer, const CellGrid& cells, Cell corner) {
    const Viewport view = viewFrom(m_view, corner, m_cellSize);
    const Project& project = m_scene.project();
    if (layer.kind == Layer::Kind::Art) {
        const ArtSheet* sheet = findById(m_scene.level().art, layer.id);
        ArtPainter(m_painter, view, m_scene)
            .paintTiles(cells, sheet != nullptr ? sheet->fields : Fields(artLayerDescriptor()));
    } else if (layer.kind == Layer::Kind::Terrain) {
        paintStorey(m_painter, view,
                    Storey({}, {}, 0, cells, resolveTable(project, ObjectKind::Material)),
                    m_cellSize, false);
    } else if (project.settings->dataLayers.contains(layer.id)) {
        paintCellColours(m_painter, view, m_cellSize, cells,
                         tintsOf(project, layer.id, cells.palette()));
    }
}

} // namespace sandtable
