#include "agents/Components.h"
#include "app/threads/ThreadPool.h"
#include "bake/Bake.h"
#include "bundle/Descriptors.h"
#include "bundle/MotionDescriptors.h"
#include "sim/World.h"
#include "tests/bench/Comparison.h"
#include "tests/bench/StockCrowd.h"
#include "tests/support/Trees.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

/// It walks to its goal, and meanwhile keeps an eye on any enemy, or else on where one was.
TreeSpec watchfulWalker() {
    const auto noting = [](const char* place) {
        return TreeSpec{"set", {{"key", Binding{"watched"}}, {"value", Binding{place}}}};
    };
    const TreeSpec reactions{
        "reactive_selector",
        {},
        {{"sequence",
          {},
          {{"can_see_enemy"},
           {"add", {{"key", Binding{"sightings"}}, {"value", 1}}},
           noting("position(enemy)")}},
         {"guard", {{"condition", Binding{"suspicion > 0.3"}}}, {noting("suspect_at")}},
         {"guard", {{"condition", Binding{"certainty > 0.9"}}}, {noting("last_seen")}},
         {"wait"}}};
    return {"parallel",
            {},
            {{"move_to", {{"goal", Binding{"goal"}}, {"speed", StockCrowd::speed}}},
             {"repeat", {{"times", 0}}, {reactions}}}};
}

AgentType roomsAgentType() {
    const BakeSettings settings = roomsSettings();
    AgentType type{declare(agentTypeDescriptor(), "human",
                           {{"radius", settings.radius},
                            {"height", settings.height},
                            {"climb", settings.climb},
                            {"voxel_size", settings.voxelSize},
                            {"voxel_height", settings.voxelHeight},
                            {"tile_size", settings.tileVoxels}})};
    type.costs = {{Id("floor"), 1.0}, {Id("wall"), 0.0}};
    return type;
}

/// Walkers of two teams in turn, each with Sight, Touch and Memory, and a think on every tick.
std::shared_ptr<const Bundle> hostileWalkers(const Terrain& terrain, const Queries& trips) {
    auto bundle = std::make_shared<Bundle>(
        Bundle{.settings = makeFields(projectDescriptor(), {{"tick_rate", StockCrowd::rate},
                                                            {"path_budget", 100'000'000}}),
               .materials = roomsMaterials(),
               .agentTypes = {roomsAgentType()}});
    bundle->ai.events = builtInEvents();
    bundle->ai.teams = {declare(teamDescriptor(), "blue"), declare(teamDescriptor(), "red")};
    bundle->ai.keys = {makeKey("goal", "vector", "actor", Vec3(0.0)),
                       makeKey("watched", "vector", "actor", Vec3(0.0)),
                       makeKey("sightings", "int", "actor", 0)};
    bundle->ai.graphs = {makeTree(watchfulWalker(), standardNodes())};
    LevelDefinition& level = bundle->levels.emplace_back(
        LevelDefinition{.settings = Fields(levelDescriptor()), .terrain = terrain});
    level.navMeshes[Id("human")] =
        bakeNavMesh(navInputOf(level, bundle->agentTypes.front()), {Jobs()}).value();
    for (const auto& [from, to] : trips) {
        level.actors.push_back(
            {.id = Id(fmt::format("{:05}", level.actors.size())),
             .position = from,
             .components =
                 {makeFields(brainComponent(), {{"graph", Id("tree")}}),
                  makeFields(teamComponent(),
                             {{"team", bundle->ai.teams[level.actors.size() % 2].id}}),
                  makeFields(sightComponent(),
                             {{"range", 12.0}, {"lose_range", 16.0}, {"notice_time", 0.5}}),
                  Fields(touchComponent()),
                  makeFields(memoryComponent(), {{"reaction_delay", 0.2}}),
                  makeFields(navigationComponent(), {{"agent_type", Id("human")},
                                                     {"acceleration", StockCrowd::acceleration}})},
             .keys = {{"goal", to}}});
    }
    return bundle;
}

/// A world that starts afresh, and warms up, each time that it has run its timed ticks.
class WorldRuns {
public:
    WorldRuns(int side, std::size_t count)
        : terrain(makeRooms(side)), trips(walkerTrips(terrain, count)),
          m_bundle(hostileWalkers(terrain, trips)) {}

    /// Before each `run`.
    void prepare() {
        if (!m_world || m_world->tick() >= StockCrowd::warmUpTicks + StockCrowd::timedTicks) {
            m_world = std::make_unique<World>(m_bundle, 0, 0);
            run(StockCrowd::warmUpTicks, ThreadPool());
        }
    }
    void run(int ticks, const Jobs& jobs) {
        for (int tick = 0; tick < ticks; ++tick) {
            m_world->step(jobs);
        }
    }

    std::string check() {
        prepare();
        run(StockCrowd::timedTicks, ThreadPool());
        std::size_t going = 0;
        std::size_t seeing = 0;
        std::size_t haveSeen = 0;
        World& world = *m_world;
        for (const ActorIndex actor : world.roster().actors()) {
            going += glm::length(world.velocity(actor)) > StockCrowd::stillGoing ? 1 : 0;
            seeing += world.agents().perception(actor).seesEnemy ? 1 : 0;
            haveSeen += world.brains().keyValue(actor, "sightings") != Value(0) ? 1 : 0;
        }
        std::string finding =
            fmt::format("of {} walkers, {} end faster than {} m/s, {} with an enemy in sight, and "
                        "the brains of {} have noted one",
                        trips.size(), going, StockCrowd::stillGoing, seeing, haveSeen);
        if (std::min(going, haveSeen) < trips.size() * 4 / 5) {
            throw std::runtime_error(finding);
        }
        return finding;
    }

    Terrain terrain;
    Queries trips;

private:
    std::shared_ptr<const Bundle> m_bundle;
    std::unique_ptr<World> m_world;
};

struct LargeWorld {
    WorldRuns ours{512, 10'000};
    StockRuns stock{ours.terrain, ours.trips};
    ThreadPool twoThreads{2};
};

/// A tenth of the actors, on a tenth of the cells as near as whole blocks allow.
struct SmallWorld : WorldRuns {
    SmallWorld() : WorldRuns(160, 1'000) {}
};

} // namespace

std::vector<Comparison> worldComparisons() {
    const Lazy<LargeWorld> large;
    const Lazy<SmallWorld> small;
    const auto prepareLarge = [=] { large->ours.prepare(); };
    return {{"world", [=] { large->ours.run(1, large->twoThreads); },
             [=] { large->stock.crowd().step(); }, [=] { return large->ours.check(); },
             prepareLarge, [=] { large->stock.prepare(); }, StockCrowd::timedTicks},
            {"world_growth", [=] { large->ours.run(1, Jobs()); }, [=] { small->run(10, Jobs()); },
             [=] { return small->check(); }, prepareLarge, [=] { small->prepare(); },
             StockCrowd::timedTicks}};
}

} // namespace sandtable
