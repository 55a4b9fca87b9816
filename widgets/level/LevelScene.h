#pragma once

#include "project/compile/Compile.h"
#include "sim/Frame.h"

#include <QColor>

namespace sandtable {

/// How an actor is drawn and picked.
struct ActorLook {
    bool isBox = false;
    Vec2 size{}; ///< Along and across its facing.
    QColor colour;
};

/// What the level view draws: the project's level while editing, and the bundle's while playing.
class LevelScene {
public:
    void showProject(const Project& project, const Id& level);
    void showCompilation(const Compilation& compilation) { m_compiled = compilation; }
    void showRun(std::shared_ptr<const Bundle> bundle, std::shared_ptr<const Frame> frame);

    const LevelDefinition& level() const { return m_frame ? m_bundle->levels.front() : m_edited; }
    /// Null while editing.
    const Frame* frame() const { return m_frame.get(); }
    Pose poseOf(std::size_t actor) const;
    ActorLook lookOf(const ActorDefinition& actor) const;
    QColor colourOf(const Id& material) const;
    bool isDoorOpen(std::size_t door) const;

    /// The ground, unless the level has a storey of this id.
    void showStorey(const Id& storey) { m_storey = storey; }
    const Storey& storey() const;
    /// The storey to which something at this height belongs.
    const Storey& storeyAt(double height) const;
    bool isOnStorey(double height) const { return &storeyAt(height) == &storey(); }
    /// Where something that is put at a point of the storey shown would stand.
    double floorAt(const Vec2& point) const;

    /// The first, unless the project has a type of this id.
    void showAgentType(const Id& type) { m_agentType = type; }
    Id agentType() const;
    // Of the agent type shown. They may lag behind the project, and may be null.
    const std::shared_ptr<const Bundle>& draft() const { return m_compiled.draft; }
    const NavSurvey* survey() const;
    /// With doors and obstacles as they are now.
    NavMeshPointer navMesh() const;
    NavMeshPointer bakedNavMesh() const;
    /// Whether the last bake was refused, so that the navmesh is an earlier one.
    bool isNavMeshStale() const { return survey() != nullptr && survey()->isStale; }

private:
    Project m_source;
    LevelDefinition m_edited;
    std::vector<Record> m_teams;
    Compilation m_compiled;
    std::shared_ptr<const Bundle> m_bundle;
    std::shared_ptr<const Frame> m_frame;
    Id m_storey;
    Id m_agentType;
};

} // namespace sandtable
