#include "project/painting/Layers.h"

#include "brain/Declarations.h"
#include "project/KeyTypes.h"

#include <ranges>

namespace sandtable {

Id Layer::key() const {
    if (kind == Kind::Terrain || kind == Kind::Objects) {
        return Id(kind == Kind::Terrain ? "terrain" : "objects");
    }
    return id;
}

std::vector<Layer> layersOf(const Project& project, const Id& level, const Id& storey) {
    const Level& source = *project.levels.at(level);
    std::vector<Layer> layers{{Layer::Kind::Objects}};
    for (const auto& [id, image] : *source.references) {
        layers.push_back({Layer::Kind::Reference, id});
    }
    std::multimap<std::string_view, Id> byName;
    for (const auto& [id, layer] : project.settings->dataLayers) {
        byName.emplace(layer.name, id);
    }
    for (const auto& [name, id] : byName) {
        layers.push_back({Layer::Kind::Data, id});
    }
    const std::vector<Id> art = artLayersUpwards(source, storey);
    for (const Id& id : std::views::reverse(art)) {
        layers.push_back({Layer::Kind::Art, id});
    }
    layers.emplace_back();
    return layers;
}

std::vector<Id> artLayersUpwards(const Level& level, const Id& storey) {
    std::vector<Id> layers;
    for (const auto& [id, layer] : level.artLayers) {
        if (storeyOf(level, layer) == storey) {
            layers.push_back(id);
        }
    }
    std::ranges::stable_sort(layers, {}, [&](const Id& id) {
        return withDefaults(artLayerDescriptor(), level.artLayers.at(id).properties)
            .get<std::int32_t>("order");
    });
    return layers;
}

Id storeyOf(const Level& level, const ArtLayer& layer) {
    const Id* storey = std::get_if<Id>(findIn(layer.properties.values, "storey"));
    return storey != nullptr && level.storeys.contains(*storey) ? *storey : Id();
}

std::optional<ValueType> typeOfDataLayer(const Project& project, const Id& layer) {
    const Entry* entry = findIn(project.settings->dataLayers, layer);
    return entry != nullptr
               ? typeOfEntry(project, withDefaults(dataLayerDescriptor(), entry->properties))
               : std::nullopt;
}

bool isEditable(const Level& level, const Layer& layer) {
    return !level.hiddenLayers.contains(layer.key()) && !level.lockedLayers.contains(layer.key());
}

CellGrid cellsOf(const Level& level, const SheetRef& sheet) {
    const auto& [storey, layer] = sheet;
    if (layer.kind == Layer::Kind::Terrain) {
        return storey.empty() ? level.cells : level.storeys.at(storey).cells;
    }
    if (layer.kind == Layer::Kind::Art) {
        return level.artLayers.at(layer.id).cells;
    }
    const CellGrid* painted = findIn(level.dataOf(storey), layer.id);
    return painted != nullptr ? *painted : CellGrid(level.cells.width(), level.cells.height());
}

void storeCells(Level& level, const SheetRef& sheet, CellGrid cells) {
    const auto& [storey, layer] = sheet;
    if (layer.kind == Layer::Kind::Terrain) {
        level.cellsOf(storey) = std::move(cells);
    } else if (layer.kind == Layer::Kind::Art) {
        level.artLayers.at(layer.id).cells = std::move(cells);
    } else if (cells.isBlank()) {
        level.dataOf(storey).erase(layer.id);
    } else if (level.dataOf(storey).contains(layer.id) ||
               !whyTooManyLayers(cells.width(), cells.height(), countLayers(level) + 1)) {
        level.dataOf(storey)[layer.id] = std::move(cells);
    }
}

std::map<SheetRef, CellGrid*> sheetsOf(Level& level) {
    std::map<SheetRef, CellGrid*> sheets;
    const auto addStorey = [&](const Id& storey) {
        sheets[{storey}] = &level.cellsOf(storey);
        for (auto& [layer, cells] : level.dataOf(storey)) {
            sheets[{storey, {Layer::Kind::Data, layer}}] = &cells;
        }
    };
    addStorey({});
    std::ranges::for_each(std::views::keys(level.storeys), addStorey);
    for (auto& [id, layer] : level.artLayers) {
        sheets[{{}, {Layer::Kind::Art, id}}] = &layer.cells;
    }
    return sheets;
}

std::size_t countLayers(const Level& level) {
    std::size_t count = level.data.size() + level.artLayers.size();
    for (const auto& [id, storey] : level.storeys) {
        count += storey.data.size();
    }
    return count;
}

} // namespace sandtable
