#pragma once

#include "agents/Definitions.h"

namespace sandtable {

const TypeDescriptor& weaponDescriptor();
const TypeDescriptor& weaponsComponent();

struct Weapon {
    Weapon(const Fields& fields, const BrainLibrary& library, int tickRate);

    double damage;
    double range;
    double speed; ///< 0 for a ray.
    double drop;
    double blast;
    double knockback;
    double spread;
    double noise;
    std::int32_t pellets;
    std::int32_t magazine; ///< 0 for one that never reloads.
    std::int64_t interval;
    std::int64_t reloadTicks;
    std::optional<std::size_t> ammunition; ///< Among the library's component fields.
    bool hurtsTeam;
};

/// In the bundle's order.
std::vector<Weapon> weaponsOf(const AiDefinition& ai, int tickRate);

} // namespace sandtable
