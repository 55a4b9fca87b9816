/// Runs an export in a game. docs/c.md is the guide; in C++, use runtime.h over it.
///
/// - A function that fails gives a negative result and changes nothing. No exception comes out.
/// - Set each `size` to the `sizeof` its struct, and zero all that you do not set. Later versions
///   add members at the end.
/// - Text is UTF-8. What a run gives lasts until its next step or its end.
/// - Vectors, distances and speeds are in the game's space, as the export declares it. Floats in
///   keys and ports, and the fields of built-in components, are as the designer sees them.
/// - Keys, data fields and custom nodes go by their names. All else goes by its name or its id.
/// - A callback may use st_get_…, st_find_…, st_next_actor and st_is_running, and a node the
///   functions that take it. Any other gives ST_ERROR_BUSY.
/// - One thread at a time may use a run. Runs share nothing that changes, so each can have its own.
#ifndef SANDTABLE_SANDTABLE_H
#define SANDTABLE_SANDTABLE_H

#include "sandtable/types.h"

// NOLINTBEGIN(modernize-*, performance-enum-size, readability-identifier-naming): this is C.

#ifdef __cplusplus
extern "C" {
#endif

// ---- Results

typedef int32_t st_result;

enum {
    ST_OK = 0,
    ST_EMPTY = 1,               ///< There is no more to poll or to list.
    ST_ERROR_HANDLE = -1,       ///< A bundle, a run, an actor or a node's call that is not there.
    ST_ERROR_ARGUMENT = -2,     ///< A null pointer, a wrong `size`, or a number out of range.
    ST_ERROR_FILE = -3,         ///< It cannot be read or written.
    ST_ERROR_BUNDLE = -4,       ///< It is damaged, is too new, or cannot take over the run.
    ST_ERROR_NOT_FOUND = -5,    ///< Nothing has that name.
    ST_ERROR_TYPE = -6,         ///< The value is not of the declared type.
    ST_ERROR_UNBOUND = -7,      ///< The message lists every custom node that has no code.
    ST_ERROR_BUSY = -8,         ///< A callback has tried to change the run that called it.
    ST_ERROR_SAVE = -9,         ///< It is damaged, or is of another bundle, level or kind of run.
    ST_ERROR_LIMIT = -10,       ///< There is no room.
    ST_ERROR_UNSUPPORTED = -11, ///< It is for the other kind of run.
    ST_ERROR_INTERNAL = -12     ///< Such as no memory. The run can then only be loaded or ended.
};

/// Why this thread's latest failed call failed. It lasts until the next one fails.
ST_API const char* st_error_message(void);
/// If that was a damaged bundle, the JSON Pointer of the value at fault. Otherwise "".
ST_API const char* st_error_path(void);
/// Such as "1.2.0".
ST_API const char* st_version(void);

// ---- Bundles

/// Handles are never used twice, and one of zeros is never valid.
typedef struct st_bundle {
    uint64_t id;
} st_bundle;

typedef struct st_run {
    uint64_t id;
} st_run;

ST_API st_result st_bundle_open(const char* file, st_bundle* bundle);
ST_API st_result st_bundle_parse(const void* bytes, size_t size, st_bundle* bundle);
/// Its runs go on.
ST_API st_result st_bundle_close(st_bundle bundle);

/// Reads any of the export by a JSON Pointer, such as "/levels/0/cell_size". A number is a float,
/// null is none, and a list or an object is the int that counts its members. Text lasts until the
/// bundle is closed.
ST_API st_result st_bundle_get(st_bundle bundle, const char* pointer, st_value* value);
/// The same for a list of three numbers, as a point in the game's space.
ST_API st_result st_bundle_get_point(st_bundle bundle, const char* pointer, st_vector* point);

// ---- The game's own nodes

/// One call of a node for one actor. It is valid until that call returns.
typedef struct st_node {
    st_run run;
    st_actor actor;
    uint32_t child_count;
    int64_t tick;
    /// `state_size` bytes, aligned for any type. They are zeros as the node starts, and are saved
    /// with the run, so they must hold no pointer.
    void* state;
} st_node;

/// Binds the custom node of this name. A name that the bundle lacks is passed over.
typedef struct st_node_def {
    size_t size;
    const char* name;
    size_t state_size; ///< At most 4,096. A condition has none.
    void* user;
    /// Gives ST_SUCCESS, ST_FAILURE or ST_RUNNING. A condition gets no other call.
    int32_t (*tick)(void* user, const st_node* node);
    void (*start)(void* user, const st_node* node); ///< Just before its first tick. May be null.
    void (*stop)(void* user, const st_node* node);  ///< If it is interrupted. May be null.
} st_node_def;

ST_API st_result st_read_port(const st_node* node, const char* port, st_value* value);
/// Not an input. Under `parallel_for`, a string must be one that the run already holds.
ST_API st_result st_write_port(const st_node* node, const char* port, const st_value* value);
/// Fills up to `room` items, and gives how many there are.
ST_API st_result st_read_list_port(const st_node* node, const char* port, st_value* items,
                                   size_t room, size_t* count);
ST_API st_result st_write_list_port(const st_node* node, const char* port, const st_value* items,
                                    size_t count);
/// Where the node's actor knows another to be. ST_EMPTY if it does not.
ST_API st_result st_locate(const st_node* node, st_actor other, st_vector* position);
/// From the `tick` of a decorator or a composite. Those left running stop when it ends.
ST_API st_result st_tick_child(const st_node* node, uint32_t child, int32_t* status);
ST_API st_result st_stop_child(const st_node* node, uint32_t child);

// ---- The game as the host

enum {
    ST_MOVE_IDLE,
    ST_MOVE_MOVING,
    ST_MOVE_ARRIVED,
    ST_MOVE_PARTIAL, ///< It got as near as it could.
    ST_MOVE_UNREACHABLE,
    ST_MOVE_OFF_MESH, ///< The actor or the goal is nowhere that it could walk.
    ST_MOVE_OUT_OF_BUDGET,
    ST_MOVE_STUCK
};

typedef struct st_actor_state {
    st_vector position; ///< Of its feet.
    st_vector forward;  ///< A direction. Its upward part is passed over.
    st_vector velocity;
    double health;
    int32_t move; ///< How its latest move is going. A result lasts until the next move or stop.
} st_actor_state;

typedef struct st_actor_info {
    size_t size;
    st_actor actor;
    int32_t result; ///< Of its graph's root on its latest think.
    const char* name;
    // Ids, or "" for none.
    const char* id;
    const char* archetype;
    const char* team;
    const char* graph;
    st_actor_state state;
} st_actor_info;

typedef struct st_move {
    st_vector goal;
    double speed;           ///< Already held to the actor's top speed.
    double stop_distance;   ///< It has arrived when this much of the way is left.
    st_vector final_facing; ///< The direction to turn to on arriving, or zeros.
    bool allow_partial;     ///< If there is no way, go as near as possible.
} st_move;

/// Any may be null. A question that the game leaves unanswered is put to the exported level.
typedef struct st_host {
    size_t size;
    void* user;

    /// For placed actors too, in st_create_hosted once it has set `run`. st_load calls neither.
    void (*actor_created)(void* user, const st_actor_info* actor);
    void (*actor_destroyed)(void* user, st_actor actor);
    /// For each actor, as a step begins. `state` comes as the run last knew it, so a move is
    /// ST_MOVE_MOVING from `move_to` until this says otherwise.
    void (*read_actor)(void* user, st_actor actor, st_actor_state* state);

    // After all have thought, in actor order.

    /// Replaces any move that is under way. Without it, every move fails.
    void (*move_to)(void* user, st_actor actor, const st_move* move);
    void (*stop_moving)(void* user, st_actor actor);
    /// For this tick: turn that way at up to `turn_rate` degrees a second, wherever it is going.
    /// Without it, a Face node ends only if `read_actor` leaves `forward` as it comes.
    void (*face)(void* user, st_actor actor, const st_vector* direction, double turn_rate);
    /// For this tick: take this velocity and facing, unless a move is under way.
    void (*steer)(void* user, st_actor actor, const st_vector* velocity, const st_vector* forward);

    // Questions. Under `parallel_for`, several threads ask at once.

    /// Between two eyes. The bodies of `viewer` and `target`, who may be nobody, do not count.
    bool (*line_of_sight)(void* user, const st_vector* from, const st_vector* to, st_actor viewer,
                          st_actor target);
    /// The length of the way round whatever blocks sound. Below 0, or above `most`, it is unheard.
    double (*sound_distance)(void* user, const st_vector* from, const st_vector* to, double most);
    /// As a length of plain floor. Below 0 if there is no way.
    double (*path_cost)(void* user, st_actor actor, const st_vector* from, const st_vector* to);
    /// Moves `point` to where the actor could stand, at it or just beside it.
    bool (*floor_at)(void* user, st_actor actor, st_vector* point);
    /// One that it can walk to. The same seed in the same world must give the same point.
    bool (*random_point)(void* user, st_actor actor, double radius, uint32_t seed,
                         st_vector* point);
    /// A number, 0 or 1 for a bool, or the place of an enum's option. False if it is unpainted.
    bool (*painted_value)(void* user, const char* layer, const st_vector* place, double* value);
    /// The first thing that a ball of this radius meets. Without it, only the level's cells do.
    bool (*cast_ray)(void* user, const st_vector* from, const st_vector* to, double radius,
                     st_actor except, st_hit* hit);
    /// Whether their bodies cut into each other. Without it, none do.
    bool (*overlaps)(void* user, st_actor one, st_actor other);
} st_host;

// ---- Runs

typedef struct st_run_def {
    size_t size;
    st_bundle bundle;
    /// Null for the start level, if there is one. A hosted run also takes "" for none.
    const char* level;
    uint64_t seed;
    const st_node_def* nodes;
    size_t node_count;
    /// Lets a custom node that is unbound run its stand-in, as in the preview.
    bool allow_stand_ins;
    /// May be null. It calls `task` once for each index below `count`, on any threads, and waits.
    /// Results do not depend on it.
    void (*parallel_for)(void* user, size_t count, void (*task)(void* context, size_t index),
                         void* context);
    void* user;
} st_run_def;

/// The game moves the actors. `host` may be null, for brains with no world.
ST_API st_result st_create_hosted(const st_run_def* def, const st_host* host, st_run* run);
/// It stops nothing and calls no callback.
ST_API st_result st_end(st_run run);
/// One tick.
ST_API st_result st_step(st_run run);

typedef struct st_run_info {
    size_t size;
    int64_t tick;      ///< How many have run.
    int32_t tick_rate; ///< Call st_step this many times a second.
    const char* level; ///< Its id, or "".
} st_run_info;

ST_API st_result st_get_run(st_run run, st_run_info* info);
/// Of all its state. For a whole world that is left alone, it is what `sandtable run` prints.
ST_API st_result st_hash(st_run run, uint64_t* hash);
/// The names of the custom nodes that run their stand-ins, from index 0 until ST_EMPTY.
ST_API st_result st_get_unbound(st_run run, size_t index, const char** name);

/// The bytes last until the next st_save, or the run's end.
ST_API st_result st_save(st_run run, const void** bytes, size_t* size);
/// The run must have the bundle, the level and the nodes that the saved one had.
ST_API st_result st_load(st_run run, const void* bytes, size_t size);
/// Goes on under another export of the project. A node keeps its state if its id, type and
/// ancestors are unchanged, and is otherwise stopped.
ST_API st_result st_reload(st_run run, st_bundle bundle);
/// Writes each step to a file that the editor can follow. Null stops that.
ST_API st_result st_trace(st_run run, const char* file);

// ---- Actors

/// `name` is an actor key, or "COMPONENT.FIELD" as in "sight.range". The component is added if it
/// is lacking. A reference is a string. For a list, give the name once for each item.
typedef struct st_override {
    const char* name;
    st_value value;
} st_override;

typedef struct st_actor_def {
    size_t size;
    const char* archetype; ///< Null for one that has only its overrides.
    st_vector position;
    st_vector forward; ///< Zeros for the designer's facing of 0.
    const st_override* overrides;
    size_t override_count;
} st_actor_def;

ST_API st_result st_create_actor(st_run run, const st_actor_def* def, st_actor* actor);
/// Its graph is stopped first.
ST_API st_result st_destroy_actor(st_run run, st_actor actor);
ST_API st_result st_override_actor(st_run run, st_actor actor, const st_override* overrides,
                                   size_t count);
ST_API st_result st_swap_brain(st_run run, st_actor actor, const char* graph);

ST_API st_result st_get_actor(st_run run, st_actor actor, st_actor_info* info);
ST_API st_result st_find_actor(st_run run, const char* name, st_actor* actor);
/// Moves `actor` on to the next that is alive. Start from 0, and go on until ST_EMPTY.
ST_API st_result st_next_actor(st_run run, st_actor* actor);
/// Whether a node or a state of that name is running in its brain, as for choosing an animation.
/// Some graph of the bundle must have one.
ST_API st_result st_is_running(st_run run, st_actor actor, const char* node, bool* answer);

// ---- Keys and fields

/// With an actor, any key that the top of its graph can name: local, actor, team or world. Built-in
/// values such as "suspicion" and "enemy" can be read too.
typedef struct st_key {
    const char* name;
    st_actor actor;       ///< Nobody, for a world key or with `team`.
    const char* team;     ///< For a team key, in place of an actor.
    const char* subgraph; ///< For a local key below the top: the Subgraph node that runs its graph.
} st_key;

ST_API st_result st_get_key(st_run run, const st_key* key, st_value* value);
/// An int will do for a float.
ST_API st_result st_set_key(st_run run, const st_key* key, const st_value* value);
/// Fills up to `room` items, and gives how many there are.
ST_API st_result st_get_list(st_run run, const st_key* key, st_value* items, size_t room,
                             size_t* count);
ST_API st_result st_set_list(st_run run, const st_key* key, const st_value* items, size_t count);
/// Of a data component, such as a stock.
ST_API st_result st_get_field(st_run run, st_actor actor, const char* field, st_value* value);
ST_API st_result st_set_field(st_run run, st_actor actor, const char* field, const st_value* value);

// ---- Telling it what happens

/// Brains hear it when they next think. With no `actor`, it goes to everyone but the sender, or
/// only to `team` if that is not null. It may be a built-in event.
ST_API st_result st_send_event(st_run run, const st_event* event, const char* team);
/// `source` may be nobody. Its own team ignores it.
ST_API st_result st_make_noise(st_run run, const st_vector* place, double range, st_actor source);
/// Raises Damaged, and lets the actor feel who did it. In a hosted run its health is the game's.
ST_API st_result st_damage(st_run run, st_actor actor, double amount, st_actor by);

enum { ST_DOOR_OPEN, ST_DOOR_CLOSE, ST_DOOR_LOCK, ST_DOOR_UNLOCK, ST_DOOR_DISABLE, ST_DOOR_ENABLE };

/// Works the level's doors, bridges and links of that name, from the next step on.
ST_API st_result st_set_door(st_run run, const char* door, int32_t change);

typedef struct st_door_info {
    size_t size;
    bool is_open;
    bool is_locked;
    bool is_enabled; ///< Otherwise nobody gets through.
} st_door_info;

/// Of the first of that name.
ST_API st_result st_get_door(st_run run, const char* door, st_door_info* info);

typedef struct st_route_def {
    size_t size;
    const char* name; ///< For the override "patrol.route". It must be new.
    const st_vector* points;
    size_t point_count;
    const double* waits; ///< In seconds, one for each point. May be null.
    bool goes_back;      ///< The same way, rather than from the last point to the first.
} st_route_def;

ST_API st_result st_add_route(st_run run, const st_route_def* def);

typedef struct st_slots_def {
    size_t size;
    const char* tag; ///< What Claim nodes ask for.
    st_vector position;
    st_vector forward;
    int32_t count;  ///< Side by side. 0 for 1.
    int32_t queue;  ///< How many can wait their turn.
    double spacing; ///< 0 for a metre.
} st_slots_def;

/// It makes an actor that has only Slots. Destroy that to take them away.
ST_API st_result st_add_slots(st_run run, const st_slots_def* def, st_actor* object);

// ---- Hearing what happened. Each gives the latest step's, oldest first, and then ST_EMPTY.

ST_API st_result st_poll_event(st_run run, st_event* event);

typedef struct st_log_line {
    size_t size;
    st_actor actor;
    const char* text;
    const char* code; ///< Of a problem; "" for what a Log node or a script wrote.
} st_log_line;

ST_API st_result st_poll_log(st_run run, st_log_line* line);

// ---- Hosted runs alone

enum {
    ST_ORDER_SHOT,      ///< One bullet of the weapon `name`, from `place` along `direction`.
    ST_ORDER_DAMAGE,    ///< `amount`, to `target`. Below 0 it heals. Answer with st_damage.
    ST_ORDER_PUSH,      ///< `direction` on `target`: an impulse, or a force for `amount` seconds.
    ST_ORDER_DOOR,      ///< The door `name` has had this `change`, from whoever. Show it.
    ST_ORDER_COMPONENT, ///< `change` to the component `name` of `target`.
    /// Show the clip `name`, of `amount` seconds; over and over if `change` is 1. With no name,
    /// stop it.
    ST_ORDER_CLIP
};

enum { ST_COMPONENT_ADD, ST_COMPONENT_REMOVE, ST_COMPONENT_ENABLE, ST_COMPONENT_DISABLE };

/// What a brain wants of the game besides moving. Pass over a kind that you do not know.
typedef struct st_order {
    size_t size;
    int32_t kind;
    int32_t change;
    st_actor actor; ///< Who gave it. Like `target`, it may be gone by now.
    st_actor target;
    const char* name;
    st_vector place;
    st_vector direction;
    double amount;
    double range; ///< Of a shot, whose `amount` is its damage.
    double speed; ///< Of a shot. 0 is a ray.
} st_order;

ST_API st_result st_poll_order(st_run run, st_order* order);

typedef struct st_waypoint {
    st_vector position;
    bool by_link; ///< It is reached by a jump, a ladder or a teleport.
} st_waypoint;

/// For a game with no paths of its own: the actor's way on the exported navmesh, with the doors
/// that it can pass. It fills up to `room` points, the first of which is `from`, and gives how
/// many there are. `outcome` is how the move would end: ST_MOVE_ARRIVED, or why not. The way
/// leads right to the goal: stopping short of it is for the game.
ST_API st_result st_find_path(st_run run, st_actor actor, const st_vector* from,
                              const st_move* move, st_waypoint* points, size_t room, size_t* count,
                              int32_t* outcome);

// ---- The whole world. These three are in sandtable::runtime, and not in sandtable::agents.

struct st_plugin;

/// We move the actors, with our crowd and physics. The plugins' tables give scripts and more
/// nodes, and must outlive the run.
ST_API st_result st_create_world(const st_run_def* def, const struct st_plugin* const* plugins,
                                 size_t count, st_run* run);
ST_API st_result st_teleport(st_run run, st_actor actor, const st_vector* position,
                             const st_vector* forward);

typedef struct st_input {
    size_t size;
    const char* key; ///< As the project's controls name it: "W", "shift", "left_click".
    bool is_released;
    st_vector pointer;
    st_actor target;       ///< Under the pointer.
    const st_actor* units; ///< Those that are selected.
    size_t unit_count;
} st_input;

/// It is taken as the next step begins.
ST_API st_result st_give_input(st_run run, const st_input* input);

#ifdef __cplusplus
}
#endif

// NOLINTEND(modernize-*, performance-enum-size, readability-identifier-naming)

#endif
