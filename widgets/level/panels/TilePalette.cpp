#include "widgets/level/panels/TilePalette.h"

#include "project/painting/Stamps.h"
#include "widgets/common/QtText.h"
#include "widgets/common/Theme.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QMouseEvent>
#include <QPainter>
#include <QScrollArea>
#include <QToolButton>

namespace sandtable {

class TileSheet : public QWidget {
public:
    explicit TileSheet(LevelView& view) : m_tiles(view.scene().tiles()), m_choices(view.choices()) {
        setAccessibleName(TilePalette::tr("Tiles"));
        setToolTip(TilePalette::tr("Click a tile, or drag over several, to paint with them."));
    }

    /// False if it has no tiles.
    bool showTileset(const Id& tileset) {
        if (std::exchange(m_tileset, tileset) != tileset) {
            m_chosen.reset();
        }
        m_count = m_tiles.sizeOf(tileset);
        setFixedSize(m_count.column * side, m_count.row * side);
        update();
        return m_count.column > 0 && m_count.row > 0;
    }

protected:
    void paintEvent(QPaintEvent* event) override {
        QPainter painter(this);
        const CellRect shown{tileAt(event->rect().topLeft()), tileAt(event->rect().bottomRight())};
        for (Cell tile = shown.first; tile.row <= shown.last.row; ++tile.row) {
            for (tile.column = shown.first.column; tile.column <= shown.last.column;
                 ++tile.column) {
                const QImage& image = m_tiles.lookOf(tileCell({m_tileset, tile})).image;
                const QRect area = areaOf({tile, tile}).adjusted(0, 0, -1, -1);
                painter.setRenderHint(QPainter::SmoothPixmapTransform, image.width() > side);
                painter.fillRect(area, Theme::current().field);
                painter.drawImage(area, image);
            }
        }
        if (m_chosen) {
            painter.setPen(QPen(Theme::current().accent, 2));
            painter.setBrush(withAlpha(Theme::current().accent, 50));
            painter.drawRect(areaOf(*m_chosen).adjusted(1, 1, -2, -2));
        }
    }

    void mousePressEvent(QMouseEvent* event) override {
        m_anchor = tileAt(event->pos());
        mouseMoveEvent(event);
    }

    void mouseMoveEvent(QMouseEvent* event) override {
        m_chosen = CellRect::spanning(m_anchor, tileAt(event->pos()));
        update();
    }

    void mouseReleaseEvent(QMouseEvent* /*event*/) override {
        if (m_chosen) {
            m_choices.chooseTiles(stampOfTiles(m_tileset, *m_chosen));
        }
    }

private:
    static constexpr int side = 25;

    Cell tileAt(const QPoint& pixel) const {
        return {std::clamp(pixel.x() / side, 0, std::max(m_count.column - 1, 0)),
                std::clamp(pixel.y() / side, 0, std::max(m_count.row - 1, 0))};
    }

    static QRect areaOf(const CellRect& tiles) {
        return {tiles.first.column * side, tiles.first.row * side, tiles.width() * side,
                tiles.height() * side};
    }

    TileCache& m_tiles;
    ToolChoices& m_choices;
    Id m_tileset;
    Cell m_count;
    Cell m_anchor;
    std::optional<CellRect> m_chosen;
};

TilePalette::TilePalette(LevelView& view, QAction& addTileset)
    : m_session(view.toolContext().session), m_tilesets(new QComboBox),
      m_advice(plainLabel({}, "muted")), m_sheet(new TileSheet(view)) {
    m_tilesets->setAccessibleName(tr("Tileset"));
    m_tilesets->setToolTip(
        tr("The tileset to choose from. Choosing it shows it in the Inspector."));
    m_tilesets->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    m_advice->setWordWrap(true);
    auto* addition = new QToolButton;
    addition->setDefaultAction(&addTileset);
    auto* top = new QHBoxLayout;
    top->addWidget(m_tilesets, 1);
    top->addWidget(addition);
    auto* scroller = new QScrollArea;
    scroller->setWidget(m_sheet);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(8, 6, 4, 4);
    column->addLayout(top);
    column->addWidget(m_advice);
    column->addWidget(scroller, 1);
    connect(m_tilesets, &QComboBox::activated, this, [this] {
        m_session.select(ObjectRef{ObjectKind::Tileset, toId(m_tilesets->currentData())});
        refresh();
    });
    connect(&m_session, &Session::projectChanged, this, &TilePalette::refresh);
    connect(&m_session, &Session::selectionChanged, this, &TilePalette::followSelection);
}

void TilePalette::followSelection() {
    if (const ObjectRef selected = m_session.selection().value_or(ObjectRef());
        selected.kind == ObjectKind::Tileset) {
        m_tilesets->setCurrentIndex(m_tilesets->findData(toQt(selected.id.text())));
        refresh();
    }
}

void TilePalette::refresh() {
    if (const Table& tilesets = m_session.project().settings->tilesets; tilesets != m_listed) {
        m_listed = tilesets;
        const QVariant current = m_tilesets->currentData();
        m_tilesets->clear();
        for (const auto& [id, tileset] : tilesets) {
            m_tilesets->addItem(toQt(tileset.name), toQt(id.text()));
        }
        m_tilesets->setCurrentIndex(std::max(m_tilesets->findData(current), 0));
    }
    m_advice->setVisible(!m_sheet->showTileset(toId(m_tilesets->currentData())));
    m_advice->setText(
        m_listed.empty()
            ? tr("Add a tileset with the button above, or drop a picture on the window.")
            : tr("This tileset has no tiles. Check its picture and tile size in the Inspector."));
}

} // namespace sandtable
