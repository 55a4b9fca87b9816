#include "project/compile/Compile.h"
#include "project/edits/LevelEdits.h"
#include "project/files/ProjectFolder.h"
#include "project/files/ProjectText.h"
#include "sim/World.h"
#include "tests/bench/Allocations.h"
#include "tests/bench/Comparison.h"
#include "tests/bench/RoomsProject.h"
#include "tests/support/LargeTree.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

void placeGuards(Project& project, int side, int count) {
    const Terrain rooms = makeRooms(side);
    SplitMix64 random(4);
    for (int guard = 0; guard < count; ++guard) {
        placeActor(project, {ObjectKind::Actor, Id(std::to_string(guard)), Id("main")}, Id("guard"),
                   randomOpenPoint(rooms, random), 0);
    }
}

// At a scale of 1 or 10. Rooms come in blocks of 16 cells, so the level's is 9.77.

Project withLargeLevel(int scale) {
    return roomsProject(scale == 1 ? 128 : 400);
}

Project withLargeGraph(int scale) {
    Project project = roomsProject(16);
    Graph graph = largeTree(2000 * scale);
    for (auto& [id, node] : graph.nodes) {
        if (node.type == "move_to") {
            node.fields.values["goal"] = Vec3(8, 0, 8);
        }
    }
    project.graphs.at(Id("guard")) = Cow(graph);
    placeGuards(project, 16, 1);
    return project;
}

Project withManyActors(int scale) {
    Project project = roomsProject(128);
    project.graphs.at(Id("guard")) = Cow(largeTree(1));
    placeGuards(project, 128, 1000 * scale);
    return project;
}

/// All that a designer waits for between opening a project and seeing it run, and then saving it.
class OpeningToPlaying {
public:
    explicit OpeningToPlaying(const Project& project) : m_files(writeProject(project)) {}

    /// Gives the MiB that it then holds.
    double run() const {
        const double before = heapMebibytes();
        Project project;
        for (const auto& [path, bytes] : m_files) {
            if (const Result<void> read = readProjectFile(project, path, bytes); !read) {
                throw std::runtime_error(read.error().toString());
            }
        }
        const Compilation compiled = compile(project, {Jobs()});
        if (!compiled.bundle()) {
            throw std::runtime_error(compiled.problems.front().toString());
        }
        World world(compiled.bundle(), 0, 0);
        world.step(Jobs());
        if (writeProject(project) != m_files) {
            throw std::runtime_error("It is not saved as it was opened.");
        }
        return heapMebibytes() - before;
    }

private:
    ProjectText m_files;
};

template <Project (*Make)(int)>
struct TwoScales {
    OpeningToPlaying usual{Make(1)};
    OpeningToPlaying tenfold{Make(10)};
};

template <Project (*Make)(int)>
Comparison growthOf(const std::string& name) {
    const Lazy<TwoScales<Make>> work;
    const auto tenTimes = [=] {
        for (int time = 0; time < 10; ++time) {
            work->usual.run();
        }
    };
    const auto check = [=] {
        work->usual.run(); // Tables that are made once are no part of it.
        const double usual = work->usual.run();
        const double tenfold = work->tenfold.run();
        std::string finding =
            fmt::format("it holds {:.1f} MiB against {:.1f}, which is {:.1f} times", tenfold, usual,
                        tenfold / usual);
        if (tenfold > 12 * usual) {
            throw std::runtime_error(finding);
        }
        return finding;
    };
    return {name, [=] { work->tenfold.run(); }, tenTimes, check};
}

} // namespace

std::vector<Comparison> growthComparisons() {
    return {growthOf<withLargeLevel>("level_growth"), growthOf<withLargeGraph>("graph_growth"),
            growthOf<withManyActors>("actor_growth")};
}

std::string checkAnHourOfMemory() {
    constexpr int ticksInMinute = 3600;
    const Project project = loadProject(SANDTABLE_SOURCE_DIR "/samples/rts").value().project;
    const auto bundle = compile(project, {Jobs()}).bundle();
    std::array<double, 60> held{};
    const double before = heapMebibytes();
    World world(bundle, 0, 0);
    for (double& atItsEnd : held) {
        for (int tick = 0; tick < ticksInMinute; ++tick) {
            world.step(Jobs());
        }
        atItsEnd = heapMebibytes() - before;
    }
    const double early = std::ranges::max(std::span(held).first(10));
    const double late = std::ranges::max(std::span(held).subspan(10));
    std::string finding = fmt::format("it holds at most {:.2f} MiB in its first ten minutes and "
                                      "{:.2f} in the other fifty, and ends with {} actors",
                                      early, late, world.roster().size());
    if (late > 1.1 * early) {
        throw std::runtime_error(finding);
    }
    return finding;
}

} // namespace sandtable
