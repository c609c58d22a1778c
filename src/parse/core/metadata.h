/* Maze metadata: the size, endpoints and symbol legend that an input declares outside its grid. */
#pragma once

#include "io/line.h"
#include "maze/symbol_grid.h"

/* A case count, a size and two positions. */
constexpr size_t MS_MAX_UNLABELED_NUMBERS = 7;
constexpr size_t MS_MAX_LEGEND_ENTRIES = 4;

enum ms_metadata_key { MS_METADATA_START, MS_METADATA_GOAL, MS_METADATA_SIZE, MS_METADATA_UNKNOWN };
enum ms_axis_mask { MS_NO_AXIS, MS_ROW_AXIS, MS_COL_AXIS, MS_BOTH_AXES };

/* A position or a size. */
struct ms_number_pair {
    int64_t first, second;
    uint64_t line;          /* line number of the declaration; 0 if there is none */
    enum ms_axis_mask axes; /* which of `first` and `second` are set */
    bool is_ordered;        /* `first` is the row; otherwise either order is possible */
};

/* Zero-initialize before use. */
struct ms_metadata {
    uint64_t first_line; /* number of the first metadata line; 0 if there is none */
    struct ms_number_pair pairs[MS_METADATA_UNKNOWN + 1]; /* indexed by enum ms_metadata_key */
    size_t unknown_pair_count;      /* number of pairs with an unknown keyword */
    uint64_t invalid_endpoint_line; /* line number of a conflicting or unparsable endpoint, or 0 */
    bool has_title;                 /* some metadata line has no declaration */
    bool is_exact;                  /* the endpoints are zero-based and may be on a wall */
    bool is_solved; /* the grid follows the title that mazesolve prints above a solution */
    struct ms_legend_entry legend[MS_MAX_LEGEND_ENTRIES];
    size_t legend_count;

    /* Numbers without a keyword, until ms_metadata_resolve() assigns them. The count may exceed the
     * capacity of the array. */
    int64_t unlabeled[MS_MAX_UNLABELED_NUMBERS];
    size_t unlabeled_count;
    uint64_t unlabeled_line;
    bool may_have_case_count; /* the first number is alone on its line at the top of the input */
    int64_t case_count;       /* declared number of mazes in the input, or 0 */
};

static inline bool ms_is_endpoint_key(enum ms_metadata_key key) {
    return key == MS_METADATA_START || key == MS_METADATA_GOAL;
}

/* Stores the axes that `pair` sets under `key`, and records a conflict with an earlier endpoint. */
void ms_metadata_set_pair(struct ms_metadata *metadata, enum ms_metadata_key key,
                          struct ms_number_pair pair);

/* Appends `count` numbers without a keyword, from line number `line`. */
void ms_metadata_add_unlabeled(struct ms_metadata *metadata, const int64_t *numbers, size_t count,
                               uint64_t line);

/* Appends `entry` to the legend, unless the legend is full. */
void ms_metadata_add_legend_entry(struct ms_metadata *metadata, struct ms_legend_entry entry);

/* Merges `later`, which comes from later lines of the input, into `metadata`. */
void ms_metadata_merge(struct ms_metadata *metadata, const struct ms_metadata *later);

/* True if an endpoint is declared, or if there are enough unlabeled numbers for two positions. */
static inline bool ms_metadata_has_endpoints(const struct ms_metadata *metadata) {
    return metadata->pairs[MS_METADATA_START].line || metadata->pairs[MS_METADATA_GOAL].line ||
           metadata->unlabeled_count >= 4;
}

/* True if `pair` equals `size` in either order. */
static inline bool ms_pair_matches_size(struct ms_number_pair pair, struct ms_pos size) {
    return (pair.first == size.row && pair.second == size.col) ||
           (pair.first == size.col && pair.second == size.row);
}

/* Assigns the unlabeled numbers to the case count, size and endpoints of a grid of `size`. Returns
 * false, and changes nothing, if a declared size differs or a number remains unassigned. */
bool ms_metadata_resolve(struct ms_metadata *metadata, struct ms_pos size);

/* True if `metadata` declares a size, with or without a keyword, that equals `size`. */
bool ms_metadata_declares_size(const struct ms_metadata *metadata, struct ms_pos size);
