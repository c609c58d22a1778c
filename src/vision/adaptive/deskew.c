#include "vision/adaptive/deskew.h"

#include "vision/core/runs.h"

/* A sample of wall edge points, with space for their projection profiles. */
struct edge_samples {
    struct ms_point *points;
    size_t count;
    size_t max_offset; /* a bound on the magnitude of any rotated coordinate */
    uint32_t *bins;    /* 2 * `max_offset` for each axis */
};

/* Returns the number of pairs of samples that share a row or a column once rotated by -`angle`. */
static double compute_alignment(const struct edge_samples *samples, double angle) {
    constexpr double BIN_PHASE = 0.25; /* keeps pixel centers off the bin edges at angle 0 */
    const double cosine = cos(angle), sine = sin(angle),
                 center = (double)samples->max_offset + BIN_PHASE;
    uint32_t *x_bins = samples->bins, *y_bins = x_bins + 2 * samples->max_offset;
    double pair_count = 0;
    memset(x_bins, 0, 4 * samples->max_offset * sizeof *x_bins);
    for (size_t i = 0; i < samples->count; i++) {
        const struct ms_point point = samples->points[i];
        pair_count += x_bins[(int32_t)(center + (point.x * cosine + point.y * sine))]++;
        pair_count += y_bins[(int32_t)(center + (point.y * cosine - point.x * sine))]++;
    }
    return pair_count;
}

/* True if the pixel at `index` is wall, and its left or upper neighbor is not. */
MS_INLINE bool is_wall_edge(struct ms_plane wall, size_t index) {
    return wall.pixels[index] > (wall.pixels[index - 1] & wall.pixels[index - (size_t)wall.cols]);
}

static struct edge_samples sample_edges(struct ms_arena *arena, struct ms_plane wall) {
    constexpr size_t MAX_SAMPLES = 6000; /* bounds the time per angle */
    const size_t size = ms_plane_get_size(wall), cols = (size_t)wall.cols;
    struct edge_samples samples = {ms_arena_alloc(arena, MAX_SAMPLES + 1, sizeof *samples.points),
                                   .max_offset = cols + (size_t)wall.rows};
    samples.bins = ms_arena_alloc(arena, 4 * samples.max_offset, sizeof *samples.bins);
    size_t edge_count = 0;
    for (size_t i = cols; i < size; i++)
        edge_count += is_wall_edge(wall, i);
    for (size_t i = cols, step = edge_count / MAX_SAMPLES + 1, edge_index = 0; i < size; i++)
        if (is_wall_edge(wall, i) && edge_index++ % step == 0)
            samples.points[samples.count++] = ms_index_to_point(wall, i);
    return samples;
}

/* A coarse-to-fine search for the angle, in radians, with the best alignment. */
static double estimate_skew(struct ms_arena *arena, struct ms_plane wall) {
    /* The minimum alignment relative to angle 0, so that noise never rotates an upright image. */
    constexpr double MIN_GAIN = 1.02;
    /* The first pass covers 15 degrees each way, in half degrees. Each later pass searches between
     * the neighbors of the best angle, in steps that are 4 times finer. */
    constexpr int PASS_COUNT = 3;
    constexpr int COARSE_STEP_COUNT = 30;
    constexpr int SUBDIVISIONS = 4;
    const struct edge_samples samples = sample_edges(arena, wall);
    double best_angle = 0, max_alignment = MIN_GAIN * compute_alignment(&samples, 0),
           step = M_PI / 360;
    for (int pass = 0; pass < PASS_COUNT; pass++, step /= SUBDIVISIONS) {
        const int step_count = pass ? SUBDIVISIONS - 1 : COARSE_STEP_COUNT;
        const double center = best_angle;
        for (int i = -step_count; i <= step_count; i++) {
            const double alignment = compute_alignment(&samples, center + i * step);
            if (alignment > max_alignment)
                max_alignment = alignment, best_angle = center + i * step;
        }
    }
    return best_angle;
}

static struct ms_bitmap allocate_bitmap(struct ms_arena *arena, int32_t rows, int32_t cols) {
    struct ms_bitmap bitmap;
    if (!ms_bitmap_init(&bitmap, rows, cols)) ms_arena_abort(arena);
    ms_arena_adopt(arena, bitmap.words);
    return bitmap;
}

/* Returns `wall` rotated upright, by nearest-neighbor sampling. *frame gets the transform from the
 * result's pixel coordinates to those of `wall`. */
static struct ms_bitmap deskew_walls(struct ms_arena *arena, struct ms_plane wall,
                                     struct ms_grid_transform *frame) {
    const double angle = estimate_skew(arena, wall), cosine = cos(angle), sine = sin(angle);
    *frame = (struct ms_grid_transform){.col_step = {cosine, sine}, .row_step = {-sine, cosine}};
    frame->origin = ms_transform_to_pixels(frame, -ceil(MS_MAX(sine, 0) * wall.cols),
                                           -ceil(MS_MAX(-sine, 0) * wall.rows));
    const struct ms_bitmap upright =
        allocate_bitmap(arena, wall.rows + (int32_t)ceil(fabs(sine) * wall.cols),
                        wall.cols + (int32_t)ceil(fabs(sine) * wall.rows));
    for (int32_t row = 0; row < upright.rows; row++) {
        uint64_t *words = ms_bitmap_get_row(&upright, row);
        struct ms_point point = ms_transform_to_pixels(frame, row + 0.5, 0.5);
        for (int32_t col = 0; col < upright.cols; col++, point.x += cosine, point.y += sine)
            words[col / 64] |=
                (uint64_t)ms_plane_get(wall, (int64_t)(point.y + 1) - 1, (int64_t)(point.x + 1) - 1)
                << col % 64;
    }
    return upright;
}

/* Narrows the range of *length lines from *first to its outermost lines that are at least a third
 * wall, which excludes a stub beside a gap. `profile` counts the wall pixels of each line, out of
 * `line_length`. Returns the number of wall pixels excluded. */
static uint64_t trim_sparse_lines(const uint32_t *profile, int32_t line_length, int32_t *first,
                                  int32_t *length) {
    uint64_t trimmed_count = 0;
    while (*length && 3 * profile[*first] < (uint32_t)line_length)
        trimmed_count += profile[(*first)++], --*length;
    while (*length && 3 * profile[*first + *length - 1] < (uint32_t)line_length)
        trimmed_count += profile[*first + --*length];
    return trimmed_count;
}

/* Returns the box of the outer wall. It is empty unless it contains nearly all of `wall`. */
static struct ms_box find_outer_wall_bounds(struct ms_arena *arena, const struct ms_bitmap *wall) {
    /* Trimming removes a larger fraction of the wall pixels from a circular maze. */
    constexpr uint64_t MIN_TOTAL_TO_TRIMMED_RATIO = 12;
    uint32_t *row_profile = ms_arena_alloc(arena, (size_t)wall->rows + (size_t)wall->cols,
                                           sizeof *row_profile),
             *col_profile = row_profile + wall->rows;
    uint64_t total = 0;
    for (int32_t row = 0; row < wall->rows; row++)
        for (size_t word = 0; word < wall->stride; word++)
            for (uint64_t bits = ms_bitmap_get_row(wall, row)[word]; bits; bits &= bits - 1)
                row_profile[row]++, col_profile[64 * word + ms_find_lowest_bit(bits)]++, total++;
    const struct ms_box bounds = ms_bitmap_compute_bounds(wall);
    struct ms_box box = bounds;
    const uint64_t trimmed_count =
        trim_sparse_lines(row_profile, bounds.cols, &box.top, &box.rows) +
        trim_sparse_lines(col_profile, bounds.rows, &box.left, &box.cols);
    return MIN_TOTAL_TO_TRIMMED_RATIO * trimmed_count < total ? box : (struct ms_box){};
}

/* True if `grid` has several cells, whose aspect ratio and width are plausible. `corridor_width` is
 * the width measured on the wall mask. */
static bool is_lattice_plausible(const struct ms_pixel_grid *grid, double corridor_width) {
    /* A higher aspect ratio means that one axis had too few walls to estimate its pitch. */
    constexpr double MAX_ASPECT_RATIO = 2;
    /* A lower ratio to `corridor_width` means that noise halved the estimated pitch. */
    constexpr double MIN_CORRIDOR_RATIO = 0.6;
    return !ms_is_single_cell(grid) &&
           MS_MAX(grid->y.pitch, grid->x.pitch) <=
               MAX_ASPECT_RATIO * MS_MIN(grid->y.pitch, grid->x.pitch) &&
           ms_get_corridor_width(grid) >= MIN_CORRIDOR_RATIO * corridor_width;
}

bool ms_find_lattice(struct ms_arena *arena, const struct ms_segmentation *segmentation,
                     struct ms_sampled_lattice *lattice) {
    struct ms_grid_transform frame;
    const struct ms_bitmap wall = deskew_walls(arena, segmentation->wall, &frame);
    const struct ms_box box = find_outer_wall_bounds(arena, &wall);
    if (!ms_has_outer_wall(&wall, box)) return false;
    struct ms_pixel_grid grid;
    const enum ms_lattice_fit fit = ms_fit_lattice(&wall, box, (struct ms_box){}, &grid);
    if (fit == MS_LATTICE_NO_MEMORY) ms_arena_abort(arena);
    if (fit != MS_LATTICE_FOUND || !is_lattice_plausible(&grid, segmentation->corridor_width))
        return false;
    const struct ms_bitmap open = allocate_bitmap(arena, grid.rows, grid.cols);
    if (!ms_sample_lattice(&wall, &grid, &open)) return false;
    *lattice = (struct ms_sampled_lattice){grid, ms_make_grid_transform(&grid, &frame),
                                           ms_plane_create(arena, grid.rows, grid.cols)};
    for (int32_t row = 0; row < open.rows; row++)
        for (int32_t col = 0; col < open.cols; col++)
            lattice->open.pixels[ms_plane_get_index(lattice->open, row, col)] =
                ms_bitmap_get(&open, row, col);
    return true;
}
