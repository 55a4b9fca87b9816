#include "project/compile/Cast.h"

#include "agents/Components.h"
#include "bundle/Descriptors.h"

namespace sandtable {

Cast::Cast(const BrainLibrary& library, const std::vector<ActorDefinition>& archetypes,
           const LevelDefinition& level)
    : m_library(library), m_archetypes(archetypes) {
    for (const ActorDefinition& actor : level.actors) {
        m_performers.push_back(
            {{ObjectKind::Actor, actor.id, level.id}, &actor, actor.position, nodesOf(actor)});
    }
    for (const Record& spawner : level.spawners) {
        if (const ActorDefinition* archetype =
                findById(archetypes, spawner.fields.get<Id>("archetype"))) {
            m_performers.push_back({{ObjectKind::Spawner, spawner.id, level.id},
                                    archetype,
                                    spawner.fields.get<Vec3>("position"),
                                    nodesOf(*archetype)});
        }
    }
    for (const Performer& performer : m_performers) {
        addExtrasOf(*performer.makeUp);
    }
}

const std::vector<const NodeDefinition*>& Cast::nodesOf(const ActorDefinition& actor) {
    const Fields* brain = actor.component(brainComponent());
    const auto [entry, isNew] =
        m_nodesByGraph.try_emplace(brain != nullptr ? brain->get<Id>("graph") : Id());
    if (std::set<Id> seen; isNew) {
        addNodes(entry->first, seen, entry->second);
    }
    return entry->second;
}

void Cast::addNodes(const Id& graph, std::set<Id>& seen,
                    std::vector<const NodeDefinition*>& nodes) const {
    const GraphDefinition* definition = findById(m_library.graphs, graph);
    if (definition == nullptr || !seen.insert(graph).second) {
        return;
    }
    for (const NodeDefinition& node : definition->nodes) {
        nodes.push_back(&node);
        if (node.type->descriptor.field("graph") != nullptr) {
            addNodes(node.fields.get<Id>("graph"), seen, nodes);
        }
    }
}

void Cast::addExtrasOf(const ActorDefinition& actor) {
    const auto add = [this](const Id& id) {
        const ActorDefinition* archetype = findById(m_archetypes, id);
        if (archetype != nullptr && std::ranges::count(m_extras, archetype) == 0) {
            m_extras.push_back(archetype);
            addExtrasOf(*archetype);
        }
    };
    if (const Fields* health = actor.component(healthComponent())) {
        add(health->get<Id>("drops"));
    }
    for (const NodeDefinition* node : nodesOf(actor)) {
        // Change Component takes its values from one too.
        if (node->type->descriptor.field("archetype") != nullptr) {
            add(node->fields.get<Id>("archetype"));
        }
    }
}

} // namespace sandtable
