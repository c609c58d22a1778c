/* The robot's sensors and movement. A step only updates a few counters and decrements
 * `steps_until_checkpoint`; run_checkpoint() does all the rare or slow work. */
#include "solve/simulator/robot.h"

#include "solve/core/rules.h"
#include "solve/simulator/robot_state.h"
#include "util/large_stack.h"
#include <inttypes.h>
#include <stdio.h>

/* Makes link-time optimization inline a public function into the built-in explorers' loops. */
#if defined(__clang__)
#define LTO_INLINE __attribute__((always_inline))
#else
#define LTO_INLINE inline __attribute__((always_inline))
#endif

/* The prefetch distance of the corridor loop in rows, to hide the cache misses of vertical
 * moves. */
constexpr ptrdiff_t PREFETCH_ROWS = 5;

static void halt_robot(struct ms_robot *robot) {
    robot->next_checkpoint = ms_robot_get_step_count(robot);
    robot->steps_until_checkpoint = 0;
}

void ms_robot_stop(struct ms_robot *robot, enum ms_stop_reason reason, const char *text) {
    if (!robot->steps_until_checkpoint) return;
    ms_result_set_stop_reason(robot->result, reason, text);
    halt_robot(robot);
}

void ms_robot_give_up(struct ms_robot *robot, const char *reason) {
    ms_robot_stop(robot, MS_STOP_GAVE_UP, reason);
}

static MS_COLD void report_violation(struct ms_robot *robot, enum ms_stop_reason violation) {
    robot->context->history.violation = violation;
    ms_robot_stop(robot, violation, ms_get_violation_message(violation));
}

/* Stops the robot if `rule` is forbidden. The locator provides a mutable pointer to it. */
MS_INLINE void enforce_rule(const struct ms_robot *robot, enum ms_rule rule) {
    if (MS_UNLIKELY(ms_is_forbidden(robot->forbidden, rule)))
        report_violation(robot->locator.robot, ms_get_violation(rule));
}

void ms_robot_count_crash(struct ms_robot *robot, const char *move) {
    robot->result->counts.crashes++;
    if (robot->emitter) ms_emit_crash(robot->emitter, move);
}

static MS_COLD void handle_crash(struct ms_robot *robot, enum ms_direction direction) {
    if (!robot->steps_until_checkpoint) return;
    ms_robot_count_crash(robot, (char[]){ms_direction_to_letter(direction & 3), '\0'});
    ms_robot_stop(robot, MS_STOP_CRASH, "it drove into a wall");
}

/* Returns the walk length above which loops are erased. A loop-free walk has at most
 * `advance_count` moves; the slack amortizes the cost of erasure. */
static size_t get_max_walk_length(const struct ms_robot *robot) {
    return 2 * robot->advance_count + ms_bitmap_get_word_count(&robot->maze->open);
}

/* Erases the walk's loops if necessary, and reserves capacity. Returns false if out of memory.
 * The timing of an erasure affects the final route, so it must not depend on an observer. */
static bool compact_walk(struct ms_robot *robot) {
    ms_route *walk = &robot->walk;
    size_t length = (size_t)(&robot->walk_end->letter - walk->items) - 1;
    if (!robot->has_arrived && ms_robot_get_step_count(robot) < robot->next_compaction) return true;
    if (robot->has_loops && (robot->has_arrived || length > get_max_walk_length(robot))) {
        if (!ms_route_erase_loops(robot->maze, walk->items + 1, &length)) return false;
        robot->has_loops = false;
    }
    walk->count = length + 1;
    const bool has_capacity = MS_RESERVE(walk, MS_MIN_WALK_RESERVE);
    robot->walk_end = (struct ms_move *)(walk->items + walk->count);
    size_t interval = walk->capacity - walk->count;
    if (robot->maze->goal_count > 1)
        interval = MS_MIN(interval, get_max_walk_length(robot) + 1 - length);
    robot->next_compaction = ms_robot_get_step_count(robot) + interval;
    return has_capacity;
}

/* `exits` are those of the current cell, in the high nibble. */
MS_INLINE void update_sensors(struct ms_robot *robot, unsigned exits) {
    const struct ms_robot_cell *cell = robot->cell;
    const ptrdiff_t down = robot->offsets[MS_DOWN], right = robot->offsets[MS_RIGHT];
    const unsigned unvisited =
        (cell[-down].bits & 1U << MS_UP) | (cell[down].bits & 1U << MS_DOWN) |
        (cell[-right].bits & 1U << MS_LEFT) | (cell[right].bits & 1U << MS_RIGHT);
    robot->sensors = exits | (unvisited & exits >> 4);
}

/* Returns the maximum number of steps until the next checkpoint. UINT16_MAX keeps the counts of a
 * corridor segment in range. */
static size_t get_checkpoint_interval(const struct ms_robot *robot) {
    if (robot->emitter || robot->maze->weights.items || !ms_robot_get_step_count(robot)) return 1;
    return MS_MIN(robot->next_compaction - ms_robot_get_step_count(robot),
                  robot->stack_limit ? (size_t)MS_RESERVED_STACK_FRAMES : UINT16_MAX);
}

/* Handles goals, weights, events, memory and the step limit, and schedules the next checkpoint. */
static MS_COLD void run_checkpoint(struct ms_robot *robot) {
    const struct ms_maze *maze = robot->maze;
    const size_t index = (size_t)(robot->cell - robot->cells);
    const uint64_t step_count = ms_robot_get_step_count(robot);
    halt_robot(robot);
    if (step_count == 1) robot->first_heading = robot->heading;
    if (maze->weights.items && step_count)
        robot->terrain_cost += ms_maze_get_weight_at(maze, index);
    const bool may_be_goal = !(robot->cell->bits & MS_EXIT_BITS);
    if (may_be_goal) update_sensors(robot, ms_bitmap_get_neighbor_mask(&maze->open, index, 1) << 4);
    robot->has_arrived =
        may_be_goal && !robot->ignores_goals && ms_maze_is_goal(maze, ms_robot_get_position(robot));
    robot->out_of_memory =
        !compact_walk(robot) || (!robot->has_arrived && ms_stack_is_full(robot->stack_limit));
    if (robot->emitter)
        ms_emit_step(robot->emitter, ms_robot_get_position(robot),
                     (char[]){ms_direction_to_letter(robot->heading), '\0'}, robot->advance_count,
                     robot->has_arrived                   ? MS_STEP_GOAL
                     : robot->sensors & MS_UNVISITED_BITS ? MS_STEP_NORMAL
                                                          : MS_STEP_DEAD_END);
    if (robot->has_arrived || robot->out_of_memory) return;

    const uint64_t remaining_steps = robot->context->options.max_steps - step_count;
    if (remaining_steps == 0) {
        robot->result->stop_reason = MS_STOP_STEP_LIMIT;
        snprintf(robot->result->reason, MS_REASON_SIZE, "it reached the limit of %" PRIu64 " steps",
                 step_count);
    }
    robot->steps_until_checkpoint = MS_MIN(remaining_steps, get_checkpoint_interval(robot));
    robot->next_checkpoint += robot->steps_until_checkpoint;
}

/* Moves to `cell` and marks it visited. `steps` must not exceed `steps_until_checkpoint`. */
MS_INLINE void enter_cell(struct ms_robot *robot, struct ms_robot_cell *cell, size_t steps) {
    const unsigned exits = cell->bits & MS_EXIT_BITS;
    robot->cell = cell;
    cell->bits = (uint8_t)exits;
    update_sensors(robot, exits);
    if (MS_UNLIKELY((robot->steps_until_checkpoint -= steps) == 0 || !exits)) run_checkpoint(robot);
}

MS_INLINE void enter_visited_cell(struct ms_robot *robot, struct ms_robot_cell *cell,
                                  size_t steps) {
    if (MS_UNLIKELY(cell == robot->start)) {
        robot->counts_at_start =
            (struct ms_walk_counts){ms_robot_get_step_count(robot) + steps, robot->turn_count};
        robot->heading_at_start = robot->heading;
    }
    enter_cell(robot, cell, steps);
}

MS_INLINE void set_heading(struct ms_robot *robot, unsigned heading) {
    robot->heading = heading;
    robot->forward_offset = robot->offsets[heading];
}

MS_INLINE bool reverses_last_move(const struct ms_robot *robot, enum ms_direction direction) {
    return robot->walk_end[-1].letter == ms_direction_to_letter(ms_reverse(direction));
}

LTO_INLINE void ms_robot_move(struct ms_robot *robot, enum ms_direction direction) {
    if (MS_UNLIKELY(!robot->steps_until_checkpoint || direction > MS_RIGHT ||
                    !(robot->sensors >> direction & 16))) {
        handle_crash(robot, direction);
        return;
    }
    /* Most steps go straight, so a predicted branch is faster than a dependency on `direction`. */
    if (direction != robot->heading) {
        robot->turn_count += ms_quarter_turns[robot->heading][direction];
        set_heading(robot, direction);
    }
    if (robot->sensors >> direction & 1) {
        robot->advance_count++;
        robot->walk_end++->letter = ms_direction_to_letter(direction);
        enter_cell(robot, robot->cell + robot->forward_offset, 1);
        return;
    }
    if (MS_UNLIKELY(!reverses_last_move(robot, direction))) {
        robot->has_loops = true;
        robot->walk_end++->letter = ms_direction_to_letter(direction);
    } else {
        robot->walk_end--;
    }
    enter_visited_cell(robot, robot->cell + robot->forward_offset, 1);
}

/* Advances through unvisited corridor cells, without branching on the direction, and caches them as
 * a segment. Most mazes have a straight cell between any two turns, so the loop tests for one
 * first. `steps_until_checkpoint` must be at least 3. */
MS_INLINE void advance_through_corridor(struct ms_robot *robot, unsigned heading) {
    struct ms_robot_cell *const first = robot->cell, *cell = first + robot->offsets[heading];
    struct ms_move *walk = robot->walk_end, *const walk_limit =
                                                walk + robot->steps_until_checkpoint - 2;
    const ptrdiff_t prefetch_offset = PREFETCH_ROWS * robot->offsets[MS_DOWN];
    size_t turns = 0;
    robot->turn_count += ms_quarter_turns[robot->heading][heading];
    walk++->letter = ms_direction_to_letter(heading);
    for (ptrdiff_t offset = robot->offsets[heading]; walk < walk_limit;) {
        const unsigned straight_exits = 0x30U << (heading & 2);
        if ((cell->bits & MS_EXIT_BITS) == straight_exits &&
            cell[offset].bits & MS_UNVISITED_BITS) {
            cell->bits = (uint8_t)straight_exits;
            cell += offset;
            walk++->letter = ms_direction_to_letter(heading);
        }
        __builtin_prefetch(cell + prefetch_offset);
        __builtin_prefetch(cell - prefetch_offset);
        const ptrdiff_t next_exit = robot->corridor_exits[heading][cell->bits >> 4];
        offset = next_exit >> 2;
        if (!next_exit || !(cell[offset].bits & MS_UNVISITED_BITS)) break;
        cell->bits &= MS_EXIT_BITS;
        cell += offset;
        turns += heading != (next_exit & 3);
        heading = next_exit & 3;
        walk++->letter = ms_direction_to_letter(heading);
    }
    const size_t steps = (size_t)(walk - robot->walk_end);
    robot->walk_end = walk;
    robot->advance_count += steps;
    robot->turn_count += turns;
    set_heading(robot, heading);
    /* The segment is only a cache: if it is not stored, backtracking takes single steps. */
    if (cell - first == (int32_t)(cell - first))
        (void)MS_PUSH(&robot->segments,
                      (struct ms_corridor_segment){cell, (int32_t)(cell - first), (uint16_t)steps,
                                                   (uint16_t)turns});
    enter_cell(robot, cell, steps);
}

/* If `direction` leads back through the last cached segment, moves to its start and returns true.
 */
MS_INLINE bool try_backtrack_segment(struct ms_robot *robot, enum ms_direction direction) {
    const struct ms_corridor_segment segment = robot->segments.items[robot->segments.count - 1];
    if (segment.end != robot->cell || !reverses_last_move(robot, direction)) return false;
    robot->segments.count--;
    if (MS_UNLIKELY(segment.steps > robot->steps_until_checkpoint)) return false;
    robot->turn_count += ms_quarter_turns[robot->heading][direction] + segment.turns;
    robot->walk_end -= segment.steps;
    set_heading(robot, ms_reverse(ms_letter_to_direction(robot->walk_end->letter)));
    enter_visited_cell(robot, segment.end - segment.offset, segment.steps);
    return true;
}

MS_INLINE bool can_advance_through_corridor(const struct ms_robot *robot,
                                            enum ms_direction direction) {
    return robot->steps_until_checkpoint > 2 && direction <= MS_RIGHT &&
           robot->corridor_exits[direction][robot->cell[robot->offsets[direction]].bits >> 4];
}

/* `is_advancing` is true if the first cell in `direction` is unvisited. */
MS_INLINE enum ms_direction follow_corridor(struct ms_robot *robot, enum ms_direction direction,
                                            bool is_advancing) {
    for (;;) {
        if (is_advancing && can_advance_through_corridor(robot, direction))
            advance_through_corridor(robot, direction);
        else if (is_advancing || direction > MS_RIGHT || !try_backtrack_segment(robot, direction))
            ms_robot_move(robot, direction);
        if (!robot->steps_until_checkpoint)
            return robot->heading < MS_NO_DIRECTION ? robot->heading : direction;
        const ptrdiff_t next_exit = robot->corridor_exits[robot->heading][robot->sensors >> 4];
        if (!next_exit ||
            (is_advancing ? !(robot->sensors & MS_UNVISITED_BITS) : robot->cell == robot->start))
            return robot->heading;
        direction = next_exit & 3;
    }
}

/* The loop is inlined twice, so that each case has its own branch predictor entries. */
LTO_INLINE enum ms_direction ms_robot_follow(struct ms_robot *robot, enum ms_direction direction) {
    return robot->sensors >> (direction & 3) & 1 ? follow_corridor(robot, direction, true)
                                                 : follow_corridor(robot, direction, false);
}

LTO_INLINE bool ms_robot_at_junction(const struct ms_robot *robot) {
    return ms_count_sides(ms_robot_exits(robot)) >= 3;
}

static enum ms_direction choose_toward_goal(struct ms_robot *robot, ms_sides options) {
    enforce_rule(robot, MS_RULE_GOAL);
    enforce_rule(robot, MS_RULE_POSITION);
    return ms_choose_toward_goal(ms_robot_get_position(robot), options, &robot->goal_tree);
}

LTO_INLINE enum ms_direction ms_robot_choose(struct ms_robot *robot, ms_sides options) {
    options &= 15;
    if (!MS_UNLIKELY(robot->order.kind != MS_ORDER_FIXED && options & (options - 1)))
        return (enum ms_direction)(robot->order.priority_table >> 2 * options & 3);
    if (robot->order.kind == MS_ORDER_TOWARD) return choose_toward_goal(robot, options);
    return (enum ms_direction)ms_random_choose_bit(&robot->random, options);
}

LTO_INLINE bool ms_robot_running(const struct ms_robot *robot) {
    return robot->steps_until_checkpoint != 0;
}

LTO_INLINE ms_sides ms_robot_exits(const struct ms_robot *robot) {
    return robot->sensors >> 4;
}

LTO_INLINE ms_sides ms_robot_unvisited(const struct ms_robot *robot) {
    enforce_rule(robot, MS_RULE_VISITED);
    return robot->sensors & MS_UNVISITED_BITS;
}

LTO_INLINE void ms_robot_holds(struct ms_robot *robot, size_t record_count) {
    robot->max_record_count = MS_MAX(robot->max_record_count, (int64_t)record_count);
    if (MS_UNLIKELY(robot->emitter)) ms_emit_record_count(robot->emitter, record_count);
}

void ms_robot_recalls(struct ms_robot *robot, enum ms_direction direction) {
    if (robot->emitter && direction <= MS_RIGHT) ms_emit_replay(robot->emitter, direction);
}

unsigned ms_robot_run(const struct ms_robot *robot) {
    return robot->result->run;
}

const char *ms_robot_get_variant(const struct ms_robot *robot) {
    return robot->context->algo.variant;
}

struct ms_pos ms_locator_position(const struct ms_locator *locator) {
    enforce_rule(locator->robot, MS_RULE_POSITION);
    return ms_robot_get_position(locator->robot);
}

const struct ms_pos *ms_locator_get_goals(const struct ms_locator *locator, size_t *count) {
    enforce_rule(locator->robot, MS_RULE_GOAL);
    return ms_maze_get_goals(locator->robot->maze, count);
}

enum ms_wall_kind ms_locator_get_wall_kind(const struct ms_locator *locator) {
    return ms_maze_get_wall_kind(locator->robot->maze);
}

struct ms_pos ms_locator_get_size(const struct ms_locator *locator) {
    enforce_rule(locator->robot, MS_RULE_SIZE);
    return (struct ms_pos){locator->robot->maze->rows, locator->robot->maze->cols};
}

void ms_robot_start(struct ms_robot *robot) {
    enter_cell(robot, robot->start, 0);
    if (robot->context->history.violation)
        report_violation(robot, robot->context->history.violation);
}

bool ms_robot_has_arrived(const struct ms_robot *robot) {
    return robot->has_arrived;
}

void ms_robot_pass_through(struct ms_robot *robot, enum ms_direction direction) {
    robot->ignores_goals = true;
    ms_robot_move(robot, direction);
    robot->ignores_goals = false;
}

void ms_robot_reset_position(struct ms_robot *robot) {
    robot->walk_end = (struct ms_move *)(robot->walk.items + 1);
    robot->heading = MS_NO_DIRECTION;
    robot->cell = robot->start;
    update_sensors(robot, ms_maze_get_exits(robot->maze, robot->maze->start) << 4);
    if (robot->emitter) ms_emit_reset(robot->emitter);
}
