#pragma once

#include "brain/machine/State.h"

namespace sandtable {

/// A machine's states and transitions, linked up. Place 0 is the machine itself, and each place
/// comes before those inside it.
class Chart {
public:
    struct Arrow {
        const Transition* transition;
        std::size_t target;
    };
    struct Place {
        const State* state = nullptr; ///< Null for the machine.
        const Region* region = nullptr;
        std::size_t parent = 0;
        std::size_t lastInside = 0;
        std::vector<std::size_t> inner;
        std::vector<Arrow> own;
        std::vector<Arrow> fromAnyInner;
    };

    /// Also reports what is wrong with the machine. `region` is the machine's own.
    Chart(NodeSetup& machine, const Region& region);

    const Place& operator[](std::size_t place) const { return m_places[place]; }
    /// At any depth.
    bool isInside(std::size_t inner, std::size_t outer) const {
        return inner > outer && inner <= m_places[outer].lastInside;
    }

private:
    using Setups = std::vector<NodeSetup*>; ///< By place.

    void addInner(std::size_t outer, Setups& setups);
    void checkReach(const Setups& setups) const;
    void checkLoops(const Setups& setups) const;

    std::vector<Place> m_places;
};

} // namespace sandtable
