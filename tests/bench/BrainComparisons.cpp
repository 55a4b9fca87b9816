#include "base/Random.h"
#include "brain/Brains.h"
#include "tests/bench/Allocations.h"
#include "tests/bench/Comparison.h"
#include "tests/support/Trees.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

constexpr ActorIndex guardCount = 10'000;
constexpr int redrawInterval = 30;

enum GuardKey : std::uint8_t { Health, Visible, Ammo, Dist, Loudness, Alert, Fatigue, Duty };
constexpr std::array guardKeyNames{"health", "visible", "ammo",    "dist",
                                   "noise",  "alert",   "fatigue", "duty"};
using GuardKeys = std::array<std::int32_t, guardKeyNames.size()>;

/// How many ticks each of the two actions of each row runs for.
constexpr std::array<std::array<int, 2>, 5> actionTicks{
    {{20, 10}, {5, 8}, {15, 10}, {12, 25}, {30, 10}}};

/// Both sides sum this over each start and each tick of an action.
std::uint64_t weightOf(int row, int step, bool isStart) {
    return static_cast<std::uint64_t>((row * 2) + step + 1) * (isStart ? 1'000'003 : 1);
}

/// Gives every guard keys, and then each guard new ones every 30 ticks.
class KeyDrawer {
public:
    template <class Store>
    void drawFor(std::int64_t tick, const Store& store) {
        for (ActorIndex guard = 0; guard < guardCount; ++guard) {
            if (tick == 0 || (tick + guard) % redrawInterval == 0) {
                for (std::size_t key = 0; key < guardKeyNames.size(); ++key) {
                    store(guard, key, static_cast<std::int32_t>(m_random.next() % 100));
                }
            }
        }
    }

private:
    SplitMix64 m_random{3};
};

class PlainGuards {
public:
    void prepare() {
        m_drawer.drawFor(m_now++, [this](ActorIndex guard, std::size_t key, std::int32_t value) {
            m_guards[guard].keys[key] = value;
        });
    }

    void think() {
        for (Guard& guard : m_guards) {
            act(guard, chooseRow(guard.keys));
        }
    }

    std::uint64_t checksum = 0;

private:
    struct Guard {
        GuardKeys keys{};
        int row = -1;
        int step = 0;
        int ticks = 0;
    };

    static int chooseRow(const GuardKeys& keys) {
        if (keys[Health] < 20 && keys[Visible] > 50) {
            return 0;
        }
        if (keys[Visible] > 70 && keys[Ammo] > 10 && keys[Dist] < 60) {
            return 1;
        }
        if (keys[Loudness] > 70 && keys[Alert] > 40) {
            return 2;
        }
        if (keys[Fatigue] > 60 && keys[Alert] < 50 && keys[Loudness] < 70) {
            return 3;
        }
        return keys[Duty] > -1 && keys[Health] > -1 ? 4 : -1;
    }

    void act(Guard& guard, int row) {
        if (row != guard.row) {
            guard = {guard.keys, row};
        }
        while (guard.row >= 0) {
            checksum += guard.ticks == 0 ? weightOf(row, guard.step, true) : 0;
            checksum += weightOf(row, guard.step, false);
            if (++guard.ticks < actionTicks[row][guard.step]) {
                return;
            }
            guard.ticks = 0;
            guard.row = ++guard.step == 2 ? -1 : row;
        }
    }

    std::vector<Guard> m_guards{guardCount};
    KeyDrawer m_drawer;
    std::int64_t m_now = 0;
};

class TimedAction final : public GameNode {
public:
    TimedAction(int row, int step, std::uint64_t& checksum)
        : m_row(row), m_step(step), m_checksum(checksum) {}

    std::size_t stateSize() const override { return sizeof(std::int32_t); }
    void start(const GameCall& /*call*/) const override {
        m_checksum += weightOf(m_row, m_step, true);
    }
    Status tick(const GameCall& call) const override {
        m_checksum += weightOf(m_row, m_step, false);
        const std::int32_t ticks = loadBytes<std::int32_t>(call.state().data()) + 1;
        std::memcpy(call.state().data(), &ticks, sizeof(ticks));
        return ticks < actionTicks[m_row][m_step] ? Status::Running : Status::Success;
    }

private:
    int m_row;
    int m_step;
    std::uint64_t& m_checksum;
};

std::string actionName(int row, int step) {
    return fmt::format("Action{}{}", row, step);
}

BrainLibrary guardLibrary(const NodeCatalog& catalog) {
    const std::vector<std::vector<std::string>> rows{{"health < 20", "visible > 50"},
                                                     {"visible > 70", "ammo > 10", "dist < 60"},
                                                     {"noise > 70", "alert > 40"},
                                                     {"fatigue > 60", "alert < 50", "noise < 70"},
                                                     {"duty > -1", "health > -1"}};
    BrainLibrary library;
    for (const char* name : guardKeyNames) {
        library.keys.push_back(makeKey(name, "int", "actor"));
    }
    TreeSpec tree{"reactive_selector"};
    for (int row = 0; row < std::ssize(rows); ++row) {
        TreeSpec& branch = tree.children.emplace_back("reactive_sequence");
        for (const std::string& condition : rows[row]) {
            branch.children.push_back({"condition", {{"value", Binding{condition}}}});
        }
        TreeSpec& actions = branch.children.emplace_back("sequence");
        for (const int step : {0, 1}) {
            const std::string name = actionName(row, step);
            library.customNodes.push_back({Id(name), name, Fields(customNodeDescriptor())});
            actions.children.push_back({"custom_action", {{"node", Id(name)}}});
        }
    }
    library.graphs.push_back(makeTree(tree, catalog));
    return library;
}

class GraphGuards {
public:
    GraphGuards() : m_brains(m_library, m_catalog, {.gameNodes = bindActions()}) {
        for (ActorIndex guard = 0; guard < guardCount; ++guard) {
            m_brains.add({.actor = Id(std::to_string(guard)), .graph = Id("tree")});
        }
    }

    void prepare() {
        m_drawer.drawFor(++m_now, [this](ActorIndex guard, std::size_t key, std::int32_t value) {
            m_brains.setKey(guard, guardKeyNames[key], value);
        });
    }
    void think() { m_brains.think(m_owner, m_now, Jobs()); }
    const Brains& brains() const { return m_brains; }

    std::uint64_t checksum = 0;

private:
    GameNodes bindActions() {
        GameNodes nodes;
        for (int action = 0; action < 10; ++action) {
            nodes[actionName(action / 2, action % 2)] =
                std::make_shared<TimedAction>(action / 2, action % 2, checksum);
        }
        return nodes;
    }

    NodeCatalog m_catalog{brainNodeTypes(), brainFacts()};
    BrainLibrary m_library = guardLibrary(m_catalog);
    Brains m_brains;
    BrainOwner m_owner;
    KeyDrawer m_drawer;
    std::int64_t m_now = -1;
};

std::string checkGuards() {
    constexpr int ticks = 100;
    constexpr std::size_t mostBytes = 256;
    PlainGuards plain;
    GraphGuards ours;
    std::size_t allocations = 0;
    for (int tick = 0; tick < ticks; ++tick) {
        plain.prepare();
        plain.think();
        ours.prepare();
        allocations += countAllocations([&] { ours.think(); });
    }
    const std::size_t bytes = (ours.brains().bytesInUse() + guardCount - 1) / guardCount;
    std::string found =
        fmt::format("{} nodes, {} bytes an agent, {} allocations in {} ticks, checksums {} and {}",
                    ours.brains().mind(0).graph->nodeCount(), bytes, allocations, ticks,
                    ours.checksum, plain.checksum);
    if (ours.checksum != plain.checksum || bytes > mostBytes || allocations > 0) {
        throw std::runtime_error("brain: " + found);
    }
    return found;
}

} // namespace

std::vector<Comparison> brainComparisons() {
    const auto ours = std::make_shared<GraphGuards>();
    const auto plain = std::make_shared<PlainGuards>();
    return {{.name = "brain",
             .ours = [ours] { ours->think(); },
             .baseline = [plain] { plain->think(); },
             .check = checkGuards,
             .prepareOurs = [ours] { ours->prepare(); },
             .prepareBaseline = [plain] { plain->prepare(); }}};
}

} // namespace sandtable
