/* The parser reports the values of numbers, but not their offsets. Each number is therefore
 * replaced with a unique tag and the text is parsed again, so that the tags in the metadata
 * identify the numbers. */
#include "sample/number_fields.h"

#include "io/number.h"
#include "parse/classify/metadata_parser.h"
#include "sample/tiles.h"
#include <stdio.h>

/* The tag of the first number. All tags are valid coordinates, with the same number of digits. */
constexpr int64_t FIRST_TAG = 1000000;
constexpr size_t TAG_LENGTH = 7;
/* The minimum number of letters in an axis name. Excludes the separator in "3 by 4". */
constexpr size_t MIN_AXIS_NAME_LENGTH = 3;
/* The minimum value of a named length. A smaller value, as in "goal = 3", is assumed to be a
 * symbol. */
constexpr int64_t MIN_NAMED_LENGTH = 4;

struct number {
    struct ms_span text;
    int64_t value;
    bool is_declared; /* the number is a member of a pair in the metadata */
    enum ms_metadata_key key;
    enum ms_axis_mask members; /* MS_ROW_AXIS for the pair's first, MS_COL_AXIS for its second */
};

struct number_list {
    struct number items[MS_MAX_SAMPLE_NUMBERS];
    size_t count;
    int64_t unlabeled_tags[MS_MAX_UNLABELED_NUMBERS];
    size_t unlabeled_count;
    bool is_size_informal; /* the parser found no size, so adjacent words are not axis keywords */
};

/* Appends the numbers of `text` to `numbers`, and copies `text` to *out with tags instead of them.
 * Returns false if there are too many. */
static bool tag_numbers(struct number_list *numbers, struct ms_span text, char **out) {
    while (text.size) {
        struct number number = {text};
        if (!ms_consume_digits(&text, &number.value)) {
            *(*out)++ = *text.text;
            text = ms_span_skip(text, 1);
            continue;
        }
        if (numbers->count == MS_COUNT(numbers->items)) return false;
        number.text.size -= text.size;
        *out += sprintf(*out, "%d", (int)(FIRST_TAG + (int64_t)numbers->count));
        numbers->items[numbers->count++] = number;
    }
    return true;
}

static void declare_number(struct number_list *numbers, int64_t tag, enum ms_metadata_key key,
                           enum ms_axis_mask members) {
    if (tag < FIRST_TAG || (size_t)(tag - FIRST_TAG) >= numbers->count) return;
    struct number *number = &numbers->items[tag - FIRST_TAG];
    number->is_declared = true;
    number->key = key;
    number->members |= members;
}

/* Records the tags in `tagged`, for the keys that the sample's own `metadata` has. */
static void record_tags(struct number_list *numbers, const struct ms_metadata *tagged,
                        const struct ms_metadata *metadata) {
    for (enum ms_metadata_key key = 0; key <= MS_METADATA_SIZE; key++) {
        if (!metadata->pairs[key].line) continue;
        declare_number(numbers, tagged->pairs[key].first, key, MS_ROW_AXIS);
        declare_number(numbers, tagged->pairs[key].second, key, MS_COL_AXIS);
    }
    for (size_t i = 0;
         i < tagged->unlabeled_count && numbers->unlabeled_count < MS_MAX_UNLABELED_NUMBERS; i++)
        numbers->unlabeled_tags[numbers->unlabeled_count++] = tagged->unlabeled[i];
}

static enum ms_status parse_tagged_text(struct number_list *numbers, struct ms_span text,
                                        const struct ms_sample_format *format,
                                        const struct ms_metadata *metadata,
                                        struct ms_error *error) {
    struct ms_input input;
    ms_input_open_memory(&input, text.text, text.size);
    enum ms_status status;
    if (format->syntax == &ms_syntax_json) {
        struct ms_parse_result result = {};
        status = ms_dialect_json.read(&input, &format->options, &result, error);
        record_tags(numbers, &result.metadata, metadata);
        ms_parse_result_release(&result);
    } else {
        for (struct ms_line line;
             (status = ms_input_peek_line(&input, 0, &line, error)) == MS_OK;) {
            if (ms_skip_bom(&input, line)) continue;
            struct ms_metadata tagged = {};
            ms_parse_metadata_line(&tagged, line, input.line);
            record_tags(numbers, &tagged, metadata);
            ms_input_consume(&input, line.total_size, 1);
        }
    }
    ms_input_close(&input);
    return status == MS_NO_MEMORY ? status : MS_OK;
}

static enum ms_status collect_numbers(struct number_list *numbers,
                                      const struct ms_sample_format *format,
                                      const struct ms_parsed_sample *sample,
                                      struct ms_error *error) {
    MS_AUTO_FREE char *text = ms_alloc(format->size + MS_MAX_SAMPLE_NUMBERS * TAG_LENGTH + 2);
    if (!text) return ms_fail_out_of_memory(error);
    const struct ms_span grid =
        format->syntax == &ms_syntax_json
            ? ms_make_span_between(ms_get_span_end(format->header), format->trailer.text)
            : ms_make_span("\n");
    char *end = text;
    bool has_capacity = tag_numbers(numbers, format->header, &end);
    end = mempcpy(end, grid.text, grid.size);
    has_capacity = has_capacity && tag_numbers(numbers, format->trailer, &end);
    if (!has_capacity)
        return ms_fail_inimitable(error, 0, "it has more than %zu numbers outside its grid",
                                  MS_MAX_SAMPLE_NUMBERS);
    return parse_tagged_text(numbers, ms_make_span_between(text, end), format,
                             &sample->result->metadata, error);
}

static bool is_key_declared(const struct number_list *numbers, enum ms_metadata_key key) {
    for (size_t i = 0; i < numbers->count; i++)
        if (numbers->items[i].is_declared && numbers->items[i].key == key) return true;
    return false;
}

/* Assigns the numbers without a keyword to the pairs of `metadata` that no keyword declares. They
 * are the case count, the size, the start and the goal, in that order. */
static void declare_unlabeled(struct number_list *numbers, const struct ms_parsed_sample *sample) {
    static const enum ms_metadata_key keys[] = {MS_METADATA_SIZE, MS_METADATA_START,
                                                MS_METADATA_GOAL};
    const struct ms_metadata *metadata = &sample->interpretation->metadata;
    size_t index = metadata->case_count != 0;
    const bool has_one_side = (sample->result->metadata.unlabeled_count - index) % 2;
    for (size_t i = 0; i < MS_COUNT(keys); i++) {
        const struct ms_number_pair pair = metadata->pairs[keys[i]];
        const size_t count = keys[i] == MS_METADATA_SIZE && has_one_side ? 1 : 2;
        if (!pair.line || is_key_declared(numbers, keys[i]) ||
            index + count > numbers->unlabeled_count)
            continue;
        /* If `pair.is_ordered`, the dialect lists the column (x) before the row. */
        const int64_t *tags = numbers->unlabeled_tags + index;
        declare_number(numbers, tags[pair.is_ordered ? count - 1 : 0], keys[i], MS_ROW_AXIS);
        declare_number(numbers, tags[pair.is_ordered ? 0 : count - 1], keys[i], MS_COL_AXIS);
        index += count;
    }
}

static struct ms_span get_text_between(const struct number *first, const struct number *second) {
    return ms_make_span_between(ms_get_span_end(first->text), second->text.text);
}

/* True if `number` follows an equals sign or a colon, and is too large to be a symbol. */
static bool may_be_named_length(const struct number *number,
                                const struct ms_sample_format *format) {
    const struct ms_span before =
        ms_span_strip(ms_make_span_between(format->text, number->text.text), "", " \t");
    return number->value >= MIN_NAMED_LENGTH && before.size &&
           ms_is_byte_in_set(before.text[before.size - 1], "=:");
}

static bool may_be_size_pair(const struct number *first, const struct number *second,
                             const struct ms_sample_format *format) {
    if (first->is_declared || second->is_declared) return false;
    const struct ms_span between = ms_span_trim(get_text_between(first, second));
    return !ms_span_strip(between, "xX*,[]", "").size ||
           ms_span_equals_ignore_case(between, "by") ||
           (may_be_named_length(first, format) && may_be_named_length(second, format));
}

/* Declares a size that the parser ignores, as in "10x10", "int maze[5][7]" or "n = 9". */
static void declare_informal_size(struct number_list *numbers,
                                  const struct ms_sample_format *format) {
    const struct ms_pos size = {format->info.rows, format->info.cols};
    if (is_key_declared(numbers, MS_METADATA_SIZE)) return;
    numbers->is_size_informal = true;
    for (size_t i = 1; i < numbers->count; i++) {
        const struct number *first = &numbers->items[i - 1], *second = &numbers->items[i];
        if (!ms_pair_matches_size((struct ms_number_pair){first->value, second->value}, size) ||
            !may_be_size_pair(first, second, format))
            continue;
        declare_number(numbers, FIRST_TAG + (int64_t)i - 1, MS_METADATA_SIZE, MS_ROW_AXIS);
        declare_number(numbers, FIRST_TAG + (int64_t)i, MS_METADATA_SIZE, MS_COL_AXIS);
        return;
    }
    for (size_t i = 0; size.row == size.col && i < numbers->count; i++) {
        const struct number *number = &numbers->items[i];
        if (!number->is_declared && number->value == size.row &&
            may_be_named_length(number, format))
            declare_number(numbers, FIRST_TAG + (int64_t)i, MS_METADATA_SIZE, MS_BOTH_AXES);
    }
}

static bool is_col_number(const struct number *number, bool is_col_first) {
    return (number->members == MS_COL_AXIS) != is_col_first;
}

/* Returns true if every declared number with `key` equals `expected.row` or `expected.col`,
 * according to its axis. */
static bool has_values(const struct number_list *numbers, enum ms_metadata_key key,
                       struct ms_pos expected, bool is_col_first) {
    for (const struct number *number = numbers->items; number < numbers->items + numbers->count;
         number++)
        if (number->is_declared && number->key == key &&
            number->value != (is_col_number(number, is_col_first) ? expected.col : expected.row))
            return false;
    return true;
}

/* Returns true if keywords or array dimensions identify which number of the size is the row
 * count. */
static bool names_size_axes(const struct number_list *numbers) {
    const struct number *previous = nullptr;
    for (const struct number *number = numbers->items; number < numbers->items + numbers->count;
         number++) {
        if (!number->is_declared || number->key != MS_METADATA_SIZE) continue;
        if (number->members == MS_BOTH_AXES) return false;
        if (previous) {
            const struct ms_span between = get_text_between(previous, number);
            size_t letter_count = 0;
            for (size_t i = 0; i < between.size; i++)
                letter_count += ms_is_ascii_letter(between.text[i]);
            return (letter_count >= MIN_AXIS_NAME_LENGTH && !numbers->is_size_informal) ||
                   ms_span_equals_ignore_case(between, "][");
        }
        previous = number;
    }
    return true;
}

static bool infer_size_order(struct ms_sample_format *format, const struct number_list *numbers,
                             const struct ms_bitmap *open, bool *is_col_first) {
    for (enum ms_size_unit unit = 0; unit < MS_UNIT_COUNT; unit++) {
        const struct ms_pos size = {ms_convert_length(open->rows, unit),
                                    ms_convert_length(open->cols, unit)};
        *is_col_first = !has_values(numbers, MS_METADATA_SIZE, size, false);
        if (!has_values(numbers, MS_METADATA_SIZE, size, *is_col_first)) continue;
        format->size_unit = unit;
        format->info.requires_square |= open->rows == open->cols && !names_size_axes(numbers);
        return true;
    }
    return false;
}

static bool has_positions(const struct number_list *numbers, const struct ms_maze *maze,
                          int32_t base, bool is_col_first) {
    const struct ms_pos start = {maze->start.row + base, maze->start.col + base},
                        goal = {maze->goals[0].row + base, maze->goals[0].col + base};
    return has_values(numbers, MS_METADATA_START, start, is_col_first) &&
           has_values(numbers, MS_METADATA_GOAL, goal, is_col_first);
}

static bool infer_position_order(struct ms_sample_format *format, const struct number_list *numbers,
                                 const struct ms_parsed_sample *sample, bool *is_col_first) {
    for (int32_t base = 0; base < 2; base++) {
        const bool fits_row_first = has_positions(numbers, sample->maze, base, false),
                   fits_col_first = has_positions(numbers, sample->maze, base, true);
        if (!fits_row_first && !fits_col_first) continue;
        *is_col_first = !fits_row_first;
        format->position_base = base;
        for (enum ms_metadata_key key = MS_METADATA_START; key <= MS_METADATA_GOAL; key++) {
            const struct ms_number_pair pair = sample->interpretation->metadata.pairs[key];
            if (pair.line && !pair.is_ordered && fits_row_first && fits_col_first)
                format->endpoints[key == MS_METADATA_GOAL].placement = MS_PLACEMENT_DIAGONAL;
        }
        return true;
    }
    return false;
}

/* Fails if the metadata of `sample` has a maze-dependent value that has no field in `numbers`. */
static enum ms_status check_all_declared(const struct number_list *numbers,
                                         const struct ms_parsed_sample *sample,
                                         struct ms_error *error) {
    const struct ms_metadata *metadata = &sample->interpretation->metadata;
    const struct ms_number_pair unknown = metadata->pairs[MS_METADATA_UNKNOWN];
    uint64_t line = metadata->invalid_endpoint_line;
    if (metadata->unknown_pair_count >
        ms_pair_matches_size(unknown, (struct ms_pos){sample->maze->rows, sample->maze->cols}))
        line = unknown.line;
    for (enum ms_metadata_key key = 0; key <= MS_METADATA_SIZE; key++)
        if (metadata->pairs[key].line && !is_key_declared(numbers, key))
            line = metadata->pairs[key].line;
    return line ? ms_fail_inimitable(error, line, "the meaning of these numbers is unknown")
                : MS_OK;
}

enum ms_status ms_infer_number_fields(struct ms_sample_format *format,
                                      const struct ms_parsed_sample *sample,
                                      struct ms_error *error) {
    const struct ms_number_pair *pairs = sample->interpretation->metadata.pairs;
    MS_AUTO_FREE struct number_list *numbers = ms_alloc(sizeof *numbers);
    if (!numbers) return ms_fail_out_of_memory(error);
    MS_TRY(collect_numbers(numbers, format, sample, error));
    declare_unlabeled(numbers, sample);
    declare_informal_size(numbers, format);
    MS_TRY(check_all_declared(numbers, sample, error));
    bool is_width_first, is_x_first;
    if (!infer_size_order(format, numbers, &sample->maze->open, &is_width_first))
        return ms_fail_inimitable(error, pairs[MS_METADATA_SIZE].line,
                                  "this size does not count its cells");
    if (!infer_position_order(format, numbers, sample, &is_x_first))
        return ms_fail_inimitable(
            error, MS_MAX(pairs[MS_METADATA_START].line, pairs[MS_METADATA_GOAL].line),
            "these positions are not those of its markers");
    for (const struct number *number = numbers->items; number < numbers->items + numbers->count;
         number++) {
        const bool is_size = number->key == MS_METADATA_SIZE;
        if (!number->is_declared) continue;
        format->fields[format->field_count++] =
            (struct ms_number_field){number->text,
                                     is_size                           ? MS_DECLARES_SIZE
                                     : number->key == MS_METADATA_GOAL ? MS_DECLARES_GOAL
                                                                       : MS_DECLARES_START,
                                     is_col_number(number, is_size ? is_width_first : is_x_first)};
    }
    return MS_OK;
}
