#pragma once

#include "agents/Host.h"
#include "agents/senses/Allegiances.h"
#include "base/Descriptor.h"

namespace sandtable {

/// The gist of what an actor has sensed.
struct Perception {
    bool seesEnemy = false;
    bool remembersEnemy = false;
    bool remembersNoise = false;
    ActorIndex enemy = 0; ///< The nearest in sight, or else the one sensed last.
    std::int32_t enemiesInSight = 0;
    Vec3 lastSeenAt{};
    double certainty = 0.0; ///< Of `lastSeenAt`: 1 while it is sensed, and fading to 0.
    double suspicion = 0.0; ///< The fullest meter.
    Vec3 suspectAt{};       ///< Where something last added to a meter.
    Vec3 heardAt{};
    std::int64_t heardOn = 0;

    void archive(StateArchive& archive) {
        ARCHIVE_FIELDS(archive, seesEnemy, remembersEnemy, remembersNoise, enemy, enemiesInSight,
                       lastSeenAt, certainty, suspicion, suspectAt, heardAt, heardOn);
    }
};

/// What an actor takes another to be.
struct Belief {
    Vec3 position{};
    Vec3 velocity{};
    double health = 0.0;
    bool isCurrent = true; ///< Otherwise it is a memory.
};

/// An enemy that an actor has sensed, or is about to.
struct Contact {
    ActorIndex actor = 0;
    bool isKnown = false; ///< To the brain.
    bool isSeen = false;
    bool isTouched = false;
    bool isInView = false; ///< On this tick, whether or not it has been noticed.
    // As it was when last sensed.
    Vec3 position{};
    Vec3 velocity{};
    double health = 0.0;
    std::int64_t sensedOn = 0;

    double suspicion = 0.0;
    std::optional<std::int64_t> dawnsOn; ///< When the reaction delay ends.
    bool dawnsBySight = false;

    bool isSensed() const { return isSeen || isTouched; }
    Belief belief() const { return {position, velocity, health, isSensed()}; }
    void archive(StateArchive& archive) {
        ARCHIVE_FIELDS(archive, actor, isKnown, isSeen, isTouched, isInView, position, velocity,
                       health, sensedOn, suspicion, dawnsOn, dawnsBySight);
    }
};

/// An enemy that is in view or in reach on this tick.
struct Glimpse {
    double distance = 0.0;
    ActorIndex actor = 0;
    Vec3 position{};
    bool isInView = false;
    bool isInReach = false;
    double suspicion = 0.0; ///< What it adds to the meter.
    Vec3 velocity{};
    double health = 0.0;
};

/// A noise, a team-mate's word or a blow, on its way to the brain.
struct Stimulus {
    BuiltInEvent kind = BuiltInEvent::Heard; ///< Heard, Told or Damaged.
    std::optional<ActorIndex> source;
    Vec3 place{};
    std::optional<ActorIndex> subject; ///< The actor that was at `place`.
    std::int64_t sensedOn = 0;
    std::int64_t dueOn = 0;

    void archive(StateArchive& archive) {
        ARCHIVE_FIELDS(archive, kind, source, place, subject, sensedOn, dueOn);
    }
};

/// All that one actor knows of its enemies. Its brain reads this, never the truth.
class Memory {
public:
    /// What one update works with.
    struct Moment {
        ActorIndex owner;
        Vec3 position;
        std::int64_t now;
        double calming; ///< What a meter loses if nothing adds to it.
        const Allegiances& teams;
        std::vector<Happening>& happenings;
    };

    /// It keeps what it knows.
    void setUp(const Fields& component, int tickRate);
    std::size_t capacity() const { return m_capacity; }

    /// It sinks in after the reaction delay.
    void receive(Stimulus stimulus, std::int64_t now);
    /// Once a tick. There are no more glimpses than its capacity.
    void update(const Moment& moment, std::span<const Glimpse> glimpses);

    /// Unless it is sensed now.
    void forgetEnemy(ActorIndex enemy, const Vec3& ownPosition);
    void forgetEnemies(const Vec3& ownPosition);
    void forgetNoise() { m_gist.remembersNoise = false; }

    const Perception& gist() const { return m_gist; }
    /// Nothing for an enemy that the brain does not know.
    std::optional<Belief> beliefAbout(ActorIndex enemy) const {
        if (m_gist.remembersEnemy && m_gist.enemy == enemy) {
            return m_focus;
        }
        const Contact* contact = find(enemy);
        return contact != nullptr && contact->isKnown ? std::optional(contact->belief())
                                                      : std::nullopt;
    }
    /// In actor order.
    const std::vector<Contact>& contacts() const { return m_contacts; }
    const Contact* find(ActorIndex enemy) const {
        const auto found = std::ranges::find(m_contacts, enemy, &Contact::actor);
        return found != m_contacts.end() ? &*found : nullptr;
    }

    void archive(StateArchive& archive);

private:
    Contact& contactWith(ActorIndex enemy);
    void sense(const Moment& moment, Contact& contact, const Glimpse& glimpse) const;
    void takeIn(const Moment& moment, const Stimulus& stimulus);
    void fade(const Moment& moment);
    void focus(const Vec3& ownPosition);

    std::int64_t m_delay = 0;
    std::int64_t m_span = 0;
    std::size_t m_capacity = 0;

    std::vector<Contact> m_contacts;
    std::vector<Stimulus> m_stimuli; ///< Oldest first.
    std::int64_t m_updatedOn = 0;
    Perception m_gist;
    /// Of the gist's enemy. Most questions are about that, and the contacts are seldom in cache.
    Belief m_focus;
};

} // namespace sandtable
