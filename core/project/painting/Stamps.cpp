#include "project/painting/Stamps.h"

#include "project/edits/ObjectEdits.h"

namespace sandtable {
namespace {

std::vector<Layer> layersUnder(const Project& project, const Canvas& canvas) {
    if (canvas.sheet.layer.kind != Layer::Kind::Terrain) {
        return canvas.sheet.layer.holdsCells() ? std::vector{canvas.sheet.layer}
                                               : std::vector<Layer>();
    }
    std::vector<Layer> layers = layersOf(project, canvas.level, canvas.sheet.storey);
    std::erase_if(layers, [&](const Layer& layer) {
        return !layer.holdsCells() || (layer != canvas.sheet.layer &&
                                       !isEditable(*project.levels.at(canvas.level), layer));
    });
    return layers;
}

CellGrid turnedGrid(const CellGrid& cells, Layer::Kind layer, const Orientation& turn) {
    const Cell size{cells.width(), cells.height()};
    const CellRect bounds = turnedRect(cells.bounds(), turn, size);
    CellGrid turned(bounds.width(), bounds.height());
    cells.forEachRun(cells.bounds(), [&](const CellRect& run, CellGrid::Paint paint) {
        turned.fill(turnedRect(run, turn, size),
                    turnedContent(cells.palette()[paint], layer, turn));
    });
    return turned;
}

int floorToMultiple(int value, int step) {
    return value - (((value % step) + step) % step);
}

void fillWithPattern(CellGrid& cells, const CellRect& rect, const CellGrid& pattern, Cell origin) {
    const CellRect within = cells.clipped(rect) + (Cell() - origin);
    for (int top = floorToMultiple(within.first.row, pattern.height()); top <= within.last.row;
         top += pattern.height()) {
        for (int left = floorToMultiple(within.first.column, pattern.width());
             left <= within.last.column; left += pattern.width()) {
            const Cell corner{left, top};
            pattern.forEachRun(within + (Cell() - corner),
                               [&](const CellRect& run, CellGrid::Paint paint) {
                                   if (paint != 0) {
                                       cells.fill(run + corner + origin, pattern.palette()[paint]);
                                   }
                               });
        }
    }
}

} // namespace

Stamp captureStamp(const Project& project, const Canvas& canvas, const CellRect& rect) {
    const Level& level = *project.levels.at(canvas.level);
    const CellRect inside = level.cells.clipped(rect);
    Stamp stamp{CellGrid(inside.width(), inside.height())};
    for (const Layer& layer : layersUnder(project, canvas)) {
        CellGrid piece = cellsOf(level, {canvas.sheet.storey, layer})
                             .resized(inside.width(), inside.height(), Cell() - inside.first);
        if (layer.kind == Layer::Kind::Terrain) {
            stamp.terrain = std::move(piece);
        } else if (!piece.isBlank()) {
            (layer.kind == Layer::Kind::Art ? stamp.art : stamp.data)[layer.id] = std::move(piece);
        }
    }
    return stamp;
}

Stamp stampOfTiles(const Id& tileset, const CellRect& tiles) {
    Stamp stamp{CellGrid(tiles.width(), tiles.height())};
    CellGrid& art = stamp.art[Id("tiles")] = stamp.terrain;
    for (Cell cell; cell.row < art.height(); ++cell.row) {
        for (cell.column = 0; cell.column < art.width(); ++cell.column) {
            art.fill({cell, cell}, tileCell({tileset, tiles.first + cell}));
        }
    }
    return stamp;
}

Stamp turnedStamp(const Stamp& stamp, const Orientation& turn) {
    Stamp turned{turnedGrid(stamp.terrain, Layer::Kind::Terrain, turn)};
    for (const auto& [id, cells] : stamp.data) {
        turned.data[id] = turnedGrid(cells, Layer::Kind::Data, turn);
    }
    for (const auto& [id, cells] : stamp.art) {
        turned.art[id] = turnedGrid(cells, Layer::Kind::Art, turn);
    }
    return turned;
}

std::vector<std::pair<Layer, const CellGrid*>> targetsOf(const Project& project,
                                                         const Canvas& canvas, const Stamp& stamp) {
    const Level& level = *project.levels.at(canvas.level);
    std::vector<std::pair<Layer, const CellGrid*>> targets{{Layer(), &stamp.terrain}};
    if (canvas.sheet.layer.kind == Layer::Kind::Art && stamp.art.size() == 1 &&
        stamp.terrain.isBlank()) {
        targets = {{canvas.sheet.layer, &stamp.art.begin()->second}};
    } else {
        for (const Id& id : artLayersUpwards(level, canvas.sheet.storey)) {
            targets.emplace_back(Layer{Layer::Kind::Art, id}, findIn(stamp.art, id));
        }
    }
    for (const auto& [id, layer] : project.settings->dataLayers) {
        targets.emplace_back(Layer{Layer::Kind::Data, id}, findIn(stamp.data, id));
    }
    std::erase_if(targets, [&](const auto& target) {
        return target.second == nullptr || !isEditable(level, target.first);
    });
    return targets;
}

void paintStamp(Project& project, const Canvas& canvas, const CellPatch& shape, const Stamp& stamp,
                Cell origin) {
    for (const auto& [layer, pattern] : targetsOf(project, canvas, stamp)) {
        Level& level = project.levels.at(canvas.level).edit();
        const SheetRef sheet{canvas.sheet.storey, layer};
        CellGrid cells = cellsOf(level, sheet);
        const Cell size{cells.width(), cells.height()};
        for (const Orientation& image : imagesIn(canvas.mirror)) {
            const CellGrid turned =
                image == Orientation() ? *pattern : turnedGrid(*pattern, layer.kind, image);
            const Cell corner = turnedRect(pattern->bounds() + origin, image, size).first;
            for (const CellRect& rect : shape) {
                fillWithPattern(cells, turnedRect(rect, image, size), turned, corner);
            }
        }
        storeCells(level, sheet, std::move(cells));
    }
}

void clearCells(Project& project, Canvas canvas, const CellRect& rect) {
    canvas.mirror = Mirror::None;
    for (const Layer& layer : layersUnder(project, canvas)) {
        canvas.sheet.layer = layer;
        paint(project, canvas, {rect}, {});
    }
}

ObjectRef saveStamp(Project& project, const std::string& name, Stamp stamp) {
    const auto& stamps = project.settings->stamps;
    const auto same =
        std::ranges::find(stamps, name, [](const auto& saved) { return saved.second.name; });
    ObjectRef object = same != stamps.end() ? ObjectRef{ObjectKind::Stamp, same->first}
                                            : addObject(project, ObjectKind::Stamp, name);
    project.settings.edit().stamps.at(object.id).stamp = std::move(stamp);
    return object;
}

} // namespace sandtable
