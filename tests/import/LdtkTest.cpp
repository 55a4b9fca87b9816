#include "tests/support/ForeignFiles.h"

namespace sandtable {
namespace {

struct Ldtking : Importing {
    Ldtking() { folder.write("tiles.png", pngHeader(64, 32)); }
};

std::string yardLevel() {
    const std::size_t start = yardLdtk.find(R"({"identifier": "Yard")");
    return yardLdtk.substr(start, yardLdtk.rfind(']') - start);
}

std::string nextDoor() {
    return with(with(with(yardLevel(), R"("Yard", "uid": 0, "worldX": -32, "worldY": 0)",
                          R"("Shed", "uid": 1, "worldX": 16, "worldY": 16)"),
                     R"("iid": "a")", R"("iid": "c")"),
                R"("iid": "b")", R"("iid": "d")");
}

} // namespace

class LdtkTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void intGridValuesBecomeMaterialsAndNotAllAreSolid() {
        Ldtking ldtk;
        ldtk.bringIn("yard.ldtk", yardLdtk);
        QCOMPARE(ldtk.ground(), "#.. ..#");
        QCOMPARE(ldtk.level().cells.materialAt({2, 0}),
                 ldtk.object(ObjectKind::Material, "ladder").id);
        QCOMPARE(ldtk.fieldsOf(ObjectKind::Material, "rock").get<std::string>("colour"), "#aabbcc");
        QCOMPARE(ldtk.errors(), "");
        ldtk.bringIn("yard.ldtk", yardLdtk,
                     {{"Collisions:rock", "Wood"}, {"Collisions:ladder", "Glass"}});
        QCOMPARE(ldtk.ground(), "..# ...");
        QCOMPARE(ldtk.level().cells.materialAt({0, 0}).text(), "wood");
    }

    void tilesThatShareACellOrLieOffTheGridAreAllKeptInOrder() {
        Ldtking ldtk;
        ldtk.bringIn("yard.ldtk", yardLdtk);
        QCOMPARE(ldtk.tileAt("Collisions", {0, 0}), "sheet:1,0");
        QCOMPARE(ldtk.tileAt("Collisions", {1, 0}), "sheet:0,0:v");
        QCOMPARE(ldtk.tileAt("Collisions 2", {0, 0}), "sheet:2,1:h");
        QCOMPARE(ldtk.tileAt("Collisions 3", {2, 1}), "sheet:3,0");
        const Fields third = ldtk.fieldsOf(ObjectKind::ArtLayer, "Collisions 3");
        QCOMPARE(third.get<double>("offset_x"), 0.25);
        QCOMPARE(third.get<double>("opacity"), 0.5);
        QCOMPARE(third.get<std::int32_t>("order"), 2);
    }

    void anEntityIsPlacedByItsPivotAndKeepsItsFieldsAndReferences() {
        Ldtking ldtk;
        ldtk.bringIn("yard.ldtk", yardLdtk);
        const Fields marker = ldtk.fieldsOf(ObjectKind::Marker, "Switch");
        QCOMPARE(marker.get<Vec3>("position"), Vec3(1.5, 0, 1));
        QCOMPARE(marker.get<Vec3>("size"), Vec3(1, 2, 2));
        QCOMPARE(marker.get<std::string>("shape"), "ellipse");
        QCOMPARE(ldtk.propertiesOf("Switch"),
                 "beat_1=(1, 0, 0.5) beat_2=(2, 0, 1.5) mood=\"Wild\" odds=0.5 opens_1=Gate");
        QCOMPARE(ldtk.fieldsOf(ObjectKind::MarkerProperty, "mood").get<std::string>("type"),
                 "enum");
    }

    void anEntityThatIsAnActorWalksItsListOfPoints() {
        Ldtking ldtk;
        ldtk.project = loadWarehouse();
        ldtk.bringIn("yard.ldtk", yardLdtk, {{"as:Switch", "Guard"}});
        const auto& [id, route] = *ldtk.level().routes->begin();
        QCOMPARE(route.points, (std::vector<Vec3>{{1.5, 0, 1}, {1, 0, 0.5}, {2, 0, 1.5}}));
        QVERIFY(ldtk.level().actors->begin()->second.overrides.at("patrol").values.at("route") ==
                Value(id));
        VERIFY_CONTAINS(ldtk.warnings(), "\"opens_1\" names an object that it cannot refer to");
        QCOMPARE(ldtk.errors(), "");
    }

    void anExternalLevelIsLikeOneInTheProjectsFile() {
        Ldtking inside;
        inside.bringIn("yard.ldtk", yardLdtk);
        Ldtking outside;
        const std::string project = with(
            yardLdtk, yardLevel(),
            R"({"identifier": "Yard", "externalRelPath": "yard/Yard.ldtkl", "layerInstances": null})");
        VERIFY_CONTAINS(outside.refusalOf("yard.ldtk", project), "\"yard/Yard.ldtkl\" is missing");
        outside.folder.write("yard/Yard.ldtkl", with(yardLevel(), "[1, 0, 2,", "[1, 2,"));
        VERIFY_CONTAINS(outside.refusalOf("yard.ldtk", project), "Yard.ldtkl:10:");
        outside.folder.write("yard/Yard.ldtkl", yardLevel());
        outside.bringIn("yard.ldtk", project);
        QVERIFY(outside.level() == inside.level());
    }

    void severalWorldsGiveAllTheirLevels() {
        Ldtking ldtk;
        ldtk.bringIn(
            "yard.ldtk",
            with(
                yardLdtk, "[" + yardLevel() + "]",
                fmt::format(
                    R"([], "worlds": [{{"identifier": "Up", "iid": "u", "levels": [{}]}}, {{"identifier": "Down", "iid": "d", "levels": [{}]}}])",
                    yardLevel(), nextDoor())));
        VERIFY_CONTAINS(ldtk.summary(), "Added the level \"Up Yard\": 3 x 2 cells, 2 solid cells, "
                                        "4 tiles, 2 objects. Added the level \"Down Shed\"");
    }

    void levelsCanBeJoinedSoThatReferencesReachAcrossThem() {
        const std::string world = with(yardLdtk, yardLevel(), yardLevel() + ", " + nextDoor());
        Ldtking apart;
        apart.bringIn("yard.ldtk", world);
        VERIFY_CONTAINS(apart.warnings(), "import.reference");
        Ldtking joined;
        joined.bringIn("yard.ldtk", world, {{"join", "yes"}});
        QCOMPARE(joined.ground(), "#..___ ..##.. ___..#");
        QCOMPARE(joined.warnings(), "");
    }

    void aSparseIntGridFromBeforeVersion08IsRead() {
        std::string old = with(yardLdtk, R"("intGridCsv": [1, 0, 2, 0, 0, 1])",
                               R"("intGrid": [{"coordId": 4, "v": 1}, {"coordId": 0, "v": 0}])");
        old = with(with(old, R"("value": 2, )", ""), R"("value": 1, )", "");
        old = with(
            old,
            R"("iid": "a", "defUid": 5, "px": [16, 32], "__pivot": [0.5, 1], "width": 16, "height": 32)",
            R"("defUid": 5, "px": [16, 32])");
        Ldtking ldtk;
        ldtk.bringIn("yard.ldtk", old);
        QCOMPARE(ldtk.ground(), "... .#.");
        QCOMPARE(ldtk.fieldsOf(ObjectKind::Marker, "Switch").get<Vec3>("position"),
                 Vec3(1.5, 0, 1.5));
    }

    void aFinerGridCanBeChosen() {
        Ldtking ldtk;
        ldtk.bringIn("yard.ldtk", yardLdtk, {{"grid", "8"}});
        QCOMPARE(ldtk.ground(), "##.... ##.... ....## ....##");
        QCOMPARE(ldtk.fieldsOf(ObjectKind::ArtLayer, "Collisions").get<double>("cell_width"), 8.0);
    }

    void aBadProjectIsRefusedWithItsPlaceAndCause() {
        const std::map<std::string, std::string> refusals{
            {with(yardLdtk, "[1, 0, 2,", "[1, 2,"),
             "intGridCsv has 5 cells, where the layer's size calls for 6"},
            {with(yardLdtk, R"("__tilesetDefUid": 7)", R"("__tilesetDefUid": 8)"),
             "is not one of the project's tilesets"},
            {with(yardLdtk, R"("layerDefUid": 2)", R"("layerDefUid": 3)"),
             "is not one of the project's layers"},
            {with(yardLdtk, R"("pxWid": 48)", R"("pxWid": 65537)"), "limit of 4096 a side"},
            {with(yardLdtk, yardLevel(), ""), "has no level"},
            {with(yardLdtk, "1.5.3", "0.1.8"), "Open it in LDtk"},
            {yardLevel(), "defs"}};
        for (const auto& [project, cause] : refusals) {
            VERIFY_CONTAINS(Ldtking().refusalOf("yard.ldtk", project), cause);
        }
    }
};

SANDTABLE_TEST(LdtkTest);

} // namespace sandtable

#include "LdtkTest.moc"
