/* A summary of the rows of a grid, and the test of an ambiguous line against it. */
#pragma once

#include "parse/classify/line_kind.h"
#include "parse/tokenize/grid_builder.h"

struct ms_row_model {
    char separator; /* 0 for packed characters */
    size_t width;   /* in symbols */
    bool is_indented, has_blanks;
    ms_symbol symbols[8]; /* the first distinct symbols other than the space, padded with 0 */
};

struct ms_row_model ms_make_line_model(struct ms_line line, const struct ms_read_options *options);
struct ms_row_model ms_make_grid_model(const struct ms_grid_builder *grid);

bool ms_row_model_has_symbol(const struct ms_row_model *model, ms_symbol symbol);

static inline bool ms_has_same_shape(const struct ms_row_model *a, const struct ms_row_model *b) {
    return a->separator == b->separator && a->width == b->width;
}

/* True if `line`, whose `kind` is ambiguous, resembles the rows of `model`. `is_adjacent` means
 * that no empty line separates it from them. */
bool ms_matches_row_model(struct ms_line line, enum ms_line_kind kind,
                          const struct ms_row_model *model, bool is_adjacent,
                          const struct ms_read_options *options);
