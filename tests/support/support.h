/* Helpers that all tests share: assertions, table-driven tests, and maze construction. */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include "util/random.h"
#include <cmocka.h>
#include <mazesolve/mazesolve.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The error object that tests pass to the library. assert_ok() reports its text. */
extern struct ms_error error;

#define assert_ok(call) check_status_ok(call, #call, __FILE__, __LINE__)
void check_status_ok(enum ms_status status, const char *call, const char *file, int line);

/* Runs `test` once for each row of the array `rows`. Each row must begin with its name. */
#define run_table_tests(rows, test)                                                                \
    run_test_per_row(#rows, rows, MS_COUNT(rows), sizeof(rows)[0], test)
int run_test_per_row(const char *group, const void *rows, size_t count, size_t row_size,
                     CMUnitTestFunction test);

/* A growable string. Initialize it to zero, and release `text` with free(). */
struct text_buffer {
    char *text;
    size_t size;
};

/* Returns a sink that appends to `text`. */
struct ms_sink make_text_sink(struct text_buffer *text);
__attribute__((format(printf, 2, 3))) void append_text(struct text_buffer *text, const char *format,
                                                       ...);

struct ms_maze *parse_maze(const char *text);
struct ms_recipe make_recipe(const char *class_name, int64_t rows, int64_t cols);
struct ms_maze *generate_maze(const char *class_name, int64_t rows, int64_t cols, uint64_t index);
enum ms_status write_maze(const struct ms_maze *maze, const char *format, struct text_buffer *text);

/* Returns true if the parser can read a maze that is written in `format`. */
bool is_readable_format(const struct ms_format_info *format);

/* Returns a random integer from `min` to `max` inclusive. */
int32_t draw_random_int(struct ms_random *random, int32_t min, int32_t max);
struct ms_pos draw_random_cell(const struct ms_maze *maze, struct ms_random *random);

/* Creates a maze in which each tile or wall is open with `open_probability`. The endpoints are the
 * corners. */
struct ms_maze *make_random_maze(struct ms_random *random, int32_t rows, int32_t cols,
                                 enum ms_wall_kind walls, double open_probability);

/* Moves the start to a random cell, and sets `goal_count` random goals (at most 8). */
void randomize_endpoints(struct ms_maze *maze, struct ms_random *random, size_t goal_count);

/* Asserts that the route of a solved `result` is legal, visits no cell twice, and has the reported
 * length. */
void assert_valid_route(const struct ms_maze *maze, const struct ms_result *result);

/* Runs the solver named `algo` once, validates its route, and returns its counts. */
struct ms_counts solve_for_counts(const struct ms_maze *maze, const char *algo);

/* Runs the solver `name` `run_count` times and validates each route. The caller frees the
 * `results`. */
void run_trial(const struct ms_maze *maze, const char *name, uint64_t seed, unsigned run_count,
               struct ms_result *results);

void assert_mazes_equal(const struct ms_maze *a, const struct ms_maze *b);
