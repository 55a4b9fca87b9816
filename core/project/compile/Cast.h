#pragma once

#include "bundle/Bundle.h"
#include "project/Objects.h"

namespace sandtable {

/// An actor that a level has, or brings in.
struct Performer {
    ObjectRef object; ///< What to blame: the actor, or its spawner.
    const ActorDefinition* makeUp;
    Vec3 position;
    /// All the nodes that its brain can come to run, through subgraphs and swaps.
    std::span<const NodeDefinition* const> nodes;

    /// Those of one type.
    auto nodesOf(std::string_view type) const {
        return nodes | std::views::filter([type](const NodeDefinition* node) {
                   return node->type->descriptor.id == type;
               });
    }
};

/// Who appears in a level, and what each is known to do before it runs.
class Cast {
public:
    /// All three must outlive this.
    Cast(const BrainLibrary& library, const std::vector<ActorDefinition>& archetypes,
         const LevelDefinition& level);
    Cast(const Cast&) = delete;
    Cast& operator=(const Cast&) = delete;

    /// The placed actors, and then one for each spawner.
    const std::vector<Performer>& performers() const { return m_performers; }
    /// The archetypes that nodes spawn, or the dead drop: they may turn up anywhere.
    const std::vector<const ActorDefinition*>& extras() const { return m_extras; }

private:
    const std::vector<const NodeDefinition*>& nodesOf(const ActorDefinition& actor);
    void addNodes(const Id& graph, std::set<Id>& seen,
                  std::vector<const NodeDefinition*>& nodes) const;
    void addExtrasOf(const ActorDefinition& actor);

    const BrainLibrary& m_library;
    const std::vector<ActorDefinition>& m_archetypes;
    std::map<Id, std::vector<const NodeDefinition*>> m_nodesByGraph;
    std::vector<Performer> m_performers;
    std::vector<const ActorDefinition*> m_extras;
};

} // namespace sandtable
