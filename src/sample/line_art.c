/* Every `layout.height`-th line has the horizontal walls and the posts. The underscore dialect
 * needs no special case: there, a post with a wall above it is drawn as that wall. */
#include "sample/line_art.h"

/* True if a wall is drawn at `pos` of the maze's bitmap, whose outer wall never has gaps. */
static bool is_wall_drawn(const struct ms_sample_format *format, const struct ms_maze *maze,
                          struct ms_pos pos) {
    const struct ms_bitmap *open = &maze->open;
    if (!ms_box_contains((struct ms_box){0, 0, open->rows, open->cols}, pos) ||
        ms_bitmap_get(open, pos.row, pos.col))
        return false;
    for (size_t i = 0; i < 2; i++)
        if (format->endpoints[i].source == MS_ENDPOINT_BORDER_GAP &&
            ms_pos_equals(pos, ms_get_gap_pos(format, maze, i)))
            return false;
    return true;
}

static ms_sides get_post_walls(const struct ms_sample_format *format, const struct ms_maze *maze,
                               struct ms_pos post) {
    ms_sides walls = 0;
    for (enum ms_direction side = MS_UP; side <= MS_RIGHT; side++)
        if (is_wall_drawn(format, maze, ms_get_neighbor(post, side)))
            walls |= ms_direction_to_mask(side);
    return walls;
}

/* The bitmap row that the 0-based `line` of the drawing shows. */
static int32_t get_bitmap_row(struct ms_line_art_layout layout, size_t line) {
    return (int32_t)(2 * (line / layout.height)) + (line % layout.height != 0);
}

static size_t get_column_count(struct ms_line_art_layout layout, int32_t bitmap_col) {
    return bitmap_col % 2 ? layout.width - 1 : 1;
}

/* True if the sample has an opening in the outer wall on `side` of `cell`. */
static bool has_gap(const struct ms_parsed_sample *sample, struct ms_line_art_layout layout,
                    struct ms_pos cell, enum ms_direction side) {
    const bool is_vertical = side == MS_LEFT || side == MS_RIGHT;
    const size_t line = (size_t)(cell.row + (side == MS_DOWN)) * layout.height + is_vertical,
                 column = (size_t)(cell.col + (side == MS_RIGHT)) * layout.width + !is_vertical;
    struct ms_span text = ms_get_sample_line(sample, sample->result->line + line);
    ms_consume_columns(&text, layout.left + column);
    return ms_get_border_sides(sample->maze, cell) & ms_direction_to_mask(side) &&
           (!text.size || *text.text == ' ' || (is_vertical && *text.text == '_'));
}

static void infer_gap_sides(struct ms_sample_format *format,
                            const struct ms_parsed_sample *sample) {
    for (size_t i = 0; i < 2; i++)
        for (enum ms_direction side = MS_UP; side <= MS_RIGHT; side++)
            if (has_gap(sample, format->lines.layout, ms_get_endpoint(sample->maze, i), side))
                format->endpoints[i].side = side;
}

/* Records `text` as the style of the bit at `pos`. If a cell spans several lines, a nonblank line
 * takes precedence. */
static void record_element(struct ms_sample_format *format, const struct ms_maze *maze,
                           struct ms_pos pos, struct ms_span text) {
    struct ms_line_style *style = &format->lines;
    struct ms_span *element = nullptr;
    if (pos.row % 2 && pos.col % 2) {
        const struct ms_pos cell = {pos.row / 2, pos.col / 2};
        if (ms_span_contains(text, '*')) return; /* '*' marks a drawn route */
        element = ms_pos_equals(cell, maze->start) ? &style->endpoints[MS_START_INDEX]
                  : ms_maze_is_goal(maze, cell)    ? &style->endpoints[MS_GOAL_INDEX]
                                                   : &style->cell;
    } else if (pos.row % 2 == 0 && pos.col % 2 == 0) {
        element = &style->posts[get_post_walls(format, maze, pos)];
    } else if (is_wall_drawn(format, maze, pos)) {
        element = pos.row % 2 ? &style->vertical_wall : &style->horizontal_wall;
    }
    if (element && !ms_span_trim(*element).size) *element = text;
}

/* Sets each entry of `style->posts` that the sample lacks to the known entry with the most similar
 * set of walls. */
static void complete_posts(struct ms_line_style *style) {
    constexpr unsigned MISSING_WALL_COST = 4; /* an extra wall costs 1 */
    const struct ms_line_style known = *style;
    for (ms_sides walls = 0; walls < MS_COUNT(style->posts); walls++) {
        unsigned min_cost = UINT32_MAX;
        for (ms_sides other = 0; other < MS_COUNT(style->posts); other++) {
            const unsigned cost =
                MISSING_WALL_COST * ms_count_sides(walls & ~other) + ms_count_sides(other & ~walls);
            const bool changes_wall =
                style->layout.has_underscores && (walls ^ other) & ms_direction_to_mask(MS_UP);
            if (!known.posts[other].size || changes_wall || cost >= min_cost) continue;
            min_cost = cost;
            style->posts[walls] = known.posts[other];
        }
    }
}

static enum ms_status infer_line_art(struct ms_sample_format *format,
                                     const struct ms_parsed_sample *sample, struct ms_error *) {
    const struct ms_maze *maze = sample->maze;
    const struct ms_line_art_layout layout = format->lines.layout = maze->source.line_art->layout;
    const size_t last_line = (size_t)maze->rows * layout.height;
    struct ms_span top = ms_get_sample_line(sample, sample->result->line);
    ms_set_grid_bounds(
        format, top.text,
        ms_get_span_end(ms_get_sample_line(sample, sample->result->line + last_line)));
    const struct ms_span margin = ms_consume_columns(&top, layout.left);
    if (!ms_span_trim(margin).size) format->row_prefix = margin;
    infer_gap_sides(format, sample);
    for (size_t line = 0; line <= last_line; line++) {
        struct ms_span text = ms_get_sample_line(sample, sample->result->line + line);
        ms_consume_columns(&text, layout.left);
        for (int32_t col = 0; col < maze->open.cols && text.size; col++)
            record_element(format, maze, (struct ms_pos){get_bitmap_row(layout, line), col},
                           ms_consume_columns(&text, get_column_count(layout, col)));
    }
    complete_posts(&format->lines);
    return MS_OK;
}

/* Returns the text for the bit at `pos`, or an empty span for spaces. */
static struct ms_span get_element(const struct ms_sample_format *format, const struct ms_maze *maze,
                                  struct ms_pos pos, bool has_cell_text) {
    const struct ms_line_style *style = &format->lines;
    const struct ms_pos cell = {pos.row / 2, pos.col / 2};
    if (pos.row % 2 == 0 && pos.col % 2 == 0)
        return style->posts[get_post_walls(format, maze, pos)];
    if (is_wall_drawn(format, maze, pos))
        return pos.row % 2 ? style->vertical_wall : style->horizontal_wall;
    if (!has_cell_text || pos.col % 2 == 0) return (struct ms_span){};
    if (ms_pos_equals(cell, maze->start)) return style->endpoints[MS_START_INDEX];
    return ms_maze_is_goal(maze, cell) ? style->endpoints[MS_GOAL_INDEX] : style->cell;
}

static void write_line_art(struct ms_output *out, const struct ms_sample_format *format,
                           const struct ms_maze *maze) {
    const struct ms_line_art_layout layout = format->lines.layout;
    for (size_t line = 0; line <= (size_t)maze->rows * layout.height && !out->error_code; line++) {
        const int32_t row = get_bitmap_row(layout, line);
        const bool has_cell_text = row % 2 && line % layout.height == layout.height / 2;
        if (line) ms_write_span(out, format->line_ending);
        ms_write_span(out, format->row_prefix);
        for (int32_t col = 0; col < maze->open.cols; col++) {
            struct ms_span text =
                get_element(format, maze, (struct ms_pos){row, col}, has_cell_text);
            ms_write_span(out, text);
            size_t padding = get_column_count(layout, col);
            for (; text.size && padding; padding--)
                ms_span_consume_code_point(&text);
            ms_write_repeated(out, " ", padding);
        }
    }
}

const struct ms_grid_syntax ms_syntax_lines = {"lines", infer_line_art, write_line_art};
const struct ms_grid_syntax ms_syntax_underscore = {"underscore", infer_line_art, write_line_art};
