/* The robot's data layout, which is private to the simulator directory. */
#pragma once

#include "maze/route.h"
#include "solve/core/solver_kind.h"

struct ms_locator {
    struct ms_robot *robot;
};

/* The state of one bitmap cell. MS_EXIT_BITS are its exits; they are zero on a goal, so that one
 * test detects both a goal and an enclosed cell. MS_UNVISITED_BITS are all set until the cell is
 * visited: one bit for each direction from which it can be sensed. The byte is wrapped in a struct
 * so that the compiler can assume that a store to it aliases nothing else. */
struct ms_robot_cell {
    uint8_t bits;
};

constexpr unsigned MS_UNVISITED_BITS = 0x0F;
constexpr unsigned MS_EXIT_BITS = 0xF0;

/* One route letter, wrapped in a struct so that a store to it aliases no other type. */
struct ms_move {
    char letter;
};

/* A corridor that the robot has traversed, cached so that backtracking through it takes O(1). */
struct ms_corridor_segment {
    struct ms_robot_cell *end;
    int32_t offset; /* from the first cell to `end` */
    uint16_t steps, turns;
};

/* The robot's heading before its first step. */
constexpr unsigned MS_NO_DIRECTION = 4;

/* The quarter turns from each heading, including MS_NO_DIRECTION, to each direction. */
static const uint8_t ms_quarter_turns[5][4] = {
    {0, 2, 1, 1}, {2, 0, 1, 1}, {1, 1, 0, 2}, {1, 1, 2, 0}, {0, 0, 0, 0}};

/* The minimum free capacity of the walk after compaction, so that compaction is infrequent. */
constexpr size_t MS_MIN_WALK_RESERVE = 256;

struct ms_robot {
    /* The fields that every step uses. */
    struct ms_robot_cell *cell, *start;
    unsigned sensors; /* the exits in the high nibble, and the unvisited exits in the low nibble */
    size_t steps_until_checkpoint; /* 0 once the robot has stopped */
    ptrdiff_t offsets[4];          /* the index offset of one step in each direction */
    bool has_loops;                /* the walk may visit a cell twice */
    struct ms_move *walk_end;
    unsigned heading;
    ptrdiff_t forward_offset; /* offsets[heading] */
    uint64_t advance_count;   /* steps onto unvisited cells */
    uint64_t turn_count;
    int64_t max_record_count;
    struct ms_event_emitter *emitter; /* nullptr if there is no observer */
    ms_rules forbidden;
    struct ms_order order;
    struct ms_random random;
    MS_ARRAY(struct ms_corridor_segment) segments; /* a stack, with a sentinel at the bottom */
    /* For each heading and set of exits, 4 * offset + direction of the only exit other than the one
     * behind the robot; or 0 if the cell is not a corridor. */
    ptrdiff_t corridor_exits[4][16];

    const struct ms_maze *maze;
    struct ms_robot_cell *cells; /* indexed like the maze's bitmap */
    struct ms_locator locator;
    struct ms_run_context *context;
    struct ms_result *result;
    uint64_t next_checkpoint, next_compaction; /* step counts */
    uintptr_t stack_limit;                     /* 0 unless the explorer is recursive */
    /* A sentinel byte, and then the moves so far. A move that reverses the last one cancels it. */
    ms_route walk;
    struct ms_goal_tree goal_tree; /* for MS_ORDER_TOWARD */
    bool has_arrived, out_of_memory;
    bool ignores_goals;  /* set during ms_robot_pass_through() */
    double terrain_cost; /* the sum of the weights of the cells entered, if the maze has weights */

    /* For the score: the first step's heading, and the state at the last visit to the start. */
    unsigned first_heading, heading_at_start;
    struct ms_walk_counts counts_at_start;
};

static inline struct ms_pos ms_robot_get_position(const struct ms_robot *robot) {
    return ms_maze_get_cell_at(robot->maze, (size_t)(robot->cell - robot->cells));
}

static inline uint64_t ms_robot_get_step_count(const struct ms_robot *robot) {
    return robot->next_checkpoint - robot->steps_until_checkpoint;
}
