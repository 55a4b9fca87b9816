#include "base/CommonFields.h"
#include "import/ldtk/LdtkCanvas.h"
#include "import/levels/Ground.h"
#include "import/sources/Words.h"
#include "project/Sections.h"
#include "terrain/DataSheet.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

constexpr const char* newWall = "a new wall";
constexpr const char* newFloor = "a new floor";
constexpr const char* noMaterial = "left as it is";

bool isLikelySolid(const LdtkLayerType& type, const LdtkValue& value, bool isOnlyGrid) {
    constexpr std::array open{"ladder", "stair", "floor", "door", "grass",  "path",   "road",
                              "bridge", "walk",  "empty", "air",  "oneway", "one_way"};
    const std::string name = foldedName(value.name);
    if (soundsSolid(name)) {
        return true;
    }
    if (std::ranges::any_of(
            open, [&](const char* word) { return name.find(word) != std::string::npos; })) {
        return false;
    }
    return soundsSolid(type.name) || (isOnlyGrid && name.empty());
}

CellRect cellsOfPart(const LdtkCanvas& canvas, const LdtkCanvas::Part& part) {
    const Vec2 first = glm::floor(part.corner / canvas.cellPixels);
    const Vec2 last = glm::ceil((part.corner + part.level->size) / canvas.cellPixels) - 1.0;
    return canvas.level.cells.clipped({{static_cast<int>(first.x), static_cast<int>(first.y)},
                                       {static_cast<int>(last.x), static_cast<int>(last.y)}});
}

} // namespace

LdtkGround::LdtkGround(Draft& draft, const LdtkProject& project)
    : m_draft(draft), m_project(project),
      m_gridCount(std::ranges::count(project.layerTypes, true, &LdtkLayerType::isIntGrid)) {
    for (const LdtkLayerType& type : project.layerTypes) {
        for (const auto& [value, facts] : type.values) {
            if (type.isIntGrid) {
                meaningOf(type, value);
            }
        }
    }
}

int LdtkGround::guessCellPixels() const {
    std::optional<int> finest;
    for (const auto& [key, meaning] : m_meanings) {
        const int pixels =
            std::ranges::find(m_project.layerTypes, key.first, &LdtkLayerType::uid)->gridPixels;
        finest = meaning.isSolid ? std::min(finest.value_or(pixels), pixels) : finest;
    }
    return finest.value_or(m_project.gridPixels);
}

const LdtkGround::Meaning& LdtkGround::meaningOf(const LdtkLayerType& type, int value) {
    const auto [entry, isNew] = m_meanings.try_emplace({type.uid, value});
    Meaning& meaning = entry->second;
    if (!isNew) {
        return meaning;
    }
    const LdtkValue facts =
        type.values.contains(value) ? type.values.at(value) : LdtkValue{"", "#6b7280"};
    const std::string own = facts.name.empty() ? std::to_string(value) : facts.name;
    const std::string name =
        facts.name.empty() ? fmt::format("{} {}", type.name, value) : facts.name;
    FieldDescriptor option = choiceField(
        fmt::format("{}:{}", type.name, own), fmt::format("{}: {}", type.name, own),
        "The material of the cells that have this IntGrid value.", {newWall, newFloor, noMaterial});
    option.defaultValue = isLikelySolid(type, facts, m_gridCount == 1) ? newWall : newFloor;
    std::map<std::string, Id> materials;
    for (const auto& [id, material] : m_draft.project().settings->materials) {
        if (!m_draft.history().previous.settings->materials.contains(id) &&
            materials.emplace(material.name, id).second) {
            option.choices.push_back(material.name);
            option.defaultValue =
                foldedName(material.name) == foldedName(name) ? material.name : option.defaultValue;
        }
    }
    const auto chosen = std::get<std::string>(m_draft.ask(option));
    if (chosen == newWall || chosen == newFloor) {
        meaning = {{namedMaterial(m_draft, name, chosen == newWall, facts.colour)},
                   chosen == newWall};
    } else if (chosen != noMaterial) {
        const Id& id = materials.at(chosen);
        meaning = {{id},
                   withDefaults(materialDescriptor(),
                                m_draft.findEntry(ObjectKind::Material, id)->properties)
                       .get<bool>("blocks_movement")};
    }
    return meaning;
}

void LdtkGround::paint(const LdtkCanvas& canvas) {
    for (const LdtkCanvas::Part& part : canvas.parts) {
        canvas.level.cells.fill(cellsOfPart(canvas, part), floorMaterial(m_draft));
    }
    // Walls win over floors, and then upper layers over lower ones.
    for (const bool solids : {false, true}) {
        for (const LdtkCanvas::Part& part : canvas.parts) {
            for (const LdtkLayerType& type : m_project.layerTypes) {
                paintLayer(canvas, part, type, solids);
            }
        }
    }
}

void LdtkGround::paintLayer(const LdtkCanvas& canvas, const LdtkCanvas::Part& part,
                            const LdtkLayerType& type, bool solids) {
    const LdtkLayer* layer = findIn(part.level->layers, type.uid);
    if (layer == nullptr || std::ranges::all_of(layer->values, std::logical_not())) {
        return;
    }
    m_draft.stopIfCancelled();
    const auto valueAt = [&](Cell cell) -> std::uint32_t {
        const Vec2 pixels =
            ((Vec2(cell.column, cell.row) + 0.5) * canvas.cellPixels) - part.corner - layer->offset;
        const Vec2 own = glm::floor(pixels / static_cast<double>(layer->gridPixels));
        const bool isInside =
            own.x >= 0 && own.y >= 0 && own.x < layer->size.column && own.y < layer->size.row;
        return isInside
                   ? layer->values[static_cast<std::size_t>((own.y * layer->size.column) + own.x)]
                   : 0;
    };
    const CellContent none;
    fillCells(
        canvas.level.cells, cellsOfPart(canvas, part), valueAt,
        [&](std::uint32_t value) -> const CellContent& {
            const Meaning& meaning = meaningOf(type, static_cast<int>(value));
            return meaning.isSolid == solids ? meaning.content : none;
        },
        layer->place);
    if (solids) {
        return;
    }
    if (std::fmod(layer->gridPixels, canvas.cellPixels) != 0) {
        m_draft.warn(layer->place, "import.grid",
                     fmt::format("The layer \"{}\" has cells of {} pixels, and each of ours, of "
                                 "{}, takes the value at its middle.",
                                 type.name, layer->gridPixels, canvas.cellPixels),
                     "To keep them all, set the option grid.");
    }
    // A cell has one material, so where there are several layers their values are kept beside it.
    if (m_gridCount > 1) {
        const double most = type.values.empty() ? 1 : type.values.rbegin()->first;
        CellContent number;
        fillCells(
            addData(m_draft, canvas.level, type.name, {{"type", "int"}, {"most", most}},
                    layer->place),
            cellsOfPart(canvas, part), valueAt,
            [&](std::uint32_t value) -> const CellContent& {
                return number = dataCell(static_cast<std::int32_t>(value));
            },
            layer->place);
    }
}

} // namespace sandtable
