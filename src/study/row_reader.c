#include "study/row_reader.h"

#include "io/number.h"
#include "study/result_columns.h"
#include <math.h>
#include <string.h>

bool ms_parse_row_header(struct ms_row_reader *reader, struct ms_line line) {
    /* A fast test for the column "backtracks" rejects data rows. */
    if (!memmem(line.text, line.size, "acktracks", 9) &&
        !memmem(line.text, line.size, "ACKTRACKS", 9))
        return false;
    char separator = ms_detect_csv_separator(line);
    if (!separator) separator = ms_span_contains(ms_line_to_span(line), '|') ? '|' : ' ';
    struct ms_field_iterator values = ms_split_fields(line, separator);
    uint8_t fields[MS_MAX_CSV_COLUMNS];
    size_t count = 0;
    uint64_t found_mask = 0;
    for (struct ms_span value;
         count < MS_MAX_CSV_COLUMNS && ms_field_iterator_next(&values, &value); count++) {
        uint8_t field = 0;
        while (field < MS_COLUMN_COUNT &&
               !ms_span_equals_ignore_case(value, ms_column_names[field]))
            field++;
        fields[count] = field;
        found_mask |= (uint64_t)1 << fields[count];
    }
    /* The columns before `microseconds` are required. */
    if (~found_mask & ms_make_low_mask(MS_COLUMN_MICROSECONDS)) return false;
    reader->separator = separator;
    reader->column_count = count;
    memcpy(reader->fields, fields, count);
    return true;
}

/* Copies `value` to `text`, without doubled quotes and the apostrophe that disables a formula. */
static void unescape_text(struct ms_span value, char *text, size_t size) {
    bool has_apostrophe = value.size > 2 && *value.text == '\'' && strchr("=+-@", value.text[1]);
    size_t used = 0;
    for (size_t i = has_apostrophe; i < value.size && used + 1 < size;
         i += value.text[i] == '"' ? 2 : 1)
        text[used++] = value.text[i];
    text[used] = '\0';
}

static bool parse_count(struct ms_span value, int64_t *count) {
    struct ms_number number;
    *count = MS_NO_COUNT;
    if (!value.size) return true;
    if (!ms_parse_number(value, &number) || number.value < 0) return false;
    if (number.is_integer) *count = number.integer;
    return number.is_integer;
}

/* Finds the whole numbers for which `length` is a + b * sqrt(2), where b is *diagonals and a + b is
 * *moves. Returns false if there are none.
 *
 * Multiplying by 1 + sqrt(2) keeps that form, and shrinks the conjugate a - b * sqrt(2). Once the
 * conjugate is negligible, the two terms are each half of the product, and can be found by
 * rounding. The multiplications are then undone in integers. */
static bool decompose_length(double length, int64_t *moves, int64_t *diagonals) {
    constexpr double MAX_LENGTH = 2e7; /* above this, eight decimals do not determine a and b */
    constexpr double TOLERANCE = 1e-4; /* a spreadsheet may have dropped decimals */
    constexpr long double SQRT2 = 1.41421356237309504880L;
    if (length > MAX_LENGTH) return false;
    long double factor = 1;
    unsigned exponent = 0;
    for (; factor < 2 * length; exponent++)
        factor *= 1 + SQRT2;
    int64_t a = llroundl(length * factor / 2), b = llroundl(length * factor / 2 / SQRT2);
    while (exponent--) {
        const int64_t previous_a = 2 * b - a;
        b = a - b;
        a = previous_a;
    }
    *moves = a + b;
    *diagonals = b;
    return a >= 0 && b >= 0 && fabs((double)a + (double)b * M_SQRT2 - length) < TOLERANCE;
}

/* Parses `value` into *moves and *diagonals. It is an integer unless the route has diagonal
 * moves. */
static bool parse_length(struct ms_span value, int64_t *moves, int64_t *diagonals) {
    struct ms_number number;
    return parse_count(value, moves) || (ms_parse_number(value, &number) && number.value > 0 &&
                                         decompose_length(number.value, moves, diagonals));
}

static bool parse_real(struct ms_span value, double *real) {
    struct ms_number number;
    if (!value.size) return true;
    if (!ms_parse_number(value, &number)) return false;
    *real = number.value;
    return number.value >= 0;
}

/* A seed may use all 64 bits, which ms_parse_number() cannot represent. */
static bool parse_seed(struct ms_row_reader *reader, struct ms_span value,
                       struct ms_run_config *config) {
    for (size_t i = 0; i < value.size; i++) {
        if (!ms_is_digit(value.text[i])) return false;
        config->seed = 10 * config->seed + (uint64_t)(value.text[i] - '0');
    }
    if (value.size) config->options = reader->options;
    return true;
}

static bool parse_verdict(struct ms_span value, int64_t *verdict) {
    for (*verdict = MS_SOLVED; *verdict <= MS_GAVE_UP; ++*verdict)
        if (ms_span_equals_ignore_case(value, ms_get_verdict_name((enum ms_verdict)(*verdict))))
            return true;
    return false;
}

/* Stores an integer field in `*number`, and any other in `reader` or `row`. Returns false if
 * `value` is invalid for `field`. */
static bool parse_field(struct ms_row_reader *reader, unsigned field, struct ms_span value,
                        int64_t *number, struct ms_row *row) {
    switch (field) {
    case MS_COLUMN_MAZE:
        unescape_text(value, reader->name, sizeof reader->name);
        return value.size != 0;
    case MS_COLUMN_ALGO:
        unescape_text(value, reader->algo, sizeof reader->algo);
        return value.size != 0;
    case MS_COLUMN_OPTIONS:
        unescape_text(value, reader->options, sizeof reader->options);
        return true;
    case MS_COLUMN_STATUS: return parse_verdict(value, number);
    case MS_COLUMN_SCORE: return parse_real(value, &row->score);
    case MS_COLUMN_COST: return parse_real(value, &row->cost);
    case MS_COLUMN_SEED: return parse_seed(reader, value, &row->config);
    case MS_COLUMN_INDEX: return parse_count(value, number) && *number > 0;
    case MS_COLUMN_ROWS:
    case MS_COLUMN_COLS:
    case MS_COLUMN_RUN: return parse_count(value, number) && *number > 0 && *number <= MS_MAX_SIDE;
    case MS_COLUMN_LENGTH: return parse_length(value, number, &row->counts.diagonals);
    case MS_COLUMN_SHORTEST: return parse_length(value, number, &row->shortest_diagonals);
    case MS_COLUMN_STEPS: return parse_count(value, number) && *number != MS_NO_COUNT;
    default: return parse_count(value, number);
    }
}

enum ms_status ms_parse_row(struct ms_row_reader *reader, struct ms_line line, uint64_t line_number,
                            struct ms_row *row, struct ms_error *error) {
    int64_t numbers[MS_COLUMN_COUNT];
    for (size_t field = 0; field < MS_COLUMN_COUNT; field++)
        numbers[field] = MS_NO_COUNT;
    *row = (struct ms_row){.score = NAN, .cost = NAN};
    *reader->options = '\0';
    struct ms_field_iterator values = ms_split_fields(line, reader->separator);
    size_t separator_count = 0;
    for (size_t i = 0; i < line.size; i++)
        separator_count += line.text[i] == reader->separator;
    if (separator_count + 1 < reader->column_count)
        return ms_fail_at(error, ((struct ms_source_location){line_number, 1}),
                          "this row has fewer columns than the header; the file may be truncated");

    for (size_t column = 0; column < reader->column_count; column++) {
        struct ms_span value = {values.end, 0};
        unsigned field = reader->fields[column];
        ms_field_iterator_next(&values, &value);
        if (field < MS_COLUMN_COUNT && !parse_field(reader, field, value, &numbers[field], row))
            return ms_fail_at(
                error,
                ((struct ms_source_location){line_number, ms_line_get_column(line, value.text)}),
                "'%.*s' is not a valid value for the %s column", (int)MS_MIN(value.size, 24U),
                value.text, ms_column_names[field]);
    }
    *row = (struct ms_row){
        .maze_id = {reader->name, (uint64_t)numbers[MS_COLUMN_INDEX]},
        .rows = (int32_t)numbers[MS_COLUMN_ROWS],
        .cols = (int32_t)numbers[MS_COLUMN_COLS],
        .algo = reader->algo,
        .run = (unsigned)numbers[MS_COLUMN_RUN],
        .verdict = (enum ms_verdict)numbers[MS_COLUMN_STATUS],
        .counts = {numbers[MS_COLUMN_LENGTH], numbers[MS_COLUMN_STEPS],
                   numbers[MS_COLUMN_BACKTRACKS], numbers[MS_COLUMN_VISITED],
                   numbers[MS_COLUMN_TURNS], numbers[MS_COLUMN_STORED], numbers[MS_COLUMN_SHORTEST],
                   .diagonals = row->counts.diagonals, .crashes = numbers[MS_COLUMN_CRASHES],
                   .total = numbers[MS_COLUMN_TOTAL]},
        .microseconds = numbers[MS_COLUMN_MICROSECONDS],
        .score = row->score,
        .cost = row->cost,
        .config = row->config,
        .more = numbers[MS_COLUMN_MORE] > 0 ? MS_MORE_YES : MS_MORE_UNKNOWN,
        .shortest_diagonals = row->shortest_diagonals,
    };
    return MS_OK;
}
