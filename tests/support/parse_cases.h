/* Table-driven test cases for the parser. */
#pragma once

#include "maze/maze.h"
#include "support.h"

/* `expected` has one entry for each maze or error, separated by " | ". A maze is "ROWSxCOLS START
 * GOALS LENGTH", such as "2x2 0,0 1,1 2" or "2x2 0,0 0,1;1,0 none". An error is "LINE:COLUMN"
 * followed by a substring of its message. */
struct parse_case {
    const char *name, *text, *expected;
    struct ms_read_options options;
};

#define START(row, col) .start = ((const struct ms_pos[]){{row, col}})
#define GOAL(row, col) .goals = (const struct ms_pos[]){{row, col}}, .goal_count = 1

/* Options parsed from command-line text, with the storage that they point to. */
struct parsed_read_options {
    struct ms_read_options options;
    struct ms_pos start, goal;
    struct ms_symbol_cost symbol_cost;
    char text[256];
};
void parse_options(const char *text, struct parsed_read_options *parsed);

/* Appends `maze` to `description` in the format of `expected`. */
void describe_maze(const struct ms_maze *maze, struct text_buffer *description);
void assert_parses_as(const void *data, size_t size, const struct ms_read_options *options,
                      const char *expected);

/* A test function for run_table_tests(). It also tests the text with other line endings and a
 * byte-order mark. */
void test_parses_as_expected(void **row);
