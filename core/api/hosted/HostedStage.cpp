#include "api/hosted/HostedStage.h"

#include "bundle/MakeUp.h"
#include "bundle/MotionDescriptors.h"

namespace sandtable {

HostedStage::HostedStage(StageSetup setup, const st_host& host, LentTexts& lent)
    : Stage(std::move(setup)), m_host(host), m_customs(*this, lent),
      m_weapons(weaponsOf(m_bundle->ai, m_tickRate)) {
    if (lineage()) {
        return;
    }
    enlistPlaced();
    Stage::equip(m_roster.actors(), true);
    raise(builtIn(BuiltInEvent::LevelLoaded));
}

void HostedStage::announceAll() {
    std::ranges::for_each(m_roster.actors(), [this](ActorIndex actor) { announce(actor); });
}

void HostedStage::step(const Jobs& jobs) {
    beginTick();
    m_figures.forEach([this](ActorIndex actor, Figure& figure) { readActor(actor, figure); });
    indexFigures();
    m_agents.sense(*this, m_tick, jobs);
    m_agents.think(*this, m_tick, jobs);
    applyChanges();
    indexFigures();
    workDoors();
    m_agents.act(*this, m_tick, jobs);
    applyChanges();
    endTick();
    m_orders = std::exchange(m_gathered, {});
    m_ordersRead = 0;
}

// We do not know the game's paths, so a door opens for whoever is on the move and faces it.
void HostedStage::workDoors() {
    constexpr double lookAhead = 1.5;
    constexpr Vec3 toKnees(0.0, 0.5, 0.0);
    std::vector<ActorIndex> nearby;
    for (std::size_t index = 0; index < m_passages.doors().size(); ++index) {
        const Passages::Passage& door = m_passages.doors()[index];
        if (!door.staysOpen) {
            continue;
        }
        actorsNear(door.block.place.position, glm::length(door.block.size) + lookAhead, nearby);
        std::ranges::sort(nearby);
        for (const ActorIndex actor : nearby) {
            const Figure& figure = m_figures[actor];
            const Vec3 from = figure.pose.position + toKnees;
            const bool isGoing = figure.move == MoveStatus::Moving || figure.velocity != Vec3(0.0);
            if (figure.legs && door.block.isCrossedBy(from, from + (figure.pose.forward *
                                                                    (isGoing ? lookAhead : 0.0)))) {
                m_passages.approach(index, teamOf(actor), m_tick);
            }
        }
    }
    std::vector<Passages::State> before;
    std::ranges::transform(m_passages.all(), std::back_inserter(before),
                           &Passages::Passage::present);
    if (m_passages.commit(m_tick)) {
        for (std::size_t index = 0; index < before.size(); ++index) {
            dispatchChanges(m_passages.all()[index], before[index]);
        }
    }
}

void HostedStage::dispatchChanges(const Passages::Passage& door, const Passages::State& before) {
    using State = Passages::State;
    for (const auto& [member, set, unset] :
         {std::tuple{&State::isOpen, ST_DOOR_OPEN, ST_DOOR_CLOSE},
          {&State::isLocked, ST_DOOR_LOCK, ST_DOOR_UNLOCK},
          {&State::isEnabled, ST_DOOR_ENABLE, ST_DOOR_DISABLE}}) {
        if (door.present.*member != before.*member) {
            dispatch(std::nullopt,
                     {.kind = ST_ORDER_DOOR, .change = door.present.*member ? set : unset},
                     door.record->name);
        }
    }
}

void HostedStage::readActor(ActorIndex actor, Figure& figure) {
    if (m_host.read_actor == nullptr) {
        return;
    }
    const st_actor_state known{
        m_customs.point(figure.pose.position), m_customs.direction(figure.pose.forward),
        m_customs.point(figure.velocity), figure.health, static_cast<std::int32_t>(figure.move)};
    st_actor_state state = known;
    m_host.read_actor(m_host.user, handleOf(actor), &state);
    // Converting there and back could round what the game has left alone.
    const auto take = [this](Vec3& ours, const st_vector& given, const st_vector& before) {
        ours = fromC(given) == fromC(before) ? ours : m_customs.settlePoint(given);
    };
    take(figure.pose.position, state.position, known.position);
    take(figure.velocity, state.velocity, known.velocity);
    figure.pose.forward = m_customs.takeForward(state.forward, figure.pose.forward);
    figure.health = settled(scalar(state.health), FieldType::Float).x;
    figure.move = state.move >= ST_MOVE_IDLE && state.move <= ST_MOVE_STUCK
                      ? static_cast<MoveStatus>(state.move)
                      : MoveStatus::Stuck;
}

void HostedStage::indexFigures() {
    constexpr double cellSize = 4.0;
    m_grid.clear();
    m_figures.forEach([this](ActorIndex actor, const Figure& figure) {
        m_grid.add(actor, onGround(figure.pose.position));
    });
    m_grid.sort(cellSize);
}

void HostedStage::actorsNear(const Vec3& centre, double radius,
                             std::vector<ActorIndex>& found) const {
    m_grid.query(onGround(centre), radius, found);
    std::erase_if(found, [this](ActorIndex actor) { return !m_figures.has(actor); });
}

std::optional<Legs> HostedStage::legs(ActorIndex actor) const {
    std::optional<Legs> legs = m_figures[actor].legs;
    if (legs) {
        legs->velocity = atHeight(onGround(velocity(actor)), 0);
    }
    return legs;
}

void HostedStage::requestMove(ActorIndex actor, const MoveRequest& request) {
    Figure& figure = m_figures[actor];
    figure.move = m_host.move_to != nullptr ? MoveStatus::Moving : MoveStatus::OffMesh;
    if (m_host.move_to != nullptr) {
        const double speed =
            figure.legs ? std::min(request.speed, figure.legs->topSpeed) : request.speed;
        const st_move move{m_customs.point(request.goal), m_customs.length(speed),
                           m_customs.length(request.stopDistance),
                           m_customs.direction(request.finalFacing), request.allowPartial};
        m_host.move_to(m_host.user, handleOf(actor), &move);
    }
}

void HostedStage::stopMoving(ActorIndex actor) {
    m_figures[actor].move = MoveStatus::Idle;
    if (m_host.stop_moving != nullptr) {
        m_host.stop_moving(m_host.user, handleOf(actor));
    }
}

void HostedStage::face(ActorIndex actor, const Vec3& direction, double turnRate) {
    Figure& figure = m_figures[actor];
    const double rate = figure.legs ? std::min(turnRate, figure.legs->turnRate) : turnRate;
    if (m_host.face == nullptr) {
        figure.pose.forward = turnedTowards(figure.pose.forward, direction, rate / m_tickRate);
    } else if (glm::length(onGround(direction)) > 1e-6) {
        const st_vector way = m_customs.direction(atHeight(glm::normalize(onGround(direction)), 0));
        m_host.face(m_host.user, handleOf(actor), &way, rate);
    }
}

void HostedStage::steer(ActorIndex actor, const Vec3& velocity, const Vec3& forward) {
    if (m_host.steer != nullptr) {
        const st_vector pace = m_customs.point(velocity);
        const st_vector way = m_customs.direction(forward);
        m_host.steer(m_host.user, handleOf(actor), &pace, &way);
    }
}

void HostedStage::dispatch(std::optional<ActorIndex> actor, st_order order, std::string name) {
    order.size = sizeof(st_order);
    order.actor = handleOf(actor);
    m_gathered.push_back({order, std::move(name)});
}

std::optional<st_order> HostedStage::nextOrder() {
    if (m_ordersRead == m_orders.size()) {
        return std::nullopt;
    }
    auto [order, name] = m_orders[m_ordersRead++];
    order.name = m_customs.text(name);
    return order;
}

std::optional<ActorIndex> HostedStage::carryOut(ActorIndex actor, const Order& order) {
    if (const auto* hurt = std::get_if<DamageOrder>(&order)) {
        dispatch(
            actor,
            {.kind = ST_ORDER_DAMAGE, .target = handleOf(hurt->target), .amount = hurt->amount});
        return std::nullopt;
    }
    if (const auto* shot = std::get_if<ShotOrder>(&order)) {
        const Weapon& weapon = m_weapons[shot->weapon];
        dispatch(actor,
                 {.kind = ST_ORDER_SHOT,
                  .place = m_customs.point(shot->from),
                  .direction = m_customs.direction(shot->direction),
                  .amount = weapon.damage,
                  .range = m_customs.length(weapon.range),
                  .speed = m_customs.length(weapon.speed)},
                 m_bundle->ai.weapons[shot->weapon].name);
    } else if (const auto* push = std::get_if<PushOrder>(&order)) {
        dispatch(actor, {.kind = ST_ORDER_PUSH,
                         .target = handleOf(push->target),
                         .direction = m_customs.point(push->push),
                         .amount = static_cast<double>(push->ticks) / m_tickRate});
    } else if (const auto* shown = std::get_if<ClipOrder>(&order)) {
        const ClipLength clip = shown->clip ? m_bundle->ai.clips[*shown->clip] : ClipLength();
        dispatch(actor,
                 {.kind = ST_ORDER_CLIP, .change = shown->repeats ? 1 : 0, .amount = clip.seconds},
                 clip.name);
    } else if (const auto* part = std::get_if<ComponentOrder>(&order)) {
        const Record* declared = findById(m_bundle->ai.componentTypes, *part->component);
        dispatch(actor,
                 {.kind = ST_ORDER_COMPONENT,
                  .change = static_cast<std::int32_t>(part->kind),
                  .target = handleOf(part->target)},
                 declared != nullptr ? declared->name : part->component->text());
    }
    return Stage::carryOut(actor, order);
}

void HostedStage::damage(const DamageOrder& order, std::optional<ActorIndex> by) {
    if (order.amount <= 0) {
        return;
    }
    if (by && isAlive(*by)) {
        m_agents.senses().feelBlow(order.target, *by, pose(*by).position, m_tick);
    }
    raise(builtIn(BuiltInEvent::Damaged, order.target, by, scalar(order.amount)));
}

void HostedStage::place(ActorIndex actor, const std::optional<Pose>& pose) {
    const ActorDefinition& makeUp = *m_roster[actor].makeUp;
    m_figures.add(actor,
                  {.pose = pose.value_or(Pose{makeUp.position, directionOf(makeUp.facing)})});
    refit(actor, Id(healthComponent().id));
}

void HostedStage::refit(ActorIndex actor, const Id& type) {
    const ActorDefinition& makeUp = *m_roster[actor].makeUp;
    Figure& figure = m_figures[actor];
    if (type.text() == healthComponent().id) {
        const Fields* health = makeUp.component(healthComponent());
        figure.health = health != nullptr ? health->get<double>("health") : 0.0;
    }
    const Fields* body = makeUp.component(bodyComponent());
    figure.radius = body != nullptr ? glm::length(onGround(body->get<Vec3>("size"))) / 2 : 0.0;
    figure.legs.reset();
    if (const Fields* navigation = makeUp.component(navigationComponent())) {
        figure.legs = {navigation->get<double>("top_speed"),
                       navigation->get<double>("acceleration"),
                       navigation->get<double>("turn_rate")};
        const AgentType* walker = findById(m_bundle->agentTypes, navigation->get<Id>("agent_type"));
        figure.radius = walker != nullptr ? walker->fields.get<double>("radius") : figure.radius;
    }
}

void HostedStage::announce(ActorIndex actor) {
    if (m_host.actor_created != nullptr) {
        const st_actor_info info = m_customs.actorInfo(actor);
        m_host.actor_created(m_host.user, &info);
    }
}

void HostedStage::welcome(ActorIndex actor, const Vec3& velocity) {
    m_figures[actor].velocity = velocity;
    announce(actor);
}

void HostedStage::destroyNow(ActorIndex actor, std::optional<ActorIndex> by) {
    m_agents.remove(*this, m_tick, actor);
    m_figures.remove(actor);
    dismiss(actor, by);
    if (m_host.actor_destroyed != nullptr) {
        m_host.actor_destroyed(m_host.user, handleOf(actor));
    }
}

void HostedStage::archiveSystems(StateArchive& archive) {
    ARCHIVE_FIELDS(archive, m_tick, m_figures, m_agents, m_passages, m_schedule, m_data);
    archive.list("queue", m_queue);
}

void HostedStage::followEdit(const Stage& old) {
    const auto& before = static_cast<const HostedStage&>(old);
    m_gathered.insert(m_gathered.begin(), before.m_gathered.begin(), before.m_gathered.end());
    m_orders = before.m_orders;
    m_ordersRead = before.m_ordersRead;
    m_roster.tidy();
    for (const ActorIndex actor : m_roster.actors()) {
        if (!old.isAlive(actor) && m_roster.wasPlaced(actor)) {
            announce(actor);
        }
    }
}

} // namespace sandtable
