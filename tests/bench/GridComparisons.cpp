#include "import/grids/GridLevels.h"
#include "import/grids/GridScenario.h"
#include "nav/grid/GridSearch.h"
#include "project/compile/Resolve.h"
#include "tests/bench/Comparison.h"
#include "tests/bench/OctileAStar.h"
#include "tests/support/Corpus.h"
#include "tests/support/Rooms.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

void requireLength(double length, const GridQuestion& question) {
    if (std::abs(length - question.length) > 0.01) {
        throw std::runtime_error(
            fmt::format("A path of {} cells came out as {}.", question.length, length));
    }
}

struct GridMap {
    GridMap(const Terrain& map, std::vector<GridQuestion> asked)
        : terrain(map), questions(std::move(asked)), baseline(map) {
        preprocess();
    }

    void preprocess() {
        ours = std::make_unique<GridSearch>(NavInput{terrain, roomsSettings()}, GridRules());
        ours->preprocess(Jobs());
    }

    void askOurs() const {
        const auto middle = [](Cell cell) { return Vec3(cell.column + 0.5, 0, cell.row + 0.5); };
        for (const GridQuestion& question : questions) {
            requireLength(ours->findPath(middle(question.from), middle(question.to)).length(),
                          question);
        }
    }

    /// Evenly spread over the scenario.
    void askBaseline(std::size_t count) {
        for (std::size_t index = 0; index < count; ++index) {
            const GridQuestion& question = questions[index * questions.size() / count];
            requireLength(baseline.findLength(question.from, question.to), question);
        }
    }

    Terrain terrain;
    std::vector<GridQuestion> questions;
    std::unique_ptr<GridSearch> ours;
    OctileAStar baseline;
};

struct GridWorkload {
    GridWorkload() {
        for (const CorpusGrid& files : corpusGrids()) {
            if (maps.size() < 5) {
                Project project = projectForImports();
                const ObjectRef level =
                    putGridLevel(project,
                                 readGridFile(readFile(files.map).value(), files.map).value())
                        .value();
                maps.emplace_back(
                    resolveTerrain(project, level.id),
                    readGridScenario(readFile(files.scenario).value(), "").value().questions);
            }
        }
        if (maps.empty()) {
            GridMap& rooms = maps.emplace_back(makeRooms(512), std::vector<GridQuestion>());
            for (const auto& [from, to] : longQueries(rooms.terrain, 500)) {
                const GridQuestion ends{rooms.terrain.cellAt(onGround(from)),
                                        rooms.terrain.cellAt(onGround(to))};
                rooms.questions.push_back(
                    {ends.from, ends.to, rooms.baseline.findLength(ends.from, ends.to)});
            }
        }
    }

    // Every timed answer is checked too. All of the baseline's would take a minute here.
    std::string check() {
        std::size_t questions = 0;
        for (GridMap& map : maps) {
            map.askOurs();
            map.askBaseline(20);
            questions += map.questions.size();
        }
        return fmt::format("all {} paths on {} are optimal", questions,
                           maps.size() == 1 ? "rooms 512" : "the corpus's five largest maps");
    }

    std::vector<GridMap> maps;
};

} // namespace

std::vector<Comparison> gridComparisons() {
    const Lazy<GridWorkload> grids;
    const auto onEachMap = [=](void (*work)(GridMap&)) {
        return [=] { std::ranges::for_each(grids->maps, work); };
    };
    const auto check = [=] { return grids->check(); };
    return {{"grid_path", onEachMap([](GridMap& map) { map.askOurs(); }),
             onEachMap([](GridMap& map) { map.askBaseline(map.questions.size()); }), check},
            {"grid_preprocess", onEachMap([](GridMap& map) { map.preprocess(); }),
             onEachMap([](GridMap& map) { map.askBaseline(1000); }), check}};
}

} // namespace sandtable
