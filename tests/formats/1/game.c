/* A game written against version 1.0 of the C API. It runs in this folder.
 * With "--save" it writes the two saved games, and otherwise it loads them and plays on. */
#include <sandtable/sandtable.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SAVED_AT 431
#define MOST_ACTORS 256

#define EXPECT(holds) expect((holds), #holds)
#define TRY(call) expect((call) == ST_OK, #call)

static void expect(bool holds, const char* what) {
    if (!holds) {
        fprintf(stderr, "Expected: %s\n%s\n", what, st_error_message());
        exit(1);
    }
}

/* Binaries that were built against 1.0 pass and take these by value or in arrays. */
static void check_layouts(void) {
    EXPECT(sizeof(st_vector) == 24 && sizeof(st_actor) == 4 && sizeof(st_run) == 8);
    if (sizeof(void*) == 8) {
        EXPECT(sizeof(st_value) == 48 && offsetof(st_value, text) == 40);
        EXPECT(sizeof(st_event) == 64 && sizeof(st_override) == 56 && sizeof(st_key) == 32);
        EXPECT(sizeof(st_actor_state) == 88 && sizeof(st_move) == 72 && sizeof(st_hit) == 56);
        EXPECT(sizeof(st_waypoint) == 32 && offsetof(st_node, state) == 24);
        EXPECT(offsetof(st_host, overlaps) == 128 && offsetof(st_run_def, user) == 64);
    }
    EXPECT(ST_ERROR_INTERNAL == -12 && ST_ACTOR == 6 && ST_RUNNING == 2 && ST_MOVE_STUCK == 7);
    EXPECT(ST_DOOR_ENABLE == 5 && ST_ORDER_CLIP == 5 && ST_COMPONENT_DISABLE == 3);
}

/* The host's actors get wherever they are sent at once. */
static st_actor_state bodies[MOST_ACTORS];

static void created(void* user, const st_actor_info* actor) {
    (void)user;
    bodies[actor->actor % MOST_ACTORS] = actor->state;
}

static void read_actor(void* user, st_actor actor, st_actor_state* state) {
    (void)user;
    *state = bodies[actor % MOST_ACTORS];
}

static void move_to(void* user, st_actor actor, const st_move* move) {
    (void)user;
    bodies[actor % MOST_ACTORS].position = move->goal;
    bodies[actor % MOST_ACTORS].move = ST_MOVE_ARRIVED;
}

static int step(st_run run, int ticks) {
    int events = 0;
    for (; ticks > 0; --ticks) {
        TRY(st_step(run));
        for (st_event event; st_poll_event(run, &event) == ST_OK;) {
            ++events;
        }
    }
    return events;
}

static const st_key papers = {.name = "has_papers"};
static const st_vector extra_post = {36, 0, 26};

static void play_and_save(st_run run, const char* name) {
    const st_vector points[] = {{36, 0, 26}, {36, 0, 21}};
    const st_route_def route = {.size = sizeof route, .name = "Extra beat", .points = points,
                                .point_count = 2};
    TRY(st_add_route(run, &route));
    const st_override own[] = {{"patrol.route", {.type = ST_STRING, .text = "Extra beat"}},
                               {"sight.range", {.type = ST_FLOAT, .number = 3}}};
    const st_actor_def extra = {.size = sizeof extra, .archetype = "Guard", .position = extra_post,
                                .overrides = own, .override_count = 2};
    st_actor guard = 0;
    TRY(st_create_actor(run, &extra, &guard));
    step(run, SAVED_AT);
    TRY(st_set_key(run, &papers, &(st_value){.type = ST_BOOL, .number = 1}));

    const void* bytes = NULL;
    size_t size = 0;
    TRY(st_save(run, &bytes, &size));
    FILE* file = fopen(name, "wb");
    EXPECT(file != NULL && fwrite(bytes, 1, size, file) == size && fclose(file) == 0);
}

static void load_and_play(st_run run, const char* name) {
    static char bytes[1 << 20];
    FILE* file = fopen(name, "rb");
    EXPECT(file != NULL);
    TRY(st_load(run, bytes, fread(bytes, 1, sizeof bytes, file)));
    fclose(file);

    st_run_info info = {.size = sizeof info};
    TRY(st_get_run(run, &info));
    EXPECT(info.tick == SAVED_AT && info.tick_rate == 60 && strcmp(info.level, "warehouse") == 0);
    st_value value;
    TRY(st_get_key(run, &papers, &value));
    EXPECT(value.type == ST_BOOL && value.number == 1);

    st_actor_info last = {.size = sizeof last};
    for (st_actor actor = 0; st_next_actor(run, &actor) == ST_OK;) {
        TRY(st_get_actor(run, actor, &last));
        created(NULL, &last);
    }
    bool patrols = false;
    TRY(st_is_running(run, last.actor, "Patrolling", &patrols));
    EXPECT(patrols && strcmp(last.archetype, "guard") == 0);
    EXPECT(fabs(last.state.position.x - extra_post.x) < 0.5);

    TRY(st_make_noise(run, &(st_vector){34, 0, 21}, 10, 0));
    EXPECT(step(run, 30) > 0);
    TRY(st_is_running(run, last.actor, "Patrolling", &patrols));
    EXPECT(!patrols);
    TRY(st_destroy_actor(run, last.actor));
    EXPECT(st_get_actor(run, last.actor, &last) == ST_ERROR_HANDLE);
}

int main(int argc, char** argv) {
    void (*use)(st_run, const char*) =
        argc > 1 && strcmp(argv[1], "--save") == 0 ? play_and_save : load_and_play;
    check_layouts();
    st_run_def def = {.size = sizeof def, .seed = 7};
    TRY(st_bundle_open("export.json", &def.bundle));
    st_value level;
    TRY(st_bundle_get(def.bundle, "/start_level", &level));
    EXPECT(level.type == ST_STRING);

    const st_host host = {.size = sizeof host, .actor_created = created, .read_actor = read_actor,
                          .move_to = move_to};
    st_run run;
    TRY(st_create_hosted(&def, &host, &run));
    use(run, "hosted.save");
    TRY(st_end(run));
    TRY(st_create_world(&def, NULL, 0, &run));
    use(run, "world.save");
    TRY(st_end(run));
    TRY(st_bundle_close(def.bundle));
    return 0;
}
