/* A JSON object with a grid and an optional size, start and goal; or an array of such objects. */
#include "io/number.h"
#include "parse/cell_list/json_cells.h"
#include "parse/classify/metadata_parser.h"
#include "parse/formats/dialect.h"
#include "parse/tokenize/array.h"
#include <stdio.h>

#define WHITESPACE " \t\r\n"

/* Bounds the input that detection buffers. */
constexpr size_t MAX_LOOKAHEAD_BYTES = 4096;

/* Advances *offset past any bytes in `skipped`, and returns the byte there, or 0 at the end. */
static char peek_after(struct ms_input *input, size_t *offset, const char *skipped) {
    for (; *offset < MAX_LOOKAHEAD_BYTES && ms_input_has_bytes(input, *offset + 1); ++*offset)
        if (!ms_is_byte_in_set(ms_input_get_text(input)[*offset], skipped))
            return ms_input_get_text(input)[*offset];
    return '\0';
}

/* Returns the offset of the next maze: the first object of an array of mazes, or else the next
 * value. */
static size_t find_value_offset(struct ms_input *input) {
    size_t offset = 0, inner;
    if (peek_after(input, &offset, " \t,") != '[') return offset;
    inner = offset + 1;
    return peek_after(input, &inner, WHITESPACE) == '{' ? inner : offset;
}

static bool detect_format(struct ms_input *input, const struct ms_read_options *, struct ms_line) {
    size_t offset = 0;
    if (!ms_is_byte_in_set(peek_after(input, &offset, " \t,"), "[{") ||
        peek_after(input, &offset, " \t\r\n[") != '{')
        return false;
    offset++;
    if (peek_after(input, &offset, WHITESPACE) != '"') return false;
    for (offset++; peek_after(input, &offset, "") && ms_input_get_text(input)[offset] != '"';)
        offset++;
    offset++;
    return peek_after(input, &offset, WHITESPACE) == ':';
}

static const char *const grid_keys[] = {"grid",  "maze",  "map",  "matrix", "cells",    "layout",
                                        "board", "tiles", "data", "rows",   "labyrinth"};

/* The members that are arrays of numeric rows, indexed like `grid_keys`. They are tokenized
 * directly, since a Jansson tree of a large grid is slow to build. */
struct grid_candidates {
    const struct ms_read_options *options;
    struct ms_grid_builder *symbol_grids[MS_COUNT(grid_keys)];
    struct ms_error errors[MS_COUNT(grid_keys)]; /* reported only for the chosen member */
};

/* Consumes the value of `key` if it is a candidate, and otherwise returns MS_END. */
static enum ms_status tokenize_grid_member(void *context, const char *key, struct ms_input *input,
                                           struct ms_error *error) {
    struct grid_candidates *candidates = context;
    size_t key_index = 0, offset = 0;
    while (key_index < MS_COUNT(grid_keys) && strcasecmp(key, grid_keys[key_index]) != 0)
        key_index++;
    if (key_index == MS_COUNT(grid_keys) || peek_after(input, &offset, WHITESPACE) != '[')
        return MS_END;
    const size_t opening = offset++;
    if (peek_after(input, &offset, WHITESPACE) != '[') return MS_END;
    offset++;
    if (!ms_is_byte_in_set(peek_after(input, &offset, WHITESPACE), "-0123456789")) return MS_END;
    ms_input_consume_text(input, opening);
    ms_grid_builder_free(candidates->symbol_grids[key_index]);
    return ms_tokenize_json_array(input, candidates->options, &candidates->symbol_grids[key_index],
                                  &candidates->errors[key_index], error);
}

/* Returns the grid of `object`, or nullptr. If the grid is already tokenized, moves its symbols to
 * `result`, and points *grid_error to its error, if any. */
static json_t *find_grid(json_t *object, struct grid_candidates *candidates,
                         struct ms_parse_result *result, const struct ms_error **grid_error) {
    for (size_t i = 0; i < MS_COUNT(grid_keys); i++) {
        json_t *grid = ms_json_find_member(object, grid_keys[i]);
        if (!json_is_array(grid)) continue;
        if (!json_array_size(grid)) {
            result->grid = candidates->symbol_grids[i];
            candidates->symbol_grids[i] = nullptr;
        }
        *grid_error =
            result->grid && candidates->errors[i].status ? &candidates->errors[i] : nullptr;
        return grid;
    }
    return json_is_array(object) ? object : nullptr;
}

static enum ms_status add_value(struct ms_tokenizer *tokenizer, size_t col, const json_t *value,
                                struct ms_source_location location, struct ms_error *error) {
    if (json_is_string(value))
        return ms_put_value(tokenizer->grid, col, ms_json_to_span(value), location,
                            tokenizer->options, error);
    if (json_is_number(value) || json_is_boolean(value))
        return ms_put_numbers(tokenizer->grid, col,
                              &(double){json_is_true(value) + json_number_value(value)}, 1,
                              location, tokenizer->options, error);
    return ms_fail_at(error, location, "the value at %d,%zu is neither a number nor a character",
                      tokenizer->grid->rows, col);
}

static enum ms_status tokenize_grid(const json_t *grid, struct ms_tokenizer *tokenizer,
                                    struct ms_source_location location, struct ms_error *error) {
    for (size_t i = 0; i < json_array_size(grid); i++) {
        const json_t *row = json_array_get(grid, i);
        const size_t cols = json_array_size(row);
        if (json_is_string(row)) {
            MS_TRY(ms_tokenize_string_row(tokenizer, ms_json_to_span(row), location.line, error));
            continue;
        }
        if (!cols || (i && cols != (size_t)tokenizer->grid->cols))
            return ms_fail_at(
                error, location,
                "row %zu of the grid is not a string, or an array as long as the first", i);
        MS_TRY(ms_grid_builder_begin_row(tokenizer->grid, cols, error));
        for (size_t col = 0; col < cols; col++)
            MS_TRY(add_value(tokenizer, col, json_array_get(row, col), location, error));
        MS_TRY(ms_grid_builder_end_rows(tokenizer->grid, 1, cols, location.line, error));
    }
    return MS_OK;
}

/* Returns false unless `value` is an integer from 0 to MS_MAX_SIDE, or a string of one. */
static bool parse_coordinate(const json_t *value, int64_t *coordinate) {
    struct ms_number number = {json_number_value(value)};
    if (!json_is_number(value) &&
        !(json_is_string(value) && ms_parse_number(ms_json_to_span(value), &number)))
        return false;
    *coordinate = number.value >= 0 && number.value <= MS_MAX_SIDE ? (int64_t)number.value : -1;
    return (double)*coordinate == number.value && *coordinate >= 0;
}

/* Parses [A, B], {"row": R, "col": C} or {"x": X, "y": Y}. */
static bool parse_pair(json_t *value, struct ms_number_pair *pair) {
    const bool is_named = json_is_object(value);
    pair->axes = MS_BOTH_AXES;
    pair->is_ordered |= is_named;
    return (is_named || json_array_size(value) == 2) &&
           parse_coordinate(is_named ? ms_json_find_member(value, "row r y")
                                     : json_array_get(value, 0),
                            &pair->first) &&
           parse_coordinate(is_named ? ms_json_find_member(value, "col column c x")
                                     : json_array_get(value, 1),
                            &pair->second);
}

static enum ms_status parse_endpoint_list(struct ms_parse_result *result, struct ms_keyword keyword,
                                          json_t *list, struct ms_error *error) {
    for (size_t i = 0; i < json_array_size(list); i++) {
        struct ms_number_pair pair = {.line = result->line,
                                      .is_ordered = result->metadata.is_exact};
        if (!parse_pair(json_array_get(list, i), &pair))
            result->metadata.invalid_endpoint_line = result->line;
        else if (json_array_size(list) == 1 || keyword.key != MS_METADATA_GOAL || !pair.is_ordered)
            ms_metadata_set_pair(&result->metadata, keyword.key, pair);
        else if (!MS_PUSH(&result->goals,
                          (struct ms_pos){(int32_t)pair.first, (int32_t)pair.second}))
            return ms_fail_out_of_memory(error);
    }
    return MS_OK;
}

/* Parses a member such as "wall": 0 or "0": "wall". */
static void parse_legend_member(struct ms_parse_result *result, const char *key,
                                const json_t *value) {
    char text[64];
    if (json_is_string(value))
        snprintf(text, sizeof text, "%s = %s", key, json_string_value(value));
    else
        snprintf(text, sizeof text, "%s = %.0f", key, json_number_value(value));
    if (json_is_string(value) || json_is_number(value))
        ms_parse_legend(&result->metadata, ms_make_span(text));
}

/* Parses one member as metadata. In a nested object (`is_inner`) a size is ignored, since it may
 * describe something other than the maze. */
static enum ms_status parse_member(struct ms_parse_result *result, const char *key, json_t *value,
                                   bool is_inner, struct ms_error *error) {
    const struct ms_keyword keyword = ms_parse_keyword(ms_make_span(key));
    if (is_inner && keyword.key == MS_METADATA_SIZE) return MS_OK;
    parse_legend_member(result, key, value);
    const bool is_endpoint = ms_is_endpoint_key(keyword.key);
    struct ms_number_pair pair = {.line = result->line,
                                  .axes = keyword.axis ? keyword.axis : MS_BOTH_AXES,
                                  .is_ordered = keyword.is_ordered || result->metadata.is_exact};
    if ((keyword.axis || keyword.key == MS_METADATA_SIZE) && parse_coordinate(value, &pair.first)) {
        pair.second = pair.first;
        if (keyword.key != MS_METADATA_UNKNOWN)
            ms_metadata_set_pair(&result->metadata, keyword.key, pair);
    } else if (parse_pair(value, &pair)) {
        ms_metadata_set_pair(&result->metadata, keyword.key, pair);
    } else if (is_endpoint && json_is_array(value)) {
        return parse_endpoint_list(result, keyword, value, error);
    } else if (is_endpoint && !keyword.is_weak && !json_is_null(value)) {
        result->metadata.invalid_endpoint_line = result->line;
    }
    return MS_OK;
}

/* Converts the grid of a maze with "walls": "thin", which is its bitmap with 1 for a wall. */
static enum ms_status convert_to_thin_walls(struct ms_parse_result *result,
                                            struct ms_error *error) {
    const struct ms_grid_builder *grid = result->grid;
    if (MS_MIN(grid->rows, grid->cols) < 3 || !(grid->rows & grid->cols & 1) ||
        grid->symbols.count > 2)
        return ms_fail_at(error, ms_parse_result_get_location(result),
                          "a thin-walled maze has an odd number of rows and columns of 0 and 1");
    MS_TRY(
        ms_maze_create(grid->rows / 2, grid->cols / 2, MS_WALLS_THIN, &result->parsed.maze, error));
    const struct ms_bitmap *open = &result->parsed.maze->open;
    ms_grid_builder_select_except(grid, '1', open);
    for (int32_t row = 0; row < open->rows; row++)
        for (int32_t col = row % 2; col < open->cols; col += 2)
            if (ms_bitmap_get(open, row, col) != row % 2)
                return ms_fail_at(error, ms_parse_result_get_location(result),
                                  "invalid thin-walled maze: the value at %d,%d must be %d", row,
                                  col, !(row % 2));
    ms_close_border_gaps(&result->parsed);
    ms_grid_builder_free(result->grid);
    result->grid = nullptr;
    return MS_OK;
}

static enum ms_status parse_object(json_t *object, struct grid_candidates *candidates,
                                   struct ms_parse_result *result, struct ms_error *error) {
    const struct ms_error *grid_error = nullptr;
    json_t *grid = find_grid(object, candidates, result, &grid_error), *value;
    if (grid_error) {
        *error = *grid_error;
        return error->status;
    }
    if (!grid)
        return ms_fail_at(
            error, ms_parse_result_get_location(result),
            "this object has no array of rows under a key such as \"grid\" or \"maze\"");
    const struct ms_span walls = ms_json_to_span(ms_json_find_member(object, "walls"));
    result->metadata.is_exact = ms_span_is_in_list(walls, "thin tiles");
    if (result->metadata.is_exact) {
        result->wall_symbols = "1";
        result->open_symbols = "0";
    }
    result->metadata.first_line = result->line;
    result->is_delimited = true;
    const char *key;
    json_object_foreach (object, key, value) {
        if (value != grid) MS_TRY(parse_member(result, key, value, false, error));
        const char *inner_key;
        json_t *inner;
        json_object_foreach (value, inner_key, inner)
            MS_TRY(parse_member(result, inner_key, inner, true, error));
    }
    if (json_is_object(json_array_get(json_array_get(grid, 0), 0)))
        return ms_parse_json_cells(grid, result, error);
    if (!result->grid) result->grid = ms_grid_builder_create(' ');
    struct ms_tokenizer tokenizer = {result->grid, candidates->options};
    if (!tokenizer.grid) return ms_fail_out_of_memory(error);
    MS_TRY(tokenize_grid(grid, &tokenizer, ms_parse_result_get_location(result), error));
    return ms_span_equals_ignore_case(walls, "thin") ? convert_to_thin_walls(result, error) : MS_OK;
}

static enum ms_status read_maze(struct ms_input *input, const struct ms_read_options *options,
                                struct ms_parse_result *result, struct ms_error *error) {
    ms_input_consume_text(input, find_value_offset(input));
    result->line = input->line;
    json_t *object;
    struct grid_candidates candidates = {options};
    enum ms_status status = ms_json_read(
        input, &(struct ms_json_member_hook){tokenize_grid_member, &candidates}, &object, error);
    if (status == MS_OK) status = parse_object(object, &candidates, result, error);
    for (size_t i = 0; i < MS_COUNT(candidates.symbol_grids); i++)
        ms_grid_builder_free(candidates.symbol_grids[i]);
    json_decref(object);
    return status;
}

const struct ms_dialect ms_dialect_json = {
    .info = {"json", "a JSON object with a grid, a start and a goal"},
    .is_self_contained = true,
    .detect = detect_format,
    .read = read_maze,
};
