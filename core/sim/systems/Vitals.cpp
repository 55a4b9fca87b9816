#include "sim/systems/Vitals.h"

#include "bundle/Descriptors.h"

namespace sandtable {

void Vitals::fit(ActorIndex actor, const ActorDefinition& makeUp) {
    if (const Fields* fields = makeUp.component(healthComponent())) {
        const auto most = fields->get<double>("health");
        m_healths.add(actor,
                      {most, most, fields->get<bool>("mortal"), fields->get<double>("safe_speed"),
                       fields->get<double>("impact_damage")});
    } else {
        m_healths.remove(actor);
    }
}

bool Vitals::damage(ActorIndex actor, double amount, std::optional<ActorIndex> by,
                    EventQueue& events) {
    Health* health = m_healths.find(actor);
    // One that is about to be destroyed is past healing.
    if (health == nullptr || (health->isMortal && health->left == 0)) {
        return false;
    }
    const double before = health->left;
    health->left = std::clamp(before - amount, 0.0, health->most);
    if (health->left < before) {
        events.push_back(builtIn(BuiltInEvent::Damaged, actor, by, scalar(before - health->left)));
    }
    return health->isMortal && health->left == 0;
}

double Vitals::impactDamage(ActorIndex actor, double speed) const {
    const Health* health = m_healths.find(actor);
    return health != nullptr ? std::max(speed - health->safeSpeed, 0.0) * health->damagePerSpeed
                             : 0.0;
}

} // namespace sandtable
