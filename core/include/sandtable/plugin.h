/// The C interface between Sandtable and a plugin library. In C++, use plugin_builder.h over it.
///
/// Text is UTF-8, and lasts until the call that it was passed to or returned from has been followed
/// by another. No exception may cross. docs/scripts.md has the rules that keep a run repeatable.
#ifndef SANDTABLE_PLUGIN_H
#define SANDTABLE_PLUGIN_H

#include "sandtable/types.h"

// NOLINTBEGIN(modernize-*, performance-enum-size, readability-identifier-naming): this is C.

#ifdef __cplusplus
extern "C" {
#endif

/// Sandtable refuses a plugin of a version that it does not know.
#define ST_PLUGIN_VERSION 1

#ifdef _WIN32
#define ST_PLUGIN_EXPORT __declspec(dllexport)
#else
#define ST_PLUGIN_EXPORT __attribute__((visibility("default")))
#endif

/// One call of a script. It is valid until that call returns.
typedef struct st_call st_call;

/// What a script can ask of the world. Given an actor that is gone, a name that is unknown or a
/// number that is not finite, a function does nothing, and gives false or zeros.
typedef struct st_world {
    st_actor (*self)(st_call*);
    int64_t (*tick)(st_call*);
    double (*step_seconds)(st_call*);

    bool (*is_alive)(st_call*, st_actor);
    /// Among the placed actors.
    st_actor (*find_actor)(st_call*, const char* name);
    const char* (*name)(st_call*, st_actor);
    st_vector (*position)(st_call*, st_actor);
    st_vector (*forward)(st_call*, st_actor);
    st_vector (*velocity)(st_call*, st_actor);
    double (*health)(st_call*, st_actor);
    /// In kilograms, of a dynamic body or a character.
    double (*mass)(st_call*, st_actor);
    /// A blackboard key that is not a list.
    bool (*get_key)(st_call*, st_actor, const char* key, st_value* value);
    /// A field of a data component, or a script's property.
    bool (*get_field)(st_call*, st_actor, const char* component, const char* field,
                      st_value* value);
    /// It passes through the script's own actor. Above zero, `radius` makes it a ball.
    bool (*cast_ray)(st_call*, st_vector from, st_vector to, double radius, st_hit* hit);
    bool (*overlaps)(st_call*, st_actor, st_actor);

    // These do nothing while drawing.

    /// In [0, 1), from the actor's own stream.
    double (*random)(st_call*);
    bool (*set_key)(st_call*, st_actor, const char* key, const st_value* value);
    bool (*set_field)(st_call*, st_actor, const char* component, const char* field,
                      const st_value* value);
    void (*teleport)(st_call*, st_actor, st_vector position, st_vector forward);
    void (*move_to)(st_call*, st_actor, st_vector goal, double speed);
    /// In N·s. With a `point` in the level, it also turns the body.
    void (*add_impulse)(st_call*, st_actor, st_vector impulse, const st_vector* point);
    /// In newtons, for the next physics step.
    void (*add_force)(st_call*, st_actor, st_vector force, const st_vector* point);
    void (*damage)(st_call*, st_actor, double amount);
    st_actor (*spawn)(st_call*, const char* archetype, st_vector position, st_vector forward,
                      st_vector velocity);
    /// One of the project's events. To nobody, it goes to everyone else. `payload` may be null.
    bool (*send_event)(st_call*, const char* event, st_actor to, const st_value* payload);
    bool (*enable_script)(st_call*, st_actor, const char* script, bool is_enabled);
    void (*log)(st_call*, const char* text);

    // These take effect once all scripts have had the same call.

    void (*destroy)(st_call*, st_actor);
    /// A component goes by its name in the inspector. `archetype` gives the values, and may be
    /// null.
    bool (*add_component)(st_call*, st_actor, const char* component, const char* archetype);
    bool (*remove_component)(st_call*, st_actor, const char* component);
    void (*set_parent)(st_call*, st_actor child, st_actor parent);

    // These work only while drawing. A colour is 0xrrggbb.

    void (*draw_line)(st_call*, st_vector from, st_vector to, uint32_t colour);
    void (*draw_circle)(st_call*, st_vector centre, double radius, uint32_t colour);
    void (*draw_text)(st_call*, st_vector position, const char* text);
} st_world;

typedef struct st_property {
    const char* name;
    const char* help;
    st_value initial; ///< It also gives the type.
    bool is_state;    ///< Checkpointed like the rest, but not shown in the inspector.
} st_property;

enum { ST_ENABLE, ST_UPDATE, ST_LATE_UPDATE, ST_EVENT, ST_DISABLE, ST_DRAW };

/// An instance's properties are all of it that a checkpoint keeps.
typedef struct st_script_type {
    const char* name;
    const char* help;
    const st_property* properties;
    size_t property_count;
    /// The names of events that it hears whomever they concern. It hears its own actor's anyway.
    const char* const* subscriptions;
    size_t subscription_count;
    const void* data; ///< Passed to the functions below.

    /// Null if it failed.
    void* (*create)(const void* data);
    void (*destroy)(const void* data, void* instance);
    st_value (*get)(const void* data, const void* instance, size_t property);
    void (*set)(const void* data, void* instance, size_t property, const st_value* value);
    /// `event` is null unless `moment` is ST_EVENT. It gives null, or else what went wrong, which
    /// stops the instance for good.
    const char* (*run)(const void* data, void* instance, int32_t moment, const st_world* world,
                       st_call* call, const st_event* event);
} st_script_type;

/// One use of a node by one actor, on one tick.
typedef struct st_node_call st_node_call;
struct st_node_call {
    st_actor self;
    int64_t tick;
    /// `state_size` bytes, which may be unaligned. They are zeros as an action starts.
    void* state;
    /// A port goes by its place in the node's type.
    st_value (*read)(const st_node_call*, size_t port);
    void (*write)(const st_node_call*, size_t port, const st_value* value);
    /// False for an actor that is gone.
    bool (*locate)(const st_node_call*, st_actor, st_vector* position);
};

typedef struct st_port {
    const char* name;
    st_value initial; ///< Of any type but a string.
    bool is_output;
} st_port;

/// Its functions are called from several threads at once, so all that changes is in the state.
typedef struct st_node_type {
    const char* name;
    const char* help;
    bool is_condition; ///< A condition gets only `tick`, and has no state.
    const st_port* ports;
    size_t port_count;
    size_t state_size; ///< At most 4,096.
    const void* data;

    void (*start)(const void* data, const st_node_call*); ///< May be null, like `stop`.
    int32_t (*tick)(const void* data, const st_node_call*);
    void (*stop)(const void* data, const st_node_call*);
} st_node_type;

typedef struct st_plugin {
    uint32_t version; ///< ST_PLUGIN_VERSION. It comes first in every version.
    const char* name;
    const st_script_type* scripts;
    size_t script_count;
    const st_node_type* nodes;
    size_t node_count;
} st_plugin;

/// A plugin defines this. All that it gives must last until the library is unloaded.
ST_PLUGIN_EXPORT const st_plugin* st_plugin_entry(void);

#ifdef __cplusplus
}
#endif
// NOLINTEND(modernize-*, performance-enum-size, readability-identifier-naming)

#endif
