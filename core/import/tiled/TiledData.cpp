#include "import/tiled/TiledData.h"

#include "import/levels/Ground.h"
#include "terrain/DataSheet.h"

namespace sandtable {
namespace {

/// With its class as one more. Those that are empty say nothing.
std::vector<Trait> traitsAsData(const TiledTileFacts& facts) {
    std::vector<Trait> traits = facts.traits;
    traits.push_back({"tile_class", facts.kind});
    std::erase_if(traits, [](const Trait& trait) {
        return trait.value == Value("") || std::holds_alternative<Id>(trait.value);
    });
    return traits;
}

} // namespace

TiledData::TiledData(Draft& draft, const TiledMap& map, Level& level)
    : m_draft(draft), m_map(map), m_level(level) {
    for (const auto& [first, tileset] : map.tilesets) {
        for (const auto& [id, facts] : tileset->tiles) {
            for (const Trait& trait : traitsAsData(facts)) {
                survey(trait);
            }
        }
    }
}

void TiledData::survey(const Trait& trait) {
    Property& property = m_properties[trait.name];
    property.texts.insert(optionText(trait.value));
    if (const std::optional<Value> number = convertTo({FieldType::Float}, trait.value)) {
        property.hasNumbers = true;
        property.hasFractions |= std::holds_alternative<double>(trait.value);
        property.least = std::min(property.least, std::get<double>(*number));
        property.most = std::max(property.most, std::get<double>(*number));
    } else {
        (std::holds_alternative<bool>(trait.value) ? property.hasFlags : property.hasWords) = true;
    }
}

CellGrid& TiledData::sheetOf(const std::string& name, const SourcePlace& place) {
    Property& property = m_properties.at(name);
    if (property.sheet == nullptr) {
        Values values{{"type", "bool"}};
        if (property.isEnum()) {
            // The first option is that of the cells without it.
            std::vector<std::string> options{"none"};
            std::ranges::remove_copy(property.texts, std::back_inserter(options), "none");
            values = {{"type", "enum"}, {"enum", useEnum(m_draft, name, options)}};
        } else if (property.hasNumbers) {
            values = {{"type", property.hasFractions ? "float" : "int"},
                      {"least", property.least},
                      {"most", property.most}};
        }
        property.sheet = &addData(m_draft, m_level, name, values, place);
    }
    return *property.sheet;
}

void TiledData::addTiles(const TiledLayer& layer, const std::vector<std::uint32_t>& gids,
                         const std::set<std::uint32_t>& used) {
    std::map<std::string, std::map<std::uint32_t, CellContent>> cellsByName;
    for (const std::uint32_t gid : used) {
        const TiledTile tile = tileOf(m_map.tilesets, gid);
        for (const Trait& trait : tile.tileset != nullptr
                                      ? traitsAsData(tile.tileset->factsOf(tile.id))
                                      : std::vector<Trait>()) {
            cellsByName[trait.name][gid] = dataCell(
                m_properties.at(trait.name).isEnum() ? optionText(trait.value) : trait.value);
        }
    }
    for (const auto& [name, found] : cellsByName) {
        m_draft.stopIfCancelled();
        const auto& cells = found;
        const auto kindAt = [&](Cell cell) {
            const std::uint32_t gid = gids[m_map.indexOf(cell)];
            return cells.contains(gid) ? gid : 0;
        };
        fillCells(
            sheetOf(name, layer.place), m_level.cells.bounds(), kindAt,
            [&](std::uint32_t gid) -> const CellContent& { return cells.at(gid); }, layer.place);
    }
}

} // namespace sandtable
