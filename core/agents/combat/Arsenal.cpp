#include "agents/combat/Arsenal.h"

namespace sandtable {
namespace {

Vec3 scattered(const Vec3& direction, double spread, RandomStream& random) {
    if (spread <= 0) {
        return direction;
    }
    const double sideways = glm::radians((random.nextFraction() - 0.5) * spread);
    const double upwards = glm::radians((random.nextFraction() - 0.5) * spread);
    const Vec3 right = directionOf(facingOf(direction) - 90);
    return glm::angleAxis(sideways, Vec3(0, 1, 0)) * (glm::angleAxis(upwards, right) * direction);
}

} // namespace

bool Arms::draw(std::size_t weapon) {
    const auto found = std::ranges::find(carried, weapon, &Carried::weapon);
    if (found != carried.end() && found != carried.begin()) {
        std::iter_swap(found, carried.begin());
        readyOn = std::exchange(isReloading, false) ? 0 : readyOn;
    }
    return found != carried.end();
}

void Arsenal::fit(ActorIndex actor, const ActorDefinition& definition) {
    const Fields* component = definition.component(weaponsComponent());
    if (component == nullptr) {
        remove(actor);
        return;
    }
    std::vector<std::uint32_t> issued;
    for (const Id& id : idsIn((*component)["weapons"])) {
        if (const auto weapon = indexOfId(m_ai.weapons, id)) {
            issued.push_back(*weapon);
        }
    }
    if (!m_arms.has(actor) || m_arms[actor].issued != issued) {
        m_arms.add(actor, {issued});
        for (const std::uint32_t weapon : issued) {
            give(actor, weapon);
        }
    }
    m_arms[actor].aimError = component->get<double>("aim_error");
    m_arms[actor].height = component->get<double>("height");
}

bool Arsenal::give(ActorIndex actor, std::size_t weapon) {
    Arms* arms = find(actor);
    if (arms == nullptr) {
        return false;
    }
    const std::int32_t full = m_weapons[weapon].magazine;
    const auto found = std::ranges::find(arms->carried, weapon, &Arms::Carried::weapon);
    if (found != arms->carried.end()) {
        return std::exchange(found->rounds, full) != full;
    }
    arms->carried.push_back({static_cast<std::uint32_t>(weapon), full});
    return true;
}

const Weapon* Arsenal::inHand(ActorIndex actor) const {
    const Arms* arms = find(actor);
    return arms != nullptr && !arms->carried.empty() ? &m_weapons[arms->carried.front().weapon]
                                                     : nullptr;
}

std::int32_t Arsenal::spareRounds(const Host& host, ActorIndex actor, const Weapon& weapon) {
    if (!weapon.ammunition) {
        return INT32_MAX;
    }
    const double held = host.fieldValue(actor, *weapon.ammunition).value_or(Operand(0.0)).x;
    return static_cast<std::int32_t>(std::clamp<double>(held, 0, INT32_MAX));
}

void Arsenal::spend(Host& host, ActorIndex actor, const Weapon& weapon, std::int32_t rounds) {
    if (weapon.ammunition && rounds > 0) {
        host.carryOut(actor, FieldOrder{actor, *weapon.ammunition, scalar(-rounds), true});
    }
}

std::int32_t Arsenal::rounds(const Host& host, ActorIndex actor) const {
    const Weapon* weapon = inHand(actor);
    if (weapon == nullptr) {
        return 0;
    }
    return weapon->magazine > 0 ? m_arms[actor].carried.front().rounds
                                : spareRounds(host, actor, *weapon);
}

bool Arsenal::canReload(const Host& host, ActorIndex actor) const {
    const Weapon* weapon = inHand(actor);
    return weapon != nullptr && rounds(host, actor) < weapon->magazine &&
           spareRounds(host, actor, *weapon) > 0;
}

void Arsenal::startReload(const Host& host, ActorIndex actor, std::int64_t now) {
    if (canReload(host, actor) && !std::exchange(m_arms[actor].isReloading, true)) {
        m_arms[actor].readyOn = std::max(m_arms[actor].readyOn, now + inHand(actor)->reloadTicks);
    }
}

void Arsenal::finishReloads(Host& host, std::int64_t now) {
    m_arms.forEach([&](ActorIndex actor, Arms& arms) {
        if (arms.isReloading && now >= arms.readyOn) {
            Arms::Carried& held = arms.carried.front();
            const Weapon& weapon = m_weapons[held.weapon];
            const std::int32_t loaded =
                std::min(weapon.magazine - held.rounds, spareRounds(host, actor, weapon));
            held.rounds += loaded;
            arms.isReloading = false;
            spend(host, actor, weapon, loaded);
        }
    });
}

bool Arsenal::fire(Host& host, ActorIndex actor, const Vec3& target, const Vec3& velocity,
                   std::int64_t now, RandomStream& random) {
    if (rounds(host, actor) == 0) {
        startReload(host, actor, now);
        return false;
    }
    Arms& arms = m_arms[actor];
    if (now < arms.readyOn || arms.isReloading) {
        return false;
    }
    const std::uint32_t index = arms.carried.front().weapon;
    const Weapon& weapon = m_weapons[index];
    const Pose pose = host.pose(actor);
    const Vec3 muzzle = pose.position + Vec3(0.0, arms.height, 0.0);
    Vec3 offset = target - muzzle;
    offset += weapon.speed > 0 ? velocity * (glm::length(offset) / weapon.speed) : Vec3(0.0);
    const Vec3 direction = glm::length(offset) < 1e-6
                               ? pose.forward
                               : glm::normalize(launchVelocity(
                                     offset, weapon.speed > 0 ? weapon.speed : 1.0, weapon.drop));
    const double spread = weapon.spread + arms.aimError;
    arms.readyOn = now + weapon.interval;
    if (weapon.magazine == 0) {
        spend(host, actor, weapon, 1);
    } else if (--arms.carried.front().rounds == 0) {
        startReload(host, actor, now);
    }
    if (weapon.noise > 0) {
        m_senses.makeNoise({pose.position,
                            weapon.noise,
                            Noise::Audience::Others,
                            m_senses.teamOf(actor),
                            {BuiltInEvent::Heard, actor, pose.position, actor, now}});
    }
    for (std::int32_t pellet = 0; pellet < weapon.pellets; ++pellet) {
        host.carryOut(actor, ShotOrder{index, muzzle, scattered(direction, spread, random)});
    }
    return true;
}

void Arsenal::archive(StateArchive& archive) {
    ARCHIVE_FIELDS(archive, m_arms);
    if (archive.isRestoring()) {
        for (Arms& arms : m_arms) {
            std::erase_if(arms.carried, [this](const Arms::Carried& one) {
                return one.weapon >= m_weapons.size();
            });
            arms.isReloading = arms.isReloading && !arms.carried.empty();
        }
    }
}

} // namespace sandtable
