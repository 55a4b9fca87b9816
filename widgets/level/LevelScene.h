#pragma once

#include "project/Project.h"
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
    void showRun(std::shared_ptr<const Bundle> bundle, std::shared_ptr<const Frame> frame);

    const LevelDefinition& level() const { return m_frame ? m_bundle->levels.front() : m_edited; }
    /// Null while editing.
    const Frame* frame() const { return m_frame.get(); }
    Pose poseOf(std::size_t actor) const;
    ActorLook lookOf(const ActorDefinition& actor) const;

private:
    Project m_source;
    LevelDefinition m_edited;
    std::vector<Record> m_teams;
    std::shared_ptr<const Bundle> m_bundle;
    std::shared_ptr<const Frame> m_frame;
};

} // namespace sandtable
