#include "terrain/CellsJson.h"

#include "base/Limits.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

constexpr std::array<std::string_view, 4> sideNames{"east", "south", "west", "north"};

double readHeight(const Json& json, double lowest) {
    if (json.asNumber() < lowest || json.asNumber() > CellContent::highest) {
        json.fail(fmt::format("should be from {} to {}", lowest, CellContent::highest));
    }
    return json.asNumber();
}

CellContent readKind(const Json& json, const std::vector<Record>& materials) {
    CellContent content{json.at("material").asId(),
                        readHeight(json.at("floor"), -CellContent::highest),
                        readHeight(json.at("rise"), 0.0)};
    if (!indexOfId(materials, content.material)) {
        json.at("material").fail("is not one of the bundle's materials");
    }
    const auto* const side = std::ranges::find(sideNames, json.at("uphill").asString());
    if (side == sideNames.end()) {
        json.at("uphill").fail(fmt::format("should be one of {}", fmt::join(sideNames, ", ")));
    }
    content.uphill = static_cast<Side>(side - sideNames.begin());
    content.wall = readHeight(json.at("wall"), 0.0);
    return content;
}

void readPairs(const Json& line, int row, const std::vector<CellContent>& kinds, CellGrid& cells) {
    const Json::Array& numbers = line.asArray();
    int column = 0;
    std::size_t pair = 0;
    for (; pair + 1 < numbers.size() && column < cells.width(); pair += 2) {
        const int length = numbers[pair].asInt(1, cells.width() - column);
        if (const int kind = numbers[pair + 1].asInt(-1, static_cast<int>(kinds.size()) - 1);
            kind >= 0) {
            cells.fill({{column, row}, {column + length - 1, row}}, kinds[kind]);
        }
        column += length;
    }
    if (column != cells.width() || pair != numbers.size()) {
        line.fail(
            fmt::format("should be pairs of count and kind that cover {} cells", cells.width()));
    }
}

Json writeKind(const CellContent& content) {
    return Json::object({{"material", content.material},
                         {"floor", content.floor},
                         {"rise", content.rise},
                         {"uphill", std::string(sideNames[static_cast<int>(content.uphill)])},
                         {"wall", content.wall.value_or(0.0)}})
        .onOneLine();
}

Json writeStorey(const Storey& storey) {
    std::map<CellContent, double> walls;
    for (std::size_t paint = 1; paint < storey.shapes().size(); ++paint) {
        walls[storey.cells().palette()[paint]] = storey.shapes()[paint].material.height;
    }
    auto [kinds, rows] = numberRows(storey.cells().mapped([&](CellContent content) {
        content.wall = walls.at(content);
        return content;
    }));
    Json json = Json::object(
        {{"id", storey.id()}, {"name", storey.name()}, {"elevation", storey.elevation()}});
    json.add("kinds", Json::arrayOf(kinds, writeKind));
    json.add("rows", std::move(rows));
    return json;
}

} // namespace

CellGrid readGridSize(const Json& level, const Json* storeys) {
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
    if (storeys != nullptr) {
        const std::size_t count =
            storeys->is<Json::Array>() ? storeys->asArray().size() : storeys->asObject().size() + 1;
        if (const auto cause = whyTooManyCells(width, height, count)) {
            storeys->fail(*cause, "limit.level_size");
        }
    }
    return {width, height};
}

const Json::Array& rowsFor(const CellGrid& cells, const Json& rows) {
    if (std::ssize(rows.asArray()) != cells.height()) {
        rows.fail(fmt::format("has {} rows, but the level's height is {}", rows.asArray().size(),
                              cells.height()));
    }
    return rows.asArray();
}

CellGrid readNumberedRows(const Json& rows, const std::vector<CellContent>& kinds, CellGrid empty) {
    int row = 0;
    for (const Json& line : rowsFor(empty, rows)) {
        readPairs(line, row++, kinds, empty);
    }
    return empty;
}

NumberedRows numberRows(const CellGrid& cells) {
    NumberedRows numbered;
    std::vector<int> numbers(cells.palette().size(), -1);
    for (int row = 0; row < cells.height(); ++row) {
        Json::Array pairs;
        for (const auto [length, paint] : cells.runsOf(row)) {
            if (paint != 0 && numbers[paint] < 0) {
                numbers[paint] = static_cast<int>(numbered.kinds.size());
                numbered.kinds.push_back(cells.palette()[paint]);
            }
            pairs.insert(pairs.end(), {length, numbers[paint]});
        }
        numbered.rows.emplace_back(std::move(pairs));
    }
    return numbered;
}

const Json& kindsAt(const Json& object, std::string_view key) {
    const Json& kinds = object.at(key);
    if (kinds.asArray().size() > limits::cellKinds) {
        kinds.fail(fmt::format("has more than the limit of {}", limits::cellKinds),
                   "limit.cell_kinds");
    }
    return kinds;
}

std::vector<Storey> readStoreys(const Json& json, const std::vector<Record>& materials) {
    const CellGrid empty = readGridSize(json, &json.at("storeys"));
    if (json.at("storeys").asArray().empty()) {
        json.at("storeys").fail("should have the ground at least");
    }
    return json.at("storeys").asList([&](const Json& storey) {
        const std::vector<CellContent> kinds =
            kindsAt(storey, "kinds").asList([&](const Json& kind) {
                return readKind(kind, materials);
            });
        CellGrid cells = readNumberedRows(storey.at("rows"), kinds, empty);
        return Storey(storey.at("id").asId(), storey.at("name").asString(),
                      readHeight(storey.at("elevation"), -CellContent::highest), std::move(cells),
                      materials);
    });
}

Json writeStoreys(const std::vector<Storey>& storeys) {
    const CellGrid& ground = storeys.front().cells();
    Json json = Json::object({{"width", ground.width()}, {"height", ground.height()}});
    json.add("storeys", Json::arrayOf(storeys, writeStorey));
    return json;
}

} // namespace sandtable
