#include "tests/support/Testing.h"
#include "tests/support/brains/Rig.h"

namespace sandtable {
namespace {

BrainLibrary typedLibrary(const TreeSpec& tree) {
    const auto list = [](const char* name, const char* type, const ValueList& initial) {
        return declare(keyDescriptor(), name,
                       {{"type", type},
                        {"enum", Id("Mood")},
                        {"list", true},
                        {"capacity", 3},
                        {"initial", initial}});
    };
    return {
        .enums = {declare(enumDescriptor(), "Mood", {{"options", ValueList{{"calm", "angry"}}}})},
        .keys = {makeKey("word", "string", "actor", "hello"), makeKey("friend", "actor", "world"),
                 declare(keyDescriptor(), "mood",
                         {{"type", "enum"}, {"enum", Id("Mood")}, {"initial", "angry"}}),
                 list("bag", "int", {{4, 5}}), list("moods", "enum", {{"angry"}}),
                 list("words", "string", {}), list("crowd", "actor", {})},
        .graphs = {makeTree(tree, rigNodes()),
                   makeTree(writing("set", "friend", Binding{"self"}), rigNodes(), "befriend")}};
}

TreeSpec asking(const std::string& text) {
    return {"condition", {{"value", Binding{text}}}};
}

/// "S", "F", or the fault.
std::string answerTo(const std::string& text) {
    Rig rig(typedLibrary(asking(text)));
    return rig.hasErrors() ? rig.faultText() : rig.run(1);
}

} // namespace

class KeyTypesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void stringsEnumsActorsAndListsAreReadAndCompared() {
        for (const std::string text :
             {"word == 'hello' and word != \"Hello\"", "mood == 'angry' and 'calm' != mood",
              "mood != word", "if(count(bag) > 2, 'calm', mood) == 'angry'",
              "contains(['calm', 'angry'], mood) and not contains(moods, 'calm')",
              "count(bag) == 2 and bag[1] == 5 and [1, 2.5][1] == 2.5",
              "index_of(bag, 5) == 1 and index_of(bag, 6) == -1",
              "bag[2] == 0 and bag[-1] == 0 and moods[1] == 'calm'",
              "words[0] == '' and crowd[0] == nobody",
              "friend == nobody and self != nobody and alive(self) and not alive(nobody)"}) {
            QCOMPARE(answerTo(text), "S");
            QCOMPARE(answerTo("not (" + text + ")"), "F");
        }
    }

    void aMistakeOfTypeIsExplained() {
        VERIFY_CONTAINS(answerTo("mood == 'angri'"),
                        "column 9: there is no option \"angri\", but there is \"angry\"");
        VERIFY_CONTAINS(answerTo("word == 1"),
                        "\"==\" takes values of one type, not (string, int)");
        VERIFY_CONTAINS(answerTo("word < 'x'"), "\"<\" takes (float, float), not (string, string)");
        VERIFY_CONTAINS(answerTo("self == 0"), "\"==\" takes values of one type, not (actor, int)");
        VERIFY_CONTAINS(answerTo("bag == bag"),
                        "\"==\" takes single values, not (list of int, list of int)");
        VERIFY_CONTAINS(answerTo("count(word) > 0"), "\"count\" takes a list, not (string)");
        VERIFY_CONTAINS(answerTo("bag[0.5] > 0"),
                        "takes a list and an int, not (list of int, float)");
        VERIFY_CONTAINS(answerTo("contains(bag, word)"),
                        "takes a list and one of its items, not (list of int, string)");
        VERIFY_CONTAINS(answerTo("contains(bag)"), "\"contains\" takes 2 values, not 1");
        VERIFY_CONTAINS(answerTo("count([bag]) > 0"), "a list cannot hold lists");
        VERIFY_CONTAINS(answerTo("if(word, true, false)"), "\"if\" takes a bool first");
    }

    void anEnumFitsAStringButNotTheOtherWayRound() {
        Rig rig(typedLibrary(over("sequence", {writing("set", "word", Binding{"mood"}),
                                               writing("set", "words", Binding{"moods"}),
                                               writing("set", "mood", "calm")})));
        QCOMPARE(rig.run(1), "S");
        QCOMPARE(rig.key("word"), Value("angry"));
        QCOMPARE(rig.key("words"), Value(ValueList{{"angry"}}));
        QCOMPARE(rig.key("mood"), Value("calm"));
        VERIFY_CONTAINS(
            Rig(typedLibrary(writing("set", "mood", Binding{"word"}))).faultText(),
            "needs a value of type enum (calm, angry) for Value, but \"word\" is of type string");
        QVERIFY(!rig.brains.setKey(0, "mood", "sad") && !rig.brains.setKey(0, "word", 1.5));
    }

    void aListRefusesWhatItHasNoRoomForAndWhatItDoesNotHold() {
        const auto after = [](const TreeSpec& change) {
            Rig rig(typedLibrary(change));
            const std::string results = rig.run(2);
            return results + ' ' + displayText({}, rig.key("bag"));
        };
        QCOMPARE(after(writing("add", "bag", 4)), "SF [4, 5, 4]");
        QCOMPARE(after(writing("remove", "bag", 4)), "SF [5]");
        QCOMPARE(after(writing("set", "bag", Binding{"[1, 2, 3, 4]"})), "SS [1, 2, 3]");
        QCOMPARE(after(writing("set", "bag", Binding{"[]"})), "SS []");
        QCOMPARE(after(writing("set", "bag", Binding{"[bag[1], bag[0], count(bag)]"})),
                 "SS [4, 5, 3]");
        QCOMPARE(after(writing("set", "bag", Binding{"bag"})), "SS [4, 5]");
    }

    void aRemovedActorIsFarAwayButStillItself() {
        Rig rig(typedLibrary(over(
            "selector",
            {asking("alive(friend) and distance(self, friend) == 10 and position(friend).x == 10"),
             over("sequence",
                  {asking("friend != nobody and friend == friend and not alive(friend) and "
                          "distance(self, friend) > 1e308 and position(friend) == vector(0, 0, 0)"),
                   act("mourn", "R")})})));
        const ActorIndex other = rig.brains.add({.actor = Id("other"), .graph = Id("befriend")});
        QCOMPARE(rig.run(2), "FS");
        rig.brains.remove(rig, rig.now, other);
        QCOMPARE(rig.run(1), "R");
    }

    void aStringThatTheGameSetsSurvivesSaving() {
        Rig rig(typedLibrary(asking("word == 'hello'")));
        QVERIFY(rig.brains.setKey(0, "word", "3:new text"));
        Rig restored(rig.library);
        QVERIFY(restored.restore(rig.saved()));
        QCOMPARE(restored.key("word"), Value("3:new text"));
        QCOMPARE(restored.run(1), "F");
    }
};

SANDTABLE_TEST(KeyTypesTest);

} // namespace sandtable

#include "KeyTypesTest.moc"
