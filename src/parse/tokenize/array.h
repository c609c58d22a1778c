/* Tokenizes an array literal in source code: rows in brackets or braces, or a list of strings. */
#pragma once

#include "parse/tokenize/tokenizer.h"

/* Returns the opening bracket of the literal in `line`, after any declaration such as
 * "int maze[5][5] =". Returns nullptr if there is none. */
const char *ms_find_array_start(struct ms_line line);

/* Consumes the array that opens on the next line of `input`, and stores it in a new `*grid`, which
 * the caller frees even after a failure. If `is_flat` is true, all values form one row. */
enum ms_status ms_tokenize_array(struct ms_input *input, const struct ms_read_options *options,
                                 bool is_flat, struct ms_grid_builder **grid,
                                 struct ms_error *error);

/* Like ms_tokenize_array(), for a list of rows inside a JSON document: consumes exactly the text
 * from its [ to its ]. If the list is not a valid grid, skips it, stores the reason in
 * `*grid_error` and returns MS_OK. */
enum ms_status ms_tokenize_json_array(struct ms_input *input, const struct ms_read_options *options,
                                      struct ms_grid_builder **grid, struct ms_error *grid_error,
                                      struct ms_error *error);

/* Appends `row` as a packed row. It need not be followed by MS_TEXT_PADDING readable bytes. */
enum ms_status ms_tokenize_string_row(struct ms_tokenizer *tokenizer, struct ms_span row,
                                      uint64_t line_number, struct ms_error *error);
