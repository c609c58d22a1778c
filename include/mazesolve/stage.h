/** The display state of a run: what to draw in each cell, derived from the run's events. */
#ifndef MAZESOLVE_STAGE_H
#define MAZESOLVE_STAGE_H

#include "solve.h"

/** The search state of a cell. */
enum ms_cell_state {
    MS_CELL_STATE_UNVISITED,
    MS_CELL_STATE_ON_ROUTE,  /**< on the current route from the start to the robot */
    MS_CELL_STATE_ABANDONED, /**< removed from the route by backtracking */
    MS_CELL_STATE_FRONTIER,  /**< queued by a planner, and not yet expanded */
    MS_CELL_STATE_EXPANDED,  /**< expanded by a planner */
    MS_CELL_STATE_FILLED,    /**< eliminated by dead-end filling */
};

/** The display attributes of one cell. */
struct ms_cell_display {
    enum ms_cell_state state;
    unsigned entry_heading; /**< heading of the route into the cell, in eighths of a turn from up */
    bool has_record;        /**< the solver's stack or map has a record of the cell */
    bool has_crash;         /**< the robot hit a wall from this cell */

    /* Annotations set by an external program. */
    ms_sides walls;
    unsigned color;   /**< 0xRRGGBB, light enough for black text; 0 if not set */
    const char *text; /**< empty if not set; valid until the next event is applied */
};

/** Tracks the runs of one solver on one maze. */
struct ms_display_state;

/** `maze` and `solver` must outlive `*display`. Release it with ms_display_state_close(). */
MS_API enum ms_status ms_display_state_open(const struct ms_maze *maze,
                                            const struct ms_solver *solver,
                                            struct ms_display_state **display,
                                            struct ms_error *error);

/** Applies `event`. If an allocation fails, some text annotations or records are omitted. */
MS_API void ms_display_state_apply_event(struct ms_display_state *display,
                                         const struct ms_event *event);

/** Returns the display attributes of `cell`, which must be inside the maze. */
MS_API struct ms_cell_display ms_display_state_get_cell(const struct ms_display_state *display,
                                                        struct ms_pos cell);

/** True if an event of this `kind` starts a new animation tick: a step, a crash, or the expansion
 *  or filling of a cell. */
MS_API bool ms_event_advances_clock(enum ms_event_kind kind);

/** Frees `display`, which may be NULL. */
MS_API void ms_display_state_close(struct ms_display_state *display);

#endif
