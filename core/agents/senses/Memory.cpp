#include "agents/senses/Memory.h"

namespace sandtable {
namespace {

bool isNoticed(const Contact& contact) {
    return contact.isSeen || (contact.dawnsOn && contact.dawnsBySight);
}

void beginToDawn(Contact& contact, std::int64_t tick, bool bySight) {
    if (!contact.isKnown && !contact.dawnsOn) {
        contact.dawnsOn = tick;
        contact.dawnsBySight = bySight;
    }
}

} // namespace

void Memory::setUp(const Fields& component, int tickRate) {
    m_delay = ticksIn(component.get<double>("reaction_delay"), tickRate);
    m_span = std::max<std::int64_t>(ticksIn(component.get<double>("fades_in"), tickRate), 1);
    m_capacity = component.get<std::int32_t>("capacity");
}

void Memory::receive(Stimulus stimulus, std::int64_t now) {
    constexpr std::size_t mostWaiting = 64;
    if (m_stimuli.size() < mostWaiting) {
        stimulus.dueOn = now + m_delay;
        m_stimuli.push_back(stimulus);
    }
}

Contact& Memory::contactWith(ActorIndex enemy) {
    const auto place = std::ranges::lower_bound(m_contacts, enemy, {}, &Contact::actor);
    return place != m_contacts.end() && place->actor == enemy ? *place
                                                              : *m_contacts.insert(place, {enemy});
}

void Memory::update(const Moment& moment, std::span<const Glimpse> glimpses) {
    m_updatedOn = moment.now;
    for (const Glimpse& glimpse : glimpses) {
        contactWith(glimpse.actor);
    }
    double strongest = -1.0;
    for (Contact& contact : m_contacts) {
        const auto found = std::ranges::find(glimpses, contact.actor, &Glimpse::actor);
        const Glimpse glimpse = found != glimpses.end() ? *found : Glimpse();
        sense(moment, contact, glimpse);
        if (glimpse.suspicion > 0 && contact.suspicion > strongest) {
            strongest = contact.suspicion;
            m_gist.suspectAt = glimpse.position;
        }
    }
    const auto waiting = std::ranges::find_if(
        m_stimuli, [&](const Stimulus& stimulus) { return stimulus.dueOn > moment.now; });
    std::for_each(m_stimuli.begin(), waiting,
                  [&](const Stimulus& stimulus) { takeIn(moment, stimulus); });
    m_stimuli.erase(m_stimuli.begin(), waiting);
    fade(moment);
    focus(moment.position);
}

void Memory::sense(const Moment& moment, Contact& contact, const Glimpse& glimpse) const {
    const auto raise = [&](BuiltInEvent event) {
        moment.happenings.push_back({event, moment.owner, contact.actor, contact.position});
    };
    // What it has noticed, it does not lose to the dark.
    const double gain = glimpse.isInView && isNoticed(contact) ? 1.0 : glimpse.suspicion;
    contact.suspicion += gain > 0 ? gain : -moment.calming;
    const bool fills = gain > 0 && contact.suspicion >= 1 - 1e-9;
    contact.suspicion = fills || glimpse.isInReach ? 1.0 : std::max(contact.suspicion, 0.0);
    contact.isInView = glimpse.isInView;
    if (fills || glimpse.isInReach) {
        contact.position = glimpse.position;
        contact.velocity = glimpse.velocity;
        contact.health = glimpse.health;
        contact.sensedOn = moment.now;
        beginToDawn(contact, moment.now + m_delay, fills);
    }
    // What it sensed dawns on it even if that has gone by then.
    const bool dawns = contact.dawnsOn && (contact.isKnown || *contact.dawnsOn <= moment.now);
    contact.isKnown = contact.isKnown || dawns;
    if (!contact.isSeen && ((contact.isKnown && fills) || (dawns && contact.dawnsBySight))) {
        contact.isSeen = true;
        raise(BuiltInEvent::Seen);
    }
    if (contact.isSeen && !fills) {
        contact.isSeen = false;
        raise(BuiltInEvent::Lost);
    }
    const bool feels = contact.isKnown && glimpse.isInReach;
    if (!std::exchange(contact.isTouched, feels) && (feels || (dawns && !contact.dawnsBySight))) {
        raise(BuiltInEvent::Touched);
    }
    if (dawns) {
        contact.dawnsOn.reset();
    }
}

void Memory::takeIn(const Moment& moment, const Stimulus& stimulus) {
    const bool isNoise = stimulus.kind == BuiltInEvent::Heard;
    if (isNoise) {
        m_gist.remembersNoise = true;
        m_gist.heardAt = stimulus.place;
        m_gist.heardOn = moment.now;
    }
    // The world has raised Damaged already.
    if (stimulus.kind != BuiltInEvent::Damaged) {
        moment.happenings.push_back({stimulus.kind, moment.owner, stimulus.source, stimulus.place});
    }
    if (!stimulus.subject || !moment.teams.areEnemies(moment.owner, *stimulus.subject)) {
        return;
    }
    // A noise is put down to an enemy only if that is known to be about.
    if (const Contact* known = find(*stimulus.subject);
        isNoise && (known == nullptr || !known->isKnown)) {
        return;
    }
    Contact& contact = contactWith(*stimulus.subject);
    if (stimulus.sensedOn > contact.sensedOn || !(contact.isKnown || contact.dawnsOn)) {
        contact.position = stimulus.place;
        contact.velocity = {};
        contact.sensedOn = stimulus.sensedOn;
    }
    contact.isKnown = true;
}

void Memory::fade(const Moment& moment) {
    m_gist.remembersNoise = m_gist.remembersNoise && moment.now - m_gist.heardOn < m_span;
    for (Contact& contact : m_contacts) {
        contact.isKnown = contact.isKnown && moment.now - contact.sensedOn < m_span;
    }
    std::erase_if(m_contacts, [&](const Contact& contact) {
        return !contact.isSensed() &&
               ((!contact.isKnown && !contact.dawnsOn && contact.suspicion == 0) ||
                (moment.teams.haveChanged() &&
                 !moment.teams.areEnemies(moment.owner, contact.actor)));
    });
    while (m_contacts.size() > m_capacity) {
        m_contacts.erase(std::ranges::min_element(m_contacts, {}, [](const Contact& contact) {
            return std::tuple(contact.isSensed(), contact.isInView, contact.isKnown,
                              contact.sensedOn);
        }));
    }
}

void Memory::focus(const Vec3& ownPosition) {
    const auto rank = [&](const Contact& contact) {
        return std::tuple(!contact.isSeen, -contact.sensedOn,
                          glm::distance(ownPosition, contact.position));
    };
    const Contact* first = nullptr;
    m_gist.suspicion = 0.0;
    m_gist.enemiesInSight = 0;
    for (const Contact& contact : m_contacts) {
        m_gist.suspicion = std::max(m_gist.suspicion, contact.suspicion);
        m_gist.enemiesInSight += contact.isSeen ? 1 : 0;
        if (contact.isKnown && (first == nullptr || rank(contact) < rank(*first))) {
            first = &contact;
        }
    }
    m_gist.seesEnemy = m_gist.enemiesInSight > 0;
    m_gist.remembersEnemy = first != nullptr;
    m_gist.certainty = 0.0;
    if (first != nullptr) {
        m_focus = first->belief();
        m_gist.enemy = first->actor;
        m_gist.lastSeenAt = first->position;
        m_gist.certainty =
            1 - (static_cast<double>(m_updatedOn - first->sensedOn) / static_cast<double>(m_span));
    }
}

void Memory::forgetEnemy(ActorIndex enemy, const Vec3& ownPosition) {
    std::erase_if(m_contacts, [&](const Contact& contact) {
        return contact.actor == enemy && !contact.isSensed();
    });
    focus(ownPosition);
}

void Memory::forgetEnemies(const Vec3& ownPosition) {
    // One that is in view goes on filling its meter, or forgetting would make an actor blind.
    for (Contact& contact : m_contacts) {
        contact.isKnown = contact.isSensed();
        contact.suspicion = contact.isInView || contact.isKnown ? contact.suspicion : 0.0;
    }
    focus(ownPosition);
}

void Memory::archive(StateArchive& archive) {
    archive.list("contacts", m_contacts);
    archive.list("stimuli", m_stimuli);
    ARCHIVE_FIELDS(archive, m_updatedOn, m_gist);
    if (const Contact* focused = archive.isRestoring() ? find(m_gist.enemy) : nullptr) {
        m_focus = focused->belief();
    }
}

} // namespace sandtable
