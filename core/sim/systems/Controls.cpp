#include "sim/systems/Controls.h"

#include "brain/Declarations.h"
#include "bundle/MotionDescriptors.h"
#include "sim/World.h"

namespace sandtable {

void Controls::fit(ActorIndex actor, const ActorDefinition& makeUp) {
    if (const Fields* fields = makeUp.component(playerComponent())) {
        m_players.add(actor, {*fields});
    } else {
        m_players.remove(actor);
    }
}

void Controls::takeInputs() {
    std::ranges::replace(m_held, 2, 0);
    std::vector<std::size_t> pressed;
    for (const PlayerInput& input : std::exchange(m_queue, {})) {
        m_pointer = glm::clamp(input.pointer, -maxCoordinate, maxCoordinate);
        m_target = input.target;
        for (std::size_t control = 0; control < m_controls.size(); ++control) {
            if (m_controls[control].fields.get<std::string>("key") != input.key) {
                continue;
            }
            const ControlAction action = actionOf(m_controls[control]);
            const std::uint8_t tap = std::ranges::count(pressed, control) > 0 ? 2 : 0;
            m_held[control] = input.isDown ? 1 : tap;
            if (input.isDown && action < ControlAction::Select) {
                pressed.push_back(control);
                m_hasTakenOver = true;
                m_players.forEach(
                    [&](ActorIndex actor, Player& player) { press(actor, player, action); });
            }
        }
        order(input);
    }
    for (const auto& [thrower, thrown] : std::exchange(m_throws, {})) {
        m_world.spawn(thrown, thrower);
    }
    // One that has respawned since is the player's too.
    if (m_hasTakenOver) {
        m_players.forEach([&](ActorIndex actor, Player& player) { takeOver(actor, player); });
    }
}

void Controls::takeOver(ActorIndex actor, Player& player) {
    if (!std::exchange(player.isTakenOver, true) && !player.fields.get<bool>("keeps_brain")) {
        m_world.agents().swapBrain(m_world, m_world.tick(), actor, Id());
    }
}

void Controls::press(ActorIndex actor, Player& player, ControlAction action) {
    takeOver(actor, player);
    if (action == ControlAction::WalkTo) {
        m_world.requestMove(actor,
                            {.goal = m_pointer, .speed = speedOf(player), .allowPartial = true});
    } else if (action == ControlAction::Use) {
        use(actor, player.fields.get<double>("reach"));
    } else if (action == ControlAction::Throw) {
        throwAtPointer(actor, player);
    }
}

bool Controls::isHeld(ControlAction action) const {
    for (std::size_t control = 0; control < m_controls.size(); ++control) {
        if (m_held[control] != 0 && actionOf(m_controls[control]) == action) {
            return true;
        }
    }
    return false;
}

double Controls::speedOf(const Player& player) const {
    if (isHeld(ControlAction::Sneak)) {
        return player.fields.get<double>("sneak_speed");
    }
    return player.fields.get<double>(isHeld(ControlAction::Sprint) ? "sprint_speed" : "walk_speed");
}

void Controls::drive() {
    using enum ControlAction;
    const auto axis = [this](ControlAction more, ControlAction less) {
        return (isHeld(more) ? 1.0 : 0.0) - (isHeld(less) ? 1.0 : 0.0);
    };
    const Vec3 way(axis(WalkRight, WalkLeft), 0.0, axis(WalkDown, WalkUp));
    m_players.forEach([&](ActorIndex actor, const Player& player) {
        if (isHeld(Attack)) {
            attack(actor);
        }
        const std::optional<Legs> legs = m_world.legs(actor);
        if (!legs || way == Vec3(0.0)) {
            return;
        }
        if (m_world.moveStatus(actor) != MoveStatus::Idle) {
            m_world.stopMoving(actor);
        }
        if (glm::dot(legs->velocity, way) < 0.1) {
            leanOnObstacle(actor, glm::normalize(way));
        }
        m_world.steer(
            actor, glm::normalize(way) * std::min(speedOf(player), legs->topSpeed),
            turnedTowards(m_world.pose(actor).forward, way, legs->turnRate / m_world.tickRate()));
    });
}

// An obstacle's hole in the navmesh stops a walker short of its body. Once it stirs, the hole goes.
void Controls::leanOnObstacle(ActorIndex actor, const Vec3& way) {
    constexpr double newtons = 800.0;
    constexpr double pace = 1.0;
    constexpr double kneeHeight = 0.3;
    const Walker* walker = m_world.crowd().find(actor);
    if (walker == nullptr || walker->gait().flies) {
        return;
    }
    const BakeSettings& bake = walker->gait().mesh().settings();
    const Vec3 knee = m_world.pose(actor).position + Vec3(0.0, kneeHeight, 0.0);
    const std::optional<RayHit> hit = m_world.bodies().castRay(
        {.from = knee, .to = knee + (way * (bake.reach() + bake.voxelSize)), .except = actor});
    if (!hit || !hit->actor ||
        m_world.roster()[*hit->actor].makeUp->component(obstacleComponent()) == nullptr) {
        return;
    }
    const double wanted =
        m_world.mass(*hit->actor) * (pace - glm::dot(m_world.velocity(*hit->actor), way));
    m_world.push({*hit->actor, way * std::clamp(wanted, 0.0, newtons / m_world.tickRate())});
}

void Controls::attack(ActorIndex actor) {
    const Arms* arms = m_world.agents().arsenal().find(actor);
    const Pose pose = m_world.pose(actor);
    const Vec3 aim = m_target && m_target != actor && m_world.isAlive(*m_target)
                         ? m_world.middleOf(*m_target)
                         : m_pointer + Vec3(0.0, arms != nullptr ? arms->height : 0.0, 0.0);
    constexpr double turnRate = 1440.0;
    m_world.face(actor, aim - pose.position, turnRate);
    m_world.agents().fire(m_world, m_world.tick(), actor, aim);
}

void Controls::use(ActorIndex actor, double reach) {
    const Vec3 position = m_world.pose(actor).position;
    double nearest = reach;
    std::function<void()> work;
    const std::span<const Passages::Passage> doors = m_world.passages().doors();
    for (std::size_t door = 0; door < doors.size(); ++door) {
        const Block& block = doors[door].block;
        const Vec3 own = block.place.toOwn(position);
        const double distance =
            glm::distance(own, glm::clamp(own, block.ownBox().min, block.ownBox().max));
        if (doors[door].kind == Passages::Passage::Kind::Door && distance <= nearest) {
            nearest = distance;
            work = [&, door] {
                m_world.passages().change(door,
                                          doors[door].wanted.isOpen ? DoorOrder::Change::Close
                                                                    : DoorOrder::Change::Open,
                                          teamIdOf(*m_world.roster()[actor].makeUp), false);
            };
        }
    }
    m_world.agents().slots().forEachFree(m_world, actor, m_world.tick(), [&](const Berth& berth) {
        if (const double distance = glm::distance(position, berth.pose.position);
            distance <= nearest) {
            nearest = distance;
            work = [&, object = berth.object] {
                m_world.agents().raise(m_world, {BuiltInEvent::Used, object, actor, position});
            };
        }
    });
    if (work) {
        work();
    }
}

void Controls::throwAtPointer(ActorIndex actor, Player& player) {
    const Id& archetype = player.fields.get<Id>("throws");
    if (archetype.empty() || m_world.tick() < player.throwsOn) {
        return;
    }
    player.throwsOn =
        m_world.tick() + ticksIn(player.fields.get<double>("throw_interval"), m_world.tickRate());
    const Pose pose = m_world.pose(actor);
    const Vec3 forward = turnedTowards(pose.forward, m_pointer - pose.position, 180);
    // Over its own head, so that it hits neither the thrower nor a wall that it leans on.
    const Vec3 hand =
        pose.position + ((m_world.middleOf(actor) - pose.position) * 2.0) + Vec3(0.0, 0.1, 0.0);
    m_throws.push_back({actor,
                        {&archetype, hand, forward,
                         launchVelocity(m_pointer - hand, player.fields.get<double>("throw_speed"),
                                        m_world.level().settings.get<double>("gravity"))}});
}

void Controls::order(const PlayerInput& input) {
    const bool hasTarget = input.target && m_world.isAlive(*input.target);
    const std::vector<Id> tags =
        hasTarget ? tagsOf(*m_world.roster()[*input.target].makeUp) : std::vector<Id>();
    const Record* chosen = nullptr;
    for (const Record& control : m_controls) {
        const Id& tag = control.fields.get<Id>("on");
        if (input.isDown && actionOf(control) == ControlAction::OrderUnits &&
            control.fields.get<std::string>("key") == input.key &&
            (tag.empty() ? chosen == nullptr : std::ranges::count(tags, tag) > 0)) {
            chosen = &control;
        }
    }
    const AiDefinition& ai = m_world.bundle().ai;
    const std::optional<std::size_t> event =
        chosen != nullptr ? indexOfId(ai.events, chosen->fields.get<Id>("event")) : std::nullopt;
    if (!event) {
        return;
    }
    const FieldType carried =
        declaredType(ai.events[*event].fields, ai.enums).value_or(ValueType()).element;
    const Operand payload = carried == FieldType::Actor
                                ? operandFor(input.target)
                                : m_pointer * (carried == FieldType::Vector ? 1.0 : 0.0);
    for (const ActorIndex unit : input.units) {
        if (m_world.isAlive(unit)) {
            m_world.raise({static_cast<std::uint32_t>(*event), unit, std::nullopt, payload + 0.0});
        }
    }
}

void Controls::archive(StateArchive& archive) {
    ARCHIVE_FIELDS(archive, m_players, m_pointer, m_target, m_hasTakenOver);
    for (std::size_t control = 0; control < m_controls.size(); ++control) {
        archive.within({m_controls[control].name, m_controls[control].id.text()}, m_held[control]);
    }
    archive.list("queue", m_queue);
}

} // namespace sandtable
