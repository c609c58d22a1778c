#include "analyze/answer/grid.h"

#include "analyze/answer/grid_cursor.h"
#include "analyze/answer/lexer.h"
#include "parse/interpret/conventions.h"

/* Text is not a drawing of the maze if more than one cell or wall in this many differs. */
constexpr size_t MAX_MISMATCH_RATIO = 4;
/* The widest cell, in characters, as in " # ". */
constexpr size_t MAX_PITCH = 3;
/* Recognition reads a grid a few times, in several formats and from a few starting lines. */
constexpr uint64_t CELL_BUDGET_FACTOR = 64;

/*
 * Floor symbols in order of preference. Symbols of the second group can also mark a route, so they
 * are floor only if another symbol occurs too.
 */
static const char FLOOR_SYMBOLS[] = " .0·_-░□⬜";
static const char AMBIGUOUS_FLOOR_SYMBOLS[] = "1oO";

/* How often each symbol occurs where it differs from the source, other than at an endpoint. */
struct symbol_counts {
    size_t on_walls[MS_BYTE_SYMBOL_COUNT], on_floor[MS_BYTE_SYMBOL_COUNT];
    size_t changed_wall_count, changed_floor_count, changed_endpoint_count;
    size_t floor_symbol_count; /* the distinct symbols in `on_floor` */
    uint8_t start_symbol, goal_symbol;
};

struct ms_grid_matcher ms_make_grid_matcher(const struct ms_maze *maze, size_t text_size) {
    const uint64_t cell_count = (uint64_t)maze->open.rows * (uint64_t)maze->open.cols;
    return (struct ms_grid_matcher){maze, nullptr, CELL_BUDGET_FACTOR * (text_size + cell_count)};
}

/*
 * Subtracts the cells that `cursor` has read from `matcher->cell_budget`. If it has read all rows,
 * trims the span of its grid.
 */
static bool finish_reading(struct ms_grid_matcher *matcher, const struct ms_grid_cursor *cursor) {
    const uint64_t cell_count = (uint64_t)cursor->row * (uint64_t)cursor->cols;
    matcher->cell_budget -= MS_MIN(matcher->cell_budget, cell_count);
    if (!ms_grid_cursor_is_complete(cursor)) return false;
    cursor->grid->span.size = (size_t)(cursor->rest.text - cursor->grid->span.text);
    return true;
}

static bool is_binary_row(const uint8_t *symbols, int32_t cols) {
    uint8_t other_bits = 0;
    for (int32_t col = 0; col < cols; col++)
        other_bits |= (uint8_t)((symbols[col] | 1) ^ '1');
    return !other_bits;
}

static bool match_matrix(struct ms_grid_matcher *matcher, struct ms_grid *grid) {
    const struct ms_maze *maze = matcher->maze;
    grid->keeps_source_symbols = maze->source.symbol_grid != nullptr;
    bool equals_source = grid->keeps_source_symbols, equals_walls = !maze->has_thin_walls;
    struct ms_grid_cursor cursor = ms_make_grid_cursor(maze, grid, matcher->buffer);
    while (ms_grid_cursor_next(&cursor) && is_binary_row(cursor.symbols, cursor.cols)) {
        equals_source = equals_source && ms_find_changed_col(&cursor, 0) == cursor.cols;
        for (int32_t col = 0; equals_walls && col < cursor.cols; col++)
            equals_walls =
                (cursor.symbols[col] == '0') == ms_bitmap_get(&maze->open, cursor.row, col);
    }
    grid->keeps_source_symbols = false;
    grid->is_mark['1'] = true;
    grid->is_echo = equals_source || equals_walls;
    return finish_reading(matcher, &cursor);
}

static void count_row_symbols(const struct ms_grid_cursor *cursor, struct symbol_counts *counts) {
    const struct ms_maze *maze = cursor->maze;
    const struct ms_pos *goal = maze->goals;
    for (int32_t col = 0; (col = ms_find_changed_col(cursor, col)) < cursor->cols; col++) {
        const uint8_t symbol = cursor->symbols[col];
        struct ms_pos cell;
        const bool is_cell = ms_get_cursor_cell(cursor, col, &cell);
        const bool is_start = is_cell && ms_pos_equals(cell, maze->start);
        const bool is_goal = is_cell && (maze->goal_count == 1 ? ms_pos_equals(cell, *goal)
                                                               : ms_maze_is_goal(maze, cell));
        if (is_start) counts->start_symbol = symbol;
        if (is_goal) counts->goal_symbol = symbol;
        if (cursor->grid->form == MS_GRID_TILES && !ms_bitmap_get(&maze->open, cursor->row, col)) {
            counts->on_walls[symbol]++;
            counts->changed_wall_count++;
        } else if (is_start || is_goal) {
            counts->changed_endpoint_count++;
        } else {
            counts->floor_symbol_count += !counts->on_floor[symbol]++;
            counts->changed_floor_count++;
        }
    }
}

/* Returns false if the lines do not have the format of `grid`. */
static bool count_symbols(struct ms_grid_matcher *matcher, struct ms_grid *grid,
                          struct symbol_counts *counts) {
    struct ms_grid_cursor cursor = ms_make_grid_cursor(matcher->maze, grid, matcher->buffer);
    if (!ms_grid_cursor_next(&cursor)) return false;
    *counts = (struct symbol_counts){};
    do
        count_row_symbols(&cursor, counts);
    while (ms_grid_cursor_next(&cursor));
    grid->mismatch_count = cursor.wall_mismatch_count;
    return finish_reading(matcher, &cursor) &&
           cursor.wall_mismatch_count * MAX_MISMATCH_RATIO <= cursor.wall_count;
}

/* Unmarks the first of `symbols` that is marked. Returns false if none is. */
static bool unmark_first_symbol(struct ms_grid *grid, const char *symbols) {
    for (struct ms_span rest = ms_make_span(symbols); rest.size;) {
        bool *is_mark =
            &grid->is_mark[ms_intern_code_point(&grid->table, ms_span_consume_code_point(&rest))];
        if (!*is_mark) continue;
        *is_mark = false;
        return true;
    }
    return false;
}

static void unmark_floor_symbol(struct ms_grid *grid, const struct symbol_counts *counts) {
    if (!unmark_first_symbol(grid, FLOOR_SYMBOLS) && counts->floor_symbol_count > 1)
        unmark_first_symbol(grid, AMBIGUOUS_FLOOR_SYMBOLS);
}

static bool is_conventional_symbol(const struct ms_grid *grid, uint8_t symbol) {
    const uint32_t character = ms_get_code_point(&grid->table, symbol);
    return character >= 0x80 || ms_is_maze_symbol(character, &(struct ms_read_options){});
}

/*
 * Infers the route marks of a `grid` that uses the source's symbols. Returns false if `grid` is not
 * such a drawing.
 */
static bool infer_changed_symbols(const struct ms_maze *maze, struct ms_grid *grid,
                                  const struct symbol_counts *counts, size_t floor_count) {
    const size_t cell_count = (size_t)maze->rows * (size_t)maze->cols;
    const size_t changed_count =
        counts->changed_wall_count + counts->changed_floor_count + counts->changed_endpoint_count;
    const bool has_walls = floor_count < cell_count;
    if (has_walls ? 2 * counts->changed_wall_count >= cell_count - floor_count
                  : changed_count == cell_count)
        return false;
    grid->mismatch_count = counts->changed_wall_count;
    for (size_t symbol = 0; symbol < MS_BYTE_SYMBOL_COUNT; symbol++) {
        if (!counts->on_floor[symbol]) continue;
        const uint32_t character = ms_get_code_point(&grid->table, (uint8_t)symbol);
        if (ms_symbol_grid_get_role(maze->source.symbol_grid, character) == MS_WALL)
            grid->mismatch_count += counts->on_floor[symbol];
        else
            grid->is_mark[symbol] = true;
    }
    const bool is_floor_redrawn = counts->floor_symbol_count > 1 &&
                                  counts->changed_floor_count + maze->goal_count + 1 >= floor_count;
    if (is_floor_redrawn) unmark_floor_symbol(grid, counts);
    return true;
}

/*
 * Infers the route marks of a `grid` that does not use the source's symbols. Returns false if
 * `grid` is not a drawing of the maze.
 */
static bool infer_all_symbols(struct ms_grid *grid, const struct symbol_counts *counts) {
    bool has_wall_symbol = false;
    for (size_t symbol = 0; symbol < MS_BYTE_SYMBOL_COUNT; symbol++) {
        const bool is_wall = counts->on_walls[symbol] > counts->on_floor[symbol];
        has_wall_symbol |= is_wall && is_conventional_symbol(grid, (uint8_t)symbol);
        grid->is_mark[symbol] = !is_wall && counts->on_floor[symbol];
        grid->mismatch_count += MS_MIN(counts->on_walls[symbol], counts->on_floor[symbol]);
    }
    unmark_floor_symbol(grid, counts);
    return counts->changed_wall_count ? has_wall_symbol
                                      : is_conventional_symbol(grid, counts->start_symbol);
}

/* Whether each line of `text` is a list of moves or positions, or is -1. In a very small maze,
 * such lines can have the shape of a drawing. */
static bool has_only_sequences(struct ms_span text) {
    while (text.size) {
        const struct ms_span line = ms_consume_line(&text);
        if (ms_span_contains(line, '*')) return false;
        struct ms_lexer lexer = ms_make_lexer(line);
        for (struct ms_token token; ms_lexer_next(&lexer, &token);) {
            const bool is_element = token.kind == MS_TOKEN_LETTERS ||
                                    token.kind == MS_TOKEN_DIRECTION ||
                                    (token.kind == MS_TOKEN_POSITION && !token.is_in_number_row);
            if (!is_element && !ms_span_equals_ignore_case(ms_span_trim(line), "-1")) return false;
        }
    }
    return true;
}

static void set_echo_flag(struct ms_grid *grid) {
    grid->is_mark[' '] = false;
    grid->is_echo = !memchr(grid->is_mark, true, sizeof grid->is_mark) && !grid->mismatch_count;
}

static bool match_tiles(struct ms_grid_matcher *matcher, struct ms_grid *grid) {
    const struct ms_maze *maze = matcher->maze;
    struct symbol_counts counts;
    grid->keeps_source_symbols = maze->source.symbol_grid != nullptr;
    if (!count_symbols(matcher, grid, &counts)) return false;
    const bool equals_source =
        !counts.changed_wall_count && !counts.changed_floor_count && !counts.changed_endpoint_count;
    /* A maze without a source is drawn with S and E, which are also moves. */
    const bool has_only_markers = !grid->keeps_source_symbols && counts.start_symbol == 'S' &&
                                  counts.goal_symbol == 'E' && !counts.changed_floor_count;
    if (!equals_source && !has_only_markers && has_only_sequences(grid->span)) return false;
    if (grid->keeps_source_symbols &&
        !infer_changed_symbols(maze, grid, &counts, ms_bitmap_count_set_bits(&maze->open))) {
        grid->keeps_source_symbols = false;
        if (!count_symbols(matcher, grid, &counts)) return false;
    }
    if (!grid->keeps_source_symbols && !infer_all_symbols(grid, &counts)) return false;
    set_echo_flag(grid);
    return grid->mismatch_count * MAX_MISMATCH_RATIO <=
           (size_t)maze->open.rows * (size_t)maze->open.cols;
}

static bool match_line_art(struct ms_grid_matcher *matcher, struct ms_grid *grid) {
    const struct ms_line_art *source = matcher->maze->source.line_art;
    struct symbol_counts counts;
    if (!count_symbols(matcher, grid, &counts) || has_only_sequences(grid->span)) return false;
    for (size_t symbol = 0; symbol < MS_BYTE_SYMBOL_COUNT; symbol++)
        grid->is_mark[symbol] = counts.on_floor[symbol] != 0;
    if (source && memchr(source->text, '.', source->size)) grid->is_mark['.'] = false;
    set_echo_flag(grid);
    return true;
}

static bool match_format(struct ms_grid_matcher *matcher, struct ms_span text,
                         enum ms_grid_form form, struct ms_row_format format,
                         struct ms_grid *grid) {
    *grid = (struct ms_grid){text, form, format};
    return form == MS_GRID_MATRIX  ? match_matrix(matcher, grid)
           : form == MS_GRID_TILES ? match_tiles(matcher, grid)
                                   : match_line_art(matcher, grid);
}

/* Whether cells of `pitch` characters could be the content of `line`. Brackets and commas belong to
 * a list, unless the source has them too. */
static bool is_plausible_pitch(const struct ms_maze *maze, struct ms_span line, size_t pitch) {
    const struct ms_symbol_grid *source = maze->source.symbol_grid;
    for (const char *c = "([,"; pitch && *c; c++) {
        const bool is_in_source =
            source && (source->separator == *c || ms_symbol_grid_get_role(source, (ms_symbol)*c));
        if (!is_in_source && ms_span_contains(line, *c)) return false;
    }
    return pitch <= 1 || line.size > (pitch - 1) * (size_t)maze->open.cols;
}

static bool match_indented_grid(struct ms_grid_matcher *matcher, struct ms_span text,
                                struct ms_span first_line, size_t indent, struct ms_grid *grid) {
    const struct ms_maze *maze = matcher->maze;
    const struct ms_line_art_layout layout = ms_get_line_art_layout(maze);
    for (size_t pitch = indent ? 1 : 0; pitch <= MAX_PITCH; pitch++) {
        if (!is_plausible_pitch(maze, first_line, pitch)) continue;
        const struct ms_row_format cells = {(size_t)maze->cols, pitch, indent},
                                   tiles = {(size_t)maze->open.cols, pitch, indent};
        if ((pitch <= 1 && match_format(matcher, text, MS_GRID_MATRIX, cells, grid)) ||
            match_format(matcher, text, MS_GRID_TILES, tiles, grid))
            return true;
    }
    const struct ms_row_format format = {layout.left + (size_t)maze->cols * layout.width + 1, 1,
                                         indent, .ignores_suffix = true};
    return maze->has_thin_walls && match_format(matcher, text, MS_GRID_LINE_ART, format, grid);
}

enum ms_status ms_match_grid(struct ms_grid_matcher *matcher, struct ms_span text,
                             struct ms_grid *grid, struct ms_error *error) {
    const struct ms_span first_line = ms_consume_line(&(struct ms_span){text.text, text.size});
    const bool has_enough_lines = matcher->maze->rows == 1 || first_line.size + 1 < text.size;
    if (!first_line.size || !has_enough_lines || !matcher->cell_budget) return MS_END;
    if (!matcher->buffer && !(matcher->buffer = ms_allocate_cursor_buffer(matcher->maze)))
        return ms_fail_out_of_memory(error);
    const size_t indent = first_line.size - ms_span_strip(first_line, " \t", "").size;
    return match_indented_grid(matcher, text, first_line, 0, grid) ||
                   (indent && match_indented_grid(matcher, text, first_line, indent, grid))
               ? MS_OK
               : MS_END;
}

bool ms_collect_marked_cells(const struct ms_maze *maze, const struct ms_grid *grid,
                             struct ms_bitmap *cells) {
    MS_AUTO_FREE uint8_t *buffer = ms_allocate_cursor_buffer(maze);
    if (!buffer || !ms_bitmap_init(cells, maze->rows, maze->cols)) return false;
    struct ms_grid copy = *grid;
    struct ms_grid_cursor cursor = ms_make_grid_cursor(maze, &copy, buffer);
    if (grid->form == MS_GRID_MATRIX) memset(cursor.source_symbols, '0', (size_t)cursor.cols);
    while (ms_grid_cursor_next(&cursor)) {
        struct ms_pos cell;
        for (int32_t col = 0; (col = ms_find_changed_col(&cursor, col)) < cursor.cols; col++)
            if (grid->is_mark[cursor.symbols[col]] && ms_get_cursor_cell(&cursor, col, &cell))
                ms_set_bit(cells->words, ms_bitmap_get_index(cells, cell.row, cell.col));
    }
    return true;
}
