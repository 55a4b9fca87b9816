#include "widgets/importing/ImportPreview.h"

#include "widgets/common/Theme.h"
#include "widgets/level/CellPainting.h"

#include <QPainter>
#include <QVBoxLayout>

namespace sandtable {
namespace {

constexpr int margin = 12;

QColor wallTint() {
    return withAlpha(Theme::current().alert, 120);
}

} // namespace

ImportPreview::ImportPreview(const Jobs& jobs)
    : m_compiler(m_session, jobs), m_player(m_session, m_compiler, jobs),
      m_clips(std::make_unique<ClipViewer>(m_session, ClipViewer::Use::Watching)) {
    auto* whole = new QVBoxLayout(this);
    whole->setContentsMargins({});
    whole->addWidget(m_clips.get());
    m_clips->hide();
    setAccessibleName(tr("Preview"));
    setMinimumSize(360, 240);
    m_picture.setOverlays({.sight = false, .grid = false});
    connect(&m_compiler, &LiveCompiler::compiled, this, [this] {
        m_level.showCompilation(m_compiler.latest());
        update();
    });
}

void ImportPreview::showDocument(const Project& project, const ObjectRef& document) {
    m_session.open(project);
    m_session.select(document);
    m_shown = document.kind;
    m_level.showCompilation({});
    m_clips->setVisible(document.kind == ObjectKind::Clip);
    if (document.kind == ObjectKind::Level) {
        m_level.showProject(project, document.id);
    }
    update();
}

void ImportPreview::showText(const QString& text) {
    m_shown.reset();
    m_clips->hide();
    m_text = text;
    update();
}

void ImportPreview::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), Theme::current().canvas);
    if (m_shown == ObjectKind::Level) {
        paintLevel(painter);
    } else if (m_shown == ObjectKind::Graph) {
        paintGraph(painter);
    } else {
        painter.setPen(palette().color(QPalette::Text));
        painter.drawText(rect().adjusted(3 * margin, margin, -3 * margin, -margin),
                         Qt::AlignCenter | Qt::TextWordWrap, m_text);
    }
}

void ImportPreview::paintLevel(QPainter& painter) {
    const Box box = m_level.footprint();
    const Vec2 extent = glm::max(onGround(box.max - box.min), Vec2(0.1));
    m_view = {size(), onGround(box.min + box.max) / 2.0,
              std::min((width() - (2 * margin)) / extent.x, (height() - (2 * margin)) / extent.y)};
    m_picture.paintGround(painter);
    m_picture.paintObjects(painter);
    paintWalls(painter);
    paintLegend(painter);
}

/// Art hides them, and which cells are solid is what there is to judge here.
void ImportPreview::paintWalls(QPainter& painter) const {
    const Terrain& terrain = m_level.level().terrain;
    std::vector<QRgb> tints;
    for (const CellShape& shape : m_level.storey().shapes()) {
        tints.push_back(shape.material.exists && shape.material.blocksMovement
                            ? qPremultiply(wallTint().rgba())
                            : 0);
    }
    if (!m_level.level().art.empty()) {
        paintCellColours(painter, m_view, terrain.cellSize(), terrain.cells(), tints);
    }
}

void ImportPreview::paintLegend(QPainter& painter) const {
    const Box box = m_level.footprint();
    const Vec3 size = box.max - box.min;
    if (m_level.level().terrain.cells().width() == 1 && m_level.level().meshes.empty()) {
        return; // It has no ground to tell of.
    }
    QString text = tr("%1 × %2 m").arg(size.x, 0, 'f', 1).arg(size.z, 0, 'f', 1);
    if (size.y > 0) {
        text += tr(", %1 m high").arg(size.y, 0, 'f', 1);
    }
    // Most likely it was made in centimetres.
    constexpr double suspiciousMetres = 1000;
    if (!m_level.level().meshes.empty() && std::max({size.x, size.y, size.z}) > suspiciousMetres) {
        text += tr(". That is vast: is the scale right?");
    } else {
        text += m_level.level().art.empty() ? tr(". The navmesh is teal.")
                                            : tr(". Solid cells are red, and the navmesh is teal.");
    }
    const QRect plate = fontMetrics().boundingRect(text).adjusted(-8, -4, 8, 4);
    const QRect area(QPoint(0, height() - plate.height()), plate.size());
    painter.fillRect(area, withAlpha(Theme::current().panel, 230));
    painter.setPen(palette().color(QPalette::Text));
    painter.drawText(area, Qt::AlignCenter, text);
}

void ImportPreview::paintGraph(QPainter& painter) {
    const QRectF content = m_graph.contentBounds().adjusted(-margin, -margin, margin, margin);
    const double scale = std::min({width() / content.width(), height() / content.height(), 1.0});
    QRectF area({}, QSizeF(size()) / scale);
    area.moveCenter(content.center());
    painter.setRenderHint(QPainter::Antialiasing);
    m_graph.paintPicture(painter, rect(), area);
}

} // namespace sandtable
