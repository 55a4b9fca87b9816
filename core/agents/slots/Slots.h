#pragma once

#include "agents/senses/Senses.h"
#include "agents/slots/SlotLayout.h"

#include <set>

namespace sandtable {

/// One Claim node of one actor.
struct Ticket {
    ActorIndex actor = 0;
    std::uint32_t node = 0;

    bool operator==(const Ticket&) const = default;
    void archive(StateArchive& archive) { ARCHIVE_FIELDS(archive, actor, node); }
};

struct SlotRequest {
    Ticket ticket;
    const Id* tag = nullptr;
    std::optional<ActorIndex> object; ///< Otherwise any with the tag.
    Vec3 near{};
    double within = 0.0; ///< Of `near`.
    bool mayQueue = false;
};

struct SlotRelease {
    Ticket ticket;
    ActorIndex object = 0;
    bool wasUsed = false;
};

/// A slot, or a place in a queue.
struct Berth {
    ActorIndex object = 0;
    std::size_t place = 0;
    bool isQueue = false;
    Pose pose;
};

/// Who holds which slot, and who waits. Brains only read it: changes are committed after thinking.
class Slots {
public:
    struct Slot {
        std::optional<Ticket> holder;
        std::int64_t restsUntil = 0;

        void archive(StateArchive& archive) { ARCHIVE_FIELDS(archive, holder, restsUntil); }
    };
    struct Site {
        SlotLayout layout;
        std::vector<Slot> slots;
        std::vector<Ticket> queue;

        void archive(StateArchive& archive) {
            ARCHIVE_FIELDS(archive, slots);
            archive.list("queue", queue);
        }
    };

    /// `senses` must outlive this.
    Slots(const Senses& senses, int tickRate) : m_senses(senses), m_tickRate(tickRate) {}

    /// If its Slots have changed, all claims on it end.
    void fit(ActorIndex object, const ActorDefinition& definition);
    void remove(ActorIndex object);
    void clear();

    /// Visits the free slots that the request could be given, by object and then by place. With
    /// `mayQueue`, also the end of each queue that has room.
    void forEachOpening(const Host& host, const SlotRequest& request, std::int64_t now,
                        const std::function<void(const Berth&)>& visit) const;
    /// Of any tag, and at any distance.
    void forEachFree(const Host& host, ActorIndex asker, std::int64_t now,
                     const std::function<void(const Berth&)>& visit) const;
    /// The nearest free slot, or else the nearest queue, of those that the actor can reach. If it
    /// can reach none, of all.
    std::optional<Berth> choose(const Host& host, const SlotRequest& request,
                                std::int64_t now) const;
    bool hasOpening(const Host& host, const SlotRequest& request, std::int64_t now) const;
    std::optional<Berth> berthOf(const Host& host, ActorIndex object, const Ticket& ticket) const;

    void take(const Berth& berth, const Ticket& ticket);
    void release(const SlotRelease& release, std::int64_t now);
    /// Gives free slots to the heads of their queues.
    void serveQueues(std::int64_t now);

    const Site* find(ActorIndex object) const { return m_sites.find(object); }
    /// Those that hold a slot, and those that queue.
    void forEachTicket(const std::function<void(Ticket&)>& visit);
    void archive(StateArchive& archive) { ARCHIVE_FIELDS(archive, m_sites); }

private:
    const Senses& m_senses;
    int m_tickRate;
    ActorStore<Site> m_sites;
    std::map<Id, std::set<ActorIndex>> m_byTag;
};

} // namespace sandtable
