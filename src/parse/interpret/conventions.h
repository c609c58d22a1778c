/* The symbols that conventionally mean wall, floor, start and goal. */
#pragma once

#include "parse/tokenize/grid_builder.h"
#include <mazesolve/read.h>

/* A maze uses one of `walls`, and mainly one of `floors`. Both have the syntax of --wall. */
struct ms_convention {
    const char *walls, *floors;
};

struct ms_marker_pair {
    const char *starts, *goals;
    char required_wall; /* the symbol that must also occur, or 0 if none is required */
};

/* Both tables are in order of preference, and end with a row of nullptr. The marker pairs without a
 * required wall come first. */
extern const struct ms_convention ms_conventions[];
extern const struct ms_marker_pair ms_marker_pairs[];

/* True if, of two unique symbols, `symbol` is more likely the start than `other`. */
bool ms_is_likelier_start(ms_symbol symbol, ms_symbol other);

/* True if `symbol` is almost never floor. */
bool ms_is_solid_symbol(ms_symbol symbol);

/* How strongly two symbols that are not a conventional pair suggest which is the wall. */
enum ms_wall_evidence {
    MS_EVIDENCE_NONE,
    MS_EVIDENCE_WEAK,    /* an outer wall overrides it */
    MS_EVIDENCE_STRONG,  /* an outer wall of the other symbol makes the input ambiguous */
    MS_EVIDENCE_CERTAIN, /* the floor is a space, or the symbols are initials of "wall" and "path"
                          */
};

/* Returns the evidence that `wall` is the wall and `floor` the floor. */
enum ms_wall_evidence ms_get_wall_evidence(ms_symbol wall, ms_symbol floor);

/* True if `wall` and `floor` are a conventional pair that some files use the other way around. */
bool ms_is_reversible_convention(ms_symbol wall, ms_symbol floor);

/* True if --wall, --open, --cost, --start or --goal lists `character`. */
bool ms_is_option_symbol(uint32_t character, const struct ms_read_options *options);

/* True if a convention or an option gives `character` a role. */
bool ms_is_maze_symbol(uint32_t character, const struct ms_read_options *options);

/* Returns MS_START or MS_GOAL if `character` is that marker in any maze; otherwise
 * MS_UNKNOWN_ROLE. */
enum ms_role ms_get_marker_role(uint32_t character);

/* True if `grid` appears to have a floor symbol other than the space. */
bool ms_has_floor_symbol(const struct ms_grid_builder *grid);

static inline bool ms_can_space_be_floor(const struct ms_grid_builder *grid) {
    return ms_grid_builder_find_symbol(grid, ' ') || !ms_has_floor_symbol(grid);
}
