/* The state of a study. Rows come either from `batch`, which solves mazes, or from merged CSV
 * files. Both pass them to `collector`. */
#pragma once

#include "study/batch.h"
#include "study/index_range.h"

struct ms_study {
    struct ms_collector collector;
    struct ms_batch batch;
    struct ms_index_ranges merged_ranges;
};
