// Hosts the export of samples/stealth, and tells what its guards do. Once two of them are chasing,
// it saves, plays on, loads, and checks that the same happens again.
//
//     hosted-guards stealth.json [guards.sandtrace]
#include "game.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char* const states[] = {"Patrolling", "Investigating", "Chasing", "Searching"};

static void require(st_result result) {
    if (result < 0) {
        fprintf(stderr, "%s\n", st_error_message());
        exit(1);
    }
}

static st_actor_info infoOf(st_run run, st_actor actor) {
    st_actor_info info = {.size = sizeof info, .name = "Someone"};
    st_get_actor(run, actor, &info);
    return info;
}

/// Null for an actor that is in none of them.
static const char* stateOf(st_run run, st_actor actor) {
    for (size_t state = 0; state < sizeof states / sizeof *states; ++state) {
        bool isIn = false;
        require(st_is_running(run, actor, states[state], &isIn));
        if (isIn) {
            return states[state];
        }
    }
    return NULL;
}

/// Prints what is new, and gives how many are chasing.
static int report(st_run run, int tick, const char** before) {
    for (st_event event; st_poll_event(run, &event) == ST_OK;) {
        if (strcmp(event.name, "Told") == 0) {
            printf("%5d  %s hears the alarm from %s\n", tick, infoOf(run, event.actor).name,
                   infoOf(run, event.other).name);
        }
    }
    int chasing = 0;
    for (st_actor actor = 0; st_next_actor(run, &actor) == ST_OK && actor < MOST_ACTORS;) {
        const char* state = stateOf(run, actor);
        if (state != NULL && state != before[actor]) {
            const st_actor_info info = infoOf(run, actor);
            printf("%5d  %s: %s, at (%.1f, %.1f)\n", tick, info.name, state, info.state.position.x,
                   info.state.position.z);
        }
        before[actor] = state;
        chasing += state != NULL && strcmp(state, "Chasing") == 0;
    }
    return chasing;
}

static uint64_t playOn(Game* game, st_run run) {
    for (int tick = 0; tick < 600; ++tick) {
        require(stepGame(game, run));
    }
    uint64_t hash = 0;
    require(st_hash(run, &hash));
    return hash;
}

/// A real game would write both parts to a file.
static bool repeatsFromASave(Game* game, st_run run) {
    static Game savedGame;
    const void* savedBrains = NULL;
    size_t size = 0;
    require(st_save(run, &savedBrains, &size));
    savedGame = *game;
    printf("Saved mid-chase, in %lu bytes.\n", (unsigned long)size);

    const uint64_t first = playOn(game, run);
    require(st_load(run, savedBrains, size));
    *game = savedGame;
    return playOn(game, run) == first;
}

int main(int argc, char** argv) {
    static Game game;
    st_bundle bundle;
    require(st_bundle_open(argc > 1 ? argv[1] : "stealth.json", &bundle));
    if (!readGrid(&game.grid, bundle)) {
        fprintf(stderr, "This game needs a level of up to %d cells of 1 m a side.\n", GRID_SIDE);
        return 1;
    }
    const st_host host = hostFor(&game);
    const st_run_def def = {.size = sizeof def, .bundle = bundle};
    st_run run;
    require(st_create_hosted(&def, &host, &run));
    require(st_trace(run, argc > 2 ? argv[2] : NULL));

    const char* before[MOST_ACTORS] = {NULL};
    int chasing = 0;
    for (int tick = 0; tick < 7200 && chasing < 2; ++tick) {
        require(stepGame(&game, run));
        chasing = report(run, tick, before);
    }
    const bool repeats = chasing >= 2 && repeatsFromASave(&game, run);
    puts(repeats ? "Restored: the next 600 ticks were the same." : "That did not go as it should.");
    st_end(run);
    st_bundle_close(bundle);
    return repeats ? 0 : 1;
}
