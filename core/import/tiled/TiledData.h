#pragma once

#include "import/tiled/TiledMap.h"

namespace sandtable {

/// Paints the properties of tiles as data layers, one for each name. An upper layer's tile wins.
class TiledData {
public:
    TiledData(Draft& draft, const TiledMap& map, Level& level);

    /// `used` has each of `gids` once.
    void addTiles(const TiledLayer& layer, const std::vector<std::uint32_t>& gids,
                  const std::set<std::uint32_t>& used);

private:
    struct Property {
        bool hasFlags = false;
        bool hasNumbers = false;
        bool hasFractions = false;
        bool hasWords = false;
        double least = 0.0;
        double most = 1.0;
        std::set<std::string> texts;
        CellGrid* sheet = nullptr;

        bool isEnum() const { return hasWords || (hasFlags && hasNumbers); }
    };

    void survey(const Trait& trait);
    CellGrid& sheetOf(const std::string& name, const SourcePlace& place);

    Draft& m_draft;
    const TiledMap& m_map;
    Level& m_level;
    std::map<std::string, Property> m_properties;
};

} // namespace sandtable
