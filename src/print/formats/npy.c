/* One NumPy array of bytes, of shape (count, rows, cols). Its header holds the count, so the grids
 * are buffered until the printer closes, at two bits for each cell. */
#include "print/text/grid_text.h"
#include <stdio.h>

constexpr int HEADER_SIZE = 128;            /* a multiple of 64, as the format requires */
constexpr int PREAMBLE_SIZE = 10;           /* the magic string, version and header length */
constexpr size_t CELLS_PER_CHUNK = 1 << 13; /* fits in the output buffer */

constexpr size_t MICROMOUSE_GOAL_COUNT = 4; /* the maximum for a thin-walled maze */

enum cell_value { WALL = 1, START, GOAL }; /* the same as in the `numbers` format */

struct grid_buffer {
    int32_t rows, cols;
    size_t stride;         /* words in one row of one bit plane */
    size_t used, capacity; /* the used and allocated lengths of `words` */
    uint64_t words[];      /* for each row, the plane of low bits and then the plane of high bits */
};

/* Appends a zeroed grid to the printer's buffer, and sets `*grid` to its first word. */
static enum ms_status add_grid(struct ms_printer *printer, int32_t rows, int32_t cols,
                               uint64_t **grid, struct ms_error *error) {
    struct grid_buffer *buffer = printer->format_state;
    if (buffer && (buffer->rows != rows || buffer->cols != cols))
        return ms_fail(
            error, MS_BAD_ARGUMENT,
            "an array holds mazes of one size, and this one is %dx%d, not %dx%d; to write one file for each maze, put %%d in the file name",
            rows, cols, buffer->rows, buffer->cols);
    const size_t stride = (size_t)cols / 64 + 1, used = buffer ? buffer->used : 0,
                 size = 2 * stride * (size_t)rows;
    if (!buffer || used + size > buffer->capacity) {
        const size_t capacity = 2 * used + size;
        buffer = ms_realloc(buffer, sizeof *buffer +
                                        (capacity + MS_BITMAP_PADDING) * sizeof *buffer->words);
        if (!buffer) return ms_fail_out_of_memory(error);
        *buffer = (struct grid_buffer){rows, cols, stride, used, capacity};
        printer->format_state = buffer;
    }
    *grid = buffer->words + used;
    buffer->used += size;
    return MS_OK;
}

static void set_cell_value(uint64_t *grid, size_t stride, struct ms_pos position, unsigned value) {
    uint64_t *row = grid + 2 * stride * (size_t)position.row;
    if (value & 1) ms_set_bit(row, (size_t)position.col);
    if (value & 2) ms_set_bit(row + stride, (size_t)position.col);
}

static enum ms_status print_maze(struct ms_printer *printer, const struct ms_maze *maze,
                                 struct ms_error *error) {
    const struct ms_bitmap *open = &maze->open;
    uint64_t *grid;
    MS_TRY(ms_check_endpoint_markers(printer, maze, error));
    if (!ms_is_enclosed(maze))
        return ms_reject_maze(printer, "with no outer wall, nothing would show that 1 is wall",
                              "numbers", error);
    if (maze->goal_count > (maze->has_thin_walls ? MICROMOUSE_GOAL_COUNT : 1))
        return ms_reject_maze(printer, "it has several goals", "text", error);
    if (maze->goal_count > 1 && ms_bitmap_count_set_bits(open) <= 2 * maze->goal_count + 1)
        return ms_reject_maze(printer, "it has no more floor than goals", "text", error);
    MS_TRY(add_grid(printer, open->rows, open->cols, &grid, error));
    const size_t stride = ((struct grid_buffer *)printer->format_state)->stride;
    for (int32_t row = 0; row < open->rows; row++)
        for (size_t i = 0; i < stride; i++)
            grid[2 * stride * (size_t)row + i] = ~ms_bitmap_get_row(open, row)[i];
    set_cell_value(grid, stride, ms_maze_get_bitmap_pos(maze, maze->start), START);
    for (size_t i = 0; i < maze->goal_count; i++)
        set_cell_value(grid, stride, ms_maze_get_bitmap_pos(maze, maze->goals[i]), GOAL);
    return MS_OK;
}

static enum ms_status print_result(struct ms_printer *printer, const struct ms_result_set *record,
                                   struct ms_error *error) {
    uint64_t *grid;
    MS_TRY(add_grid(printer, record->maze->rows, record->maze->cols, &grid, error));
    struct ms_pos position = record->maze->start;
    for (const char *moves = record->results->moves; moves;
         position = ms_route_consume_move(&moves, position)) {
        set_cell_value(grid, ((struct grid_buffer *)printer->format_state)->stride, position, 1);
        if (!*moves) break;
    }
    return MS_OK;
}

static void print_row(struct ms_output *out, const uint64_t *low, const uint64_t *high,
                      size_t cols) {
    for (size_t first = 0; first < cols; first += CELLS_PER_CHUNK) {
        const size_t length = MS_MIN(cols - first, CELLS_PER_CHUNK);
        char *bytes = ms_output_reserve(out, length + MS_TEXT_PADDING);
        ms_get_kernels()->expand_bits(low + first / 64, low + first / 64, length,
                                      (struct ms_cell_chars){0, WALL, WALL, 0}, bytes);
        for (size_t col = 0; (col = ms_bits_find(high + first / 64, col, length, true)) < length;
             col++)
            bytes[col] |= 2;
        out->used += length;
    }
}

static void print_array(struct ms_printer *printer) {
    static const struct grid_buffer empty = {.stride = 1};
    const struct grid_buffer *buffer = printer->format_state ? printer->format_state : &empty;
    char header[HEADER_SIZE] = "\x93NUMPY\1";
    header[8] = HEADER_SIZE - PREAMBLE_SIZE;
    const size_t rows = buffer->used / buffer->stride / 2;
    const int used = PREAMBLE_SIZE +
                     snprintf(header + PREAMBLE_SIZE, HEADER_SIZE - PREAMBLE_SIZE,
                              "{'descr': '|u1', 'fortran_order': False, 'shape': (%zu, %d, %d), }",
                              rows ? rows / (size_t)buffer->rows : 0, buffer->rows, buffer->cols);
    memset(header + used, ' ', (size_t)(HEADER_SIZE - used));
    header[HEADER_SIZE - 1] = '\n';
    ms_write_bytes(&printer->out, header, HEADER_SIZE);
    for (const uint64_t *row = buffer->words;
         row < buffer->words + buffer->used && !printer->out.error_code; row += 2 * buffer->stride)
        print_row(&printer->out, row, row + buffer->stride, (size_t)buffer->cols);
}

const struct ms_format ms_format_npy = {
    .info = {"npy", "one NumPy array, of shape (count, rows, cols)", "npy", .is_binary = true},
    .print_result = print_result,
    .print_maze = print_maze,
    .finish_output = print_array,
};
