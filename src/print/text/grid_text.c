#include "print/text/grid_text.h"

/* The text for this many bits, with separators, fits in the output buffer. */
constexpr size_t BITS_PER_CHUNK = 1 << 13;

/* A character that replaces the one at `position` in the bitmap. */
struct marker {
    struct ms_pos position;
    char character;
};

/* `markers` must be sorted by column. */
static void print_row(struct ms_output *out, const uint64_t *bits, const uint64_t *marked_bits,
                      size_t count, struct ms_cell_chars chars, const struct marker *markers,
                      size_t marker_count) {
    const size_t width = chars.separator ? 2 : 1;
    for (size_t first = 0; first < count; first += BITS_PER_CHUNK) {
        const size_t length = MS_MIN(count - first, BITS_PER_CHUNK);
        char *text = ms_output_reserve(out, length * width + MS_TEXT_PADDING);
        ms_get_kernels()->expand_bits(bits + first / 64, marked_bits + first / 64, length, chars,
                                      text);
        for (; marker_count && (size_t)markers->position.col < first + length;
             markers++, marker_count--)
            text[((size_t)markers->position.col - first) * width] = markers->character;
        out->used += length * width;
    }
    out->used -= width - 1; /* drops the trailing separator */
    ms_write_char(out, '\n');
}

void ms_print_marked_bit_row(struct ms_output *out, const uint64_t *bits,
                             const uint64_t *marked_bits, size_t count,
                             struct ms_cell_chars chars) {
    print_row(out, bits, marked_bits, count, chars, nullptr, 0);
}

static bool is_before(struct ms_pos a, struct ms_pos b) {
    return a.row != b.row ? a.row < b.row : a.col < b.col;
}

static bool print_grid(struct ms_output *out, const struct ms_maze *maze,
                       const struct ms_bitmap *route, struct ms_cell_chars chars, char start_char,
                       char goal_char, bool has_brackets) {
    /* The endpoints in row-major order, which the goals already have, and then a sentinel. */
    MS_AUTO_FREE struct marker *markers = ms_alloc((maze->goal_count + 2) * sizeof *markers);
    if (!markers) return false;
    size_t start_index = 0;
    for (size_t i = 0; i < maze->goal_count; i++) {
        const bool precedes_start = is_before(maze->goals[i], maze->start);
        markers[i + !precedes_start] =
            (struct marker){ms_maze_get_bitmap_pos(maze, maze->goals[i]), goal_char};
        start_index += precedes_start;
    }
    markers[start_index] = (struct marker){ms_maze_get_bitmap_pos(maze, maze->start), start_char};
    markers[maze->goal_count + 1].position.row = -1;

    if (!route) chars.marked = chars.set;
    const struct marker *next = markers;
    for (int32_t row = 0; row < maze->open.rows && !out->error_code; row++) {
        const struct marker *first = next;
        while (next->position.row == row)
            next++;
        if (has_brackets) ms_write_text(out, row ? " [" : "[\n [");
        print_row(out, ms_bitmap_get_row(&maze->open, row),
                  ms_bitmap_get_row(route ? route : &maze->open, row), (size_t)maze->open.cols,
                  chars, first, (size_t)(next - first));
        if (!has_brackets) continue;
        out->buffer[out->used - 1] = ']'; /* replaces the newline */
        ms_write_text(out, row + 1 < maze->open.rows ? ",\n" : "\n]\n");
    }
    return true;
}

bool ms_print_maze_grid(struct ms_output *out, const struct ms_maze *maze,
                        const struct ms_bitmap *route, struct ms_cell_chars chars, char start_char,
                        char goal_char) {
    return print_grid(out, maze, route, chars, start_char, goal_char, false);
}

enum ms_status ms_print_numeric_maze(struct ms_printer *printer, const struct ms_maze *maze,
                                     struct ms_numeric_style style, struct ms_error *error) {
    struct ms_output *out = &printer->out;
    const int32_t rows = maze->open.rows, cols = maze->open.cols;
    if (maze->goal_count > 1) return ms_reject_maze(printer, "it has several goals", "text", error);
    MS_TRY(ms_check_endpoint_markers(printer, maze, error));
    ms_print_record_separator(printer);
    if (style.has_size_line) ms_write_formatted(out, "%d %d\n", rows, cols);
    /* Without an outer wall, the parser cannot infer that 1 is wall, or where the grid ends. */
    if (!ms_is_enclosed(maze)) {
        if (!style.has_size_line) ms_write_formatted(out, "# size %dx%d\n", rows, cols);
        ms_write_text(out, "# 1 is wall\n");
    }
    return print_grid(out, maze, nullptr, (struct ms_cell_chars){'1', '0', '0', style.separator},
                      '2', '3', style.has_brackets)
               ? MS_OK
               : ms_fail_out_of_memory(error);
}
