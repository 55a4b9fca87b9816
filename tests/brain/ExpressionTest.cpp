#include "base/JsonText.h"
#include "brain/expression/Tokens.h"
#include "tests/support/Testing.h"
#include "tests/support/brains/Rig.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

std::vector<Record> sampleKeys(const std::string& resultType) {
    return {makeKey("health", "int", "actor", 15.0), makeKey("größe", "float", "team", 2.5),
            makeKey("home", "vector", "world", Vec3(3, 0, 4)),
            makeKey("alarm", "bool", "team", true), makeKey("result", resultType, "actor")};
}

Value valueOf(const std::string& text, const std::string& type) {
    Rig rig({"set", {{"key", Binding{"result"}}, {"value", Binding{text}}}}, sampleKeys(type));
    if (!rig.faults().empty()) {
        return rig.faults().front().cause;
    }
    rig.run(1);
    return rig.key("result");
}

/// "column: cause", or nothing.
std::string faultOf(const std::string& text) {
    const auto faults = Rig({"log", {{"value", Binding{text}}}}, sampleKeys("int")).faults();
    const std::string_view lead = "has an error in Value, at column ";
    return faults.empty() ? "" : faults.front().cause.substr(lead.size());
}

struct Sum {
    std::string text;
    std::int64_t value;
    int strength = 9;
};

/// With only the brackets that precedence needs, and its value by 64-bit arithmetic.
Sum randomSum(int depth) {
    if (depth == 0 || pick(0, 5) == 0) {
        const int number = pick(0, 2) == 0 ? pick(0, 9) : pick(0, INT32_MAX);
        return {std::to_string(number), number};
    }
    const Sum left = randomSum(depth - 1);
    const Sum right = randomSum(depth - 1);
    const int kind = pick(0, 4);
    const int strength = kind / 2;
    const std::array values{left.value + right.value, left.value - right.value,
                            left.value * right.value,
                            right.value == 0 ? 0 : left.value % right.value};
    return {fmt::format("{} {} {}", left.strength < strength ? "(" + left.text + ")" : left.text,
                        "+-*%"[kind],
                        right.strength <= strength ? "(" + right.text + ")" : right.text),
            std::clamp<std::int64_t>(values[kind], INT32_MIN, INT32_MAX), strength};
}

} // namespace

class ExpressionTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void wholeNumbersAgreeWithSaturatedWideArithmetic() {
        QVERIFY(rc::check([] {
            const Sum sum = randomSum(5);
            RC_ASSERT(std::get<std::int32_t>(valueOf(sum.text, "int")) == sum.value);
        }));
    }

    void eachOperatorAndFunctionHolds() {
        for (
            const char* text :
            {"health < 20 and not health < 15 and health <= 15", "health >= 15 and not health > 15",
             "true or false and false", "!(alarm && false) || false",
             "alarm != false and (1 < 2) == true",
             "7 / 2 == 3.5 and -7 % 3 == -1 and größe * 2 == 5 and .5e1 == 5 and 1E-1 == 0.1",
             "min(3, größe) == 2.5 and max(3, 4) == 4 and abs(-2) == 2",
             "clamp(health, 0, 10) == 10",
             "floor(-1.5) == -2 and ceil(1.2) == 2 and round(-2.5) == -3 and sqrt(9) == 3",
             "if(alarm, 1, 2.5) == 1 and if(not alarm, home, -home).z == -4",
             "length(home) == 5 and distance(home, vector(3, 2, 4)) == 2 and dot(home, home) == 25",
             "normalize(home) == home / 5 and 2 * home - home == home * 1 and (home + home).x == 6",
             "-home.x == -3 and home.y == 0", "health\u00a0==\t15"}) {
            QVERIFY2(valueOf(text, "bool") == Value(true), text);
            QCOMPARE(valueOf(fmt::format("not ({})", text), "bool"), Value(false));
        }
    }

    void nothingIsInfiniteOrNotANumber() {
        QCOMPARE(valueOf("1 / 0 + 0 / 0 + 5 % 0 + sqrt(-1)", "float"), Value(0.0));
        QCOMPARE(valueOf("normalize(home * 0) + home / 0", "vector"), Value(Vec3(0.0)));
        QCOMPARE(valueOf("1e308 * 10", "float"), Value(std::numeric_limits<double>::max()));
        QCOMPARE(valueOf("dot(vector(1e308, 1e308, 0), vector(9, -9, 0))", "float"), Value(0.0));
        QCOMPARE(valueOf("floor(-1e300)", "int"), Value(INT32_MIN));
        QVERIFY(!std::signbit(std::get<double>(valueOf("0 * -1", "float"))));
    }

    void anErrorGivesItsColumnAndTheNearestName() {
        QCOMPARE(faultOf("größe < helth"), "9: there is no key \"helth\", but there is \"health\"");
        QCOMPARE(faultOf("ammo"), "1: there is no key \"ammo\"");
        QCOMPARE(faultOf("Distanse(home, home)"),
                 "1: there is no function \"Distanse\", but there is \"distance\"");
        QCOMPARE(faultOf("1 < health < 9"), "12: \"<\" takes (float, float), not (bool, int)");
        QCOMPARE(faultOf("health = 3"), "8: \"=\" does not compare; use \"==\"");
        QCOMPARE(faultOf("(1 + 2"), "7: it ends where \")\" should follow");
        QCOMPARE(faultOf("1 + * 2"), "5: \"*\" stands where a value should");
        QCOMPARE(faultOf("1,5"), "2: \",\" stands where an operator should");
        QCOMPARE(faultOf("home.w"), "6: \"w\" stands where x, y or z should");
        QCOMPARE(faultOf("2m + 1e999"), "1: \"2m\" is not a number");
        QCOMPARE(valueOf("7 / 2", "int"),
                 Value("needs a value of type int for Value, but \"7 / 2\" is of type float"));
    }

    void nestingStopsAtItsLimit() {
        const auto repeated = [](const std::string& before, int times, const std::string& after) {
            return QString::fromStdString(before).repeated(times).toStdString() + "1" +
                   QString::fromStdString(after).repeated(times).toStdString();
        };
        QCOMPARE(valueOf(repeated("if(false, 0, ", 127, ")"), "int"), Value(1));
        QCOMPARE(valueOf(repeated("", 127, "+1"), "int"), Value(128));
        for (const std::string& text : {repeated("abs(", 128, ")"), repeated("", 128, "+1"),
                                        repeated("(", 100'000, ")"), repeated("-", 100'000, "")}) {
            VERIFY_CONTAINS(faultOf(text), "deeper than the limit of 128");
        }
    }

    void anyTextCompilesOrHasAFaultInsideIt() {
        const std::vector<std::string> pieces{"1",    ".", "e",   "-",   "(", ")", ",",    " ",
                                              "home", "x", "not", "min", "<", "=", "\xff", "\xc2"};
        QVERIFY(rc::check([&] {
            std::string text;
            for (int count = pick(0, 9); count > 0; --count) {
                text += *rc::gen::elementOf(pieces);
            }
            const std::string fault = faultOf(text);
            RC_ASSERT((fault.empty() || std::stoi(fault) <= std::ssize(text) + 1));
            RC_ASSERT(withKeyRenamed(withKeyRenamed(text, "home", "base"), "base", "home") == text);
        }));
    }

    void renamingTouchesOnlyThatKey() {
        QCOMPARE(withKeyRenamed("x+ x.x * xx - x(x) $", "x", "pos"), "pos+ pos.x * xx - x(pos) $");
        QVERIFY(isKeyName("größe_2") && !isKeyName("not") && !isKeyName("2x") &&
                !isKeyName("a b") && !isKeyName(""));
    }

    void theParsedFormUsesOneSpelling() {
        QCOMPARE(toOneLine(writeTerm(*parseExpression("!a || v.x < 2.0 && true"))),
                 "[\"or\", [\"not\", [\"key\", \"a\"]], [\"and\", [\"<\", [\".x\", [\"key\", "
                 "\"v\"]], [\"float\", 2]], [\"bool\", true]]]");
    }
};

SANDTABLE_TEST(ExpressionTest);

} // namespace sandtable

#include "ExpressionTest.moc"
