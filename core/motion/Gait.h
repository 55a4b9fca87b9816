#pragma once

#include "bundle/MotionDescriptors.h"
#include "nav/PathFinder.h"

namespace sandtable {

/// What an actor with this Navigation asks of a PathFinder, apart from the two ends.
PathRequest pathRequestOf(const Fields& navigation);

/// What a Navigation component sets up. Actors that are alike share one.
struct Gait {
    enum class Manner : std::uint8_t { GivesWay, StandsFirm, PassesThrough };

    /// `finder` is for its agent type, and must outlive this.
    Gait(const Fields& navigation, PathFinder& finder);

    const NavMesh& mesh() const { return *paths->mesh(); }
    /// The fastest from which it can stop in time, slowing by the same on each whole step.
    double brakingSpeed(double distance, double seconds) const {
        const double change = acceleration * seconds;
        return std::sqrt((2 * acceleration * distance) + (change * change / 4)) - (change / 2);
    }

    bool operator==(const Gait&) const = default;

    double topSpeed;
    double acceleration;
    double turnRate;
    float radius;
    float height;
    bool flies;
    Manner manner;
    PathFinder* paths;
    PathRequest search;
};

} // namespace sandtable
