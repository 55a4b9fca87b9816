#include "grid.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static st_value valueAt(st_bundle bundle, const char* pattern, ...) {
    char pointer[128];
    va_list arguments;
    va_start(arguments, pattern);
    vsnprintf(pointer, sizeof pointer, pattern, arguments);
    va_end(arguments);
    st_value value = {.text = ""};
    st_bundle_get(bundle, pointer, &value);
    return value;
}

static int blocksOfKind(st_bundle bundle, int kind) {
    const char* id = valueAt(bundle, "/levels/0/cells/storeys/0/kinds/%d/material", kind).text;
    for (int index = 0; index < valueAt(bundle, "/materials").number; ++index) {
        if (strcmp(valueAt(bundle, "/materials/%d/id", index).text, id) == 0) {
            const bool movement = valueAt(bundle, "/materials/%d/blocks_movement", index).number;
            const bool sight = valueAt(bundle, "/materials/%d/blocks_sight", index).number;
            return (movement ? BLOCKS_MOVEMENT : 0) | (sight ? BLOCKS_SIGHT : 0);
        }
    }
    return BLOCKS_MOVEMENT;
}

bool readGrid(Grid* grid, st_bundle bundle) {
    const int height = (int)valueAt(bundle, "/levels/0/cells/height").number;
    if (valueAt(bundle, "/levels/0/cell_size").number != 1 || height > GRID_SIDE ||
        valueAt(bundle, "/levels/0/cells/width").number > GRID_SIDE) {
        return false;
    }
    memset(grid->blocks, BLOCKS_MOVEMENT, sizeof grid->blocks);
    for (int row = 0; row < height; ++row) {
        // A row is pairs of a count and a kind.
        const int numbers = (int)valueAt(bundle, "/levels/0/cells/storeys/0/rows/%d", row).number;
        int cell = row * GRID_SIDE;
        for (int at = 0; at < numbers; at += 2) {
            const char* pattern = "/levels/0/cells/storeys/0/rows/%d/%d";
            const int count = (int)valueAt(bundle, pattern, row, at).number;
            const int kind = (int)valueAt(bundle, pattern, row, at + 1).number;
            memset(&grid->blocks[cell], blocksOfKind(bundle, kind), count);
            cell += count;
        }
    }
    return true;
}

/// -1 outside the grid.
static int cellAt(double x, double z) {
    return x >= 0 && z >= 0 && x < GRID_SIDE && z < GRID_SIDE ? ((int)z * GRID_SIDE) + (int)x : -1;
}

static bool blocks(const Grid* grid, int cell, int what) {
    return cell < 0 || (grid->blocks[cell] & what) != 0;
}

static st_vector middleOf(int cell) {
    const int row = cell / GRID_SIDE;
    return (st_vector){(cell % GRID_SIDE) + 0.5, 0, row + 0.5};
}

bool isClear(const Grid* grid, st_vector from, st_vector to, double radius, int what) {
    const int steps = 1 + (int)(10 * hypot(to.x - from.x, to.z - from.z));
    for (int step = 1; step <= steps; ++step) {
        const double x = from.x + ((to.x - from.x) * step / steps);
        const double z = from.z + ((to.z - from.z) * step / steps);
        if (blocks(grid, cellAt(x - radius, z - radius), what) ||
            blocks(grid, cellAt(x + radius, z - radius), what) ||
            blocks(grid, cellAt(x - radius, z + radius), what) ||
            blocks(grid, cellAt(x + radius, z + radius), what)) {
            return false;
        }
    }
    return true;
}

/// Breadth first from the goal: for each cell, the next one on the way, or -1.
static void flood(const Grid* grid, int goal, int* next) {
    static const int sides[4][2] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    int queue[GRID_CELLS] = {goal};
    memset(next, -1, GRID_CELLS * sizeof(int));
    next[goal] = goal;
    for (int head = 0, tail = 1; head < tail; ++head) {
        const st_vector here = middleOf(queue[head]);
        for (int side = 0; side < 4; ++side) {
            const int cell = cellAt(here.x + sides[side][0], here.z + sides[side][1]);
            if (!blocks(grid, cell, BLOCKS_MOVEMENT) && next[cell] < 0) {
                next[cell] = queue[head];
                queue[tail++] = cell;
            }
        }
    }
}

bool findNextCorner(const Grid* grid, st_vector from, st_vector goal, double radius,
                    st_vector* corner) {
    int cell = cellAt(from.x, from.z);
    const int last = cellAt(goal.x, goal.z);
    if (cell < 0 || blocks(grid, last, BLOCKS_MOVEMENT)) {
        return false;
    }
    *corner = goal;
    if (cell == last || isClear(grid, from, goal, radius, BLOCKS_MOVEMENT)) {
        return true;
    }
    int next[GRID_CELLS];
    flood(grid, last, next);
    if (next[cell] < 0) {
        return false;
    }
    // As far along the way as it can walk straight.
    while (cell != last && isClear(grid, from, middleOf(next[cell]), radius, BLOCKS_MOVEMENT)) {
        cell = next[cell];
    }
    *corner = middleOf(cell);
    return true;
}
