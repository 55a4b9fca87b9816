#include "bundle/Bundle.h"
#include "terrain/MeshFinish.h"
#include "tests/support/Importing.h"
#include "tests/support/Testing.h"

#include <QByteArray>

namespace sandtable {
namespace {

constexpr std::string_view hutObj =
    "mtllib hut.mtl\nv 0 0 0\nv 0 0 4\nv 4 0 0\nv 4 0 4\nvt 0 1\nvt 0 0\nvt 1 1\n"
    "usemtl Thatch\nf 1/1 2/2 3/3\nusemtl Red glass\nf 3 2 4\n";
constexpr std::string_view hutMtl =
    "newmtl Thatch\nKd 1 1 1\nmap_Kd -s 1 1 1 old straw.png\n\n"
    "newmtl Red glass # seen through\nKd 1 0 0\nd 0.5\nPm 1\nPr 0.25\n";

const MeshDocument& onlyMeshOf(const Importing& importing) {
    return *importing.project.meshes.begin()->second;
}

} // namespace

class MeshLooksTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void anObjBringsItsMaterialsItsTextureAndWhereThatGoes() {
        Importing importing;
        importing.folder.write("hut.mtl", std::string(hutMtl));
        importing.folder.write("old straw.png", pngHeader(8, 8));
        importing.bringIn("hut.obj", std::string(hutObj));
        QCOMPARE(importing.warnings() + importing.errors(), "");
        const Fields thatch = importing.fieldsOf(ObjectKind::RenderMaterial, "hut Thatch");
        QCOMPARE(*importing.project.assets.at(thatch.get<Id>("texture")), pngHeader(8, 8));
        const Fields glass = importing.fieldsOf(ObjectKind::RenderMaterial, "hut Red glass");
        QVERIFY(glass["colour"] == Value("#ff0000") && glass["opacity"] == Value(0.5) &&
                glass["metallic"] == Value(1.0) && glass["roughness"] == Value(0.25));

        const Bundle bundle = readBundle(exportOf(importing.project), "export.json").value();
        const MeshAsset& mesh = bundle.meshes.at(0);
        QVERIFY(*mesh.finish == *onlyMeshOf(importing).finish);
        QCOMPARE(findById(bundle.renderMaterials, mesh.materials.at(1))->name, "hut Red glass");
        for (std::size_t corner = 0; corner < 3; ++corner) {
            QVERIFY(mesh.finish->uvs.at(0)[corner] ==
                    onGround(mesh.geometry->triangle(mesh.geometry->faces()[0])[corner]) / 4.0);
        }

        const Project first = importing.project;
        importing.bringIn(importing.folder.file("hut.obj"));
        QVERIFY2(importing.project == first, "Importing it again adds nothing.");
    }

    void withoutItsMaterialsOrItsTextureAnObjStillComesIn() {
        Importing importing;
        importing.bringIn("hut.obj", std::string(hutObj));
        QVERIFY(importing.warnings().find("hut.obj:1") != std::string::npos);
        QVERIFY(importing.warnings().find("\"hut.mtl\" is missing") != std::string::npos);
        QCOMPARE(onlyMeshOf(importing).geometry->faces().size(), 2U);
        importing.folder.write(
            "hut.mtl",
            "\xef\xbb\xbf" + with(with(std::string(hutMtl), "\n", "\r\n"), "d 0.5", "d half"));
        importing.bringIn(importing.folder.file("hut.obj"));
        QVERIFY(importing.warnings().find("old straw.png") != std::string::npos);
        QVERIFY(importing.warnings().find("hut.mtl:7") != std::string::npos);
        QCOMPARE(importing.errors(), "");
    }

    void aNoBreakSpacePartsWordsAndAFileNameMayHaveOne() {
        const auto pasted = [](std::string_view text) {
            return QString::fromStdString(std::string(text))
                .replace(' ', QChar(QChar::Nbsp))
                .toStdString();
        };
        Importing importing;
        importing.folder.write("hut.mtl", pasted(hutMtl));
        importing.folder.write(QString::fromStdString(pasted("old straw.png")), pngHeader(8, 8));
        importing.bringIn("hut.obj", pasted(hutObj));
        QCOMPARE(importing.warnings() + importing.errors(), "");
        QCOMPARE(importing.project.assets.size(), 1U);
        const Fields glass = importing.fieldsOf(ObjectKind::RenderMaterial, "hut Red glass");
        QVERIFY(glass["colour"] == Value("#ff0000") && glass["opacity"] == Value(0.5));
    }

    void aMaterialThatItsFileLacksIsWarnedOf() {
        Importing importing;
        importing.folder.write("hut.mtl", "newmtl Thatch\nKd 1 1 1\n");
        importing.bringIn("hut.obj", std::string(hutObj));
        VERIFY_CONTAINS(importing.warnings(), "\"Red glass\" is in none of the materials' files");
    }

    void aGltfBringsTheTextureThatItHolds() {
        const std::array<float, 15> numbers{0, 0, 0, 0, 0, 4, 4, 0, 0, 0, 0, 0, 1, 1, 0};
        const auto base64 = [](std::string_view bytes) {
            return QByteArray::fromStdString(std::string(bytes)).toBase64().toStdString();
        };
        std::string text =
            "{'asset': {'version': '2.0'}, 'scenes': [{'nodes': [0]}], 'nodes': [{'mesh': 0}],"
            "'meshes': [{'primitives': [{'attributes': {'POSITION': 0, 'TEXCOORD_0': 1}, "
            "'material': 0}]}],"
            "'materials': [{'name': 'Fur', 'doubleSided': true, 'alphaMode': 'MASK', "
            "'pbrMetallicRoughness':"
            "{'baseColorFactor': [0.2158605, 0, 1, 1], 'baseColorTexture': {'index': 0}, "
            "'metallicFactor': 0.25}}],"
            "'textures': [{'source': 0}], 'images': [{'uri': 'data:image/png;base64,PICTURE'}],"
            "'accessors': [{'bufferView': 0, 'componentType': 5126, 'count': 3, 'type': 'VEC3'},"
            "{'bufferView': 0, 'byteOffset': 36, 'componentType': 5126, 'count': 3, 'type': "
            "'VEC2'}],"
            "'bufferViews': [{'buffer': 0, 'byteLength': 60}],"
            "'buffers': [{'byteLength': 60, 'uri': "
            "'data:application/octet-stream;base64,NUMBERS'}]}";
        std::ranges::replace(text, '\'', '"');
        text = with(with(text, "PICTURE", base64(pngHeader(4, 4))), "NUMBERS",
                    base64({reinterpret_cast<const char*>(numbers.data()), sizeof numbers}));
        Importing importing;
        importing.bringIn("fox.gltf", text);
        QCOMPARE(importing.warnings() + importing.errors(), "");
        const Fields fur = importing.fieldsOf(ObjectKind::RenderMaterial, "fox Fur");
        QCOMPARE(*importing.project.assets.at(fur.get<Id>("texture")), pngHeader(4, 4));
        QCOMPARE(fur.get<std::string>("colour"), "#8000ff");
        QVERIFY(fur.get<bool>("two_sided") && fur.get<bool>("cut_out") &&
                fur["metallic"] == Value(0.25));
        const MeshDocument& mesh = onlyMeshOf(importing);
        for (std::size_t corner = 0; corner < 3; ++corner) {
            QVERIFY(mesh.finish->uvs.at(0)[corner] ==
                    onGround(mesh.geometry->triangle(mesh.geometry->faces()[0])[corner]) / 4.0);
        }
        QVERIFY(importing.refusalOf("bad.gltf", with(text, "\"source\": 0", "\"source\": 7"))
                    .find("is not one of the images") != std::string::npos);
    }
};

SANDTABLE_TEST(MeshLooksTest);

} // namespace sandtable

#include "MeshLooksTest.moc"
