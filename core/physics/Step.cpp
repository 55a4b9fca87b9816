#include "physics/Step.h"

#include "physics/Bounds.h"
#include "physics/Character.h"
#include "physics/FastBodies.h"

namespace sandtable::physics {
namespace {

void headForTarget(LiveBody& body, double seconds) {
    body.twist = {};
    if (body.hasTarget) {
        body.twist.linear =
            noLongerThan((body.target.position - body.place.position) / seconds, topSpeed);
        if (body.target.rotation != body.place.rotation) {
            const Quat turn = body.target.rotation * glm::conjugate(body.place.rotation);
            body.twist.angular = noLongerThan(vectorOf(turn) / seconds, topSpin);
        }
    }
}

/// One that had none has stopped, and the last of the led takes its slot.
void arriveAtTarget(Scene& scene, LiveBody& body) {
    if (!std::exchange(body.hasTarget, false)) {
        scene.delist(body);
        return;
    }
    // After a leap it may be in a sleeper that it was never seen moving next to.
    const Vec3 travel = body.target.position - body.place.position;
    body.place = body.target;
    scene.tree.update(body);
    if (glm::dot(travel, travel) > 0.25 * 0.25) {
        scene.disturb(body);
    }
}

void stepDynamics(Scene& scene, Simulation& simulation, double seconds) {
    // Bullet's joints wake nothing.
    for (const auto& [id, joint] : scene.joints) {
        if ((joint.hasMotor() && joint.definition.motorSpeed != 0) ||
            scene.at(joint.definition.other).isStirring()) {
            scene.at(id).wake();
        }
    }
    for (const auto& [id, body] : scene.dynamics) {
        body->next = body->place;
    }
    simulation.step(seconds);
    for (const auto& [id, body] : scene.dynamics) {
        if (body->isAwake()) {
            body->next = boundedPlace(body->next);
        }
    }
    stopFastBodies(scene, seconds);
    for (const auto& [id, body] : scene.dynamics) {
        if (!body->isAwake()) {
            continue;
        }
        body->place = body->next;
        body->force = body->torque = Vec3(0.0);
        body->bound();
        scene.tree.update(*body);
        // What has fallen off the level comes to rest at the edge of space.
        if (const Vec3 far = glm::abs(body->place.position);
            std::max({far.x, far.y, far.z}) >= maxCoordinate) {
            body->twist = {};
            body->isAsleep = true;
        }
    }
}

} // namespace

void stepScene(Scene& scene, Simulation& simulation, double seconds) {
    // With nothing to shove, one pass over a crowd is enough.
    const bool hasDynamics = !scene.dynamics.empty();
    for (std::size_t slot = scene.led.size(); slot-- > 0;) {
        LiveBody& body = *scene.led[slot];
        headForTarget(body, seconds);
        if (!hasDynamics) {
            arriveAtTarget(scene, body);
        }
    }
    for (const auto& [id, body] : scene.characters) {
        aimCharacter(scene, *body);
    }
    if (hasDynamics) {
        stepDynamics(scene, simulation, seconds);
        for (std::size_t slot = scene.led.size(); slot-- > 0;) {
            arriveAtTarget(scene, *scene.led[slot]);
        }
    }
    for (const auto& [id, body] : scene.characters) {
        moveCharacter(scene, *body, seconds);
    }
    for (const auto& [id, body] : scene.characters) {
        noteCharacterContacts(scene, *body);
    }
    scene.contacts.settle([&](const BodyPair& pair) {
        return std::ranges::none_of(std::array{pair.first, pair.second}, [&](BodyId id) {
            return scene.at(id).isAwake() || scene.at(id).isCharacter();
        });
    });
}

} // namespace sandtable::physics
