#pragma once

#include "base/Descriptor.h"

namespace sandtable {

const TypeDescriptor& materialDescriptor();

/// What a ray stops at. Floors stop all three.
enum class Blockers : std::uint8_t { Sight, Movement, Sound };

/// What a cell is made of. The default is a cell with nothing in it.
struct Material {
    bool exists = false;
    double height = 0.0;
    bool blocksMovement = true;
    bool blocksSight = false;
    bool blocksSound = false;
    std::uint32_t colour = 0xff40c0; ///< 0xrrggbb. The default marks a material that is missing.

    static Material from(const Fields& fields);
    /// Whether bodies collide with it above the floor.
    bool isSolid() const { return blocksMovement && height > 0.0; }
    bool blocks(Blockers blockers) const {
        if (blockers == Blockers::Sight) {
            return blocksSight;
        }
        return blockers == Blockers::Sound ? blocksSound : blocksMovement;
    }
    bool operator==(const Material&) const = default;
};

} // namespace sandtable
