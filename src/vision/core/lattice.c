#include "vision/core/lattice.h"

#include "vision/core/runs.h"
#include <math.h>

struct ms_grid_transform ms_make_grid_transform(const struct ms_pixel_grid *grid,
                                                const struct ms_grid_transform *frame) {
    return (struct ms_grid_transform){
        ms_transform_to_pixels(frame, grid->y.origin, grid->x.origin),
        {frame->col_step.x * grid->x.pitch, frame->col_step.y * grid->x.pitch},
        {frame->row_step.x * grid->y.pitch, frame->row_step.y * grid->y.pitch},
        ms_get_corridor_width(grid)};
}

enum ms_status ms_create_grid_maze(const struct ms_pixel_grid *grid, struct ms_maze **maze,
                                   struct ms_error *error) {
    return ms_maze_create(grid->rows >> grid->has_thin_walls, grid->cols >> grid->has_thin_walls,
                          grid->has_thin_walls ? MS_WALLS_THIN : MS_WALLS_TILES, maze, error);
}

/* Returns, for the 64 pixels from `index`, those at which a wall begins along `step`. Both
 * neighbors at `side_step` must be edges too, which excludes the ragged fringe of a blurred wall.
 */
static uint64_t find_straight_edges(const uint64_t *words, size_t index, size_t step,
                                    size_t side_step) {
    uint64_t edges = ~(uint64_t)0;
    for (size_t i = index - side_step; i != index + 2 * side_step; i += side_step)
        edges &= ms_bits_load_word(words, i) & ~ms_bits_load_word(words, i - step);
    return edges;
}

/* Computes the projection profiles of `box`: the left edges of walls in each column, and the top
 * edges in each row. */
static void count_edges(const struct ms_bitmap *wall, struct ms_box box, uint32_t *col_counts,
                        uint32_t *row_counts) {
    const size_t pitch = ms_bitmap_get_bit_stride(wall);
    for (int32_t row = 1; row < box.rows; row++) {
        const size_t first = ms_bitmap_get_index(wall, box.top + row, box.left);
        for (size_t col = 1; col < (size_t)box.cols; col += 64) {
            const uint64_t mask = ms_make_low_mask((size_t)box.cols - col);
            row_counts[row] +=
                ms_count_bits(find_straight_edges(wall->words, first + col, pitch, 1) & mask);
            for (uint64_t bits = find_straight_edges(wall->words, first + col, 1, pitch) & mask;
                 bits; bits &= bits - 1)
                col_counts[col + ms_find_lowest_bit(bits)]++;
        }
    }
}

/* Returns how many pixels a wall edge may be from its lattice line. */
static double compute_tolerance(double cell_pitch) {
    constexpr double PITCH_PER_TOLERANCE = 6; /* allows for distortion in a large cell */
    constexpr double MIN_TOLERANCE = 1.5;     /* rounding and blur each move an edge */
    /* Strictly below a quarter of the pitch, or a lattice of half the pitch would match too. */
    constexpr double EPSILON = 0.01;
    return MS_MIN(MS_MAX(cell_pitch / PITCH_PER_TOLERANCE, MIN_TOLERANCE),
                  cell_pitch / 4 - EPSILON);
}

/* Returns the smallest cell count whose lattice lines match the profile `edge_counts`, or 0. */
static int32_t estimate_cell_count(const uint32_t *edge_counts, int32_t length, double thickness) {
    /* A smaller pitch leaves too little floor between two walls to sample. */
    constexpr double MIN_PITCH = 3;
    constexpr double MIN_PITCH_TO_THICKNESS_RATIO = 1.6;
    constexpr double EDGES_PER_OUTLIER = 20; /* text and specks add a few edges off the lines */
    /* The last wall is skipped: an outer wall is often thicker, which moves its edge. */
    const int32_t inner_length = length - 2 * (int32_t)thickness - 1;
    double total = 0;
    for (int32_t i = 0; i < inner_length; i++)
        total += edge_counts[i];
    const double max_outliers = total / EDGES_PER_OUTLIER,
                 min_pitch = MS_MAX(MIN_PITCH_TO_THICKNESS_RATIO * thickness, MIN_PITCH);
    for (int32_t cell_count = 1; (length - thickness) / cell_count >= min_pitch; cell_count++) {
        const double pitch = (length - thickness) / cell_count,
                     tolerance = compute_tolerance(pitch);
        double outliers = 0;
        for (int32_t i = 0; i < inner_length && outliers <= max_outliers; i++)
            if (edge_counts[i] && fabs(remainder(i, pitch)) > tolerance) outliers += edge_counts[i];
        if (outliers <= max_outliers) return cell_count;
    }
    return 0;
}

static struct ms_grid_axis make_axis(int32_t first, int32_t length, double thickness,
                                     int32_t cell_count) {
    return (struct ms_grid_axis){first + thickness / 2, (length - thickness) / cell_count / 2};
}

bool ms_marker_fills_cell(struct ms_box box, struct ms_box marker, int32_t thickness) {
    if (marker.rows <= 2 * thickness || marker.rows != marker.cols) return false;
    const int32_t pitch = marker.rows + thickness;
    const bool fills_box = box.rows % pitch == thickness && box.cols % pitch == thickness;
    return fills_box && (marker.top - box.top) % pitch == thickness &&
           (marker.left - box.left) % pitch == thickness;
}

enum ms_lattice_fit ms_fit_lattice(const struct ms_bitmap *wall, struct ms_box box,
                                   struct ms_box start_marker, struct ms_pixel_grid *lattice) {
    /* Thicker walls, relative to the pitch, are tiles whose width was rounded or blurred. */
    constexpr double MAX_THIN_WALL_RATIO = 0.84;
    const int32_t thickness = (int32_t)ms_find_modal_run_length(wall, box, true);
    if (!thickness) return MS_LATTICE_NOT_FOUND;
    int32_t rows, cols;
    if (ms_marker_fills_cell(box, start_marker, thickness)) {
        /* `start_marker` determines the pitch, even if there are too few walls to estimate it. */
        rows = box.rows / (start_marker.rows + thickness);
        cols = box.cols / (start_marker.rows + thickness);
    } else {
        MS_AUTO_FREE uint32_t *counts =
            ms_alloc(((size_t)box.cols + (size_t)box.rows) * sizeof *counts);
        if (!counts) return MS_LATTICE_NO_MEMORY;
        count_edges(wall, box, counts, counts + box.cols);
        cols = estimate_cell_count(counts, box.cols, thickness);
        rows = estimate_cell_count(counts + box.cols, box.rows, thickness);
    }
    if (!rows || !cols) return MS_LATTICE_NOT_FOUND;
    *lattice = (struct ms_pixel_grid){make_axis(box.top, box.rows, thickness, rows),
                                      make_axis(box.left, box.cols, thickness, cols), 2 * rows + 1,
                                      2 * cols + 1, .wall_thickness = thickness};
    lattice->has_thin_walls =
        thickness < MAX_THIN_WALL_RATIO * MS_MIN(lattice->y.pitch, lattice->x.pitch);
    return MS_LATTICE_FOUND;
}

/* An inclusive range of pixel coordinates. */
struct pixel_range {
    int64_t first, last;
};

/* Returns the pixels to sample for bitmap cell `index` along `axis`, clipped to `length`. The range
 * of a thin wall is widened by the tolerance, and any other range is narrowed by it. */
static struct pixel_range get_sample_range(const struct ms_pixel_grid *lattice,
                                           struct ms_grid_axis axis, int32_t index,
                                           int32_t length) {
    const double center = axis.origin + index * axis.pitch,
                 tolerance = compute_tolerance(2 * axis.pitch);
    const double half_width =
        index % 2 ? axis.pitch - lattice->wall_thickness / 2 : lattice->wall_thickness / 2;
    const double radius = lattice->has_thin_walls && index % 2 == 0
                              ? half_width + tolerance - 0.5
                              : MS_MAX(half_width - tolerance - 0.5, 0);
    struct pixel_range range = {llround(ceil(center - 0.5 - radius)),
                                llround(floor(center - 0.5 + radius))};
    if (range.first > range.last) range.first = range.last = (int64_t)center;
    return (struct pixel_range){MS_MAX(range.first, 0), MS_MIN(range.last, length - 1)};
}

/* Returns the fraction of the rectangle's rows, or of its columns, that contain a wall pixel. */
static double compute_wall_coverage(const struct ms_bitmap *wall, struct pixel_range rows,
                                    struct pixel_range cols, bool by_row) {
    const struct pixel_range lines = by_row ? rows : cols, offsets = by_row ? cols : rows;
    int64_t covered_count = 0;
    for (int64_t i = lines.first; i <= lines.last; i++) {
        bool has_wall = false;
        for (int64_t j = offsets.first; j <= offsets.last && !has_wall; j++)
            has_wall = ms_bitmap_get(wall, by_row ? i : j, by_row ? j : i);
        covered_count += has_wall;
    }
    return (double)covered_count / (double)MS_MAX(lines.last - lines.first + 1, 1);
}

bool ms_sample_lattice(const struct ms_bitmap *wall, const struct ms_pixel_grid *lattice,
                       const struct ms_bitmap *open) {
    /* Coverage between these two means that the walls do not follow the lattice. */
    constexpr double MAX_FLOOR_COVERAGE = 0.25;
    constexpr double MIN_WALL_COVERAGE = 0.75;
    for (int32_t row = 0; row < lattice->rows; row++) {
        const struct pixel_range rows = get_sample_range(lattice, lattice->y, row, wall->rows);
        const bool skips_corners = lattice->has_thin_walls && row % 2 == 0;
        for (int32_t col = skips_corners; col < lattice->cols; col += skips_corners ? 2 : 1) {
            const struct pixel_range cols = get_sample_range(lattice, lattice->x, col, wall->cols);
            const double coverage = compute_wall_coverage(wall, rows, cols, row % 2);
            const bool is_floor = coverage <= MAX_FLOOR_COVERAGE;
            const bool must_be_floor = lattice->has_thin_walls && row % 2 && col % 2;
            if (!is_floor && (coverage < MIN_WALL_COVERAGE || must_be_floor)) return false;
            ms_bitmap_set(open, row, col, is_floor);
        }
    }
    return true;
}
