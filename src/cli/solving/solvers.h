/* Turns the options into solvers, built-in and external, and into the options that they run with.
 */
#pragma once

#include "options/settings.h"

/* A list for APPEND(), and the format that its programs share. */
typedef struct {
    struct ms_algo *items;
    size_t count;
    struct ms_sample_format *sample_format; /* of --like, or nullptr */
} algo_list;

/* True if the command of --each or of a --robot contains {maze}. */
bool has_route_programs(const struct settings *settings);

/*
 * Rejects --like, --shortest and --answer if no command contains {maze}. make_algos() calls it.
 */
bool check_route_program_options(const struct settings *settings);

/* Appends the solvers of --algo, or else `default_names`, and then the programs of --robot and
 * --each. Refuses an option that applies to none of them. Call free_algos() afterwards, even on
 * failure. */
bool make_algos(const struct settings *settings, string_list default_names, algo_list *algos);
void free_algos(algo_list *algos);

struct ms_solve_options get_solve_options(const struct settings *settings);
