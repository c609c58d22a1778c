/* Reads a grid that belongs to no dialect: one row of tiles on each line. */
#pragma once

#include "parse/result/parse_result.h"
#include "parse/segment/scanner.h"

/* Tokenizes the rows that start at the next line into a new symbol grid in `result`. */
enum ms_status ms_read_plain_grid(struct ms_scanner *scanner, struct ms_parse_result *result,
                                  struct ms_error *error);
