#include "parse/line_art/walls.h"

#include "parse/cell_list/cell_walls.h"
#include "parse/interpret/conventions.h"
#include "parse/line_art/collect.h"
#include "parse/line_art/lattice.h"
#include "simd/kernels.h"

constexpr char ROUTE_MARK = '*'; /* marks the route in a printed solution */

struct wall_parser {
    const struct ms_drawing *drawing;
    struct ms_parse_result *result;
    ms_pos_array goals;
};

/* Parses the stroke at `line` and `col`, which is not a wall, as a marker for `cell`. */
static enum ms_status parse_marker(struct wall_parser *parser, size_t line, size_t col,
                                   struct ms_pos cell, struct ms_error *error) {
    const struct ms_maze *maze = parser->result->parsed.maze;
    const char stroke = ms_get_stroke(parser->drawing, line, col);
    if (stroke == ' ' || stroke == '.') return MS_OK;
    if (stroke == ROUTE_MARK)
        return ms_parsed_maze_add_route_cell(&parser->result->parsed, cell, error);
    const struct ms_source_location location = ms_get_stroke_location(parser->drawing, line, col);
    enum ms_role role = ms_get_marker_role((unsigned char)stroke);
    if (role == MS_START)
        return ms_parsed_maze_set_start(&parser->result->parsed, cell, location,
                                        parser->drawing->options, error);
    if (role == MS_GOAL)
        return MS_PUSH(&parser->goals, cell) ? MS_OK : ms_fail_out_of_memory(error);
    if (stroke == MS_STROKE_HORIZONTAL || stroke == MS_STROKE_VERTICAL || stroke == MS_STROKE_POST)
        return ms_fail_at(error, location, "this wall is not aligned with the others");
    if (ms_is_requested_endpoint(parser->drawing->options, (struct ms_pos){maze->rows, maze->cols},
                                 cell))
        return MS_OK;
    return ms_fail_at(
        error, location,
        "unknown symbol in cell %d,%d; if it is an endpoint, specify it with --start or --goal",
        cell.row, cell.col);
}

/* One bit for each of 64 consecutive strokes. */
struct stroke_masks {
    uint64_t spaces, horizontal, vertical, posts;
};

static struct stroke_masks classify_strokes(const char *text) {
    static const struct ms_row_pattern horizontal_pattern = {{' ', MS_STROKE_HORIZONTAL}},
                                       vertical_pattern = {{MS_STROKE_VERTICAL, MS_STROKE_POST}};
    struct stroke_masks masks;
    masks.spaces = ms_get_kernels()->match_symbols(text, &horizontal_pattern, &masks.horizontal);
    masks.vertical = ms_get_kernels()->match_symbols(text, &vertical_pattern, &masks.posts);
    masks.spaces &= ~masks.horizontal;
    masks.vertical &= ~masks.posts;
    return masks;
}

/* The bit-parallel path for a `line` that has only walls and openings. Returns false for any other
 * line; the caller then overwrites all of `bitmap_row`. */
static bool parse_line_fast(const struct ms_drawing *drawing, size_t line, bool is_wall_line,
                            uint64_t *bitmap_row) {
    const struct ms_line_art_layout layout = drawing->layout;
    const size_t cols = (size_t)drawing->cols, width = layout.width, cells_per_word = 63 / width;
    const bool has_bottom_wall = line % layout.height == 0;
    if (!cells_per_word || drawing->lines.items[line].length <= layout.left + cols * width)
        return false;
    const char *text = ms_get_line_strokes(drawing, line) + layout.left;
    const uint64_t all_boundaries =
        // NOLINTNEXTLINE(clang-analyzer-core.BitwiseShift): `cells_per_word` > 0, so `width` < 64
        ms_make_low_mask(cells_per_word * width) / ms_make_low_mask(width) << width | 1;
    uint64_t unexpected = 0;
    for (size_t first = 0; first < cols; first += cells_per_word) {
        const size_t count = MS_MIN(cells_per_word, cols - first);
        const struct stroke_masks masks = classify_strokes(text + first * width);
        const uint64_t valid = ms_make_low_mask(count * width + 1),
                       boundaries = all_boundaries & valid, interiors = valid & ~boundaries;
        if (is_wall_line)
            unexpected |=
                (interiors & ~(masks.spaces | masks.horizontal)) |
                (interiors & interiors >> 1 & (masks.horizontal ^ masks.horizontal >> 1)) |
                (boundaries & ~(masks.spaces | masks.horizontal | masks.vertical | masks.posts));
        else
            unexpected |= (boundaries & ~(masks.spaces | masks.vertical |
                                          (has_bottom_wall ? masks.horizontal : 0))) |
                          (has_bottom_wall ? 0 : interiors & ~masks.spaces);
        uint64_t open = is_wall_line ? masks.spaces >> 1 : ~masks.vertical, open_bits = 0;
        for (size_t i = 0; i < count + !is_wall_line; i++, open >>= width)
            open_bits |= (open & 1) << 2 * i;
        ms_bits_or_word(bitmap_row, 2 * first + is_wall_line, open_bits);
    }
    return !unexpected;
}

/* Parses the walls above cell row `row`, which is `drawing->rows` for the bottom wall. */
static enum ms_status parse_horizontal_walls(struct wall_parser *parser, int32_t row,
                                             struct ms_error *error) {
    const struct ms_drawing *drawing = parser->drawing;
    const struct ms_line_art_layout layout = drawing->layout;
    const size_t line = (size_t)row * layout.height;
    const bool is_outer = row == 0 || row == drawing->rows,
               in_cell = layout.has_underscores && row > 0;
    if (parse_line_fast(drawing, line, true,
                        ms_bitmap_get_row(&parser->result->parsed.maze->open, 2 * row)))
        return MS_OK;
    for (int32_t col = 0; col < drawing->cols; col++) {
        const size_t first = layout.left + (size_t)col * layout.width + 1;
        size_t horizontal = 0, spaces = 0;
        if (!in_cell && ms_get_stroke(drawing, line, first - 1) >= 'A' &&
            ms_get_marker_role((unsigned char)ms_get_stroke(drawing, line, first - 1)))
            return ms_fail_at(error, ms_get_stroke_location(drawing, line, first - 1),
                              "this marker is on a post; move it into a cell");
        for (size_t x = first; x < first + layout.width - 1; x++) {
            char stroke = ms_get_stroke(drawing, line, x);
            if (stroke == ROUTE_MARK && !in_cell) stroke = ' ';
            horizontal += stroke == MS_STROKE_HORIZONTAL;
            spaces += stroke == ' ';
            if (stroke == MS_STROKE_HORIZONTAL || stroke == ' ') continue;
            if (!is_outer && !in_cell)
                return ms_fail_at(error, ms_get_stroke_location(drawing, line, x),
                                  "this is neither a wall nor an opening");
            MS_TRY(parse_marker(parser, line, x, (struct ms_pos){MS_MAX(row - 1, 0), col}, error));
        }
        if (horizontal && spaces)
            return ms_fail_at(error, ms_get_stroke_location(drawing, line, first),
                              "this wall is only partly drawn");
        /* A marker in the outer wall is not a gap. */
        ms_bitmap_set(&parser->result->parsed.maze->open, 2 * row, 2 * col + 1,
                      is_outer ? spaces == layout.width - 1 : !horizontal);
    }
    return MS_OK;
}

/* Parses the vertical walls and the markers in `line`, which passes through a row of cells. */
static enum ms_status parse_cell_line(struct wall_parser *parser, size_t line,
                                      struct ms_error *error) {
    const struct ms_drawing *drawing = parser->drawing;
    const struct ms_line_art_layout layout = drawing->layout;
    const struct ms_bitmap *open = &parser->result->parsed.maze->open;
    const int32_t row = (int32_t)((line - 1) / layout.height);
    const bool is_first = (line - 1) % layout.height == 0,
               has_bottom_wall = line % layout.height == 0;
    if (is_first && parse_line_fast(drawing, line, false, ms_bitmap_get_row(open, 2 * row + 1)))
        return MS_OK;
    for (int32_t col = 0; col <= drawing->cols; col++) {
        const size_t x = layout.left + (size_t)col * layout.width;
        const char stroke = ms_get_stroke(drawing, line, x);
        const bool is_bottom_wall =
            has_bottom_wall && (stroke == MS_STROKE_HORIZONTAL || stroke == '.');
        const bool is_gap = stroke == ' ' || stroke == ROUTE_MARK || is_bottom_wall;
        const bool is_inner = col > 0 && col < drawing->cols;
        const struct ms_pos cell = {row, (int32_t)MS_MIN(col, drawing->cols - 1)};
        if (!is_gap && stroke != MS_STROKE_VERTICAL) {
            if (is_inner)
                return ms_fail_at(error, ms_get_stroke_location(drawing, line, x),
                                  "this is neither a wall nor an opening");
            MS_TRY(parse_marker(parser, line, x, cell, error));
        }
        if (is_first)
            ms_bitmap_set(open, 2 * row + 1, 2 * col, is_gap);
        else if (is_gap != ms_bitmap_get(open, 2 * row + 1, 2 * col) && is_inner)
            return ms_fail_at(error, ms_get_stroke_location(drawing, line, x),
                              "this wall is only partly drawn");
        for (size_t inside = x + 1;
             col < drawing->cols && !has_bottom_wall && inside < x + layout.width; inside++)
            if (ms_get_stroke(drawing, line, inside) != ' ')
                MS_TRY(parse_marker(parser, line, inside, cell, error));
    }
    return MS_OK;
}

/* True if a label such as "Start" is beside `cell`, outside the outer wall. */
static bool has_start_label(const struct ms_drawing *drawing, struct ms_pos cell) {
    const struct ms_line_art_layout layout = drawing->layout;
    const size_t line = (size_t)cell.row * layout.height + 1,
                 right = layout.left + (size_t)drawing->cols * layout.width;
    const size_t first = cell.col ? right + 1 : 0,
                 end = cell.col ? drawing->lines.items[line].length : layout.left;
    for (size_t col = first; col < end; col++)
        if (ms_is_letter((unsigned char)ms_get_stroke(drawing, line, col)))
            return ms_get_marker_role((unsigned char)ms_get_stroke(drawing, line, col)) == MS_START;
    return false;
}

static enum ms_status parse_walls(struct wall_parser *parser, struct ms_error *error) {
    const struct ms_drawing *drawing = parser->drawing;
    struct ms_parse_result *result = parser->result;
    MS_TRY(
        ms_maze_create(drawing->rows, drawing->cols, MS_WALLS_THIN, &result->parsed.maze, error));
    for (size_t line = 0; line < drawing->lines.count; line++) {
        bool is_wall = line % drawing->layout.height == 0;
        if (is_wall)
            MS_TRY(parse_horizontal_walls(parser, (int32_t)(line / drawing->layout.height), error));
        if (!is_wall || (line && drawing->layout.has_underscores))
            MS_TRY(parse_cell_line(parser, line, error));
    }
    for (size_t i = 0; i < drawing->route_marks.count; i++) {
        const struct ms_pos mark = drawing->route_marks.items[i];
        const struct ms_pos cell = {(mark.row - 1) / (int32_t)drawing->layout.height,
                                    (mark.col - (int32_t)drawing->layout.left) /
                                        (int32_t)drawing->layout.width};
        if (ms_maze_contains(result->parsed.maze, cell))
            MS_TRY(ms_parsed_maze_add_route_cell(&result->parsed, cell, error));
    }
    ms_close_border_gaps(&result->parsed);
    if (result->parsed.border.gap_count == 2 &&
        has_start_label(drawing, result->parsed.border.gaps[1]))
        ms_parsed_maze_swap_gaps(&result->parsed);
    const bool has_micromouse_posts = ms_to_ascii_upper((unsigned char)drawing->post_char) == 'O';
    result->default_endpoints = has_micromouse_posts && result->parsed.border.is_wall
                                    ? MS_DEFAULT_MICROMOUSE
                                    : MS_DEFAULT_CORNERS_IF_WALLED;
    return ms_parsed_maze_set_goals(&result->parsed, &parser->goals, error);
}

static enum ms_status copy_source_text(const struct ms_drawing *drawing, struct ms_source *source,
                                       struct ms_error *error) {
    if (!(source->line_art = ms_alloc(sizeof *source->line_art + drawing->text.count)))
        return ms_fail_out_of_memory(error);
    source->line_art->layout = drawing->layout;
    source->line_art->size = drawing->text.count;
    memcpy(source->line_art->text, drawing->text.items, drawing->text.count);
    return MS_OK;
}

static void free_drawing(struct ms_drawing *drawing) {
    ms_free(drawing->strokes.items);
    ms_free(drawing->route_marks.items);
    ms_free(drawing->text.items);
    ms_free(drawing->lines.items);
}

enum ms_status ms_read_line_art(struct ms_input *input, const struct ms_read_options *options,
                                bool underscores, struct ms_parse_result *result,
                                struct ms_error *error) {
    [[gnu::cleanup(free_drawing)]] struct ms_drawing drawing = {options, .layout.has_underscores =
                                                                             underscores};
    MS_TRY(ms_collect_drawing_lines(input, &drawing, error));
    MS_TRY(ms_find_drawing_lattice(&drawing, error));
    struct wall_parser parser = {&drawing, result};
    const enum ms_status status = parse_walls(&parser, error);
    ms_free(parser.goals.items);
    if (status != MS_OK || options->discard_drawing) return status;
    return copy_source_text(&drawing, &result->parsed.maze->source, error);
}
