#pragma once

#include "import/tiled/TiledArt.h"

namespace sandtable {

/// The format has no notion of a blocked cell. This gathers every way in which a map could mean
/// one, lets the user choose, and paints the level's ground.
class TiledGround {
public:
    TiledGround(Draft& draft, const TiledMap& map, TiledArt& art)
        : m_draft(draft), m_map(map), m_art(art) {}

    /// `used` has each of `gids` once.
    void addTiles(const TiledLayer& layer, const std::vector<std::uint32_t>& gids,
                  const std::set<std::uint32_t>& used);
    void addObjects(const TiledLayer& layer);
    void paint(Level& level);

private:
    /// A bit for each cell of the map.
    using Mask = std::vector<bool>;

    /// The ways that make all of a layer solid.
    std::vector<Mask*> masksOf(const TiledLayer& layer);
    void addMasks(const std::string& kind, const std::vector<Trait>& traits,
                  std::vector<Mask*>& masks);
    /// Null past the most that are offered.
    Mask* maskOf(const std::string& way);
    /// From the cell that it stands in.
    std::vector<Cell> cellsUnderShapes(const TiledTile& tile);
    void mark(Mask* mask, Cell cell) const;
    std::string guess();

    Draft& m_draft;
    const TiledMap& m_map;
    TiledArt& m_art;
    /// By "layer:Walls", "property:solid", "class:rock" or "shapes".
    std::map<std::string, Mask> m_ways;
    Mask m_tiled;
};

} // namespace sandtable
