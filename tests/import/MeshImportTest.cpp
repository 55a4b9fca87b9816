#include "project/Templates.h"
#include "project/export/Gltf.h"
#include "tests/import/Walking.h"
#include "tests/support/ForeignFiles.h"

#include <assimp/Exporter.hpp>
#include <assimp/Importer.hpp>

namespace sandtable {
namespace {

/// Mesh 0 is a triangle of 4 m that faces up, and mesh 1 is two lines.
std::string gltfWith(std::string_view nodes, std::string_view tops) {
    const std::array<float, 9> corners{0, 0, 0, 0, 0, 4, 4, 0, 0};
    const std::string data =
        QByteArray(reinterpret_cast<const char*>(corners.data()), sizeof(corners))
            .toBase64()
            .toStdString();
    return fmt::format(
        R"({{"asset": {{"version": "2.0"}}, "scenes": [{{"nodes": [{}]}}], "nodes": [{}],
"meshes": [{{"primitives": [{{"attributes": {{"POSITION": 0}}}}]}}, {{"primitives": [{{"attributes": {{"POSITION": 0}}, "mode": 3}}]}}],
"accessors": [{{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}}],
"bufferViews": [{{"buffer": 0, "byteLength": 36}}], "buffers": [{{"byteLength": 36, "uri": "data:application/octet-stream;base64,{}"}}]}})",
        tops, nodes, data);
}

const std::string markedUp = gltfWith(R"({"name": "Floor", "mesh": 0},
{"name": "Guard.001", "translation": [1, 0, 1], "rotation": [0, 0.70710678, 0, 0.70710678], "extras": {"beat": "Route_A", "nerve": 3}},
{"name": "Route_A", "children": [3, 4], "translation": [0, 0, 1], "extras": {"loop": true}},
{"name": "p10", "translation": [2, 0, 0]}, {"name": "p9", "translation": [1, 0, 0]},
{"name": "Chest", "translation": [3, 0, 0], "extras": {"id": "chest", "type": "Loot", "gold": 2.5, "box": {"shut": true}}},
{"name": "Trigger_Exit", "translation": [0, 1, 0], "scale": [2, 1, 0.5], "extras": {"on_enter": "left"}},
{"name": "Wire", "mesh": 1},
{"name": "Swamp", "mesh": 0, "translation": [9, 0, 0], "extras": {"material": "Mud"}})",
                                      "0, 1, 2, 5, 6, 7, 8");

const TriangleMesh& meshOf(const Importing& importing, const std::string& name) {
    return *importing.project.meshes.at(importing.object(ObjectKind::Mesh, name).id)->geometry;
}

double areaFacingUp(const TriangleMesh& mesh) {
    double area = 0;
    for (const TriangleMesh::Face& face : mesh.faces()) {
        const Triangle corners = mesh.triangle(face);
        area += std::max(glm::cross(corners[1] - corners[0], corners[2] - corners[0]).y / 2, 0.0);
    }
    return area;
}

template <class T>
std::string bytesOf(const std::vector<T>& numbers) {
    return {reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(T)};
}

/// A record of a binary FBX. Assimp 5.2 writes those wrongly.
struct FbxRecord {
    std::string name;
    std::vector<std::string> properties;
    std::vector<FbxRecord> children;

    static std::string text(std::string_view words) {
        return 'S' + bytesOf<std::int32_t>({static_cast<int>(words.size())}) + std::string(words);
    }
    static std::string id(std::int64_t number) { return 'L' + bytesOf<std::int64_t>({number}); }
    template <class T>
    static std::string array(char type, const std::vector<T>& items) {
        const std::string packed =
            qCompress(QByteArray::fromStdString(bytesOf(items))).mid(4).toStdString();
        return type +
               bytesOf<std::int32_t>(
                   {static_cast<int>(items.size()), 1, static_cast<int>(packed.size())}) +
               packed;
    }

    void write(std::string& file) const {
        const std::size_t start = file.size();
        const std::string all = fmt::format("{}", fmt::join(properties, ""));
        file += bytesOf<std::int32_t>(
                    {0, static_cast<int>(properties.size()), static_cast<int>(all.size())}) +
                static_cast<char>(name.size()) + name + all;
        for (const FbxRecord& child : children) {
            child.write(file);
        }
        file.append(children.empty() ? 0 : 13, '\0');
        file.replace(start, 4, bytesOf<std::int32_t>({static_cast<int>(file.size())}));
    }
};

/// A square of 4 by 2 inches, with Z up.
std::string binaryFbx() {
    using namespace std::string_view_literals;
    const auto text = FbxRecord::text;
    const auto id = FbxRecord::id;
    const auto setting = [&](const char* name, const char* type, const std::string& value) {
        return FbxRecord{"P", {text(name), text(type), text(""), text(""), value}};
    };
    const std::vector<FbxRecord> records{
        {"FBXHeaderExtension", {}, {{"FBXVersion", {'I' + bytesOf<std::int32_t>({7400})}}}},
        {"GlobalSettings",
         {},
         {{"Properties70",
           {},
           {setting("UpAxis", "int", 'I' + bytesOf<std::int32_t>({2})),
            setting("UnitScaleFactor", "double", 'D' + bytesOf<double>({2.54}))}}}},
        {"Objects",
         {},
         {{"Geometry",
           {id(1), text("Floor\0\1Geometry"sv), text("Mesh")},
           {{"Vertices", {FbxRecord::array<double>('d', {0, 0, 0, 4, 0, 0, 4, 2, 0, 0, 2, 0})}},
            {"PolygonVertexIndex", {FbxRecord::array<std::int32_t>('i', {0, 1, 2, -4})}}}},
          {"Model", {id(2), text("Floor\0\1Model"sv), text("Mesh")}, {{"Properties70"}}}}},
        {"Connections",
         {},
         {{"C", {text("OO"), id(1), id(2)}}, {"C", {text("OO"), id(2), id(0)}}}}};
    std::string file("Kaydara FBX Binary  \0\x1a\0\xe8\x1c\0\0"sv);
    for (const FbxRecord& record : records) {
        record.write(file);
    }
    return file + std::string(13, '\0');
}

/// Through Assimp's own writer.
std::string asFormat(const std::string& obj, const char* format) {
    Assimp::Importer importer;
    Assimp::Exporter exporter;
    const Scratch scratch;
    exporter.Export(importer.ReadFileFromMemory(obj.data(), obj.size(), 0, "obj"), format,
                    scratch.path("mesh").toStdString());
    return scratch.read("mesh");
}

} // namespace

class MeshImportTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theFirstLevelWithAnythingInItBecomesTheStartLevel() {
        Importing importing;
        importing.project = projectFromTemplate(emptyTemplate);
        importing.bringIn("first.obj", storeysObj);
        const Id first = importing.levelId();
        QCOMPARE(startLevel(importing.project), first);
        importing.bringIn("second.obj", storeysObj);
        QCOMPARE(startLevel(importing.project), first);
    }

    void aMeshIsWalkedFromOneFloorToAnotherAndHoldsBodies() {
        Importing importing;
        importing.bringIn("hall.obj", storeysObj);
        QCOMPARE(importing.summary(),
                 "Added the level \"hall\": 8 triangles. Added the mesh \"hall\": 8 triangles.");
        VERIFY_NEAR(endOfWalk(importing.project, importing.levelId(), {2, 0, 8}, {2, 2.5, 8}),
                    Vec3(2, 2.5, 8), 0.6);
        VERIFY_NEAR(restOfBody(importing.project, importing.levelId(), {5, 4, 8}), Vec3(5, 2.5, 8),
                    0.1);
    }

    void scaleAndUpAxisAreApplied() {
        Importing importing;
        importing.bringIn("hall.obj", "v 0 0 100\nv 400 0 100\nv 0 200 100\nf 1 2 3\n",
                          {{"scale", "0,01"}, {"up", "Z"}});
        QCOMPARE(meshOf(importing, "hall").vertices(),
                 (std::vector<Vec3>{{0, 1, 0}, {4, 1, 0}, {0, 1, -2}}));
        QCOMPARE(areaFacingUp(meshOf(importing, "hall")), 4.0);
    }

    void aHollowPolygonKeepsItsArea() {
        Importing importing;
        importing.bringIn(
            "hall.obj",
            "v 2 0 1\nv 2 0 0\nv 0 0 0\nv 0 0 2\nv 1 0 2\nv 1 0 1\nf 1 2 3 \\\n 4 5 6 # an L\n",
            {{"as", "mesh"}});
        QCOMPARE(areaFacingUp(meshOf(importing, "hall")), 3.0);
        QVERIFY(importing.project.levels.empty());
    }

    void fbxAndGlbGiveWhatTheObjDoes() {
        for (const auto& [format, file] : {std::pair{"fbxa", "hall.FBX"}, {"glb2", "hall.glb"}}) {
            Importing importing;
            const std::string bytes = asFormat(with(with(storeysObj, "4/1 7/1 6/1 5/1", "4 7 6 5"),
                                                    "5//1 10//1 9//1 8//1", "5 10 9 8"),
                                               format);
            importing.bringIn(file, bytes);
            // An FBX is in centimetres unless it says otherwise.
            const double scale = std::string_view(format).starts_with("fbx") ? 0.01 : 1.0;
            QCOMPARE(meshOf(importing, "hall").faces().size(), 8U);
            VERIFY_NEAR(meshOf(importing, "hall").bounds().max, Vec3(20, 2.5, 10) * scale, 1e-6);
            VERIFY_CONTAINS(importing.refusalOf(file, bytes.substr(0, bytes.size() / 3)), "error");
        }
    }

    void aBinaryFbxGivesItsOwnUnitAndUpAxis() {
        Importing importing;
        importing.bringIn("hall.fbx", binaryFbx());
        QCOMPARE(meshOf(importing, "hall").bounds().min, Vec3(0, 0, -0.0508));
        QCOMPARE(meshOf(importing, "hall").bounds().max, Vec3(0.1016, 0, 0));
        VERIFY_CONTAINS(importing.refusalOf("hall.fbx", binaryFbx().substr(0, 300)),
                        "damaged or cut short");
    }

    void transformsAreComposedAndAMirrorKeepsFloorsUp() {
        Importing importing;
        importing.bringIn(
            "hall.gltf",
            gltfWith(
                R"({"translation": [10, 1, 0], "children": [1, 2]}, {"mesh": 0}, {"mesh": 0, "scale": [-2, 1, 1]})",
                "0"));
        QCOMPARE(meshOf(importing, "hall").bounds().min, Vec3(2, 1, 0));
        QCOMPARE(areaFacingUp(meshOf(importing, "hall")), 24.0);
    }

    void namedNodesAndExtrasBecomeActorsRoutesMarkersAndVolumes() {
        Importing importing;
        importing.project = loadWarehouse();
        importing.bringIn("hall.gltf", markedUp);
        const PlacedActor guard = importing.level().actors->begin()->second;
        QCOMPARE(guard.archetype, importing.object(ObjectKind::Archetype, "Guard").id);
        QCOMPARE(importing.fieldsOf(ObjectKind::Actor, "Guard.001").get<double>("facing"), 90.0);
        const Id route = importing.object(ObjectKind::Route, "Route_A").id;
        QVERIFY(guard.overrides.at("patrol").values.at("route") == Value(route) &&
                guard.keys.values.size() == 1);
        QCOMPARE(importing.level().routes->at(route).points,
                 (std::vector<Vec3>{{1, 0, 1}, {2, 0, 1}}));
        QCOMPARE(
            importing.level().routes->at(importing.object(ObjectKind::Route, "Wire").id).points,
            (std::vector<Vec3>{{0, 0, 0}, {0, 0, 4}, {4, 0, 0}}));
        QCOMPARE(importing.propertiesOf("Chest"), "box.shut=yes gold=2.5");
        const Fields trigger = importing.fieldsOf(ObjectKind::Trigger, "Trigger_Exit");
        QCOMPARE(trigger.get<Vec3>("size"), Vec3(4, 2, 1));
        QCOMPARE(trigger.get<Vec3>("position"), Vec3(0, 0, 0));
        QCOMPARE(trigger.get<Id>("on_enter"), importing.object(ObjectKind::Event, "left").id);
        QCOMPARE(importing.fieldsOf(ObjectKind::PlacedMesh, "hall Mud").get<Id>("material"),
                 importing.object(ObjectKind::Material, "Mud").id);
        QCOMPARE(importing.errors(), "");
    }

    void objectsKeepTheirIdentityWhenTheFileChanges() {
        Importing importing;
        importing.project = loadWarehouse();
        importing.bringIn("hall.gltf", markedUp);
        const ObjectRef guard = importing.object(ObjectKind::Actor, "Guard.001");
        const ObjectRef chest = importing.object(ObjectKind::Marker, "Chest");
        setField(importing.project, guard, *findComponentType("sight"), "range", 3.0);
        importing.bringIn("hall.gltf", with(with(with(markedUp, "[1, 0, 1]", "[2, 0, 1]"),
                                                 "\"Chest\"", "\"Trunk\""),
                                            "0, 1, 2, 5", "5, 2, 1, 0"));
        QCOMPARE(findName(importing.project, chest), "Trunk");
        QCOMPARE(importing.fieldsOf(ObjectKind::Actor, "Guard.001").get<Vec3>("position"),
                 Vec3(2, 0, 1));
        QVERIFY(importing.level().actors->at(guard.id).overrides.at("sight").values.at("range") ==
                Value(3.0));
    }

    void ourOwnGltfComesBackWithItsActors() {
        Importing importing;
        importing.project = loadWarehouse();
        const std::shared_ptr<const Bundle> bundle = compile(importing.project, {Jobs()}).bundle();
        importing.bringIn("again.glb", writeGltf(bundle->levels.front(), *bundle));
        QCOMPARE(importing.level().actors->size(), bundle->levels.front().actors.size());
        QCOMPARE(importing.project.archetypes.size(), loadWarehouse().archetypes.size());
        QCOMPARE(importing.errors(), "");
    }

    void aBadMeshIsRefusedWithItsPlaceAndCause() {
        const std::string plain = gltfWith(R"({"mesh": 0})", "0");
        const std::vector<std::array<std::string, 3>> refusals{
            {"a.obj", with(storeysObj, "v 0 0 10", "v 0 nan 10"),
             "a.obj:3:1: error: A vertex has \"nan\""},
            {"a.obj", with(storeysObj, "f 1 2 3 4", "f 1 2 99"),
             "a.obj:15:1: error: The face has vertex 99, but the file has 13"},
            {"a.obj", with(storeysObj, "f 1 2 3 4", "f 1 2 -14"), "which is no vertex"},
            {"a.obj", with(storeysObj, "v 0 0 10", "v 0 0 1e9"), "set the option scale"},
            {"a.obj", "v 0 0 0\n", "has no faces"},
            {"a.gltf", with(plain, "\"count\": 3", "\"count\": 4"),
             "/accessors/0 reaches past the end of its buffer view"},
            {"a.gltf", with(plain, "\"count\": 3", "\"count\": 2000000000"),
             "more triangles than the limit"},
            {"a.gltf", with(plain, "data:application/octet-stream;base64,", "gone%20"),
             "is missing"},
            {"a.gltf", with(plain, "2.0", "1.0"), "is not 2"},
            {"a.gltf",
             with(
                 with(plain, R"("POSITION": 0})", R"("POSITION": 0}, "indices": 1)"), R"("VEC3"})",
                 R"("VEC3"}, {"bufferView": 0, "componentType": 5125, "count": 9, "type": "SCALAR"})"),
             "but its mesh has 3 vertices"},
            {"a.gltf", gltfWith(R"({"mesh": 0}, {"children": [2]}, {"children": [1]})", "0"),
             "is in a cycle"},
            {"a.gltf", gltfWith(R"({"mesh": 7})", "0"), "/nodes/0/mesh is not one of the meshes"},
            {"a.fbx", repeated("A: {", 2000), "deeper than the limit"},
            {"a.fbx", "Vertices: *4000000000 {", "longer than the file"}};
        for (const auto& [name, bytes, cause] : refusals) {
            VERIFY_CONTAINS(Importing().refusalOf(QString::fromStdString(name), bytes), cause);
        }
    }
};

SANDTABLE_TEST(MeshImportTest);

} // namespace sandtable

#include "MeshImportTest.moc"
