#include "game.h"

#include <math.h>

static const double bodyRadius = 0.3;
static const double radiansInADegree = 3.14159265358979323846 / 180;

/// Those past the last place all share the first, which is nobody's.
static Body* bodyOf(void* user, st_actor actor) {
    return &((Game*)user)->bodies[actor < MOST_ACTORS ? actor : 0];
}

static void actorCreated(void* user, const st_actor_info* actor) {
    *bodyOf(user, actor->actor) = (Body){.state = actor->state, .exists = true};
}

static void actorDestroyed(void* user, st_actor actor) {
    bodyOf(user, actor)->exists = false;
}

static void readActor(void* user, st_actor actor, st_actor_state* state) {
    *state = bodyOf(user, actor)->state;
}

static void moveTo(void* user, st_actor actor, const st_move* move) {
    bodyOf(user, actor)->move = *move;
    bodyOf(user, actor)->state.move = ST_MOVE_MOVING;
}

static void stopMoving(void* user, st_actor actor) {
    bodyOf(user, actor)->state.move = ST_MOVE_IDLE;
}

static void face(void* user, st_actor actor, const st_vector* direction, double turnRate) {
    bodyOf(user, actor)->aim = *direction;
    bodyOf(user, actor)->turnRate = turnRate;
}

static bool lineOfSight(void* user, const st_vector* from, const st_vector* to, st_actor viewer,
                        st_actor target) {
    (void)viewer;
    (void)target;
    return isClear(&((Game*)user)->grid, *from, *to, 0, BLOCKS_SIGHT);
}

st_host hostFor(Game* game) {
    // Light, sound and path costs are left to the exported level.
    return (st_host){.size = sizeof(st_host),
                     .user = game,
                     .actor_created = actorCreated,
                     .actor_destroyed = actorDestroyed,
                     .read_actor = readActor,
                     .move_to = moveTo,
                     .stop_moving = stopMoving,
                     .face = face,
                     .line_of_sight = lineOfSight};
}

static double distanceBetween(st_vector one, st_vector other) {
    return hypot(other.x - one.x, other.z - one.z);
}

static void turn(Body* body, st_vector towards, double degrees) {
    if (towards.x != 0 || towards.z != 0) {
        const double now = atan2(body->state.forward.z, body->state.forward.x);
        const double lack = remainder(atan2(towards.z, towards.x) - now, 360 * radiansInADegree);
        const double next = now + copysign(fmin(fabs(lack), degrees * radiansInADegree), lack);
        body->state.forward = (st_vector){cos(next), 0, sin(next)};
    }
}

static void walk(const Grid* grid, Body* body, double seconds) {
    st_actor_state* state = &body->state;
    st_vector corner;
    if (distanceBetween(state->position, body->move.goal) <= body->move.stop_distance + 0.3) {
        state->move = ST_MOVE_ARRIVED;
        turn(body, body->move.final_facing, 180);
    } else if (!findNextCorner(grid, state->position, body->move.goal, bodyRadius, &corner)) {
        state->move = ST_MOVE_UNREACHABLE;
    } else {
        const double length = distanceBetween(state->position, corner);
        const double share = length > 0 ? fmin(body->move.speed * seconds / length, 1) : 0;
        const st_vector step = {(corner.x - state->position.x) * share, 0,
                                (corner.z - state->position.z) * share};
        const st_vector next = {state->position.x + step.x, 0, state->position.z + step.z};
        if (share > 0 && isClear(grid, state->position, next, bodyRadius / 2, BLOCKS_MOVEMENT)) {
            state->position = next;
            state->velocity = (st_vector){step.x / seconds, 0, step.z / seconds};
        } else {
            state->move = ST_MOVE_STUCK;
        }
    }
}

/// It strikes whoever has health, and stands where the blow ends.
static void strike(Game* game, st_run run, const st_order* blow) {
    const st_vector end = {blow->place.x + (blow->direction.x * blow->range / 2), 0,
                           blow->place.z + (blow->direction.z * blow->range / 2)};
    for (st_actor actor = 1; actor < MOST_ACTORS; ++actor) {
        Body* body = &game->bodies[actor];
        if (body->exists && actor != blow->actor && body->state.health > 0 &&
            distanceBetween(body->state.position, end) <= blow->range / 2) {
            body->state.health -= blow->amount;
            st_damage(run, actor, blow->amount, blow->actor);
            if (body->state.health <= 0) {
                st_destroy_actor(run, actor);
            }
        }
    }
}

st_result stepGame(Game* game, st_run run) {
    st_run_info info = {.size = sizeof info};
    const st_result result = st_step(run);
    if (result != ST_OK) {
        return result;
    }
    st_get_run(run, &info);
    const double seconds = 1.0 / info.tick_rate;
    for (Body* body = game->bodies + 1; body < game->bodies + MOST_ACTORS; ++body) {
        body->state.velocity = (st_vector){0, 0, 0};
        if (body->exists && body->state.move == ST_MOVE_MOVING) {
            walk(&game->grid, body, seconds);
        }
        const bool aims = body->turnRate > 0;
        turn(body, aims ? body->aim : body->state.velocity,
             (aims ? body->turnRate : 360) * seconds);
        body->turnRate = 0;
    }
    for (st_order order = {.size = sizeof order}; st_poll_order(run, &order) == ST_OK;) {
        if (order.kind == ST_ORDER_SHOT) {
            strike(game, run, &order);
        }
    }
    return ST_OK;
}
