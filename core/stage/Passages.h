#pragma once

#include "agents/Host.h"
#include "bundle/LevelDefinition.h"
#include "stage/Access.h"

namespace sandtable {

/// A level's doors, bridges and links. A change waits for `commit`, so that paths, sight, sound and
/// bodies all follow it together.
class Passages final : public Access {
public:
    struct State {
        bool isOpen = true;
        bool isLocked = false;
        bool isEnabled = true;

        /// From the fields of a door or a link.
        static State atStart(const Fields& fields) {
            return {fields.type().field("open") == nullptr || fields.get<bool>("open"),
                    fields.get<bool>("locked"), fields.get<bool>("enabled")};
        }
        bool standsOpen() const { return isOpen && isEnabled; }
        bool operator==(const State&) const = default;
        void archive(StateArchive& archive) {
            ARCHIVE_FIELDS(archive, isOpen, isLocked, isEnabled);
        }
    };

    struct Passage {
        enum class Kind : std::uint8_t { Door, Bridge, Link };

        const Record* record;
        Kind kind;
        Block block;                           ///< Not of a link.
        std::vector<Id> keys;                  ///< The teams that hold one.
        std::optional<std::int64_t> staysOpen; ///< In ticks, if it opens for walkers.
        bool blocksSight = false;
        bool blocksSound = false;

        State wanted;
        State present;
        std::optional<std::int64_t> closesOn; ///< If a walker opened it.
        bool isWrecked = false;

        bool isShutDoor() const { return kind == Kind::Door && !present.standsOpen(); }
        void archive(StateArchive& archive) {
            ARCHIVE_FIELDS(archive, wanted, present, closesOn, isWrecked);
        }
    };

    /// `level` must outlive this.
    Passages(const LevelDefinition& level, const std::vector<Record>& teams, int tickRate);

    /// The level's doors and bridges in their order, and then its links.
    const std::vector<Passage>& all() const { return m_passages; }
    std::span<const Passage> doors() const { return std::span(m_passages).first(m_doorCount); }
    std::size_t keyRingOf(const Id& team) const;

    // `team` is that of whoever asks or acts, and empty for none.
    std::optional<DoorState> stateOf(std::string_view name, const Id& team) const;
    void change(const DoorOrder& order, const Id& team);
    void change(std::size_t passage, DoorOrder::Change change, const Id& team, bool isForced);
    /// A walker has come to pass through a door that opens for walkers.
    void approach(std::size_t door, const Id& team, std::int64_t now);
    /// For good, if there is one of this id: a door stands open, and a bridge is down.
    void wreck(const Id& door);
    /// Whether anything changed.
    bool commit(std::int64_t now);

    std::size_t keyRings() const override { return m_ringHolders.size(); }
    std::uint64_t version() const override { return m_version; }
    bool passesDoor(std::size_t door, std::size_t keyRing) const override;
    bool passesLink(const Id& link, std::size_t keyRing) const override {
        return passesDoor(m_links.at(link), keyRing);
    }

    void archive(StateArchive& archive);

private:
    DoorState stateOf(std::size_t passage, const Id& team) const;

    std::vector<Passage> m_passages;
    std::size_t m_doorCount;
    std::multimap<std::string_view, std::size_t> m_byName;
    std::map<Id, std::size_t> m_links;
    std::vector<Id> m_ringHolders{Id()}; ///< One team of each key ring.
    std::map<Id, std::size_t> m_rings;
    std::uint64_t m_version = 0;
};

/// Empty for none.
const Id& teamIdOf(const ActorDefinition& actor);

} // namespace sandtable
