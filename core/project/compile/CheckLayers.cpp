#include "project/compile/Validators.h"
#include "project/painting/Layers.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

/// Looks at the cells only if something in the palette is wrong.
template <class IsSound>
std::size_t countUnsound(const CellGrid& cells, const IsSound& isSound) {
    std::vector<std::size_t> counts;
    std::size_t unsound = 0;
    for (std::size_t paint = 1; paint < cells.palette().size(); ++paint) {
        if (!isSound(cells.palette()[paint])) {
            if (counts.empty()) {
                counts = cells.countPaints();
            }
            unsound += counts[paint];
        }
    }
    return unsound;
}

} // namespace

void checkLayers(const Project& project, const LevelDefinition& level, Problems& problems) {
    const ObjectRef object{ObjectKind::Level, level.id};
    for (const Storey& storey : level.terrain.storeys()) {
        for (const auto& [layer, cells] : project.levels.at(level.id)->dataOf(storey.id())) {
            if (!project.settings->dataLayers.contains(layer)) {
                problems.push_back(problemWith(
                    project, object, Severity::Warning, "layer.unknown",
                    fmt::format("has cells of the data layer \"{}\", which does not exist",
                                layer.text()),
                    "They are kept, but not exported."));
            }
        }
    }
    for (const DataSheet& sheet : level.data) {
        const std::size_t count = countUnsound(sheet.cells, [&](const CellContent& cell) {
            return dataValue(cell, sheet.type).has_value();
        });
        if (count > 0) {
            problems.push_back(problemWith(
                project, object, Severity::Warning, "layer.wrong_type",
                fmt::format("has {} cells of the data layer \"{}\" that are not of its type", count,
                            project.settings->dataLayers.at(sheet.layer).name),
                "They count as unpainted, and are shown in pink: paint over them."));
        }
    }
    for (const ArtSheet& sheet : level.art) {
        const std::size_t count = countUnsound(sheet.cells, [&](const CellContent& cell) {
            return project.settings->tilesets.contains(tileIn(cell).value_or(Tile()).tileset);
        });
        if (count > 0) {
            problems.push_back(
                problemWith(project, {ObjectKind::ArtLayer, sheet.id, level.id}, Severity::Warning,
                            "layer.unknown_tile",
                            fmt::format("has {} cells that are not tiles of any tileset", count),
                            "They are not exported, and are shown in pink: paint over them."));
        }
    }
}

} // namespace sandtable
