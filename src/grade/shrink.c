#include "grade/shrink.h"

#include "bitmap/border.h"
#include "grade/reduce.h"
#include "grade/same_failure.h"
#include "maze/hash.h"
#include "maze/maze.h"
#include "maze/route.h"
#include "solve/trial.h"
#include <string.h>

/* The budgets count runs and cells, not seconds, so that the outcome is the same on any machine. */
constexpr int64_t PROGRAM_RUN_BUDGET = 400;
constexpr int64_t FUNCTION_RUN_BUDGET = 5000;
constexpr int64_t TIMEOUT_RUN_COST = 100; /* budget units charged for a run that times out */
constexpr int64_t CELL_BUDGET = 200'000'000;

/* Reruns of the final maze, to detect a nondeterministic solver. */
constexpr unsigned REPEAT_COUNT = 3;

struct shrinker {
    const struct ms_algo *algo;
    struct ms_solve_options options;
    struct ms_trait_filter filter;
    bool keeps_size_and_endpoints; /* a micromouse solver may require both */
    int32_t margin;                /* 1 if the outer wall tiles are preserved */
    struct ms_failure *best;
    struct ms_traits best_traits;
    MS_ARRAY(uint64_t) tried; /* hashes of the mazes that were run */
    int64_t run_budget, cell_budget;
    unsigned accepted_count;
    struct ms_error *error;
};

static int64_t get_area(const struct ms_maze *maze) {
    return (int64_t)maze->open.rows * maze->open.cols;
}

static bool is_smaller(const struct ms_maze *a, const struct ms_maze *b) {
    const uint64_t count_a = ms_bitmap_count_set_bits(&a->open),
                   count_b = ms_bitmap_count_set_bits(&b->open);
    return count_a != count_b ? count_a < count_b : get_area(a) < get_area(b);
}

static bool is_already_tried(const struct shrinker *shrinker, uint64_t hash) {
    for (size_t i = 0; i < shrinker->tried.count; i++)
        if (shrinker->tried.items[i] == hash) return true;
    return false;
}

/*
 * Reruns the solver on `maze`. Sets *failure to nullptr unless it fails with the original cause.
 */
static enum ms_status rerun_solver(struct shrinker *shrinker, const struct ms_maze *maze,
                                   struct ms_traits traits, struct ms_failure **failure) {
    struct ms_test_result test_result;
    MS_TRY(ms_run_test(shrinker->algo, shrinker->options, maze, traits, &test_result, failure,
                       shrinker->error));
    shrinker->run_budget -=
        test_result.process_failure == MS_PROCESS_FAILURE_NONE ? 1 : TIMEOUT_RUN_COST;
    if (*failure && ms_is_same_failure(&(*failure)->result, &shrinker->best->result)) return MS_OK;
    ms_failure_free(*failure);
    *failure = nullptr;
    return MS_OK;
}

/* First adapts *candidate to the solver's input format, which may replace it. */
static enum ms_status run_if_candidate(struct shrinker *shrinker, struct ms_maze **candidate,
                                       struct ms_failure **failure) {
    const enum ms_status status =
        ms_adapt_maze_to_solver(shrinker->algo->solver, candidate, shrinker->error);
    if (status != MS_OK) return status == MS_BAD_ARGUMENT ? MS_OK : status;
    const struct ms_maze *maze = *candidate;
    struct ms_traits traits;
    /*
     * Add `maze->cols`, because mazes that differ only in trailing wall columns have the same hash.
     */
    const uint64_t hash = ms_compute_maze_hash(maze) + (uint64_t)maze->cols;
    if (!is_smaller(maze, shrinker->best->maze) || is_already_tried(shrinker, hash)) return MS_OK;
    MS_TRY(ms_compute_traits(maze, &shrinker->options, &traits, shrinker->error));
    if (!ms_matches_traits(traits, shrinker->filter)) return MS_OK;
    if (!MS_PUSH(&shrinker->tried, hash)) return ms_fail_out_of_memory(shrinker->error);
    MS_TRY(rerun_solver(shrinker, maze, traits, failure));
    if (*failure) shrinker->best_traits = traits;
    return MS_OK;
}

/* Tests `reduction`. Returns MS_END if the budget is exhausted. */
static enum ms_status try_reduction(struct shrinker *shrinker, struct ms_reduction reduction) {
    if (shrinker->run_budget <= 0 || shrinker->cell_budget <= 0) return MS_END;
    shrinker->cell_budget -= get_area(shrinker->best->maze);
    struct ms_maze *maze;
    struct ms_failure *failure = nullptr;
    MS_TRY(ms_reduce_maze(shrinker->best->maze, reduction, &maze, shrinker->error));
    const enum ms_status status = run_if_candidate(shrinker, &maze, &failure);
    if (!failure) return ms_maze_free(maze), status;
    ms_failure_free(shrinker->best);
    shrinker->best = failure;
    failure->maze = maze;
    shrinker->accepted_count++;
    return MS_OK;
}

/* Fills every cell that is neither on a shortest route nor observable by the solver. */
static enum ms_status fill_unobserved_cells(struct shrinker *shrinker) {
    const struct ms_maze *maze = shrinker->best->maze;
    struct ms_result shortest;
    MS_AUTO_BITMAP struct ms_bitmap kept = {};
    MS_TRY(ms_find_reference_route(maze, &shrinker->options, &shortest, shrinker->error));
    const bool is_allocated = ms_route_to_bitmap(maze, shortest.moves ? shortest.moves : "", &kept);
    ms_result_free(&shortest);
    if (!is_allocated) return ms_fail_out_of_memory(shrinker->error);
    const char *heading = shrinker->best->headings;
    for (struct ms_pos at = {0, 0}; at.row < maze->rows; at.row++) {
        for (at.col = 0; at.col < maze->cols; at.col++) {
            if (!*heading++ && !ms_pos_equals(at, shrinker->best->result.end)) continue;
            for (unsigned side = 0; side < 4; side++)
                ms_set_bit(kept.words, ms_maze_get_bit_index(maze, at) +
                                           ms_bitmap_get_index_delta(&kept, side));
            ms_set_bit(kept.words, ms_maze_get_bit_index(maze, at));
        }
    }
    return try_reduction(shrinker, (struct ms_reduction){.kept = &kept});
}

enum dimension { ROWS, COLS, FLOOR, DIMENSION_COUNT };

/* The rows, columns or floor cells that a reduction may remove. */
static struct ms_range get_removable_range(const struct shrinker *shrinker,
                                           enum dimension dimension) {
    const struct ms_maze *maze = shrinker->best->maze;
    if (dimension == FLOOR)
        return (struct ms_range){0, (int64_t)ms_bitmap_count_set_bits(&maze->open)};
    const int32_t lines = dimension == ROWS ? maze->rows : maze->cols;
    return (struct ms_range){shrinker->margin,
                             shrinker->keeps_size_and_endpoints ? 0 : lines - 2 * shrinker->margin};
}

/* Tries to remove each chunk of `size`. After a removal the next chunk has the same offset. */
static enum ms_status try_chunks(struct shrinker *shrinker, enum dimension dimension,
                                 int64_t size) {
    for (struct ms_range chunk = {get_removable_range(shrinker, dimension).first, size};;) {
        const struct ms_range all = get_removable_range(shrinker, dimension);
        if (size >= all.count || chunk.first + size > all.first + all.count) return MS_OK;
        const unsigned before = shrinker->accepted_count;
        const struct ms_reduction reductions[] = {
            {.rows = chunk}, {.cols = chunk}, {.floor = chunk}};
        MS_TRY(try_reduction(shrinker, reductions[dimension]));
        /* Corridors and walls alternate, so a pair of lines may start at either parity. */
        if (shrinker->accepted_count == before) chunk.first += size == 2 ? 1 : size;
    }
}

static enum ms_status try_halving_chunk_sizes(struct shrinker *shrinker) {
    int64_t sizes[DIMENSION_COUNT];
    for (enum dimension dimension = 0; dimension < DIMENSION_COUNT; dimension++)
        sizes[dimension] = (int64_t)1 << ms_find_highest_bit(
                               (uint64_t)get_removable_range(shrinker, dimension).count | 1);
    while (sizes[ROWS] || sizes[COLS] || sizes[FLOOR])
        for (enum dimension dimension = 0; dimension < DIMENSION_COUNT; sizes[dimension++] /= 2)
            if (sizes[dimension]) MS_TRY(try_chunks(shrinker, dimension, sizes[dimension]));
    return MS_OK;
}

/* Stops at the first accepted move, since cheaper reductions may then succeed again. */
static enum ms_status try_moving_endpoints(struct shrinker *shrinker) {
    const unsigned before = shrinker->accepted_count;
    const struct ms_pos size = {shrinker->best->maze->rows, shrinker->best->maze->cols};
    for (struct ms_pos at = {0, 0}; at.row < size.row; at.row++) {
        for (at.col = 0; at.col < size.col && shrinker->accepted_count == before; at.col++) {
            if (!ms_maze_get_exits(shrinker->best->maze, at)) continue;
            MS_TRY(try_reduction(shrinker, (struct ms_reduction){.goal = &at}));
            MS_TRY(try_reduction(shrinker, (struct ms_reduction){.start = &at}));
        }
    }
    return MS_OK;
}

static enum ms_status reduce_to_fixed_point(struct shrinker *shrinker) {
    unsigned before;
    do {
        before = shrinker->accepted_count;
        MS_TRY(fill_unobserved_cells(shrinker));
        MS_TRY(try_halving_chunk_sizes(shrinker));
        if (shrinker->accepted_count == before && !shrinker->keeps_size_and_endpoints)
            MS_TRY(try_moving_endpoints(shrinker));
    } while (shrinker->accepted_count != before);
    return MS_OK;
}

static enum ms_status check_repeatability(struct shrinker *shrinker) {
    struct ms_failure *best = shrinker->best;
    const bool has_timed_out = best->result.process_failure != MS_PROCESS_FAILURE_NONE;
    best->is_repeatable = true;
    for (unsigned i = 0; i < (has_timed_out ? 1 : REPEAT_COUNT) && best->is_repeatable; i++) {
        struct ms_failure *again;
        MS_TRY(rerun_solver(shrinker, best->maze, shrinker->best_traits, &again));
        best->is_repeatable = again && again->result.counts.steps == best->result.counts.steps &&
                              memcmp(again->headings, best->headings,
                                     (size_t)best->maze->rows * (size_t)best->maze->cols) == 0;
        ms_failure_free(again);
    }
    return MS_OK;
}

enum ms_status ms_shrink_failure(const struct ms_algo *algo, struct ms_solve_options options,
                                 const struct ms_test_case *test_case, struct ms_failure **failure,
                                 struct ms_error *error) {
    const struct ms_maze *maze = test_case->maze;
    const struct ms_border_info ring =
        ms_analyze_border(&maze->open, (struct ms_box){0, 0, maze->open.rows, maze->open.cols});
    struct shrinker shrinker = {
        algo,
        options,
        test_case->filter,
        .keeps_size_and_endpoints = maze->has_thin_walls && ms_has_micromouse_endpoints(maze),
        .margin = !maze->has_thin_walls && ring.is_wall && !ring.gap_count,
        .best = *failure,
        .best_traits = test_case->traits,
        .run_budget = algo->solver->is_program ? PROGRAM_RUN_BUDGET : FUNCTION_RUN_BUDGET,
        .cell_budget = CELL_BUDGET,
        .error = error,
    };
    /* A program that reads a maze file may fail because of floor that no robot could reach. */
    const struct ms_reduction copy = {.keeps_unreachable = algo->solver->prints_route};
    MS_TRY(ms_reduce_maze(maze, copy, &shrinker.best->maze, error));
    enum ms_status status = reduce_to_fixed_point(&shrinker);
    shrinker.best->is_budget_exhausted = status == MS_END;
    if (status == MS_OK || status == MS_END) status = check_repeatability(&shrinker);
    ms_free(shrinker.tried.items);
    *failure = shrinker.best;
    return status;
}
