#pragma once

#include "import/ldtk/LdtkProject.h"

namespace sandtable {

/// Reads entities and fields, by the project's definitions.
class LdtkEntities {
public:
    LdtkEntities(Draft& draft, const LooseReader& reader, const Json& definitions,
                 const std::map<int, LdtkTileset>& tilesets);

    /// `number` stands in for the iid that older versions lack.
    Thing readEntity(const LooseReader& reader, const Json& json, const LdtkLayer& layer,
                     const std::string& number) const;
    /// A point is in the middle of a cell of `layer`.
    std::vector<Trait> readFields(const LooseReader& reader, const Json& owner,
                                  const LdtkLayer& layer) const;

private:
    struct Type {
        Vec2 size{16.0};
        Vec2 pivot{};
        std::string colour;
        std::string renderMode;
        bool stretchesTile = false;
    };
    struct Enum {
        Id id;
        std::vector<std::string> options;
    };

    void addPicture(const LooseReader& reader, const Json& tile, const Type& type,
                    Thing& thing) const;
    /// Nothing for null.
    std::optional<Value> readValue(const LooseReader& reader, const Json& json,
                                   std::string_view type, const LdtkLayer& layer) const;

    Draft& m_draft;
    const std::map<int, LdtkTileset>& m_tilesets;
    std::map<int, Type> m_types;
    std::map<std::string, Enum, std::less<>> m_enums;
};

} // namespace sandtable
