#include "base/JsonText.h"
#include "tests/brain/Reference.h"
#include "tests/support/Testing.h"
#include "tests/support/brains/RandomBrains.h"

#include <fmt/ranges.h>

namespace sandtable {
namespace {

constexpr int playLength = 40;
constexpr ActorIndex castSize = 3;
constexpr std::array comparedKeys{"a", "ours", "all", "flag", "level", "bag"};

/// What the game does to one actor after a think.
struct Cue {
    enum class Kind : std::uint8_t { Nothing, Send, Swap, Remove };
    Kind kind = Kind::Nothing;
    ActorIndex actor = 0;
    int number = 0;
};

/// Random graphs, the actors that run them, and what befalls those.
struct Play {
    Play(int seed, int depth) : dice(seed), library(randomLibrary(dice, depth)) {
        for (const char* name : {"second", "third"}) {
            cast.push_back({.actor = Id(name),
                            .graph = Id(dice.among({"main", "main", "middle"})),
                            .team = static_cast<std::uint32_t>(dice.roll(0, 2)),
                            .interval = dice.roll(1, 4)});
        }
        watched = dice.roll(0, castSize);
        for (Cue& cue : cues) {
            const int sort = dice.roll(0, 60);
            cue = {sort < 20 ? Cue::Kind::Send : Cue::Kind::Nothing,
                   static_cast<ActorIndex>(dice.roll(0, castSize)), dice.roll(0, 4)};
            if (sort < 3) {
                cue.kind = sort == 0 ? Cue::Kind::Remove : Cue::Kind::Swap;
            }
        }
        cues.back() = {Cue::Kind::Remove, watched};
    }

    const Id& graphFor(const Cue& cue) const { return library.graphs[cue.number].id; }

    Dice dice;
    BrainLibrary library;
    std::vector<MindSetup> cast{{.actor = Id("first"), .graph = Id("main")}};
    ActorIndex watched = 0;
    std::array<Cue, playLength> cues;
};

Play anyPlay() {
    const int depth = pick(2, 5);
    const int seed =
        *rc::gen::noShrink(rc::gen::resize(rc::kNominalSize, rc::gen::inRange(0, INT32_MAX)));
    return {seed, depth};
}

std::vector<double> numbersIn(const Value& value) {
    if (const auto* list = std::get_if<ValueList>(&value)) {
        std::vector<double> numbers;
        numbers.reserve(list->items.size());
        for (const Value& item : list->items) {
            numbers.push_back(numbersIn(item)[0]);
        }
        return numbers;
    }
    if (const auto* flag = std::get_if<bool>(&value)) {
        return {*flag ? 1.0 : 0.0};
    }
    const auto* whole = std::get_if<std::int32_t>(&value);
    return {whole != nullptr ? *whole : std::get<double>(value)};
}

template <class ReadKey>
std::string actorLine(Status result, const RandomStream& random, const ReadKey& readKey) {
    std::string line = fmt::format("\n{} random={}", "SFR"[static_cast<int>(result)], random.state);
    for (const char* key : comparedKeys) {
        std::vector<double> items = readKey(key);
        // The reference does not settle a negative zero.
        std::ranges::replace(items, 0.0, 0.0);
        line += fmt::format(" {}={}", key, items);
    }
    return line;
}

class ProductStage {
public:
    ProductStage(const Play& play, const BrainLibrary& library, bool isWatched)
        : rig(library), m_play(play) {
        for (ActorIndex actor = 1; actor < castSize; ++actor) {
            rig.brains.add(play.cast[actor]);
        }
        rig.brains.watch(isWatched ? std::optional(play.watched) : std::nullopt);
    }

    /// All that can be seen of one tick.
    std::string step() {
        const Cue& cue = m_play.cues[rig.now];
        rig.run(1);
        if (cue.kind == Cue::Kind::Send) {
            rig.brains.send(cue.actor, cue.number < 2 ? "ping" : "number",
                            cue.number < 2 ? 0 : cue.number);
        } else if (cue.kind == Cue::Kind::Swap && rig.brains.findMind(cue.actor) != nullptr) {
            rig.brains.swap(rig, rig.now, cue.actor, m_play.graphFor(cue));
        } else if (cue.kind == Cue::Kind::Remove) {
            rig.brains.remove(rig, rig.now, cue.actor);
        }
        std::string text = std::exchange(rig.log, {}) + '\n' + rig.notes();
        for (ActorIndex actor = 0; actor < castSize; ++actor) {
            if (const Mind* mind = rig.brains.findMind(actor)) {
                text += actorLine(mind->result, mind->random,
                                  [&](const char* key) { return numbersIn(rig.key(key, actor)); });
            }
        }
        return text;
    }

    Rig rig;

private:
    const Play& m_play;
};

class ReferenceStage {
public:
    ReferenceStage(const Play& play, bool isWatched) : m_play(play), m_world(play.library) {
        for (const MindSetup& actor : play.cast) {
            m_world.add(actor);
        }
        m_world.watched = isWatched ? std::optional(play.watched) : std::nullopt;
    }

    std::string step() {
        const Cue& cue = m_play.cues[m_world.now];
        m_world.think();
        if (cue.kind == Cue::Kind::Send) {
            m_world.actors[cue.actor].receive(
                {Id(cue.number < 2 ? "ping" : "number"), 0, cue.number * 1.0});
        } else if (cue.kind == Cue::Kind::Swap && m_world.actors[cue.actor].alive) {
            m_world.swapBrain(cue.actor, m_play.graphFor(cue));
        } else if (cue.kind == Cue::Kind::Remove) {
            m_world.remove(cue.actor);
        }
        std::string text = std::exchange(m_world.log, {}) + '\n' + std::exchange(m_world.notes, {});
        for (const reference::Actor& actor : m_world.actors) {
            if (actor.alive) {
                text += actorLine(actor.result, actor.random, [&](const char* key) {
                    const reference::Cell& own = actor.keys.at(key);
                    const reference::Cell* shared =
                        m_world.sharedKey(*own.declaration, actor.setup.team);
                    return (shared != nullptr ? *shared : own).items;
                });
            }
        }
        return text;
    }

private:
    const Play& m_play;
    reference::World m_world;
};

template <class Expected>
void requireSameTo(const Play& play, ProductStage& actual, Expected& expected) {
    while (actual.rig.now < playLength) {
        const std::string got = actual.step();
        const std::string wanted = expected.step();
        if (got != wanted) {
            RC_FAIL(fmt::format("{}On tick {}:\n{}\nExpected:\n{}\n", outlineOf(play.library),
                                actual.rig.now - 1, got, wanted));
        }
    }
}

void requireAgreement(bool isWatched) {
    for (int round = 0; round < 4; ++round) {
        const Play play = anyPlay();
        ProductStage product(play, play.library, isWatched);
        ReferenceStage reference(play, isWatched);
        requireSameTo(play, product, reference);
    }
}

std::set<const NodeDefinition*> nodesSaidNeverToRun(const BrainLibrary& library) {
    Symbols symbols(library, rigNodes());
    std::set<const NodeDefinition*> nodes;
    for (const GraphDefinition& graph : library.graphs) {
        const CompiledGraph compiled(graph, symbols);
        for (const Fault& fault : compiled.findings().faults) {
            if (fault.code.ends_with(".unreachable")) {
                nodes.insert(&graph.nodes[fault.node]);
            }
        }
    }
    return nodes;
}

void strikeOff(const NodeDefinition& node, std::set<std::string>& unused) {
    const TypeDescriptor& type = node.type->descriptor;
    unused.erase(type.id);
    for (const FieldDescriptor& field : type.fields) {
        if (node.fields[field.id] != field.defaultValue) {
            unused.erase(type.id + '.' + field.id);
        }
        if (field.type == FieldType::Choice) {
            unused.erase(
                fmt::format("{}.{}={}", type.id, field.id, node.fields.get<std::string>(field.id)));
        }
    }
}

std::string libraryText(const BrainLibrary& library) {
    return toText(Json(writeBrainLibrary(library)));
}

} // namespace

class AgreementTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void randomLibrariesHaveNoErrorsAndUseEveryNodeAndChoice() {
        std::set<std::string> unused;
        for (const NodeType& type : brainNodeTypes()) {
            unused.insert(type.descriptor.id);
            for (const FieldDescriptor& field : type.descriptor.fields) {
                unused.insert(type.descriptor.id + '.' + field.id);
                for (const std::string& choice : field.choices) {
                    unused.insert(fmt::format("{}.{}={}", type.descriptor.id, field.id, choice));
                }
            }
        }
        // It changes nothing but the words of a log line.
        unused.erase("log.message");
        for (int seed = 0; seed < 100; ++seed) {
            Dice dice(seed);
            const Rig rig(randomLibrary(dice, 3));
            QVERIFY2(!rig.hasErrors(), rig.faultText().c_str());
            for (const NodeDefinition& node : rig.library.graphs[0].nodes) {
                strikeOff(node, unused);
            }
        }
        QCOMPARE(fmt::format("{}", unused), "{}");
    }

    void aWatchedBrainAgreesWithTheReference() {
        QVERIFY(rc::check([] { requireAgreement(true); }));
    }

    void anUnwatchedBrainAgreesWithTheReference() {
        QVERIFY(rc::check([] { requireAgreement(false); }));
    }

    void watchingChangesNoSavedState() {
        QVERIFY(rc::check([] {
            const Play play = anyPlay();
            ProductStage watched(play, play.library, true);
            ProductStage unwatched(play, play.library, false);
            while (watched.rig.now < playLength) {
                watched.step();
                unwatched.step();
                RC_ASSERT((watched.rig.saved() == unwatched.rig.saved()));
            }
        }));
    }

    void eachStartOfAnActionOrAStateHasExactlyOneEnd() {
        QVERIFY(rc::check([] {
            const Play play = anyPlay();
            ProductStage stage(play, play.library, true);
            std::set<std::pair<const CompiledGraph*, std::uint32_t>> running;
            while (stage.rig.now < playLength) {
                stage.step();
                stage.rig.brains.forEachNote([&](const Note& note, const std::optional<Value>&) {
                    if (note.kind == Note::Kind::Started) {
                        RC_ASSERT(running.emplace(note.graph, note.node).second);
                    } else if (note.kind == Note::Kind::Finished ||
                               note.kind == Note::Kind::Stopped) {
                        RC_ASSERT(running.erase({note.graph, note.node}) == 1U);
                    }
                });
            }
            RC_ASSERT(running.empty());
        }));
    }

    void aNodeThatIsSaidNeverToRunNeverDoes() {
        QVERIFY(rc::check([] {
            const Play play = anyPlay();
            ProductStage stage(play, play.library, true);
            const auto unreachable = nodesSaidNeverToRun(stage.rig.library);
            while (stage.rig.now < playLength) {
                stage.step();
                for (const NodeReport& report : stage.rig.brains.activity(play.watched)) {
                    if (unreachable.contains(report.origin.node)) {
                        RC_FAIL(outlineOf(play.library) + report.origin.node->name + " ran");
                    }
                }
            }
        }));
    }

    void brainsRestoredOnAnyTickGoOnTheSame() {
        QVERIFY(rc::check([] {
            const Play play = anyPlay();
            ProductStage original(play, play.library, false);
            for (int ticks = pick(0, playLength); ticks > 0; --ticks) {
                original.step();
            }
            ProductStage restored(play, play.library, false);
            restored.rig.now = original.rig.now;
            RC_ASSERT(restored.rig.restore(original.rig.saved()));
            requireSameTo(play, restored, original);
            RC_ASSERT((restored.rig.saved() == original.rig.saved()));
        }));
    }

    void anExportedLibraryReadsBackToTheSameTextAndTheSameRun() {
        QVERIFY(rc::check([] {
            Dice dice(pick(0, INT32_MAX));
            const Play play(dice.roll(0, INT32_MAX), dice.roll(1, 4));
            const std::string text = libraryText(play.library);
            const auto library = readJson(text, "brains.json", [](const Json& json) {
                return readBrainLibrary(json, rigNodes());
            });
            if (!library) {
                RC_FAIL(library.error().toString());
            }
            RC_ASSERT(libraryText(*library) == text);
            ProductStage original(play, play.library, true);
            ProductStage copy(play, *library, true);
            requireSameTo(play, copy, original);
        }));
    }
};

SANDTABLE_TEST(AgreementTest);

} // namespace sandtable

#include "AgreementTest.moc"
