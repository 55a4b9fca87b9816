#include "project/painting/Stamps.h"
#include "widgets/common/QtText.h"
#include "widgets/level/LevelTool.h"
#include "widgets/level/Marks.h"

namespace sandtable {
namespace {

/// Takes up what is in one cell to paint with, or several as a stamp.
class PickerTool final : public LevelTool {
    Q_DECLARE_TR_FUNCTIONS(PickerTool)

public:
    using LevelTool::LevelTool;

    void press(const Pointer& pointer) override { m_anchor = pointer.cell; }
    void drag(const Pointer& pointer) override {
        m_cells = CellRect::spanning(m_anchor, pointer.cell);
    }

    void release() override {
        const CellRect cells = scene().level().terrain.cells().clipped(
            std::exchange(m_cells, {}).value_or(CellRect()));
        if (cells.isEmpty()) {
            return;
        }
        if (cells.first != cells.last) {
            choices().chooseStamp(captureStamp(session().project(), context().canvas(), cells));
        } else if (const CellContent content = contentAt(cells.first); !content.isEmpty()) {
            takeUp(content, cells);
        }
    }

    void abandon() override { m_cells.reset(); }
    bool paintsCells() const override { return true; }

    void paint(QPainter& painter, const std::optional<Pointer>& hover) const override {
        if (!hover) {
            return;
        }
        const CellRect cells = m_cells.value_or(CellRect{hover->cell, hover->cell});
        paintMarquee(painter, areaOf(cells));
        if (cells.first != cells.last) {
            paintSize(painter, cells);
        } else if (const QString text = describe(contentAt(cells.first)); !text.isEmpty()) {
            paintPlate(painter, {areaOf(cells).center().x(), areaOf(cells).top() - 18}, text);
        }
    }

private:
    CellContent contentAt(Cell cell) const {
        return cellsOf(*session().project().levels.at(session().shownLevel()),
                       context().canvas().sheet)
            .contentAt(cell);
    }

    std::optional<Value> valueOf(const CellContent& content) const {
        const auto type = typeOfDataLayer(session().project(), choices().layer.id);
        return type ? dataValue(content, *type) : std::nullopt;
    }

    QString describe(const CellContent& content) const {
        if (choices().layer.kind != Layer::Kind::Terrain || content.isEmpty()) {
            const std::optional<Value> value = valueOf(content);
            return value ? toQt(displayText({}, *value)) : QString();
        }
        const QString name = toQt(
            findName(session().project(), {ObjectKind::Material, content.material}).value_or("?"));
        return content.floor != 0 ? tr("%1 at %2 m").arg(name, QString::number(content.floor))
                                  : name;
    }

    void takeUp(const CellContent& content, const CellRect& cell) {
        const Layer layer = choices().layer;
        if (layer.kind == Layer::Kind::Art) {
            choices().chooseTiles(captureStamp(session().project(), context().canvas(), cell));
        } else if (const std::optional<Value> value = valueOf(content)) {
            choices().values[layer.id] = *value;
            choices().chooseLayer(layer);
        } else if (layer.kind == Layer::Kind::Terrain && choices().terrainInk == Ink::Kind::Floor) {
            choices().metres[Ink::Kind::Floor] = content.floor;
            choices().chooseHeights(Ink::Kind::Floor);
        } else if (layer.kind == Layer::Kind::Terrain) {
            choices().chooseMaterial(content.material);
        }
    }

    Cell m_anchor;
    std::optional<CellRect> m_cells;
};

} // namespace

std::unique_ptr<LevelTool> makePickerTool(ToolContext& context) {
    return std::make_unique<PickerTool>(context);
}

} // namespace sandtable
