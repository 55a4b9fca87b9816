#include "project/compile/Compile.h"

#include "nav/Bake.h"
#include "project/Sections.h"
#include "project/compile/Resolve.h"
#include "project/compile/Validators.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

const NavMeshData* previousMesh(const Bundle* previous, const Id& level, const Id& agentType) {
    const auto index = previous != nullptr ? indexOfId(previous->levels, level) : std::nullopt;
    return index ? findIn(previous->levels[*index].navMeshes, agentType) : nullptr;
}

void bakeLevel(const Project& project, const Bundle& bundle, LevelDefinition& level,
               const WorkContext& work, const Bundle* previous, Problems& problems) {
    for (const Record& type : bundle.agentTypes) {
        Result<NavMeshData> mesh = bakeNavMesh(level.terrain, BakeSettings::from(type.fields), work,
                                               previousMesh(previous, level.id, type.id));
        if (mesh) {
            level.navMeshes.emplace(type.id, std::move(*mesh));
            continue;
        }
        Problem& problem = problems.emplace_back(mesh.error());
        problem.message = fmt::format(R"(The level "{}" was not baked for "{}". {})", level.name,
                                      type.name, problem.message);
        problem.file = project.fileName;
        problem.object = type.id;
    }
    checkAgainstNavMesh(project, level, problems);
}

Problems validateWith(const Project& project, const BrainLibrary& library) {
    Problems problems = project.unreadable;
    checkFields(project, problems);
    checkDeclarations(project, library, problems);
    checkLevels(project, checkGraphs(project, library, problems), problems);
    return problems;
}

} // namespace

Problems validate(const Project& project) {
    return validateWith(project, resolveAi(project));
}

Compilation compile(const Project& project, const WorkContext& work,
                    const CompileOptions& options) {
    Bundle bundle{.name = project.settings->name,
                  .settings = sectionsOf(project, {}).front().resolved(),
                  .materials = resolveTable(project, ObjectKind::Material),
                  .agentTypes = resolveTable(project, ObjectKind::AgentType),
                  .ai = resolveAi(project)};
    Problems problems = validateWith(project, bundle.ai);
    if (!options.onlyLevel.empty()) {
        bundle.settings["start_level"] = options.onlyLevel;
    }
    for (const auto& [id, source] : project.levels) {
        if (options.onlyLevel.empty() || id == options.onlyLevel) {
            LevelDefinition level = resolveLevel(project, id);
            bakeLevel(project, bundle, level, work, options.previous.get(), problems);
            bundle.levels.push_back(std::move(level));
        }
    }
    std::ranges::stable_sort(problems, {}, &Problem::severity);
    return {std::move(problems), std::make_shared<Bundle>(std::move(bundle))};
}

} // namespace sandtable
