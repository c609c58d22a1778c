#include "vision/exact/exact.h"

#include "maze/pixel_coordinates.h"
#include "vision/core/runs.h"
#include "vision/exact/marker_cells.h"
#include "vision/exact/polarity.h"

/* In pixels. The adaptive pipeline cannot segment narrower corridors, so it is not used as a
 * fallback for them. */
constexpr double MIN_ADAPTIVE_CORRIDOR_WIDTH = 3;

/* Returns the grid of the largest square tiles within which every layer is constant: the greatest
 * common divisor of the edge coordinates in `box`. */
static struct ms_pixel_grid find_tile_grid(const struct ms_binary_layers *layers,
                                           struct ms_box box) {
    const struct ms_bitmap *const bitmaps[] = {&layers->wall, &layers->start, &layers->goal};
    const size_t left = (size_t)box.left, right = left + (size_t)box.cols;
    size_t side = ms_gcd((size_t)box.rows, (size_t)box.cols);
    for (size_t i = 0; i < MS_COUNT(bitmaps); i++) {
        for (int32_t row = 0; bitmaps[i]->words && row < box.rows && side > 1; row++) {
            const uint64_t *bits = ms_bitmap_get_row(bitmaps[i], box.top + row),
                           *above = bits - bitmaps[i]->stride;
            uint64_t changed = 0;
            for (size_t col = left; col < right; col += 64)
                changed |= (ms_bits_load_word(bits, col) ^ ms_bits_load_word(above, col)) &
                           ms_make_low_mask(right - col);
            if (changed) side = ms_gcd((size_t)row, side);
            for (size_t col = left; changed && col < right;
                 col = ms_bits_find(bits, col, right, !ms_get_bit(bits, col)))
                side = ms_gcd(col - left, side);
        }
    }
    const double pitch = (double)side;
    return (struct ms_pixel_grid){{box.top + pitch / 2, pitch},
                                  {box.left + pitch / 2, pitch},
                                  box.rows / (int32_t)side,
                                  box.cols / (int32_t)side};
}

/* Creates *maze from the center pixel of each tile. */
static enum ms_status sample_tiles(const struct ms_bitmap *wall, const struct ms_pixel_grid *tiles,
                                   struct ms_maze **maze, struct ms_error *error) {
    MS_TRY(ms_create_grid_maze(tiles, maze, error));
    const struct ms_bitmap *open = &(*maze)->open;
    const size_t side = (size_t)tiles->y.pitch;
    for (int32_t row = 0; row < open->rows; row++)
        ms_gather_bits(ms_bitmap_get_row(wall, (int64_t)tiles->y.origin + row * (int64_t)side),
                       (size_t)tiles->x.origin, side, (size_t)open->cols,
                       ms_bitmap_get_row(open, row));
    ms_bitmap_invert(open);
    return MS_OK;
}

/* A start marker that is exactly one tile confirms both the pitch and the extent of the grid. */
static bool is_one_tile(struct ms_box marker, const struct ms_pixel_grid *tiles) {
    return marker.rows == marker.cols && marker.rows == tiles->y.pitch;
}

/* True if typical walls and corridors are only a few tiles wide. */
static bool are_tiles_plausible(const struct ms_bitmap *wall, struct ms_box box,
                                const struct ms_pixel_grid *tiles) {
    /* A small pitch divides every edge coordinate by chance, so its limit is stricter. */
    constexpr double MIN_RELIABLE_PITCH = 4;
    constexpr double MAX_RUN_TILES = 4;
    constexpr double MAX_RUN_SMALL_TILES = 2;
    const double pitch = tiles->y.pitch, max_run = pitch >= MIN_RELIABLE_PITCH
                                                       ? MAX_RUN_TILES * pitch
                                                       : MAX_RUN_SMALL_TILES * pitch;
    return (double)ms_find_modal_run_length(wall, box, false) <= max_run &&
           (double)ms_find_modal_run_length(wall, box, true) <= max_run &&
           MS_MIN(tiles->rows, tiles->cols) > 1;
}

/* True if `lattice` was fitted to tile rooms with narrow doors. `start_marker` is then one tile:
 * about as wide as a wall, and much narrower than a room. */
static bool has_tile_rooms(const struct ms_pixel_grid *lattice, struct ms_box start_marker) {
    /* At or below this wall thickness, any small marker is about as wide as a wall. */
    constexpr double MAX_HAIRLINE_THICKNESS = 2;
    constexpr double MIN_ROOM_TO_MARKER_RATIO = 2.5;
    constexpr double MAX_MARKER_TO_WALL_RATIO = 1.7;
    if (!lattice->has_thin_walls || lattice->wall_thickness <= MAX_HAIRLINE_THICKNESS) return false;
    return start_marker.rows &&
           MIN_ROOM_TO_MARKER_RATIO * start_marker.rows < ms_get_corridor_width(lattice) &&
           start_marker.rows < MAX_MARKER_TO_WALL_RATIO * lattice->wall_thickness;
}

static bool is_lattice_plausible(const struct ms_binary_layers *layers, struct ms_box box,
                                 struct ms_box start_marker, const struct ms_pixel_grid *lattice) {
    /* The aspect ratio limits of a square cell in a rescaled image. */
    constexpr double MIN_ASPECT_RATIO = 0.8;
    constexpr double MAX_ASPECT_RATIO = 1.25;
    if (ms_marker_fills_cell(box, start_marker, (int32_t)lattice->wall_thickness)) return true;
    if (has_tile_rooms(lattice, start_marker) || ms_is_single_cell(lattice)) return false;
    if (layers->is_bilevel) return true;
    /* With more than two gray levels, a global threshold may remove a faint line, but not a whole
     * tile. */
    const double aspect_ratio = lattice->y.pitch / lattice->x.pitch;
    const bool has_square_tiles = !lattice->has_thin_walls && aspect_ratio > MIN_ASPECT_RATIO &&
                                  aspect_ratio < MAX_ASPECT_RATIO;
    return has_square_tiles && layers->start.words && layers->goal.words;
}

/* If a lattice describes the walls in `box` better than the tiles in *grid, creates *maze from it
 * and stores it in *grid. */
static enum ms_status try_lattice(const struct ms_binary_layers *layers, struct ms_box box,
                                  struct ms_box start_marker, struct ms_pixel_grid *grid,
                                  struct ms_maze **maze, struct ms_error *error) {
    struct ms_pixel_grid lattice;
    const enum ms_lattice_fit fit = ms_fit_lattice(&layers->wall, box, start_marker, &lattice);
    if (fit != MS_LATTICE_FOUND)
        return fit == MS_LATTICE_NO_MEMORY ? ms_fail_out_of_memory(error) : MS_OK;
    const bool prefers_tiles = !lattice.has_thin_walls && grid->y.pitch > 1;
    if (prefers_tiles || !is_lattice_plausible(layers, box, start_marker, &lattice)) return MS_OK;
    MS_TRY(ms_create_grid_maze(&lattice, maze, error));
    if (ms_sample_lattice(&layers->wall, &lattice, &(*maze)->open)) {
        *grid = lattice;
    } else {
        ms_maze_free(*maze);
        *maze = nullptr;
    }
    return MS_OK;
}

/* True if every wall pixel lies on a closed side or a corner of a cell of `lattice`, and fills it.
 */
static bool matches_lattice_exactly(const struct ms_bitmap *wall, struct ms_box box,
                                    const struct ms_pixel_grid *lattice,
                                    const struct ms_maze *maze) {
    const int32_t thickness = (int32_t)lattice->wall_thickness,
                  row_pitch = (int32_t)(2 * lattice->y.pitch),
                  col_pitch = (int32_t)(2 * lattice->x.pitch);
    if (box.rows != maze->rows * row_pitch + thickness ||
        box.cols != maze->cols * col_pitch + thickness)
        return false;
    for (int32_t y = 0; y < box.rows; y++) {
        const int32_t row = 2 * (y / row_pitch) + (y % row_pitch >= thickness);
        for (int32_t x = 0; x < box.cols; x++) {
            const int32_t col = 2 * (x / col_pitch) + (x % col_pitch >= thickness);
            if ((row | col) % 2 && ms_bitmap_get(wall, box.top + y, box.left + x) ==
                                       ms_bitmap_get(&maze->open, row, col))
                return false;
        }
    }
    return true;
}

/* Reads an image whose start marker is one of the tiles in *grid. A tile of one pixel may also be a
 * dot in a wide corridor, so a lattice of thin walls that matches every pixel is preferred. */
static enum ms_status read_marked_tiles(const struct ms_binary_layers *layers,
                                        struct ms_box start_marker, struct ms_pixel_grid *grid,
                                        struct ms_detection *detection, struct ms_error *error) {
    constexpr size_t MIN_CORRIDOR_PIXELS = 4; /* a tile maze may have corridors of 2 or 3 tiles */
    const struct ms_bitmap *wall = &layers->wall;
    const struct ms_box bounds = {0, 0, wall->rows, wall->cols};
    if (grid->y.pitch == 1 &&
        ms_find_modal_run_length(wall, bounds, false) >= MIN_CORRIDOR_PIXELS) {
        const struct ms_box box = ms_bitmap_compute_bounds(wall);
        struct ms_pixel_grid lattice = *grid;
        if (ms_has_outer_wall(wall, box))
            MS_TRY(try_lattice(layers, box, start_marker, &lattice, &detection->maze, error));
        if (detection->maze && lattice.has_thin_walls &&
            matches_lattice_exactly(wall, box, &lattice, detection->maze)) {
            *grid = lattice;
            return MS_OK;
        }
        ms_detection_clear(detection);
    }
    return sample_tiles(wall, grid, &detection->maze, error);
}

/* Sets *grid and creates `detection->maze`, unless the walls lie on no exact grid. */
static enum ms_status read_walls(struct ms_binary_layers *layers, struct ms_pixel_grid *grid,
                                 struct ms_detection *detection, struct ms_error *error) {
    const struct ms_bitmap *wall = &layers->wall;
    const struct ms_box start_marker = ms_get_layer_bounds(&layers->start);
    *grid = find_tile_grid(layers, (struct ms_box){0, 0, wall->rows, wall->cols});
    if (layers->is_bilevel && is_one_tile(start_marker, grid))
        return read_marked_tiles(layers, start_marker, grid, detection, error);

    layers->is_bilevel |= ms_fill_grid_lines(wall);
    struct ms_box box = ms_bitmap_compute_bounds(wall);
    const bool has_outer_wall = ms_has_outer_wall(wall, box);
    if (!has_outer_wall)
        box = ms_box_merge(ms_box_merge(box, start_marker), ms_get_layer_bounds(&layers->goal));
    if (!box.rows) return MS_OK;
    detection->may_have_margin = box.rows != wall->rows || box.cols != wall->cols;
    *grid = find_tile_grid(&(struct ms_binary_layers){*wall}, box);
    if (has_outer_wall)
        MS_TRY(try_lattice(layers, box, start_marker, grid, &detection->maze, error));
    if (detection->maze || !layers->is_bilevel) return MS_OK;
    if (!is_one_tile(start_marker, grid) && !are_tiles_plausible(wall, box, grid)) return MS_OK;
    return sample_tiles(wall, grid, &detection->maze, error);
}

/* True if the outer wall has exactly one gap and neither endpoint is known. The second endpoint may
 * be a central chamber or an uncolored dot, which only the adaptive pipeline detects. */
static bool lacks_second_endpoint(const struct ms_detection *detection,
                                  const struct ms_detection_options *options) {
    return detection->border.gap_count == 1 &&
           !ms_is_endpoint_known(detection->start_source, options->start) &&
           !ms_is_endpoint_known(detection->goal_source, options->goal);
}

/* True if a corridor runs all around the inside of a closed outer wall. That wall is then more
 * likely a decorative frame, and the corridor its margin. */
static bool has_decorative_frame(const struct ms_detection *detection) {
    const struct ms_bitmap *open = &detection->maze->open;
    if (detection->start_source != MS_ENDPOINT_UNSET || !detection->border.is_wall ||
        detection->border.gap_count)
        return false;
    for (int32_t row = 1; row < open->rows - 1; row++) {
        const int32_t step = row == 1 || row == open->rows - 2 ? 1 : MS_MAX(open->cols - 3, 1);
        for (int32_t col = 1; col < open->cols - 1; col += step)
            if (!ms_bitmap_get(open, row, col)) return false;
    }
    return true;
}

static bool needs_adaptive_pipeline(const struct ms_detection *detection,
                                    const struct ms_detection_options *options) {
    return detection->maze->source.transform.corridor_width >= MIN_ADAPTIVE_CORRIDOR_WIDTH &&
           (lacks_second_endpoint(detection, options) || has_decorative_frame(detection));
}

/* Sets *is_negative if the light pixels of `image` are the walls of a tile maze without a margin.
 * `layers` has dark walls. */
static enum ms_status detect_negative_tiles(const struct ms_image *image,
                                            const struct ms_binary_layers *layers,
                                            bool *is_negative, struct ms_error *error) {
    if (!layers->is_bilevel || !ms_has_light_outer_wall(&layers->wall)) return MS_OK;
    [[gnu::cleanup(ms_binary_layers_free)]] struct ms_binary_layers light = {};
    if (!ms_binarize_image(image, MS_LIGHT_WALLS, &light)) return ms_fail_out_of_memory(error);
    const struct ms_pixel_grid tiles = find_tile_grid(
        &(struct ms_binary_layers){light.wall}, (struct ms_box){0, 0, image->rows, image->cols});
    [[gnu::cleanup(ms_detection_clear)]] struct ms_detection detection = {};
    MS_TRY(sample_tiles(&light.wall, &tiles, &detection.maze, error));
    ms_bitmap_invert(&detection.maze->open);
    return ms_detect_inverted_maze(&detection.maze->open, is_negative)
               ? MS_OK
               : ms_fail_out_of_memory(error);
}

/* Fills in the zeroed *layers, and decides the polarity if `polarity` does not. */
static enum ms_status binarize_with_polarity(const struct ms_image *image,
                                             enum ms_polarity polarity,
                                             struct ms_binary_layers *layers,
                                             struct ms_error *error) {
    if (!ms_binarize_image(image, polarity, layers)) return ms_fail_out_of_memory(error);
    bool is_negative = false;
    if (polarity == MS_POLARITY_AUTO && !layers->has_light_walls)
        MS_TRY(detect_negative_tiles(image, layers, &is_negative, error));
    if (!is_negative) return MS_OK;
    ms_binary_layers_free(layers);
    *layers = (struct ms_binary_layers){};
    return ms_binarize_image(image, MS_LIGHT_WALLS, layers) ? MS_OK : ms_fail_out_of_memory(error);
}

/* True if the user gave a `pixel` that is too far from every open cell of `maze`. */
static bool is_far_from_floor(const struct ms_maze *maze, const struct ms_pixel_grid *grid,
                              const struct ms_pixel *pixel) {
    if (!pixel) return false;
    const struct ms_point point = {pixel->x + 0.5, pixel->y + 0.5},
                          center = ms_get_cell_center(maze, ms_find_nearest_open_cell(maze, point));
    /* The distance is to the center of the cell, which is up to a pitch from its edge. */
    return ms_point_distance(point, center) >
           ms_get_max_displacement(ms_get_corridor_width(grid), grid->wall_thickness) +
               MS_MAX(grid->x.pitch, grid->y.pitch);
}

enum ms_status ms_detect_exact_maze(const struct ms_image *image,
                                    const struct ms_detection_options *options,
                                    struct ms_detection *detection, struct ms_error *error) {
    static const struct ms_grid_transform identity = {.col_step = {1, 0}, .row_step = {0, 1}};
    [[gnu::cleanup(ms_binary_layers_free)]] struct ms_binary_layers layers = {};
    MS_TRY(binarize_with_polarity(image, options->polarity, &layers, error));
    struct ms_pixel_grid grid;
    MS_TRY(read_walls(&layers, &grid, detection, error));
    bool has_valid_markers = false;
    if (detection->maze) {
        detection->maze->source.transform = ms_make_grid_transform(&grid, &identity);
        ms_detection_analyze_border(detection);
        MS_TRY(ms_apply_markers(&layers, &grid, detection, &has_valid_markers, error));
    }
    if (!has_valid_markers || needs_adaptive_pipeline(detection, options) ||
        is_far_from_floor(detection->maze, &grid, options->start.pixel) ||
        is_far_from_floor(detection->maze, &grid, options->goal.pixel)) {
        ms_detection_clear(detection);
        return MS_OK;
    }
    const bool assumes_dark_walls =
        options->polarity == MS_POLARITY_AUTO && !layers.has_light_walls;
    return assumes_dark_walls ? ms_check_polarity_ambiguity(detection, error) : MS_OK;
}
