#include "tests/support/Testing.h"
#include "tests/support/brains/Rig.h"

namespace sandtable {
namespace {

Record speedPort() {
    return declare(localKeyDescriptor(), "speed",
                   {{"type", "int"}, {"port", "in"}, {"initial", 2}});
}

/// "walk" logs its speed and how often it has run, and counts that in every wider scope too.
BrainLibrary walkersUnder(const TreeSpec& tree) {
    const TreeSpec walk = over("sequence", {writing("add", "counter", 1),
                                            writing("add", "own", 1),
                                            writing("add", "ours", 1),
                                            writing("add", "all", 1),
                                            {"log", {{"value", Binding{"[speed, counter]"}}}}});
    const PortValues handedOn{{"speed", Binding{"speed"}}};
    return {.keys = {makeKey("pace", "int", "actor", 7), makeKey("word", "string", "actor"),
                     makeKey("own", "int", "actor"), makeKey("ours", "int", "team"),
                     makeKey("all", "int", "world")},
            .graphs = {makeTree(tree, rigNodes()),
                       makeTree(walk, rigNodes(), "walk",
                                {speedPort(),
                                 declare(localKeyDescriptor(), "counter", {{"type", "int"}})}),
                       makeTree(calling("walk", handedOn), rigNodes(), "middle", {speedPort()}),
                       makeTree(calling("middle", handedOn), rigNodes(), "outer", {speedPort()})}};
}

/// Each but the last runs the next, `width` times over.
BrainLibrary chainOfGraphs(int length, int width) {
    BrainLibrary library;
    for (int level = 0; level < length; ++level) {
        const TreeSpec next =
            level + 1 < length ? calling("g" + std::to_string(level + 1)) : ask("S");
        library.graphs.push_back(
            makeTree(width > 1 ? over("sequence", std::vector(width, next)) : next, rigNodes(),
                     "g" + std::to_string(level)));
    }
    return library;
}

std::string codesOfFirstGraph(const BrainLibrary& library) {
    Symbols symbols(library, rigNodes());
    const CompiledGraph compiled(library.graphs[0], symbols);
    std::string codes;
    for (const Fault& fault : compiled.findings().faults) {
        codes += fault.code;
    }
    return codes;
}

} // namespace

class SubgraphTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void anInputIsItsDefaultALiteralOrAKeyAndEachCallHasItsOwnLocals() {
        Rig rig(walkersUnder(over("sequence", {calling("walk"), calling("walk", {{"speed", 5}}),
                                               calling("outer", {{"speed", Binding{"pace"}}})})));
        QCOMPARE(rig.faultText(), "");
        rig.run(1);
        QCOMPARE(rig.notes(), "0 log logged [2, 1], 0 log logged [5, 1], 0 log logged [7, 1], ");
        rig.brains.setKey(0, "pace", 8);
        rig.run(1);
        QCOMPARE(rig.notes(), "0 log logged [2, 2], 0 log logged [5, 2], 0 log logged [8, 2], ");
    }

    void anotherActorSharesOnlyTeamAndWorldKeys() {
        Rig rig(walkersUnder(calling("walk")));
        rig.run(2);
        const ActorIndex mate = rig.brains.add({.actor = Id("mate"), .graph = Id("tree")});
        const ActorIndex rival =
            rig.brains.add({.actor = Id("rival"), .graph = Id("tree"), .team = 1});
        rig.run(1);
        QCOMPARE(rig.notes(), "0 log logged [2, 3], 1 log logged [2, 1], 2 log logged [2, 1], ");
        QCOMPARE(rig.key("own"), Value(3));
        QCOMPARE(rig.key("own", mate), Value(1));
        QCOMPARE(rig.key("ours", mate), Value(4));
        QCOMPARE(rig.key("ours", rival), Value(1));
        QCOMPARE(rig.key("all", rival), Value(5));
    }

    void aStringForANumberPortIsAnErrorNamingNodeAndPort() {
        TreeSpec call = calling("walk", {{"speed", Binding{"word"}}});
        call.name = "Stroll";
        QCOMPARE(Rig(walkersUnder(call)).faultText(),
                 "error: Stroll needs a value of type int for its port \"speed\", but \"word\" is "
                 "of type string\n");
        call.ports["speed"] = "fast";
        QCOMPARE(
            Rig(walkersUnder(call)).faultText(),
            "error: Stroll needs a value of type int for its port \"speed\", but has \"fast\"\n");
    }

    void aSubgraphNeverSeesItsCallersLocals() {
        const Rig rig(BrainLibrary{
            .graphs = {makeTree(calling("inner"), rigNodes(), "outer", {speedPort()}),
                       makeTree({"log", {{"value", Binding{"speed"}}}}, rigNodes(), "inner")}});
        VERIFY_CONTAINS(rig.faultText(), "there is no key \"speed\"");
    }

    void graphsThatRunEachOtherAreRefusedByName() {
        const Rig rig(BrainLibrary{.graphs = {makeTree(calling("b"), rigNodes(), "a"),
                                              makeTree(calling("a"), rigNodes(), "b")}});
        VERIFY_CONTAINS(
            rig.faultText(),
            "error: subgraph would never stop expanding: \"a\" runs \"b\" runs \"a\"\n");
        QCOMPARE(codesOfFirstGraph({.graphs = {makeTree(calling("tree"), rigNodes())}}),
                 "graph.cycle");
        QCOMPARE(codesOfFirstGraph(chainOfGraphs(3, 2)), "");
    }

    void nestingStopsAtItsLimit() {
        QCOMPARE(codesOfFirstGraph(chainOfGraphs(256, 1)), "");
        QCOMPARE(Rig(chainOfGraphs(256, 1)).run(1), "S");
        QCOMPARE(codesOfFirstGraph(chainOfGraphs(257, 1)), "limit.graph_depth");
    }

    void expansionStopsQuicklyAtTheLimitOfNodes() {
        const auto wide = [](int children) {
            return BrainLibrary{
                .graphs = {
                    makeTree(over("sequence", std::vector(children, ask("S"))), rigNodes())}};
        };
        QCOMPARE(codesOfFirstGraph(wide(65'534)), "");
        QCOMPARE(codesOfFirstGraph(wide(65'535)), "limit.graph_nodes");
        // It would never end if it expanded them all first.
        QCOMPARE(codesOfFirstGraph(chainOfGraphs(100, 2)), "limit.graph_nodes");
    }

    void expansionStopsAtTheLimitOfState() {
        const auto withCalls = [](int calls) {
            const Record path = declare(localKeyDescriptor(), "path",
                                        {{"type", "vector"}, {"list", true}, {"capacity", 256}});
            return BrainLibrary{
                .graphs = {
                    makeTree(over("sequence", std::vector(calls, calling("heavy"))), rigNodes()),
                    makeTree(ask("S"), rigNodes(), "heavy", {path})}};
        };
        QCOMPARE(codesOfFirstGraph(withCalls(2000)), "");
        QCOMPARE(codesOfFirstGraph(withCalls(3000)), "limit.brain_bytes");
    }
};

SANDTABLE_TEST(SubgraphTest);

} // namespace sandtable

#include "SubgraphTest.moc"
