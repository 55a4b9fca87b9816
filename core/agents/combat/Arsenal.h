#pragma once

#include "agents/combat/Weapon.h"
#include "agents/senses/Senses.h"

namespace sandtable {

/// One actor's weapons.
struct Arms {
    struct Carried {
        std::uint32_t weapon = 0; ///< Among the bundle's.
        std::int32_t rounds = 0;  ///< In its magazine.

        void archive(StateArchive& archive) {
            ARCHIVE_FIELDS(archive, weapon, rounds);
            archive.renumber("weapons", weapon);
        }
    };

    std::vector<std::uint32_t> issued; ///< By its component.
    double aimError = 0.0;
    double height = 0.0;

    std::vector<Carried> carried; ///< The one in hand first.
    std::int64_t readyOn = 0;
    bool isReloading = false;

    /// Takes it in hand, which cuts a reload short. False if it is not carried.
    bool draw(std::size_t weapon);

    void archive(StateArchive& archive) {
        archive.list("carried", carried);
        ARCHIVE_FIELDS(archive, readyOn, isReloading);
    }
};

/// Every actor's weapons. While thinking, a brain may change its own actor's Arms and no more.
class Arsenal {
public:
    /// `ai` and `senses` must outlive this.
    Arsenal(const AiDefinition& ai, Senses& senses, int tickRate)
        : m_ai(ai), m_senses(senses), m_weapons(weaponsOf(ai, tickRate)) {}

    /// It starts afresh only if it is issued other weapons.
    void fit(ActorIndex actor, const ActorDefinition& definition);
    void remove(ActorIndex actor) { m_arms.remove(actor); }
    void clear() { m_arms.clear(); }
    /// With a full magazine. False if that changes nothing, or the actor bears no weapons.
    bool give(ActorIndex actor, std::size_t weapon);

    Arms* find(ActorIndex actor) { return m_arms.find(actor); }
    const Arms* find(ActorIndex actor) const { return m_arms.find(actor); }
    // Of the weapon in hand.
    const Weapon* inHand(ActorIndex actor) const;
    /// What it can fire before it must reload.
    std::int32_t rounds(const Host& host, ActorIndex actor) const;
    bool canReload(const Host& host, ActorIndex actor) const;
    void startReload(const Host& host, ActorIndex actor, std::int64_t now);

    /// Once a tick.
    void finishReloads(Host& host, std::int64_t now);
    /// At something in the air that keeps to `velocity`. False if it is not ready, or empty.
    bool fire(Host& host, ActorIndex actor, const Vec3& target, const Vec3& velocity,
              std::int64_t now, RandomStream& random);

    void archive(StateArchive& archive);

private:
    static std::int32_t spareRounds(const Host& host, ActorIndex actor, const Weapon& weapon);
    static void spend(Host& host, ActorIndex actor, const Weapon& weapon, std::int32_t rounds);

    const AiDefinition& m_ai;
    Senses& m_senses;
    std::vector<Weapon> m_weapons;
    ActorStore<Arms> m_arms;
};

} // namespace sandtable
