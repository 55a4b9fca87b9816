/// What the C API and the plugin interface have in common.
#ifndef SANDTABLE_TYPES_H
#define SANDTABLE_TYPES_H

// NOLINTBEGIN(modernize-*, performance-enum-size, readability-identifier-naming): this is C.

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(SANDTABLE_BUILDING)
#define ST_API __declspec(dllexport)
#else
#define ST_API
#endif

/// 0 is nobody. No other number is used twice in a run.
typedef uint32_t st_actor;

/// For a plugin: in metres, right-handed, with y up. For a game: in the space of its export.
typedef struct st_vector {
    double x, y, z;
} st_vector;

enum { ST_NONE, ST_BOOL, ST_INT, ST_FLOAT, ST_VECTOR, ST_STRING, ST_ACTOR };

/// Only the member that `type` calls for counts. An enum's option is a string.
typedef struct st_value {
    int32_t type;
    st_actor actor;
    double number; ///< Also a bool or an int.
    st_vector vector;
    const char* text;
} st_value;

typedef struct st_event {
    const char* name;
    st_actor actor; ///< Whom it befell or was sent to. Nobody, if it was sent to many.
    st_actor other; ///< The other party, or the sender.
    st_value payload;
} st_event;

typedef struct st_hit {
    st_actor actor; ///< Nobody, for the level.
    st_vector position;
    st_vector normal;
} st_hit;

/// What ticking a node gives.
enum { ST_SUCCESS, ST_FAILURE, ST_RUNNING };

// NOLINTEND(modernize-*, performance-enum-size, readability-identifier-naming)

#endif
