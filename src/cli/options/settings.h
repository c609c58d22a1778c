/* The parsed command line. option_table.c maps each option to its field. */
#pragma once

#include "core/command.h"
#include "core/list.h"

/* The sentinel for an omitted numeric option for which 0 is a valid value. */
constexpr uint64_t NOT_GIVEN = UINT64_MAX;
/* The value of --runs=all. */
constexpr uint64_t ALL_RUNS = UINT64_MAX - 1;

constexpr size_t MAX_OPTION_COUNT = 80;

enum color_mode { COLOR_AUTO, COLOR_ALWAYS, COLOR_NEVER };

enum diagonal_mode { DIAGONAL_NONE, DIAGONAL_CLEAR, DIAGONAL_ANY };

enum answer_kind { ANSWER_ROUTE, ANSWER_LENGTH };

struct seed {
    uint64_t value;
    bool is_random; /* the value was chosen by --seed=random */
};

struct maze_size {
    int64_t rows, cols;
};

struct optional_pixel {
    bool is_given;
    struct ms_pixel pixel;
};

struct optional_cost {
    bool is_given;
    double cost;
};

struct optional_direction {
    bool is_given;
    enum ms_direction direction;
};

struct length_range {
    bool is_given;
    int64_t min, max;
};

typedef LIST_OF(struct maze_size) size_list;
typedef LIST_OF(struct ms_symbol_cost) symbol_cost_list; /* owns each `symbols` */

struct settings {
    const struct command *command;
    string_list operands;
    string_list allocated_strings;           /* from malloc; freed with the settings */
    string_list arguments[MAX_OPTION_COUNT]; /* unparsed, indexed like the option table */
    bool is_quiet, shows_help, is_help_brief, shows_version;

    /* Input options. The endpoints are stored as text, since files and generators accept different
     * syntaxes. */
    const char *start;
    string_list goals, maze_paths;
    struct optional_pixel from, to;
    const char *dialect, *wall, *open, *separator, *queries;
    enum ms_split split;
    symbol_cost_list symbol_costs;
    bool has_weights, merges;

    /* Generator options. */
    string_list classes;
    size_list sizes, cell_sizes;
    uint64_t count, skip, voids;
    struct seed seed;
    double density, loops;
    struct length_range length;
    bool is_unique, has_gaps;

    /* Solver options. */
    string_list algos, robots, robot_names;
    const char *each;
    ms_rules forbidden;
    uint64_t runs, max_steps, index, jobs;
    double timeout;
    struct optional_cost turn_cost;
    struct optional_direction facing;
    enum diagonal_mode diagonal;
    enum answer_kind answer_kind;
    const char *answer_field;
    bool resets_at_goal, walks_back, requires_shortest;

    /* Output options. */
    const struct ms_format_info *format; /* nullptr unless --format was given */
    const struct ms_metric *metric;
    const char *output, *plot, *failures_directory;
    const char *like; /* the path of a sample whose format is imitated */
    enum color_mode color;
    uint64_t scale, animation_speed;
    bool is_timed, traces, has_heat_map;
};

static inline bool has_cost_options(const struct settings *settings) {
    return settings->has_weights || settings->symbol_costs.count || settings->turn_cost.is_given;
}

/* True if an option is given that applies only to generated mazes. */
static inline bool has_generator_options(const struct settings *settings) {
    const bool has_shape_option =
        settings->loops > 0 || settings->density >= 0 || settings->voids != NOT_GIVEN;
    return settings->classes.count || settings->sizes.count || has_shape_option;
}

static inline uint64_t get_count(const struct settings *settings, uint64_t default_count) {
    return settings->count == NOT_GIVEN ? default_count : settings->count;
}
