#pragma once

#include "agents/Definitions.h"

#include <set>

namespace sandtable {

/// What the graphs of a bundle need from outside the brain.
struct GameSupplies {
    std::set<std::string> customNodes; ///< By name.
    std::set<std::string> worldNodes;  ///< By type.
    std::set<std::string> worldValues;

    /// `library` must have no errors.
    static GameSupplies of(const BrainLibrary& library);
    Json toJson() const;
};

} // namespace sandtable
