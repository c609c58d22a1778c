/* The fields of a query are bucket, map, width, height, start x and y, goal x and y, and length.
 * They are counted from the right, since the map name may contain the separator. */
#include "io/fields.h"
#include "io/number.h"
#include "maze/maze.h"
#include <math.h>
#include <mazesolve/scenario.h>
#include <stdlib.h>
#include <string.h>

/* The numeric fields, which follow the bucket and the map. */
enum query_field { WIDTH, HEIGHT, START_X, START_Y, GOAL_X, GOAL_Y, LENGTH, FIELD_COUNT };

/* An input without a query in this many lines is not a scenario file. */
constexpr uint64_t MAX_HEADER_LINES = 100;

struct ms_scenario {
    struct ms_input input;
    const struct ms_maze *maze;
    uint64_t query_count;
    bool is_finished;
};

struct query_line {
    struct ms_line line;
    uint64_t line_number;
    struct ms_span values[FIELD_COUNT];
};

enum ms_status ms_scenario_open(int fd, const struct ms_maze *maze, struct ms_scenario **scenario,
                                struct ms_error *error) {
    if (!(*scenario = calloc(1, sizeof **scenario))) return ms_fail_out_of_memory(error);
    ms_input_open_fd(&(*scenario)->input, fd);
    (*scenario)->maze = maze;
    return MS_OK;
}

void ms_scenario_close(struct ms_scenario *scenario) {
    if (scenario) ms_input_close(&scenario->input);
    free(scenario);
}

static struct ms_source_location get_field_location(const struct query_line *fields, size_t field) {
    return (struct ms_source_location){
        fields->line_number, ms_line_get_column(fields->line, fields->values[field].text)};
}

/* Stores the last FIELD_COUNT fields of the line. Returns false if no separator yields enough. */
static bool split_fields(struct query_line *fields) {
    for (const char *separator = "\t;,| "; *separator; separator++) {
        struct ms_field_iterator values = ms_split_fields(fields->line, *separator);
        size_t count = 0;
        for (struct ms_span value; ms_field_iterator_next(&values, &value); count++) {
            memmove(fields->values, fields->values + 1, sizeof fields->values - sizeof value);
            fields->values[LENGTH] = value;
        }
        if (count >= FIELD_COUNT + 2) return true;
    }
    return false;
}

/* Sets the length and its tolerance. Files round to six digits or to two decimals, and some use an
 * imprecise square root of 2. */
static void set_length(struct ms_number length, struct ms_query *query) {
    constexpr double RELATIVE_TOLERANCE = 1e-5;
    query->length = length.value;
    query->tolerance =
        pow(10, -(double)MS_MAX(length.decimal_count, 2U)) + length.value * RELATIVE_TOLERANCE;
}

static bool is_valid_field(size_t field, struct ms_number number) {
    return field == LENGTH ? number.value >= 0
                           : number.is_integer && fabs(number.value) <= INT32_MAX;
}

static enum ms_status parse_query(struct ms_scenario *scenario, const struct query_line *fields,
                                  struct ms_query *query, struct ms_error *error) {
    const struct ms_maze *maze = scenario->maze;
    int32_t numbers[LENGTH];
    for (size_t i = 0; i < FIELD_COUNT; i++) {
        const struct ms_span value = fields->values[i];
        struct ms_number number;
        if (!ms_parse_number(value, &number) || !is_valid_field(i, number))
            return ms_fail_at(error, get_field_location(fields, i), "'%.*s' is not %s",
                              (int)MS_MIN(value.size, 24U), value.text,
                              i == LENGTH ? "a valid length" : "an integer");
        if (i < LENGTH) numbers[i] = (int32_t)number.integer;
        if (i == LENGTH) set_length(number, query);
    }
    if (numbers[WIDTH] != maze->cols || numbers[HEIGHT] != maze->rows) {
        scenario->is_finished = query->number == 1;
        return ms_fail_at(
            error, get_field_location(fields, WIDTH),
            "this query is for a map %d wide and %d high, but the map is %d wide and %d high",
            numbers[WIDTH], numbers[HEIGHT], maze->cols, maze->rows);
    }
    query->start = (struct ms_pos){numbers[START_Y], numbers[START_X]};
    query->goal = (struct ms_pos){numbers[GOAL_Y], numbers[GOAL_X]};
    const size_t x_field = ms_maze_contains(maze, query->start) ? GOAL_X : START_X;
    if (x_field == GOAL_X && ms_maze_contains(maze, query->goal)) return MS_OK;
    return ms_fail_at(error, get_field_location(fields, x_field),
                      "the %s, at x %d and y %d, is outside the map, which is %d wide and %d high",
                      x_field == GOAL_X ? "goal" : "start", numbers[x_field], numbers[x_field + 1],
                      maze->cols, maze->rows);
}

/* True for a version line, and for a title or column names before the first query. */
static bool is_header(const struct ms_scenario *scenario, const struct query_line *fields,
                      bool is_split) {
    struct ms_span first = {"", 0};
    struct ms_field_iterator values =
        ms_split_fields(fields->line, ms_detect_csv_separator(fields->line));
    ms_field_iterator_next(&values, &first);
    if (first.size >= 7 && ms_span_equals_ignore_case((struct ms_span){first.text, 7}, "version"))
        return true;
    if (scenario->query_count) return false;
    if (is_split) return !ms_parse_number(fields->values[WIDTH], &(struct ms_number){});
    return !(first.size && ms_is_digit(*first.text) && fields->line_number > 1);
}

enum ms_status ms_scenario_next(struct ms_scenario *scenario, struct ms_query *query,
                                struct ms_error *error) {
    struct ms_input *input = &scenario->input;
    while (!scenario->is_finished) {
        struct query_line fields = {.line_number = input->line};
        enum ms_status status = input->line == 1 ? ms_input_convert_utf16(input, error) : MS_OK;
        if (status == MS_OK) status = ms_input_peek_line(input, 0, &fields.line, error);
        if (status == MS_OK && !scenario->query_count && input->line > MAX_HEADER_LINES)
            status = MS_END;
        scenario->is_finished = status != MS_OK;
        if (status == MS_END && !scenario->query_count)
            return ms_fail(error, MS_BAD_INPUT,
                           "there are no queries here; is it a MovingAI .scen file?");
        MS_TRY(status);
        if (ms_skip_bom(input, fields.line)) continue;
        ms_input_consume(input, fields.line.total_size, 1);
        const bool is_split = split_fields(&fields);
        if (ms_line_is_empty(fields.line) || is_header(scenario, &fields, is_split)) continue;
        *query = (struct ms_query){.number = ++scenario->query_count, .line = fields.line_number};
        if (is_split) return parse_query(scenario, &fields, query, error);
        scenario->is_finished = query->number == 1;
        return ms_fail_at(
            error, ((struct ms_source_location){fields.line_number, 1}),
            "a query needs nine values: bucket, map, width, height, start x and y, goal x and y, and length");
    }
    return MS_END;
}

bool ms_query_matches(const struct ms_query *query, const struct ms_result *result) {
    if (result->verdict != MS_SOLVED) return result->verdict == MS_UNSOLVABLE && query->length == 0;
    return fabs(ms_cost(&result->counts) - query->length) <= query->tolerance;
}
