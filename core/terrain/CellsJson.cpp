#include "terrain/CellsJson.h"

#include "base/Limits.h"

#include <fmt/format.h>

namespace sandtable {

CellGrid readGridSize(const Json& level) {
    const auto side = [&](std::string_view key) {
        const int cells = level.at(key).asInt(1);
        if (cells > limits::levelSide) {
            level.at(key).fail(
                fmt::format("is {}, past the limit of {} cells a side", cells, limits::levelSide),
                "limit.level_size");
        }
        return cells;
    };
    const int width = side("width");
    const int height = side("height");
    if (std::ssize(level.at("rows").asArray()) != height) {
        level.at("rows").fail(fmt::format("has {} rows, but the level's height is {}",
                                          level.at("rows").asArray().size(), height));
    }
    return {width, height};
}

CellGrid readCells(const Json& json, const std::vector<Record>& materials) {
    CellGrid cells = readGridSize(json);
    for (int row = 0; row < cells.height(); ++row) {
        const Json& line = json.at("rows").asArray()[row];
        const Json::Array& numbers = line.asArray();
        int column = 0;
        for (std::size_t pair = 0; pair + 1 < numbers.size(); pair += 2) {
            const int length = numbers[pair].asInt(1, cells.width() - column);
            const int material =
                numbers[pair + 1].asInt(-1, static_cast<int>(materials.size()) - 1);
            cells.fill({{column, row}, {column + length - 1, row}},
                       material < 0 ? Id() : materials[material].id);
            column += length;
        }
        if (column != cells.width() || numbers.size() % 2 != 0) {
            line.fail(fmt::format("should be pairs of count and material that cover {} cells",
                                  cells.width()));
        }
    }
    return cells;
}

Json writeCells(const CellGrid& cells, const std::vector<Record>& materials) {
    std::vector<int> indexOfPaint;
    for (const Id& material : cells.palette()) {
        const auto index = indexOfId(materials, material);
        indexOfPaint.push_back(index ? static_cast<int>(*index) : -1);
    }
    Json::Array rows;
    for (int row = 0; row < cells.height(); ++row) {
        Json::Array numbers;
        for (const CellGrid::Run& run : cells.runsOf(row)) {
            numbers.emplace_back(run.length);
            numbers.emplace_back(indexOfPaint[run.paint]);
        }
        rows.emplace_back(std::move(numbers));
    }
    Json json = Json::object({{"width", cells.width()}, {"height", cells.height()}});
    json.add("rows", std::move(rows));
    return json;
}

} // namespace sandtable
