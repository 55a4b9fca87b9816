#pragma once

#include "import/tiled/TiledMap.h"

namespace sandtable {

/// Reads tilesets and objects. It reads each external tileset and template once.
class TiledParts {
public:
    explicit TiledParts(Draft& draft) : m_draft(draft) {}

    /// Embedded, or named by its "source".
    void addTileset(const LooseReader& reader, const Json& entry, TiledTilesets& tilesets);
    TiledObject readObject(const LooseReader& reader, const Json& json,
                           const TiledTilesets& tilesets);
    /// The "properties" of `owner`. A member of a class is named "class.member".
    static std::vector<Trait> readTraits(const LooseReader& reader, const Json& owner);

    /// Those that tiles of templates point to.
    std::vector<std::shared_ptr<const TiledTileset>> templateTilesets() const {
        return m_templateTilesets;
    }

private:
    TiledTileset readTileset(const LooseReader& reader, const Json& json);
    TiledTileFacts readTile(const LooseReader& reader, const Json& json);
    TiledObject readTemplate(const LooseReader& reader, const Json& instance);
    TiledObject readOver(TiledObject object, const LooseReader& reader, const Json& json,
                         const TiledTilesets& tilesets);

    Draft& m_draft;
    std::map<FilePath, std::shared_ptr<const TiledTileset>> m_tilesets;
    std::map<std::string, TiledObject> m_templates; ///< As the map names them.
    std::vector<std::shared_ptr<const TiledTileset>> m_templateTilesets;
};

/// Of "#AARRGGBB" or "RRGGBB", each from 0 to 1: red, green, blue and alpha.
std::pair<Vec3, double> tiledColour(const LooseReader& reader, const Json& object,
                                    std::string_view key);
/// Replaces those that have the same names.
void overrideTraits(std::vector<Trait>& traits, const std::vector<Trait>& over);

} // namespace sandtable
