#include "agents/Components.h"
#include "api/hosted/Overrides.h"
#include "api/hosted/Run.h"
#include "base/Limits.h"
#include "base/Text.h"

#include <fmt/format.h>

#include <ranges>

namespace sandtable {
namespace {

st_actor createActor(Run& run, const st_actor_def& def) {
    Stage& stage = run.stage();
    const Customs customs = run.customs();
    Origin origin{Origin::Kind::Bare};
    if (def.archetype != nullptr) {
        origin = {Origin::Kind::Archetype,
                  static_cast<std::uint32_t>(
                      placeNamed(stage.bundle().archetypes, def.archetype, "archetype"))};
    }
    const SpawnOrder order{.position = customs.takePoint(def.position, "position"),
                           .forward = customs.takeForward(def.forward)};
    const Overrides changes(stage, customs, stage.roster().makeUpFrom(origin),
                            requiredItems(def.overrides, def.override_count, "overrides"));
    const std::optional<ActorIndex> actor =
        stage.spawnAs({origin, changes.makeUp()}, order, std::nullopt,
                      [&](ActorIndex made) { changes.setValues(made); });
    if (!actor) {
        throw Refusal(ST_ERROR_LIMIT,
                      fmt::format("A run holds at most {} actors at once, and {} in all.",
                                  limits::actors, limits::actorsEver));
    }
    return handleOf(actor);
}

bool isCalled(const NodeDefinition& node, const std::string& name) {
    return node.name == name || node.id.text() == name;
}

void requireNode(const BrainLibrary& library, const std::string& name) {
    const auto nodes =
        library.graphs | std::views::transform(&GraphDefinition::nodes) | std::views::join;
    if (std::ranges::none_of(nodes,
                             [&](const NodeDefinition& node) { return isCalled(node, name); })) {
        std::vector<std::string> known;
        std::ranges::transform(nodes, std::back_inserter(known), &NodeDefinition::name);
        refuseName("node or state", name, known);
    }
}

Route routeFrom(Run& run, const st_route_def& def) {
    const std::string name = toValidUtf8(requiredText(def.name, "name"));
    if (name.empty() || def.point_count == 0 || def.point_count > limits::waypoints ||
        run.stage().agents().findRoute(Id(name)) != nullptr ||
        std::ranges::count(run.stage().level().routes, name, &Route::name) > 0) {
        throw Refusal(ST_ERROR_ARGUMENT,
                      fmt::format(R"(The route "{}" needs a name that is not in use, and from 1 )"
                                  "to {} points.",
                                  name, limits::waypoints));
    }
    Route route{Id(name), name, Fields(routeDescriptor())};
    route.settings["loop"] = !def.goes_back;
    for (const st_vector& point : requiredItems(def.points, def.point_count, "points")) {
        const double wait = def.waits != nullptr ? def.waits[route.points.size()] : 0.0;
        const Value finite = std::isnan(wait) ? -1.0 : wait;
        if (const auto cause = whyInvalid(*routePointDescriptor().field("wait"), finite)) {
            throw Refusal(ST_ERROR_ARGUMENT, fmt::format("A wait {}.", *cause));
        }
        route.points.push_back(run.customs().takePoint(point, "points"));
        route.stops.push_back({wait});
    }
    return route;
}

} // namespace
} // namespace sandtable

using namespace sandtable;

st_result st_create_actor(st_run run, const st_actor_def* def, st_actor* actor) {
    return changing(run, [&](Run& own) {
        st_actor& made = required(actor, "actor");
        made = createActor(own, sized(def, "def"));
    });
}

st_result st_destroy_actor(st_run run, st_actor actor) {
    return changing(run, [&](Run& own) { own.stage().destroy(own.customs().takeActor(actor)); });
}

st_result st_override_actor(st_run run, st_actor actor, const st_override* overrides,
                            size_t count) {
    return changing(run, [&](Run& own) {
        const Customs customs = own.customs();
        const ActorIndex index = customs.takeActor(actor);
        const Overrides changes(own.stage(), customs, own.stage().roster()[index].makeUp,
                                requiredItems(overrides, count, "overrides"));
        own.stage().betweenTicks([&] {
            changes.replaceComponents(index);
            changes.setValues(index);
        });
    });
}

st_result st_swap_brain(st_run run, st_actor actor, const char* graph) {
    return changing(run, [&](Run& own) {
        Stage& stage = own.stage();
        const std::vector<GraphDefinition>& graphs = stage.bundle().ai.graphs;
        const ActorIndex index = own.customs().takeActor(actor);
        const Id& id = graphs[placeNamed(graphs, requiredText(graph, "graph"), "graph")].id;
        stage.betweenTicks([&] { stage.agents().swapBrain(stage, stage.tick(), index, id); });
    });
}

st_result st_get_actor(st_run run, st_actor actor, st_actor_info* info) {
    return reading(run, [&](Run& own) {
        sized(info, "info") = own.customs().actorInfo(own.customs().takeActor(actor));
    });
}

st_result st_find_actor(st_run run, const char* name, st_actor* actor) {
    return reading(run, [&](Run& own) {
        const Roster& roster = own.stage().roster();
        const std::string wanted = requiredText(name, "name");
        std::vector<std::string> known;
        for (auto one = roster.firstFrom(0); one; one = roster.firstFrom(*one + 1)) {
            if (known.emplace_back(roster.nameOf(*one)) == wanted ||
                roster.idOf(*one).text() == wanted) {
                required(actor, "actor") = handleOf(one);
                return;
            }
        }
        refuseName("actor", wanted, known);
    });
}

st_result st_next_actor(st_run run, st_actor* actor) {
    return reading(run, [&](Run& own) {
        st_actor& handle = required(actor, "actor");
        handle = handleOf(own.stage().roster().firstFrom(handle));
        return handle != 0 ? ST_OK : ST_EMPTY;
    });
}

st_result st_is_running(st_run run, st_actor actor, const char* node, bool* answer) {
    return reading(run, [&](Run& own) {
        const std::string name = requiredText(node, "node");
        required(answer, "answer") = std::ranges::any_of(
            own.stage().brains().activity(own.customs().takeActor(actor)),
            [&](const NodeReport& report) { return isCalled(*report.origin.node, name); });
        if (!*answer) {
            requireNode(own.stage().bundle().ai, name);
        }
    });
}

st_result st_add_route(st_run run, const st_route_def* def) {
    return changing(run,
                    [&](Run& own) { own.stage().addRoute(routeFrom(own, sized(def, "def"))); });
}

st_result st_add_slots(st_run run, const st_slots_def* def, st_actor* object) {
    return changing(run, [&](Run& own) {
        const st_slots_def& given = sized(def, "def");
        st_actor& made = required(object, "object");
        const double spacing = own.customs().takeLength(given.spacing, "spacing");
        const std::array<st_override, 4> fields{
            {{"slots.tag", {.type = ST_STRING, .text = &required(given.tag, "tag")}},
             {"slots.count", {.type = ST_INT, .number = given.count != 0 ? given.count : 1.0}},
             {"slots.queue", {.type = ST_INT, .number = static_cast<double>(given.queue)}},
             {"slots.spacing", {.type = ST_FLOAT, .number = spacing > 0 ? spacing : 1.0}}}};
        made = createActor(own, {.position = given.position,
                                 .forward = given.forward,
                                 .overrides = fields.data(),
                                 .override_count = fields.size()});
    });
}
