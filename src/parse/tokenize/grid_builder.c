#include "parse/tokenize/grid_builder.h"

#include "maze/maze.h"
#include <string.h>

struct ms_grid_builder *ms_grid_builder_create(char separator) {
    struct ms_grid_builder *grid = ms_alloc(sizeof *grid);
    if (!grid) return nullptr;
    grid->separator = separator;
    /* Allocate the list now, so that `items + count` is valid even if every row is empty. */
    if (MS_RESERVE(&grid->rare_symbols, 1)) return grid;
    ms_free(grid);
    return nullptr;
}

void ms_grid_builder_free(struct ms_grid_builder *grid) {
    if (!grid) return;
    ms_free(grid->bits.items);
    ms_free(grid->rare_symbols.items);
    ms_free(grid->symbols.items);
    ms_free(grid->runs.items);
    ms_free(grid->weights.items);
    ms_free(grid);
}

static size_t get_word_count(size_t symbol_count) {
    return symbol_count / 64 + 1;
}

bool ms_grid_builder_reserve(struct ms_grid_builder *grid, size_t row_count, size_t max_length) {
    return MS_RESERVE(&grid->bits, row_count * grid->stride + get_word_count(max_length) + 1);
}

enum ms_status ms_grid_builder_begin_row(struct ms_grid_builder *grid, size_t max_length,
                                         struct ms_error *error) {
    if (!ms_grid_builder_reserve(grid, 1, max_length)) return ms_fail_out_of_memory(error);
    memset(ms_grid_builder_get_row_bits(grid, grid->rows), 0,
           MS_MAX(grid->stride, get_word_count(max_length)) * sizeof(uint64_t));
    return MS_OK;
}

const struct ms_symbol_entry *ms_grid_builder_find_symbol(const struct ms_grid_builder *grid,
                                                          ms_symbol symbol) {
    for (size_t i = 0; i < grid->symbols.count; i++)
        if (grid->symbols.items[i].symbol == symbol) return &grid->symbols.items[i];
    return nullptr;
}

enum ms_status ms_grid_builder_put_rare(struct ms_grid_builder *grid, size_t col, ms_symbol symbol,
                                        struct ms_source_location location,
                                        struct ms_error *error) {
    if (col >= MS_MAX_SIDE) return ms_validate_size(1, (int64_t)col + 1, error);
    const struct ms_symbol_entry *existing = ms_grid_builder_find_symbol(grid, symbol);
    size_t index = existing ? (size_t)(existing - grid->symbols.items) : grid->symbols.count;
    if (index == MS_MAX_SYMBOLS)
        return ms_fail_at(error, location,
                          "this is not a maze: it has more than %d distinct symbols%s",
                          MS_MAX_SYMBOLS,
                          ms_symbol_is_number(symbol) ? "; if they are costs, give --weights" : "");
    if (!existing && !MS_PUSH(&grid->symbols, (struct ms_symbol_entry){.symbol = symbol}))
        return ms_fail_out_of_memory(error);

    struct ms_symbol_entry *entry = &grid->symbols.items[index];
    if (entry->count < 2) entry->locations[entry->count] = location;
    entry->count += entry->count < MS_FREQUENT_COUNT;
    if (entry->count == MS_FREQUENT_COUNT && !grid->common[1]) {
        const bool is_second = grid->common[0] != 0;
        grid->common[is_second] = symbol;
        if (is_second) ms_set_bit(ms_grid_builder_get_row_bits(grid, grid->rows), col);
        return MS_OK;
    }
    struct ms_rare_symbol rare = {{grid->rows, (int32_t)col}, symbol};
    return MS_PUSH(&grid->rare_symbols, rare) ? MS_OK : ms_fail_out_of_memory(error);
}

/* Increases the stride to fit a current row of `words` words, and moves all rows accordingly.
 * Returns false if memory runs out. */
static bool grow_stride(struct ms_grid_builder *grid, size_t words) {
    size_t stride = MS_MAX(words, grid->stride + grid->stride / 2), rows = (size_t)grid->rows;
    if (!MS_RESERVE(&grid->bits, (rows + 1) * stride + 1 - grid->bits.count)) return false;
    for (size_t row = rows + 1; row--; words = grid->stride) {
        uint64_t *destination = grid->bits.items + row * stride;
        memmove(destination, grid->bits.items + row * grid->stride, words * sizeof *destination);
        memset(destination + words, 0, (stride - words) * sizeof *destination);
    }
    grid->stride = stride;
    return true;
}

enum ms_status ms_grid_builder_end_rows(struct ms_grid_builder *grid, size_t row_count,
                                        size_t length, uint64_t line, struct ms_error *error) {
    int64_t cols = MS_MAX((int64_t)length, MS_MAX(grid->cols, 1));
    if (ms_validate_size(grid->rows + (int64_t)row_count, cols, error) != MS_OK) {
        error->line = line + row_count - 1;
        return error->status;
    }
    if (get_word_count(length) > grid->stride && !grow_stride(grid, get_word_count(length)))
        return ms_fail_out_of_memory(error);

    struct ms_row_run run = {grid->rows, (int32_t)length, line};
    struct ms_row_run last = grid->rows ? grid->runs.items[grid->runs.count - 1] : run;
    bool extends_last_run = grid->rows && last.length == run.length &&
                            last.first_line + (uint64_t)(run.first_row - last.first_row) == line;
    if (!extends_last_run && !MS_PUSH(&grid->runs, run)) return ms_fail_out_of_memory(error);
    grid->is_ragged |= last.length != run.length;
    grid->rows += (int32_t)row_count;
    grid->cols = (int32_t)cols;
    grid->bits.count = (size_t)grid->rows * grid->stride;
    return MS_OK;
}

struct ms_row_run ms_grid_builder_get_row_info(const struct ms_grid_builder *grid, int32_t row) {
    /* Binary search for the last run that starts at or before `row`. */
    const struct ms_row_run *run = grid->runs.items;
    for (size_t count = grid->runs.count; count > 1; count -= count / 2)
        if (run[count / 2].first_row <= row) run += count / 2;
    return (struct ms_row_run){row, run->length,
                               run->first_line + (uint64_t)(row - run->first_row)};
}

struct ms_symbol_grid ms_grid_builder_get_view(const struct ms_grid_builder *grid) {
    return (struct ms_symbol_grid){grid->rows,
                                   grid->cols,
                                   grid->separator,
                                   grid->is_doubled,
                                   {grid->common[0], grid->common[1]},
                                   grid->stride,
                                   grid->bits.items,
                                   grid->rare_symbols.items,
                                   grid->rare_symbols.count};
}

void ms_grid_builder_copy_row(const struct ms_grid_builder *grid, int32_t row, ms_symbol *symbols) {
    struct ms_symbol_grid view = ms_grid_builder_get_view(grid);
    view.cols = ms_grid_builder_get_row_info(grid, row).length;
    ms_symbol_grid_get_row(&view, row, symbols);
    for (int32_t col = view.cols; col < grid->cols; col++)
        symbols[col] = ' ';
}

enum ms_status ms_grid_builder_append(struct ms_grid_builder *grid,
                                      const struct ms_grid_builder *source, struct ms_box box,
                                      int32_t step, bool keep_ragged, struct ms_error *error) {
    MS_AUTO_FREE ms_symbol *symbols = ms_alloc((size_t)source->cols * sizeof *symbols);
    if (!symbols) return ms_fail_out_of_memory(error);
    const size_t field_size = source->separator ? 2 : 1;
    for (int32_t row = box.top; row < box.top + box.rows; row++) {
        const struct ms_row_run run = ms_grid_builder_get_row_info(source, row);
        const size_t length = (size_t)(keep_ragged ? run.length : box.cols);
        ms_grid_builder_copy_row(source, row, symbols);
        MS_TRY(ms_grid_builder_begin_row(grid, length, error));
        for (size_t col = 0; col < length; col++) {
            const size_t source_col = (size_t)box.left + col * (size_t)step;
            const struct ms_source_location location = {run.first_line,
                                                        source_col * field_size + 1};
            MS_TRY(ms_grid_builder_put(grid, col, symbols[source_col], location, error));
        }
        MS_TRY(ms_grid_builder_end_rows(grid, 1, length, run.first_line, error));
    }
    return MS_OK;
}

void ms_grid_builder_select(const struct ms_grid_builder *grid,
                            bool (*predicate)(const void *context, ms_symbol), const void *context,
                            const struct ms_bitmap *selected) {
    const uint64_t first_mask =
        ms_bool_to_mask(grid->common[0] && predicate(context, grid->common[0]));
    const uint64_t second_mask =
        ms_bool_to_mask(grid->common[1] && predicate(context, grid->common[1]));
    const bool selects_padding = grid->is_ragged && predicate(context, ' ');
    for (size_t i = 0; i < grid->runs.count; i++) {
        const struct ms_row_run *run = &grid->runs.items[i];
        const int32_t end = i + 1 < grid->runs.count ? run[1].first_row : grid->rows;
        const size_t length = (size_t)run->length, full_words = length / 64;
        for (int32_t row = run->first_row; row < end; row++) {
            const uint64_t *bits = ms_grid_builder_get_row_bits(grid, row);
            uint64_t *out = ms_bitmap_get_row(selected, row);
            for (size_t word = 0; word < full_words; word++)
                out[word] = first_mask ^ (bits[word] & (first_mask ^ second_mask));
            out[full_words] = (first_mask ^ (bits[full_words] & (first_mask ^ second_mask))) &
                              ms_make_low_mask(length % 64);
            if (!grid->is_ragged) continue;
            memset(out + full_words + 1, 0, (selected->stride - full_words - 1) * sizeof *out);
            if (selects_padding) ms_bits_fill(out, length, (size_t)grid->cols - length);
        }
    }
    for (size_t i = 0; i < grid->rare_symbols.count; i++) {
        const struct ms_rare_symbol *rare = &grid->rare_symbols.items[i];
        ms_bitmap_set(selected, rare->pos.row, rare->pos.col, predicate(context, rare->symbol));
    }
}

static bool differs_from(const void *symbol, ms_symbol candidate) {
    return candidate != *(const ms_symbol *)symbol;
}

void ms_grid_builder_select_except(const struct ms_grid_builder *grid, ms_symbol symbol,
                                   const struct ms_bitmap *selected) {
    ms_grid_builder_select(grid, differs_from, &symbol, selected);
}
