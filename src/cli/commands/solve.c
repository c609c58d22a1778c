/* The default command: solves each maze with each solver. */
#include "core/name_lists.h"
#include "files/inputs.h"
#include "options/command_line.h"
#include "options/output_format.h"
#include "solving/scenario.h"
#include "terminal/terminal.h"
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/*
 * If exactly one of `maze` and a program's input format has thin walls, their moves differ, so
 * `maze` is converted for all solvers.
 */
static enum exit_code visit_maze(void *context, struct ms_maze_id id, struct ms_maze *maze,
                                 bool *should_stop) {
    struct runner *runner = context;
    const struct ms_sample_format *format = runner->algos.sample_format;
    struct ms_maze *converted = nullptr;
    struct ms_error error;
    if (format && ms_sample_format_get_info(format)->walls != ms_maze_get_wall_kind(maze) &&
        ms_sample_format_adapt(format, maze, MS_ADAPT_KEEP_ENDPOINTS, &converted, &error) != MS_OK)
        return print_maze_error(id.name, &error);
    const enum exit_code code =
        solve_maze(runner, id, converted ? converted : maze, nullptr, nullptr);
    ms_maze_free(converted);
    *should_stop = !can_continue(runner);
    return code;
}

static const char *get_map_path(const struct settings *settings) {
    return settings->operands.count ? settings->operands.items[0] : "-";
}

static enum exit_code solve_inputs(const struct settings *settings, struct runner *runner) {
    const struct maze_visitor visitor = {visit_maze, runner, &runner->writer,
                                         .needs_drawing = runner->writer.format->needs_source,
                                         .are_endpoints_optional = settings->queries};
    if (!settings->queries) return visit_mazes(settings, settings->operands, &visitor);
    struct ms_maze *map = read_single_maze(settings, get_map_path(settings), visitor);
    const enum exit_code code =
        map ? solve_scenario(runner, get_map_path(settings), map, settings->queries) : EXIT_ERROR;
    ms_maze_free(map);
    return code;
}

/* A failure is reported with the run's result. */
static void print_trace_event(void *writer, const struct ms_event *event) {
    struct ms_error error;
    (void)ms_print_event(((struct writer *)writer)->printer, event, &error);
}

static bool attach_observer(const struct settings *settings, const struct ms_format_info *format,
                            struct runner *runner) {
    struct ms_error error;
    if (settings->traces && settings->animation_speed)
        return fail_with("choose one of --trace and --animate");
    if (settings->traces && ms_format_find(MS_PRINT_EVENTS, format->name, &format, &error) != MS_OK)
        return fail_with("--trace prints text, or JSON Lines with --format=json");
    if (settings->traces)
        runner->options.observer = (struct ms_observer){print_trace_event, &runner->writer};
    if (settings->animation_speed)
        runner->options.observer = (struct ms_observer){animate_event, &runner->animation};
    runner->animation.speed = (double)settings->animation_speed;
    runner->animation.uses_color = should_use_color(settings->color, STDOUT_FILENO);
    return true;
}

/* Sets *has_costs if any result will have a cost. */
static bool prepare_solvers(const struct settings *settings, struct runner *runner,
                            bool *has_costs) {
    const char *default_name = ms_solver_at(0)->name;
    struct ms_error error;
    if (!make_algos(settings, (string_list){&default_name, !settings->robots.count},
                    &runner->algos))
        return false;
    for (size_t i = 0; i < runner->algos.count; i++) {
        const struct ms_algo *algo = &runner->algos.items[i];
        if (!check_status(ms_algo_check(algo, &runner->options, &error), &error)) return false;
        *has_costs |= has_cost_options(settings) || algo->solver->costs == MS_COSTS_MMS;
    }
    return true;
}

static bool check_query_options(const struct settings *settings) {
    if (!settings->queries) return true;
    if (settings->operands.count > 1) return fail_with("--queries takes one map");
    if (has_cost_options(settings))
        return fail_with("--queries checks published lengths, so it takes no costs");
    if (settings->start || settings->goals.count)
        return fail_with("--queries gives the endpoints; leave out --start and --goal");
    if (strcmp(settings->queries, "-") == 0 && strcmp(get_map_path(settings), "-") == 0)
        return fail_with("only one of the map and the queries can be standard input");
    return true;
}

static enum exit_code run_solve(struct settings *settings) {
    const struct ms_format_info *format = choose_format(settings);
    struct ms_error error;
    if (!format) return EXIT_ERROR;
    if (settings->queries && !settings->format && format == ms_format_at(MS_PRINT_RESULTS, 0))
        (void)ms_format_find(MS_PRINT_RESULTS, "summary", &format, &error);

    struct runner runner = {.options = get_solve_options(settings),
                            .index_offset = settings->index ? settings->index - 1 : 0};
    runner.options.keep_explored = format->is_graphical && !format->needs_recording;
    runner.options.keep_explored_on_giving_up = format->needs_source;
    runner.options.record = format->needs_recording;

    char description[MS_OPTIONS_SIZE];
    describe_parse_options(settings, description);
    ms_append_options(description, nullptr, &runner.options);
    const int terminal_fd = settings->output ? -1 : STDOUT_FILENO;
    struct ms_print_options print_options = get_print_options(settings);
    print_options.config = (struct ms_run_config){settings->seed.value, description};
    print_options.color = should_use_color(settings->color, terminal_fd);
    if (!settings->format) print_options.terminal_size = get_terminal_size(terminal_fd);

    enum exit_code code = EXIT_ERROR;
    if (attach_observer(settings, format, &runner) && check_query_options(settings) &&
        prepare_solvers(settings, &runner, &print_options.show_costs) &&
        open_maze_writer(settings->output, format, &print_options, &runner.writer))
        code = close_writer(&runner.writer, solve_inputs(settings, &runner));
    if (runner.animation.has_quit) finish_replacements(false);
    free_algos(&runner.algos);
    free(runner.pending_results.items);
    return code;
}

static void print_name_lists(void) {
    print_solver_list();
    print_format_list(MS_PRINT_RESULTS);
    print_dialect_list();
}

const struct command solve_command = {
    .id = SOLVE,
    .name = "solve",
    .usage = "[OPTIONS] [FILE...]",
    .summary = "Solve each maze. With no FILE, or -, read standard input.",
    .examples = "  mazesolve maze.txt\n"
                "  mazesolve maze.txt --algo=backtrack --animate\n"
                "  mazesolve maze.txt --algo=stack:random,replay -o solved.png\n"
                "  mazesolve contest.maz --robot='python3 mouse.py' --runs=all\n"
                "  mazesolve arena.map --queries=arena.map.scen --diagonal\n"
                "  mazesolve generate loopy --count=1000 | mazesolve --algo=stack --format=csv\n",
    .record_kind = MS_PRINT_RESULTS,
    .reads_files = true,
    .print_name_lists = print_name_lists,
    .run = run_solve,
};
