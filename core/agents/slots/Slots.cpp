#include "agents/slots/Slots.h"

namespace sandtable {
namespace {

bool isFreeSlot(const Slots::Slot& slot, std::int64_t now) {
    return !slot.holder && now >= slot.restsUntil;
}

} // namespace

void Slots::fit(ActorIndex object, const ActorDefinition& definition) {
    const Fields* component = definition.component(slotsComponent());
    if (component != nullptr && m_sites.has(object) &&
        m_sites[object].layout == SlotLayout(*component)) {
        return;
    }
    remove(object);
    if (component != nullptr) {
        const SlotLayout layout(*component);
        m_sites.add(object, {layout, std::vector<Slot>(layout.count)});
        m_byTag[layout.tag].insert(object);
    }
}

void Slots::remove(ActorIndex object) {
    if (const Site* site = m_sites.find(object)) {
        m_byTag[site->layout.tag].erase(object);
        m_sites.remove(object);
    }
}

void Slots::clear() {
    m_sites.clear();
    m_byTag.clear();
}

void Slots::forEachOpening(const Host& host, const SlotRequest& request, std::int64_t now,
                           const std::function<void(const Berth&)>& visit) const {
    const ActorIndex asker = request.ticket.actor;
    const auto look = [&](ActorIndex object) {
        const auto& [layout, slots, queue] = m_sites[object];
        if (object == asker ||
            (layout.isForTeam && m_senses.teamOf(object) != m_senses.teamOf(asker)) ||
            !m_senses.belief(host, asker, object)) {
            return;
        }
        const Pose owner = host.pose(object);
        bool isInRange = false;
        for (std::size_t place = 0; place < slots.size(); ++place) {
            const Pose pose = layout.slotAt(owner, place);
            const bool isNear = glm::distance(pose.position, request.near) <= request.within;
            isInRange = isInRange || isNear;
            if (isNear && queue.empty() && isFreeSlot(slots[place], now)) {
                visit({object, place, false, pose});
            }
        }
        if (isInRange && request.mayQueue && queue.size() < layout.queueRoom) {
            visit({object, queue.size(), true, layout.queueAt(owner, queue.size())});
        }
    };
    const auto tagged = m_byTag.find(*request.tag);
    if (tagged == m_byTag.end()) {
        return;
    }
    if (!request.object) {
        std::ranges::for_each(tagged->second, look);
    } else if (tagged->second.contains(*request.object)) {
        look(*request.object);
    }
}

void Slots::forEachFree(const Host& host, ActorIndex asker, std::int64_t now,
                        const std::function<void(const Berth&)>& visit) const {
    for (const auto& [tag, objects] : m_byTag) {
        forEachOpening(
            host,
            {.ticket = {asker}, .tag = &tag, .within = std::numeric_limits<double>::infinity()},
            now, visit);
    }
}

std::optional<Berth> Slots::choose(const Host& host, const SlotRequest& request,
                                   std::int64_t now) const {
    const auto rank = [&](const Berth& berth) {
        return std::pair(berth.isQueue, glm::distance(berth.pose.position, request.near));
    };
    const auto isInReach = [&](const Berth& berth) {
        return host.canReach(request.ticket.actor, berth.pose.position);
    };
    Berth best;
    std::size_t count = 0;
    forEachOpening(host, request, now, [&](const Berth& berth) {
        if (count++ == 0 || rank(berth) < rank(best)) {
            best = berth;
        }
    });
    if (count == 0) {
        return std::nullopt;
    }
    if (count == 1 || isInReach(best)) {
        return best;
    }
    std::vector<Berth> openings;
    forEachOpening(host, request, now, [&](const Berth& berth) { openings.push_back(berth); });
    std::ranges::stable_sort(openings, {}, rank);
    const auto reached = std::find_if(openings.begin() + 1, openings.end(), isInReach);
    // With none in reach it may yet open a door, or want the slot only as a token.
    return reached != openings.end() ? *reached : best;
}

bool Slots::hasOpening(const Host& host, const SlotRequest& request, std::int64_t now) const {
    bool hasOne = false;
    forEachOpening(host, request, now, [&](const Berth& /*berth*/) { hasOne = true; });
    return hasOne;
}

std::optional<Berth> Slots::berthOf(const Host& host, ActorIndex object,
                                    const Ticket& ticket) const {
    const Site* site = m_sites.find(object);
    if (site == nullptr) {
        return std::nullopt;
    }
    const std::size_t slot =
        std::ranges::find(site->slots, std::optional(ticket), &Slot::holder) - site->slots.begin();
    if (slot < site->slots.size()) {
        return Berth{object, slot, false, site->layout.slotAt(host.pose(object), slot)};
    }
    const std::size_t place = std::ranges::find(site->queue, ticket) - site->queue.begin();
    if (place < site->queue.size()) {
        return Berth{object, place, true, site->layout.queueAt(host.pose(object), place)};
    }
    return std::nullopt;
}

void Slots::take(const Berth& berth, const Ticket& ticket) {
    Site& site = m_sites[berth.object];
    if (berth.isQueue) {
        site.queue.push_back(ticket);
    } else {
        site.slots[berth.place].holder = ticket;
    }
}

void Slots::release(const SlotRelease& release, std::int64_t now) {
    Site* site = m_sites.find(release.object);
    if (site == nullptr) {
        return;
    }
    std::erase(site->queue, release.ticket);
    for (Slot& slot : site->slots) {
        if (slot.holder == release.ticket) {
            slot = {std::nullopt,
                    release.wasUsed ? now + ticksIn(site->layout.restSeconds, m_tickRate) : 0};
        }
    }
}

void Slots::forEachTicket(const std::function<void(Ticket&)>& visit) {
    for (Site& site : m_sites) {
        std::ranges::for_each(site.queue, std::cref(visit));
        for (Slot& slot : site.slots) {
            if (slot.holder) {
                visit(*slot.holder);
            }
        }
    }
}

void Slots::serveQueues(std::int64_t now) {
    for (Site& site : m_sites) {
        for (auto slot = site.slots.begin(); slot != site.slots.end() && !site.queue.empty();
             ++slot) {
            if (isFreeSlot(*slot, now)) {
                slot->holder = site.queue.front();
                site.queue.erase(site.queue.begin());
            }
        }
    }
}

} // namespace sandtable
