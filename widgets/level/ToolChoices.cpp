#include "widgets/level/ToolChoices.h"

#include "brain/Declarations.h"
#include "project/Sections.h"

namespace sandtable {

namespace {

/// Whether it is tiles alone, and their tileset is gone.
bool isOfLostTileset(const Stamp& stamp, const Project& project) {
    return std::ranges::any_of(stamp.art, [&](const auto& sheet) {
        return std::ranges::any_of(sheet.second.palette(), [&](const CellContent& cell) {
            const std::optional<Tile> tile = tileIn(cell);
            return tile && !project.settings->tilesets.contains(tile->tileset) &&
                   stamp.terrain.isBlank();
        });
    });
}

} // namespace

Stamp* ToolChoices::stampInUse() {
    if (stamp) {
        return &*stamp;
    }
    return layer.kind == Layer::Kind::Art && tiles ? &*tiles : nullptr;
}

Value ToolChoices::valueFor(const Project& project) const {
    const std::optional<ValueType> type = typeOfDataLayer(project, layer.id);
    if (!type) {
        return 0.0;
    }
    const Value* chosen = findIn(values, layer.id);
    if (const auto fitting = chosen != nullptr ? convertTo(*type, *chosen) : std::nullopt) {
        return *fitting;
    }
    // At first, something that differs from an unpainted cell.
    const Fields fields =
        withDefaults(dataLayerDescriptor(), project.settings->dataLayers.at(layer.id).properties);
    std::vector<Value> candidates{fields["most"], fields["least"], true, false};
    std::ranges::copy(type->options, std::back_inserter(candidates));
    for (const Value& candidate : candidates) {
        if (auto value = convertTo(*type, candidate);
            value && value != convertTo(*type, fields["unpainted"])) {
            return *value;
        }
    }
    return blankValue(*type);
}

Ink ToolChoices::ink(const Project& project) const {
    if (layer.kind == Layer::Kind::Data) {
        return {.content = dataCell(valueFor(project))};
    }
    const double* amount = findIn(metres, terrainInk);
    return {terrainInk, {material}, (amount != nullptr ? *amount : 0.0) * (lowers ? -1 : 1)};
}

void ToolChoices::chooseLayer(const Layer& chosen) {
    // Tiles that were taken from one art layer can be painted on another.
    if (layer.kind == Layer::Kind::Art && stamp && stamp->terrain.isBlank()) {
        tiles = stamp;
    }
    layer = chosen;
    stamp.reset();
    announcePaint(chosen.kind == Layer::Kind::Terrain);
}

void ToolChoices::chooseMaterial(const Id& chosen) {
    material = chosen;
    terrainInk = Ink::Kind::Material;
    lowers = false;
    chooseLayer({});
}

void ToolChoices::chooseHeights(Ink::Kind kind, bool downwards) {
    terrainInk = kind;
    lowers = downwards;
    layer = {};
    stamp.reset();
    announcePaint(false);
}

void ToolChoices::chooseTiles(Stamp chosen) {
    tiles = std::move(chosen);
    stamp.reset();
    announcePaint(false);
}

void ToolChoices::chooseStamp(Stamp chosen, const Id& saved) {
    layer = chosen.terrain.isBlank() ? layer : Layer();
    stamp = std::move(chosen);
    savedStamp = saved;
    announcePaint(false);
}

void ToolChoices::announcePaint(bool suitsRooms) {
    Q_EMIT paintChosen(suitsRooms);
    Q_EMIT changed();
}

void ToolChoices::keepValid(const Project& project, const Id& level, const Id& storey) {
    const auto state = [this] {
        return std::tuple(layer, material, source, selection.has_value(), stampInUse() != nullptr);
    };
    const auto before = state();
    const auto keepIn = [](const auto& map, Id& choice) {
        if (!map.contains(choice)) {
            choice = map.empty() ? Id() : map.begin()->first;
        }
    };
    keepIn(project.settings->materials, material);
    if (placed == ObjectKind::Actor) {
        keepIn(project.archetypes, source);
    } else if (placed == ObjectKind::PlacedMesh) {
        keepIn(project.meshes, source);
    }
    if (!project.levels.contains(level) ||
        std::ranges::count(layersOf(project, level, storey), layer) == 0) {
        layer = {};
    }
    if (selection && (!project.levels.contains(level) ||
                      !selection->follow(project, {level, {storey, layer}}))) {
        selection.reset();
    }
    for (std::optional<Stamp>* held : {&tiles, &stamp}) {
        if (const std::optional<Stamp>& own = *held; own && isOfLostTileset(*own, project)) {
            held->reset();
        }
    }
    if (before != state()) {
        Q_EMIT changed();
    }
}

} // namespace sandtable
