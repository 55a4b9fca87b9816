#include "base/StatePaths.h"
#include "stage/Stage.h"

namespace sandtable {

// The cast is safe: the archives that come here only read what they are shown.
void Stage::archiveAll(StateArchive& archive) const {
    std::vector<Roster::Saved> actors = m_roster.save();
    archive.list("roster", actors);
    const_cast<Stage*>(this)->archiveSystems(archive);
}

std::uint64_t Stage::stateHash() const {
    StateHasher hasher;
    archiveAll(hasher);
    return hasher.value();
}

std::string Stage::saveState() const {
    StateWriter writer;
    archiveAll(writer);
    return writer.data();
}

std::optional<std::string> Stage::differenceFrom(std::string_view state) const {
    StateComparer comparer(state, [this](ActorIndex actor) { return m_roster.nameOf(actor); });
    archiveAll(comparer);
    return comparer.firstDifference();
}

bool Stage::restoreSettled(std::string_view state) {
    StateReader reader(state);
    std::vector<Roster::Saved> actors;
    reader.list("roster", actors);
    clearSystems();
    m_data.clear();
    m_agents.clear();
    if (!m_roster.restore(actors)) {
        return false;
    }
    equipRoster();
    archiveSystems(reader);
    const auto isDeclared = [this](const WorldEvent& event) {
        return event.type < m_bundle->ai.events.size();
    };
    if (!reader.fitted() || !std::ranges::all_of(m_queue, isDeclared)) {
        return false;
    }
    m_heard.clear();
    resume();
    return true;
}

void Stage::equipRoster() {
    for (const ActorIndex actor : m_roster.actors()) {
        brains().skipTo(actor);
        m_agents.add(*m_roster[actor].makeUp, m_roster.idOf(actor));
        place(actor, std::nullopt);
    }
    equip(m_roster.actors(), false);
}

} // namespace sandtable
