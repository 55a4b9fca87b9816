#include "project/compile/Compile.h"

#include "bake/Bake.h"
#include "project/Sections.h"
#include "project/compile/Resolve.h"
#include "project/compile/Validators.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

class LevelBaker {
public:
    LevelBaker(const Project& project, const Bundle& bundle, const WorkContext& work,
               const Compilation& previous, Problems& problems)
        : m_project(project), m_bundle(bundle), m_work(work), m_previous(previous),
          m_problems(problems) {}

    void bake(LevelDefinition& level, const AgentType& type, NavSurveys& surveys) {
        const LevelDefinition* oldLevel =
            m_previous.draft ? findById(m_previous.draft->levels, level.id) : nullptr;
        const NavMeshPointer* oldMesh =
            oldLevel != nullptr ? findIn(oldLevel->navMeshes, type.id) : nullptr;
        const std::pair key(level.id, type.id);
        const NavSurvey* oldSurvey =
            m_previous.surveys ? findIn(*m_previous.surveys, key) : nullptr;
        const Result<NavMeshPointer> mesh = bakeNavMesh(
            navInputOf(level, type), m_work, oldMesh != nullptr ? oldMesh->get() : nullptr);
        if (mesh) {
            level.navMeshes.emplace(type.id, *mesh);
            const NavSurvey& survey = surveys[key] =
                surveyNavMesh(level, type.id, m_work, oldSurvey);
            checkNavMesh(m_project, level, type, survey, m_problems);
            checkReach(m_project, m_bundle, level, type.id, survey, m_problems);
            return;
        }
        Problem& problem = m_problems.emplace_back(mesh.error());
        problem.message = fmt::format(R"(The level "{}" was not baked for "{}". {})", level.name,
                                      type.name, problem.message);
        problem.file = m_project.fileName;
        problem.object = type.id;
        if (oldMesh != nullptr && oldSurvey != nullptr) {
            level.navMeshes.emplace(type.id, *oldMesh);
            surveys.emplace(key, *oldSurvey).first->second.isStale = true;
        }
    }

private:
    const Project& m_project;
    const Bundle& m_bundle;
    const WorkContext& m_work;
    const Compilation& m_previous;
    Problems& m_problems;
};

Problems validateWith(const Project& project, const Bundle& bundle) {
    Problems problems = project.unreadable;
    checkFields(project, problems);
    checkDeclarations(project, bundle.ai, problems);
    checkGameplay(project, bundle, problems);
    checkAnimation(project, bundle, problems);
    checkScenarios(project, problems);
    checkLevels(project, bundle, checkGraphs(project, bundle.ai, problems), problems);
    return problems;
}

Bundle resolveAllButLevels(const Project& project) {
    Bundle bundle{.name = project.settings->name,
                  .settings = sectionsOf(project, {}).front().resolved(),
                  .materials = resolveTable(project, ObjectKind::Material),
                  .agentTypes = resolveAgentTypes(project),
                  .meshes = resolveMeshes(project),
                  .animation = resolveAnimation(project),
                  .renderMaterials = resolveTable(project, ObjectKind::RenderMaterial),
                  .tilesets = resolveTable(project, ObjectKind::Tileset),
                  .markerTypes = resolveTable(project, ObjectKind::MarkerType),
                  .markerProperties = resolveTable(project, ObjectKind::MarkerProperty),
                  .controls = resolveTable(project, ObjectKind::Control),
                  .physics = resolvePhysics(project),
                  .ai = resolveAi(project)};
    for (const ObjectRef& archetype : listObjects(project, ObjectKind::Archetype)) {
        bundle.archetypes.push_back(resolveActor(project, archetype));
    }
    return bundle;
}

} // namespace

Problems validate(const Project& project) {
    return validateWith(project, resolveAllButLevels(project));
}

Compilation compile(const Project& project, const WorkContext& work,
                    const CompileOptions& options) {
    Bundle bundle = resolveAllButLevels(project);
    Problems problems = validateWith(project, bundle);
    if (!options.onlyLevel.empty()) {
        bundle.settings["start_level"] = options.onlyLevel;
    }
    NavSurveys surveys;
    LevelBaker baker(project, bundle, work, options.previous, problems);
    for (const auto& [id, source] : project.levels) {
        if (options.onlyLevel.empty() || id == options.onlyLevel) {
            LevelDefinition level = resolveLevel(project, id);
            for (const AgentType& type : bundle.agentTypes) {
                if (options.onlyAgentType.empty() || type.id == options.onlyAgentType) {
                    baker.bake(level, type, surveys);
                }
            }
            bundle.levels.push_back(std::move(level));
        }
    }
    std::ranges::stable_sort(problems, {}, &Problem::severity);
    return {std::move(problems), std::make_shared<Bundle>(std::move(bundle)),
            std::make_shared<NavSurveys>(std::move(surveys))};
}

} // namespace sandtable
