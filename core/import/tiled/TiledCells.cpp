#include "import/sources/Bytes.h"
#include "import/sources/Unpack.h"
#include "import/sources/Words.h"
#include "import/tiled/TiledMap.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

std::size_t cellsIn(const CellRect& area) {
    return static_cast<std::size_t>(area.width()) * area.height();
}

class ChunkDecoder {
public:
    ChunkDecoder(const TiledLayer& layer, const TiledChunk& chunk, const LooseReader& reader)
        : m_layer(layer), m_data(*chunk.data), m_reader(reader), m_wanted(cellsIn(chunk.area)) {}

    std::vector<std::uint32_t> decode() {
        if (m_data.is<Json::Array>()) {
            for (const Json& gid : m_data.asArray()) {
                add(static_cast<std::uint32_t>(m_reader.asWhole(gid, "tile's id", 0, UINT32_MAX)));
            }
        } else if (m_layer.encoding == "base64") {
            decodeBase64();
        } else if (m_layer.encoding == "csv" || m_layer.encoding.empty()) {
            decodeCsv();
        } else {
            refuse(fmt::format("its encoding {} is neither csv nor base64",
                               quotedWord(m_layer.encoding)));
        }
        if (m_gids.size() < m_wanted) {
            refuse(fmt::format("it has {} cells, where its size calls for {}", m_gids.size(),
                               m_wanted));
        }
        return std::move(m_gids);
    }

private:
    [[noreturn]] void refuse(const std::string& cause,
                             std::string code = "import.layer_data") const {
        m_reader.placeOf(m_data).refuse(
            std::move(code),
            fmt::format("The layer \"{}\" cannot be read: {}.", m_layer.name, cause));
    }

    void add(std::uint32_t gid) {
        if (m_gids.size() == m_wanted) {
            refuse(fmt::format("it has more than the {} cells that its size calls for", m_wanted));
        }
        m_gids.push_back(gid);
    }

    void decodeCsv() {
        for (std::string_view rest = trimmed(m_data.asString()); !rest.empty();) {
            const std::size_t end = std::min(rest.find_first_of(",\n"), rest.size());
            const std::string_view word = trimmed(rest.substr(0, end));
            const std::optional<std::uint32_t> gid = numberIn<std::uint32_t>(word);
            if (!gid) {
                refuse(fmt::format("its cell {} is {}, which is not a tile's id", m_gids.size() + 1,
                                   quotedWord(word)));
            }
            add(*gid);
            rest = trimmed(rest.substr(end));
            rest = trimmed(rest.substr(rest.starts_with(',') ? 1 : 0));
        }
    }

    void decodeBase64() {
        Unpacked bytes = fromBase64(m_data.asString());
        if (bytes && !m_layer.compression.empty()) {
            bytes = decompress(*bytes, m_layer.compression, m_wanted * 4);
            if (bytes && bytes->size() > m_wanted * 4) {
                refuse(fmt::format(
                           "it decompresses to more than the limit of {} bytes that its size sets",
                           m_wanted * 4),
                       "limit.decompressed");
            }
        }
        if (!bytes) {
            refuse(bytes.error());
        }
        for (std::size_t at = 0; at + 4 <= bytes->size(); at += 4) {
            add(static_cast<std::uint32_t>(littleEndianAt(*bytes, at, 4)));
        }
    }

    const TiledLayer& m_layer;
    const Json& m_data;
    const LooseReader& m_reader;
    std::size_t m_wanted;
    std::vector<std::uint32_t> m_gids;
};

} // namespace

TiledTile tileOf(const TiledTilesets& tilesets, std::uint32_t gid) {
    const std::uint32_t number = gid & tiledIdBits;
    const auto after = tilesets.upper_bound(number);
    if (number == 0 || after == tilesets.begin()) {
        return {};
    }
    const auto& [first, tileset] = *std::prev(after);
    const auto has = [&](std::uint32_t flag) { return (gid & flag) != 0; };
    return {tileset.get(),
            static_cast<int>(number - first),
            {has(0x20000000U), has(0x80000000U), has(0x40000000U)},
            has(0x10000000U)};
}

std::vector<std::uint32_t> decodeLayer(const TiledMap& map, const TiledLayer& layer,
                                       const LooseReader& reader) {
    std::vector<std::uint32_t> cells(cellsIn(map.bounds));
    for (const TiledChunk& chunk : layer.chunks) {
        const std::vector<std::uint32_t> gids = ChunkDecoder(layer, chunk, reader).decode();
        const Cell corner = chunk.area.first - map.bounds.first;
        for (std::ptrdiff_t row = 0; row < chunk.area.height(); ++row) {
            std::copy_n(gids.begin() + (row * chunk.area.width()), chunk.area.width(),
                        cells.begin() + ((corner.row + row) * map.bounds.width()) + corner.column);
        }
    }
    return cells;
}

} // namespace sandtable
