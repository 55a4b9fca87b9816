// The game's own actors. It moves them, and Sandtable tells them where to go.
#ifndef GAME_H
#define GAME_H

#include "grid.h"

enum { MOST_ACTORS = 128 };

typedef struct Body {
    st_actor_state state;
    st_move move;
    st_vector aim; ///< For this tick, or zeros.
    double turnRate;
    bool exists;
} Body;

/// Plain data, so that saving it is a copy.
typedef struct Game {
    Grid grid;
    Body bodies[MOST_ACTORS]; ///< By actor.
} Game;

st_host hostFor(Game* game);
/// One tick of brains, and then one of the game.
st_result stepGame(Game* game, st_run run);

#endif
