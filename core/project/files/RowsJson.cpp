#include "project/files/RowsJson.h"

#include "base/Limits.h"
#include "project/files/PropertiesJson.h"
#include "terrain/CellsJson.h"

#include <fmt/format.h>

#include <charconv>

namespace sandtable {
namespace {

/// The count after the "*" of a run; 1 without one.
int runLength(const Json& json, std::string_view run) {
    const std::size_t star = run.find('*');
    if (star == std::string_view::npos) {
        return 1;
    }
    int length = 0;
    const char* end = run.data() + run.size();
    if (star == 0 || std::from_chars(run.data() + star + 1, end, length).ptr != end || length < 1) {
        json.fail(
            fmt::format("has \"{}\" where a material and a count, as in wall*12, should be", run));
    }
    return length;
}

void readRow(const Json& json, int row, CellGrid& cells) {
    const std::string_view text = json.asString();
    int column = 0;
    for (std::size_t start = text.find_first_not_of(' '); start != std::string_view::npos;) {
        const std::string_view run = text.substr(start, text.find(' ', start) - start);
        const int length = runLength(json, run);
        const std::optional<CellContent> content = parseCellContent(run.substr(0, run.find('*')));
        if (!content) {
            json.fail(
                fmt::format("has \"{}\" where a cell such as floor, floor@1.5, floor@1/e0.5 or "
                            "wall^2 should be, with heights of at most {} m",
                            run, CellContent::highest));
        }
        if (length > cells.width() - column) {
            json.fail(fmt::format("has more cells than the level's width of {}", cells.width()));
        }
        if (!cells.fill({{column, row}, {column + length - 1, row}}, *content)) {
            json.fail(fmt::format("takes the storey past the limit of {} kinds of cell",
                                  limits::cellKinds),
                      "limit.cell_kinds");
        }
        column += length;
        start = text.find_first_not_of(' ', start + run.size());
    }
    if (column != cells.width()) {
        json.fail(fmt::format("has {} cells, but the level's width is {}", column, cells.width()));
    }
}

} // namespace

CellGrid readRows(const Json& object, CellGrid empty) {
    int row = 0;
    for (const Json& line : rowsFor(empty, object.at("rows"))) {
        readRow(line, row++, empty);
    }
    return empty;
}

Json writeRows(const CellGrid& cells) {
    std::vector<std::string> texts(cells.palette().size());
    std::ranges::transform(cells.palette(), texts.begin(),
                           [](const CellContent& content) { return toText(content); });
    Json::Array rows;
    for (int row = 0; row < cells.height(); ++row) {
        std::string line;
        for (const CellGrid::Run& run : cells.runsOf(row)) {
            line += line.empty() ? "" : " ";
            line += texts[run.paint];
            line += run.length > 1 ? fmt::format("*{}", run.length) : "";
        }
        rows.emplace_back(std::move(line));
    }
    return rows;
}

Sheets readSheets(const Json& object, std::string_view key, const CellGrid& empty) {
    return readById(object, key, [&](const Json& sheet, const Id&) {
        if (!sheet.membersExcept({"rows"}).empty()) {
            sheet.fail("has more than \"rows\", and saving would lose the rest");
        }
        return readRows(sheet, empty);
    });
}

Json writeSheets(const Sheets& sheets) {
    return writeById(
        sheets, [](const CellGrid& cells) { return Json::object({{"rows", writeRows(cells)}}); });
}

void requireRoomForLayers(const Json& object, const CellGrid& empty, std::size_t layers) {
    if (const auto cause = whyTooManyLayers(empty.width(), empty.height(), layers)) {
        object.fail(*cause, "limit.layers");
    }
}

Stamp readStamp(const Json& json) {
    const CellGrid empty = readGridSize(json, nullptr);
    requireRoomForLayers(json, empty, json.membersAt("data").size() + json.membersAt("art").size());
    return {readRows(json, empty), readSheets(json, "data", empty), readSheets(json, "art", empty)};
}

Json writeStamp(const Stamp& stamp) {
    Json json = Json::object({{"width", stamp.terrain.width()},
                              {"height", stamp.terrain.height()},
                              {"rows", writeRows(stamp.terrain)}});
    json.addUnlessEmpty("data", writeSheets(stamp.data));
    json.addUnlessEmpty("art", writeSheets(stamp.art));
    return json;
}

} // namespace sandtable
