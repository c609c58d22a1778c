#include "options/value_parsers.h"

#include "options/settings.h"
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

constexpr double MAX_SECONDS = 1e9;

static bool reject_value(struct option_argument argument, const char *expected) {
    return fail_with("--%s needs %s, not '%s'", argument.option->name, expected, argument.text);
}

bool parse_flag(struct option_argument, void *field) {
    *(bool *)field = true;
    return true;
}

bool parse_text(struct option_argument argument, void *field) {
    *(const char **)field = argument.text;
    return true;
}

bool parse_list_item(struct option_argument argument, void *field) {
    return APPEND((string_list *)field, argument.text);
}

bool parse_whole_number(struct option_argument argument, void *field) {
    const struct option_spec *option = argument.option;
    char *end, expected[80];
    errno = 0;
    const uint64_t number = *(uint64_t *)field = strtoull(argument.text, &end, 10);
    const bool is_number = *argument.text >= '0' && *argument.text <= '9' && !*end;
    if (is_number && !errno && number >= option->min && number <= option->max) return true;
    snprintf(expected, sizeof expected, "a whole number from %" PRIu64 " to %" PRIu64, option->min,
             option->max);
    return reject_value(argument, expected);
}

bool parse_run_count(struct option_argument argument, void *field) {
    *(uint64_t *)field = ALL_RUNS;
    return strcasecmp(argument.text, "all") == 0 || parse_whole_number(argument, field);
}

bool parse_seed(struct option_argument argument, void *field) {
    struct seed *seed = field;
    seed->is_random = strcasecmp(argument.text, "random") == 0;
    if (!seed->is_random) return parse_whole_number(argument, &seed->value);
    /* A 32-bit seed is short, and a spreadsheet stores it without rounding. */
    uint32_t value;
    if (getentropy(&value, sizeof value) != 0)
        return fail_with("cannot choose a random --seed: %s", strerror(errno));
    seed->value = value;
    return true;
}

/* True if all of `text` is a number from 0 to `max`. */
static bool scan_decimal(const char *text, double max, double *number) {
    char *end;
    *number = strtod(text, &end);
    return end != text && !*end && *number >= 0 && *number <= max;
}

bool parse_fraction(struct option_argument argument, void *field) {
    return scan_decimal(argument.text, 1, field) ||
           reject_value(argument, "a fraction from 0 to 1, such as 0.25");
}

bool parse_seconds(struct option_argument argument, void *field) {
    return (scan_decimal(argument.text, MAX_SECONDS, field) && *(double *)field > 0) ||
           reject_value(argument, "a number of seconds above 0, such as 2.5");
}

bool parse_cost(struct option_argument argument, void *field) {
    struct optional_cost *cost = field;
    return (cost->is_given = scan_decimal(argument.text, MS_MAX_COST, &cost->cost)) ||
           reject_value(argument, "a number from 0 to 1e15");
}

bool parse_symbol_cost(struct option_argument argument, void *field) {
    const char *text = argument.text;
    char *colon = strrchr(text, ':');
    if (!colon || colon == text) return reject_value(argument, "CHARS:N, such as '~:5'");
    struct optional_cost cost;
    argument.text = colon + 1;
    if (!parse_cost(argument, &cost)) return false;
    char *symbols = strndup(text, (size_t)(colon - text));
    if (!symbols) return fail_out_of_memory();
    if (APPEND((symbol_cost_list *)field, (struct ms_symbol_cost){symbols, cost.cost})) return true;
    free(symbols);
    return false;
}

/* Parses one or two integers from `text` into `numbers`. Returns their count, or 0 if `text` is
 * malformed. */
static size_t scan_integers(const char *text, const char *separators, int64_t numbers[2]) {
    for (size_t count = 0; count < 2; text++) {
        char *end;
        errno = 0;
        numbers[count++] = strtoll(text, &end, 10);
        if (end == text || errno) return 0;
        if (!*(text = end)) return count;
        if (!strchr(separators, *text)) return 0;
    }
    return 0;
}

static bool scan_coordinates(const char *text, int32_t *first, int32_t *second) {
    int64_t numbers[2];
    if (scan_integers(text, ",", numbers) != 2) return false;
    *first = (int32_t)numbers[0];
    *second = (int32_t)numbers[1];
    return *first == numbers[0] && *second == numbers[1];
}

bool parse_position(const char *option_name, const char *text, struct ms_pos *position) {
    return scan_coordinates(text, &position->row, &position->col) ||
           fail_with("--%s needs ROW,COL, such as 0,0 or -1,-1, not '%s'", option_name, text);
}

bool parse_pixel(struct option_argument argument, void *field) {
    struct optional_pixel *point = field;
    return (point->is_given = scan_coordinates(argument.text, &point->pixel.x, &point->pixel.y)) ||
           reject_value(argument, "X,Y in whole pixels, such as 120,45");
}

bool parse_size(struct option_argument argument, void *field) {
    int64_t numbers[2];
    const size_t count = scan_integers(argument.text, "xX", numbers);
    if (!count) return reject_value(argument, "ROWSxCOLS or one number, such as 21x41 or 31");
    return APPEND((size_list *)field, (struct maze_size){numbers[0], numbers[count - 1]});
}

/* Accepts A..B, A.., ..B and one number. */
bool parse_length_range(struct option_argument argument, void *field) {
    static const char digits[] = "0123456789";
    const char *text = argument.text;
    const size_t min_digit_count = strspn(text, digits);
    const char *max_text =
        strncmp(text + min_digit_count, "..", 2) == 0 ? text + min_digit_count + 2 : text;
    if (max_text[strspn(max_text, digits)] || (!min_digit_count && !*max_text))
        return reject_value(argument, "a range such as 40..60, 40.. or ..60");
    *(struct length_range *)field = (struct length_range){
        true, strtoll(text, nullptr, 10), *max_text ? strtoll(max_text, nullptr, 10) : INT64_MAX};
    return true;
}

/* Accepts any prefix of a choice. The choices are in the order of enum ms_direction. */
bool parse_direction(struct option_argument argument, void *field) {
    const char *name;
    for (size_t i = 0; (name = argument.option->get_choice(argument.command, i)); i++) {
        *(struct optional_direction *)field =
            (struct optional_direction){true, (enum ms_direction)(i % 4)};
        if (strncasecmp(argument.text, name, strlen(argument.text)) == 0) return true;
    }
    return reject_value(argument, "up, down, left or right, or north, south, west or east");
}

bool parse_rule(struct option_argument argument, void *field) {
    struct ms_error error;
    return check_status(ms_add_forbidden_rule(argument.text, field, &error), &error);
}

bool parse_format(struct option_argument argument, void *field) {
    struct ms_error error;
    return check_status(ms_format_find(argument.command->record_kind, argument.text, field, &error),
                        &error);
}

bool parse_metric(struct option_argument argument, void *field) {
    struct ms_error error;
    return check_status(ms_metric_find(argument.text, field, &error), &error);
}

bool parse_choice(struct option_argument argument, void *field) {
    char choices[128] = "";
    const char *name;
    for (unsigned i = 0; (name = argument.option->get_choice(argument.command, i)); i++) {
        *(unsigned *)field = (unsigned)argument.option->min + i;
        if (strcasecmp(argument.text, name) == 0) return true;
        const size_t length = strlen(choices);
        snprintf(choices + length, sizeof choices - length, "%s%s", i ? ", " : "", name);
    }
    return fail_with("unknown --%s '%s'; choose from %s", argument.option->name, argument.text,
                     choices);
}
