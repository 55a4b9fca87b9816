// Runs all of the core's threaded paths, for ThreadSanitizer to watch. It has threads of its own
// and no Qt, since the sanitizer cannot see how oneTBB and Qt hand work over, and would cry wolf.
#include "project/compile/Compile.h"
#include "project/files/ProjectFolder.h"
#include "sim/Frame.h"

#include <fmt/format.h>

#include <future>
#include <thread>

namespace sandtable {
namespace {

class PlainThreads final : public Jobs {
public:
    explicit PlainThreads(std::size_t threads) : m_threads(threads) {}

    // Tasks are dealt out in advance, so that they really are on different threads.
    void run(std::size_t count, const std::function<void(std::size_t)>& task) const override {
        std::vector<std::jthread> threads;
        threads.reserve(m_threads);
        for (std::size_t first = 0; first < std::min(count, m_threads); ++first) {
            threads.emplace_back([&, first] {
                for (std::size_t index = first; index < count; index += m_threads) {
                    task(index);
                }
            });
        }
    }

private:
    std::size_t m_threads;
};

std::uint64_t hashAfterRunning(const std::shared_ptr<const Bundle>& bundle, std::size_t level,
                               std::size_t threads) {
    World world(bundle, level, 1, {Plugin::from(st_plugin_entry(), "workshop").value()});
    std::future<std::size_t> drawn;
    constexpr std::size_t manyActors = 1000;
    while (world.tick() < (world.roster().size() < manyActors ? 420 : 70)) {
        world.step(PlainThreads(threads));
        if (world.tick() % 30 == 0) {
            // As the editor does, while the world goes on.
            drawn = std::async(std::launch::async, [frame = captureFrame(world, {}, {})] {
                std::size_t parts = 0;
                for (const ActorFrame& actor : frame.actors) {
                    parts += actor.makeUp->components.size() + actor.pathAhead.size();
                }
                return parts;
            });
        }
    }
    return world.stateHash();
}

/// Its levels each run in three worlds at once, which share the bundle.
bool runsAlike(const FilePath& folder) {
    const auto bundle = compile(loadProject(folder).value().project, {PlainThreads(8)}).bundle();
    bool areAlike = true;
    for (std::size_t level = 0; level < bundle->levels.size(); ++level) {
        auto onOne = std::async(std::launch::async, hashAfterRunning, bundle, level, 1);
        auto onTwo = std::async(std::launch::async, hashAfterRunning, bundle, level, 2);
        const std::array hashes{hashAfterRunning(bundle, level, 8), onTwo.get(), onOne.get()};
        fmt::print("{}, {}: {:016x}\n", bundle->name, bundle->levels[level].name,
                   fmt::join(hashes, " "));
        areAlike = areAlike && hashes[0] == hashes[1] && hashes[0] == hashes[2];
    }
    return areAlike;
}

int watchSamples() {
    bool areAlike = true;
    for (const auto& entry : std::filesystem::directory_iterator(SANDTABLE_SOURCE_DIR "/samples")) {
        if (entry.path().filename() != "integrations") {
            areAlike = runsAlike(entry.path()) && areAlike;
        }
    }
    return areAlike ? 0 : 1;
}

/// To show that the sanitizer is at work.
int plantRace() {
    std::size_t total = 0;
    PlainThreads(2).run(2, [&total](std::size_t index) { total += index; });
    return total > 1 ? 1 : 0;
}

} // namespace
} // namespace sandtable

int main(int argc, char** argv) {
    try {
        const bool plants = argc > 1 && std::string_view(argv[1]) == "--plant";
        return plants ? sandtable::plantRace() : sandtable::watchSamples();
    } catch (const std::exception& error) {
        std::fputs(error.what(), stderr);
        return 1;
    }
}
