#pragma once

#include "bundle/LevelDefinition.h"
#include "project/painting/CellShapes.h"
#include "project/painting/Layers.h"
#include "terrain/Orientation.h"

namespace sandtable {

/// About the middle of the level.
enum class Mirror : std::uint8_t { None, LeftRight, TopBottom, FourWays, HalfTurn };

/// Where painting lands.
struct Canvas {
    Id level;
    SheetRef sheet;
    Mirror mirror = Mirror::None;
};

/// The ways in which a mirror repeats what is painted. The original comes last, and so wins.
std::vector<Orientation> imagesIn(Mirror mirror);
CellRect turnedRect(const CellRect& rect, const Orientation& turn, Cell gridSize);
/// A ramp or a tile as it is when the cells round it are turned.
CellContent turnedContent(CellContent content, Layer::Kind layer, const Orientation& turn);

/// What painting does to a cell.
struct Ink {
    enum class Kind : std::uint8_t {
        Replace,  ///< With `content`, so an empty one erases.
        Material, ///< Takes the material of `content`, and keeps the floor's height and ramp.
        // These leave an empty cell empty.
        Raise, ///< By `metres`, which may be negative.
        Floor, ///< Levels it at `metres` above the storey.
        Wall   ///< Makes a wall `metres` high, or as high as its material for 0. Floors stay.
    };

    Kind kind = Kind::Replace;
    CellContent content;
    double metres = 0.0;
};

/// Does nothing on a layer that is hidden or locked. Each cell is worked out from what it held in
/// `strokeStart`, if that is given, so that crossing it again in one stroke raises it only once.
void paint(Project& project, const Canvas& canvas, const CellPatch& shape, const Ink& ink,
           const Level* strokeStart = nullptr);

/// The second grid for `floodShape` on a data or an art layer: a fill there stops where the
/// material changes and at doors, but not at a step.
CellGrid fillBoundsOf(const LevelDefinition& level, const Storey& storey);

/// Walls round the edge and floor inside, on the terrain. `material` is used for the part that it
/// suits, and the plainest one that suits it for the other.
void paintRoom(Project& project, Canvas canvas, const CellRect& rect, const Id& material);
/// `preferred` if it suits a wall or a floor as asked, or else the plainest material that does.
Id materialFor(const Project& project, bool wall, const Id& preferred);

} // namespace sandtable
