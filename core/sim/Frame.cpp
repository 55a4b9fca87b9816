#include "sim/Frame.h"

#include "stage/Log.h"

namespace sandtable {
namespace {

std::map<std::string, Value> keysOf(const World& world, ActorIndex actor, const Id& graph) {
    const Brains& brains = world.agents().brains();
    const AiDefinition& ai = world.bundle().ai;
    const GraphDefinition* shown = findById(ai.graphs, graph);
    const CompiledGraph* brain = brains.mind(actor).graph;
    std::map<std::string, Value> keys;
    const auto add = [&](const Record& key) {
        const Value value = brains.keyValue(actor, key.name).value_or(Value());
        keys[key.name] =
            key.fields["type"] == Value("actor") ? withActorsNamed(value, namesIn(world)) : value;
    };
    std::ranges::for_each(ai.keys, add);
    for (std::size_t index = 0; shown != nullptr && index < shown->keys.size(); ++index) {
        if (brain != nullptr && &brain->definition() == shown) {
            add(shown->keys[index]);
        } else {
            keys.erase(shown->keys[index].name);
        }
    }
    return keys;
}

ActorFrame frameOf(const World& world, ActorIndex actor, bool withPath) {
    const std::span<const Vec3> path = withPath ? world.pathAhead(actor) : std::span<const Vec3>();
    ActorFrame frame{.index = actor,
                     .isPlaced = world.roster().wasPlaced(actor),
                     .id = world.roster().idOf(actor),
                     .name = world.roster().nameOf(actor),
                     .makeUp = world.roster()[actor].makeUp,
                     .where = world.transforms()[actor],
                     .perception = world.agents().perception(actor),
                     .pathAhead = {path.begin(), path.end()},
                     .move = world.takesMoves(actor) ? world.moveStatus(actor) : MoveStatus::Idle,
                     .isAsleep =
                         world.bodies().isFree(actor) && world.bodies().physics().isAsleep(actor)};
    if (const Vitals::Health* health = world.vitals().find(actor)) {
        frame.healthShare = health->left / health->most;
    }
    if (const Animators::Character* character = world.animators().find(actor)) {
        frame.playback = character->playback;
    }
    if (const std::optional<std::int64_t> start = world.sounds().startedOn(actor)) {
        frame.soundSeconds = static_cast<double>(world.tick() - *start) / world.tickRate();
    }
    return frame;
}

void addGameplay(const World& world, const std::vector<std::size_t>& shownFields,
                 ActorFrame& frame) {
    const ActorIndex actor = frame.index;
    frame.isAway = world.pickups().isAway(actor);
    for (const std::size_t field : shownFields) {
        if (const std::optional<Operand> value = world.fieldValue(actor, field)) {
            frame.stocks.emplace_back(&world.bundle().ai.componentFields[field], value->x);
        }
    }
    const Arsenal& arsenal = world.agents().arsenal();
    if (const Weapon* weapon = arsenal.inHand(actor); weapon != nullptr && weapon->magazine > 0) {
        frame.rounds = arsenal.find(actor)->isReloading ? 0 : arsenal.rounds(world, actor);
    }
    if (const Slots::Site* site = world.agents().slots().find(actor)) {
        for (const Slots::Slot& slot : site->slots) {
            const SlotLook empty =
                world.tick() < slot.restsUntil ? SlotLook::Resting : SlotLook::Free;
            frame.slots.push_back(slot.holder ? SlotLook::Taken : empty);
        }
    }
}

MotionFrame motionOf(const World& world, ActorIndex actor) {
    const Steering& steering = world.agents().steering();
    MotionFrame motion{actor, steering.forceOn(actor).value_or(Vec3(0.0)),
                       steering.flockmatesOf(actor)};
    std::ranges::copy(world.crowd().neighboursOf(actor), std::back_inserter(motion.neighbours));
    if (const Walker* walker = world.crowd().find(actor);
        walker != nullptr && walker->status() == MoveStatus::Moving) {
        const Vec2 lack = world.crowd().wishOf(actor) - walker->velocity();
        motion.force = atHeight(
            noLongerThan(lack / steering::responseSeconds, walker->gait().acceleration), 0);
    }
    return motion;
}

} // namespace

const ActorFrame* Frame::find(ActorIndex actor) const {
    const auto found = std::ranges::lower_bound(actors, actor, {}, &ActorFrame::index);
    return found != actors.end() && found->index == actor ? &*found : nullptr;
}

const ActorFrame* Frame::find(const Id& actor) const {
    const auto found = placed.find(actor);
    return found != placed.end() ? find(found->second) : nullptr;
}

Frame captureFrame(const World& world, std::optional<ActorIndex> watched, const Id& graph,
                   std::optional<ActorIndex> selected) {
    Frame frame{.bundle = world.sharedBundle(),
                .tick = world.tick(),
                .seconds = static_cast<double>(world.tick()) / world.tickRate(),
                .placed = world.roster().placed(),
                .navMeshes = world.navigation().meshes(),
                .contacts = world.bodies().physics().contactPoints(),
                .pushes = world.bodies().shownPushes(),
                .flashes = world.flashes(),
                .projectiles = world.shots().projectiles(),
                .watched = watched,
                .graph = graph};
    std::vector<std::size_t> shownFields;
    for (std::size_t field = 0; field < world.bundle().ai.componentFields.size(); ++field) {
        if (world.bundle().ai.componentFields[field].fields.get<bool>("shown")) {
            shownFields.push_back(field);
        }
    }
    frame.actors.reserve(world.roster().size());
    for (const ActorIndex actor : world.roster().actors()) {
        constexpr std::size_t mostWithPaths = 1000;
        frame.actors.push_back(
            frameOf(world, actor, world.roster().size() <= mostWithPaths || actor == selected));
        addGameplay(world, shownFields, frame.actors.back());
    }
    if (selected && world.isAlive(*selected)) {
        frame.motion = motionOf(world, *selected);
        frame.report = reportOn(world, *selected, selected == watched);
    } else if (watched) {
        frame.report = reportOn(world, *watched, true);
    }
    world.scripts().draw(frame.sketches);
    for (std::size_t trigger = 0; trigger < world.level().triggers.size(); ++trigger) {
        frame.occupiedTriggers.push_back(world.triggers().isOccupied(trigger));
    }
    std::ranges::transform(world.passages().all(), std::back_inserter(frame.passages),
                           &Passages::Passage::present);
    if (watched) {
        const GraphDefinition* open = findById(world.bundle().ai.graphs, graph);
        for (const auto& [query, survey] : world.agents().agent(*watched).surveys) {
            if (open != nullptr && findById(open->nodes, query->id) == query) {
                frame.surveys.emplace(query->id, survey);
            }
        }
        frame.keys = keysOf(world, *watched, graph);
        for (const auto& [origin, activity] : world.agents().brains().activity(*watched)) {
            if (origin.graph->id == graph) {
                NodeActivity& shown = frame.activity[origin.node->id];
                shown = std::max(shown, activity);
            }
        }
    }
    return frame;
}

} // namespace sandtable
