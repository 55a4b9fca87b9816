#include "api/hosted/Run.h"
#include "bundle/GameplayDescriptors.h"
#include "sim/World.h"
#include "sim/plugins/Binding.h"

#include <fmt/format.h>

namespace sandtable {
namespace {

Plugins pluginsFrom(std::span<const st_plugin* const> tables) {
    Plugins plugins;
    for (const st_plugin* table : tables) {
        const Result<Plugin> plugin = Plugin::from(table, fmt::format("plugin {}", plugins.size()));
        if (!plugin) {
            throw Refusal(ST_ERROR_ARGUMENT, plugin.error());
        }
        plugins.push_back(*plugin);
    }
    return plugins;
}

} // namespace
} // namespace sandtable

using namespace sandtable;

st_result st_create_world(const st_run_def* def, const st_plugin* const* plugins, size_t count,
                          st_run* run) {
    return guarded([&] {
        st_run& made = required(run, "run");
        const Plugins own = pluginsFrom(requiredItems(plugins, count, "plugins"));
        made = Run::create(sized(def, "def"),
                           {"world", true,
                            [own](StageSetup setup, LentTexts& /*lent*/) {
                                return std::make_unique<World>(std::move(setup), own);
                            },
                            [own](const BrainLibrary& library) {
                                if (const Problems problems = checkPlugins(library, own);
                                    hasErrors(problems)) {
                                    throw Refusal(ST_ERROR_BUNDLE, problems.front());
                                }
                                return nativeNodesFor(library, own);
                            },
                            layoutOf(own)});
    });
}

st_result st_teleport(st_run run, st_actor actor, const st_vector* position,
                      const st_vector* forward) {
    return changing(run, [&](Run& own) {
        auto& world = own.stageAs<World>();
        const Customs customs = own.customs();
        const ActorIndex index = customs.takeActor(actor);
        world.teleport(index, {customs.takePoint(required(position, "position"), "position"),
                               customs.takeForward(forward != nullptr ? *forward : st_vector{},
                                                   world.pose(index).forward)});
    });
}

st_result st_give_input(st_run run, const st_input* input) {
    return changing(run, [&](Run& own) {
        auto& world = own.stageAs<World>();
        const Customs customs = own.customs();
        const st_input& given = sized(input, "input");
        PlayerInput taken{given.key != nullptr ? given.key : "", !given.is_released,
                          customs.takePoint(given.pointer, "pointer")};
        if (const std::vector<std::string>& keys = controlDescriptor().field("key")->choices;
            !taken.key.empty() && std::ranges::count(keys, taken.key) == 0) {
            refuseName("key", taken.key, keys);
        }
        if (given.target != 0) {
            taken.target = customs.takeActor(given.target);
        }
        for (const st_actor unit : requiredItems(given.units, given.unit_count, "units")) {
            taken.units.push_back(customs.takeActor(unit));
        }
        world.give(std::move(taken));
    });
}
