/* `mazesolve compare`: runs a study over generated mazes, maze files, or stored CSV rows. */
#include "core/name_lists.h"
#include "files/inputs.h"
#include "options/command_line.h"
#include "options/output_format.h"
#include "options/recipes.h"
#include "solving/solvers.h"
#include "terminal/progress.h"
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/ioctl.h>
#include <unistd.h>

constexpr uint64_t DEFAULT_MAZE_COUNT = 1000;
/*
 * The maximum number of failure reasons that are printed. The table still counts every failure.
 */
constexpr unsigned MAX_PRINTED_REASONS = 5;

static const char *default_classes[] = {"prim", "loopy", "voids", "arena", "blank"};
static const char *default_algos[] = {
    "stack", "stack:toward", "replay:random", "tremaux:random", "wall:left", "flood", "scout"};
static const char *reference_algos[] = {"flood", "scout"};   /* default with --robot */
static const char *diagonal_algos[] = {"shortest", "astar"}; /* the default with --diagonal */
static const char *route_reference_algos[] = {"shortest"};   /* default with a route program */

struct comparison {
    const struct settings *settings;
    algo_list algos;
    recipe_list recipes;
    const struct ms_recipe *current_recipe; /* nullptr unless the mazes are generated */
    struct ms_study *study;
    struct writer table, plot;
    struct progress progress;
    unsigned printed_reason_count;
};

/* Reports an error after which the study cannot be summarized. `file_name` may be nullptr. */
static enum exit_code abort_study(struct comparison *comparison, const char *file_name,
                                  const struct ms_error *error) {
    clear_progress(&comparison->progress);
    comparison->table.has_failed = true;
    return print_library_error(
        error->status == MS_IO_FAILED && !file_name ? comparison->table.output.name : file_name,
        error);
}

static enum ms_status print_row(void *context, const struct ms_row *row, struct ms_error *error) {
    return ms_print_row(((struct comparison *)context)->table.printer, row, error);
}

/* Prints the command that generates the maze of `row`. `sample_path` may be nullptr. */
static void print_generate_command(const struct ms_recipe *recipe, const struct ms_row *row,
                                   const char *sample_path) {
    char options[MS_OPTIONS_SIZE] = "", *rest = options;
    ms_append_options(options, recipe, nullptr);
    fprintf(
        stderr,
        "  mazesolve generate %s --size=%" PRId64 "x%" PRId64 " --seed=%" PRIu64 " --skip=%" PRIu64,
        recipe->maze_class->name, recipe->rows, recipe->cols, recipe->seed, row->maze_id.index - 1);
    for (const char *word; (word = strsep(&rest, " ")) && *word;)
        fprintf(stderr, " --%s", word);
    /*
     * Pass `sample_path`, because the default format changes the cell coordinates of a thin-wall
     * maze.
     */
    if (sample_path) {
        fprintf(stderr, " --like=%s\n", ms_is_shell_word(sample_path) ? sample_path : "SAMPLE");
    } else {
        fputs(row->rows == recipe->rows ? "\n" : " --format=lines\n", stderr);
    }
}

static bool is_program_name(const algo_list *algos, const char *name) {
    for (size_t i = 0; i < algos->count; i++)
        if (algos->items[i].solver->is_program && strcmp(name, algos->items[i].solver->name) == 0)
            return true;
    return false;
}

static void report_giving_up(void *context, const struct ms_row *row, const char *reason) {
    struct comparison *comparison = context;
    if (comparison->printed_reason_count == MAX_PRINTED_REASONS ||
        !is_program_name(&comparison->algos, row->algo))
        return;
    clear_progress(&comparison->progress);
    print_stop_reason(row, reason);
    if (comparison->current_recipe)
        print_generate_command(comparison->current_recipe, row, comparison->settings->like);
    if (++comparison->printed_reason_count == MAX_PRINTED_REASONS)
        print_message("further reasons for giving up are left out");
}

static void report_progress(void *context, uint64_t done_count) {
    show_progress(&((struct comparison *)context)->progress, done_count);
}

static bool has_unread_stdin(void) {
    int byte_count = 0;
    return !isatty(STDIN_FILENO) && ioctl(STDIN_FILENO, FIONREAD, &byte_count) == 0 && byte_count;
}

/* With --like, replaces *maze with the one that the programs will read, so that all solvers get the
 * same maze. Frees *maze on failure. */
static enum ms_status adapt_to_sample(const struct comparison *comparison, unsigned flags,
                                      struct ms_maze **maze, struct ms_error *error) {
    if (!comparison->algos.sample_format) return MS_OK;
    struct ms_maze *original = *maze;
    const enum ms_status status =
        ms_sample_format_adapt(comparison->algos.sample_format, original, flags, maze, error);
    ms_maze_free(original);
    return status;
}

static enum exit_code add_generated_mazes(struct comparison *comparison) {
    const struct settings *settings = comparison->settings;
    struct ms_error error;
    for (size_t i = 0; i < comparison->recipes.count; i++) {
        comparison->current_recipe = &comparison->recipes.items[i];
        if (ms_study_add_class(comparison->study, comparison->current_recipe, settings->skip,
                               get_count(settings, DEFAULT_MAZE_COUNT), &error) != MS_OK)
            return abort_study(comparison, nullptr, &error);
    }
    clear_progress(&comparison->progress);
    if (!settings->classes.count && has_unread_stdin())
        print_message(
            "standard input was not read; to compare the mazes in it, name - as the file");
    return EXIT_OK;
}

static enum exit_code add_parsed_maze(void *context, struct ms_maze_id id, struct ms_maze *maze,
                                      bool *should_stop) {
    struct comparison *comparison = context;
    const struct settings *settings = comparison->settings;
    struct ms_error error;
    if (id.index <= settings->skip || id.index - settings->skip > settings->count) {
        ms_maze_free(maze);
        return EXIT_OK;
    }
    if (adapt_to_sample(comparison, MS_ADAPT_KEEP_ENDPOINTS, &maze, &error) != MS_OK)
        return print_maze_error(id.name, &error);
    *should_stop = ms_study_add_maze(comparison->study, id, maze, &error) != MS_OK;
    return *should_stop ? abort_study(comparison, nullptr, &error) : EXIT_OK;
}

static enum exit_code merge_csv_files(struct comparison *comparison) {
    const struct settings *settings = comparison->settings;
    struct ms_error error;
    for (size_t i = 0; i == 0 || i < settings->operands.count; i++) {
        const char *path = settings->operands.count ? settings->operands.items[i] : "-";
        const int fd = open_input(path);
        if ((comparison->table.has_failed = fd < 0)) return EXIT_ERROR;
        const enum ms_status status = ms_study_merge(comparison->study, path, fd, &error);
        close_input(fd);
        if (status != MS_OK) return abort_study(comparison, path, &error);
    }
    return ms_study_check_parts(comparison->study, settings->skip, get_count(settings, 0),
                                &error) == MS_OK
               ? EXIT_OK
               : abort_study(comparison, nullptr, &error);
}

static enum exit_code add_inputs(struct comparison *comparison) {
    const struct settings *settings = comparison->settings;
    if (settings->merges) return merge_csv_files(comparison);
    if (comparison->recipes.count) return add_generated_mazes(comparison);
    return visit_mazes(
        settings, settings->operands,
        &(struct maze_visitor){add_parsed_maze, comparison, .takes_ownership = true});
}

static enum exit_code print_summary(struct writer *writer, const struct ms_summary *summary) {
    struct ms_error error;
    return check_printed(writer, ms_print_summary(writer->printer, summary, &error), nullptr,
                         &error);
}

static enum exit_code run_study(struct comparison *comparison) {
    const struct settings *settings = comparison->settings;
    char parse_options[MS_OPTIONS_SIZE];
    describe_parse_options(settings, parse_options);
    const struct ms_study_options options = {.algos = comparison->algos.items,
                                             .algo_count = comparison->algos.count,
                                             .solve_options = get_solve_options(settings),
                                             .jobs = (unsigned)settings->jobs,
                                             .on_row = print_row,
                                             .on_give_up = settings->robots.count ? report_giving_up
                                                                                  : nullptr,
                                             .on_progress = report_progress,
                                             .context = comparison,
                                             .metric = settings->metric,
                                             .read_options_text = parse_options};
    struct ms_summary summary;
    struct ms_error error;
    if (ms_study_open(&options, &comparison->study, &error) != MS_OK)
        return abort_study(comparison, nullptr, &error);
    enum exit_code code = add_inputs(comparison);
    if (comparison->table.has_failed) return code;
    if (ms_study_finish(comparison->study, &summary, &error) != MS_OK)
        return abort_study(comparison, nullptr, &error);
    clear_progress(&comparison->progress);
    if (!summary.group_count)
        return code != EXIT_OK ? code : print_error("--skip and --count leave no mazes to compare");
    code = combine_exit_codes(code, print_summary(&comparison->table, &summary));
    return settings->plot ? combine_exit_codes(code, print_summary(&comparison->plot, &summary))
                          : code;
}

static enum exit_code run_study_with_outputs(struct comparison *comparison,
                                             const struct ms_format_info *format) {
    const struct settings *settings = comparison->settings;
    const struct ms_print_options options = {.timed = settings->is_timed || settings->merges ||
                                                      strcmp(settings->metric->name, "time") == 0};
    const struct ms_format_info *svg;
    struct ms_error error;
    if (!check_status(ms_format_find(MS_PRINT_STUDIES, "svg", &svg, &error), &error) ||
        !open_writer(settings->output, format, &options, &comparison->table))
        return EXIT_ERROR;
    const bool prints_rows_to_terminal =
        strcmp(format->name, "csv") == 0 && isatty(comparison->table.output.fd);
    comparison->progress =
        begin_progress(comparison->recipes.count * get_count(settings, DEFAULT_MAZE_COUNT),
                       !prints_rows_to_terminal);

    enum exit_code code = EXIT_ERROR;
    if (!settings->plot || open_writer(settings->plot, svg, nullptr, &comparison->plot)) {
        code = run_study(comparison);
        if (settings->plot) code = close_writer(&comparison->plot, code);
    }
    return close_writer(&comparison->table, code);
}

static bool check_options(const struct settings *settings) {
    const bool has_files = settings->operands.count;
    const bool has_solver_options =
        settings->algos.count || settings->robots.count || settings->runs;
    if (has_generator_options(settings) && (has_files || settings->merges))
        return fail_with("give either files or --class and its options, not both");
    if ((settings->has_weights || settings->symbol_costs.count) && !has_files)
        return fail_with("--weights and --cost are for files; name them, or - for standard input");
    if (settings->merges && has_solver_options)
        return fail_with(
            "--merge takes its solvers and runs from the rows; leave out --algo, --robot and --runs");
    if (settings->plot && strcasecmp(get_extension(settings->plot), "svg") != 0)
        return fail_with("--plot draws SVG; name a file that ends in .svg");
    if (settings->plot && settings->output && strcmp(settings->plot, settings->output) == 0)
        return fail_with("--plot and --output name the same file, %s", settings->plot);
    return true;
}

/* If every operand names a class and no file, moves them all to `classes`. */
static bool move_class_operands(struct settings *settings) {
    const string_list operands = settings->operands;
    const struct ms_class_info *maze_class;
    for (size_t i = 0; i < operands.count; i++)
        if (access(operands.items[i], F_OK) == 0 ||
            ms_class_find(operands.items[i], &maze_class, &(struct ms_error){}) != MS_OK)
            return true;
    settings->operands.count = 0;
    for (size_t i = 0; i < operands.count; i++)
        if (!APPEND(&settings->classes, operands.items[i])) return false;
    return true;
}

static string_list get_default_algos(const struct settings *settings) {
    if (has_route_programs(settings))
        return (string_list){route_reference_algos, COUNT(route_reference_algos)};
    if (settings->diagonal) return (string_list){diagonal_algos, COUNT(diagonal_algos)};
    return settings->robots.count ? (string_list){reference_algos, COUNT(reference_algos)}
                                  : (string_list){default_algos, COUNT(default_algos)};
}

static bool prepare_solvers_and_recipes(const struct settings *settings,
                                        struct comparison *comparison) {
    if (settings->merges) return check_route_program_options(settings);
    const string_list classes = settings->classes.count
                                    ? settings->classes
                                    : (string_list){default_classes, COUNT(default_classes)};
    return make_algos(settings, get_default_algos(settings), &comparison->algos) &&
           (settings->operands.count || make_recipes(settings, classes, &comparison->recipes));
}

static enum exit_code run_compare(struct settings *settings) {
    struct comparison comparison = {settings};
    const struct ms_format_info *format = choose_format(settings);
    const bool is_ready = format && move_class_operands(settings) && check_options(settings) &&
                          prepare_solvers_and_recipes(settings, &comparison);
    const enum exit_code code = is_ready ? run_study_with_outputs(&comparison, format) : EXIT_ERROR;
    ms_study_close(comparison.study);
    free_algos(&comparison.algos);
    free(comparison.recipes.items);
    return code;
}

static void print_name_lists(void) {
    print_solver_list();
    print_class_list();
    print_format_list(MS_PRINT_STUDIES);
}

const struct command compare_command = {
    .id = COMPARE,
    .name = "compare",
    .usage = "compare [OPTIONS] [FILE...|CLASS...]",
    .summary = "Compare solvers by their steps or another metric, over many mazes.",
    .examples = "  mazesolve compare                 # the explorers, 1000 mazes of five classes\n"
                "  mazesolve compare --class=prim,loopy --algo=stack:random,flood --count=10000\n"
                "  mazesolve compare --class=prim --size=15,31,63 --plot=steps.svg\n"
                "  mazesolve compare mazes/*.txt --algo=all        # or - for standard input\n"
                "  mazesolve compare contest --robot=./mouse --runs=all --by=score\n"
                "  mazesolve compare --merge part-*.csv\n",
    .record_kind = MS_PRINT_STUDIES,
    .reads_files = true,
    .print_name_lists = print_name_lists,
    .run = run_compare,
};
