/* Tracks which mazes the merged CSV files contain, to detect duplicates, gaps and rows that were
 * produced with different options. */
#pragma once

#include "util/error.h"
#include "util/memory.h"
#include <mazesolve/study.h>

/* Mazes with consecutive indexes, from one source and one CSV file. */
struct ms_index_range {
    char *name; /* the name of the class or the maze file */
    bool is_class;
    int32_t rows, cols;   /* 0 unless `is_class` */
    uint64_t first, last; /* inclusive */
    const char *file;     /* the CSV file, and the line of the range's first row */
    uint64_t line;
    uint64_t seed;
    char *options; /* nullptr if the rows have no seed */
};

/* Zero-initialize it. */
struct ms_index_ranges {
    MS_ARRAY(struct ms_index_range) list;
    size_t part_start; /* the index of the first range of the part that is being merged */
};

/* True if both have the same seed and options, or both are unknown. */
bool ms_is_same_run_config(struct ms_run_config a, struct ms_run_config b);

/* Adds the maze of `row`, from `line` of `file`, to the last range or to a new one. Fails if the
 * maze would be aggregated with earlier ones that have a different seed or options. */
enum ms_status ms_add_maze_to_ranges(struct ms_index_ranges *ranges, const struct ms_row *row,
                                     const char *file, uint64_t line, struct ms_error *error);

/* Sorts the ranges, and checks them as ms_study_check_parts() describes. */
enum ms_status ms_check_range_coverage(struct ms_index_ranges *ranges, uint64_t skip,
                                       uint64_t count, struct ms_error *error);

void ms_free_index_ranges(struct ms_index_ranges *ranges);
