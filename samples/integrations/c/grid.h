// The game's own level: flat cells, with its own collision, sight and paths.
#ifndef GRID_H
#define GRID_H

#include <sandtable/sandtable.h>

enum { GRID_SIDE = 64, GRID_CELLS = GRID_SIDE * GRID_SIDE };
enum { BLOCKS_MOVEMENT = 1, BLOCKS_SIGHT = 2 };

typedef struct Grid {
    unsigned char blocks[GRID_CELLS];
} Grid;

/// From the ground of the export's first level. False if its cells are too many, or are not 1 m.
bool readGrid(Grid* grid, st_bundle bundle);
/// Whether a ball of this radius can go straight, without meeting a cell that blocks this.
bool isClear(const Grid* grid, st_vector from, st_vector to, double radius, int what);
/// Where to head next on the way to `goal`. False if there is no way.
bool findNextCorner(const Grid* grid, st_vector from, st_vector goal, double radius,
                    st_vector* corner);

#endif
