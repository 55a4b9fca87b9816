#pragma once

#include "base/Descriptor.h"

namespace sandtable {

const TypeDescriptor& materialDescriptor();

/// What a cell is made of. The default is a cell with nothing in it.
struct Material {
    bool exists = false;
    double height = 0.0;
    bool blocksMovement = true;
    bool blocksSight = false;
    std::uint32_t colour = 0xff40c0; ///< 0xrrggbb. The default marks a material that is missing.

    static Material from(const Fields& fields);
    /// Whether bodies collide with it above the floor.
    bool isSolid() const { return blocksMovement && height > 0.0; }
    bool operator==(const Material&) const = default;
};

} // namespace sandtable
