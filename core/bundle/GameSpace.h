#pragma once

#include "base/Json.h"

#include <array>

namespace sandtable {

inline constexpr std::array<std::string_view, 6> axisPresetNames{"sandtable", "unity", "unreal",
                                                                 "godot",     "2d",    "2d_y_up"};

/// A game's axes and unit of length. Only the runtimes' borders use it.
struct GameSpace {
    std::string preset{axisPresetNames.front()};
    double unitsPerMetre = 1.0;
    /// Where our x, y and z point in the game.
    std::array<Vec3, 3> axes{Vec3(1, 0, 0), Vec3(0, 1, 0), Vec3(0, 0, 1)};

    /// `pixelsPerMetre` counts only in 2D.
    static GameSpace ofPreset(std::string_view name, double pixelsPerMetre);

    Vec3 directionToGame(const Vec3& ours) const {
        return (axes[0] * ours.x) + (axes[1] * ours.y) + (axes[2] * ours.z) + 0.0;
    }
    Vec3 toGame(const Vec3& ours) const { return directionToGame(ours) * unitsPerMetre; }
    Vec3 fromGame(const Vec3& theirs) const {
        return (Vec3(glm::dot(theirs, axes[0]), glm::dot(theirs, axes[1]),
                     glm::dot(theirs, axes[2])) /
                unitsPerMetre) +
               0.0;
    }

    bool operator==(const GameSpace&) const = default;
};

/// From the "space" and "game_space" of a bundle.
GameSpace readGameSpace(const Json& bundle);
Json::Object writeGameSpace(const GameSpace& space);

} // namespace sandtable
