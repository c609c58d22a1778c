/* The working state in which legend.c, markers.c and polarity.c assign roles to sets of symbols. */
#pragma once

#include "parse/interpret/interpretation.h"
#include "util/text.h"
#include <string.h>

/* A bit set of indexes into the grid's symbol table. */
__extension__ typedef unsigned __int128 symbol_set;
static_assert(MS_MAX_SYMBOLS <= 128, "symbol_set needs a bit for each symbol");

/* Iterates `index` over the members of `set`, in ascending order. */
#define FOR_EACH(index, set)                                                                       \
    for (symbol_set remaining = (set); remaining; remaining &= remaining - 1)                      \
        for (size_t(index) = get_first_member(remaining), once = 1; once; once = 0)

static inline symbol_set make_singleton(size_t index) {
    return (symbol_set)1 << index;
}

/* Returns the lowest index in `set`, which must not be empty. */
static inline size_t get_first_member(symbol_set set) {
    return (uint64_t)set ? ms_find_lowest_bit((uint64_t)set)
                         : 64 + ms_find_lowest_bit((uint64_t)(set >> 64));
}

static inline unsigned count_members(symbol_set set) {
    return ms_count_bits((uint64_t)set) + ms_count_bits((uint64_t)(set >> 64));
}

struct ms_role_assignment {
    struct ms_interpretation *interpretation;
    const struct ms_symbol_entry *entries; /* the grid's symbol table */
    symbol_set unassigned;                 /* the symbols that have no role yet */
    symbol_set unique;                     /* the symbols that occur exactly once */
    symbol_set starts, goals;              /* the symbols with those roles */
    symbol_set terrain_letters;            /* marker letters that are too frequent to be markers */
};

static inline bool has_start(const struct ms_role_assignment *assignment) {
    return assignment->starts || assignment->interpretation->options->start;
}

static inline bool has_goal(const struct ms_role_assignment *assignment) {
    return assignment->goals || assignment->interpretation->options->goal_count;
}

/* Returns the exact number of cells with the symbol at `index`. Overwrites the maze's bitmap. */
static inline uint64_t count_occurrences(const struct ms_role_assignment *assignment,
                                         size_t index) {
    const struct ms_grid_builder *grid = assignment->interpretation->grid;
    const struct ms_bitmap *scratch = &assignment->interpretation->parsed.maze->open;
    ms_grid_builder_select_except(grid, assignment->entries[index].symbol, scratch);
    return (uint64_t)grid->rows * (uint64_t)grid->cols - ms_bitmap_count_set_bits(scratch);
}

/* Assigns `role` to the unassigned members of `set`. */
static inline void assign_role(struct ms_role_assignment *assignment, symbol_set set,
                               enum ms_role role) {
    set &= assignment->unassigned;
    FOR_EACH (index, set)
        assignment->interpretation->roles[index] = (uint8_t)role;
    if (role == MS_START) assignment->starts |= set;
    if (role == MS_GOAL) assignment->goals |= set;
    assignment->unassigned &= ~set;
}

/* Returns the first symbol of `set`, or 0 if it is empty. */
static inline ms_symbol get_first_symbol(const struct ms_role_assignment *assignment,
                                         symbol_set set) {
    return set ? assignment->entries[get_first_member(set)].symbol : 0;
}

/*
 * Returns the singleton set of `symbol` if it occurs and is unassigned, and otherwise the empty
 * set.
 */
static inline symbol_set find_unassigned(const struct ms_role_assignment *assignment,
                                         ms_symbol symbol) {
    const struct ms_symbol_entry *entry =
        ms_grid_builder_find_symbol(assignment->interpretation->grid, symbol);
    return entry ? make_singleton((size_t)(entry - assignment->entries)) & assignment->unassigned
                 : 0;
}

/* Returns the unassigned symbols that are in `characters`. The string "-1" means that number. */
static inline symbol_set find_unassigned_in(const struct ms_role_assignment *assignment,
                                            const char *characters) {
    if (*characters == '-' && characters[1] == '1')
        return find_unassigned(assignment, ms_make_number_symbol(-1));
    symbol_set matches = 0;
    FOR_EACH (index, assignment->unassigned) {
        const ms_symbol symbol = assignment->entries[index].symbol;
        if (symbol < 0x80 ? ms_is_byte_in_set((char)symbol, characters)
                          : ms_is_code_point_in_set(symbol, characters))
            matches |= make_singleton(index);
    }
    return matches;
}

/* Returns one member of `set`: the space if it occurs repeatedly, or else the most frequent. */
static inline symbol_set select_main_symbol(const struct ms_role_assignment *assignment,
                                            symbol_set set) {
    const struct ms_symbol_entry *entries = assignment->entries;
    symbol_set best = set & find_unassigned(assignment, ' ') & ~assignment->unique;
    if (best) return best;
    FOR_EACH (index, set)
        if (!best || entries[index].count > entries[get_first_member(best)].count)
            best = make_singleton(index);
    return best;
}
