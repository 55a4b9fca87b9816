#include "import/sources/Unpack.h"
#include "project/files/ProjectText.h"
#include "tests/support/ForeignFiles.h"

namespace sandtable {
namespace {

/// The code with which a project's file is refused, or "". It has `count` members under `table`.
std::string refusalOfTable(const std::string& path, const std::string& start, const char* table,
                           const char* member, int count) {
    std::string text = fmt::format(R"({{"format": 1, "name": "Large", {}"{}": {{)", start, table);
    for (int index = 0; index < count; ++index) {
        text += fmt::format(R"({}"{:06}": {})", index > 0 ? "," : "", index, member);
    }
    Project project;
    const Result<void> read = readProjectFile(project, path, text + "}}");
    return read ? "" : read.error().code;
}

} // namespace

/// Each limit takes the most that it allows, and refuses one more. Those of a level's cells, a
/// run's actors, a compiled graph, JSON, an expression and a file are tested in their own layers.
class LimitsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aLevelsFileHoldsAHundredThousandActors() {
        const auto refusal = [](int count) {
            return refusalOfTable(
                "levels/a.json", R"("width": 1, "height": 1, "rows": ["floor"], )", "actors",
                R"({"name": "A", "archetype": "a", "position": [0, 0, 0]})", count);
        };
        QCOMPARE(refusal(100'000), "");
        QCOMPARE(refusal(100'001), "limit.actors");
    }

    void aGraphsFileHolds65535Nodes() {
        const auto refusal = [](int count) {
            return refusalOfTable("graphs/a.json", "", "nodes", R"({"type": "wait"})", count);
        };
        QCOMPARE(refusal(65'535), "");
        QCOMPARE(refusal(65'536), "limit.graph_nodes");
    }

    void xmlNests1024Deep() {
        Importing importing;
        const auto nested = [](std::size_t depth) {
            return with(crateXml, "</Actor>",
                        repeated("<a>", depth - 1) + repeated("</a>", depth - 1) + "</Actor>");
        };
        QCOMPARE(importing.refusalOf("a.xml", nested(1024)), "accepted");
        VERIFY_CONTAINS(importing.refusalOf("b.xml", nested(1025)), "limit.xml_depth");
    }

    void decompressionStopsOneBytePastWhatIsAllowed() {
        const std::string packed = qCompress(QByteArray(100'000, 'a')).mid(4).toStdString();
        QCOMPARE(decompress(packed, "zlib", 100'000).value().size(), 100'000U);
        QCOMPARE(decompress(packed, "zlib", 999).value().size(), 1000U);
    }
};

SANDTABLE_TEST(LimitsTest);

} // namespace sandtable

#include "LimitsTest.moc"
