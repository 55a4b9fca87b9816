#pragma once

#include "agents/queries/QueryStep.h"

namespace sandtable {

/// In a header, since the editor previews it.
class Query final : public InstantAction {
public:
    explicit Query(NodeSetup& setup);

    /// Generates, filters and scores, and chooses the first of the best. It changes nothing.
    Survey survey(const Asking& asking) const;

private:
    Status update(Tick& tick) const override;

    const NodeDefinition* m_definition;
    std::vector<const Generator*> m_generators;
    std::vector<const QueryTest*> m_tests; ///< The cheapest first.
    Input m_leeway;
    std::optional<KeyRef> m_pointKey;
    std::optional<KeyRef> m_actorKey;
};

} // namespace sandtable
