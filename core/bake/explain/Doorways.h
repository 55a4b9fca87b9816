#pragma once

#include "base/Jobs.h"
#include "base/Problem.h"
#include "nav/mesh/NavMesh.h"

namespace sandtable {

/// A way through that the level has and its navmesh has not, with no short way round.
struct ClosedDoorway {
    enum class Cause : std::uint8_t {
        RadiusRounding, ///< The agent fits, but not once its radius and the walls are whole voxels.
        HeightRounding,
        TooWide,
        TooTall
    };

    Vec3 place{};
    Vec2 across{}; ///< From there to one side of it.
    Cause cause = Cause::TooWide;
    double gap = 0.0; ///< Its width or its height.
    /// For rounding: finer voxels, which a trial bake has shown to open it.
    std::optional<Remedy> remedy;

    bool isRounding() const {
        return cause == Cause::RadiusRounding || cause == Cause::HeightRounding;
    }
};

struct DoorwaySurvey {
    static constexpr std::size_t mostFound = 200;
    /// Remedies are looked for among this many, since each takes a bake.
    static constexpr std::size_t mostExplained = 20;

    std::vector<ClosedDoorway> doorways; ///< Those that rounding closed come first.
    NavInput input;                      ///< What was surveyed.
    /// The level as baked for an agent with no width, if that was needed.
    NavMeshPointer bare;
};

/// `previous` only saves work.
DoorwaySurvey findClosedDoorways(const NavMesh& mesh, const WorkContext& work,
                                 const DoorwaySurvey* previous = nullptr);

} // namespace sandtable
