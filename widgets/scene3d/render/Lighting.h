#pragma once

#include "widgets/scene3d/shot/Shot.h"

namespace sandtable {

/// The lights that a shot is drawn with, and the views from which their shadows are found.
///
/// All shadows share one square texture. The sun has a quarter of it. Each lamp has a strip of six
/// tiles, one for each face of a cube. surface.frag reads them back.
struct Lighting {
    static constexpr int mostLamps = 16;
    static constexpr int sunSide = 2048;
    static constexpr int tileSide = sunSide / 6;
    static constexpr double faceZoom = 0.97;    ///< So that filtering stays inside a tile.
    static constexpr double lampNearest = 0.01; ///< As a share of its range.

    struct ShadowView {
        Mat4 toClip{};
        QRect tile;
    };

    explicit Lighting(const Shot& shot);

    /// Nothing if it casts no shadows.
    static std::optional<int> stripOf(const Lamp& lamp, std::size_t index);

    std::optional<Lamp> sun;
    std::vector<Lamp> lamps; ///< The nearest that light anything in view.
    std::size_t lampsLeftOut = 0;
    double sunTexel = 0.0;         ///< In metres; 0 if the sun casts no shadows.
    std::vector<ShadowView> views; ///< The sun's comes first.
    int mapSide = sunSide;
};

} // namespace sandtable
