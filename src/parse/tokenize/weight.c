#include "parse/tokenize/weight.h"

#include "io/decimal_mark.h"
#include "io/number.h"
#include "parse/tokenize/option_list.h"
#include "simd/kernels.h"
#include <math.h>

bool ms_parse_weight(struct ms_span text, double *weight) {
    struct ms_number number;
    if (ms_parse_number(text, &number)) return *weight = number.value, true;
    if (ms_parse_grouped_number(text, '.', weight) || ms_parse_grouped_number(text, ',', weight))
        return true;
    const struct ms_span word = ms_span_strip(text, "+-", "");
    if (ms_span_is_in_list(word, "inf infinity np.inf math.inf") ||
        ms_span_equals_ignore_case(word, "∞"))
        return *weight = *text.text == '-' ? -INFINITY : INFINITY, true;
    if (ms_span_is_in_list(word, "nan np.nan math.nan na #n/a")) return *weight = NAN, true;
    *weight = ms_span_equals_ignore_case(text, "true");
    return ms_span_is_in_list(text, "true false");
}

bool ms_equals_at_precision(const struct ms_grid_builder *grid, double a, double b) {
    if (grid->float_size == sizeof(_Float16)) return (_Float16)a == (_Float16)b;
    return grid->float_size == sizeof(float) ? (float)a == (float)b : a == b;
}

/* True if the comma-separated `option` has `weight`. In a packed `grid`, "89" lists both 8 and 9.
 */
static bool lists_weight(const char *option, double weight, const struct ms_grid_builder *grid) {
    if (!grid->separator) return ms_is_code_point_in_set('0' + (uint32_t)weight, option);
    double listed;
    for (struct ms_span item; ms_next_option_item(&option, &item);)
        if (ms_parse_weight(item, &listed) &&
            (ms_equals_at_precision(grid, listed, weight) || (isnan(listed) && isnan(weight))))
            return true;
    return false;
}

enum ms_status ms_put_weight(struct ms_grid_builder *grid, size_t col, double weight,
                             struct ms_source_location location,
                             const struct ms_read_options *options, struct ms_error *error) {
    const bool is_valid_cost = weight >= 0 && weight <= MS_MAX_COST;
    const bool is_wall = options->wall && lists_weight(options->wall, weight, grid);
    if (is_wall || (options->open && lists_weight(options->open, weight, grid)))
        weight = is_wall ? -1 : is_valid_cost ? weight : 1;
    else if (isnan(weight))
        return ms_fail_at(
            error, location,
            "the weight at %d,%zu is not a number; if that means wall, give --wall=nan", grid->rows,
            col);
    else if (isinf(weight) || (weight == 0 && !options->wall))
        weight = -1;
    else if (weight > MS_MAX_COST)
        return ms_fail_at(
            error, location,
            "the weight at %d,%zu exceeds the limit of 1e15; if it means wall, list it in --wall",
            grid->rows, col);
    if (!ms_weights_push(&grid->weights, weight)) return ms_fail_out_of_memory(error);
    return ms_grid_builder_put(grid, col, weight < 0 ? MS_NAMED_WALL : MS_NAMED_FLOOR, location,
                               error);
}

/* Reserves capacity for one batch. Returns false if the fast paths cannot be used. */
static bool prepare_batch(struct ms_grid_builder *grid, const struct ms_read_options *options) {
    return !options->wall && !options->open &&
           ms_weights_reserve(&grid->weights, MS_SYMBOL_BATCH_SIZE);
}

/* Writes the leading cells of the masks `walls` and `floors`, while their symbol is common. Returns
 * their number. */
static size_t put_walls_and_floors(const struct ms_grid_builder *grid, size_t col, size_t max_count,
                                   uint64_t walls, uint64_t floors) {
    const uint64_t mismatches =
        ~((walls & ms_bool_to_mask(ms_is_common_symbol(grid, MS_NAMED_WALL))) |
          (floors & ms_bool_to_mask(ms_is_common_symbol(grid, MS_NAMED_FLOOR))));
    return ms_grid_builder_put_common(
        grid, col, max_count, mismatches,
        (walls & ms_bool_to_mask(grid->common[1] == MS_NAMED_WALL)) |
            (floors & ms_bool_to_mask(grid->common[1] == MS_NAMED_FLOOR)));
}

size_t ms_tokenize_packed_weights(struct ms_grid_builder *grid,
                                  const struct ms_read_options *options, struct ms_span text,
                                  size_t col) {
    struct ms_weights *weights = &grid->weights;
    if (weights->is_wide || !prepare_batch(grid, options)) return 0;
    uint8_t *values = (uint8_t *)weights->items + weights->count;
    /* The batch ends at a digit outside the current range, which the slow path then extends. */
    uint64_t zeros;
    const uint64_t floors = ms_get_kernels()->parse_digits(
        text.text, (uint8_t)weights->min_weight, (uint8_t)weights->max_weight, values, &zeros);
    const size_t count = put_walls_and_floors(grid, col, text.size, zeros, floors & ~zeros);
    weights->count += count;
    return count;
}

size_t ms_put_weight_batch(struct ms_grid_builder *grid, const struct ms_read_options *options,
                           const double *values, size_t max_count, size_t col) {
    struct ms_weights *weights = &grid->weights;
    if (!prepare_batch(grid, options) || !weights->has_floor) return 0;
    /* The batch ends at a value that would extend the range, or be the first fraction. */
    const double min_weight = weights->min_weight, max_weight = weights->max_weight;
    const bool are_integers = !weights->has_fractions;
    struct ms_weights local_weights = *weights; /* a copy, which the stores cannot alias */
    uint64_t walls = 0, floors = 0;
    for (size_t i = max_count; i--;) {
        const bool is_in_range = (values[i] >= min_weight) & (values[i] <= max_weight);
        const double weight = is_in_range ? values[i] : 0;
        walls = 2 * walls + ((values[i] <= 0) | (values[i] == INFINITY));
        floors = 2 * floors + (is_in_range && !(are_integers && weight != (double)(int64_t)weight));
        ms_weights_store(&local_weights, local_weights.count + i, weight);
    }
    const size_t count = put_walls_and_floors(grid, col, max_count, walls, floors);
    weights->count += count;
    return count;
}

size_t ms_tokenize_separated_weights(struct ms_grid_builder *grid,
                                     const struct ms_read_options *options, char separator,
                                     const char **cursor, const char *end, size_t col) {
    if (!prepare_batch(grid, options)) return 0;
    if (grid->decimal_mark == ',') {
        /* With a decimal comma, end the batch before the first '.'. */
        constexpr size_t MAX_BATCH_BYTES = 256; /* bounds the search */
        end = *cursor + MS_MIN((size_t)(end - *cursor), MAX_BATCH_BYTES);
        const char *point = memchr(*cursor, '.', (size_t)(end - *cursor));
        if (point) end = point;
    }
    double values[MS_SYMBOL_BATCH_SIZE];
    struct ms_span text = {*cursor, (size_t)(end - *cursor)};
    const size_t parsed_count = ms_consume_numbers(&text, separator, values, MS_SYMBOL_BATCH_SIZE),
                 count = ms_put_weight_batch(grid, options, values, parsed_count, col);
    if (count < parsed_count) {
        text = (struct ms_span){*cursor, (size_t)(end - *cursor)};
        ms_consume_numbers(&text, separator, values, count);
    }
    *cursor = text.text;
    return count;
}
