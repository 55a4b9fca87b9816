#include "brain/planning/PlanSearch.h"
#include "tests/support/Testing.h"
#include "tests/support/brains/Planners.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

/// Its child is an action of the same name, which runs for ever.
TreeSpec option(const std::string& name, const std::vector<std::string>& effects,
                FieldValues fields = {}) {
    fields["effects"] = effectsOf(effects);
    return {"plan_action", std::move(fields), {act(name, "R")}};
}

FieldValues onlyIf(const std::string& condition) {
    return {{"condition", Binding{condition}}};
}

/// The variables are `gold` and `stage`, and the actor has the key `purse`.
BrainLibrary planning(const std::vector<TreeSpec>& actions, FieldValues model = {},
                      FieldValues plan = {}) {
    model.insert({"reward", Binding{"gold"}});
    plan.insert({{"graph", Id("model")}, {"per_think", 100'000}});
    return {
        .keys = {makeKey("purse", "float", "actor")},
        .graphs = {
            makeTree(over("selector", {{"plan", plan}, act("fallback", "R")}), rigNodes()),
            makeTree({"planner", model, actions}, rigNodes(), "model",
                     {variable("gold"), variable("stage", "int"),
                      declare(localKeyDescriptor(), "told", {{"type", "int"}, {"port", "out"}})})}};
}

std::string logOf(const BrainLibrary& library, int ticks = 1, double purse = 0) {
    Rig rig(library);
    rig.brains.setKey(0, "purse", purse);
    rig.run(ticks);
    return rig.log;
}

/// Spending pays at once. Saving pays more, but only at the second step.
const std::vector<TreeSpec>& thrift() {
    static const std::vector<TreeSpec> actions{
        option("spend", {"gold += 3"}), option("save", {"stage += 1"}),
        option("cash", {"gold += 10", "stage = 0"}, onlyIf("stage > 0"))};
    return actions;
}

/// Three actions whose gains and chances depend on the stage, which each of them moves on.
struct Lottery {
    explicit Lottery(Dice& dice) {
        for (auto& [gains, percent] : odds) {
            std::ranges::generate(gains, [&] { return dice.roll(0, 10); });
            percent = dice.roll(1, 5) * 25;
        }
    }

    std::vector<TreeSpec> actions() const {
        std::vector<TreeSpec> made;
        made.reserve(odds.size());
        for (const auto& [gains, percent] : odds) {
            made.push_back(option(std::to_string(made.size()),
                                  {fmt::format("gold += [{}][stage]", fmt::join(gains, ", ")),
                                   fmt::format("stage = {}", made.size() + 1)},
                                  {{"chance", static_cast<double>(percent)},
                                   {"otherwise", effectsOf({"stage = 0", "gold -= 1"})}}));
        }
        return made;
    }

    /// What each action is expected to give, if the best follow it.
    std::array<double, 3> worths(std::size_t stage, int steps) const {
        std::array<double, 3> worth{};
        for (std::size_t action = 0; steps > 0 && action < odds.size(); ++action) {
            const auto& [gains, percent] = odds[action];
            const double won = gains[stage] + std::ranges::max(worths(action + 1, steps - 1));
            const double lost = std::ranges::max(worths(0, steps - 1)) - 1;
            worth[action] = ((percent * won) + ((100 - percent) * lost)) / 100;
        }
        return worth;
    }

    std::array<std::pair<std::array<int, 4>, int>, 3> odds{};
};

} // namespace

class PlanTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void itLooksAsFarAheadAsItsHorizon() {
        QCOMPARE(logOf(planning(thrift(), {{"horizon", 1}})), "0+spend ");
        QCOMPARE(logOf(planning(thrift(), {{"horizon", 2}})), "0+save ");
        QCOMPARE(logOf(planning(thrift(), {{"horizon", 2}, {"ends_when", Binding{"stage > 0"}}})),
                 "0+spend ");
    }

    void itChoosesAsExpectimaxDoes() {
        for (int seed = 0; seed < 60; ++seed) {
            Dice dice(seed);
            const Lottery lottery(dice);
            const std::string log =
                logOf(planning(lottery.actions(), {{"horizon", 3}}, {{"iterations", 8000}}));
            const std::array<double, 3> worths = lottery.worths(0, 3);
            // Sampling cannot part two that are nearer, out of a range of 30.
            QVERIFY2(worths.at(log.at(2) - '0') > std::ranges::max(worths) - 0.5,
                     std::to_string(seed).c_str());
        }
    }

    void theScaleOfTheRewardDoesNotMatter() {
        for (const char* reward : {"gold * 1000000", "gold / 1000000 - 5"}) {
            QCOMPARE(logOf(planning(thrift(), {{"horizon", 2}, {"reward", Binding{reward}}})),
                     "0+save ");
        }
    }

    void variablesAreReadAtTheStartAndImaginingLeavesThemAlone() {
        const BrainLibrary library = planning(
            {{"plan_action",
              {{"effects", effectsOf({"gold += 100"})}, {"condition", Binding{"gold >= 5"}}},
              {over("sequence", {writing("set", "purse", Binding{"gold + 1"}), act("buy", "R")})}}},
            {{"start", effectsOf({"gold = purse"})}});
        QCOMPARE(logOf(library, 1, 4), "0+fallback ");
        Rig rig(library);
        rig.brains.setKey(0, "purse", 5.0);
        rig.run(1);
        QCOMPARE(rig.log, "0+buy ");
        QCOMPARE(rig.key("purse"), Value(6.0));
    }

    void itFailsAtOnceIfTheEndHasComeAndLaterIfNothingIsPossibleAnyMore() {
        QCOMPARE(logOf(planning(thrift(), {{"ends_when", true}}, {{"per_think", 1}})),
                 "0+fallback ");
        Rig rig(planning({option("wait", {}, onlyIf("purse == 0"))}, {}, {{"per_think", 200}}));
        rig.run(1);
        rig.brains.setKey(0, "purse", 1.0);
        rig.run(2);
        QCOMPARE(rig.log, "2+fallback ");
    }

    void spreadingASearchOverTicksChangesOnlyWhenItEnds() {
        const auto stateAfter = [](int perThink, int ticks, const std::string& log) {
            Dice dice(3);
            Rig rig(planning(Lottery(dice).actions(), {}, {{"per_think", perThink}}));
            rig.run(ticks);
            return rig.log.starts_with(log) ? rig.saved() : rig.log;
        };
        QVERIFY(stateAfter(500, 9, "0+") == stateAfter(120, 9, "4+"));
    }

    void aTreeThatIsFullStillChooses() {
        QCOMPARE(logOf(planning(thrift(), {{"horizon", 1}}, {{"tree_size", 3}})), "0+spend ");
        const auto bytesWith = [](int branches) {
            Rig rig(planning(thrift(), {}, {{"tree_size", branches}, {"iterations", 5000}}));
            rig.run(1);
            return rig.brains.bytesInUse();
        };
        QCOMPARE(bytesWith(110) - bytesWith(10), 2400U);
    }

    void aSearchGoesOnFromACheckpointAsItWouldHave() {
        for (int seed = 0; seed < 50; ++seed) {
            Dice dice(seed);
            BrainLibrary library = randomLibrary(dice, 1);
            library.graphs = randomPlanning(dice);
            Rig straight(library);
            Rig resumed(library);
            QVERIFY2(!straight.hasErrors(), straight.faultText().c_str());
            straight.brains.watch(0); // Nor does watching change anything.
            straight.run(dice.roll(1, 9));
            QVERIFY(resumed.restore(straight.saved()));
            resumed.now = straight.now;
            QCOMPARE(resumed.run(20), straight.run(20));
            QVERIFY(resumed.saved() == straight.saved());
        }
    }

    void anInterruptedSearchStartsAfresh() {
        BrainLibrary library = planning(thrift(), {{"horizon", 2}});
        library.graphs[0] =
            makeTree(over("reactive_sequence", {ask("SSSFS"), {"plan", {{"graph", Id("model")}}}}),
                     rigNodes());
        QCOMPARE(logOf(library, 12), "8+save ");
    }

    void mistakesAreNamed() {
        const auto faults = [](const BrainLibrary& library) { return Rig(library).faultText(); };
        QCOMPARE(faults(planning(thrift())), "");
        for (const std::string key : {"purse", "told"}) {
            VERIFY_CONTAINS(faults(planning({option("a", {key + " += 1"})})),
                            "cannot imagine a change to \"" + key + '"');
        }
        VERIFY_CONTAINS(faults(planning({option("a", {"gold"})})), "has an error in effect 1");
        VERIFY_CONTAINS(faults(planning(thrift(), {{"reward", 1.0}})), "reward that never changes");
        VERIFY_CONTAINS(faults(planning({act("a", "R")})), "needs a Plan Action between");
        VERIFY_CONTAINS(faults(planning(thrift(), {}, {{"tree_size", 2}})), "all 3 actions");
        VERIFY_CONTAINS(faults(planning(std::vector(257, option("a", {})))), "at most 256");
        QCOMPARE(logOf(planning(std::vector(256, option("a", {})))), "0+a ");
        BrainLibrary library = planning(thrift());
        library.graphs[0] = makeTree(calling("model"), rigNodes());
        VERIFY_CONTAINS(faults(library), "without searching it");
        QCOMPARE(logOf(library), "0+spend ");
        library = planning(thrift());
        library.graphs[1] = makeTree(act("a", "R"), rigNodes(), "model");
        VERIFY_CONTAINS(faults(library), "the root of \"model\" is no Planner");
    }

    void theLogarithmIsNearThePlatforms() {
        QCOMPARE(portableLog(1), 0.0);
        for (int count = 2; count < 2'000'000; count += 1 + (count / 100)) {
            VERIFY_NEAR(portableLog(count), std::log(count), 2e-7);
        }
    }
};

SANDTABLE_TEST(PlanTest);

} // namespace sandtable

#include "PlanTest.moc"
