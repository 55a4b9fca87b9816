#include "import/draft/Summary.h"

#include "animation/Skeleton.h"
#include "project/compile/Resolve.h"
#include "project/files/ProjectText.h"

#include <fmt/format.h>

#include <numeric>

namespace sandtable {
namespace {

void addCount(std::vector<std::string>& parts, std::size_t count, std::string_view noun) {
    if (count > 0) {
        parts.push_back(countedText(count, noun));
    }
}

std::string sizeText(const Project& project, const ObjectRef& document) {
    std::vector<std::string> parts;
    if (document.kind == ObjectKind::Level) {
        const CellGrid& cells = project.levels.at(document.id)->cells;
        const LevelCounts counts = countsOf(project, document.id);
        if (!cells.isBlank()) {
            parts.push_back(fmt::format("{} x {} cells", cells.width(), cells.height()));
        }
        addCount(parts, counts.blockedCells, "solid cell");
        addCount(parts, counts.tiles, "tile");
        addCount(parts, counts.objects, "object");
        addCount(parts, counts.triangles, "triangle");
    } else if (document.kind == ObjectKind::Graph) {
        addCount(parts, project.graphs.at(document.id)->nodes.size(), "node");
    } else if (document.kind == ObjectKind::Skeleton) {
        const Bones& bones = *project.skeletons.at(document.id)->bones;
        addCount(parts, bones.size(), "joint");
        parts.push_back(fmt::format("{:.2f} m tall", Skeleton::guessed(bones).height()));
    } else if (document.kind == ObjectKind::Clip) {
        addCount(parts, project.clips.at(document.id)->keys->frames, "frame");
    } else if (document.kind == ObjectKind::Mesh) {
        addCount(parts, project.meshes.at(document.id)->geometry->faces().size(), "triangle");
    } else {
        addCount(parts, project.archetypes.at(document.id)->components.size(), "component");
    }
    return parts.empty() ? "" : fmt::format(": {}", fmt::join(parts, ", "));
}

} // namespace

LevelCounts countsOf(const Project& project, const Id& level) {
    const Terrain terrain = resolveTerrain(project, level);
    LevelCounts counts;
    for (const Storey& storey : terrain.storeys()) {
        const std::vector<std::size_t> cells = storey.cells().countPaints();
        for (std::size_t paint = 0; paint < cells.size(); ++paint) {
            const Material& material = storey.shapes()[paint].material;
            counts.blockedCells += material.exists && material.blocksMovement ? cells[paint] : 0;
        }
    }
    for (const auto& [id, layer] : project.levels.at(level)->artLayers) {
        const std::vector<std::size_t> cells = layer.cells.countPaints();
        counts.tiles = std::accumulate(cells.begin() + 1, cells.end(), counts.tiles);
    }
    for (const ObjectKind kind : kindsInLevels) {
        if (isPlaced(kind) && kind != ObjectKind::PlacedMesh &&
            kind != ObjectKind::ReferenceImage) {
            counts.objects += listObjects(project, kind, level).size();
        }
    }
    for (const PlacedMesh& mesh : terrain.meshes()) {
        counts.triangles += mesh.geometry->faces().size();
    }
    return counts;
}

std::vector<std::string> summaryOf(const Project& before, const Project& after,
                                   const std::vector<ObjectRef>& documents) {
    std::vector<std::string> lines;
    for (const ObjectRef& document : documents) {
        if (const std::string path = fileOf(after, document); !hasSameFile(before, after, path)) {
            lines.push_back(fmt::format(
                "{} the {} \"{}\"{}.", hasProjectFile(before, path) ? "Updated" : "Added",
                nameOf(document.kind), findName(after, document).value_or(""),
                sizeText(after, document)));
        }
    }
    std::vector<std::string> added;
    std::vector<std::string> updated;
    const auto tally = [&](const auto& old, const auto& present, ObjectKind kind) {
        const std::size_t changed = std::ranges::count_if(old, [&](const auto& entry) {
            return present.contains(entry.first) && present.at(entry.first) != entry.second;
        });
        addCount(added, present.size() - old.size(), nameOf(kind));
        addCount(updated, changed, nameOf(kind));
    };
    for (const TableKind& kind : tableKinds()) {
        tally((*before.settings).*kind.table, (*after.settings).*kind.table, kind.kind);
    }
    tally(before.settings->customNodes, after.settings->customNodes, ObjectKind::CustomNode);
    tally(before.assets, after.assets, ObjectKind::Picture);
    for (const auto& [verb, parts] : {std::pair{"Added", added}, {"Updated", updated}}) {
        if (!parts.empty()) {
            lines.push_back(fmt::format("{} {}.", verb, fmt::join(parts, ", ")));
        }
    }
    return lines;
}

std::string countedText(std::size_t count, std::string_view noun) {
    const bool takesIes = count != 1 && noun.ends_with('y') && !noun.ends_with("ey");
    if (takesIes) {
        return fmt::format("{} {}ies", count, noun.substr(0, noun.size() - 1));
    }
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

} // namespace sandtable
