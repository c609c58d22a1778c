/* The interpreter: turns a parse result into a maze. It builds the candidate that the conventions
 * select, rejects it if it violates a constraint, and reports an ambiguity if an alternative is
 * equally plausible. passes.h lists the steps. */
#pragma once

#include "parse/interpret/interpretation.h"

/* Finds the only valid interpretation of `input`, or fails with an error that says which options
 * would resolve it. The caller releases `*interpretation` in either case. */
enum ms_status ms_choose_interpretation(const struct ms_parse_result *input,
                                        const struct ms_read_options *options,
                                        struct ms_interpretation *interpretation,
                                        struct ms_error *error);

/* Moves the maze out of a valid `interpretation` and its `input` into `*maze`, which the caller
 * frees. */
enum ms_status ms_interpretation_extract_maze(struct ms_interpretation *interpretation,
                                              struct ms_parse_result *input, struct ms_maze **maze,
                                              struct ms_error *error);
