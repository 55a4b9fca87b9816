#include "terrain/DataSheet.h"
#include "tests/support/ForeignFiles.h"

#include <zlib.h>

namespace sandtable {
namespace {

struct Tiling : Importing {
    Tiling() { folder.write("tiles.png", pngHeader(64, 32)); }
};

std::string littleEndian(const std::vector<std::uint32_t>& gids) {
    std::string bytes;
    for (const std::uint32_t gid : gids) {
        for (unsigned shift = 0; shift < 32; shift += 8) {
            bytes += static_cast<char>((gid >> shift) & 0xffU);
        }
    }
    return bytes;
}

std::string deflated(std::string bytes, bool asGzip) {
    z_stream stream{.next_in = reinterpret_cast<Bytef*>(bytes.data()),
                    .avail_in = static_cast<uInt>(bytes.size())};
    deflateInit2(&stream, 6, Z_DEFLATED, MAX_WBITS + (asGzip ? 16 : 0), 8, Z_DEFAULT_STRATEGY);
    std::string packed(deflateBound(&stream, bytes.size()), '\0');
    stream.next_out = reinterpret_cast<Bytef*>(packed.data());
    stream.avail_out = static_cast<uInt>(packed.size());
    deflate(&stream, Z_FINISH);
    packed.resize(stream.total_out);
    deflateEnd(&stream);
    return packed;
}

/// A frame with one raw block, by RFC 8878. For fewer than 256 bytes.
std::string asZstd(const std::string& bytes) {
    const std::string block =
        littleEndian({static_cast<std::uint32_t>((bytes.size() << 3U) | 1U)}).substr(0, 3);
    return std::string("\x28\xb5\x2f\xfd\x20") + static_cast<char>(bytes.size()) + block + bytes;
}

std::string base64(const std::string& bytes) {
    return QByteArray::fromStdString(bytes).toBase64().toStdString();
}

std::string mapWithData(const std::string& data) {
    return tmxWith(R"(<layer id="1" name="Art" width="4" height="3">)" + data + "</layer>");
}

std::string packedMap(std::string_view compression, const std::string& bytes) {
    return mapWithData(fmt::format("<data encoding=\"base64\" compression=\"{}\">\n  {}\n</data>",
                                   compression, base64(bytes)));
}

std::string jsonMap(
    const std::string& layers,
    std::string_view tileset =
        R"("name": "sheet", "image": "tiles.png", "columns": 4, "tilewidth": 16, "tileheight": 16)") {
    return fmt::format(
        R"({{"width": 4, "height": 3, "tilewidth": 16, "tileheight": 16, "tilesets": [{{"firstgid": 1, {}}}], "layers": [{}]}})",
        tileset, layers);
}

/// By the format's own description.
std::string expectedTile(std::uint32_t gid) {
    const int id = static_cast<int>(gid & 0xfU) - 1;
    const std::string turn =
        fmt::format("{}{}{}", (gid & 0x20000000U) != 0 ? "d" : "",
                    (gid & 0x80000000U) != 0 ? "h" : "", (gid & 0x40000000U) != 0 ? "v" : "");
    return id < 0 ? "."
                  : fmt::format("sheet:{},{}{}{}", id % 4, id / 4, turn.empty() ? "" : ":", turn);
}

std::string groundOf(const std::string& map, ImportOptions options = {}) {
    Tiling tiling;
    tiling.bringIn("map.tmx", map, std::move(options));
    return tiling.ground();
}

} // namespace

class TiledTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aPolygonThatAnActorNamesIsItsBeat() {
        Importing importing;
        addObject(importing.project, ObjectKind::Archetype, "Guard");
        importing.bringIn(
            "a.tmx",
            tmxWith(tmxObjects(
                R"(<object id="1" name="Beat" x="16" y="16"><polygon points="0,0 16,0 16,16"/></object>
            <object id="2" type="Guard" x="8" y="8" visible="0"><properties><property name="route" type="object" value="1"/></properties></object>)")));
        const auto& [id, route] = *importing.level().routes->begin();
        QCOMPARE(route.points, (std::vector<Vec3>{{1, 0, 1}, {2, 0, 1}, {2, 0, 2}}));
        QVERIFY(importing.fieldsOf(ObjectKind::Route, "Beat").get<bool>("loop"));
        QCOMPARE(
            importing.level().actors->begin()->second.overrides.at("patrol").values.at("route"),
            Value(id));
        VERIFY_CONTAINS(importing.warnings(), "A hidden object is like any other here.");
    }

    void everyEncodingGivesTheSameTilesAndFlips() {
        QVERIFY(rc::check([] {
            std::vector<std::uint32_t> gids;
            std::string elements;
            for (int cell = 0; cell < 12; ++cell) {
                gids.push_back(static_cast<std::uint32_t>(pick(0, 9)) |
                               (static_cast<std::uint32_t>(pick(0, 16)) << 28U));
                elements +=
                    gids.back() == 0 ? "<tile/>" : fmt::format("<tile gid=\"{}\"/>", gids.back());
            }
            const std::string bytes = littleEndian(gids);
            const std::string layer =
                R"({"type": "tilelayer", "name": "Art", "width": 4, "height": 3, )";
            Tiling tiling;
            for (const std::string& map :
                 {mapWithData(
                      fmt::format("<data encoding=\"csv\">\n{}\n</data>", fmt::join(gids, ",\n"))),
                  mapWithData("<data>" + elements + "</data>"), packedMap("", bytes),
                  packedMap("zlib", deflated(bytes, false)),
                  packedMap("gzip", deflated(bytes, true)), packedMap("zstd", asZstd(bytes)),
                  jsonMap(fmt::format(R"({}"data": [{}]}})", layer, fmt::join(gids, ", "))),
                  jsonMap(fmt::format(
                      R"({}"encoding": "base64", "compression": "zlib", "data": "{}"}})", layer,
                      base64(deflated(bytes, false))))}) {
                tiling.project = projectForImports();
                tiling.bringIn(map.starts_with('{') ? "map.json" : "map.tmx", map);
                for (int cell = 0; cell < 12; ++cell) {
                    RC_ASSERT(tiling.tileAt("Art", {cell % 4, cell / 4}) ==
                              expectedTile(gids[cell]));
                }
            }
        }));
    }

    void anInfiniteMapIsAsLargeAsItsChunks() {
        Tiling tiling;
        tiling.bringIn("map.tmx",
                       with(tmxWith(R"(<layer id="1" name="Walls"><data encoding="csv">
            <chunk x="-3" y="-1" width="2" height="1">1,0</chunk><chunk x="1" y="0" width="1" height="2">0,2</chunk></data></layer>)" +
                                    tmxObjects(R"(<object id="1" name="Origin" x="0" y="0"/>)")),
                            "<map ", R"(<map infinite="1" )"));
        QCOMPARE(tiling.ground(), "#.... ..... ....#");
        QCOMPARE(tiling.fieldsOf(ObjectKind::Marker, "Origin").get<Vec3>("position"),
                 Vec3(3, 0, 1));
    }

    void groupsPassDownTheirOffsetOpacityTintAndVisibility() {
        Tiling tiling;
        tiling.bringIn(
            "map.tmx",
            tmxWith(
                R"(<group id="1" name="a" offsetx="8" opacity="0.5" visible="0" tintcolor="#ff0080">
            <group id="2" name="b" offsetx="8" offsety="4" opacity="0.5">)" +
                tmxLayer(3, "c", "1,0,0,0,0,0,0,0,0,0,0,0") +
                tmxObjects(R"(<object id="1" name="Here" x="16" y="12"/>)") + "</group></group>"));
        const Fields layer = tiling.fieldsOf(ObjectKind::ArtLayer, "a/b/c");
        QCOMPARE(layer.get<double>("offset_x"), 1.0);
        QCOMPARE(layer.get<double>("offset_z"), 0.25);
        QCOMPARE(layer.get<double>("opacity"), 0.25);
        QCOMPARE(layer.get<std::string>("tint"), "#ff0080");
        QCOMPARE(tiling.level().hiddenLayers.size(), 1U);
        QCOMPARE(tiling.fieldsOf(ObjectKind::Marker, "Here").get<Vec3>("position"), Vec3(2, 0, 1));
    }

    void externalAndCollectionTilesetsAreFoundFromTheirOwnFolders() {
        Tiling tiling;
        tiling.folder.write("art/tree.png", pngHeader(32, 48));
        tiling.folder.write(
            "sets/props.tsj",
            R"({"name": "props", "tilewidth": 32, "tileheight": 48, "tileoffset": {"x": -8, "y": 0},
            "tiles": [{"id": 5, "image": "../art/tree.png"}]})");
        tiling.bringIn("map.tmx", tmxWith(R"(<tileset firstgid="9" source="sets/props.tsj"/>)" +
                                          tmxLayer(1, "Art", "8,14,0,0,0,0,0,0,0,0,0,0")));
        QCOMPARE(tiling.tileAt("Art", {0, 0}), "sheet:3,1");
        QCOMPARE(tiling.tileAt("Art", {1, 0}), "props-tree:0,0");
        const Fields tree = tiling.fieldsOf(ObjectKind::Tileset, "props tree");
        QCOMPARE(tree.get<std::int32_t>("tile_height"), 48);
        QCOMPARE(tree.get<std::int32_t>("offset_x"), -8);
        QCOMPARE(*tiling.project.assets.at(tree.get<Id>("image")), pngHeader(32, 48));
        QCOMPARE(tiling.fieldsOf(ObjectKind::ArtLayer, "Art").get<double>("cell_width"), 16.0);
    }

    void shapesKeepTheirPlaceSizeAndTurn() {
        Tiling tiling;
        tiling.bringIn("map.tmx", tmxWith(tmxObjects(R"(
            <object id="1" name="Box" x="16" y="16" width="32" height="16" rotation="90"/>
            <object id="2" name="Oval" x="0" y="0" width="16" height="32"><ellipse/></object>
            <object id="3" name="Wedge" x="16" y="0"><polygon points="0,0 32,0 0,16"/></object>
            <object id="4" name="Round" x="16" y="16"><polyline points="0,0 16,0 16,16 0,0"/></object>
            <object id="5" name="Sprite" gid="2147483654" x="16" y="48" width="32" height="32"/>)")),
                       {{"cell_size", "2"}});
        const Fields box = tiling.fieldsOf(ObjectKind::Marker, "Box");
        QCOMPARE(box.get<Vec3>("position"), Vec3(1, 0, 4));
        QCOMPARE(box.get<Vec3>("size"), Vec3(4, 2, 2));
        QCOMPARE(box.get<double>("facing"), -90.0);
        QCOMPARE(tiling.fieldsOf(ObjectKind::Marker, "Oval").get<std::string>("shape"), "ellipse");
        QCOMPARE(quotedText(tiling.fieldsOf(ObjectKind::Marker, "Wedge")["corners"]),
                 "[(-0.5, 0, -0.5), (0.5, 0, -0.5), (-0.5, 0, 0.5)]");
        QCOMPARE(tiling.level().routes->begin()->second.points,
                 (std::vector<Vec3>{{2, 0, 2}, {4, 0, 2}, {4, 0, 4}}));
        QVERIFY(tiling.fieldsOf(ObjectKind::Route, "Round").get<bool>("loop"));
        const Fields sprite = tiling.fieldsOf(ObjectKind::Marker, "Sprite");
        QCOMPARE(sprite.get<Vec3>("position"), Vec3(4, 0, 4));
        QVERIFY(sprite.get<bool>("mirrored") && std::abs(sprite.get<double>("facing")) == 180);
        QCOMPARE(sprite.get<std::int32_t>("crop_x") + sprite.get<std::int32_t>("crop_y"), 32);
        const std::string exported = exportOf(tiling.project);
        QCOMPARE(writeBundle(readBundle(exported, "").value()), exported);
        VERIFY_CONTAINS(exported, R"("shape": "polygon")");
    }

    void propertiesComeFromTheTileThenTheTemplateThenTheObject() {
        Tiling tiling;
        tiling.folder.write(
            "set.tsx",
            R"(<tileset name="set" tilewidth="16" tileheight="16" columns="4"><image source="tiles.png"/>
            <tile id="2" type="Chest"><properties><property name="a" value="tile"/><property name="b" value="tile"/></properties></tile></tileset>)");
        tiling.folder.write(
            "kit/chest.tx",
            R"(<template><tileset firstgid="1" source="../set.tsx"/><object name="Box" gid="3" width="16" height="16">
            <properties><property name="b" value="template"/><property name="c" value="template"/></properties></object></template>)");
        tiling.bringIn(
            "map.tmx",
            tmxWith(tmxObjects(R"(<object id="1" template="kit/chest.tx" x="0" y="16"><properties>
            <property name="c">two
lines</property><property name="count" type="int" value="3"/><property name="key" type="object" value="2"/>
            <property name="lock" type="class"><properties><property name="hard" type="bool" value="true"/></properties></property>
            </properties></object><object id="2" name="Key" class="Item" x="0" y="0"/>)")));
        QCOMPARE(tiling.propertiesOf("Box"),
                 "a=\"tile\" b=\"template\" c=\"two\nlines\" count=3 key=Key lock.hard=yes");
        QCOMPARE(tiling.fieldsOf(ObjectKind::Marker, "Box").get<Id>("type"),
                 tiling.object(ObjectKind::MarkerType, "Chest").id);
        QCOMPARE(tiling.errors(), "");
    }

    void anObjectOfAnArchetypesNameIsAnActorWithItsKeysAndRoute() {
        Tiling tiling;
        tiling.project = loadWarehouse();
        const std::string map =
            tmxWith(tmxObjects(R"(<object id="1" name="Sam" type="guard" x="8" y="8"><properties>
            <property name="beat" type="object" value="2"/><property name="max nerve" type="int" value="7"/></properties></object>
            <object id="2" name="Beat" x="8" y="8"><polyline points="0,0 32,0"/></object>)"));
        tiling.bringIn("map.tmx", map);
        const PlacedActor sam = tiling.level().actors->begin()->second;
        QCOMPARE(sam.archetype, tiling.object(ObjectKind::Archetype, "Guard").id);
        QVERIFY(sam.overrides.at("patrol").values.at("route") ==
                Value(tiling.object(ObjectKind::Route, "Beat").id));
        QVERIFY(sam.keys.values.at(tiling.object(ObjectKind::Key, "max_nerve").id.text()) ==
                Value(7.0));
        QCOMPARE(tiling.errors(), "");
        tiling.bringIn("map.tmx", map, {{"as:guard", "marker"}});
        QVERIFY(tiling.level().actors->empty());
        QCOMPARE(tiling.propertiesOf("Sam"), "beat=Beat max nerve=7");
    }

    void whatIsSolidIsGuessedAndCanBeChosen() {
        const std::string art = tmxLayer(1, "Art", "1,2,3,4,0,0,0,2147483652,0,0,0,0");
        const std::string flagged =
            R"(<tile id="0"><properties><property name="collides" type="bool" value="true"/></properties></tile>)";
        const std::string shaped =
            R"(<tile id="1"><objectgroup><object x="0" y="12" width="16" height="4"/></objectgroup></tile>
            <tile id="2"><objectgroup><object x="0" y="0" width="3" height="3"/></objectgroup></tile>
            <tile id="3"><objectgroup><object x="-16" y="0" width="16" height="16"/></objectgroup></tile>)";
        QCOMPARE(groundOf(yardTmx), "##.. .... ...#");
        QCOMPARE(groundOf(yardTmx, {{"solid", "LAYER:ground"}}), "#### #### ####");
        QCOMPARE(groundOf(tmxWith(art, flagged + shaped)), "#... .... ....");
        QCOMPARE(groundOf(tmxWith(art, shaped)), ".##. .... ....");
        QCOMPARE(
            groundOf(tmxWith(art, with(with(flagged, "collides", "walkable"), "true", "false"))),
            "#... .... ....");
        QCOMPARE(groundOf(tmxWith(art), {{"bare", "nothing"}}), ".... ___. ____");
        QCOMPARE(
            groundOf(tmxWith(
                art +
                with(
                    tmxObjects(
                        R"(<object id="1" x="16" y="16"><polygon points="0,0 32,0 32,32"/></object>)"),
                    "Things", "Collision"))),
            ".... .##. ..#.");
    }

    void tilePropertiesBecomeDataLayers() {
        Tiling tiling;
        tiling.bringIn(
            "map.tmx",
            tmxWith(
                tmxLayer(1, "Art", "1,2,0,0,0,0,0,0,0,0,0,0"),
                R"(<tile id="0"><properties><property name="cost" type="float" value="2.5"/><property name="light" value="dim"/></properties></tile>)"));
        const auto cellOf = [&](const char* layer, Cell cell) {
            return tiling.level()
                .data.at(tiling.object(ObjectKind::DataLayer, layer).id)
                .contentAt(cell);
        };
        QVERIFY(cellOf("cost", {0, 0}) == dataCell(2.5) && cellOf("cost", {1, 0}).isEmpty());
        // The project's own "light" holds numbers.
        QVERIFY(cellOf("light_2", {0, 0}) == dataCell("dim"));
        QCOMPARE(tiling.errors(), "");
    }

    void jsonFromBeforeTiled12IsRead() {
        Tiling tiling;
        tiling.bringIn(
            "map.json",
            jsonMap(
                R"({"type": "tilelayer", "name": "Art", "data": [2,0,0,0,0,0,0,0,0,0,0,0]},
            {"type": "objectgroup", "objects": [{"name": "Old", "x": 0, "y": 0, "properties": {"hits": 3}}]})",
                R"("image": "tiles.png", "tilewidth": 16, "tileheight": 16, "tileproperties": {"1": {"solid": "true"}}, "tiles": {"1": {}})"));
        QCOMPARE(tiling.ground(), "#... .... ....");
        QCOMPARE(tiling.propertiesOf("Old"), "hits=3");
    }

    void otherGridsComeAsTheirCellsWithAWarning() {
        for (const std::string orientation : {"isometric", "hexagonal", "staggered"}) {
            Tiling tiling;
            tiling.bringIn("map.tmx", with(yardTmx, "orthogonal", orientation));
            QCOMPARE(tiling.ground(), "##.. .... ...#");
            VERIFY_CONTAINS(tiling.warnings(), "The map is " + orientation);
        }
    }

    void whatIsNotCarriedOverIsReported() {
        const std::string map =
            tmxWith(R"(<properties><property name="music" value="calm"/></properties><novelty/>
            <tileset firstgid="20" source="gone.tsx"/>)" +
                        with(tmxLayer(1, "Art", "1,21,0,0,0,0,0,0,0,0,0,0"),
                             "id=", R"(parallaxx="2" id=)") +
                        tmxObjects(R"(<object id="1" template="gone.tx"/>)"),
                    R"(<tile id="0"><animation/></tile><wangsets/>)");
        Importing bare;
        bare.bringIn("map.tmx", map);
        for (const char* part :
             {"map.tmx:3:2: warning: The picture \"tiles.png\" is missing", "gone.tsx", "gone.tx",
              "<novelty>", "parallax", "animated", "terrain brushes", "music"}) {
            VERIFY_CONTAINS(bare.warnings(), part);
        }
        QCOMPARE(bare.tileAt("Art", {1, 0}), "gone:1,0");
        QCOMPARE(bare.errors(), "");
        bare.bringIn("map.tmx", map, {{"property_markers", "yes"}});
        QCOMPARE(bare.propertiesOf("map"), "music=\"calm\"");
    }

    void aBadMapIsRefusedWithItsPlaceAndCause() {
        const std::string cells = littleEndian(std::vector<std::uint32_t>(12, 1));
        const std::map<std::string, std::string> refusals{
            {with(yardTmx, "1,1,1,", "1,x,1,"),
             "map.tmx:6:51: error: The layer \"Ground\" cannot be read: its cell 2 is \"x\""},
            {with(yardTmx, "1,1,1,", "1,"), "it has 10 cells, where its size calls for 12"},
            {with(yardTmx, "1,1,1,", "1,1,1,1,"), "more than the 12 cells"},
            {with(yardTmx, "width=\"4\"", "width=\"four\""),
             "map.tmx:2:1: error: The width should be a number"},
            {with(yardTmx, " tilewidth=\"16\"", ""), "The tilewidth is missing"},
            {with(yardTmx, "width=\"4\"", "width=\"4097\""), "limit of 4096 a side"},
            {with(yardTmx, "</map>", ""), "The XML is malformed"},
            {with(yardTmx, "x=\"24.5\"", "x=\"1\" x=\"2\""), "has \"x\" twice"},
            {packedMap("zlib", deflated(cells, false).substr(0, 9)), "cut short"},
            {packedMap("zstd", asZstd(cells).substr(0, 20)), "cut short"},
            {packedMap("zlib", deflated(cells + cells, false)),
             "decompresses to more than the limit of 48 bytes"},
            {packedMap("lzma", cells), "\"lzma\" is none of"},
            {jsonMap(R"({"type": "tilelayer", "data": {}})"), "/layers/0/data should be"}};
        for (const auto& [map, cause] : refusals) {
            VERIFY_CONTAINS(Tiling().refusalOf("map.tmx", map), cause);
        }
        VERIFY_CONTAINS(Tiling().refusalOf("map.tmx", yardTmx, {{"solid", "layer:Roof"}}),
                        "should be one of nothing, layer:Ground, layer:Walls");
        VERIFY_CONTAINS(Tiling().refusalOf("map.tmx", yardTmx, {{"scale", "2"}}),
                        "has no option \"scale\"");
        VERIFY_CONTAINS(Tiling().refusalOf("set.tsx", "<tileset/>"), "Choose a map that uses it");
    }
};

SANDTABLE_TEST(TiledTest);

} // namespace sandtable

#include "TiledTest.moc"
