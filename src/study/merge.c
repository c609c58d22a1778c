/* Merges CSV files into a study, by grouping their rows into mazes. The first maze defines the
 * solvers and runs that every other must have, except that a program may end its runs early.
 * A part is the output of one invocation: a header and its rows. A file may hold several. */
#include "study/row_reader.h"
#include "study/study.h"
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define TRUNCATION_HINT "the file may be truncated"

struct merge_state {
    struct ms_collector *collector;
    struct ms_index_ranges *ranges;
    const char *file;
    struct ms_input input;
    struct ms_row_reader reader;
    bool expects_more; /* the `more` column of the last row was 1 */

    /* The rows of the current maze, and the strings that they point to. */
    struct ms_row rows[MS_MAX_ROWS_PER_MAZE];
    size_t count;
    char algos[MS_MAX_ROWS_PER_MAZE][MS_NAME_SIZE];
    char options[MS_OPTIONS_SIZE];
    char name[PATH_MAX];
    uint64_t line; /* the line number of the maze's first row */
};

/* Returns the number of runs in the option `runs=`, or 0 if there is none. */
static unsigned parse_requested_runs(struct ms_run_config config) {
    const char *value = config.options ? strstr(config.options, "runs=") : nullptr;
    if (!value) return 0;
    value += strlen("runs=");
    return *value == 'a'
               ? MS_MAX_PROGRAM_RUNS
               : (unsigned)MS_MIN(strtoul(value, nullptr, 10), (unsigned long)MS_MAX_ROWS_PER_MAZE);
}

/* True for the row of an external program: the only kind of solver with a score but no `stored`. */
static bool may_end_early(const struct ms_row *row) {
    return row->counts.stored == MS_NO_COUNT && !isnan(row->score) &&
           parse_requested_runs(row->config);
}

/* Returns the index after the consecutive runs of one solver that start at row `first`. */
static size_t find_end_of_runs(const struct merge_state *merge, size_t first) {
    size_t end = first + 1;
    while (end < merge->count && merge->rows[end].run == merge->rows[end - 1].run + 1 &&
           strcmp(merge->algos[end], merge->algos[first]) == 0)
        end++;
    return end;
}

static enum ms_status add_solvers(struct merge_state *merge, struct ms_error *error) {
    for (size_t first = 0, end; first < merge->count; first = end) {
        end = find_end_of_runs(merge, first);
        const struct ms_row *last = &merge->rows[end - 1];
        MS_TRY(ms_accumulator_add_solver(
            &merge->collector->accumulator, last->algo, merge->rows[first].run,
            MS_MAX(last->run, may_end_early(last) ? parse_requested_runs(last->config) : 0),
            error));
    }
    return MS_OK;
}

/* Checks the current maze's rows against the solver entries, and points each `algo` to its entry.
 */
static enum ms_status match_solvers(struct merge_state *merge, struct ms_error *error) {
    const struct ms_accumulator *accumulator = &merge->collector->accumulator;
    size_t next = 0, matched_count = 0;
    for (; matched_count < accumulator->solvers.count && next < merge->count; matched_count++) {
        const struct ms_solver_entry *solver = &accumulator->solvers.items[matched_count];
        if (strcmp(merge->rows[next].algo, solver->algo) != 0 ||
            merge->rows[next].run != solver->first_run)
            break;
        for (const size_t end = find_end_of_runs(merge, next);
             next < end && merge->rows[next].run <= solver->last_run; next++)
            merge->rows[next].algo = solver->algo;
        if (merge->rows[next - 1].run < solver->last_run && !may_end_early(&merge->rows[next - 1]))
            break;
    }
    if (next < merge->count)
        return ms_fail_at(
            error, ((struct ms_source_location){merge->line + next, 1}),
            "%s, run %u, is unexpected: every maze needs the solvers and runs of the first, in the same order",
            merge->rows[next].algo, merge->rows[next].run);
    if (matched_count == accumulator->solvers.count) return MS_OK;
    return ms_fail_at(error, ((struct ms_source_location){merge->line, 1}),
                      "maze %" PRIu64 " has only %zu of its %zu rows; " TRUNCATION_HINT,
                      merge->rows->maze_id.index, merge->count, accumulator->max_rows_per_maze);
}

static enum ms_status finish_maze(struct merge_state *merge, struct ms_error *error) {
    struct ms_index_ranges *ranges = merge->ranges;
    const size_t count = merge->count;
    if (!count) return MS_OK;
    MS_TRY(ms_add_maze_to_ranges(ranges, merge->rows, merge->file, merge->line, error));
    if (!merge->collector->maze_count) MS_TRY(add_solvers(merge, error));
    MS_TRY(match_solvers(merge, error));
    merge->count = 0;
    return ms_collector_add_maze(merge->collector, merge->rows, count,
                                 ranges->list.items[ranges->list.count - 1].is_class, error);
}

static bool is_same_maze(const struct ms_row *a, const struct ms_row *b) {
    if (a->maze_id.index != b->maze_id.index || a->rows != b->rows || a->cols != b->cols)
        return false;
    return strcmp(a->maze_id.name, b->maze_id.name) == 0 &&
           ms_is_same_run_config(a->config, b->config);
}

static enum ms_status add_row(struct merge_state *merge, struct ms_row row,
                              struct ms_source_location location, struct ms_error *error) {
    if (merge->count && !is_same_maze(&row, merge->rows)) MS_TRY(finish_maze(merge, error));
    if (!merge->count) {
        stpcpy(merge->name, row.maze_id.name);
        stpcpy(merge->options, row.config.options ? row.config.options : "");
        merge->line = location.line;
    }
    for (size_t i = 0; i < merge->count; i++)
        if (merge->rows[i].run == row.run && strcmp(merge->algos[i], row.algo) == 0)
            return ms_fail_at(error, location,
                              "this row appears twice: maze %" PRIu64 ", %s, run %u",
                              row.maze_id.index, row.algo, row.run);
    if (merge->count == MS_MAX_ROWS_PER_MAZE)
        return ms_fail_at(error, location, "this maze exceeds the limit of %d rows",
                          MS_MAX_ROWS_PER_MAZE);
    row.maze_id.name = merge->name;
    row.algo = ms_sanitize_text(merge->algos[merge->count], sizeof merge->algos[0], row.algo);
    if (row.config.options) row.config.options = merge->options;
    merge->rows[merge->count++] = row;
    merge->expects_more = row.more == MS_MORE_YES;
    return MS_OK;
}

/* Checks that the part is not truncated. A study prints one class after another, with the same
 * index range for each, so a shorter last range implies truncation. */
static enum ms_status finish_part(struct merge_state *merge, struct ms_error *error) {
    MS_TRY(finish_maze(merge, error));
    const size_t count = merge->ranges->list.count - merge->ranges->part_start;
    if (!count)
        return ms_fail_at(error, ((struct ms_source_location){merge->input.line, 1}),
                          "there are no rows; " TRUNCATION_HINT);
    if (merge->expects_more)
        return ms_fail_at(error, ((struct ms_source_location){merge->line, 1}),
                          "the rows stop at %.100s maze %" PRIu64
                          ", but the column 'more' says that more follow; " TRUNCATION_HINT,
                          merge->name, merge->rows->maze_id.index);
    const struct ms_index_range *first = &merge->ranges->list.items[merge->ranges->part_start],
                                *last = first + count - 1;
    merge->ranges->part_start += count;
    if (!last->is_class || last->first != first->first || last->last >= first->last) return MS_OK;
    return ms_fail_at(error, ((struct ms_source_location){merge->line, 1}),
                      "%s stops at maze %" PRIu64 ", but %s continues to %" PRIu64
                      "; " TRUNCATION_HINT,
                      last->name, last->last, first->name, first->last);
}

static enum ms_status merge_line(struct merge_state *merge, struct ms_line line,
                                 struct ms_error *error) {
    constexpr uint64_t MAX_HEADER_LINE = 100; /* allows for title rows that a spreadsheet adds */
    const struct ms_source_location location = {merge->input.line, 1};
    const bool has_header = merge->reader.column_count;
    struct ms_row row;
    /* Concatenated parts repeat the header. */
    if (ms_parse_row_header(&merge->reader, line))
        return has_header ? finish_part(merge, error) : MS_OK;
    if (!has_header) return location.line < MAX_HEADER_LINE ? MS_OK : MS_END;
    if (ms_line_is_empty(line)) return MS_OK;
    if (line.total_size == line.size)
        return ms_fail_at(error, location, "the last line has no newline; " TRUNCATION_HINT);
    MS_TRY(ms_parse_row(&merge->reader, line, location.line, &row, error));
    return add_row(merge, row, location, error);
}

static enum ms_status merge_lines(struct merge_state *merge, struct ms_error *error) {
    MS_TRY(ms_input_convert_utf16(&merge->input, error));
    for (struct ms_line line;; ms_input_consume(&merge->input, line.total_size, 1)) {
        MS_TRY(ms_input_peek_line(&merge->input, 0, &line, error));
        if (ms_skip_bom(&merge->input, line))
            MS_TRY(ms_input_peek_line(&merge->input, 0, &line, error));
        MS_TRY(merge_line(merge, line, error));
    }
}

enum ms_status ms_study_merge(struct ms_study *study, const char *name, int fd,
                              struct ms_error *error) {
    if (study->collector.options.algo_count)
        return ms_fail(error, MS_BAD_ARGUMENT, "a study either solves mazes or merges rows");
    struct merge_state *merge = calloc(1, sizeof *merge);
    if (!merge) return ms_fail_out_of_memory(error);
    merge->collector = &study->collector;
    merge->ranges = &study->merged_ranges;
    merge->file = name;
    merge->ranges->part_start = merge->ranges->list.count;
    ms_input_open_fd(&merge->input, fd);
    enum ms_status status = merge_lines(merge, error);
    if (status == MS_END && !merge->reader.column_count)
        status = ms_fail(error, MS_BAD_INPUT,
                         "there is no header such as --format=csv writes; " TRUNCATION_HINT);
    if (status == MS_END) status = finish_part(merge, error);
    ms_input_close(&merge->input);
    free(merge);
    return status;
}
