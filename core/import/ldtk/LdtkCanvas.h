#pragma once

#include "import/ldtk/LdtkProject.h"

namespace sandtable {

/// One of our levels, and the LDtk levels that lie on it.
struct LdtkCanvas {
    struct Part {
        const LdtkLevel* level;
        Vec2 corner; ///< In pixels.
    };

    Level& level;
    double cellPixels;
    std::vector<Part> parts;
};

/// Tiles that lie on one another, or off the grid, go on further art layers. Gives the topmost.
Id paintLdtkTiles(Draft& draft, const LdtkProject& project, const LdtkLayerType& type,
                  const LdtkCanvas& canvas);
void paintLdtkBackdrops(Draft& draft, const LdtkCanvas& canvas);

/// Asks which material each IntGrid value is.
class LdtkGround {
public:
    LdtkGround(Draft& draft, const LdtkProject& project);

    /// The finest grid that has walls, or else the project's.
    int guessCellPixels() const;
    void paint(const LdtkCanvas& canvas);

private:
    struct Meaning {
        CellContent content;
        bool isSolid = false;
    };

    const Meaning& meaningOf(const LdtkLayerType& type, int value);
    void paintLayer(const LdtkCanvas& canvas, const LdtkCanvas::Part& part,
                    const LdtkLayerType& type, bool solids);

    Draft& m_draft;
    const LdtkProject& m_project;
    std::ptrdiff_t m_gridCount;
    std::map<std::pair<int, int>, Meaning> m_meanings; ///< By layer and value.
};

} // namespace sandtable
