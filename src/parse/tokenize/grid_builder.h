/* Builds a grid of symbols row by row, and records the source line of each row.
 *
 * The first two symbols that become frequent are the common symbols, stored as one bit per cell.
 * Every other occurrence is an entry in a list of rare symbols. */
#pragma once

#include "maze/symbol_grid.h"
#include "maze/weights.h"
#include "util/error.h"

/* Enough for all of printable ASCII. Input with more distinct symbols is not a maze. */
constexpr int MS_MAX_SYMBOLS = 96;

/* A symbol with this many occurrences is frequent; a start or goal marker has one or two. */
constexpr uint32_t MS_FREQUENT_COUNT = 3;

/* The batch functions write at most this many symbols: one word of bits. */
constexpr size_t MS_SYMBOL_BATCH_SIZE = 64;

/* An entry of the symbol table. */
struct ms_symbol_entry {
    ms_symbol symbol;
    uint32_t count;                         /* occurrences; saturates at MS_FREQUENT_COUNT */
    struct ms_source_location locations[2]; /* of the first two occurrences */
};

/* Run-length encoding of rows that have the same length and are on consecutive lines. */
struct ms_row_run {
    int32_t first_row, length;
    uint64_t first_line;
};

struct ms_grid_builder {
    int32_t rows, cols;  /* `cols` is the maximum row length; shorter rows are padded with spaces */
    bool is_ragged;      /* the rows differ in length */
    char separator;      /* between symbols in the source; 0 if there is none */
    bool is_doubled;     /* each symbol is two characters wide in the source */
    ms_symbol common[2]; /* 0 until a symbol becomes frequent */
    size_t stride;       /* words per row of `bits` */
    MS_ARRAY(uint64_t) bits;                      /* set for common[1] */
    MS_ARRAY(struct ms_rare_symbol) rare_symbols; /* in row-major order */
    MS_ARRAY(struct ms_symbol_entry) symbols;     /* in order of first occurrence */
    MS_ARRAY(struct ms_row_run) runs;
    /* With --weights, a number is appended here, and its symbol is MS_NAMED_WALL or
     * MS_NAMED_FLOOR. */
    struct ms_weights weights;
    char decimal_mark; /* of the weights: '.' or ',', or 0 while no value has determined it */
    size_t float_size; /* in bytes, if the source stores binary floating point; otherwise 0 */
};

/* Returns an empty grid, or nullptr if memory runs out. */
struct ms_grid_builder *ms_grid_builder_create(char separator);
void ms_grid_builder_free(struct ms_grid_builder *grid);

/* Reserves capacity for `row_count` more rows, the last of which may have `max_length` symbols.
 * Returns false if memory runs out. */
[[nodiscard]] bool ms_grid_builder_reserve(struct ms_grid_builder *grid, size_t row_count,
                                           size_t max_length);

/* Starts the current row. Fill it from left to right, then call ms_grid_builder_end_rows(). */
enum ms_status ms_grid_builder_begin_row(struct ms_grid_builder *grid, size_t max_length,
                                         struct ms_error *error);

/* Commits `row_count` rows of `length` symbols whose bits are already written; the first is on
 * `line`. `length` may exceed that of earlier rows only if `row_count` is 1. */
enum ms_status ms_grid_builder_end_rows(struct ms_grid_builder *grid, size_t row_count,
                                        size_t length, uint64_t line, struct ms_error *error);

MS_INLINE uint64_t *ms_grid_builder_get_row_bits(const struct ms_grid_builder *grid, int64_t row) {
    return grid->bits.items + (size_t)row * grid->stride;
}

/* The slow path of ms_grid_builder_put(), for a `symbol` that is not common. */
enum ms_status ms_grid_builder_put_rare(struct ms_grid_builder *grid, size_t col, ms_symbol symbol,
                                        struct ms_source_location location, struct ms_error *error);

/* Writes `symbol` at `col` of the current row. */
MS_INLINE enum ms_status ms_grid_builder_put(struct ms_grid_builder *grid, size_t col,
                                             ms_symbol symbol, struct ms_source_location location,
                                             struct ms_error *error) {
    const bool is_second = symbol == grid->common[1];
    if (MS_UNLIKELY(!(is_second | (symbol == grid->common[0]))))
        return ms_grid_builder_put_rare(grid, col, symbol, location, error);
    ms_grid_builder_get_row_bits(grid, grid->rows)[col / 64] |= (uint64_t)is_second << col % 64;
    return MS_OK;
}

/* Writes a batch of common symbols, given as `bits`, at `col` of the current row. Stops after
 * `max_count` symbols or at the lowest set bit of `mismatches`. Returns the number written. */
MS_INLINE size_t ms_grid_builder_put_common(const struct ms_grid_builder *grid, size_t col,
                                            size_t max_count, uint64_t mismatches, uint64_t bits) {
    const size_t count =
        MS_MIN(mismatches ? ms_find_lowest_bit(mismatches) : MS_SYMBOL_BATCH_SIZE, max_count);
    ms_bits_or_word(ms_grid_builder_get_row_bits(grid, grid->rows), col,
                    bits & ms_make_low_mask(count));
    return count;
}

static inline bool ms_is_common_symbol(const struct ms_grid_builder *grid, ms_symbol symbol) {
    return grid->common[0] == symbol || grid->common[1] == symbol;
}

/* Returns the symbol table's entry for `symbol`, or nullptr if it does not occur. */
const struct ms_symbol_entry *ms_grid_builder_find_symbol(const struct ms_grid_builder *grid,
                                                          ms_symbol symbol);

/* True if `grid` has weights, or both '0' and '1', in which case a blank is neither wall nor
 * floor. */
static inline bool ms_grid_builder_forbids_blanks(const struct ms_grid_builder *grid) {
    return grid->weights.count ||
           (ms_grid_builder_find_symbol(grid, '0') && ms_grid_builder_find_symbol(grid, '1'));
}

/* Returns the length and the source line of `row`, as a run that starts at `row`. */
struct ms_row_run ms_grid_builder_get_row_info(const struct ms_grid_builder *grid, int32_t row);

/* Returns a view of the symbols. `grid` still owns the memory. */
struct ms_symbol_grid ms_grid_builder_get_view(const struct ms_grid_builder *grid);

/* Copies `row` to `symbols`, padded with spaces to `grid->cols` entries. */
void ms_grid_builder_copy_row(const struct ms_grid_builder *grid, int32_t row, ms_symbol *symbols);

/* Appends the region `box` of `source`, sampling one column in every `step`; `box.cols` counts the
 * sampled columns. If `keep_ragged` is true, each row keeps its own length instead. */
enum ms_status ms_grid_builder_append(struct ms_grid_builder *grid,
                                      const struct ms_grid_builder *source, struct ms_box box,
                                      int32_t step, bool keep_ragged, struct ms_error *error);

/* Overwrites `selected`, a bitmap of the size of `grid`, with the cells whose symbol satisfies
 * `predicate`. */
void ms_grid_builder_select(const struct ms_grid_builder *grid,
                            bool (*predicate)(const void *context, ms_symbol), const void *context,
                            const struct ms_bitmap *selected);

/* Overwrites `selected` with the cells whose symbol is not `symbol`. */
void ms_grid_builder_select_except(const struct ms_grid_builder *grid, ms_symbol symbol,
                                   const struct ms_bitmap *selected);
