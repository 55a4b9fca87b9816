#include "sim/systems/Pickups.h"

#include "bundle/GameplayDescriptors.h"
#include "sim/World.h"

namespace sandtable {

void Pickups::fit(ActorIndex actor, const ActorDefinition& makeUp) {
    if (const Fields* fields = makeUp.component(pickupComponent())) {
        m_pickups.add(actor, {*fields});
    } else {
        m_pickups.remove(actor);
    }
}

void Pickups::update() {
    const std::int64_t now = m_world.tick();
    m_pickups.forEach([&](ActorIndex actor, Pickup& pickup) {
        if (pickup.returnsOn && now >= *pickup.returnsOn) {
            pickup.returnsOn.reset();
            m_world.agents().gazetteer().fit(actor, *m_world.roster()[actor].makeUp);
        }
        const std::optional<ActorIndex> taker =
            pickup.returnsOn ? std::nullopt : offer(actor, pickup.fields);
        if (!taker) {
            return;
        }
        m_world.raise(builtIn(BuiltInEvent::PickedUp, taker, actor));
        if (const double away = pickup.fields.get<double>("returns_after"); away > 0) {
            pickup.returnsOn = now + ticksIn(away, m_world.tickRate());
            m_world.agents().gazetteer().remove(actor);
        } else {
            m_world.destroy(actor, taker);
        }
    });
}

void Pickups::restored() {
    m_pickups.forEach([this](ActorIndex actor, const Pickup& pickup) {
        if (pickup.returnsOn) {
            m_world.agents().gazetteer().remove(actor);
        }
    });
}

std::optional<ActorIndex> Pickups::offer(ActorIndex pickup, const Fields& fields) {
    const Vec3 position = m_world.pose(pickup).position;
    const auto reach = fields.get<double>("reach");
    const auto rank = [&](ActorIndex actor) {
        return std::pair(glm::distance(m_world.pose(actor).position, position), actor);
    };
    m_world.actorsNear(position, reach, m_nearby);
    std::ranges::sort(m_nearby, {}, rank);
    for (const ActorIndex actor : m_nearby) {
        const Id& team = fields.get<Id>("team");
        if (actor != pickup && rank(actor).first <= reach && m_world.takesMoves(actor) &&
            (team.empty() || team == teamIdOf(*m_world.roster()[actor].makeUp)) &&
            give(pickup, fields, actor)) {
            return actor;
        }
    }
    return std::nullopt;
}

bool Pickups::give(ActorIndex pickup, const Fields& fields, ActorIndex taker) {
    const AiDefinition& ai = m_world.bundle().ai;
    const auto amount = fields.get<std::int32_t>("amount");
    if (fields["gives"] == Value("weapon")) {
        const std::optional<std::size_t> weapon = indexOfId(ai.weapons, fields.get<Id>("weapon"));
        return weapon && m_world.agents().arsenal().give(taker, *weapon);
    }
    if (fields["gives"] == Value("health")) {
        const Vitals::Health* health = m_world.vitals().find(taker);
        const bool isHurt = health != nullptr && health->left < health->most;
        m_world.damage({taker, isHurt ? -1.0 * amount : 0.0});
        return isHurt;
    }
    const std::optional<std::size_t> stock = indexOfId(ai.componentFields, fields.get<Id>("stock"));
    if (!stock || !m_world.fieldValue(taker, *stock)) {
        return false;
    }
    if (amount == 0) {
        m_world.handOver(pickup, taker, *stock);
        return m_world.fieldValue(pickup, *stock).value_or(Operand(0.0)).x <= 0;
    }
    return m_world.setField({taker, *stock, scalar(amount), true});
}

} // namespace sandtable
