#include "solving/solvers.h"

#include "core/shell.h"
#include "files/sample.h"
#include "options/output_format.h"
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static bool add_all_solvers(const struct settings *settings, algo_list *algos) {
    const struct ms_solver *solver;
    for (size_t i = 0; (solver = ms_solver_at(i)); i++) {
        const bool rejects_costs = has_cost_options(settings) && solver->costs == MS_COSTS_MMS;
        if (!rejects_costs && !APPEND(algos, (struct ms_algo){solver})) return false;
    }
    return true;
}

static bool add_named_solver(const struct settings *settings, const char *name, algo_list *algos) {
    if (strcasecmp(name, "all") == 0) return add_all_solvers(settings, algos);
    /* Without costs Dijkstra's algorithm is breadth-first search, and `bfs` emits events. */
    if (!has_cost_options(settings) && strcasecmp(name, "dijkstra") == 0) name = "bfs";
    struct ms_algo algo;
    struct ms_error error;
    return check_status(ms_algo_parse(name, &algo, &error), &error) && APPEND(algos, algo);
}

/* If `name` is nullptr, the program is named after its command. */
static bool add_program(const struct settings *settings, const char *command, const char *name,
                        algo_list *algos) {
    struct ms_solver *program;
    struct ms_error error;
    const struct ms_route_program_options options = {
        algos->sample_format, get_extension(settings->like), settings->requires_shortest,
        settings->answer_kind == ANSWER_LENGTH};
    const enum ms_status status =
        ms_has_maze_placeholder(command)
            ? ms_route_program_create(command, settings->timeout, &options, &program, &error)
            : ms_program_create(command, settings->timeout, &program, &error);
    if (!check_status(status, &error)) return false;
    if (name) ms_program_set_name(program, name);
    if (APPEND(algos, (struct ms_algo){program})) return true;
    ms_program_free(program);
    return false;
}

static bool add_programs(const struct settings *settings, algo_list *algos) {
    const string_list robots = settings->robots, names = settings->robot_names;
    if (names.count && names.count != robots.count)
        return fail_with("give one --name for each --robot, in the same order");
    if (settings->each && ms_has_maze_placeholder(settings->each) && !strstr(settings->each, "{}"))
        return fail_with(
            "--each with {maze} also needs {} for the program, as in 'python3 {} {maze}'");
    bool is_added = load_sample_format(settings, &algos->sample_format);
    for (size_t i = 0; is_added && i < robots.count; i++)
        is_added =
            add_program(settings, robots.items[i], names.count ? names.items[i] : nullptr, algos);
    for (size_t i = 0; is_added && settings->each && i < settings->operands.count; i++) {
        const char *path = settings->operands.items[i];
        char *command = expand_template(settings->each, path, true);
        is_added = command && add_program(settings, command, path, algos);
        free(command);
    }
    return is_added;
}

bool has_route_programs(const struct settings *settings) {
    for (size_t i = 0; i < settings->robots.count; i++)
        if (ms_has_maze_placeholder(settings->robots.items[i])) return true;
    return settings->each && ms_has_maze_placeholder(settings->each);
}

bool check_route_program_options(const struct settings *settings) {
    const char *name = settings->like                           ? "--like"
                       : settings->requires_shortest            ? "--shortest"
                       : settings->answer_kind == ANSWER_LENGTH ? "--answer"
                                                                : nullptr;
    return !name || has_route_programs(settings) ||
           fail_with(
               "%s applies only to a program that prints a route; give its command with {maze}, as in --robot='./solver {maze}'",
               name);
}

/* Returns the name of a given option that controls how a robot explores, or nullptr. */
static const char *find_explorer_option(const struct settings *settings) {
    if (settings->forbidden) return "--forbid";
    if (settings->max_steps) return "--max-steps";
    if (settings->resets_at_goal) return "--reset-at-goal";
    if (settings->walks_back) return "--walk-back";
    if (settings->runs == ALL_RUNS) return "--runs=all";
    return settings->facing.is_given && !settings->turn_cost.is_given
               ? "--facing without --turn-cost"
               : nullptr;
}

static bool check_explorer_options(const struct settings *settings, const algo_list *algos) {
    const char *name = find_explorer_option(settings);
    if (!name || !has_route_programs(settings)) return true;
    for (size_t i = 0; i < algos->count; i++)
        if (!algos->items[i].solver->prints_route && !algos->items[i].solver->plan) return true;
    return fail_with("%s does not apply to a program that prints a route", name);
}

bool make_algos(const struct settings *settings, string_list default_names, algo_list *algos) {
    if (!check_route_program_options(settings)) return false;
    const string_list names = settings->algos.count ? settings->algos : default_names;
    for (size_t i = 0; i < names.count; i++)
        if (!add_named_solver(settings, names.items[i], algos)) return false;
    for (size_t i = 0; i < algos->count && has_cost_options(settings); i++) {
        const struct ms_solver *solver = algos->items[i].solver;
        if (solver->plan && solver->costs == MS_COSTS_IGNORED)
            print_warning(solver->name, "it ignores costs, so its route may not be a cheapest");
    }
    return add_programs(settings, algos) && check_explorer_options(settings, algos);
}

void free_algos(algo_list *algos) {
    for (size_t i = 0; i < algos->count; i++)
        if (algos->items[i].solver->is_program)
            ms_program_free((struct ms_solver *)algos->items[i].solver);
    free(algos->items);
    ms_sample_format_free(algos->sample_format);
}

struct ms_solve_options get_solve_options(const struct settings *settings) {
    return (struct ms_solve_options){
        .seed = settings->seed.value,
        .max_steps = settings->max_steps,
        .runs = settings->runs == ALL_RUNS ? MS_ALL_RUNS : (unsigned)settings->runs,
        .timed = settings->is_timed,
        .diagonal = settings->diagonal != DIAGONAL_NONE,
        .cuts_corners = settings->diagonal == DIAGONAL_ANY,
        .forbidden = settings->forbidden,
        .reset_at_goal = settings->resets_at_goal,
        .report_cost = has_cost_options(settings),
        .has_facing = settings->facing.is_given,
        .facing = settings->facing.direction,
        .turn_cost = settings->turn_cost.cost,
    };
}
