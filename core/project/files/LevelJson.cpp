#include "agents/Components.h"
#include "base/Limits.h"
#include "project/Sections.h"
#include "project/files/DocumentJson.h"
#include "project/files/PropertiesJson.h"
#include "sim/Descriptors.h"
#include "terrain/CellsJson.h"

#include <fmt/format.h>

#include <charconv>

namespace sandtable {
namespace {

constexpr std::string_view emptyCellName = ".";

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

// A row names its materials rather than numbering them, so that rows merge line by line.
void readRow(const Json& json, int row, CellGrid& cells) {
    const std::string_view text = json.asString();
    int column = 0;
    for (std::size_t start = text.find_first_not_of(' '); start != std::string_view::npos;) {
        const std::string_view run = text.substr(start, text.find(' ', start) - start);
        const std::string_view material = run.substr(0, run.find('*'));
        const int length = runLength(json, run);
        if (length > cells.width() - column) {
            json.fail(fmt::format("has more cells than the level's width of {}", cells.width()));
        }
        cells.fill({{column, row}, {column + length - 1, row}},
                   material == emptyCellName ? Id() : Id(std::string(material)));
        if (cells.palette().size() > limits::materials + 1) {
            json.fail(
                fmt::format("takes the level past the limit of {} materials", limits::materials),
                "limit.materials");
        }
        column += length;
        start = text.find_first_not_of(' ', start + run.size());
    }
    if (column != cells.width()) {
        json.fail(fmt::format("has {} cells, but the level's width is {}", column, cells.width()));
    }
}

std::string writeRow(const CellGrid& cells, int row) {
    std::string text;
    for (const CellGrid::Run& run : cells.runsOf(row)) {
        text += text.empty() ? "" : " ";
        text += run.paint == 0 ? emptyCellName : cells.palette()[run.paint].text();
        text += run.length > 1 ? fmt::format("*{}", run.length) : "";
    }
    return text;
}

PlacedActor readPlacedActor(const Json& json, const Id& id) {
    const Json* archetype = json.find("archetype");
    return {json.stringAt("name", id.text()), archetype != nullptr ? archetype->asId() : Id(),
            readProperties(json, &placementDescriptor(), {"name", "archetype", "components"}),
            readComponents(json)};
}

Json writePlacedActor(const PlacedActor& actor) {
    Json json = Json::object({{"name", actor.name}});
    json.addUnlessEmpty("archetype", actor.archetype);
    json.addAll(writeProperties(actor.placement, &placementDescriptor()));
    json.addUnlessEmpty("components", writeComponents(actor.overrides, Defaults::Keep));
    return json;
}

PlacedRoute readPlacedRoute(const Json& json, const Id& id) {
    return {json.stringAt("name", id.text()),
            readProperties(json, &routeDescriptor(), {"name", "points"}),
            json.at("points").asList(&Json::asPosition)};
}

Json writePlacedRoute(const PlacedRoute& route) {
    Json json = Json::object({{"name", route.name}});
    json.addAll(writeProperties(route.properties, &routeDescriptor()));
    json.add("points", Json::arrayOf(route.points, std::identity()));
    return json;
}

} // namespace

Level readLevel(const Json& json, const Id& id) {
    if (json.membersAt("actors").size() > limits::actors) {
        json.at("actors").fail(fmt::format("has more than the limit of {}", limits::actors),
                               "limit.actors");
    }
    Level level{.name = json.stringAt("name", id.text()),
                .properties = readProperties(
                    json, &levelDescriptor(),
                    {"format", "name", "width", "height", "rows", "actors", "routes"}),
                .cells = readGridSize(json),
                .actors = Cow(readById(json, "actors", readPlacedActor)),
                .routes = Cow(readById(json, "routes", readPlacedRoute))};
    for (int row = 0; row < level.cells.height(); ++row) {
        readRow(json.at("rows").asArray()[row], row, level.cells);
    }
    return level;
}

void writeDocument(const Level& level, Json& file) {
    file.add("name", level.name);
    file.addAll(writeProperties(level.properties, &levelDescriptor()));
    file.add("width", level.cells.width());
    file.add("height", level.cells.height());
    Json::Array rows;
    for (int row = 0; row < level.cells.height(); ++row) {
        rows.emplace_back(writeRow(level.cells, row));
    }
    file.add("rows", std::move(rows));
    file.addUnlessEmpty("actors", writeById(*level.actors, writePlacedActor));
    file.addUnlessEmpty("routes", writeById(*level.routes, writePlacedRoute));
}

} // namespace sandtable
