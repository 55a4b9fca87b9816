#include "sim/debug/WhyNot.h"
#include "sim/debug/Phrases.h"
#include "tests/sim/Runs.h"

namespace sandtable {
namespace {

TreeSpec checkOf(const char* condition) {
    return {"condition", {{"value", Binding{condition}}}};
}

/// One actor, Bot, with the int keys `ammo` and the shared `alarm`.
struct Asking : Yard {
    explicit Asking(const TreeSpec& tree, const Parts& parts = {}) {
        declare(ObjectKind::Key, "ammo", {{"type", "int"}, {"initial", 5.0}});
        declare(ObjectKind::Key, "alarm", {{"type", "int"}, {"scope", "world"}});
        const ObjectRef bot = person("Bot", "guards", {2.5, 0, 5.5}, parts, tree);
        graph = project.levels.at(level)->actors->at(bot.id).archetype;
    }

    std::string why(std::string_view type, int ticks,
                    const std::vector<RunInput>& inputs = {}) const {
        Timeline timeline = runOf(project, 0);
        timeline.setInputs(inputs);
        timeline.seek(ticks + 100, Jobs());
        return whyNot(timeline.history(), {0, ticks, graph, nodeOfType(project, graph, type).id},
                      {Jobs()})
            .text();
    }

    Id graph;
};

Answer sightOfFoeAt(const Vec3& place, const std::function<void(Yard&)>& build = [](Yard&) {}) {
    Yard yard;
    yard.person("Bot", "guards", {2.5, 0, 5.5},
                {{"sight", {{"range", 12.0}, {"angle", 90.0}, {"notice_time", 2.0}}}});
    yard.person("Foe", "intruders", place);
    build(yard);
    return whyNotSeen(runOf(yard.project, 30).history(), 0, std::nullopt, 30, Jobs());
}

} // namespace

class WhyNotTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aFailedGuardIsNamedWithItsValuesAndWhoWroteThem() {
        Asking ask({"sequence", {}, {checkOf("ammo > 3 and (alarm + 1) * 2 < ammo"), {"face"}}});
        ask.place("Bell", {}, {},
                  onceInTurn({waitFor(0.5), {"set", {{"key", Binding{"alarm"}}, {"value", 9.0}}}}));
        QCOMPARE(
            ask.why("face", 400),
            R"("Face" did not run for Bot at tick 400, because "Condition" needs (alarm + 1) * 2 < ammo, which is false: )"
            R"(alarm is 9 (set by "Set Key" of Bell at tick 31), ammo is 5 (unchanged since the start).)");
        const RunInput emptied{RunInput::Kind::SetKey, 120, "ammo", Id("0"), {}, 2.0};
        QCOMPARE(
            ask.why("condition", 121, {emptied}),
            R"("Condition" failed for Bot at tick 121, because "Condition" needs ammo > 3, which is false: ammo is 2 (set by you at tick 120).)");
    }

    void anAttackSaysWhatKeepsItFromFiring() {
        const auto whyAt = [](double x, const FieldValues& weapon, bool isCarried = true) {
            Asking ask({"attack"}, {{"sight", {{"range", 12.0}, {"notice_time", 0.0}}}});
            const Id gun = ask.declare(ObjectKind::Weapon, "Gun", weapon);
            ask.give({ObjectKind::Archetype, ask.graph},
                     {{"weapons", {{"weapons", isCarried ? ValueList{{gun}} : ValueList()}}}});
            ask.person("Foe", "intruders", {x, 0, 5.5});
            return ask.why("attack", 60);
        };
        QCOMPARE(
            whyAt(10.5, {{"range", 5.0}}),
            R"("Attack" failed for Bot at tick 60, because "Attack" cannot fire: Foe is 8.0 m away, and "Gun" reaches 5 m.)");
        VERIFY_CONTAINS(whyAt(19.5, {{"range", 50.0}}), "cannot fire: it has nobody to attack");
        VERIFY_CONTAINS(whyAt(5.5, {}, false), "cannot fire: it has no weapon");
        VERIFY_CONTAINS(whyAt(5.5, {{"range", 5.0}}), "was running");
    }

    void aNodeWithNoReasonOfItsOwnGivesWhatItsHelpSays() {
        const Asking ask({"damage", {{"actor", Binding{"nobody"}}}});
        VERIFY_CONTAINS(ask.why("damage", 9), R"(because "Damage" fails if the actor is gone)");
    }

    void valuesAreThoseThatTheNodeSawAndNotThoseAfterTheTick() {
        const auto setAmmo = [](double value) {
            return TreeSpec{"set", {{"key", Binding{"ammo"}}, {"value", value}}};
        };
        const Asking ask(
            {"selector",
             {},
             {{"sequence",
               {},
               {setAmmo(1), {"guard", {{"condition", Binding{"ammo > 3"}}}, {{"face"}}}}},
              setAmmo(8)}});
        VERIFY_CONTAINS(
            ask.why("face", 9),
            R"("Guard" needs ammo > 3, which is false: ammo is 1 (set by "Set Key" of Bot at tick 9).)");
    }

    void theTimeSinceANoiseThatNeverCameIsPutInWords() {
        const Asking ask({"sequence", {}, {checkOf("since_heard < 1"), {"face"}}},
                         {{"hearing", FieldValues()}});
        VERIFY_CONTAINS(ask.why("face", 20), "since_heard is infinite (no noise is remembered)");
    }

    void aHugeNumberIsNotRoundedToInfinity() {
        QCOMPARE(shortText(1e307), "1e+307");
        QCOMPARE(shortText(Vec3(-1e308, 0.26, 0)), "(-1e+308, 0.3, 0)");
    }

    void eachWayOfBeingPassedByHasItsOwnReason() {
        const TreeSpec face{"face"};
        const TreeSpec rest = waitFor(99);
        const std::vector<std::pair<TreeSpec, std::string>> cases{
            {{"reactive_selector", {}, {rest, face}},
             R"("Wait" outranks it in "Reactive Selector", and is running.)"},
            {{"sequence", {}, {rest, face}}, R"("Wait" comes before it, and is still running.)"},
            {{"selector", {}, {{"sequence", {}, {checkOf("time > 0.01"), face}}, rest}},
             R"("Selector" had got as far as "Wait", and does not look back until that ends.)"},
            {{"switch", {{"value", Binding{"ammo"}}}, {{"case", {{"equals", 9.0}}, {face}}, rest}},
             R"("Switch" chose "Wait": ammo is 5)"},
            {{"cooldown",
              {{"duration", 9.0}},
              {{"force_result", {}, {{"timeout", {{"duration", 0.0}}, {face}}}}}},
             R"("Cooldown" is still cooling down.)"},
            {{"sequence", {}, {{"invert", {}, {checkOf("ammo > 1")}}, face}},
             R"(which "Invert" turns round.)"},
            {{"priority",
              {},
              {{"task", {{"score", Binding{"ammo"}}}, {face}}, {"task", {{"score", 7.5}}, {rest}}}},
             R"("Face" scored 5: ammo is 5 (unchanged since the start), and "Wait" outranked it with 7.5.)"}};
        for (const auto& [tree, reason] : cases) {
            VERIFY_CONTAINS(Asking(tree).why("face", 20), reason);
        }
        VERIFY_CONTAINS(Asking(rest).why("wait", 20), R"("Wait" was running for Bot at tick 20.)");
    }

    void aTransitionSaysWhatItWaitsFor() {
        const auto machine = [](FieldValues trigger) {
            trigger["to"] = Id("n4");
            return TreeSpec{
                "state_machine",
                {},
                {{"state", {}, {waitFor(99), {"transition", trigger}}}, {"state", {}, {{"face"}}}}};
        };
        VERIFY_CONTAINS(
            Asking(machine({{"on", "timer"}, {"after", 4.0}})).why("transition", 20),
            R"("Transition to State" was not taken by Bot at tick 20, because "Transition to State" waits until its state has been active for 4 s.)");
        VERIFY_CONTAINS(
            Asking(machine({{"on", "event"}, {"event", Id("seen")}})).why("transition", 20),
            R"(waits for the event "Seen", which has not come.)");
        VERIFY_CONTAINS(
            Asking(machine({{"condition", Binding{"alarm == 1"}}})).why("face", 20),
            R"(because it is in the state "State", and the machine is in "State", and "Transition to State" needs alarm == 1, which is false: alarm is 0)");
    }

    void aBrainThatThinksSeldomIsAskedAboutItsLatestThink() {
        Asking ask({"sequence", {}, {waitFor(99), {"face"}}});
        ask.give({ObjectKind::Archetype, ask.graph}, {{"brain", {{"think_every", 10}}}});
        VERIFY_CONTAINS(ask.why("face", 68), "for Bot at tick 61, because");
    }

    void sightFailsByRangeAngleOrWhatIsInTheWay() {
        QCOMPARE(sightOfFoeAt({16, 0, 5.5}).text(),
                 "For Bot at tick 30, Foe is 13.5 m away, beyond the sight range of 12 m.");
        VERIFY_CONTAINS(sightOfFoeAt({2.5, 0, 9}).text(),
                        "Foe is 90° off the facing, outside the cone of 45° to each side.");
        VERIFY_CONTAINS(sightOfFoeAt({10, 0, 5.5}).text(),
                        "Foe is in view, but the suspicion meter is only 34% full.");
        VERIFY_CONTAINS(sightOfFoeAt({16, 0, 5.5}, [](Yard& yard) { yard.wall(6); }).text(),
                        "beyond the sight range of 12 m, and is hidden behind Wall at (6, 5.5).");
        const Answer walled = sightOfFoeAt({10, 0, 5.5}, [](Yard& yard) { yard.wall(6); });
        VERIFY_CONTAINS(walled.text(), "Foe is hidden behind Wall at (6, 5.5).");
        VERIFY_NEAR(onGround(walled.sight.value_or(SightMark()).endsAt), Vec2(6, 5.5), 1e-6);
        VERIFY_CONTAINS(
            sightOfFoeAt({10, 0, 5.5},
                         [](Yard& yard) {
                             yard.place(
                                 "Boiler", {5, 0, 5.5},
                                 {{"body", {{"motion", "static"}, {"size", Vec3(1, 3, 1)}}}});
                         })
                .text(),
            "Foe is hidden behind Boiler at (4.5, 5.5).");
    }

    void everyNodeOfEverySampleHasAnAnswer() {
        for (const char* sample : {"stealth", "ghosts", "steering"}) {
            Timeline timeline = runOf(loadSample(sample), 560);
            const World& world = timeline.world();
            std::set<const CompiledGraph*> asked{nullptr};
            for (const ActorIndex actor : world.roster().actors()) {
                const CompiledGraph* brain = world.agents().brains().mind(actor).graph;
                const std::size_t nodes = asked.insert(brain).second ? brain->nodeCount() : 0;
                for (std::size_t node = 0; node < nodes; ++node) {
                    const auto [graph, definition] = brain->origin(node);
                    VERIFY_CONTAINS(whyNot(timeline.history(),
                                           {actor, 545, graph->id, definition->id}, {Jobs()})
                                        .text(),
                                    "at tick 54");
                }
            }
        }
    }
};

SANDTABLE_TEST(WhyNotTest);

} // namespace sandtable

#include "WhyNotTest.moc"
