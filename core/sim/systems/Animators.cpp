#include "sim/systems/Animators.h"

#include "bundle/looks/Stature.h"
#include "sim/World.h"

namespace sandtable {
namespace {

/// Along its path if it has one, or else as it steers. `turnRate` is how it is turning, in °/s.
Trajectory foresee(const World& world, ActorIndex actor, double turnRate, double stature) {
    constexpr int stepsEach = 5;
    constexpr double seconds = Trajectory::interval / stepsEach;
    const Pose pose = world.pose(actor);
    const Legs legs = world.legs(actor).value_or(
        Legs{.acceleration = 10, .turnRate = 360, .velocity = world.velocity(actor)});
    Vec2 velocity = onGround(legs.velocity);
    Vec2 wish = world.crowd().find(actor) != nullptr ? world.crowd().wishOf(actor) : velocity;
    std::span<const Vec3> path =
        world.takesMoves(actor) && world.moveStatus(actor) == MoveStatus::Moving
            ? world.pathAhead(actor)
            : std::span<const Vec3>();
    // One that aims or strafes keeps its facing, however it goes.
    const bool facesItsWay = glm::dot(onGround(pose.forward), wish) > 0.5 * glm::length(wish) ||
                             turnRate * cross(wish, onGround(pose.forward)) > 0;

    const Placement own{pose.position, pose.forward};
    Vec2 place = onGround(pose.position);
    Vec3 forward = pose.forward;
    Trajectory trajectory{.velocity = onGround(own.toOwn(pose.position + legs.velocity)) / stature};
    // A turn that steering is making goes on for a while.
    const Quat curve =
        glm::angleAxis(glm::radians(std::clamp(turnRate, -90.0, 90.0)) * seconds, Vec3(0, 1, 0));
    for (int step = 0; step < 3 * stepsEach; ++step) {
        while (path.size() > 1 &&
               glm::distance(place, onGround(path.front())) < 2 * seconds * glm::length(wish)) {
            path = path.subspan(1);
        }
        wish = facesItsWay && step < 2 * stepsEach ? onGround(curve * atHeight(wish, 0)) : wish;
        Vec2 wanted = wish;
        if (!path.empty()) {
            const double left = glm::distance(place, onGround(path.back()));
            const double braking =
                std::min(std::sqrt(2 * legs.acceleration * left), left / seconds);
            const Vec2 way = onGround(path.front()) - place;
            wanted =
                way * (std::min(glm::length(wish), braking) / std::max(glm::length(way), 1e-6));
        }
        velocity += noLongerThan(wanted - velocity, legs.acceleration * seconds);
        if (path.size() == 1) {
            // Steps this long would overshoot its goal, and it would seem to turn back.
            velocity =
                noLongerThan(velocity, glm::distance(place, onGround(path.back())) / seconds);
        }
        place += velocity * seconds;
        if (facesItsWay && glm::length(wanted) > 0.2) {
            forward = turnedTowards(forward, atHeight(wanted, 0), legs.turnRate * seconds);
        } else {
            forward =
                directionOf(facingOf(forward) + (std::clamp(turnRate, -150.0, 150.0) * seconds));
        }
        trajectory.places[step / stepsEach] = onGround(own.toOwn(atHeight(place, 0))) / stature;
        trajectory.facings[step / stepsEach] = onGround(own.toOwn(pose.position + forward));
    }
    return trajectory;
}

} // namespace

void Animators::fit(ActorIndex actor, const ActorDefinition& makeUp, const Bundle& bundle) {
    const Fields* component = makeUp.component(animatorComponent());
    if (const auto animator =
            component != nullptr ? Animator::of(*bundle.animation, *component) : std::nullopt) {
        Character character{*animator, statureOf(makeUp, animator->skeleton(), bundle.meshes)};
        animator->search(character.playback, {});
        m_characters.add(actor, std::move(character));
    } else {
        m_characters.remove(actor);
    }
}

void Animators::carryOut(ActorIndex actor, const ClipOrder& order) {
    if (Character* character = m_characters.find(actor)) {
        character->animator.play(character->playback, order.clip, order.repeats);
    }
}

void Animators::step(const World& world) {
    m_characters.forEach([&](ActorIndex actor, Character& character) {
        const Vec3 forward = world.pose(actor).forward;
        const Vec3 before = std::exchange(character.lastForward, forward);
        const std::optional<Legs> legs = world.legs(actor);
        const double speed = glm::length(onGround(legs ? legs->velocity : world.velocity(actor)));
        const Animator& animator = character.animator;
        const bool mustSearch =
            animator.advance(character.playback, 1.0 / world.tickRate(), speed / character.stature);
        // In turns, so that no one tick has all the searches.
        if (mustSearch || (world.tick() + actor) % animator.searchInterval() == 0) {
            const double turned =
                std::atan2(cross(onGround(forward), onGround(before)), glm::dot(forward, before));
            animator.search(
                character.playback,
                foresee(world, actor, glm::degrees(turned) * world.tickRate(), character.stature));
        }
    });
}

} // namespace sandtable
