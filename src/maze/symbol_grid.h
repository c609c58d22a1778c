/* The input symbols of a maze, stored in about one bit each: a bitmap selects between the two most
 * common symbols, and a sparse list holds the others. */
#pragma once

#include "bitmap/bitmap.h"
#include "util/memory.h"

/* A code point, or an encoded integer outside 0 to 9. Never 0. */
typedef uint32_t ms_symbol;

/* The bias of an encoded integer, which keeps it above all code points. */
constexpr ms_symbol MS_NUMBER_ZERO = 0xC0000000U;

constexpr int MS_MAX_SYMBOL_VALUE = 999999999;
constexpr int MS_SYMBOL_TEXT_SIZE = 16;

/* These represent longer tokens, such as inf, that the user has defined as wall or floor. */
constexpr ms_symbol MS_NAMED_WALL = MS_NUMBER_ZERO + MS_MAX_SYMBOL_VALUE + 1;
constexpr ms_symbol MS_NAMED_FLOOR = MS_NAMED_WALL + 1;

static inline ms_symbol ms_make_number_symbol(int32_t value) {
    return (uint32_t)value + (value >= 0 && value <= 9 ? '0' : MS_NUMBER_ZERO);
}

static inline bool ms_symbol_is_number(ms_symbol symbol) {
    return symbol > 0x10FFFF || (symbol >= '0' && symbol <= '9');
}

static inline int32_t ms_symbol_get_value(ms_symbol symbol) {
    return (int32_t)(symbol - (symbol <= '9' ? '0' : MS_NUMBER_ZERO));
}

/* Writes `symbol` to `text` as a NUL-terminated string, and returns its length. */
size_t ms_symbol_to_text(ms_symbol symbol, char text[MS_SYMBOL_TEXT_SIZE]);

/* The meaning of a symbol. MS_ROUTE is floor on which an earlier solution was drawn. */
enum ms_role { MS_UNKNOWN_ROLE, MS_WALL, MS_FLOOR, MS_ROUTE, MS_START, MS_GOAL };

static inline const char *ms_get_role_name(enum ms_role role) {
    static const char *const names[] = {"unknown", "wall", "floor", "route", "start", "goal"};
    return names[role];
}

struct ms_legend_entry {
    ms_symbol symbol;
    enum ms_role role;
};

struct ms_rare_symbol {
    struct ms_pos pos;
    ms_symbol symbol;
};

struct ms_symbol_grid {
    int32_t rows, cols;
    char separator;       /* between symbols; 0 if there was none */
    bool is_double_width; /* each symbol was two characters wide */
    ms_symbol common[2];
    size_t stride;                       /* words per row */
    uint64_t *bits;                      /* set for common[1] */
    struct ms_rare_symbol *rare_symbols; /* in row-major order */
    size_t rare_count;
    struct ms_legend_entry *legend; /* one entry for each distinct symbol */
    size_t symbol_count;
};

/* Returns the role of `symbol`, or MS_UNKNOWN_ROLE if it is not in the legend. */
enum ms_role ms_symbol_grid_get_role(const struct ms_symbol_grid *grid, ms_symbol symbol);

/* Returns the first rare symbol in or after `row`, by binary search. */
const struct ms_rare_symbol *ms_symbol_grid_find_rare(const struct ms_symbol_grid *grid,
                                                      int32_t row);

/* Writes the `grid->cols` symbols of `row` to `symbols`. */
void ms_symbol_grid_get_row(const struct ms_symbol_grid *grid, int32_t row, ms_symbol *symbols);
