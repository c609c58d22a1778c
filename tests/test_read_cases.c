/* Regression tests of the parser: one small file per known defect, and the output of earlier
 * releases. */
#include "support/parse_cases.h"
#include "support/table.h"

/* Returns the length of the best route in `maze`, or a negative number if there is none. `options`
 * may have --turn-cost and --facing=down, with which the length depends on the route's direction.
 */
static int64_t solve_for_length(const struct ms_maze *maze, const char *options) {
    const char *turn_cost = strstr(options, "--turn-cost=");
    if (!turn_cost) return solve_for_counts(maze, "shortest").length;
    const struct ms_solve_options solve_options = {
        .has_facing = strstr(options, "--facing=down") != nullptr,
        .facing = MS_DOWN,
        .turn_cost = strtod(strchr(turn_cost, '=') + 1, nullptr)};
    struct ms_algo algo;
    struct ms_trial *trial;
    struct ms_result result;
    assert_ok(ms_algo_parse("shortest", &algo, &error));
    assert_ok(ms_trial_open(maze, &algo, &solve_options, &trial, &error));
    assert_ok(ms_trial_run(trial, &result, &error));
    ms_result_free(&result);
    ms_trial_close(trial);
    return result.counts.length;
}

/* A row lists its accepted outcomes, separated by "|". An outcome is the route lengths separated by
 * ";" ("none" for no route), "refuse" for an error, or "refuse:WORD" if the error message must
 * contain WORD. */
static void test_outcome_is_accepted(void **state) {
    const struct case_row *row = *state;
    struct text_buffer file = read_test_file(row->directory, row->name), lengths = {};
    struct parsed_read_options named;
    struct ms_reader *reader;
    struct ms_maze *maze;
    parse_options(row->fields[0], &named);
    assert_ok(ms_reader_open_memory(file.text, file.size, &named.options, &reader, &error));
    bool has_error = false;
    for (enum ms_status status; (status = ms_reader_next(reader, &maze, &error)) != MS_END;) {
        has_error |= status != MS_OK;
        if (status != MS_OK) continue;
        const int64_t length = solve_for_length(maze, row->fields[0]);
        append_text(&lengths, length < 0 ? "%snone" : "%s%d", lengths.size ? ";" : "", (int)length);
        ms_maze_free(maze);
    }
    bool is_accepted = false;
    char *outcomes = strdup(row->fields[1]);
    for (char *rest = outcomes, *outcome; (outcome = strsep(&rest, "|"));)
        is_accepted |= strncmp(outcome, "refuse", 6) == 0
                           ? !lengths.size && strstr(error.text, outcome + (outcome[6] ? 7 : 6))
                           : !has_error && lengths.size && strcmp(outcome, lengths.text) == 0;
    if (!is_accepted)
        fail_msg("%s; %s", lengths.size ? lengths.text : "", has_error ? error.text : "");
    ms_reader_close(reader);
    free(outcomes);
    free(file.text);
    free(lengths.text);
}

int main(void) {
    return run_case_table("cases/text", test_outcome_is_accepted) |
           run_case_table("stored/1", test_outcome_is_accepted);
}
