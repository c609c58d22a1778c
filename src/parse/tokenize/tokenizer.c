#include "parse/tokenize/tokenizer.h"

#include <inttypes.h>

constexpr uint32_t NO_BREAK_SPACE = 0xA0;
/* The number of fields of the first row that are enough to classify the table. */
constexpr size_t MAX_SAMPLED_FIELDS = 64;

/* Sets the symbols and the separator of `pattern`. Returns false if `grid` has no common symbol
 * yet, or one that is not ASCII. */
static bool init_pattern(const struct ms_grid_builder *grid, char separator,
                         struct ms_row_pattern *pattern) {
    pattern->separator = separator;
    for (size_t i = 0; i < 2; i++)
        pattern->symbols[i] = (char)(grid->common[i] ? grid->common[i] : grid->common[0]);
    return grid->common[0] && (grid->common[0] | grid->common[1]) < 0x80;
}

/* Writes up to `max_count` common symbols from the start of `text`, and returns their number. */
static size_t put_common_prefix(const struct ms_grid_builder *grid, char separator,
                                const char *text, size_t max_count, size_t col) {
    struct ms_row_pattern pattern;
    if (!init_pattern(grid, separator, &pattern)) return 0;
    uint64_t bits;
    const uint64_t mismatches = ~ms_get_kernels()->match_symbols(text, &pattern, &bits);
    return ms_grid_builder_put_common(grid, col, max_count, mismatches,
                                      bits & ms_bool_to_mask(grid->common[1]));
}

size_t ms_tokenize_common_values(const struct ms_tokenizer *tokenizer, char separator,
                                 const char **cursor, const char *end, size_t col) {
    struct ms_grid_builder *grid = tokenizer->grid;
    if (tokenizer->options->weights)
        return ms_tokenize_separated_weights(grid, tokenizer->options, separator, cursor, end, col);
    const char *text = *cursor;
    const size_t size = (size_t)(end - text);
    const bool has_spaces = size > 2 && separator != ' ' && text[2] == ' ';
    const size_t field_size = has_spaces ? 3 : 2;
    size_t count = MS_MIN(size ? (size - 1) / field_size : 0, MS_SYMBOL_BATCH_SIZE);
    char compacted[MS_TEXT_PADDING]; /* `text` without the space after each separator */
    if (has_spaces) {
        memset(compacted, 0, 2 * MS_SYMBOL_BATCH_SIZE);
        for (size_t i = 0; i < count && text[3 * i + 2] == ' '; i++)
            memcpy(compacted + 2 * i, text + 3 * i, 2);
    }
    count = put_common_prefix(grid, separator, has_spaces ? compacted : text, count, col);
    *cursor += field_size * count;
    return count;
}

/* Alternates between a batch of common symbols and one other character. */
static enum ms_status tokenize_packed_row(const struct ms_tokenizer *tokenizer, struct ms_line line,
                                          uint64_t line_number, size_t *length,
                                          struct ms_error *error) {
    struct ms_grid_builder *grid = tokenizer->grid;
    const struct ms_read_options *options = tokenizer->options;
    const struct ms_span row = ms_line_unquote(line);
    const size_t indent = (size_t)(row.text - line.text);
    size_t col = 0;
    for (size_t i = 0, size; i < row.size; i += size) {
        size = options->weights
                   ? ms_tokenize_packed_weights(grid, options, ms_span_skip(row, i), col)
                   : put_common_prefix(grid, 0, row.text + i, row.size - i, col);
        col += size;
        if (size == MS_SYMBOL_BATCH_SIZE) continue;
        if ((i += size) == row.size) break;
        uint32_t character = (unsigned char)row.text[i];
        size = character < 0x80 ? 1 : ms_decode_utf8(row.text + i, row.size - i, &character);
        if (!size || !character) return ms_line_validate_utf8(line, line_number, error);
        if (character == NO_BREAK_SPACE) character = ' ';
        const struct ms_source_location location = {line_number, indent + col + 1};
        MS_TRY(options->weights && character - '0' < 10
                   ? ms_put_weight(grid, col, character - '0', location, options, error)
                   : ms_grid_builder_put(grid, col, character, location, error));
        col++;
    }
    *length = col;
    return MS_OK;
}

/* Decides from the first row's `fields` whether the grid is a numeric table. Such a table may have
 * empty columns on its left. If only one of 0 and 1 occurs, an empty field may be floor instead. */
static void classify_first_row(struct ms_tokenizer *tokenizer, struct ms_field_iterator fields) {
    const bool is_space_separated = fields.separator == ' ';
    const size_t sample_size = is_space_separated ? 1 : MAX_SAMPLED_FIELDS;
    size_t leading_empty_count = 0;
    bool has_zero = false, has_one = false, has_empty = false;
    struct ms_span value;
    for (size_t i = 0; i < sample_size && ms_field_iterator_next(&fields, &value); i++) {
        const ms_symbol symbol = ms_parse_symbol(value);
        if (!i) tokenizer->first_index = symbol == '1';
        has_zero |= symbol == '0';
        has_one |= symbol == '1';
        has_empty |= symbol == ' ';
        leading_empty_count += symbol == ' ' && leading_empty_count == i;
        if (has_zero && has_one) break;
    }
    const bool is_binary = has_empty ? has_zero && has_one : has_zero || has_one;
    const bool must_be_numeric = tokenizer->has_index_column || tokenizer->options->weights;
    tokenizer->is_numeric_table = must_be_numeric || is_space_separated || is_binary;
    tokenizer->empty_column_count = tokenizer->is_numeric_table ? leading_empty_count : 0;
}

/* Consumes and validates the empty columns and the index column to the left of the first cell. */
static enum ms_status skip_leading_columns(const struct ms_tokenizer *tokenizer,
                                           struct ms_field_iterator *fields, uint64_t line_number,
                                           struct ms_error *error) {
    const struct ms_grid_builder *grid = tokenizer->grid;
    struct ms_span value;
    for (size_t i = 0; i < tokenizer->empty_column_count && ms_field_iterator_next(fields, &value);
         i++)
        if (ms_parse_symbol(value) != ' ')
            return ms_fail_at(error,
                              ((struct ms_source_location){
                                  ms_grid_builder_get_row_info(grid, 0).first_line, i + 1}),
                              "a value is missing here");
    const int32_t index = tokenizer->first_index + grid->rows;
    if (!tokenizer->has_index_column || (ms_field_iterator_next(fields, &value) &&
                                         ms_parse_symbol(value) == ms_make_number_symbol(index)))
        return MS_OK;
    return ms_fail_at(error, ((struct ms_source_location){line_number, 1}),
                      "the first column is a row index, so this row should begin with %d", index);
}

/* Writes the field `value` of `line`. An error's column counts characters rather than bytes, and
 * invalid UTF-8 in `line` takes precedence over it. */
static enum ms_status put_field(const struct ms_tokenizer *tokenizer, struct ms_line line,
                                struct ms_source_location location, size_t col,
                                struct ms_span value, struct ms_error *error) {
    const enum ms_status status =
        !value.size && tokenizer->is_numeric_table &&
                ms_grid_builder_forbids_blanks(tokenizer->grid)
            ? ms_fail_at(error, location, "a value is missing here")
            : ms_put_value(tokenizer->grid, col, value, location, tokenizer->options, error);
    if (status != MS_BAD_INPUT) return status;
    error->column = ms_line_get_column(line, value.text);
    MS_TRY(ms_line_validate_utf8(line, location.line, error));
    return status;
}

static bool has_empty_cells(const struct ms_grid_builder *grid) {
    return grid->separator != ' ' && ms_grid_builder_find_symbol(grid, ' ');
}

static bool has_leading_columns(const struct ms_tokenizer *tokenizer) {
    return tokenizer->has_index_column || tokenizer->empty_column_count;
}

/* Alternates between a batch of common symbols and one other field. */
static enum ms_status tokenize_separated_row(struct ms_tokenizer *tokenizer, struct ms_line line,
                                             uint64_t line_number, size_t *length,
                                             struct ms_error *error) {
    struct ms_grid_builder *grid = tokenizer->grid;
    struct ms_field_iterator fields = ms_split_fields(line, grid->separator);
    if (!grid->rows) classify_first_row(tokenizer, fields);
    MS_TRY(skip_leading_columns(tokenizer, &fields, line_number, error));
    /* Where an empty field may be floor, keep the trailing empty fields too. */
    if (!tokenizer->is_numeric_table || (has_empty_cells(grid) && !has_leading_columns(tokenizer)))
        fields = (struct ms_field_iterator){line.text, line.text + line.size, grid->separator};

    size_t col = 0;
    /* A batch is tried only after a field of one character, since it would fail on longer ones. */
    for (bool was_short_field = true; fields.next; col++) {
        if (was_short_field || tokenizer->options->weights) {
            col += ms_tokenize_common_values(tokenizer, grid->separator, &fields.next, fields.end,
                                             col);
            while (grid->separator == ' ' && (*fields.next == ' ' || *fields.next == '\t'))
                fields.next++;
        }
        const char *field_start = fields.next;
        struct ms_span value;
        ms_field_iterator_next(&fields, &value);
        was_short_field = fields.next && fields.next == field_start + 2 + (*field_start == ' ');
        if (was_short_field && grid->separator != ' ')
            fields.next += fields.next + 1 < fields.end && *fields.next == ' ';
        const struct ms_source_location location = {line_number,
                                                    (uint64_t)(value.text - line.text) + 1};
        MS_TRY(put_field(tokenizer, line, location, col, value, error));
    }
    *length = col;
    const bool differs_in_length = grid->rows && col != (size_t)grid->cols;
    if (!differs_in_length || !tokenizer->is_numeric_table || has_empty_cells(grid)) return MS_OK;
    return ms_fail_at(
        error, ((struct ms_source_location){line_number, ms_line_get_column(line, fields.end)}),
        "this row has %zu values, but the one on line %" PRIu64 " has %d", col,
        ms_grid_builder_get_row_info(grid, 0).first_line, grid->cols);
}

/* True if the text of `line` after its first `cells_size` bytes can be the ending of a pattern. */
static bool has_pattern_ending(const struct ms_row_pattern *pattern, struct ms_line line,
                               size_t cells_size) {
    if (cells_size > line.size || line.total_size - cells_size > sizeof pattern->ending)
        return false;
    /* A final CR could be the first byte of a longer line ending. */
    if (line.text[line.total_size - 1] != '\n') return false;
    const struct ms_line suffix = {line.text + cells_size, line.size - cells_size, 0};
    return ms_line_is_empty(suffix) && (pattern->separator || !suffix.size);
}

/* Derives the fast path's pattern from `line`, a row of `length` symbols. */
static void update_pattern(struct ms_tokenizer *tokenizer, struct ms_line line, size_t length) {
    struct ms_row_pattern *pattern = &tokenizer->pattern;
    const struct ms_grid_builder *grid = tokenizer->grid;
    const size_t cells_size = grid->separator ? 2 * length - 1 : length;
    pattern->count = 0;
    if (!length || !grid->common[1] || has_leading_columns(tokenizer)) return;
    if (!init_pattern(grid, grid->separator, pattern) ||
        !has_pattern_ending(pattern, line, cells_size))
        return;
    pattern->count = length;
    pattern->ending_size = line.total_size - cells_size;
    memcpy(pattern->ending, line.text + cells_size, sizeof pattern->ending);
}

enum ms_status ms_tokenize_row(struct ms_tokenizer *tokenizer, struct ms_line line,
                               uint64_t line_number, struct ms_error *error) {
    struct ms_grid_builder *grid = tokenizer->grid;
    size_t length = 0;
    MS_TRY(ms_grid_builder_begin_row(grid, line.size + 1, error));
    MS_TRY(grid->separator ? tokenize_separated_row(tokenizer, line, line_number, &length, error)
                           : tokenize_packed_row(tokenizer, line, line_number, &length, error));
    MS_TRY(ms_grid_builder_end_rows(grid, 1, length, line_number, error));
    update_pattern(tokenizer, line, length);
    return MS_OK;
}
