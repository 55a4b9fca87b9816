#pragma once

#include "brain/Declarations.h"
#include "brain/DeclaredComponents.h"
#include "bundle/Descriptors.h"
#include "bundle/Placeables.h"
#include "project/edits/ComponentEdits.h"
#include "sim/World.h"
#include "stage/Log.h"
#include "tests/support/Levels.h"

#include <QRegularExpression>
#include <fmt/format.h>

namespace sandtable {

inline std::shared_ptr<const Bundle> bundleOf(const Project& project) {
    return compile(project, {Jobs()}).bundle();
}

inline std::vector<std::uint64_t> hashesOf(World& world, int ticks, const Jobs& jobs = Jobs()) {
    std::vector<std::uint64_t> hashes;
    for (int tick = 0; tick < ticks; ++tick) {
        world.step(jobs);
        hashes.push_back(world.stateHash());
    }
    return hashes;
}

inline ActorIndex actorNamed(const World& world, const std::string& name) {
    const auto& actors = world.level().actors;
    return std::ranges::find(actors, name, &ActorDefinition::name) - actors.begin();
}

/// Whether a world restored from each checkpoint of the next ticks gives all the later hashes.
inline bool restoresExactly(World& world, int ticks) {
    std::vector<std::unique_ptr<World>> copies;
    const auto bundle = std::make_shared<Bundle>(world.bundle());
    for (int tick = 0; tick < ticks; ++tick) {
        if (world.isAtCheckpoint() && !copies.emplace_back(std::make_unique<World>(bundle, 0, 0))
                                           ->restoreState(world.saveState())) {
            return false;
        }
        world.step(Jobs());
        if (!std::ranges::all_of(copies, [&](const auto& copy) {
                return hashesOf(*copy, 1).front() == world.stateHash();
            })) {
            return false;
        }
    }
    return !copies.empty();
}

/// Runs the export, so that what is checked has been through the bundle's text.
inline std::unique_ptr<World> exportedWorld(const LevelKit& kit, int ticks,
                                            const Plugins& plugins = {}) {
    const Compilation compilation = compile(kit.project, {Jobs()});
    if (!compilation.bundle()) {
        throw std::runtime_error(problemsOf(kit.project));
    }
    auto world = std::make_unique<World>(
        std::make_shared<Bundle>(readBundle(writeBundle(*compilation.bundle()), "").value()), 0, 0,
        plugins);
    while (world->tick() < ticks) {
        world->step(Jobs());
    }
    return world;
}

/// Steps on, and gives the log and the events that `shows` finds in, as "tick actor: text" lines.
inline std::string storyOf(World& world, int ticks, const std::string& shows = "") {
    const QRegularExpression pattern(QString::fromStdString(shows));
    std::string story;
    for (int tick = 0; tick < ticks; ++tick) {
        world.step(Jobs());
        for (const std::vector<LogLine>& lines : {readLog(world), readEvents(world)}) {
            for (const LogLine& line : lines) {
                const std::string text =
                    fmt::format("{} {}: {}\n", line.tick, line.actor, line.text);
                story += pattern.match(QString::fromStdString(text)).hasMatch() ? text : "";
            }
        }
    }
    return story;
}

/// An open floor, 24 m by 12, to be filled with things that are made up on the spot.
class Yard : public LevelKit {
public:
    using Parts = std::vector<std::pair<std::string, FieldValues>>;

    Yard() : LevelKit(std::vector<std::string>(12, std::string(24, '.'))) {}

    /// Gives its id. `components` are by their types' ids.
    Id define(const std::string& name, const Parts& components,
              const std::optional<TreeSpec>& tree = {}) {
        const ObjectRef archetype = addObject(project, ObjectKind::Archetype, name);
        give(archetype, components);
        if (tree) {
            addGraph(archetype.id, *tree);
            give(archetype, {{"brain", {{"graph", archetype.id}}}});
        }
        return archetype.id;
    }

    /// Of an archetype of its own.
    ObjectRef place(const std::string& name, const Vec3& position, const Parts& components,
                    const std::optional<TreeSpec>& tree = {}) {
        return addActor(define(name, components, tree).text(), position);
    }

    void give(const ObjectRef& owner, const Parts& components) {
        for (const auto& [id, values] : components) {
            const ComponentDescriptor type = findComponentType(project, id);
            addComponent(project, owner, *type);
            set(owner, *type, values);
        }
    }

    /// One that navigates, on a team. `more` may change any of that.
    ObjectRef person(const std::string& name, const std::string& team, const Vec3& position,
                     Parts more = {}, const std::optional<TreeSpec>& tree = {}) {
        more.insert(more.begin(), {{"navigation", {{"agent_type", Id("human")}}},
                                   {"team", {{"team", Id(team)}}}});
        return place(name, position, more, tree);
    }

    /// From the top to the bottom, but for the rows of `gaps`.
    void wall(int column, const std::set<int>& gaps = {}, const std::string& material = "wall") {
        for (int row = 0; row < 12; ++row) {
            paint({column, row}, gaps.contains(row) ? "floor" : material);
        }
    }

    /// Declares the int field "ore". Gives the type of its component, and its own id.
    std::pair<std::string, Id> declareOre() {
        const Id stock = declare(ObjectKind::ComponentType, "Stock");
        return {typeOfDeclaredComponent(stock), declare(ObjectKind::ComponentField, "ore",
                                                        {{"type", "int"}, {"component", stock}})};
    }

    /// An entry of one of the project's tables.
    Id declare(ObjectKind kind, const std::string& name, const FieldValues& values = {}) {
        const ObjectRef entry = addObject(project, kind, name);
        // The type first, since it decides what the others may hold.
        if (values.contains("type")) {
            set(entry, findTableKind(kind)->descriptor(), {{"type", values.at("type")}});
        }
        set(entry, findTableKind(kind)->descriptor(), values);
        return entry.id;
    }
};

inline TreeSpec logOf(const std::string& expression) {
    return {"log", {{"message", ""}, {"value", Binding{expression}}}};
}

/// Logs the sender each time that the event comes. It needs the actor key `who`.
inline TreeSpec onEach(const Id& event, const std::string& message) {
    return {"repeat",
            {{"times", 0}},
            {{"sequence",
              {},
              {{"wait_for_event", {{"event", event}, {"sender_key", Binding{"who"}}}},
               {"log", {{"message", message}, {"value", Binding{"who"}}}}}}}};
}

} // namespace sandtable
