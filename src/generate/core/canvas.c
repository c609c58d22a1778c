#include "generate/core/canvas.h"

bool ms_canvas_make_cell_bitmap(const struct ms_canvas *canvas, struct ms_bitmap *cells) {
    /* Use the stride of the canvas, whose width may have been reduced by one. */
    if (!ms_bitmap_init(cells, canvas->open.rows, (int32_t)(64 * canvas->open.stride - 1)))
        return false;
    cells->cols = canvas->open.cols;
    ms_bitmap_set_lattice(cells);
    return true;
}

void ms_canvas_open_box(struct ms_canvas *canvas, struct ms_box box) {
    for (int32_t row = box.top; row < box.top + box.rows; row++)
        ms_bits_fill(ms_bitmap_get_row(&canvas->open, row), (size_t)box.left, (size_t)box.cols);
}

void ms_canvas_open_loops(struct ms_canvas *canvas, double probability) {
    const struct ms_bitmap *open = &canvas->open;
    const ms_sides vertical = ms_direction_to_mask(MS_UP) | ms_direction_to_mask(MS_DOWN),
                   horizontal = 15 ^ vertical;
    for (int32_t row = 1; row < open->rows - 1; row++) {
        size_t end = ms_bitmap_get_index(open, row, open->cols - 1);
        for (size_t index = ms_bitmap_get_index(open, row, 1); index < end; index++) {
            ms_sides neighbors =
                ms_get_bit(open->words, index) ? 0 : ms_bitmap_get_neighbor_mask(open, index, 1);
            if ((neighbors == vertical || neighbors == horizontal) &&
                ms_random_next_bool(&canvas->random, probability))
                ms_set_bit(open->words, index);
        }
    }
}

/* Returns an odd length from a sixth to a third of `available`, and at least MIN_VOID_SIZE if that
 * fits. */
static int32_t choose_void_size(struct ms_canvas *canvas, int32_t available) {
    constexpr int32_t MIN_VOID_SIZE = 5; /* leaves a center cell that is away from the walls */
    int32_t min_size = MS_MAX(available / 6, MIN_VOID_SIZE);
    return MS_MIN(ms_canvas_choose_int(canvas, min_size, MS_MAX(available / 3, min_size)) | 1,
                  available);
}

struct ms_pos ms_canvas_open_void(struct ms_canvas *canvas) {
    struct ms_box interior = ms_canvas_get_interior(canvas), box;
    box.rows = choose_void_size(canvas, interior.rows);
    box.cols = choose_void_size(canvas, interior.cols);
    box.top = 1 + 2 * ms_canvas_choose_int(canvas, 0, (interior.rows - box.rows) / 2);
    box.left = 1 + 2 * ms_canvas_choose_int(canvas, 0, (interior.cols - box.cols) / 2);
    ms_canvas_open_box(canvas, box);
    return (struct ms_pos){box.top + box.rows / 2, box.left + box.cols / 2};
}

void ms_canvas_open_random_tiles(struct ms_canvas *canvas, double probability) {
    struct ms_random random = canvas->random;
    for (int32_t row = 1; row < canvas->open.rows - 1; row++) {
        uint64_t *words = ms_bitmap_get_row(&canvas->open, row);
        for (size_t col = 1; col < (size_t)canvas->open.cols - 1; col++)
            words[col / 64] |= (uint64_t)ms_random_next_bool(&random, probability) << col % 64;
    }
    canvas->random = random;
}

size_t ms_canvas_carve_random_walk(struct ms_canvas *canvas, const struct ms_bitmap *unvisited,
                                   size_t *index, uint8_t *directions) {
    const struct ms_bitmap remaining = *unvisited;
    const size_t pitch = ms_bitmap_get_bit_stride(unvisited),
                 steps[4] = {-pitch, pitch, -(size_t)1, 1};
    uint64_t *open = canvas->open.words;
    struct ms_random random = canvas->random;
    size_t current = *index, move_count = 0;
    for (;; move_count++) {
        ms_sides candidates = ms_bitmap_get_neighbor_mask(&remaining, current, 2);
        ms_clear_bit(remaining.words, current);
        ms_set_bit(open, current);
        if (!candidates) break;
        unsigned direction = ms_random_choose_bit(&random, candidates);
        ms_set_bit(open, current + steps[direction]);
        current += 2 * steps[direction];
        if (directions) directions[move_count] = (uint8_t)direction;
    }
    canvas->random = random;
    *index = current;
    return move_count;
}
