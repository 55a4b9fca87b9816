#include "widgets/level/LevelScene.h"

#include "agents/Components.h"
#include "project/compile/Resolve.h"
#include "sim/Descriptors.h"

namespace sandtable {

void LevelScene::showProject(const Project& project, const Id& level) {
    const Level* now = findDocument(project.levels, level);
    const Level* before = findDocument(m_source.levels, m_edited.id);
    if (now == nullptr) {
        m_edited = {};
    } else if (before != nullptr && level == m_edited.id &&
               now->actors.sharesWith(before->actors) && now->routes.sharesWith(before->routes) &&
               project.archetypes == m_source.archetypes) {
        // So that a brush stroke costs the same among many actors as among few.
        m_edited.name = now->name;
        m_edited.terrain = resolveTerrain(project, level);
    } else {
        m_edited = resolveLevel(project, level);
    }
    m_teams = resolveTable(project, ObjectKind::Team);
    m_source = project;
}

void LevelScene::showRun(std::shared_ptr<const Bundle> bundle, std::shared_ptr<const Frame> frame) {
    m_bundle = std::move(bundle);
    m_frame = std::move(frame);
}

Pose LevelScene::poseOf(std::size_t actor) const {
    const ActorDefinition& placed = level().actors[actor];
    return m_frame ? m_frame->actors[actor].pose
                   : Pose{placed.position, directionOf(placed.facing)};
}

ActorLook LevelScene::lookOf(const ActorDefinition& actor) const {
    static const Fields plain(appearanceComponent());
    const Fields* own = actor.component(appearanceComponent());
    const Fields& appearance = own != nullptr ? *own : plain;
    const std::vector<Record>& teams = m_frame ? m_bundle->ai.teams : m_teams;
    const Fields* membership = actor.component(teamComponent());
    const auto team = indexOfId(teams, membership != nullptr ? membership->get<Id>("team") : Id());
    return {.isBox = appearance.get<std::string>("shape") == "box",
            .size = onGround(appearance.get<Vec3>("size")),
            .colour =
                colourValue((team ? teams[*team].fields : appearance).get<std::string>("colour"))};
}

} // namespace sandtable
