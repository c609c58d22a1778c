#include "analyze/answer/grid_cursor.h"

#include "analyze/answer/lexer.h"
#include "io/line.h"
#include "simd/kernels.h"

/* Whether `letter` is a symbol of the maze, or one that a drawing of a route commonly adds. */
static bool is_drawing_letter(const void *maze, uint32_t letter) {
    const struct ms_symbol_grid *source = ((const struct ms_maze *)maze)->source.symbol_grid;
    return ms_is_code_point_in_set(ms_to_ascii_upper(letter), "UDLRNSWEXOABGFPV") ||
           (source && ms_symbol_grid_get_role(source, letter));
}

bool ms_could_be_grid_row(const struct ms_maze *maze, struct ms_span line) {
    return !ms_has_word(line, is_drawing_letter, maze);
}

struct ms_line_art_layout ms_get_line_art_layout(const struct ms_maze *maze) {
    return maze->source.line_art ? maze->source.line_art->layout : MS_DEFAULT_LINE_ART_LAYOUT;
}

static size_t get_row_capacity(const struct ms_maze *maze) {
    return (size_t)maze->open.cols + MS_TEXT_PADDING;
}

uint8_t *ms_allocate_cursor_buffer(const struct ms_maze *maze) {
    const struct ms_line_art_layout layout = ms_get_line_art_layout(maze);
    const size_t line_size = layout.left + (size_t)maze->cols * layout.width + 1;
    return ms_alloc(2 * get_row_capacity(maze) + (maze->has_thin_walls ? line_size : 0));
}

struct ms_grid_cursor ms_make_grid_cursor(const struct ms_maze *maze, struct ms_grid *grid,
                                          uint8_t *buffer) {
    const size_t capacity = get_row_capacity(maze);
    const bool is_tiles = grid->form == MS_GRID_TILES;
    memset(buffer + capacity, 0, capacity);
    return (struct ms_grid_cursor){maze,
                                   grid,
                                   grid->span,
                                   is_tiles ? maze->open.rows : maze->rows,
                                   is_tiles ? maze->open.cols : maze->cols,
                                   -1,
                                   buffer,
                                   buffer + capacity,
                                   buffer + 2 * capacity};
}

/* Reads the next line that is not empty, since some programs print an empty line after each row.
 * Returns the result of ms_read_symbol_row(). */
static size_t read_line(struct ms_grid_cursor *cursor, uint8_t *symbols) {
    cursor->rest = ms_span_strip(cursor->rest, "\n", "");
    if (!cursor->rest.size) return SIZE_MAX;
    const struct ms_span line = ms_consume_line(&cursor->rest);
    const size_t count =
        ms_read_symbol_row(line, &cursor->grid->format, &cursor->grid->table, symbols);
    const bool is_prose = count != SIZE_MAX && cursor->grid->form == MS_GRID_TILES &&
                          !ms_could_be_grid_row(cursor->maze, line);
    return is_prose ? SIZE_MAX : count;
}

static uint8_t intern_source_symbol(struct ms_symbol_table *table, ms_symbol symbol) {
    char text[MS_SYMBOL_TEXT_SIZE];
    if (symbol < 0x80) return (uint8_t)symbol;
    return ms_intern_value(table, (struct ms_span){text, ms_symbol_to_text(symbol, text)});
}

/* The source of a weighted maze does not keep its numbers, so any number counts as unchanged. */
static void accept_weights(struct ms_grid_cursor *cursor) {
    for (int32_t col = 0; col < cursor->cols; col++) {
        const uint32_t character = ms_get_code_point(&cursor->grid->table, cursor->symbols[col]);
        if (ms_symbol_is_number(character)) cursor->symbols[col] = cursor->source_symbols[col];
    }
}

static void read_source_row(struct ms_grid_cursor *cursor) {
    const struct ms_symbol_grid *source = cursor->maze->source.symbol_grid;
    struct ms_symbol_table *table = &cursor->grid->table;
    const uint64_t *bits = source->bits + (size_t)cursor->row * source->stride;
    const char clear = (char)intern_source_symbol(table, source->common[0]),
               set = (char)intern_source_symbol(table, source->common[1]);
    ms_get_kernels()->expand_bits(bits, bits, (size_t)source->cols,
                                  (struct ms_cell_chars){clear, set, set, 0},
                                  (char *)cursor->source_symbols);
    const struct ms_rare_symbol *rare = ms_symbol_grid_find_rare(source, cursor->row);
    for (; rare != source->rare_symbols + source->rare_count && rare->pos.row == cursor->row;
         rare++)
        cursor->source_symbols[rare->pos.col] = intern_source_symbol(table, rare->symbol);
    if (cursor->grid->form == MS_GRID_TILES && ms_symbol_grid_get_role(source, MS_NAMED_FLOOR) &&
        cursor->maze->weights.items)
        accept_weights(cursor);
}

/* A line may be short only where the floor is drawn as spaces. */
static bool is_valid_padding(const struct ms_grid_cursor *cursor, size_t first_col) {
    const struct ms_maze *maze = cursor->maze;
    const struct ms_symbol_grid *source = maze->source.symbol_grid;
    if (first_col == (size_t)cursor->cols) return true;
    if (cursor->grid->form == MS_GRID_MATRIX) return false;
    if (source && ms_symbol_grid_get_role(source, ' ') == MS_WALL) return true;
    const uint64_t *open = ms_bitmap_get_row(&maze->open, cursor->row);
    return cursor->rows > 1 &&
           ms_bits_find(open, first_col, (size_t)cursor->cols, false) == (size_t)cursor->cols;
}

/* Reduces each cell of the current line to its first symbol that is not floor. */
static void scan_line_art_cells(struct ms_grid_cursor *cursor, struct ms_line_art_layout layout) {
    const uint8_t *wall = cursor->line_symbols + layout.left;
    for (int32_t col = 0; col <= cursor->cols; col++, wall += layout.width) {
        const bool is_open = ms_bitmap_get(&cursor->maze->open, 2 * cursor->row + 1, 2 * col);
        cursor->wall_count += !is_open;
        cursor->wall_mismatch_count += is_open ? *wall == '|' : *wall == ' ';
        for (size_t i = 1; col < cursor->cols && i < layout.width; i++)
            if (wall[i] != ' ' && wall[i] != '_' &&
                ms_is_byte_in_set((char)cursor->symbols[col], " ."))
                cursor->symbols[col] = wall[i];
    }
}

static void scan_line_art_walls(struct ms_grid_cursor *cursor, struct ms_line_art_layout layout) {
    const uint8_t *wall = cursor->line_symbols + layout.left + 1;
    for (int32_t col = 0; col < cursor->cols; col++, wall += layout.width) {
        const bool is_open = ms_bitmap_get(&cursor->maze->open, 2 * cursor->row + 2, 2 * col + 1);
        cursor->wall_count += !is_open;
        cursor->wall_mismatch_count += is_open ? *wall == '-' : *wall == ' ';
    }
}

static bool read_line_art_row(struct ms_grid_cursor *cursor) {
    const struct ms_line_art_layout layout = ms_get_line_art_layout(cursor->maze);
    const size_t min_width = cursor->grid->format.cols / 2;
    if (!cursor->row) {
        const size_t width = read_line(cursor, cursor->line_symbols);
        if (width == SIZE_MAX || width < min_width) return false;
    }
    memset(cursor->symbols, ' ', (size_t)cursor->cols);
    for (size_t line = 1; line <= layout.height; line++) {
        if (read_line(cursor, cursor->line_symbols) == SIZE_MAX) return false;
        if (line < layout.height || layout.has_underscores)
            scan_line_art_cells(cursor, layout);
        else
            scan_line_art_walls(cursor, layout);
    }
    return true;
}

bool ms_grid_cursor_next(struct ms_grid_cursor *cursor) {
    if (++cursor->row == cursor->rows) return false;
    if (cursor->grid->form == MS_GRID_LINE_ART) return read_line_art_row(cursor);
    const size_t count = read_line(cursor, cursor->symbols);
    if (count == SIZE_MAX || !is_valid_padding(cursor, count)) return false;
    if (cursor->grid->keeps_source_symbols) read_source_row(cursor);
    return true;
}
