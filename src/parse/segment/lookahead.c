#include "parse/segment/lookahead.h"

/* Bounds the time per ambiguous line, and the input that a pipe must deliver for a decision. */
constexpr size_t MAX_LOOKAHEAD_LINES = 16;
/* A row of at most this many values has the shape of a size or a position. */
constexpr int MAX_NARROW_WIDTH = 2;

/* Statistics of the lines from the ambiguous first line to the next unambiguous row. */
struct lookahead {
    struct ms_row_model first;    /* of the first line */
    struct ms_row_model next_row; /* its width is 0 if no row was found */
    size_t next_row_size;         /* in bytes; 0 if no row was found */
    bool next_row_has_digit;
    bool differs_in_length; /* that row differs from the first line, apart from margins */
    bool has_wider_line;    /* the paragraph has a line of more values than the first */
    bool is_adjacent;       /* no line is empty */
    bool has_uniform_shape; /* all lines, including the row, have the shape of the first */
    bool is_shape_repeated; /* the second line has the shape of the first */

    /* The remaining fields describe only lines of numbers. */
    size_t number_count;    /* in the leading lines that have the shape of the first */
    bool has_binary_digits; /* every digit is 0 or 1 */
    int64_t min_above_one;  /* the minimum of the numbers greater than 1 */
    int64_t max_below;      /* the maximum of the numbers after the first line */
    bool has_bits_below;    /* the paragraph continues in the same shape, with only 0 and 1 */
};

/* Adds the numbers in `line` to `lookahead`, and returns their maximum. */
static int64_t add_numbers(struct lookahead *lookahead, struct ms_line line) {
    int64_t numbers[MS_MAX_UNLABELED_NUMBERS], max_value = 0;
    const size_t count = ms_parse_integer_list(line, numbers, MS_COUNT(numbers));
    for (size_t i = 0; i < count; i++) {
        if (numbers[i] > 1) lookahead->min_above_one = MS_MIN(lookahead->min_above_one, numbers[i]);
        max_value = MS_MAX(max_value, numbers[i]);
    }
    for (size_t i = 0; i < line.size; i++)
        lookahead->has_binary_digits &= line.text[i] < '2' || line.text[i] > '9';
    if (lookahead->has_uniform_shape) lookahead->number_count += count;
    return max_value;
}

static bool has_digit(struct ms_line line) {
    for (size_t i = 0; i < line.size; i++)
        if (ms_is_digit(line.text[i])) return true;
    return false;
}

static bool declares_width(const struct ms_metadata *metadata, size_t width) {
    constexpr size_t MAX_SIZE_NUMBERS = 3; /* a case count and two sides */
    bool found = metadata->pairs[MS_METADATA_SIZE].second == (int64_t)width;
    for (size_t i = 0; i < MS_MIN(metadata->unlabeled_count, MAX_SIZE_NUMBERS); i++)
        found |= metadata->unlabeled[i] == (int64_t)width;
    return found;
}

/* True if the lines could be a narrow grid of 0 and 1, and no wider grid precedes them. */
static bool is_narrow_grid(const struct ms_scanner *scanner, const struct lookahead *lookahead) {
    return lookahead->has_binary_digits && lookahead->has_uniform_shape &&
           scanner->previous_width <= MAX_NARROW_WIDTH;
}

/* True if a later line of `kind` and `width` counts as a row when the first has `first_kind`. */
static bool is_reference_row(const struct lookahead *lookahead, enum ms_line_kind first_kind,
                             enum ms_line_kind kind, size_t width) {
    if (kind == MS_LINE_RULE)
        return first_kind != kind || (lookahead->has_uniform_shape && lookahead->is_adjacent);
    return kind == MS_LINE_ROW || (kind == MS_LINE_NUMBERS && width > MAX_NARROW_WIDTH);
}

static enum ms_status scan_lines(struct ms_scanner *scanner, enum ms_line_kind first_kind,
                                 const struct ms_metadata *metadata, bool within_paragraph,
                                 struct lookahead *lookahead, struct ms_error *error) {
    struct ms_line line;
    MS_TRY(ms_input_peek_line(scanner->input, 0, &line, error));
    *lookahead = (struct lookahead){ms_make_line_model(line, scanner->options), .is_adjacent = true,
                                    .has_uniform_shape = true, .has_binary_digits = true,
                                    .min_above_one = INT64_MAX};
    add_numbers(lookahead, line);
    const size_t first_length = ms_span_trim(ms_line_to_span(line)).size;
    const bool is_width_declared = declares_width(metadata, lookahead->first.width);
    for (size_t i = 0, offset = line.total_size;
         i < MAX_LOOKAHEAD_LINES && !lookahead->next_row.width; i++, offset += line.total_size) {
        const enum ms_status status = ms_input_peek_line(scanner->input, offset, &line, error);
        if (status != MS_OK) return status == MS_END ? MS_OK : status;
        const enum ms_line_kind kind = ms_scanner_classify(scanner, line, offset);
        if (kind == MS_LINE_EMPTY) {
            lookahead->is_adjacent = false;
            if (within_paragraph || scanner->options->split == MS_SPLIT_BLANK) break;
            continue;
        }
        if (first_kind == MS_LINE_TEXT && ms_is_comment_marker(line)) continue;
        /* A narrow grid of declared width ends at an empty line; the next size may follow. */
        const bool may_be_next_size = kind == MS_LINE_NUMBERS && !lookahead->is_adjacent;
        if (may_be_next_size && is_width_declared && is_narrow_grid(scanner, lookahead)) break;
        const struct ms_row_model model = ms_make_line_model(line, scanner->options);
        lookahead->has_uniform_shape &= ms_has_same_shape(&model, &lookahead->first);
        lookahead->is_shape_repeated |= i == 0 && lookahead->has_uniform_shape;
        lookahead->has_wider_line |=
            lookahead->is_adjacent && !ms_is_textual(kind) && kind != MS_LINE_RULE &&
            model.width > MS_MAX(lookahead->first.width, (size_t)MAX_NARROW_WIDTH);
        if (kind == MS_LINE_NUMBERS && first_kind == MS_LINE_NUMBERS) {
            const int64_t max_value = add_numbers(lookahead, line);
            lookahead->max_below = MS_MAX(lookahead->max_below, max_value);
            if (lookahead->is_adjacent)
                lookahead->has_bits_below =
                    lookahead->has_uniform_shape && lookahead->max_below <= 1;
        } else if (is_reference_row(lookahead, first_kind, kind, model.width)) {
            lookahead->next_row = model;
            lookahead->next_row_size = line.size;
            lookahead->next_row_has_digit = has_digit(line);
            lookahead->differs_in_length = ms_span_trim(ms_line_to_span(line)).size != first_length;
        } else if (kind == MS_LINE_METADATA && first_kind != MS_LINE_NUMBERS) {
            break;
        }
    }
    return MS_OK;
}

/* True if `line` could be the size of a grid that is two values wide. */
static bool could_be_narrow_size(struct ms_line line) {
    int64_t size[2];
    return ms_parse_integer_list(line, size, 2) == 2 && (size[0] == 2 || size[1] == 2);
}

/* True if the first line has fewer values than the next row, and so is not a row of the same
 * grid. */
static bool precedes_wider_row(const struct lookahead *lookahead) {
    return lookahead->first.width < lookahead->next_row.width && lookahead->differs_in_length;
}

/* Decides whether `line`, of kind MS_LINE_NUMBERS, is a row rather than a size or a position. */
static bool is_numeric_row(const struct ms_scanner *scanner, struct ms_line line,
                           const struct lookahead *lookahead, const struct ms_metadata *metadata) {
    const struct ms_row_model *next_row = &lookahead->next_row;
    if (next_row->has_blanks && lookahead->is_adjacent &&
        ms_matches_row_model(line, MS_LINE_NUMBERS, next_row, true, scanner->options))
        return true;
    /* Sparse walls of 0 or 1, padded with spaces to the length of the next row. */
    constexpr size_t MAX_POSITION_LENGTH = 6; /* of "(0, 1)" */
    if (lookahead->has_binary_digits && lookahead->is_adjacent && line.size > MAX_POSITION_LENGTH &&
        line.size == lookahead->next_row_size && line.text[line.size - 1] == ' ' &&
        !memchr(line.text, ',', line.size))
        return true;
    /* A narrower line is not a row if the next row has no digits, or if the line is "1", which is
     * the number of mazes. */
    const bool is_one = ms_span_equals_ignore_case(ms_span_trim(ms_line_to_span(line)), "1");
    if (precedes_wider_row(lookahead) && next_row->width > MAX_NARROW_WIDTH &&
        (is_one || !lookahead->next_row_has_digit))
        return false;
    /* A line of at most MAX_NARROW_WIDTH values may be a position, so a matching declared width is
     * not sufficient. */
    const size_t width = lookahead->first.width;
    const bool cannot_be_position =
        width > MAX_NARROW_WIDTH || metadata->legend_count || is_narrow_grid(scanner, lookahead);
    if (cannot_be_position && declares_width(metadata, width)) return true;
    const bool may_be_positions = width <= MAX_NARROW_WIDTH && lookahead->has_wider_line;
    if (scanner->options->weights && lookahead->is_shape_repeated && !may_be_positions) return true;
    if (could_be_narrow_size(line) && lookahead->has_bits_below) return false;
    if (metadata->unlabeled_count + lookahead->number_count > MS_MAX_UNLABELED_NUMBERS) return true;
    if (lookahead->has_uniform_shape && lookahead->next_row_size) return true;
    /* Digits such as 101 are a packed row if they are too large to be the size of the next row. */
    if (lookahead->has_binary_digits && !metadata->unlabeled_count)
        return lookahead->min_above_one > (int64_t)lookahead->next_row_size;
    /* If no grid precedes them, uniform lines with more than two numbers in total are the grid. */
    return lookahead->has_uniform_shape && lookahead->number_count > 2 && !scanner->previous_width;
}

enum ms_status ms_match_rows_below(struct ms_scanner *scanner, enum ms_line_kind kind,
                                   const struct ms_metadata *metadata, bool within_paragraph,
                                   bool *matches, struct ms_error *error) {
    struct lookahead lookahead;
    MS_TRY(scan_lines(scanner, kind, metadata, within_paragraph, &lookahead, error));
    struct ms_line line;
    MS_TRY(ms_input_peek_line(scanner->input, 0, &line, error));
    if (kind == MS_LINE_NUMBERS)
        *matches = is_numeric_row(scanner, line, &lookahead, metadata);
    else if (kind == MS_LINE_ROW)
        *matches = !precedes_wider_row(&lookahead);
    else
        *matches = lookahead.next_row.width &&
                   ms_matches_row_model(line, kind, &lookahead.next_row, lookahead.is_adjacent,
                                        scanner->options);
    return MS_OK;
}
