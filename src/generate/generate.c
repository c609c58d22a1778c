/* Generates a maze from a recipe: carves it, stretches it to an even size, opens voids and loops,
 * and places the endpoints. */
#include "generate/endpoints.h"
#include <inttypes.h>
#include <string.h>

constexpr int32_t MIN_SIZE = 3; /* one cell and the outer wall */
constexpr int MAX_VOID_COUNT =
    10000; /* bounds the time, since each void may cover a ninth of the maze */

/* Validates the size in `recipe`, which has thin walls. Error messages give sizes in cells. */
static enum ms_status validate_cell_size(const struct ms_recipe *recipe, struct ms_error *error) {
    const struct ms_class *maze_class = ms_get_class(recipe->maze_class);
    const char *name = maze_class->info.name;
    const int32_t min_size = MS_MAX(maze_class->min_side, MIN_SIZE) / 2;
    const int64_t rows = recipe->rows / 2, cols = recipe->cols / 2;
    if (!maze_class->is_lattice && !maze_class->allows_thin_walls)
        return ms_fail(
            error, MS_BAD_ARGUMENT,
            "the class %s has no form with thin walls, because its walls fill whole cells; give --size instead of --cells",
            name);
    if (rows < min_size || cols < min_size)
        return ms_fail(error, MS_BAD_ARGUMENT, "the class %s needs at least %dx%d cells", name,
                       min_size, min_size);
    if (recipe->rows % 2 == 0 || recipe->cols % 2 == 0)
        return ms_fail(error, MS_BAD_ARGUMENT,
                       "with thin walls, `rows` and `cols` must be odd, not %" PRId64 "x%" PRId64,
                       recipe->rows, recipe->cols);
    if (ms_validate_size(recipe->rows, recipe->cols, error) != MS_OK)
        return ms_fail(error, MS_OVER_LIMIT,
                       "%" PRId64 "x%" PRId64
                       " cells and their walls exceed the limit of %d tiles per side, or %" PRIu64
                       " in total",
                       rows, cols, MS_MAX_SIDE, MS_MAX_CELLS);
    if (maze_class->is_micromouse && (rows % 2 || cols % 2))
        return ms_fail(error, MS_BAD_ARGUMENT,
                       "a %s maze has an even number of cells per side, not %" PRId64 "x%" PRId64,
                       name, rows, cols);
    return MS_OK;
}

static enum ms_status validate_tile_size(const struct ms_recipe *recipe, struct ms_error *error) {
    const struct ms_class *maze_class = ms_get_class(recipe->maze_class);
    const char *name = maze_class->info.name;
    const int32_t min_size = MS_MAX(maze_class->min_side, MIN_SIZE);
    if (recipe->rows < min_size || recipe->cols < min_size)
        return ms_fail(error, MS_BAD_ARGUMENT, "the class %s needs a size of at least %dx%d", name,
                       min_size, min_size);
    MS_TRY(ms_validate_size(recipe->rows, recipe->cols, error));
    if (maze_class->is_micromouse && (recipe->rows % 4 != 1 || recipe->cols % 4 != 1))
        return ms_fail(
            error, MS_BAD_ARGUMENT,
            "a %s maze has an even number N of cells per side, so its size must be 2N+1: 33 for 16 cells, 65 for 32",
            name);
    return MS_OK;
}

enum ms_status ms_recipe_validate(const struct ms_recipe *recipe, struct ms_error *error) {
    MS_TRY(recipe->has_thin_walls ? validate_cell_size(recipe, error)
                                  : validate_tile_size(recipe, error));
    MS_TRY(ms_validate_gap_options(recipe, error));
    if (!(recipe->loops >= 0 && recipe->loops <= 1))
        return ms_fail(error, MS_BAD_ARGUMENT, "loops must be a fraction from 0 to 1");
    if (!(recipe->density <= 1))
        return ms_fail(error, MS_BAD_ARGUMENT, "density must be a fraction from 0 to 1");
    if (recipe->voids > MAX_VOID_COUNT)
        return ms_fail(error, MS_OVER_LIMIT, "the number of voids exceeds the limit of %d",
                       MAX_VOID_COUNT);
    return MS_OK;
}

/* Grows the canvas by one row or column, to an even `rows` or `cols`, by duplicating the last inner
 * line of walls. A perfect maze stays perfect, and its last cell stays in the corner. */
static void stretch_to_even_size(struct ms_canvas *canvas, int32_t rows, int32_t cols) {
    struct ms_bitmap *open = &canvas->open;
    if (rows > open->rows && rows > 4) {
        memmove(ms_bitmap_get_row(open, rows - 3), ms_bitmap_get_row(open, rows - 4),
                2 * open->stride * sizeof *open->words);
        canvas->start.row += canvas->start.row == rows - 3;
        canvas->goal.row += canvas->goal.row == rows - 3;
    }
    if (cols > open->cols && cols > 4) {
        for (int32_t row = 1; row < rows - 1; row++)
            for (int32_t col = cols - 2; col > cols - 4; col--)
                ms_bitmap_set(open, row, col, ms_bitmap_get(open, row, col - 1));
        canvas->start.col += canvas->start.col == cols - 3;
        canvas->goal.col += canvas->goal.col == cols - 3;
    }
    open->rows = rows;
    open->cols = cols;
}

static bool carve_maze(const struct ms_class *maze_class, struct ms_canvas *canvas) {
    const struct ms_recipe *recipe = canvas->recipe;
    const int32_t rows = canvas->open.rows, cols = canvas->open.cols;
    if (maze_class->is_lattice) {
        canvas->open.rows -= rows % 2 == 0;
        canvas->open.cols -= cols % 2 == 0;
    }
    canvas->start = (struct ms_pos){1, 1};
    canvas->goal = (struct ms_pos){canvas->open.rows - 2, canvas->open.cols - 2};
    if (!maze_class->carve(canvas)) return false;
    stretch_to_even_size(canvas, rows, cols);

    int64_t void_count = MS_MAX(recipe->voids < 0 ? maze_class->default_void_count : recipe->voids,
                                maze_class->has_goal_in_void);
    while (void_count--) {
        struct ms_pos center = ms_canvas_open_void(canvas);
        if (maze_class->has_goal_in_void) canvas->goal = center;
    }
    if (recipe->loops > 0) ms_canvas_open_loops(canvas, recipe->loops);
    return true;
}

/* With thin walls, the posts at even rows and columns are always closed. */
static void close_posts(const struct ms_bitmap *open) {
    for (int32_t row = 0; row < open->rows; row += 2)
        for (size_t word = 0; word < open->stride; word++)
            ms_bitmap_get_row(open, row)[word] &= 0xAAAAAAAAAAAAAAAAU;
}

static enum ms_status build_maze(const struct ms_recipe *recipe, uint64_t index,
                                 struct ms_maze *maze, struct ms_error *error) {
    struct ms_canvas canvas = {
        .recipe = recipe,
        .random = ms_random_create(recipe->seed, index, MS_STREAM_GENERATOR),
        .open = maze->open,
    };
    /* A new maze with thin walls has open cells, but a canvas begins as all wall. */
    if (maze->has_thin_walls)
        memset(maze->open.words, 0, ms_bitmap_get_word_count(&maze->open) * sizeof(uint64_t));
    if (!carve_maze(ms_get_class(recipe->maze_class), &canvas)) return ms_fail_out_of_memory(error);
    if (maze->has_thin_walls) close_posts(&maze->open);
    return ms_place_endpoints(&canvas, maze, error);
}

enum ms_status ms_generate(const struct ms_recipe *recipe, uint64_t index, struct ms_maze **maze,
                           struct ms_error *error) {
    MS_TRY(ms_recipe_validate(recipe, error));
    const bool has_thin_walls =
        recipe->has_thin_walls || ms_get_class(recipe->maze_class)->is_micromouse;
    struct ms_maze *new_maze;
    MS_TRY(ms_maze_create(recipe->rows >> has_thin_walls, recipe->cols >> has_thin_walls,
                          has_thin_walls ? MS_WALLS_THIN : MS_WALLS_TILES, &new_maze, error));
    const enum ms_status status = build_maze(recipe, index, new_maze, error);
    if (status == MS_OK)
        *maze = new_maze;
    else
        ms_maze_free(new_maze);
    return status;
}
