/* `mazesolve check`: validates the answers that another program or a person gave. */
#include "files/answer_files.h"
#include "files/inputs.h"
#include "options/output_format.h"
#include "solving/solvers.h"
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static double compute_distance(int64_t move_count, int64_t diagonal_count) {
    return ms_cost(&(struct ms_counts){.length = move_count, .diagonals = diagonal_count});
}

/* Returns true if the route passes. */
static bool print_cost_verdict(const struct ms_route_validation *validation,
                               bool requires_cheapest) {
    const double cost = validation->cost, min_cost = validation->min_cost;
    const bool is_cheapest = validation->status == MS_ANSWER_OPTIMAL;
    const bool passes = is_cheapest || !requires_cheapest;
    const int digit_count = cost < 1e10 ? 12 : 16;
    printf("%s: cost %.*g, ", passes ? "valid" : "wrong", digit_count, cost);
    if (is_cheapest)
        puts("a cheapest route");
    else
        printf("%.9g more than the cheapest, %.*g\n", cost - min_cost, digit_count, min_cost);
    return passes;
}

/* Returns true if the route passes. */
static bool print_verdict(const struct ms_route_validation *validation, bool requires_shortest) {
    if (!isnan(validation->cost)) return print_cost_verdict(validation, requires_shortest);
    const double length = compute_distance(validation->length, validation->diagonals),
                 shortest = compute_distance(validation->shortest, validation->shortest_diagonals);
    const int decimals = validation->diagonals || validation->shortest_diagonals ? 8 : 0;
    const bool passes =
        validation->status != MS_ANSWER_INVALID && !(requires_shortest && length > shortest);
    if (validation->status == MS_ANSWER_INVALID)
        printf("wrong: %s\n", validation->reason);
    else if (validation->length == MS_NO_COUNT)
        puts("valid: there is no route");
    else if (length <= shortest)
        printf("valid: length %.*f, a shortest route\n", decimals, length);
    else
        printf("%s: length %.*f, %.*f more than the shortest, %.*f\n", passes ? "valid" : "wrong",
               decimals, length, decimals, length - shortest, decimals, shortest);
    return passes;
}

struct checker {
    const struct settings *settings;
    struct ms_solve_options options;
    struct writer writer;
    bool prints_verdict; /* print a sentence, not a record, for one maze and one answer */
    uint64_t status_counts[MS_ANSWER_UNPARSABLE + 1];

    /* The current pair of files. */
    const char *answer_path;
    struct ms_answer_reader *reader;
    uint64_t maze_count, answer_count;
    struct ms_maze *first_maze; /* held until it is known whether another maze follows */
};

static uint64_t count_records(const struct checker *checker) {
    uint64_t count = 0;
    for (size_t i = 0; i < COUNT(checker->status_counts); i++)
        count += checker->status_counts[i];
    return count;
}

static enum exit_code print_single_verdict(const struct checker *checker,
                                           const struct ms_route_validation *validation) {
    if (validation->status == MS_ANSWER_UNPARSABLE)
        return print_error("%s: %s", checker->answer_path, validation->reason);
    const bool passes = print_verdict(validation, checker->settings->requires_shortest);
    return combine_exit_codes(flush_stdout(), passes ? EXIT_OK : EXIT_NO_ROUTE);
}

static enum exit_code print_record(struct checker *checker, struct ms_maze_id id,
                                   const struct ms_route_validation *validation) {
    struct ms_error error;
    checker->status_counts[validation->status]++;
    if (checker->writer.options.show_names) id.index = count_records(checker);
    const enum ms_status status = ms_print_answer(checker->writer.printer, id, validation, &error);
    if (check_printed(&checker->writer, status, id.name, &error) != EXIT_OK) return EXIT_ERROR;
    const bool passes =
        validation->status == MS_ANSWER_OPTIMAL ||
        (validation->status == MS_ANSWER_VALID && !checker->settings->requires_shortest);
    return passes ? EXIT_OK : EXIT_NO_ROUTE;
}

/* Validates the answer with the index of `id`, and so skips those of mazes that failed to parse. */
static enum exit_code check_answer(struct checker *checker, struct ms_maze_id id,
                                   const struct ms_maze *maze, bool is_only_maze) {
    struct ms_answer_source answer = {};
    struct ms_error error;
    for (; checker->answer_count < id.index; checker->answer_count++) {
        const enum ms_status status =
            ms_answer_reader_next(checker->reader, is_only_maze, &answer, &error);
        if (status == MS_END) return EXIT_OK;
        if (status != MS_OK) return print_library_error(checker->answer_path, &error);
    }
    const struct ms_answer_options options = {.expects_length =
                                                  checker->settings->answer_kind == ANSWER_LENGTH,
                                              .field = checker->settings->answer_field};
    struct ms_route_validation validation;
    if (ms_validate_answer(maze, &checker->options, &options, answer.text, answer.size, &validation,
                           &error) != MS_OK)
        return print_library_error(id.name, &error);
    if (validation.line) {
        char reason[2 * MS_REASON_SIZE];
        snprintf(reason, sizeof reason, "line %" PRIu64 ": %s", answer.line + validation.line - 1,
                 validation.reason);
        ms_sanitize_text(validation.reason, sizeof validation.reason, reason);
    }
    return is_only_maze && checker->prints_verdict ? print_single_verdict(checker, &validation)
                                                   : print_record(checker, id, &validation);
}

static enum exit_code check_first_maze(struct checker *checker, const char *path,
                                       bool is_only_maze) {
    if (!checker->first_maze) return EXIT_OK;
    const enum exit_code code =
        check_answer(checker, (struct ms_maze_id){path, 1}, checker->first_maze, is_only_maze);
    ms_maze_free(checker->first_maze);
    checker->first_maze = nullptr;
    return code;
}

static enum exit_code check_maze(void *context, struct ms_maze_id id, struct ms_maze *maze,
                                 bool *should_stop) {
    struct checker *checker = context;
    checker->maze_count = id.index;
    if (id.index == 1) {
        checker->first_maze = maze;
        return EXIT_OK;
    }
    enum exit_code code = check_first_maze(checker, id.name, false);
    if (code != EXIT_ERROR) code = combine_exit_codes(code, check_answer(checker, id, maze, false));
    ms_maze_free(maze);
    *should_stop = code == EXIT_ERROR;
    return code;
}

/* Counts the remaining answers, except for empty lines at the end. */
static enum exit_code compare_counts(struct checker *checker, const char *maze_path) {
    struct ms_answer_source answer;
    struct ms_error error;
    enum ms_status status;
    for (uint64_t index = checker->answer_count + 1;
         (status = ms_answer_reader_next(checker->reader, false, &answer, &error)) == MS_OK;
         index++)
        if (answer.size) checker->answer_count = index;
    if (status != MS_END) return print_library_error(checker->answer_path, &error);
    if (checker->answer_count == checker->maze_count) return EXIT_OK;
    flush_writer(&checker->writer);
    print_message("the number of mazes in %s is %" PRIu64
                  ", but the number of answers in %s is %" PRIu64,
                  maze_path, checker->maze_count, checker->answer_path, checker->answer_count);
    return EXIT_SKIPPED;
}

static enum exit_code check_files(struct checker *checker, struct file_pair files) {
    const int fd = open_input(files.answer_path);
    if (fd < 0) return EXIT_SKIPPED;
    checker->answer_path = files.answer_path;
    checker->maze_count = checker->answer_count = 0;
    struct ms_error error;
    enum exit_code code = EXIT_ERROR;
    if (check_status(ms_answer_reader_open(fd, &checker->reader, &error), &error)) {
        const struct maze_visitor visitor = {check_maze, checker, .takes_ownership = true,
                                             .needs_drawing = true};
        code = visit_mazes(checker->settings, (string_list){&files.maze_path, 1}, &visitor);
        code =
            combine_exit_codes(code, check_first_maze(checker, files.maze_path, !is_error(code)));
        if (!is_error(code))
            code = combine_exit_codes(code, compare_counts(checker, files.maze_path));
        ms_answer_reader_close(checker->reader);
    }
    close_input(fd);
    return code;
}

static enum exit_code check_pairs(const struct settings *settings, file_pair_list pairs,
                                  bool are_directories) {
    struct checker checker = {settings, get_solve_options(settings),
                              .prints_verdict =
                                  !are_directories && !settings->format && !settings->output};
    const struct ms_format_info *format = choose_format(settings);
    if (!format ||
        !open_writer(settings->output, format,
                     &(struct ms_print_options){.show_names = are_directories}, &checker.writer))
        return EXIT_ERROR;
    enum exit_code code = EXIT_OK;
    for (size_t i = 0; i < pairs.count && code != EXIT_ERROR; i++)
        code = combine_exit_codes(code, check_files(&checker, pairs.items[i]));
    code = close_writer(&checker.writer, code);
    const uint64_t *counts = checker.status_counts;
    if (count_records(&checker))
        print_message("%" PRIu64 " checked: %" PRIu64 " optimal, %" PRIu64 " valid, %" PRIu64
                      " invalid, %" PRIu64 " unparsable",
                      count_records(&checker), counts[MS_ANSWER_OPTIMAL], counts[MS_ANSWER_VALID],
                      counts[MS_ANSWER_INVALID], counts[MS_ANSWER_UNPARSABLE]);
    return code;
}

static enum exit_code run_check(struct settings *settings) {
    const string_list paths = settings->operands;
    if (paths.count != 2)
        return print_error("check needs two files, a maze and a route; - is standard input");
    if (strcmp(paths.items[0], "-") == 0 && strcmp(paths.items[1], "-") == 0)
        return print_error("only one of the two can be standard input");
    struct file_pair operands = {paths.items[0], paths.items[1]};
    if (!is_directory(operands.maze_path) && !is_directory(operands.answer_path))
        return check_pairs(settings, (file_pair_list){&operands, 1}, false);
    file_pair_list pairs = {};
    enum exit_code code = pair_directories(settings, operands, &pairs);
    if (code != EXIT_ERROR) code = combine_exit_codes(code, check_pairs(settings, pairs, true));
    free(pairs.items);
    return code;
}

const struct command check_command = {
    .id = CHECK,
    .name = "check",
    .usage = "check [OPTIONS] MAZES ANSWERS",
    .summary = "Validate a route: moves, positions, a solution matrix or a drawing.",
    .examples = "  mazesolve check maze.txt answer.txt\n"
                "  echo RRDDRRDD | mazesolve check mazes/tutorial.txt - --shortest\n"
                "  mazesolve check mazes.txt answers.jsonl --field=response -o scores.csv\n",
    .record_kind = MS_PRINT_ANSWERS,
    .run = run_check,
};
