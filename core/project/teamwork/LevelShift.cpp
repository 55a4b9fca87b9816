#include "project/teamwork/LevelShift.h"

#include "project/edits/LevelEdits.h"

namespace sandtable {

Cell findShift(const FileVersion& before, const FileVersion& after) {
    const ObjectRef& level = before.document();
    if (level.kind != ObjectKind::Level || before.json() == nullptr || after.json() == nullptr) {
        return {};
    }
    return after.project().levels.at(level.id)->shift - before.project().levels.at(level.id)->shift;
}

std::optional<Project> withLevelShifted(Project project, const Id& level, Cell shift) {
    const Level& old = *project.levels.at(level);
    const Cell size = Cell{old.cells.width(), old.cells.height()} + shift;
    if (whyNotResize(old, size)) {
        return std::nullopt;
    }
    resizeLevel(project, level, size, shift);
    return project;
}

} // namespace sandtable
