#include "bundle/MakeUp.h"
#include "bundle/MotionDescriptors.h"
#include "sim/World.h"

namespace sandtable {
namespace {

// By value: whether two bundles share a mesh depends on how they were made, which a replay does
// not repeat.
bool haveSameWays(const LevelDefinition& one, const LevelDefinition& other) {
    const auto isSameTile = [](const TilePointer& first, const TilePointer& second) {
        return first == second || *first == *second;
    };
    return std::ranges::equal(
        one.navMeshes, other.navMeshes, [&](const auto& first, const auto& second) {
            return std::ranges::equal(first.second->tiles(), second.second->tiles(), isSameTile) &&
                   first.second->input().links == second.second->input().links &&
                   first.second->input().doors == second.second->input().doors;
        });
}

} // namespace

std::unique_ptr<World> World::edited(std::shared_ptr<const Bundle> bundle) {
    auto next = std::make_unique<World>(retireFor(std::move(bundle)), m_plugins);
    next->inherit(*this);
    return next;
}

void World::retireParts(ActorIndex actor, const ActorDefinition& was, const ActorDefinition& now) {
    if (was.parent != now.parent) {
        reparent(actor, std::nullopt);
    }
    if (differIn(was, now, obstacleComponent())) {
        m_walkers.fitObstacle(actor, {}, false);
    }
    for (const DeclaredComponent& component : was.declared) {
        if (now.component(component.type) == nullptr) {
            m_scripts.fit(actor, {}, component.type);
        }
    }
}

void World::followEdit(const Stage& old) {
    const bool hasNewWays = !haveSameWays(old.level(), m_level);
    m_roster.tidy();
    for (const ActorIndex actor : std::vector(m_roster.actors().begin(), m_roster.actors().end())) {
        const ActorDefinition& now = *m_roster[actor].makeUp;
        const ActorDefinition* was =
            old.isAlive(actor) ? old.roster()[actor].makeUp.get() : nullptr;
        if (was != nullptr) {
            followBodyChanges(actor, *was);
        } else {
            m_bodies.fitJoint(actor, now, m_roster.placed());
        }
        if (!now.parent.empty() && (was == nullptr || was->parent != now.parent)) {
            setParent(actor, m_roster.actorWith(now.parent));
        }
        if (hasNewWays) {
            m_walkers.replan(actor);
            m_bodies.displaced(actor); // To wake it: the floor may have gone.
        }
    }
}

void World::followBodyChanges(ActorIndex actor, const ActorDefinition& was) {
    const ActorDefinition& now = *m_roster[actor].makeUp;
    const auto changed = [&](const TypeDescriptor& type, std::string_view field) {
        return valueIn(was, type, field) != valueIn(now, type, field);
    };
    if (changed(healthComponent(), "health")) {
        m_vitals.fit(actor, now);
    }
    const bool navigates = now.component(navigationComponent()) != nullptr;
    if (navigates && was.component(navigationComponent()) == nullptr) {
        m_walkers.displaced(actor);
    } else if (changed(navigationComponent(), "agent_type")) {
        m_walkers.replan(actor);
    }
    const bool hasNewBody = differIn(was, now, bodyComponent()) ||
                            differIn(was, now, obstacleComponent()) ||
                            navigates != (was.component(navigationComponent()) != nullptr);
    if (hasNewBody) {
        fitMotion(actor, false);
    }
    if (hasNewBody || differIn(was, now, jointComponent())) {
        m_bodies.fitJoint(actor, now, m_roster.placed());
    }
    if (was.position != now.position || was.facing != now.facing) {
        teleport(actor, Whereabouts::of(now).pose);
    }
}

} // namespace sandtable
