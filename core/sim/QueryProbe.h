#pragma once

#include "sim/World.h"

namespace sandtable {

/// Puts one Query node to a level as it stands at the start, for the editor to show.
class QueryProbe {
public:
    /// It asks as `preferred` if that has a brain; or else as the first actor that runs the graph,
    /// or the first that has any brain.
    QueryProbe(std::shared_ptr<const Bundle> bundle, std::size_t level, Id graph, Id node,
               const Id& preferred);

    /// Empty if nobody could ask.
    std::string askerName() const {
        return m_asker ? m_world.roster().nameOf(*m_asker) : std::string();
    }
    /// `probe` stands for any place that is not known until play.
    std::optional<Survey> survey(const Vec3& probe);

private:
    World m_world;
    Id m_graph;
    Id m_node;
    std::optional<ActorIndex> m_asker;
};

} // namespace sandtable
