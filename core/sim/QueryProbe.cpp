#include "sim/QueryProbe.h"

namespace sandtable {

QueryProbe::QueryProbe(std::shared_ptr<const Bundle> bundle, std::size_t level, Id graph, Id node,
                       const Id& preferred)
    : m_world(std::move(bundle), level, 0), m_graph(std::move(graph)), m_node(std::move(node)) {
    const auto brainOf = [this](ActorIndex actor) { return m_world.brains().mind(actor).graph; };
    const auto firstWho = [&](const auto& suits) -> std::optional<ActorIndex> {
        const std::span<const ActorIndex> actors = m_world.roster().actors();
        const auto found = std::ranges::find_if(
            actors, [&](ActorIndex actor) { return brainOf(actor) != nullptr && suits(actor); });
        return found != actors.end() ? std::optional(*found) : std::nullopt;
    };
    const auto runsIt = [&](ActorIndex actor) { return brainOf(actor)->holds(m_graph); };
    m_asker = firstWho([&](ActorIndex actor) { return m_world.roster().idOf(actor) == preferred; });
    m_asker = m_asker ? m_asker : firstWho(runsIt);
    if (!m_asker) {
        m_world.step(Jobs()); // For those whom spawners bring in at once.
        m_asker = firstWho(runsIt);
    }
    m_asker = m_asker ? m_asker : firstWho([](ActorIndex /*actor*/) { return true; });
    if (m_asker && !runsIt(*m_asker)) {
        m_world.agents().swapBrain(m_world, m_world.tick(), *m_asker, m_graph);
    }
}

std::optional<Survey> QueryProbe::survey(const Vec3& probe) {
    return m_asker && m_world.isAlive(*m_asker)
               ? m_world.agents().preview(m_world, m_world.tick(), *m_asker, m_graph, m_node, probe)
               : std::nullopt;
}

} // namespace sandtable
