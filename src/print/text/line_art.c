#include "print/text/line_art.h"

#include "maze/line_art.h"
#include "util/text.h"

constexpr ms_sides CROSSING = 15; /* a corner with walls on all four sides */

static const struct ms_line_art_style ascii_style = {"---", "|", {[CROSSING] = "+"}};

/* Returns the text for the wall or corner at `row`, `col` of the bitmap `open`. */
static const char *get_wall_text(const struct ms_bitmap *open, int32_t row, int32_t col,
                                 const struct ms_line_art_style *style) {
    if (row % 2) return style->vertical_wall;
    if (col % 2) return style->horizontal_wall;
    const ms_sides in_bounds =
        (unsigned)((row > 0) << MS_UP | (row + 1 < open->rows) << MS_DOWN | (col > 0) << MS_LEFT |
                   (col + 1 < open->cols) << MS_RIGHT);
    const char *corner =
        style->corners[in_bounds &
                       ~ms_bitmap_get_neighbor_mask(open, ms_bitmap_get_index(open, row, col), 1)];
    return corner ? corner : style->corners[CROSSING];
}

/* `route` may be nullptr. */
static void print_line_art(struct ms_output *out, const struct ms_maze *maze,
                           const struct ms_bitmap *route, const struct ms_line_art_style *style) {
    const struct ms_bitmap *open = &maze->open;
    const struct ms_pos *goal = maze->goals, *goals_end = goal + maze->goal_count;
    for (int32_t row = 0; row < open->rows && !out->error_code; row++) {
        for (int32_t col = 0; col < open->cols; col++) {
            const struct ms_pos cell = {row / 2, col / 2};
            char floor_char = route && ms_bitmap_get(route, row, col) ? '*' : ' ';
            if (row % 2 && col % 2) {
                if (goal < goals_end && ms_pos_equals(cell, *goal)) {
                    floor_char = 'G';
                    goal++;
                }
                if (ms_pos_equals(cell, maze->start)) floor_char = 'S';
            }
            if (!ms_bitmap_get(open, row, col)) {
                for (const char *c = get_wall_text(open, row, col, style); *c; c++)
                    ms_write_char(out, *c);
                continue;
            }
            if (col % 2) ms_write_char(out, ' ');
            ms_write_char(out, floor_char);
            if (col % 2) ms_write_char(out, ' ');
        }
        ms_write_char(out, '\n');
    }
}

void ms_print_ascii_line_art(struct ms_output *out, const struct ms_maze *maze,
                             const struct ms_bitmap *route) {
    print_line_art(out, maze, route, &ascii_style);
}

/* Returns the bitmap row or column that is centered on the text line or column `offset`, or -1 if
 * there is none. `pitch` is the distance from one wall to the next. */
static int64_t find_bitmap_coordinate(size_t offset, size_t pitch) {
    const size_t phase = offset % pitch;
    return phase == 0 || phase == pitch / 2 ? (int64_t)(2 * (offset / pitch) + (phase != 0)) : -1;
}

/* Returns the bitmap row that is drawn on text line `line` > 0, or -1 if there is none. */
static int64_t find_bitmap_row(struct ms_line_art_layout layout, size_t line) {
    if (!layout.has_underscores) return find_bitmap_coordinate(line, layout.height);
    return (line - 1) % layout.height ? -1 : (int64_t)(2 * ((line - 1) / layout.height) + 1);
}

/* Returns the length in bytes of the control character at `text`, or 0 for a newline or any other
 * character. */
static size_t get_control_char_length(const char *text) {
    if ((unsigned char)*text < ' ' || *text == 0x7F) return *text != '\n';
    return *text == '\xC2' && (unsigned char)text[1] < 0xA0 ? 2 : 0;
}

void ms_print_source_line_art(struct ms_output *out, const struct ms_maze *maze,
                              const struct ms_bitmap *route) {
    const struct ms_line_art_layout layout = maze->source.line_art->layout;
    size_t line = 0, column = 0;
    int64_t row = 0;
    for (const char *c = maze->source.line_art->text, *end = c + maze->source.line_art->size;
         c < end; c++) {
        const int64_t col = row > 0 && column >= layout.left
                                ? find_bitmap_coordinate(column - layout.left, layout.width)
                                : -1;
        const bool is_on_route = col >= 0 && col < route->cols && ms_bitmap_get(route, row, col);
        const size_t control_length = get_control_char_length(c);
        if (control_length) { /* labels in the source are untrusted */
            ms_write_text(out, "\uFFFD");
            c += control_length - 1;
        } else if (is_on_route && *c == '_' && col % 2) {
            ms_write_text(out, "±"); /* marks the route and still shows the wall below */
        } else {
            ms_write_char(out, (char)(is_on_route && (*c == ' ' || *c == '.') ? '*' : *c));
        }
        column += c + 1 == end || !ms_is_utf8_continuation(c[1]);
        if (*c != '\n') continue;
        column = 0;
        row = find_bitmap_row(layout, ++line);
    }
}

enum ms_status ms_print_line_art_maze(struct ms_printer *printer, const struct ms_maze *maze,
                                      const struct ms_line_art_style *style,
                                      struct ms_error *error) {
    const size_t bytes_per_cell = strlen(style->horizontal_wall) + strlen(style->vertical_wall) +
                                  strlen(style->corners[CROSSING]) + strlen(" S ");
    if (((size_t)maze->rows + 1) * ((size_t)maze->cols + 1) * bytes_per_cell > MS_MAX_LINE_ART_SIZE)
        return ms_reject_maze(printer, "it would be too large to read back", "text", error);
    MS_TRY(ms_check_endpoint_markers(printer, maze, error));
    ms_print_record_separator(printer);
    print_line_art(&printer->out, maze, nullptr, style);
    return MS_OK;
}

enum ms_status ms_print_ascii_line_art_maze(struct ms_printer *printer, const struct ms_maze *maze,
                                            struct ms_error *error) {
    return ms_print_line_art_maze(printer, maze, &ascii_style, error);
}
