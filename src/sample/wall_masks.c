#include "sample/wall_masks.h"

#include "parse/cell_list/cell_walls.h"

/* Returns the set of ms_wall_bit for the cell at `row`, `col`. The outer wall has no gaps. */
static unsigned get_walls(const struct ms_maze *maze, int32_t row, int32_t col) {
    static const enum ms_direction sides[] = {MS_UP, MS_RIGHT, MS_DOWN, MS_LEFT};
    const struct ms_pos cell = {row, col};
    const ms_sides exits = ms_maze_get_exits(maze, cell) & ~ms_get_border_sides(maze, cell);
    unsigned walls = 0;
    for (unsigned i = 0; i < MS_COUNT(sides); i++)
        walls |= (unsigned)!(exits & ms_direction_to_mask(sides[i])) << i;
    return walls;
}

void ms_write_hex_rows(struct ms_output *out, const struct ms_maze *maze, bool is_lowercase,
                       struct ms_span line_ending) {
    const char *digits = is_lowercase ? "0123456789abcdef" : "0123456789ABCDEF";
    for (int32_t row = 0; row < maze->rows && !out->error_code; row++) {
        if (row) ms_write_span(out, line_ending);
        for (int32_t col = 0; col < maze->cols; col++)
            ms_write_char(out, digits[get_walls(maze, row, col)]);
    }
}

void ms_write_num_lines(struct ms_output *out, const struct ms_maze *maze,
                        struct ms_span line_ending) {
    for (int32_t x = 0; x < maze->cols && !out->error_code; x++) {
        for (int32_t y = 0; y < maze->rows; y++) {
            const unsigned walls = get_walls(maze, maze->rows - 1 - y, x);
            if (x || y) ms_write_span(out, line_ending);
            ms_write_unsigned(out, (uint64_t)x);
            ms_write_char(out, ' ');
            ms_write_unsigned(out, (uint64_t)y);
            for (unsigned wall = MS_WALL_NORTH; wall <= MS_WALL_WEST; wall <<= 1)
                ms_write_bytes(out, walls & wall ? " 1" : " 0", 2);
        }
    }
}

void ms_write_maz_bytes(struct ms_output *out, const struct ms_maze *maze) {
    for (int32_t col = 0; col < maze->cols; col++)
        for (int32_t row = maze->rows - 1; row >= 0; row--)
            ms_write_char(out, (char)get_walls(maze, row, col));
}

/* Sets the grid of `format` to `line_count` nonempty lines, starting at the parser's first line.
 * Returns the number of the last line. */
static uint64_t set_grid_lines(struct ms_sample_format *format,
                               const struct ms_parsed_sample *sample, size_t line_count) {
    uint64_t last = sample->result->line;
    while (line_count > 1 && last < sample->line_count)
        line_count -= ms_span_trim(ms_get_sample_line(sample, ++last)).size != 0;
    ms_set_grid_bounds(format, ms_get_sample_line(sample, sample->result->line).text,
                       ms_get_span_end(ms_get_sample_line(sample, last)));
    return last;
}

static size_t count_cells(const struct ms_maze *maze) {
    return (size_t)maze->rows * (size_t)maze->cols;
}

static enum ms_status infer_hex(struct ms_sample_format *format,
                                const struct ms_parsed_sample *sample, struct ms_error *) {
    const uint64_t last = set_grid_lines(format, sample, (size_t)sample->maze->rows);
    for (const char *c = ms_get_span_end(format->header); c < format->trailer.text; c++)
        format->has_lowercase_digits |= *c >= 'a' && *c <= 'f';
    /* Remove the route after `goal_line` from the trailer, because it is valid only for the
     * sample. */
    const uint64_t goal_line = sample->result->metadata.pairs[MS_METADATA_GOAL].line;
    if (goal_line > last && goal_line < sample->line_count)
        format->trailer = ms_make_span_between(format->trailer.text,
                                               ms_get_sample_line(sample, goal_line + 1).text);
    return MS_OK;
}

static void write_hex(struct ms_output *out, const struct ms_sample_format *format,
                      const struct ms_maze *maze) {
    ms_write_hex_rows(out, maze, format->has_lowercase_digits, format->line_ending);
}

static enum ms_status infer_num(struct ms_sample_format *format,
                                const struct ms_parsed_sample *sample, struct ms_error *) {
    set_grid_lines(format, sample, count_cells(sample->maze));
    return MS_OK;
}

static void write_num(struct ms_output *out, const struct ms_sample_format *format,
                      const struct ms_maze *maze) {
    ms_write_num_lines(out, maze, format->line_ending);
}

static enum ms_status infer_maz(struct ms_sample_format *format, const struct ms_parsed_sample *,
                                struct ms_error *) {
    ms_set_grid_bounds(format, format->text, format->text + format->size);
    format->requires_sample_size = format->info.is_binary = true;
    return MS_OK;
}

static void write_maz(struct ms_output *out, const struct ms_sample_format *,
                      const struct ms_maze *maze) {
    ms_write_maz_bytes(out, maze);
}

static enum ms_status infer_pyamaze(struct ms_sample_format *format,
                                    const struct ms_parsed_sample *sample, struct ms_error *) {
    set_grid_lines(format, sample, 1 + count_cells(sample->maze));
    format->header.size += ms_get_sample_line(sample, sample->result->line).size;
    return MS_OK;
}

static void write_pyamaze(struct ms_output *out, const struct ms_sample_format *format,
                          const struct ms_maze *maze) {
    for (int32_t col = 0; col < maze->cols && !out->error_code; col++) {
        for (int32_t row = 0; row < maze->rows; row++) {
            const unsigned walls = get_walls(maze, row, col);
            ms_write_span(out, format->line_ending);
            ms_write_formatted(out, "\"(%d, %d)\",%d,%d,%d,%d", row + 1, col + 1,
                               !(walls & MS_WALL_EAST), !(walls & MS_WALL_WEST),
                               !(walls & MS_WALL_NORTH), !(walls & MS_WALL_SOUTH));
        }
    }
}

static enum ms_status infer_udacity(struct ms_sample_format *format,
                                    const struct ms_parsed_sample *sample, struct ms_error *) {
    set_grid_lines(format, sample, 1 + (size_t)sample->maze->cols);
    format->info.requires_square = true;
    return MS_OK;
}

static void write_udacity(struct ms_output *out, const struct ms_sample_format *format,
                          const struct ms_maze *maze) {
    ms_write_unsigned(out, (uint64_t)maze->cols);
    for (int32_t col = 0; col < maze->cols && !out->error_code; col++) {
        ms_write_span(out, format->line_ending);
        for (int32_t row = maze->rows - 1; row >= 0; row--) {
            ms_write_unsigned(out, MS_ALL_WALLS & ~get_walls(maze, row, col));
            if (row) ms_write_char(out, ',');
        }
    }
}

static enum ms_status infer_matrices(struct ms_sample_format *format,
                                     const struct ms_parsed_sample *sample, struct ms_error *) {
    set_grid_lines(format, sample, 1 + 2 * (size_t)sample->maze->rows);
    return MS_OK;
}

static void write_matrices(struct ms_output *out, const struct ms_sample_format *format,
                           const struct ms_maze *maze) {
    ms_write_formatted(out, "%d %d", maze->rows, maze->cols);
    for (unsigned wall = MS_WALL_EAST; wall <= MS_WALL_SOUTH; wall <<= 1) {
        if (wall == MS_WALL_SOUTH) ms_write_span(out, format->line_ending);
        for (int32_t row = 0; row < maze->rows && !out->error_code; row++) {
            ms_write_span(out, format->line_ending);
            for (int32_t col = 0; col < maze->cols; col++) {
                if (col) ms_write_char(out, ' ');
                ms_write_char(out, get_walls(maze, row, col) & wall ? '1' : '0');
            }
        }
    }
}

const struct ms_grid_syntax ms_syntax_hex = {"hex", infer_hex, write_hex};
const struct ms_grid_syntax ms_syntax_num = {"num", infer_num, write_num};
const struct ms_grid_syntax ms_syntax_maz = {"maz", infer_maz, write_maz};
const struct ms_grid_syntax ms_syntax_pyamaze = {"pyamaze", infer_pyamaze, write_pyamaze};
const struct ms_grid_syntax ms_syntax_udacity = {"udacity", infer_udacity, write_udacity};
const struct ms_grid_syntax ms_syntax_matrices = {"matrices", infer_matrices, write_matrices};
