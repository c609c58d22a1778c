/* Writes a maze in a sample's format, and checks that the text parses back to the same maze. */
#pragma once

#include "io/output.h"
#include "sample/format.h"

/* `maze` must come from ms_sample_format_adapt(). */
void ms_write_like_sample(struct ms_output *out, const struct ms_sample_format *format,
                          const struct ms_maze *maze);

/* Writes the empty line between two mazes, preceded by a line ending if the sample has no final
 * one. */
void ms_write_maze_separator(struct ms_output *out, const struct ms_sample_format *format);

/* Sets *reason to nullptr if `maze`, as written, parses back with the same dialect, walls and
 * endpoints, and the same sources of the endpoints. Otherwise it describes the difference, and may
 * point into `parse_error`. Fails only if memory runs out. */
enum ms_status ms_check_read_back(const struct ms_sample_format *format, const struct ms_maze *maze,
                                  const char **reason, struct ms_error *parse_error);
