/* The columns of a result row, in CSV order. JSON, the counts line and the CSV parser use the same
 * names. */
#pragma once

#include <mazesolve/study.h>

enum ms_column {
    MS_COLUMN_MAZE,
    MS_COLUMN_INDEX,
    MS_COLUMN_ROWS,
    MS_COLUMN_COLS,
    MS_COLUMN_ALGO,
    MS_COLUMN_RUN,
    MS_COLUMN_STATUS,
    MS_COLUMN_LENGTH,
    MS_COLUMN_STEPS,
    MS_COLUMN_BACKTRACKS,
    MS_COLUMN_VISITED,
    MS_COLUMN_TURNS,
    MS_COLUMN_STORED,
    MS_COLUMN_SHORTEST,
    MS_COLUMN_MICROSECONDS,
    MS_COLUMN_CRASHES,
    MS_COLUMN_TOTAL,
    MS_COLUMN_SCORE,
    MS_COLUMN_SEED,
    MS_COLUMN_OPTIONS,
    MS_COLUMN_MORE,
    MS_COLUMN_COST,
    MS_COLUMN_COUNT
};

static const char *const ms_column_names[MS_COLUMN_COUNT] = {
    "maze",  "index",      "rows",    "cols",    "algo",   "run",      "status",       "length",
    "steps", "backtracks", "visited", "turns",   "stored", "shortest", "microseconds", "crashes",
    "total", "score",      "seed",    "options", "more",   "cost"};

/* Returns MS_NO_COUNT if `column` is not a member of `counts`. */
static inline int64_t ms_get_column_count(const struct ms_counts *counts, enum ms_column column) {
    switch (column) {
    case MS_COLUMN_LENGTH: return counts->length;
    case MS_COLUMN_STEPS: return counts->steps;
    case MS_COLUMN_BACKTRACKS: return counts->backtracks;
    case MS_COLUMN_VISITED: return counts->visited;
    case MS_COLUMN_TURNS: return counts->turns;
    case MS_COLUMN_STORED: return counts->stored;
    case MS_COLUMN_SHORTEST: return counts->shortest;
    case MS_COLUMN_CRASHES: return counts->crashes;
    case MS_COLUMN_TOTAL: return counts->total;
    default: return MS_NO_COUNT;
    }
}

/* Sets the members of `row` that differ between the runs of one solver on one maze. */
static inline void ms_row_set_result(struct ms_row *row, const struct ms_result *result) {
    row->run = result->run;
    row->verdict = result->verdict;
    row->counts = result->counts;
    row->shortest_diagonals = result->counts.shortest == MS_NO_COUNT ? 0 : result->counts.diagonals;
    row->microseconds = result->microseconds;
    row->score = result->score;
    row->cost = result->cost;
}

/* Returns the move counts of a shortest route for the maze of `row`. They are MS_NO_COUNT if there
 * is no route or it is unknown. */
static inline struct ms_counts ms_get_shortest_counts(const struct ms_row *row) {
    const int64_t moves = row->counts.shortest;
    return (struct ms_counts){.length = moves,
                              .steps = moves,
                              .shortest = moves,
                              .diagonals = row->shortest_diagonals,
                              .total = moves};
}

/* True if `column` is a length that includes diagonal moves. Its value is then ms_cost(). */
static inline bool ms_count_has_diagonals(const struct ms_counts *counts, enum ms_column column) {
    return counts->diagonals && (column == MS_COLUMN_LENGTH || column == MS_COLUMN_SHORTEST);
}
