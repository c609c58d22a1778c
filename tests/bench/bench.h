/* Declarations shared by the benchmark's sections. The benchmark generates its mazes in a temporary
 * working directory. */
#pragma once

#include <mazesolve/mazesolve.h>
#include <sys/types.h>

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

struct measurement {
    double ms;        /* the minimum wall time over several runs */
    double megabytes; /* peak resident memory */
};

/* A program and its arguments, separated by spaces. The first word is `mazesolve`, `baseline`,
 * `peers` or another program name. A last word of <FILE pipes FILE to standard input. Output is
 * discarded. */
struct command {
    char text[256];
};

[[gnu::format(printf, 1, 2)]] struct command format_command(const char *format, ...);

/* Times `count` `commands` round-robin for several rounds, so that changes in system load affect
 * them equally. */
void time_commands_interleaved(const struct command *commands, size_t count,
                               struct measurement *measurements);

/* Runs `command` once, with its standard output redirected to `path`. */
struct measurement run_to_file(struct command command, const char *path);

/* Starts `words` with the descriptors `in` and `out` as standard input and output. `in` may be
 * -1. */
pid_t spawn_process(char **words, int in, int out);

/* Returns the path of the output of `mazesolve generate OPTIONS`, which is cached.
 */
[[gnu::format(printf, 1, 2)]] const char *generate_maze_file(const char *options, ...);

/* Returns the path of a copy of a text maze, with a horizontal wall that disconnects it. */
const char *add_dividing_wall(const char *path);

/* Like add_dividing_wall(), but with walls on every side of the goal. */
const char *enclose_goal(const char *path);

/* Like add_dividing_wall(), but the wall has a gap at its left end. */
const char *add_detour(const char *path);

/* Returns the content of the file at `path`, which the caller frees, and stores its length in
 * `size`. */
char *read_file(const char *path, size_t *size);

/* require_ok() exits with the message in `error` unless `status` is MS_OK. */
extern struct ms_error error;
void require_ok(enum ms_status status);

double get_time_ms(void);
[[noreturn, gnu::format(printf, 1, 2)]] void exit_with_error(const char *format, ...);

/* Table output. Each row compares the measurement `ours` with `other`. `target` is the target
 * ratio, or 0 if there is none. */
void print_heading(const char *title, const char *other);
double print_row(const char *label, struct measurement ours, struct measurement other,
                 double target);
void print_ratio(const char *label, double ratio, double target);

/* Times `ours` and the baseline on `maze`, prints the row, and returns the ratio. */
double compare_with_baseline(const char *label, struct command ours, const char *maze,
                             double target);

/* Like compare_with_baseline() for a shortest route, but exits if the route lengths differ. */
double compare_shortest_with_baseline(const char *label, const char *maze, double target);

constexpr int SIDE = 4001;

/* The number of maze kinds in the headline benchmark. */
constexpr size_t KIND_COUNT = 10;
const char *get_kind_name(size_t kind);
const char *generate_kind_file(size_t kind, const char *size, int seed);

#define SECTION(name, summary) void bench_##name(void);
#include "sections.def"
#undef SECTION
