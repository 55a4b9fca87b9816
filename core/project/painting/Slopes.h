#pragma once

#include "project/painting/Painting.h"

namespace sandtable {

/// A ramp or a flight of stairs. Heights are in metres above its storey.
struct Slope {
    Id storey;
    CellRect cells;
    Side towards = Side::East; ///< From its start to its end.
    double start = 0.0;
    double end = 0.0;
    std::optional<Id> reaches; ///< The storey above, if it leads there.

    int length() const {
        return towards == Side::East || towards == Side::West ? cells.width() : cells.height();
    }
    /// How high each step is, if it is a flight of stairs: there is one more than it has cells.
    double step() const { return (end - start) / (length() + 1); }
};

struct SlopeDrag {
    Cell from;
    Cell to;
    bool runsAcross = false; ///< Along the shorter side, rather than the longer.
    std::optional<double> rise;
};

/// It starts at the floor where the drag did: on the storey below, if this one has none there.
/// Unless it is given a rise, it ends at the floor just past its end if that is higher or lower, or
/// else at the storey above, or else 1 m up.
Slope planSlope(const Project& project, const Canvas& canvas, const SlopeDrag& drag);

enum class SlopeForm : std::uint8_t { Ramp, Stairs };

/// Of `material`, or of floor if that is a wall. It opens the storey that it reaches above itself.
void paintSlope(Project& project, Canvas canvas, const Slope& slope, SlopeForm form,
                const Id& material);

} // namespace sandtable
