#include "parse/tokenize/value.h"

#include "io/number.h"
#include "parse/tokenize/number_notation.h"
#include "parse/tokenize/option_list.h"
#include "util/number_format.h"
#include <float.h>
#include <math.h>

/* An error message quotes at most this many bytes of a value. */
constexpr size_t MAX_QUOTED_SIZE = 24;

/* Returns the symbol for `value`, or 0 if it is not an integer in the range of symbols. */
static ms_symbol convert_to_symbol(double value) {
    return fabs(value) <= MS_MAX_SYMBOL_VALUE && value == (int32_t)value
               ? ms_make_number_symbol((int32_t)value)
               : 0;
}

ms_symbol ms_parse_symbol(struct ms_span value) {
    if (value.size == 0) return ' ';
    if (value.size == 1) return (signed char)*value.text > 0 ? (ms_symbol)*value.text : 0;
    struct ms_number number;
    if (ms_parse_number(value, &number))
        return number.is_integer ? convert_to_symbol(number.value) : 0;
    if (ms_span_is_in_list(value, "true false")) return value.size == strlen("true") ? '1' : '0';
    uint32_t character;
    const struct ms_span rest =
        ms_span_skip(value, ms_decode_utf8(value.text, value.size, &character));
    /* An emoji may be followed by variation selector 16, which requests color. */
    return !rest.size || (rest.size < value.size && ms_span_equals_ignore_case(rest, "\uFE0F"))
               ? character
               : 0;
}

/* True if the comma-separated `option` has `value`, compared as a number or ignoring case. */
static bool lists_value(const char *option, struct ms_span value,
                        const struct ms_grid_builder *grid) {
    struct ms_number listed, number;
    const bool is_number = ms_parse_number(value, &number);
    for (struct ms_span item; ms_next_option_item(&option, &item);)
        if (is_number ? ms_parse_number(item, &listed) &&
                            ms_equals_at_precision(grid, listed.value, number.value)
                      : item.size == value.size && !strncasecmp(item.text, value.text, item.size))
            return true;
    return false;
}

enum ms_status ms_put_value(struct ms_grid_builder *grid, size_t col, struct ms_span value,
                            struct ms_source_location location,
                            const struct ms_read_options *options, struct ms_error *error) {
    double weight;
    if (options->weights && ms_parse_weight(value, &weight)) {
        MS_TRY(ms_apply_decimal_mark(grid, value, location, &weight, error));
        return ms_put_weight(grid, col, weight, location, options, error);
    }
    ms_symbol symbol = ms_parse_symbol(value);
    if (symbol) return ms_grid_builder_put(grid, col, symbol, location, error);
    const bool is_wall = lists_value(options->wall, value, grid);
    const bool is_listed = is_wall || lists_value(options->open, value, grid);
    if (!is_listed && ms_is_ellipsis(value))
        return ms_fail_at(
            error, location,
            "'...' stands for cells that were omitted in printing; save the whole array, with numpy.savetxt(NAME, ARRAY) or DataFrame.to_csv(NAME)");
    if (!is_listed)
        return ms_fail_at(
            error, location,
            "'%.*s' is neither %s nor a single character; if it means wall or floor, list it in --wall or --open%s",
            (int)MS_MIN(value.size, MAX_QUOTED_SIZE), value.text,
            options->weights ? "a number" : "a whole number",
            !options->weights && ms_parse_weight(value, &weight)
                ? ", and if it is a cost, give --weights"
                : "");
    if (options->weights && !ms_weights_push(&grid->weights, is_wall ? -1 : 1))
        return ms_fail_out_of_memory(error);
    return ms_grid_builder_put(grid, col, is_wall ? MS_NAMED_WALL : MS_NAMED_FLOOR, location,
                               error);
}

static enum ms_status put_number(struct ms_grid_builder *grid, size_t col, double value,
                                 struct ms_source_location location,
                                 const struct ms_read_options *options, struct ms_error *error) {
    if (options->weights) return ms_put_weight(grid, col, value, location, options, error);
    const ms_symbol symbol = convert_to_symbol(value);
    if (symbol) return ms_grid_builder_put(grid, col, symbol, location, error);
    char text[32];
    const char *formatted = isnan(value) ? "nan"
                            : isinf(value)
                                ? (value > 0 ? "inf" : "-inf")
                                : ms_format_significant(text, sizeof text, value, DBL_DIG);
    return ms_put_value(grid, col, ms_make_span(formatted), location, options, error);
}

/* Writes the leading `values` that are common symbols, and returns their number. */
static size_t put_common_numbers(const struct ms_grid_builder *grid, size_t col,
                                 const double *values, size_t max_count) {
    double common[2];
    for (size_t i = 0; i < 2; i++)
        common[i] = ms_symbol_is_number(grid->common[i]) && grid->common[i] < MS_NAMED_WALL
                        ? (double)ms_symbol_get_value(grid->common[i])
                        : NAN;
    uint64_t bits = 0, mismatches = 0;
    for (size_t i = max_count; i--;) {
        bits = 2 * bits + (values[i] == common[1]);
        mismatches = 2 * mismatches + ((values[i] != common[0]) & (values[i] != common[1]));
    }
    return ms_grid_builder_put_common(grid, col, max_count, mismatches, bits);
}

enum ms_status ms_put_numbers(struct ms_grid_builder *grid, size_t col, const double *values,
                              size_t count, struct ms_source_location location,
                              const struct ms_read_options *options, struct ms_error *error) {
    size_t i = options->weights ? ms_put_weight_batch(grid, options, values, count, col)
                                : put_common_numbers(grid, col, values, count);
    for (; i < count; i++)
        MS_TRY(put_number(grid, col + i, values[i], location, options, error));
    return MS_OK;
}
