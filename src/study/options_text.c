/* Formats generator and solver settings as command-line options, without the leading dashes. */
#include "util/compiler.h"
#include "util/number_format.h"
#include <float.h>
#include <inttypes.h>
#include <mazesolve/study.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

MS_PRINTF(2) static void append_option(char *options, const char *format, ...) {
    size_t used = strlen(options);
    if (used && used + 1 < MS_OPTIONS_SIZE) options[used++] = ' ';
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(options + used, MS_OPTIONS_SIZE - used, format, arguments);
    va_end(arguments);
}

static void append_real_option(char *options, const char *name, double value) {
    char text[MS_NUMBER_TEXT_SIZE];
    append_option(options, "%s=%s", name, ms_format_significant(text, sizeof text, value, DBL_DIG));
}

static void append_endpoint_option(char *options, const char *name,
                                   struct ms_endpoint_spec endpoint) {
    static const char *const kind_names[] = {[MS_PLACE_CENTER] = "center",
                                             [MS_PLACE_RANDOM] = "random",
                                             [MS_PLACE_FARTHEST] = "farthest"};
    if (endpoint.kind == MS_PLACE_AT)
        append_option(options, "%s=%d,%d", name, endpoint.pos.row, endpoint.pos.col);
    if (kind_names[endpoint.kind]) append_option(options, "%s=%s", name, kind_names[endpoint.kind]);
}

static void append_recipe_options(char *options, const struct ms_recipe *recipe) {
    if (recipe->has_thin_walls)
        append_option(options, "cells=%" PRId64 "x%" PRId64, recipe->rows / 2, recipe->cols / 2);
    if (recipe->has_gaps) append_option(options, "gaps");
    if (recipe->loops > 0) append_real_option(options, "loops", recipe->loops);
    if (recipe->density >= 0 && strcmp(recipe->maze_class->name, "scatter") == 0)
        append_real_option(options, "density", recipe->density);
    if (recipe->voids >= 0) append_option(options, "voids=%" PRId64, recipe->voids);
    append_endpoint_option(options, "start", recipe->start);
    append_endpoint_option(options, "goal", recipe->goal);
}

static void append_solve_options(char *options, const struct ms_solve_options *solve_options) {
    if (solve_options->runs == MS_ALL_RUNS)
        append_option(options, "runs=all");
    else if (solve_options->runs)
        append_option(options, "runs=%u", solve_options->runs);
    if (solve_options->max_steps)
        append_option(options, "max-steps=%" PRIu64, solve_options->max_steps);
    for (size_t rule = 0; ms_get_rule_name(rule); rule++)
        if (solve_options->forbidden >> rule & 1)
            append_option(options, "forbid=%s", ms_get_rule_name(rule));
    if (solve_options->reset_at_goal) append_option(options, "reset-at-goal");
    if (solve_options->diagonal)
        append_option(options, "diagonal%s", solve_options->cuts_corners ? "=any" : "");
    if (solve_options->turn_cost > 0)
        append_real_option(options, "turn-cost", solve_options->turn_cost);
    if (solve_options->has_facing)
        append_option(options, "facing=%s",
                      (const char *[]){"up", "down", "left", "right"}[solve_options->facing]);
}

void ms_append_options(char options[MS_OPTIONS_SIZE], const struct ms_recipe *recipe,
                       const struct ms_solve_options *solve_options) {
    if (recipe) append_recipe_options(options, recipe);
    if (solve_options) append_solve_options(options, solve_options);
}
