#include "maze/symbol_grid.h"

#include "util/text.h"
#include <stdio.h>

size_t ms_symbol_to_text(ms_symbol symbol, char text[MS_SYMBOL_TEXT_SIZE]) {
    if (symbol >= MS_NAMED_WALL) symbol = symbol == MS_NAMED_WALL ? '#' : '.';
    if (symbol > 0x10FFFF)
        return (size_t)snprintf(text, MS_SYMBOL_TEXT_SIZE, "%d", ms_symbol_get_value(symbol));
    size_t length = ms_encode_utf8(symbol, text);
    text[length] = '\0';
    return length;
}

enum ms_role ms_symbol_grid_get_role(const struct ms_symbol_grid *grid, ms_symbol symbol) {
    for (size_t i = 0; i < grid->symbol_count; i++)
        if (grid->legend[i].symbol == symbol) return grid->legend[i].role;
    return MS_UNKNOWN_ROLE;
}

const struct ms_rare_symbol *ms_symbol_grid_find_rare(const struct ms_symbol_grid *grid,
                                                      int32_t row) {
    const struct ms_rare_symbol *rare = grid->rare_symbols;
    for (size_t count = grid->rare_count; count; count /= 2) {
        if (rare[count / 2].pos.row >= row) continue;
        rare += count / 2 + 1;
        count--;
    }
    return rare;
}

void ms_symbol_grid_get_row(const struct ms_symbol_grid *grid, int32_t row, ms_symbol *symbols) {
    const uint64_t *bits = grid->bits + (size_t)row * grid->stride;
    const ms_symbol common[2] = {grid->common[0], grid->common[1]};
    for (size_t col = 0, cols = (size_t)grid->cols; col < cols; col++)
        symbols[col] = common[ms_get_bit(bits, col)];
    const struct ms_rare_symbol *end = grid->rare_symbols + grid->rare_count;
    for (const struct ms_rare_symbol *rare = ms_symbol_grid_find_rare(grid, row);
         rare < end && rare->pos.row == row; rare++)
        symbols[rare->pos.col] = rare->symbol;
}
