#include "agents/Components.h"
#include "base/Limits.h"
#include "bundle/MakeUp.h"
#include "bundle/MotionDescriptors.h"
#include "sim/World.h"

namespace sandtable {

void World::place(ActorIndex actor, const std::optional<Pose>& pose) {
    m_transforms.add(actor,
                     pose ? Whereabouts{.pose = *pose} : Whereabouts::of(*m_roster[actor].makeUp));
}

void World::equip(std::span<const ActorIndex> actors, bool areAtRest) {
    Stage::equip(actors, areAtRest);
    for (const ActorIndex actor : actors) {
        const ActorDefinition& makeUp = *m_roster[actor].makeUp;
        m_walkers.fitWalker(actor, makeUp);
        fitMotion(actor, areAtRest);
        m_triggers.fit(actor, makeUp);
        m_vitals.fit(actor, makeUp);
        fitGameplay(actor, makeUp);
        m_sounds.fit(actor, makeUp, m_bundle->ai.events, m_tick);
        for (const DeclaredComponent& component : makeUp.declared) {
            m_scripts.fit(actor, makeUp, component.type);
        }
    }
    for (const ActorIndex actor : actors) {
        m_bodies.fitJoint(actor, *m_roster[actor].makeUp, m_roster.placed());
    }
}

// Settles who owns its position: its Navigation, or else its body, or else its parent.
void World::fitMotion(ActorIndex actor, bool isAtRest) {
    const auto& [origin, makeUp, parent] = m_roster[actor];
    const bool navigates = m_walkers.find(actor) != nullptr;
    Whereabouts& where = m_transforms[actor];
    where.bulk = Bulk::of(*makeUp);
    where.tilt = navigates ? noRotation : where.tilt;
    m_bodies.fit(actor, *makeUp, navigates, parent.has_value());
    m_bodies.raiseContacts(m_queue);
    m_walkers.fitObstacle(actor, *makeUp, isAtRest);
    m_barriers.fit(actor, *makeUp);
    m_transforms.setParent(actor, parent, !navigates && !m_bodies.isFree(actor));
}

void World::fitGameplay(ActorIndex actor, const ActorDefinition& makeUp,
                        const TypeDescriptor* type) {
    if (type == nullptr || type == &animatorComponent() || type == &appearanceComponent()) {
        m_animators.fit(actor, makeUp, *m_bundle);
    }
    if (type == nullptr || type == &pickupComponent()) {
        m_pickups.fit(actor, makeUp);
    }
    if (type == nullptr || type == &respawnComponent()) {
        m_respawns.fit(actor, makeUp);
    }
    if (type == nullptr || type == &playerComponent()) {
        m_controls.fit(actor, makeUp);
    }
}

void World::leaveRemains(ActorIndex actor) {
    m_respawns.noteDeath(actor);
    const MakeUp makeUp = m_roster[actor].makeUp;
    const Fields* health = makeUp->component(healthComponent());
    const Pose place = pose(actor);
    const std::optional<ActorIndex> loot =
        health != nullptr ? spawn({&health->get<Id>("drops"), place.position, place.forward}, actor)
                          : std::nullopt;
    const std::vector<Record>& fields = m_bundle->ai.componentFields;
    for (std::size_t field = 0; loot && field < fields.size(); ++field) {
        if (isStock(m_bundle->ai, fields[field])) {
            handOver(actor, *loot, field);
        }
    }
}

std::vector<ActorIndex> World::doomedWith(ActorIndex actor) {
    // A list rather than recursion, since a chain of children can be as long as the world.
    std::vector doomed{actor};
    for (std::size_t next = 0; next < doomed.size(); ++next) {
        std::ranges::copy_if(m_transforms.childrenOf(doomed[next]), std::back_inserter(doomed),
                             [this](ActorIndex child) { return m_transforms.isCarried(child); });
    }
    return doomed;
}

void World::destroyNow(ActorIndex actor, std::optional<ActorIndex> by) {
    // First those that may have last wishes, while all of the actor is still there.
    m_scripts.remove(actor);
    m_agents.remove(*this, m_tick, actor);
    for (const ActorIndex child : m_transforms.childrenOf(actor)) {
        reparent(child, std::nullopt);
    }
    m_bodies.remove(actor);
    m_bodies.raiseContacts(m_queue);
    m_triggers.remove(actor);
    m_walkers.remove(actor);
    m_vitals.fit(actor, {});
    m_barriers.fit(actor, {});
    fitGameplay(actor, {});
    m_sounds.fit(actor, {}, {}, m_tick);
    m_transforms.remove(actor);
    dismiss(actor, by);
}

void World::setParent(ActorIndex child, std::optional<ActorIndex> parent) {
    defer([this, child, parent] {
        std::optional<ActorIndex> ancestor = parent;
        while (ancestor && ancestor != child && isAlive(*ancestor)) {
            ancestor = m_roster[*ancestor].parent;
        }
        if (isAlive(child) && !ancestor) {
            reparent(child, parent);
        }
    });
}

void World::reparent(ActorIndex child, std::optional<ActorIndex> parent) {
    m_roster[child].parent = parent;
    if (m_walkers.find(child) != nullptr || m_bodies.isFree(child)) {
        m_transforms.setParent(child, parent, false);
    } else {
        fitMotion(child, false);
    }
}

void World::changeComponent(const ComponentOrder& order) {
    using enum ComponentOrder::Kind;
    if (order.kind == Enable || order.kind == Disable) {
        m_scripts.setEnabled(order.target, *order.component, order.kind == Enable);
    }
    Stage::changeComponent(order);
}

void World::refit(ActorIndex actor, const Id& type) {
    const MakeUp changed = m_roster[actor].makeUp;
    m_scripts.fit(actor, *changed, type);
    m_transforms[actor].bulk = Bulk::of(*changed);
    const TypeDescriptor* builtInType = findComponentType(type.text());
    if (builtInType == &healthComponent()) {
        m_vitals.fit(actor, *changed);
    } else if (builtInType == &audioComponent()) {
        m_sounds.fit(actor, *changed, m_bundle->ai.events, m_tick);
    } else if (builtInType == &obstacleComponent()) {
        m_walkers.fitObstacle(actor, *changed, false);
    } else if (builtInType == &navigationComponent()) {
        m_walkers.fitWalker(actor, *changed);
    } else if (builtInType == &bodyComponent()) {
        m_triggers.fit(actor, *changed);
    } else if (builtInType == &teamComponent()) {
        m_walkers.fitTeam(actor, *changed);
    } else if (builtInType != nullptr) {
        fitGameplay(actor, *changed, builtInType);
    }
    if (m_pickups.isAway(actor)) {
        m_agents.gazetteer().remove(actor);
    }
    const bool hasNewBody =
        builtInType == &navigationComponent() || builtInType == &bodyComponent();
    if (hasNewBody) {
        fitMotion(actor, false);
    }
    if (hasNewBody || builtInType == &jointComponent()) {
        m_bodies.fitJoint(actor, *changed, m_roster.placed());
    }
}

void World::takeOver(std::optional<ActorIndex> actor) {
    const Id player(playerComponent().id);
    for (const ActorIndex other : m_roster.actors()) {
        const MakeUp makeUp = m_roster[other].makeUp;
        const Fields* brain = makeUp->component(brainComponent());
        const bool plays = makeUp->component(playerComponent()) != nullptr;
        if (plays != (other == actor)) {
            replaceComponent(other, player,
                             plays ? nullptr : m_roster.makeUpFrom(m_roster[other].origin).get());
        }
        if (plays && other != actor && brain != nullptr && brains().mind(other).graph == nullptr) {
            m_agents.swapBrain(*this, m_tick, other, brain->get<Id>("graph"));
        }
    }
    m_controls.seize();
}

} // namespace sandtable
