#include "base/Format.h"
#include "base/JsonText.h"
#include "tests/support/Testing.h"

#include <QStringEncoder>

namespace sandtable {
namespace {

Result<Json> parse(std::string_view text) {
    return readJson(text, "a.json", [](Json& json) { return json; });
}

Json randomJson(int depth) {
    switch (pick(0, depth > 0 ? 7 : 5)) {
    case 0:
        return {};
    case 1:
        return *rc::gen::arbitrary<std::int64_t>();
    case 2:
        return *rc::gen::arbitrary<std::uint64_t>();
    case 3:
        return std::ldexp(pick(-99'999, 99'999) / 7.0, pick(-300, 300));
    case 4:
        return *rc::gen::container<std::string>(rc::gen::inRange<char>(0, 127)) + "é😀";
    case 5:
        return Json::Array{randomJson(depth - 1), randomJson(depth - 1)};
    default:
        return Json::object({{"b", randomJson(depth - 1)}, {"a\"", randomJson(depth - 1)}});
    }
}

} // namespace

class JsonTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void anyValueReadsBackAsWritten() {
        QVERIFY(rc::check([] {
            const Json json = randomJson(4);
            RC_ASSERT(parse(toText(json)).value() == json);
            RC_ASSERT(toText(parse(toOneLine(json)).value()) == toText(json));
        }));
    }

    void negativeZeroKeepsItsSign() { QVERIFY(std::signbit(parse(toText(-0.0))->asNumber())); }

    void bytesThatAreNotTextAreWrittenAsValidJson() {
        QCOMPARE(parse(toText("a\xff\xc0\x80z"))->asString(), "a\ufffd\ufffd\ufffdz");
    }

    void everyTruncationIsCalledOne() {
        const std::string text = "{\n  \"name\": \"é\\n\",\n  \"rows\": [1.5e3, true, null, {}]\n}";
        for (std::size_t length = 1; length < text.size(); ++length) {
            const Problem problem = parse(text.substr(0, length)).error();
            QCOMPARE(problem.code, "json.syntax");
            VERIFY_CONTAINS(problem.message, "cut short");
        }
    }

    void aSyntaxErrorHasItsPlaceAndCause_data() {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QByteArray>("expected");
        const auto row = [](const char* name, const QByteArray& text, const QByteArray& expected) {
            QTest::newRow(name) << text << expected;
        };
        row("empty", "", "a.json:1:1: error: The file is empty.");
        row("comma", "{\n  \"é\": 1,}",
            "a.json:2:10: error: This is not valid JSON: unexpected '}'");
        row("comment", "{\n// note\n}", "a.json:2:1: error: JSON has no comments");
        row("conflict", "{\n<<<<<<< HEAD\n",
            "a.json:2:1: error: The file holds an unresolved merge");
        row("twice", "{\"a\": 1,\n\"a\": 2}", "a.json:2:6: error: The key \"a\" appears twice");
        row("zero", QByteArray("{}\0{", 4), "a.json:1:3: error: The file holds binary data");
        row("huge", "[1e999]", "number overflow");
    }

    void aSyntaxErrorHasItsPlaceAndCause() {
        QFETCH(QByteArray, text);
        QFETCH(QByteArray, expected);
        VERIFY_CONTAINS(parse(text.toStdString()).error().toString(), expected.constData());
    }

    void aWrongTypeHasItsLinePathAndCause() {
        const auto read = [](Json& json) { return json.at("a").asArray()[1].at("b").asNumber(); };
        QCOMPARE(
            readJson("{\"a\": [1,\n  {\"b\": \"x\"}]}", "a.json", read).error().toString(),
            "a.json:2:9: error: /a/1/b should be a number, but is the text \"x\". [json.type]");
    }

    void windowsEncodingsReadTheSame() {
        const QString text = "{\r\n\t\"name\": \"é😀\"\r\n}";
        for (const auto encoding :
             {QStringEncoder::Utf8, QStringEncoder::Utf16LE, QStringEncoder::Utf16BE}) {
            const QByteArray bytes = QStringEncoder(encoding, QStringEncoder::Flag::WriteBom)(text);
            QCOMPARE(parse(bytes.toStdString())->stringAt("name"), "é😀");
        }
    }

    void nestingStopsAtItsLimit() {
        QVERIFY(parse(std::string(1024, '[') + std::string(1024, ']')).has_value());
        QCOMPARE(parse(std::string(1025, '[') + std::string(1025, ']')).error().code,
                 "limit.json_depth");
    }

    void migrationsRunInOrderFromTheFilesFormat() {
        const auto upgrade = [](std::string_view text) {
            return readJson(text, "a.json", [](Json& json) {
                const std::array<Migration, 2> chain{
                    [](Json& file, std::string_view) { file.add("two", true); },
                    [](Json& file, std::string_view kind) {
                        file.add("three", std::string(kind));
                    }};
                migrate(json, "level", chain);
                return toOneLine(json.membersExcept({"format"}));
            });
        };
        QCOMPARE(*upgrade("{\"format\": 1}"), "{\"two\": true, \"three\": \"level\"}");
        QCOMPARE(*upgrade("{\"format\": 2}"), "{\"three\": \"level\"}");
        QCOMPARE(*upgrade("{\"format\": 3}"), "{}");
        VERIFY_CONTAINS(upgrade("{\"format\": 4}").error().message,
                        "is 4, and this Sandtable reads formats up to 3");
    }
};

SANDTABLE_TEST(JsonTest);

} // namespace sandtable

#include "JsonTest.moc"
