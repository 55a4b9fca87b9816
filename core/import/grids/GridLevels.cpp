#include "import/grids/GridLevels.h"

#include "base/Random.h"
#include "bundle/Descriptors.h"
#include "project/Sections.h"
#include "project/Templates.h"
#include "project/edits/LevelEdits.h"
#include "project/edits/ObjectEdits.h"

namespace sandtable {
namespace {

struct GridMaterial {
    const char* name;
    const char* colour;
    double height;
    bool blocks;
};

/// By GridCell.
constexpr std::array<GridMaterial, 5> gridMaterials{{{"Floor", "#3d4654", 0, false},
                                                     {"Wall", "#8b95a7", 3, true},
                                                     {"Tree", "#4f8f5b", 3, true},
                                                     {"Swamp", "#4a5540", 0, false},
                                                     {"Water", "#2f5d8a", 0, true}}};

/// The project's own, unless a designer has made that into something else.
Id materialFor(Project& project, const GridMaterial& wanted) {
    for (const auto& [id, material] : project.settings->materials) {
        const Fields fields = withDefaults(materialDescriptor(), material.properties);
        if ((id == Id::fromName(wanted.name) || material.name.starts_with(wanted.name)) &&
            fields.get<bool>("blocks_movement") == wanted.blocks &&
            (wanted.blocks || fields.get<double>("path_cost") == 1)) {
            return id;
        }
    }
    const ObjectRef added = addObject(project, ObjectKind::Material, wanted.name);
    for (const auto& [field, value] :
         {std::pair<const char*, Value>{"colour", std::string(wanted.colour)},
          {"height", wanted.height},
          {"blocks_movement", wanted.blocks},
          {"blocks_sight", wanted.height > 0}}) {
        setField(project, added, materialDescriptor(), field, value);
    }
    return added.id;
}

CellGrid cellsOf(Project& project, const ForeignGrid& grid) {
    std::array<CellContent, gridMaterials.size()> contents;
    CellGrid cells(grid.width, grid.height);
    for (int row = 0; row < grid.height; ++row) {
        const auto line =
            std::span(grid.cells).subspan(static_cast<std::size_t>(row) * grid.width, grid.width);
        for (int begin = 0, end = 0; begin < grid.width; begin = end) {
            while (end < grid.width && line[end] == line[begin]) {
                ++end;
            }
            const auto kind = static_cast<std::size_t>(line[begin]);
            if (contents[kind].isEmpty()) {
                contents[kind].material = materialFor(project, gridMaterials[kind]);
            }
            cells.fill({{begin, row}, {end - 1, row}}, contents[kind]);
        }
    }
    return cells;
}

} // namespace

Project projectForImports() {
    Project project = projectFromTemplate(emptyTemplate);
    for (const ObjectKind kind : {ObjectKind::Level, ObjectKind::Archetype, ObjectKind::Graph}) {
        removeObjects(project, listObjects(project, kind));
    }
    return project;
}

Result<ObjectRef> putGridLevel(Project& project, const ForeignGrid& grid) {
    const auto same = std::ranges::find(project.levels, grid.name,
                                        [](const auto& level) { return level.second->name; });
    const bool isFirst = !hasAnythingToPlay(project);
    const bool isNew = same == project.levels.end();
    ObjectRef object = isNew ? addObject(project, ObjectKind::Level, grid.name)
                             : ObjectRef{ObjectKind::Level, same->first};
    const Cell size{grid.width, grid.height};
    if (const auto cause = whyNotResize(*project.levels.at(object.id), size)) {
        return failure(problemWith(project, object, Severity::Error, "limit.level_size",
                                   "cannot take the grid", *cause));
    }
    CellGrid cells = cellsOf(project, grid);
    resizeLevel(project, object.id, size);
    project.levels.at(object.id).edit().cells = std::move(cells);
    if (isNew) {
        setField(project, object, levelDescriptor(), "grid_corners",
                 std::string(cornerRuleNames[static_cast<std::size_t>(grid.corners)]));
    }
    if (isFirst) {
        setField(project, {}, projectDescriptor(), "start_level", object.id);
    }
    return object;
}

ForeignGrid randomGrid(std::string name, int width, int height, double percent,
                       std::uint64_t seed) {
    ForeignGrid grid{std::move(name), width, height};
    SplitMix64 random(seed);
    std::uint64_t left = static_cast<std::uint64_t>(width) * height;
    auto walls =
        static_cast<std::uint64_t>(std::llround(static_cast<double>(left) * percent / 100));
    grid.cells.reserve(left);
    for (; left > 0; --left) {
        const bool isWall = random.next() % left < walls;
        walls -= isWall ? 1 : 0;
        grid.cells.push_back(isWall ? GridCell::Wall : GridCell::Floor);
    }
    return grid;
}

} // namespace sandtable
