#include "stage/Stage.h"

#include "bundle/Descriptors.h"

namespace sandtable {

const LevelDefinition& levelAt(const Bundle& bundle, std::optional<std::size_t> level) {
    static const LevelDefinition none{.settings = Fields(levelDescriptor())};
    return level ? bundle.levels.at(*level) : none;
}

Stage::Stage(StageSetup setup)
    : m_setup(std::move(setup)), m_level(levelAt(*m_bundle, m_setup.level)),
      m_tickRate(m_bundle->settings.get<std::int32_t>("tick_rate")),
      m_roster(m_bundle, m_level, lineage().get()),
      m_agents(m_bundle->ai, m_level.routes, m_tickRate, m_setup.seed,
               m_setup.binder ? m_setup.binder(m_bundle->ai) : GameNodes(),
               lineage() ? std::span(lineage()->texts) : std::span<const std::string>()),
      m_passages(m_level, m_bundle->ai.teams, m_tickRate),
      m_schedule(*m_bundle, m_level, m_roster, m_agents, m_setup.seed),
      m_data(m_bundle->ai, m_roster.placed(), brains().texts()),
      m_sheetsByLayer(m_bundle->ai.dataLayers.size()) {
    for (const DataSheet& sheet : m_level.data) {
        if (const auto layer = indexOfId(m_bundle->ai.dataLayers, sheet.layer)) {
            m_sheetsByLayer[*layer].push_back(&sheet);
        }
    }
    for (const Record& marker : m_level.markers) {
        const Placement place = placementOf(marker.fields);
        m_agents.gazetteer().addMarker(marker.fields.get<Id>("type"),
                                       {place.position, place.forward});
    }
    if (lineage()) {
        std::ranges::for_each(lineage()->routes, [this](const Route& route) { addRoute(route); });
    }
}

void Stage::addRoute(Route route) {
    m_agents.addRoute(m_addedRoutes.emplace_back(std::move(route)));
}

void Stage::beginTick() {
    m_isBusy = true;
    m_heard.clear();
    m_notices.erase(m_notices.begin(), m_notices.begin() + m_noticesShown);
    m_roster.forgetDeparted();
    if (m_tick == 0) {
        deliverEvents(0);
        runSchedule(0);
        raise(builtIn(BuiltInEvent::Started));
        deliverEvents(0);
    }
}

void Stage::endTick() {
    runSchedule(m_tick + 1);
    deliverEvents(m_tick + 1);
    m_roster.tidy();
    m_noticesShown = m_notices.size();
    m_isBusy = false;
    ++m_tick;
}

void Stage::runSchedule(std::int64_t tick) {
    m_schedule.runFor(
        tick,
        [this](std::size_t spawner, const Pose& pose) {
            const Origin origin{Origin::Kind::Spawner, static_cast<std::uint32_t>(spawner)};
            return spawnAs({origin, m_roster.makeUpFrom(origin)},
                           {.position = pose.position, .forward = pose.forward})
                .has_value();
        },
        m_queue);
}

// What is raised in answer is heard on the next tick, so that no two can go on for ever.
void Stage::deliverEvents(std::int64_t heardOn) {
    const std::size_t first = m_heard.size();
    m_heard.insert(m_heard.end(), m_queue.begin(), m_queue.end());
    m_queue.clear();
    for (const WorldEvent& event : std::span(m_heard).subspan(first)) {
        hear(event, heardOn);
        m_schedule.hear(event, heardOn);
        if (event.isFromBrain) {
            continue;
        }
        brains().post({{event.type, operandFor(event.other).x, event.payload},
                       event.audience,
                       event.actor.value_or(event.team)});
        if (event.other && event.isMutual()) {
            brains().post({{event.type, operandFor(event.actor).x, event.payload},
                           Outbox::Audience::Actor,
                           *event.other});
        }
    }
    applyChanges();
}

void Stage::note(Notice notice) {
    constexpr std::size_t mostInATick = 1000;
    if (m_notices.size() < mostInATick) {
        m_notices.push_back(std::move(notice));
    }
}

std::optional<double> Stage::paintedValue(std::size_t layer, const Vec3& place) const {
    const Terrain& terrain = m_level.terrain;
    const Id& storey = terrain.storeyUnder(place).id();
    for (const DataSheet* sheet : m_sheetsByLayer[layer]) {
        if (sheet->storey == storey) {
            return sheet->valueAt(terrain.cellAt(onGround(place)));
        }
    }
    return std::nullopt;
}

std::optional<ActorIndex> Stage::carryOut(ActorIndex actor, const Order& order) {
    if (const auto* spawning = std::get_if<SpawnOrder>(&order)) {
        return spawn(*spawning, actor);
    }
    std::visit(
        [&]<class Kind>(const Kind& given) {
            if constexpr (std::is_same_v<Kind, DoorOrder>) {
                m_passages.change(given, teamOf(actor));
            } else if constexpr (std::is_same_v<Kind, Happening>) {
                raise({.type = static_cast<std::uint32_t>(given.event),
                       .actor = given.actor,
                       .other = given.other,
                       .payload = given.place,
                       .isFromBrain = true});
            } else if constexpr (std::is_same_v<Kind, DespawnOrder>) {
                destroy(given.target, actor);
            } else if constexpr (std::is_same_v<Kind, DamageOrder>) {
                damage(given, actor);
            } else if constexpr (std::is_same_v<Kind, FieldOrder>) {
                setField(given);
            } else if constexpr (std::is_same_v<Kind, ComponentOrder>) {
                changeComponent(given);
            } else if constexpr (std::is_same_v<Kind, Outbox::Letter>) {
                using enum Outbox::Audience;
                const bool isForOne = given.audience == Actor || given.audience == Itself;
                raise({given.event.type, isForOne ? std::optional(given.address) : std::nullopt,
                       actor, given.event.payload, isForOne ? Actor : given.audience,
                       isForOne ? 0 : given.address, true});
            }
        },
        order);
    return std::nullopt;
}

} // namespace sandtable
