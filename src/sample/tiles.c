/* The parser has already found the symbol of each cell. This module locates those symbols in the
 * sample's text, and takes the style from their spelling and from the text between them. */
#include "sample/tiles.h"

#include "io/number.h"
#include "parse/tokenize/value.h"

#define ARRAY_PUNCTUATION " \t\r\n,;[]{}()"

/* Bounds the margins and opening brackets that are tried as the start of the grid. */
constexpr size_t MAX_ATTEMPTS = 256;

struct cell_scan {
    const struct ms_parsed_sample *sample;
    ms_symbol *symbols; /* the symbols of the current row */
    struct ms_tile_style style;
    struct ms_span first_cells[2]; /* the first cell of rows 0 and 1 */
    struct ms_span previous;       /* the most recently scanned cell */
    const char *first_row_end;
    size_t pitch; /* from the end of one cell to the end of the next, in bytes */
    bool does_pitch_vary, does_gap_vary;
};

static void record_gap(struct cell_scan *scan, struct ms_span text) {
    const struct ms_span gap = ms_make_span_between(ms_get_span_end(scan->previous), text.text);
    struct ms_span *separator = &scan->style.separator;
    if (separator->text) {
        scan->does_pitch_vary |= scan->pitch != gap.size + text.size;
        scan->does_gap_vary |= separator->size != gap.size;
    }
    if (!separator->text || gap.size < separator->size) *separator = gap;
    scan->pitch = gap.size + text.size;
}

/* Returns true if `symbol` is the default symbol for `role`. If a dialect or an option lists
 * several, a common symbol takes precedence. */
static bool is_main_symbol(const struct ms_interpretation *interpretation, ms_symbol symbol,
                           enum ms_role role) {
    const ms_symbol main_symbol = role == MS_WALL ? interpretation->wall : interpretation->floor;
    if (main_symbol) return symbol == main_symbol;
    for (size_t i = 0; i < 2; i++) {
        const ms_symbol common = interpretation->grid->common[i];
        if (common && ms_interpretation_get_role(interpretation, common) == role)
            return symbol == common;
    }
    return ms_interpretation_get_role(interpretation, symbol) == role;
}

/* Records that the cell `pos` is written as `text`. */
static void record_cell(struct cell_scan *scan, struct ms_pos pos, struct ms_span text) {
    const struct ms_interpretation *interpretation = scan->sample->interpretation;
    const ms_symbol symbol = scan->symbols[pos.col];
    struct ms_tile_style *style = &scan->style;
    if (pos.col) record_gap(scan, text);
    if (!pos.col && pos.row < 2) scan->first_cells[pos.row] = text;
    if (!pos.row) scan->first_row_end = ms_get_span_end(text);
    scan->previous = text;
    if (!style->wall.text && is_main_symbol(interpretation, symbol, MS_WALL)) style->wall = text;
    if (!style->floor.text && is_main_symbol(interpretation, symbol, MS_FLOOR)) style->floor = text;
    for (size_t i = 0; i < 2; i++)
        if (ms_pos_equals(pos, ms_get_endpoint(scan->sample->maze, i)) &&
            ms_maze_is_open(scan->sample->maze, pos) &&
            ms_interpretation_get_role(interpretation, symbol) != MS_ROUTE)
            style->endpoints[i] = text;
}

static bool spells_symbol(struct ms_span text, ms_symbol symbol) {
    if (ms_span_is_quoted(text)) text = (struct ms_span){text.text + 1, text.size - 2};
    const ms_symbol parsed = ms_parse_symbol(text);
    return parsed == symbol || (!parsed && symbol >= MS_NAMED_WALL);
}

/* Scans a `line` in which each cell has `step` columns, after `margin` columns. */
static bool scan_packed_row(struct cell_scan *scan, int32_t row, struct ms_span line, size_t margin,
                            size_t step) {
    const struct ms_grid_builder *grid = scan->sample->interpretation->grid;
    ms_consume_columns(&line, margin);
    for (int32_t col = 0; col < grid->cols; col++) {
        struct ms_span rest = line;
        if ((line.size ? ms_span_consume_code_point(&rest) : ' ') != scan->symbols[col])
            return false;
        if (!line.size) continue; /* trailing spaces were trimmed */
        const struct ms_span text = ms_consume_columns(&line, step);
        record_cell(scan, (struct ms_pos){row, col},
                    grid->is_doubled ? text : ms_make_span_between(text.text, rest.text));
    }
    return true;
}

static bool scan_separated_row(struct cell_scan *scan, int32_t row, struct ms_span line,
                               char separator) {
    const char *blanks = separator == '\t' ? " " : " \t";
    for (int32_t col = 0; col < scan->sample->maze->cols; col++) {
        line = ms_span_strip(line, blanks, "");
        struct ms_span text = {line.text, 0};
        for (bool is_quoted = false; text.size < line.size; text.size++) {
            const char c = line.text[text.size];
            if (!is_quoted && (c == separator || (separator == ' ' && c == '\t'))) break;
            is_quoted ^= c == '"';
        }
        const bool is_omitted = !line.size;
        line = ms_span_skip(line, MS_MIN(text.size + 1, line.size));
        text = ms_span_strip(text, "", blanks);
        if (!spells_symbol(text, scan->symbols[col])) return false;
        if (!is_omitted) record_cell(scan, (struct ms_pos){row, col}, text);
    }
    return true;
}

static struct ms_span get_row_line(const struct ms_parsed_sample *sample,
                                   const struct ms_grid_builder *grid, int32_t row) {
    return ms_get_sample_line(sample, ms_grid_builder_get_row_info(grid, row).first_line);
}

static bool scan_lines(struct cell_scan *scan, size_t margin) {
    const struct ms_grid_builder *grid = scan->sample->interpretation->grid;
    const char separator = scan->sample->result->grid->separator;
    const size_t step = grid->separator || grid->is_doubled ? 2 : 1;
    *scan = (struct cell_scan){scan->sample, scan->symbols};
    for (int32_t row = 0; row < grid->rows; row++) {
        const struct ms_span line = get_row_line(scan->sample, grid, row);
        ms_grid_builder_copy_row(grid, row, scan->symbols);
        if (!(separator ? scan_separated_row(scan, row, line, separator)
                        : scan_packed_row(scan, row, line, margin, step)))
            return false;
    }
    return true;
}

/* Removes and returns the next character of the nonempty string *text, which may be an escape. */
static uint32_t consume_string_char(struct ms_span *text) {
    constexpr size_t ESCAPE_DIGIT_COUNT = 4;
    uint32_t code_point = ms_span_consume_code_point(text);
    if (code_point != '\\' || !text->size) return code_point;
    code_point = ms_span_consume_code_point(text);
    if (code_point != 'u' || text->size < ESCAPE_DIGIT_COUNT) return code_point;
    code_point = 0;
    for (size_t i = 0; i < ESCAPE_DIGIT_COUNT; i++, *text = ms_span_skip(*text, 1))
        code_point = 16 * code_point + (uint32_t)MS_MAX(ms_parse_hex_digit(*text->text), 0);
    return code_point;
}

/* Removes and returns the next string or word of *text, and sets *length to a string's length. */
static struct ms_span consume_array_value(struct ms_span *text, size_t *length) {
    *text = ms_span_strip(*text, ARRAY_PUNCTUATION, "");
    const char *first = text->text;
    *length = 0;
    if (text->size && ms_is_byte_in_set(*first, "\"'")) {
        for (*text = ms_span_skip(*text, 1); text->size && *text->text != *first; ++*length)
            consume_string_char(text);
        ms_consume_columns(text, 1);
    } else {
        while (text->size && !ms_is_byte_in_set(*text->text, ARRAY_PUNCTUATION))
            *text = ms_span_skip(*text, 1);
    }
    return ms_make_span_between(first, text->text);
}

/* Scans a row that is one string, whose `text` starts after the opening quote. */
static bool scan_string_row(struct cell_scan *scan, int32_t row, struct ms_span text) {
    for (int32_t col = 0; col < scan->sample->maze->cols; col++) {
        const char *first = text.text;
        if (consume_string_char(&text) != scan->symbols[col]) return false;
        record_cell(scan, (struct ms_pos){row, col}, ms_make_span_between(first, text.text));
    }
    return true;
}

static bool scan_array_row(struct cell_scan *scan, int32_t row, struct ms_span *text) {
    const int32_t cols = scan->sample->maze->cols;
    for (int32_t col = 0; col < cols; col++) {
        size_t length;
        const struct ms_span value = consume_array_value(text, &length);
        if (!col && length == (size_t)cols)
            return scan_string_row(scan, row, ms_span_skip(value, 1));
        const bool is_symbol =
            length == 1 ? consume_string_char(&(struct ms_span){value.text + 1, value.size - 1}) ==
                              scan->symbols[col]
                        : value.size && spells_symbol(value, scan->symbols[col]);
        if (!is_symbol) return false;
        record_cell(scan, (struct ms_pos){row, col}, value);
    }
    return true;
}

static bool scan_array(struct cell_scan *scan, struct ms_span text) {
    const struct ms_grid_builder *grid = scan->sample->interpretation->grid;
    *scan = (struct cell_scan){scan->sample, scan->symbols};
    for (int32_t row = 0; row < grid->rows; row++) {
        ms_grid_builder_copy_row(grid, row, scan->symbols);
        if (!scan_array_row(scan, row, &text)) return false;
    }
    return true;
}

/* Completes the style of a successful `scan`, and stores it in `format`. */
static enum ms_status store_style(struct ms_sample_format *format, const struct cell_scan *scan,
                                  struct ms_error *error) {
    const struct ms_interpretation *interpretation = scan->sample->interpretation;
    const uint64_t line = scan->sample->result->line;
    struct ms_tile_style style = scan->style;
    if (!style.floor.text && interpretation->floor == ' ')
        style.floor = ms_make_span(interpretation->grid->is_doubled ? "  " : " ");
    if (!style.wall.text || !style.floor.text)
        return ms_fail_inimitable(error, line, "it has no symbol for %s",
                                  style.wall.text ? "floor" : "wall");
    if (!style.separator.text || !scan->first_cells[1].text)
        return ms_fail_inimitable(error, line, "it needs at least two rows and two columns");
    if (scan->does_gap_vary && !scan->does_pitch_vary)
        style.field_width = scan->pitch - style.separator.size;
    for (size_t i = 0; i < 2; i++)
        if (!style.endpoints[i].text) style.endpoints[i] = style.floor;
    format->tiles = style;
    return MS_OK;
}

/* Returns the text from `first` up to `cell`, without the spaces that right-align that cell. */
static struct ms_span get_text_before(const struct ms_sample_format *format, const char *first,
                                      struct ms_span cell) {
    for (; cell.size < format->tiles.field_width && cell.text > first && cell.text[-1] == ' ';
         cell.size++)
        cell.text--;
    return ms_make_span_between(first, cell.text);
}

static struct ms_span discard_label(struct ms_span margin) {
    return ms_span_strip(margin, " \t,;", "").size ? (struct ms_span){} : margin;
}

static enum ms_status infer_lines(struct ms_sample_format *format,
                                  const struct ms_parsed_sample *sample, struct ms_error *error) {
    const struct ms_grid_builder *grid = sample->interpretation->grid, *raw = sample->result->grid;
    const uint64_t first_line = ms_grid_builder_get_row_info(raw, 0).first_line;
    if (sample->result->has_plain_rows && first_line > sample->result->line)
        return ms_fail_inimitable(error, sample->result->line, "its columns have labels");
    MS_AUTO_FREE ms_symbol *symbols = ms_alloc((size_t)grid->cols * sizeof *symbols);
    if (!symbols) return ms_fail_out_of_memory(error);
    struct cell_scan scan = {sample, symbols};
    for (size_t margin = 0; !scan_lines(&scan, margin); margin++)
        if (raw->separator || margin == MAX_ATTEMPTS)
            return ms_fail_inimitable(error, first_line, "its rows have text other than cells");
    MS_TRY(store_style(format, &scan, error));
    ms_set_grid_bounds(format, get_row_line(sample, raw, 0).text,
                       ms_get_span_end(get_row_line(sample, raw, raw->rows - 1)));
    format->row_separator = format->line_ending;
    if (!scan.first_cells[0].text) return MS_OK;
    const struct ms_span line = get_row_line(sample, grid, 0);
    format->row_prefix = discard_label(get_text_before(format, line.text, scan.first_cells[0]));
    /* If the floor symbol is empty, trailing separators may delimit floor cells, so they are not
     * stored in `row_suffix`. */
    if (format->tiles.floor.size)
        format->row_suffix =
            discard_label(ms_make_span_between(scan.first_row_end, ms_get_span_end(line)));
    return MS_OK;
}

static enum ms_status infer_array(struct ms_sample_format *format,
                                  const struct ms_parsed_sample *sample, struct ms_error *error) {
    const uint64_t line = sample->result->line;
    if (!sample->interpretation->grid)
        return ms_fail_inimitable(error, line, "JSON with thin walls is not supported");
    MS_AUTO_FREE ms_symbol *symbols = ms_alloc((size_t)sample->maze->cols * sizeof *symbols);
    if (!symbols) return ms_fail_out_of_memory(error);
    struct cell_scan scan = {sample, symbols};
    struct ms_span text =
        ms_make_span_between(ms_get_sample_line(sample, line).text, format->text + format->size);
    for (size_t attempt_count = 0;; text = ms_span_skip(text, 1)) {
        if (!text.size || attempt_count == MAX_ATTEMPTS)
            return ms_fail_inimitable(error, line, "its array has text other than cells");
        if (!ms_is_byte_in_set(*text.text, "[{(")) continue;
        if (scan_array(&scan, text)) break;
        attempt_count++;
    }
    MS_TRY(store_style(format, &scan, error));
    ms_set_grid_bounds(format,
                       ms_get_span_end(get_text_before(format, format->text, scan.first_cells[0])),
                       ms_get_span_end(scan.previous));
    format->row_separator = get_text_before(format, scan.first_row_end, scan.first_cells[1]);
    return MS_OK;
}

static void write_tiles(struct ms_output *out, const struct ms_sample_format *format,
                        const struct ms_maze *maze) {
    const struct ms_tile_style *style = &format->tiles;
    const struct ms_pos *goal = maze->goals, *goals_end = goal + maze->goal_count;
    for (int32_t row = 0; row < maze->rows && !out->error_code; row++) {
        if (row) ms_write_span(out, format->row_separator);
        ms_write_span(out, format->row_prefix);
        for (int32_t col = 0; col < maze->cols; col++) {
            const struct ms_pos pos = {row, col};
            struct ms_span text = ms_bitmap_get(&maze->open, row, col) ? style->floor : style->wall;
            if (goal < goals_end && ms_pos_equals(pos, *goal)) {
                text = style->endpoints[MS_GOAL_INDEX];
                goal++;
            }
            if (ms_pos_equals(pos, maze->start)) text = style->endpoints[MS_START_INDEX];
            if (col) ms_write_span(out, style->separator);
            if (text.size < style->field_width)
                ms_write_repeated(out, " ", style->field_width - text.size);
            ms_write_span(out, text);
        }
        ms_write_span(out, format->row_suffix);
    }
}

const struct ms_grid_syntax ms_syntax_tiles = {"tiles", infer_lines, write_tiles};
const struct ms_grid_syntax ms_syntax_movingai = {"movingai", infer_lines, write_tiles};
const struct ms_grid_syntax ms_syntax_array = {"array", infer_array, write_tiles};
const struct ms_grid_syntax ms_syntax_json = {"json", infer_array, write_tiles};
