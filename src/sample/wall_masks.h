/* The dialects that list the walls of each cell as numbers. */
#pragma once

#include "sample/syntax.h"

extern const struct ms_grid_syntax ms_syntax_hex, ms_syntax_num, ms_syntax_maz, ms_syntax_pyamaze,
    ms_syntax_udacity, ms_syntax_matrices;

/* These write a thin-walled `maze`, with `line_ending` between lines but not after the last. */
void ms_write_hex_rows(struct ms_output *out, const struct ms_maze *maze, bool is_lowercase,
                       struct ms_span line_ending);
void ms_write_num_lines(struct ms_output *out, const struct ms_maze *maze,
                        struct ms_span line_ending);

void ms_write_maz_bytes(struct ms_output *out, const struct ms_maze *maze);
