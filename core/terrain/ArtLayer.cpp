#include "terrain/ArtLayer.h"

#include "base/CommonFields.h"
#include "base/FieldsJson.h"
#include "terrain/CellsJson.h"

#include <fmt/format.h>

#include <charconv>

namespace sandtable {
namespace {

constexpr int largestPicture = 32'767;

FieldDescriptor pixelsField(std::string id, std::string label, std::string help, int least) {
    return {.id = std::move(id),
            .label = std::move(label),
            .help = std::move(help),
            .type = FieldType::Int,
            .defaultValue = least * 16,
            .unit = "px",
            .min = static_cast<double>(least),
            .max = largestPicture};
}

FieldDescriptor tileShiftField(std::string id, std::string label, std::string help) {
    FieldDescriptor field = pixelsField(std::move(id), std::move(label), std::move(help), 0);
    field.min = -largestPicture;
    return field;
}

FieldDescriptor cellsField(std::string id, std::string label, std::string help) {
    return numberField(std::move(id), std::move(label), std::move(help), 0, "cells", maxCoordinate,
                       -maxCoordinate);
}

CellContent readTile(const Json& json, const std::vector<Record>& tilesets) {
    const Id tileset = json.at("tileset").asId();
    if (!indexOfId(tilesets, tileset)) {
        json.at("tileset").fail("is not one of the bundle's tilesets");
    }
    return tileCell(
        {tileset,
         {json.at("column").asInt(0, largestPicture), json.at("row").asInt(0, largestPicture)},
         {json.at("swap_axes").asBool(), json.at("flip_x").asBool(), json.at("flip_y").asBool()}});
}

Json writeTile(const CellContent& cell) {
    const Tile tile = tileIn(cell).value_or(Tile());
    return Json::object({{"tileset", tile.tileset},
                         {"column", tile.place.column},
                         {"row", tile.place.row},
                         {"swap_axes", tile.turn.swapsAxes},
                         {"flip_x", tile.turn.flipsColumns},
                         {"flip_y", tile.turn.flipsRows}})
        .onOneLine();
}

} // namespace

const TypeDescriptor& tilesetDescriptor() {
    static const TypeDescriptor descriptor{
        .id = "tileset",
        .label = "Tileset",
        .help = "A picture cut into tiles, for art layers.",
        .fields = {{.id = "image",
                    .label = "Picture",
                    .help = "One of the pictures in the project's assets folder.",
                    .type = FieldType::Reference,
                    .defaultValue = Id(),
                    .refersTo = "picture",
                    .optional = true},
                   pixelsField("tile_width", "Tile width", "Of one tile in the picture.", 1),
                   pixelsField("tile_height", "Tile height", "Of one tile in the picture.", 1),
                   pixelsField("margin", "Margin", "Between the picture's edge and the tiles.", 0),
                   pixelsField("spacing", "Spacing", "Between one tile and the next.", 0),
                   tileShiftField("offset_x", "Offset right",
                                  "Moves each tile, on a layer that has a cell width."),
                   tileShiftField("offset_y", "Offset down",
                                  "Moves each tile, on a layer that has a cell height."),
                   boolField("keyed", "Colour key",
                             "One colour of the picture counts as transparent.", false),
                   onlyIf({"keyed", {true}}, colourField("key_colour", "Key colour",
                                                         "The transparent one.", "#ff00ff"))}};
    return descriptor;
}

const TypeDescriptor& artLayerDescriptor() {
    static const TypeDescriptor descriptor{
        .id = "art_layer",
        .label = "Art layer",
        .help = "Tiles that are drawn over a storey. They change no behaviour.",
        .fields = {
            {.id = "storey",
             .label = "Storey",
             .help = "The storey that it covers. With none, the ground.",
             .type = FieldType::Reference,
             .defaultValue = Id(),
             .refersTo = "storey",
             .optional = true},
            {.id = "order",
             .label = "Order",
             .help = "A layer with a higher number is drawn on top.",
             .type = FieldType::Int,
             .defaultValue = 0,
             .min = -1'000'000,
             .max = 1'000'000},
            {.id = "opacity",
             .label = "Opacity",
             .help = "1 hides what is under its tiles.",
             .defaultValue = 1.0,
             .min = 0,
             .max = 1},
            colourField("tint", "Tint", "Multiplies its colours.", "#ffffff"),
            numberField("cell_width", "Cell width",
                        "The pixels of a tile that span one cell. A tile of another size stands in "
                        "its cell's bottom left corner. With 0, each is stretched to fit.",
                        0, "px", maxCoordinate),
            numberField("cell_height", "Cell height", "The same, from top to bottom.", 0, "px",
                        maxCoordinate),
            cellsField("offset_x", "Offset right", "Moves all its tiles."),
            cellsField("offset_z", "Offset down", "Moves all its tiles."),
            optionalReference("image", "Backdrop",
                              "A picture under its tiles. With no cell width and height, it is "
                              "stretched over the level.",
                              "picture"),
            cellsField("image_x", "Backdrop left", "Where the backdrop's left edge is."),
            cellsField("image_z", "Backdrop top", "Where the backdrop's top edge is."),
            choiceField("image_repeats", "Backdrop repeats",
                        "Along which axes it is drawn over and over.",
                        {"never", "x", "z", "both"})}};
    return descriptor;
}

CellContent tileCell(const Tile& tile) {
    const auto& [swaps, flipsColumns, flipsRows] = tile.turn;
    return {Id(fmt::format("{}:{},{}{}{}{}{}", tile.tileset.text(), tile.place.column,
                           tile.place.row, tile.turn != Orientation() ? ":" : "", swaps ? "d" : "",
                           flipsColumns ? "h" : "", flipsRows ? "v" : ""))};
}

std::optional<Tile> tileIn(const CellContent& cell) {
    const std::string& text = cell.material.text();
    const std::size_t colon = text.find(':');
    const std::size_t comma = text.find(',', colon);
    if (comma == std::string::npos) {
        return std::nullopt;
    }
    const auto has = [&](char flag) { return text.find(flag, comma) != std::string::npos; };
    Tile tile{Id(text.substr(0, colon)), {}, {has('d'), has('h'), has('v')}};
    std::from_chars(&text[colon + 1], &text[comma], tile.place.column);
    std::from_chars(&text[comma + 1], text.data() + text.size(), tile.place.row);
    const bool isInRange = CellRect{{0, 0}, {largestPicture, largestPicture}}.contains(tile.place);
    return isInRange && tileCell(tile) == cell ? std::optional(tile) : std::nullopt;
}

ArtSheet readArtSheet(const Json& json, const std::vector<Record>& tilesets,
                      const CellGrid& empty) {
    const std::vector<CellContent> kinds =
        kindsAt(json, "tiles").asList([&](const Json& tile) { return readTile(tile, tilesets); });
    return {json.at("id").asId(), json.at("name").asString(), json.at("storey").asId(),
            readFields(json, artLayerDescriptor()),
            readNumberedRows(json.at("rows"), kinds, empty)};
}

Json writeArtSheet(const ArtSheet& sheet, const std::vector<Record>& tilesets) {
    auto [kinds, rows] = numberRows(sheet.cells.mapped([&](const CellContent& cell) {
        const std::optional<Tile> tile = tileIn(cell);
        return tile && indexOfId(tilesets, tile->tileset) ? cell : CellContent();
    }));
    Json json = Json::object({{"id", sheet.id}, {"name", sheet.name}});
    json.addAll(writeFields(sheet.fields));
    json.add("tiles", Json::arrayOf(kinds, writeTile));
    json.add("rows", std::move(rows));
    return json;
}

} // namespace sandtable
