#include "stage/Passages.h"

#include "agents/Components.h"

namespace sandtable {
namespace {

Passages::Passage passageOf(const Record& record, bool isLink, int tickRate) {
    using enum Passages::Passage::Kind;
    const Fields& fields = record.fields;
    Passages::Passage passage{&record, Link, {}, idsIn(fields["keys"])};
    passage.present = passage.wanted = Passages::State::atStart(fields);
    if (!isLink) {
        passage.kind = isBridge(fields) ? Bridge : Door;
        passage.block = blockOf(fields);
        passage.blocksSight = fields.get<bool>("blocks_sight");
        passage.blocksSound = fields.get<bool>("blocks_sound");
    }
    if (passage.kind == Door && fields.get<bool>("automatic")) {
        passage.staysOpen = ticksIn(fields.get<double>("stays_open"), tickRate);
    }
    return passage;
}

bool holdsKey(const Passages::Passage& passage, const Id& team) {
    return std::ranges::count(passage.keys, team) > 0;
}

} // namespace

const Id& teamIdOf(const ActorDefinition& actor) {
    static const Id none;
    const Fields* team = actor.component(teamComponent());
    return team != nullptr ? team->get<Id>("team") : none;
}

Passages::Passages(const LevelDefinition& level, const std::vector<Record>& teams, int tickRate)
    : m_doorCount(level.doors.size()) {
    for (const std::vector<Record>* records : {&level.doors, &level.links}) {
        for (const Record& record : *records) {
            m_byName.emplace(record.name, m_passages.size());
            if (records == &level.links) {
                m_links.emplace(record.id, m_passages.size());
            }
            m_passages.push_back(passageOf(record, records == &level.links, tickRate));
        }
    }
    for (const Record& team : teams) {
        const auto alike = std::ranges::find_if(m_ringHolders, [&](const Id& holder) {
            return std::ranges::all_of(m_passages, [&](const Passage& passage) {
                return holdsKey(passage, holder) == holdsKey(passage, team.id);
            });
        });
        m_rings[team.id] = alike - m_ringHolders.begin();
        if (alike == m_ringHolders.end()) {
            m_ringHolders.push_back(team.id);
        }
    }
}

std::size_t Passages::keyRingOf(const Id& team) const {
    const auto found = m_rings.find(team);
    return found != m_rings.end() ? found->second : 0;
}

DoorState Passages::stateOf(std::size_t passage, const Id& team) const {
    const Passage& own = m_passages[passage];
    return {own.wanted.standsOpen(), own.wanted.isLocked, own.wanted.isEnabled, holdsKey(own, team),
            !own.keys.empty()};
}

std::optional<DoorState> Passages::stateOf(std::string_view name, const Id& team) const {
    const auto [first, end] = m_byName.equal_range(name);
    return first != end ? std::optional(stateOf(first->second, team)) : std::nullopt;
}

void Passages::change(const DoorOrder& order, const Id& team) {
    for (auto [named, end] = m_byName.equal_range(order.door); named != end; ++named) {
        change(named->second, order.change, team, order.isForced);
    }
}

void Passages::change(std::size_t passage, DoorOrder::Change change, const Id& team,
                      bool isForced) {
    using enum DoorOrder::Change;
    Passage& own = m_passages[passage];
    if (own.isWrecked || !(isForced || stateOf(passage, team).allows(change))) {
        return;
    }
    if (change == Open || change == Close || (change == Lock && own.kind == Passage::Kind::Door)) {
        own.wanted.isOpen = change == Open;
        own.closesOn.reset();
    }
    if (change == Lock || change == Unlock) {
        own.wanted.isLocked = change == Lock;
    } else if (change == Enable || change == Disable) {
        own.wanted.isEnabled = change == Enable;
    }
}

void Passages::approach(std::size_t door, const Id& team, std::int64_t now) {
    Passage& own = m_passages[door];
    // It does not shut on one that has slipped in behind another.
    if (own.closesOn ||
        (!own.wanted.isOpen && stateOf(door, team).allows(DoorOrder::Change::Open))) {
        own.wanted.isOpen = true;
        own.closesOn = now + 1 + own.staysOpen.value_or(0);
    }
}

void Passages::wreck(const Id& door) {
    for (Passage& passage : std::span(m_passages).first(m_doorCount)) {
        if (passage.record->id == door) {
            passage.wanted = {.isEnabled = passage.kind == Passage::Kind::Door};
            passage.closesOn.reset();
            passage.isWrecked = true;
        }
    }
}

bool Passages::commit(std::int64_t now) {
    bool changed = false;
    for (Passage& passage : m_passages) {
        if (passage.closesOn && now >= *passage.closesOn) {
            passage.closesOn.reset();
            passage.wanted.isOpen = false;
        }
        changed = std::exchange(passage.present, passage.wanted) != passage.wanted || changed;
    }
    m_version += changed ? 1 : 0;
    return changed;
}

void Passages::archive(StateArchive& archive) {
    for (Passage& passage : m_passages) {
        // One that an edit makes start otherwise is not the same, and so takes that state.
        const State start = State::atStart(passage.record->fields);
        const unsigned way =
            (start.isOpen ? 1U : 0U) + (start.isLocked ? 2U : 0U) + (start.isEnabled ? 4U : 0U);
        archive.within({passage.record->name, passage.record->id.text(), way}, passage);
    }
}

bool Passages::passesDoor(std::size_t door, std::size_t keyRing) const {
    const Passage& passage = m_passages[door];
    const State& state = passage.present;
    const bool isAllowed = !state.isLocked || holdsKey(passage, m_ringHolders[keyRing]);
    if (passage.kind != Passage::Kind::Door) {
        return state.standsOpen() && isAllowed;
    }
    return state.standsOpen() || (state.isEnabled && passage.staysOpen && isAllowed);
}

} // namespace sandtable
